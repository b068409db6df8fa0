//! Before any building: the tests are written, and each check is seen to do what the design says.

use munjigi_facets::Prompt;
use munjigi_model::{
    CheckId, Choice, Commit, Evidence, Expected, Flaw, Rejection, Stage, StepKey, Topic,
    UnsoundCheck,
};
use serde_json::json;

use super::author::Next;
use super::work::Standing;
use super::{Plan, Work, unsound};
use crate::checks::Runnable;
use crate::feedback::Feedback;
use crate::run::Run;
use crate::{Halt, HandOver, Leave, Overlay, Reopen, Steps};

/// The slices of a design, in the order in which they are built.
pub(crate) struct Slices<'a> {
    pub(crate) works: Vec<Work<'a>>,
    /// Of the checks that no slice names.
    pub(crate) unowned: Observed,
}

/// How checks behaved before any building.
#[derive(Default)]
pub(crate) struct Observed {
    pub(crate) red: Vec<Evidence>,
    unsound: Vec<UnsoundCheck>,
}

impl Observed {
    /// Unsound checks that remain are those that the person took for failing.
    pub(crate) fn taken_for_red(&self) -> impl Iterator<Item = CheckId> {
        self.unsound.iter().map(|check| check.evidence.check.clone())
    }
}

pub(crate) async fn all<'a>(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'a>,
    base: &Commit,
) -> Result<Slices<'a>, Leave> {
    if !plan.own_checks().is_empty() || plan.order.iter().any(|slice| !slice.tests.is_empty()) {
        run.enter(Stage::Red).await?;
    }
    let mut works: Vec<Work<'a>> = Vec::new();
    for &next in &plan.order {
        let mut work = Work::new(run, plan, next, base.clone());
        // Tests in a file that an earlier slice changes can only be written after that slice.
        let mut earlier = works.iter().flat_map(|w| w.slice.files.iter().chain(&w.slice.tests));
        if !earlier.any(|path| next.tests.iter().any(|test| test.overlaps(path))) {
            slice(run, plan, &mut work).await?;
        }
        works.push(work);
    }
    let checks = Runnable::of_design(plan.unowned_checks());
    if checks.is_empty() {
        return Ok(Slices { works, unowned: Observed::default() });
    }
    let mut with_tests = base.clone();
    let branch = run.change_branch();
    for work in works.iter().filter(|work| work.head != *base) {
        with_tests = copy_tests(run, work, &work.head, &with_tests, &branch).await?;
    }
    let unowned = without_tester(run, plan, "red", &checks, base, &with_tests).await?;
    Ok(Slices { works, unowned })
}

pub(super) async fn slice(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
) -> Result<(), Leave> {
    if work.slice.tests.is_empty() {
        let scope = format!("red/{}", work.slice.id);
        let base = &work.base;
        work.before = without_tester(run, plan, &scope, &work.checks, base, base).await?;
    } else {
        work.head = with_tester(run, plan, work, work.base.clone(), Vec::new()).await?;
    }
    work.standing = Standing::Red;
    Ok(())
}

/// The tester revises its tests on a tree without the builder's work, where they must fail again.
pub(super) async fn retest(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
    feedback: Vec<Feedback>,
) -> Result<(), Leave> {
    run.enter(Stage::Red).await?;
    // A branch of its own, so that the builder's work stays on the slice's.
    work.tester.branch = format!("{}-tests", work.branch);
    let start = copy_tests(run, work, &work.head, &work.base, &work.tester.branch).await?;
    work.tester.tally.forget_last();
    let tests = with_tester(run, plan, work, start, feedback).await?;
    work.head = copy_tests(run, work, &tests, &work.head, &work.branch).await?;
    Ok(run.enter(Stage::Build(work.slice.id.clone())).await?)
}

/// `onto`, with the tester's files as they are in `from`.
async fn copy_tests(
    run: &Run<'_, impl Steps>,
    work: &Work<'_>,
    from: &Commit,
    onto: &Commit,
    branch: &str,
) -> Result<Commit, Halt> {
    let key = run.attempt(&format!("copy-tests/{}", work.slice.id));
    let diff = run.steps.diff(key.join("diff"), onto, from).await?;
    let paths = diff.paths().filter(|path| work.tester.lane.holds(path)).collect();
    run.steps.overlay(key.join("overlay"), Overlay { onto, from, paths, branch }).await
}

