//! Building slices: the builder, the checks and the reviewer, round after round.

mod author;
pub(crate) mod hooks;
mod judge;
mod lane;
mod plan;
pub(crate) mod red;
mod suite;
mod unsound;
mod work;

use munjigi_facets::Prompt;
use munjigi_model::{Choice, Commit, Evidence, Rebased, Rejection, Stage, StepKey, Topic};
use serde_json::json;

use self::author::Next;
pub(crate) use self::plan::Plan;
use self::work::Standing;
pub(crate) use self::work::Work;
use crate::feedback::Feedback;
use crate::run::Run;
use crate::{Halt, HandOver, Leave, Rebase, Steps};

/// Puts each slice on the one before it, the first on `base`, and has each built and accepted as
/// it then stands.
pub(crate) async fn stack<'a>(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'a>,
    works: &mut [Work<'a>],
    base: &Commit,
) -> Result<(), Leave> {
    let mut parent = base.clone();
    for work in works {
        if work.base != parent {
            move_onto(run, plan, work, parent).await?;
        }
        if work.standing == Standing::Untested {
            run.enter(Stage::Red).await?;
            red::slice(run, plan, work).await?;
        }
        match work.standing {
            Standing::Untested | Standing::Red => rework(run, plan, work, Vec::new()).await?,
            Standing::Shifted => {
                run.enter(Stage::Build(work.slice.id.clone())).await?;
                rounds(run, plan, work, Next::Judge, work.attempt(run)).await?;
            }
            Standing::Accepted => {}
        }
        parent = work.head.clone();
    }
    Ok(())
}

/// Gives the slice to its builder, and returns when the result is accepted.
pub(crate) async fn rework(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
    feedback: Vec<Feedback>,
) -> Result<(), Leave> {
    run.enter(Stage::Build(work.slice.id.clone())).await?;
    let key = work.attempt(run);
    let next = build(run, plan, work, &key, feedback).await?;
    rounds(run, plan, work, next, key).await
}

/// Checks that failed on the finished change become this slice's to mend.
pub(crate) async fn mend(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
    failed: Vec<Evidence>,
) -> Result<(), Leave> {
    run.enter(Stage::Build(work.slice.id.clone())).await?;
    for check in plan.own_checks().iter().chain(plan.suite.all()) {
        if failed.iter().any(|failure| failure.check == check.id) && !work.checks.contains(check) {
            work.checks.push(check.clone());
        }
    }
    let next = Next::Reject(Rejection::Checks(failed));
    rounds(run, plan, work, next, work.attempt(run)).await
}

/// Takes up what the person has said to a finished slice, or their wish to edit it.
pub(crate) async fn attend(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
) -> Result<(), Leave> {
    run.enter(Stage::Build(work.slice.id.clone())).await?;
    rounds(run, plan, work, Next::Done, work.attempt(run)).await
}

async fn rounds(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
    mut next: Next,
    mut key: StepKey,
) -> Result<(), Leave> {
    loop {
        run.listen().await?;
        if run.steering.borrow().is_wanted(&work.slice.id) {
            let tree = HandOver { slice: &work.slice.id, start: &work.head, branch: &work.branch };
            let edited = run.edit_by_hand(tree).await?;
            key = work.attempt(run);
            if let Some(edited) = edited {
                work.head = edited;
                work.builder.tally.forget_last();
                next = next.after_edit();
            }
        }
        if work.has_news(run, true) {
            next = next.after_words();
        }
        next = match next {
            Next::Write(feedback) => {
                key = work.attempt(run);
                build(run, plan, work, &key, feedback).await?
            }
            Next::Judge => judge::judge(run, plan, work, &key).await?,
            Next::SkipHooks => {
                (work.hooks.skipped, key) = (true, work.attempt(run));
                Next::Judge
            }
            Next::Reject(rejection) => work.builder.send_back(run, &key, rejection).await?,
            Next::Retest(feedback) => {
                red::retest(run, plan, work, feedback).await?;
                Next::Write(vec![Feedback::Retested])
            }
            Next::Overrule => {
                work.overruled = true;
                Next::Done
            }
            Next::Done => break,
        };
    }
    work.standing = Standing::Accepted;
    Ok(())
}

async fn build(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
    key: &StepKey,
    feedback: Vec<Feedback>,
) -> Result<Next, Leave> {
    work.remember_notes(&feedback);
    let task = Prompt::Builder.render(&json!({
        "slice": work.slice.id,
        "lane": work.builder.lane.0,
        "checks": work.checks,
        "project_checks": plan.project_checks(),
        "subjects": crate::land::message::examples_of_convention(&run.survey),
        "design": plan.frozen.text,
        "notes": work.notes,
        "red": work.red(plan),
        "language": run.language(),
        "survey": run.survey,
    }));
    let (head, next) = work.builder.write(run, key, &work.head, task, feedback).await?;
    (work.head, work.hooks.message) = (head, None);
    Ok(next)
}

/// A review stands for as long as the slice takes the same files from the same content to the
/// same content. Checks are run again on the tree that lands in any case.
async fn move_onto<'a>(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'a>,
    work: &mut Work<'a>,
    onto: Commit,
) -> Result<(), Halt> {
    let key = run.attempt(&format!("rebase/{}", work.slice.id));
    let rebase = Rebase { base: &work.base, head: &work.head, onto: &onto, branch: &work.branch };
    match run.steps.rebase(key.join("rebase"), rebase).await? {
        Rebased::Clean(head) => (work.base, work.head) = (onto, head),
        Rebased::Conflict { detail } => {
            let (slice, branch) = (work.slice.id.clone(), work.branch.clone());
            let topic = Topic::Conflict { slice, branch, detail };
            let answer = run.ask(key.join("conflict"), topic, [Choice::Rebuild]).await?;
            let notes = std::mem::take(&mut work.notes).into_iter().chain(answer.note).collect();
            *work = Work::new(run, plan, work.slice, onto);
            work.notes = notes;
        }
    }
    if work.standing == Standing::Accepted {
        let diff = run.steps.diff(key.join("diff"), &work.base, &work.head).await?;
        if diff.changes.is_empty() {
            let topic = Topic::AlreadyThere { slice: work.slice.id.clone() };
            run.ask(key.join("empty"), topic, [Choice::Rebuild]).await?;
            work.standing = Standing::Red;
        } else if work.reviewed != Some(diff.fingerprint()) {
            work.standing = Standing::Shifted;
        }
    }
    Ok(())
}
