//! Trying the project's checks on the base, once in a run. They may take minutes, so that happens
//! beside an agent's turn where it can, and otherwise when their results are first needed.

use munjigi_protocol::step::CheckPurpose;
use munjigi_protocol::{Cause, Dropped, Evidence, Note, Shortfall, Stage};

use crate::Halt;
use crate::shared::{Run, Runnable};

/// The checks that count for every change, and have not been tried. Those for certain paths wait
/// until it is known what will change.
pub(crate) fn untried(run: &Run<'_>) -> Vec<Runnable> {
    let mut checks = Runnable::of_project(run);
    checks.retain(|check| check.paths.is_empty() && !run.checks.has_tried(check));
    if run.job.task.builds() { checks } else { Vec::new() }
}

/// Tries the checks that are still [`untried`], for a role that is told which of them fail.
pub(crate) async fn require(run: &Run<'_>) -> Result<(), Halt> {
    let checks = untried(run);
    if !checks.is_empty() {
        run.enter(Stage::Baseline)?;
    }
    try_each(run, &checks).await
}

/// Takes the baseline of each of `checks` that has not been tried. A check is run once, since a
/// second try is worth its time only when the person would be asked.
pub(crate) async fn try_each(run: &Run<'_>, checks: &[Runnable]) -> Result<(), Halt> {
    for check in checks.iter().filter(|check| !run.checks.has_tried(check)) {
        let key = run.attempt("baseline");
        // A check of the design may have the same command, and have just run there.
        let evidence = match run.checks.baselines.of_command(&check.command, &run.base) {
            Some(seen) => Evidence { check: check.id.clone(), ..seen },
            None => {
                let purpose = CheckPurpose::Baseline;
                let check = Runnable { may_remember: true, purpose, ..check.clone() };
                run.checker(key.clone(), &run.base).run(&check).await?
            }
        };
        run.checks.tried.borrow_mut().push(check.id.clone());
        let works = evidence.is_comparable() || evidence.holds() && evidence.obstacle.is_none();
        if works || !run.job.found.checks {
            run.checks.note_on_base(evidence);
            continue;
        }
        // Nobody asked for a check that munjigi found by itself, so one that cannot work raises no
        // question.
        let Evidence { check, command, obstacle, shortfall, .. } = evidence;
        let ran_none = (shortfall == Some(Shortfall::NoTests)).then_some(Cause::NothingSelected);
        let cause = obstacle.map(|obstacle| obstacle.cause).or(ran_none);
        let dropped = Dropped { check: Some(check.clone()), command, cause };
        run.note(key.join("dropped"), Note::Dropped(dropped))?;
        run.checks.dropped.borrow_mut().push(check);
    }
    Ok(())
}