/// The slice's base with tests that make its checks behave.
async fn with_tester(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work<'_>,
    mut head: Commit,
    feedback: Vec<Feedback>,
) -> Result<Commit, Leave> {
    let scope = format!("red/{}", work.slice.id);
    let checks = Runnable::of_design(plan.checks_of(work.slice));
    let mut key = StepKey::new(&scope);
    let mut next = Next::Write(feedback);
    loop {
        run.listen().await?;
        if run.steering.borrow().is_wanted(&work.slice.id) {
            let tree =
                HandOver { slice: &work.slice.id, start: &head, branch: &work.tester.branch };
            let edited = run.edit_by_hand(tree).await?;
            key = run.attempt(&scope);
            if let Some(edited) = edited {
                (head, next) = (edited, next.after_edit());
                work.tester.tally.forget_last();
            }
        }
        next = match next {
            Next::Write(feedback) | Next::Retest(feedback) => {
                key = run.attempt(&scope);
                work.remember_notes(&feedback);
                let task = Prompt::Tester.render(&json!({
                    "slice": work.slice.id,
                    "lane": work.tester.lane.0.paths(),
                    "checks": checks,
                    "design": plan.frozen.text,
                    "notes": work.notes,
                    "language": run.language(),
                    "survey": run.survey,
                }));
                (head, next) = work.tester.write(run, &key, &head, task, feedback).await?;
                next
            }
            Next::Judge => {
                let missing =
                    run.steps.missing(key.join("missing"), &head, &work.slice.tests).await?;
                if missing.is_empty() {
                    work.before = observe(run, plan, &key, &checks, &work.base, &head).await?;
                    match work.before.unsound.clone() {
                        unsound if unsound.is_empty() => Next::Done,
                        unsound => Next::Reject(Rejection::NotRed(unsound)),
                    }
                } else {
                    Next::Reject(Rejection::MissingTests(missing))
                }
            }
            Next::Reject(rejection) => work.tester.send_back(run, &key, rejection).await?,
            Next::Overrule | Next::SkipHooks | Next::Done => break,
        };
    }
    work.builder.lane.protect(&work.tester.lane.0.granted);
    Ok(head)
}

/// For checks that no tester can mend. An unsound one goes to whoever wrote the design.
async fn without_tester(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    scope: &str,
    checks: &[Runnable],
    base: &Commit,
    with_tests: &Commit,
) -> Result<Observed, Leave> {
    loop {
        let key = run.attempt(scope);
        let observed = observe(run, plan, &key, checks, base, with_tests).await?;
        if observed.unsound.is_empty() {
            return Ok(observed);
        }
        let rejected = Feedback::Rejected(Rejection::NotRed(observed.unsound.clone()));
        let to_architect = |note| Leave::Redesign(Reopen::Architect(rejected.and_note(note)));
        let may_count = unsound::may_count_as_red(&observed.unsound);
        if plan.frozen.by_architect && !may_count && run.count("unsound") < run.rejection_limit() {
            return Err(to_architect(None));
        }
        let mut options = match plan.frozen.is_fix {
            true => vec![Choice::Retry, Choice::Run],
            false => vec![Choice::Edit, Choice::Change, Choice::Retry],
        };
        options.extend(may_count.then_some(Choice::Accept));
        let revision = plan.frozen.revision.clone();
        let topic = Topic::UnsoundChecks { revision, checks: observed.unsound.clone() };
        let answer = run.ask(key.join("unsound"), topic, options).await?;
        match answer.choice {
            Choice::Accept => return Ok(observed),
            Choice::Change | Choice::Run => return Err(to_architect(answer.note)),
            Choice::Edit if !plan.frozen.is_fix => return Err(Leave::Redesign(Reopen::Person)),
            _ => {}
        }
    }
}

async fn observe(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    key: &StepKey,
    checks: &[Runnable],
    base: &Commit,
    with_tests: &Commit,
) -> Result<Observed, Halt> {
    let to_build: Vec<_> = plan.order.iter().flat_map(|slice| slice.files.clone()).collect();
    let mut observed = Observed::default();
    for check in checks {
        let (evidence, flaw) = if check.fails_before {
            let evidence = check.run(run, key, with_tests, Expected::Fail).await?;
            let flaw = unsound::why_not_red(&evidence, &to_build);
            (evidence, flaw)
        } else {
            // A whole suite passes only without the new tests; a new guard test, only with them.
            let mut evidence = check.run(run, &key.join("base"), base, Expected::Pass).await?;
            if !evidence.exit.passed() && with_tests != base {
                evidence = check.run(run, key, with_tests, Expected::Pass).await?;
            }
            let flaw = (!evidence.exit.passed()).then_some(Flaw::AlreadyFails);
            (evidence, flaw)
        };
        match flaw {
            Some(flaw) => observed.unsound.push(UnsoundCheck { flaw, evidence }),
            None if check.fails_before => observed.red.push(evidence),
            None => {}
        }
    }
    Ok(observed)
}
