//! One slice of a stack, treated as a change by itself.

use std::collections::BTreeSet;

use munjigi_design::{Before, Check, Design, Method};
use munjigi_protocol::{CheckId, SliceId, StackEntry};

use crate::Halt;
use crate::build::{Plan, SliceWork};
use crate::design::Document;

/// Gives `act` the work of the slice of `entry`, under a plan that has no other. `beneath` are the
/// slices whose work is in its base.
pub(super) async fn alone<T>(
    plan: &Plan<'_>,
    works: &mut [SliceWork],
    entry: &StackEntry,
    beneath: &BTreeSet<SliceId>,
    act: impl AsyncFnOnce(&Plan<'_>, &mut [SliceWork]) -> Result<T, Halt>,
) -> Result<T, Halt> {
    let run = plan.run;
    let index = |id: &SliceId| works.iter().position(|work| work.slice.id == *id);
    let at = index(&entry.slice).ok_or_else(|| Halt::Failed("a slice has no work".into()))?;
    // What was said to all has reached the slice whose turn it was.
    works[at].skip_words_to_all(run);

    // Its tests are compared with what they gave on its base, so that it is not credited with those
    // that an earlier slice has mended, and cannot lose those that one has added.
    let earlier = plan.stack.iter().filter(|it| beneath.contains(&it.slice));
    let earlier = earlier.filter_map(|it| works.iter().find(|work| work.slice.id == it.slice));
    let on_base = earlier.flat_map(|work| &work.approval).flat_map(|it| &it.evidence);
    let on_base = on_base.filter(|it| !works[at].slice.checks.contains(&it.check));
    let replaced = Vec::from_iter(on_base.filter_map(|it| run.checks.baselines.replace(it)));

    let design = design_of(plan.design(), &entry.slice, beneath);
    let document = Document { design, ..plan.frozen.clone() };
    let outcome = act(&plan.of_slice(&document, entry), &mut works[at..=at]).await;
    replaced.iter().rev().for_each(|evidence| run.checks.baselines.note(evidence));
    outcome
}

/// The slice's own checks, and those of the slices beneath it, which must go on passing. Checks that
/// no slice names hold for the whole, so they join once every other slice is beneath.
fn design_of(whole: &Design, own: &SliceId, beneath: &BTreeSet<SliceId>) -> Design {
    let named_by = |is_one: &dyn Fn(&SliceId) -> bool| -> BTreeSet<&CheckId> {
        whole.slices.iter().filter(|it| is_one(&it.id)).flat_map(|it| &it.checks).collect()
    };
    let (its, below) = (named_by(&|id| id == own), named_by(&|id| beneath.contains(id)));
    let (owned, is_top) = (named_by(&|_| true), beneath.len() + 1 == whole.slices.len());
    let check = |check: &Check| {
        let is_kept_up = below.contains(&check.id) && matches!(check.method, Method::Run(_));
        match its.contains(&check.id) {
            true => Some(check.clone()),
            false => (is_kept_up || is_top && !owned.contains(&check.id))
                .then(|| Check { before: Before::Passes, ..check.clone() }),
        }
    };
    let mut part =
        Design { checks: whole.checks.iter().filter_map(check).collect(), ..whole.clone() };
    part.slices.retain(|slice| slice.id == *own);
    let deferred = Vec::from_iter(part.slices.iter().flat_map(|it| it.deferred.iter().flatten()));
    part.deferred_claims.retain(|claim| deferred.contains(&&claim.id));
    part
}
