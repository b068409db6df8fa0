//! Judging a slice as it stands. Nothing that was found about an earlier tree counts.

use munjigi_facets::Prompt;
use munjigi_model::{Choice, Diff, Rejection, Role, StepKey, Topic};
use serde_json::json;

use super::author::Next;
use super::{Plan, Work, hooks};
use crate::consult::{self, Call};
use crate::feedback::Feedback;
use crate::run::Run;
use crate::{Halt, Leave, Reopen, Steps, Workspace, checks, excerpt, patch};

/// Past either, a change is no small fix.
const FIX_FILES: usize = 10;
const FIX_LINES: usize = 300;

/// The checks, the commit hooks, and then the reviewer.
pub(super) async fn judge(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
    key: &StepKey,
) -> Result<Next, Leave> {
    work.overruled = false;
    work.green = checks::run_all(run, key, &work.checks, &work.head, &[]).await?;
    if checks::failed(&work.green).is_empty() {
        if let Some(refusal) = hooks::run_on(run, plan, work, key).await? {
            return Ok(Next::Reject(Rejection::Hooks(refusal)));
        }
        work.green =
            checks::run_all(run, &key.join("hooked"), &work.checks, &work.head, &work.green)
                .await?;
    }
    let failed = checks::failed(&work.green);
    if !failed.is_empty() {
        return Ok(Next::Reject(Rejection::Checks(failed)));
    }
    let diff = run.steps.diff(key.join("diff"), &work.base, &work.head).await?;
    if diff.changes.is_empty() {
        return Ok(Next::Reject(Rejection::EmptyChange));
    }
    if !work.may_be_large {
        mind_the_size(run, work, key, &diff).await?;
    }
    Ok(review(run, plan, work, key, &diff).await?)
}

async fn mind_the_size(
    run: &Run<'_, impl Steps>,
    work: &mut Work<'_>,
    key: &StepKey,
    diff: &Diff,
) -> Result<(), Leave> {
    let is_own = |path: &str| !run.job.config.project.shares(path);
    let patch = run.text(&diff.patch).await?;
    let files = diff.paths().filter(|path| is_own(path)).count();
    let lines = patch::changed_lines(&patch).filter(|(path, ..)| is_own(path)).count();
    if files > FIX_FILES || lines > FIX_LINES {
        let topic = Topic::Outgrown { files, lines };
        let answer = run.ask(key.join("outgrown"), topic, [Choice::Accept, Choice::Run]).await?;
        if answer.choice == Choice::Run {
            return Err(Leave::Redesign(Reopen::Architect(Vec::from_iter(
                answer.note.map(Feedback::Person),
            ))));
        }
        work.may_be_large = true;
    }
    Ok(())
}

async fn review(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
    key: &StepKey,
    diff: &Diff,
) -> Result<Next, Halt> {
    let untouched = work.slice.files.iter().filter(|file| !diff.paths().any(|p| file.covers(p)));
    let task = Prompt::Reviewer.render(&json!({
        "slice": work.slice.id,
        "design": plan.frozen.text,
        "notes": work.notes,
        "judged": plan.judged_with(work.slice),
        "untouched": untouched.collect::<Vec<_>>(),
        "edited_tests": work.edited_tests(run, diff),
        "red": work.red(plan),
        "green": work.green,
        "patch": excerpt::of_patch(&run.text(&diff.patch).await?),
        "earlier": work.findings.open,
        "language": run.language(),
        "survey": run.survey,
    }));
    let workspace = Workspace::Read(work.head.clone());
    let mut call = Call::new(Role::Reviewer, workspace, plan.basis(work.slice), task);
    call.slice = Some(work.slice.id.clone());
    let Some(judgement) = call.answer_unless_steered(run, key.join("review"), consult::any).await?
    else {
        return Ok(Next::Judge);
    };
    work.reviewed = Some(diff.fingerprint());
    let blocking = work.findings.review(run, key, call.role, judgement).await?.blocking();
    Ok(if blocking.is_empty() { Next::Done } else { Next::Reject(Rejection::Findings(blocking)) })
}
