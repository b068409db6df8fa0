//! How much of the design each role of a team is given, and what a builder is told of its own work.

use munjigi_design::{Check, Design, Prose, Section, Slice};
use munjigi_protocol::StepKey;

use super::{Plan, SliceBuild};
use crate::Halt;
use crate::shared::excerpt;

impl SliceBuild<'_> {
    /// The patch that the person's words are about, if they have said any. It goes in the task, which
    /// is sent only when the builder's conversation cannot be continued.
    pub(super) async fn change_so_far(&self, key: &StepKey) -> Result<Option<String>, Halt> {
        if self.work.builder.lane.0.said.is_empty() || self.work.head.tree == self.work.base.tree {
            return Ok(None);
        }
        let diff = self.diff(key.join("so-far")).await?;
        Ok(Some(excerpt::of_patch(&self.run.text(&diff.patch)?)))
    }
}

/// The builder's own slice and the shared text, without the other slices, the research or the test
/// design.
pub(super) fn for_builder(plan: &Plan<'_>, slice: &Slice) -> String {
    brief(plan, |design| {
        let checks: Vec<Check> = plan.checks_of(slice).into_iter().cloned().collect();
        let proves =
            |id: &_| checks.is_empty() || checks.iter().any(|check| check.proves.contains(id));
        design.requirements.retain(|requirement| proves(&requirement.id));
        if let Some(own) = &slice.deferred {
            design.deferred_claims.retain(|claim| own.contains(&claim.id));
        }
        (design.checks, design.slices) = (checks, vec![slice.clone()]);
        design.section_prose.remove(&Section::TestDesign);
    })
}

/// What the design promises, without how any slice is to do it.
pub(super) fn for_tests(plan: &Plan<'_>) -> String {
    brief(plan, |design| {
        design.slices.iter_mut().for_each(|slice| slice.notes = Prose::default());
        design.deferred_claims.clear();
        design.section_prose.remove(&Section::Decisions);
    })
}

fn brief(plan: &Plan<'_>, narrow: impl FnOnce(&mut Design)) -> String {
    if !plan.run.tier().narrow_briefs || plan.frozen.is_fix {
        return plan.frozen.text.clone();
    }
    let mut design =
        Design { verified_claims: Vec::new(), slice_count: None, ..plan.design().clone() };
    narrow(&mut design);
    munjigi_design::render(&design, plan.run.job.language)
}
