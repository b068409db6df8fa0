//! Keeping slices from being built while an issue that reaches them is undecided.

use munjigi_design::{Before, Check, Slice};
use munjigi_protocol::{Choice, ClaimId, Question, Topic};

use super::Document;
use crate::Halt;
use crate::shared::{Reopen, Run};

/// The part of `frozen` that may be built.
pub(crate) async fn buildable(run: &Run<'_>, frozen: &Document) -> Result<Document, Halt> {
    let (design, mut rest) = (&frozen.design, frozen.clone());
    rest.held = design.held_slices();
    if rest.held.is_empty() {
        return Ok(rest);
    }
    rest.design.slices.retain(|slice| !rest.held.contains(&slice.id));

    let topic = Topic::Undecided { issues: design.undecided(), slices: rest.held.clone() };
    let question = Question::from(topic).only_if(Choice::Leave, !rest.design.slices.is_empty());
    match run.ask(run.attempt("undecided"), question).await?.choice {
        Choice::Decide => return Err(run.redesign(Reopen::Walkthrough).await),
        Choice::Leave => {}
        _ => return Err(run.redesign(Reopen::Person).await),
    }
    // A check that no slice names and that fails today may need a held-back slice, so it is left
    // out too.
    let is_named =
        |slices: &[Slice], check: &Check| slices.iter().any(|s| s.checks.contains(&check.id));
    rest.design.checks.retain(|check| {
        is_named(&rest.design.slices, check)
            || !is_named(&design.slices, check) && check.before == Before::Passes
    });
    // The claims of a held-back slice stay deferred until it is built.
    let owns = |slices: &[Slice], id: &ClaimId| {
        slices.iter().flat_map(|slice| &slice.deferred).any(|own| own.contains(id))
    };
    let is_due = |id: &ClaimId| owns(&rest.design.slices, id) || !owns(&design.slices, id);
    rest.design.deferred_claims.retain(|claim| is_due(&claim.id));
    Ok(rest)
}
