//! How much of the design each role of a team is given.

use munjigi_design::{Check, Design, Prose, Section, Slice};

use super::Plan;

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
