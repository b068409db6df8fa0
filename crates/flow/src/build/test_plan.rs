//! A team's test designer, who works from the contracts while the builders build.

use munjigi_design::Slice;
use munjigi_facets::Prompt;
use munjigi_protocol::step::{ReadClock, Workspace};
use munjigi_protocol::{BuildNote, CheckId, Choice, Role, SliceState, StepKey, Topic};
use serde_json::json;

use super::{Plan, brief};
use crate::Halt;
use crate::shared::answers::test_plan::{Kind, Spec, TestPlan};
use crate::shared::answers::{Unfit, Validity, require};
use crate::shared::{Call, Feedback, Reopen};

#[derive(Default)]
pub(super) enum Specs {
    #[default]
    NotAskedFor,
    Awaited,
    Ready(Vec<Spec>),
    /// The test designer has halted, so no specs will come.
    Lost,
}

impl Specs {
    pub(super) fn of(&self, slice: &Slice) -> Vec<Spec> {
        let Self::Ready(specs) = self else { return Vec::new() };
        let is_to_write = |spec: &&Spec| spec.slice == slice.id && spec.check().is_none();
        specs.iter().filter(is_to_write).cloned().collect()
    }
}

pub(super) async fn design(plan: &Plan<'_>) -> Result<(), Halt> {
    if !plan.run.tier().test_designer || plan.frozen.is_fix {
        return Ok(());
    }
    plan.specs.replace(Specs::Awaited);
    let specs = consult(plan).await;
    plan.specs.replace(specs.as_ref().map_or(Specs::Lost, |specs| Specs::Ready(specs.clone())));
    specs.map(drop)
}

/// Returns when the slice's tester has its specs.
pub(super) async fn wait(plan: &Plan<'_>, key: &StepKey) -> Result<(), Halt> {
    let run = plan.run;
    if matches!(*plan.specs.borrow(), Specs::Awaited | Specs::Lost) {
        let state = SliceState::InTestDesign;
        run.note_build(key.join("awaits-specs"), BuildNote::State { state })?;
        run.steps.until(&|| !matches!(*plan.specs.borrow(), Specs::Awaited)).await;
        if matches!(*plan.specs.borrow(), Specs::Lost) {
            return run.halt_if_redesigning().and(Err(Halt::Waiting));
        }
        run.step(key.join("has-specs"), ReadClock).await?;
    }
    Ok(())
}

async fn consult(plan: &Plan<'_>) -> Result<Vec<Spec>, Halt> {
    let (run, slices) = (plan.run, || plan.order.iter());
    let key = run.attempt("test-design");
    let interfaces = slices().flat_map(|slice| slice.after.iter().map(|other| (other, &slice.id)));
    let with_tests: Vec<_> = slices().filter(|it| !it.tests.is_empty()).map(|it| &it.id).collect();
    let task = Prompt::TestDesigner.with(json!({
        "design": brief::for_tests(plan),
        "interfaces": Vec::from_iter(interfaces),
        "with_tests": with_tests,
        "survey": run.survey,
    }));
    let mut call = Call::new(Role::TestDesigner, Workspace::Read(run.base.clone()), task);
    let specs = call.answer(run, key.join("specs"), |answer| covers(plan, answer)).await?.specs;

    // Only the design can give a test a file and a command.
    let is_provided = |spec: &Spec| spec.check().is_some() || with_tests.contains(&&spec.slice);
    let is_needed = |spec: &Spec| spec.kind == Kind::UserInterface || !spec.crosses.is_empty();
    let gaps = specs.iter().filter(|spec| is_needed(spec) && !is_provided(spec));
    let gaps: Vec<_> = gaps.map(|spec| format!("{}: {}", spec.slice, spec.test)).collect();
    if !gaps.is_empty() {
        let reply = run.ask(key.join("gaps"), Topic::Untestable { gaps: gaps.clone() }).await?;
        if reply.choice != Choice::Accept {
            return Err(run.redesign(Reopen::chosen(reply, Feedback::Untestable(gaps))).await);
        }
        plan.seen.borrow_mut().untested = gaps;
        run.halt_if_redesigning()?;
    }
    Ok(specs)
}

fn covers(plan: &Plan<'_>, answer: &TestPlan) -> Validity {
    for spec in &answer.specs {
        require(plan.slice_ids().contains(&spec.slice), Unfit::UnknownSlice(spec.slice.clone()))?;
        let is_run = |id: &CheckId| plan.own_checks().iter().any(|check| check.id == *id);
        require(spec.check().is_none_or(is_run), Unfit::CoveredByNoCommand)?;
    }
    let drives = |spec: &Spec| spec.kind == Kind::UserInterface;
    let is_driven = answer.specs.iter().any(drives);
    require(!answer.has_user_interface || is_driven, Unfit::InterfaceNotDriven)?;
    for slice in &plan.order {
        let (id, own) = (&slice.id, || answer.specs.iter().filter(|spec| spec.slice == slice.id));
        for other in &slice.after {
            let is_crossed = own().any(|spec| spec.crosses.contains(other));
            require(is_crossed, Unfit::SliceNotCrossed { id: id.clone(), other: other.clone() })?;
        }
        require(slice.tests.is_empty() || own().count() > 0, Unfit::SliceWithoutSpec(id.clone()))?;
        let has_screens = slice.screens.as_ref().is_some_and(|screens| !screens.is_empty());
        require(!has_screens || own().any(drives), Unfit::ScreensNotDriven(id.clone()))?;
    }
    Ok(())
}
