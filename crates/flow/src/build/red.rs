//! The red stage: seeing each check fail or pass without the change, as the design says that it
//! does.

use futures_util::FutureExt;
use munjigi_protocol::step::Overlay;
use munjigi_protocol::{
    CheckId, Choice, Commit, Evidence, Exit, Flaw, Question, Rejection, Shortfall, SliceId, Stage,
    StepKey, Topic, UnsoundCheck,
};

use super::next::Next;
use super::proof::new_test;
use super::work::SliceStatus;
use super::{Plan, SliceBuild, SliceWork};
use crate::Halt;
use crate::shared::checks::obstacles;
use crate::shared::{Feedback, Reopen, Runnable};

/// How checks behaved before any building.
#[derive(Default)]
pub(crate) struct BeforeChange {
    pub(crate) red: Vec<Evidence>,
    pub(super) unsound: Vec<UnsoundCheck>,
    /// A fix's checks that name a test which is yet to be written.
    pub(crate) awaited: Vec<Runnable>,
}

impl BeforeChange {
    /// Replaces the results of the awaited checks, which must be seen to fail again in each round.
    pub(super) fn replace_red(&mut self, red: Vec<Evidence>) {
        self.red.retain(|earlier| red.iter().all(|it| it.check != earlier.check));
        self.red.extend(red);
    }

    /// The checks that could not run, and that the person chose to count as failing.
    pub(crate) fn taken_for_red(&self) -> impl Iterator<Item = CheckId> {
        self.unsound.iter().map(|check| check.evidence.check.clone())
    }
}

/// Runs the red stage before any slice starts, as far as it needs no tester or would hold no other
/// slice up. Says whether the checks that no slice names must wait for tests that are yet to be
/// written.
pub(super) async fn up_front(
    plan: &Plan<'_>,
    works: &mut [SliceWork],
    base: &Commit,
) -> Result<bool, Halt> {
    let has_tests = works.iter().any(SliceWork::has_tester);
    let is_all_now = !has_tests
        || matches!(works, [only] if only.restored.saved.is_none())
            && !plan.run.tier().blind_tester;
    let is_due =
        |work: &SliceWork| work.can_be_tested_early() && (is_all_now || !work.has_tester());
    if (has_tests || !plan.own_checks().is_empty()) && works.iter().any(is_due) {
        plan.run.enter(Stage::Red)?;
    }
    let untested = works.iter().filter(|work| is_due(work) && !work.has_tester());
    let requests = untested.flat_map(|work| {
        before_building(plan, &work.checks).map(|check| plan.run.request_for(&check, &work.base))
    });
    plan.run.steps.expect(requests.collect());
    for work in works.iter_mut().filter(|work| is_due(work)) {
        work.under(plan).see_red().await?;
    }
    if is_all_now {
        unowned(plan, works, base).await?;
    }
    Ok(!is_all_now)
}

/// Runs the checks that no slice names, on `base` with every slice's tests.
pub(super) async fn unowned(
    plan: &Plan<'_>,
    works: &[SliceWork],
    base: &Commit,
) -> Result<(), Halt> {
    let checks = Runnable::of_design(plan.design().unowned_checks());
    if checks.is_empty() {
        return Ok(());
    }
    let (mut with_tests, branch) = (base.clone(), plan.run.change_branch());
    for work in works {
        if work.head != *base && work.tests.base.is_some() && work.has_tester() {
            with_tests = copy_tests(plan, work, &work.head, &with_tests, &branch).await?;
        }
    }
    let observed = without_tester(plan, None, &checks, [base, &with_tests]).await?;
    plan.seen.borrow_mut().before = observed;
    Ok(())
}

impl SliceBuild<'_> {
    /// Runs the slice's checks on its base, after its tester has written the tests if it has one.
    pub(super) async fn see_red(&mut self) -> Result<(), Halt> {
        let base = self.work.base.clone();
        if self.work.has_tester() {
            let tests = self.write_tests(&base, base.clone(), Next::Write(Vec::new()));
            self.work.head = tests.boxed_local().await?;
        } else {
            self.see_red_without_tester(&base).await?;
        }
        self.work.status = SliceStatus::Building;
        Ok(())
    }

    pub(super) async fn see_red_without_tester(&mut self, base: &Commit) -> Result<(), Halt> {
        let SliceWork { slice, checks, tests, .. } = &mut *self.work;
        tests.before = without_tester(self.plan, Some(&slice.id), checks, [base, base]).await?;
        Ok(())
    }

    /// Has the tester write or revise its tests after the builder has begun.
    pub(super) async fn retest(&mut self, feedback: Vec<Feedback>) -> Result<(), Halt> {
        let Self { run, work, .. } = self;
        run.enter(Stage::Tests(work.slice.id.clone()))?;
        let blind_base = work.tests.base.clone().filter(|_| run.tier().blind_tester);
        let base = blind_base.unwrap_or_else(|| work.base.clone());
        let earlier = (!work.tests.are_pending).then(|| work.head.clone());
        work.tester.rejections.forget_last();
        self.write_tests_apart(&base, earlier, Next::Write(feedback)).await?;
        self.work.tests.are_pending = false;
        self.run.enter(Stage::Build(self.work.slice.id.clone()))
    }

    /// The tests are written on `base`, where they must fail without the builder's work, and then
    /// copied to the slice. The tester starts from its files in `earlier`.
    pub(super) async fn write_tests_apart(
        &mut self,
        base: &Commit,
        earlier: Option<Commit>,
        next: Next,
    ) -> Result<(), Halt> {
        let Self { plan, work, .. } = self;
        // The tester gets a branch of its own, so that the slice's branch keeps the builder's work.
        work.tester.branch = format!("{}-tests", work.branch);
        let start = match earlier {
            Some(earlier) => copy_tests(plan, work, &earlier, base, &work.tester.branch).await?,
            None => base.clone(),
        };
        let tests = self.write_tests(base, start, next).boxed_local().await?;
        let work = &mut *self.work;
        work.head = copy_tests(self.plan, work, &tests, &work.head, &work.branch).await?;
        Ok(())
    }
}

/// `onto`, with the tester's files as they are in `from`.
async fn copy_tests(
    plan: &Plan<'_>,
    work: &SliceWork,
    from: &Commit,
    onto: &Commit,
    branch: &str,
) -> Result<Commit, Halt> {
    let key = plan.run.attempt_at("copy-tests", &work.slice.id);
    let diff = plan.run.diff(key.join("diff"), onto, from).await?;
    let paths = diff.paths().filter(|path| work.is_testers(path)).map(String::from).collect();
    let overlay = Overlay { branch: branch.to_owned(), ..work.tester.overlay(onto, from, paths) };
    plan.run.step(key.join("overlay"), overlay).await
}

/// Runs checks that no tester can mend. One that misbehaves goes back to whoever wrote the design.
async fn without_tester(
    plan: &Plan<'_>,
    slice: Option<&SliceId>,
    checks: &[Runnable],
    trees: [&Commit; 2],
) -> Result<BeforeChange, Halt> {
    let run = plan.run;
    loop {
        let key = slice.map_or_else(|| run.attempt("red"), |slice| run.attempt_at("red", slice));
        let observed = observe(plan, &key, checks, trees).await?;
        if observed.unsound.is_empty() {
            return Ok(observed);
        }
        let rejected = Feedback::Rejected(Rejection::NotRed(observed.unsound.clone()));
        let may_count = may_count_as_red(&observed.unsound);
        let has_architect = plan.frozen.by_architect && !run.is_published.get();
        if has_architect && !may_count && run.count("unsound") < run.repair_limit() {
            return Err(run.redesign(Reopen::Architect(vec![rejected])).await);
        }
        let (revision, is_fix) = (plan.frozen.revision.clone(), plan.frozen.is_fix);
        let topic = Topic::UnsoundChecks { revision, checks: observed.unsound.clone() };
        let question = Question::from(topic)
            .only_if(Choice::Edit, !is_fix)
            .only_if(Choice::Change, !is_fix)
            .only_if(Choice::Run, is_fix)
            .only_if(Choice::Check, is_fix)
            .only_if(Choice::Accept, may_count);
        let answer = run.ask(key.join("unsound"), question).await?;
        match answer.choice {
            Choice::Accept => {
                for unsound in &observed.unsound {
                    obstacles::leave_to_authors(run, &unsound.evidence);
                }
                return Ok(observed);
            }
            Choice::Retry => {}
            Choice::Check => return Err(run.replace_checks(answer.note).await),
            // A lapsed question counts as `Edit`, but a fix has no design to edit.
            Choice::Edit if is_fix => {}
            _ => return Err(run.redesign(Reopen::chosen(answer, rejected)).await),
        }
    }
}

/// `checks` as they are run without the change.
fn before_building(plan: &Plan<'_>, checks: &[Runnable]) -> impl Iterator<Item = Runnable> {
    let to_build: Vec<_> = plan.order.iter().flat_map(|slice| slice.files.clone()).collect();
    checks.iter().map(move |declared| {
        let check = Runnable { to_build: to_build.clone(), ..declared.before_change() };
        if check.fails_before { check.expected_to_fail() } else { check }
    })
}

pub(super) async fn observe(
    plan: &Plan<'_>,
    key: &StepKey,
    checks: &[Runnable],
    [base, with_tests]: [&Commit; 2],
) -> Result<BeforeChange, Halt> {
    let (run, checker) = (plan.run, plan.run.checker(key.clone(), with_tests));
    let mut observed = BeforeChange::default();
    plan.suite.wait_for_base(key).await?;
    for (declared, check) in checks.iter().zip(before_building(plan, checks)) {
        // Where no tester has worked, an obstacle is shown with the other flaws of the checks.
        let with_its_tests = async |check: &Runnable| match with_tests == base {
            true => checker.run(check).await,
            false => checker.run_past_obstacles(check).await,
        };
        let (flaw, evidence) = if check.fails_before {
            let evidence = with_its_tests(&check).await?;
            (why_not_red(&evidence), evidence)
        } else {
            // A whole suite passes only without the new tests, and a check of a new regression test
            // only with them.
            let mut evidence = run.checker(key.join("base"), base).run(&check).await?;
            if !evidence.holds() && with_tests != base {
                evidence = with_its_tests(&check).await?;
            }
            let ran_none = evidence.shortfall == Some(Shortfall::NoTests);
            let flaw = if ran_none { Flaw::RunsNoTest } else { Flaw::AlreadyFails };
            ((!evidence.holds()).then_some(flaw), evidence)
        };
        if flaw.is_none() {
            run.checks.baselines.note(&evidence);
        }
        match flaw {
            Some(_) if plan.frozen.is_fix && new_test::awaits_test(&evidence) => {
                observed.awaited.push(declared.clone())
            }
            Some(flaw) => observed.unsound.push(UnsoundCheck { flaw, evidence }),
            None if check.fails_before => observed.red.push(evidence),
            None => {}
        }
    }
    Ok(observed)
}

/// Why this run of a check is no proof that it fails, as when it never got as far as failing.
pub(super) fn why_not_red(evidence: &Evidence) -> Option<Flaw> {
    match evidence.exit {
        Exit::Code(0) if evidence.shortfall == Some(Shortfall::NoTests) => Some(Flaw::RunsNoTest),
        // A script may swallow its runner's exit code.
        Exit::Code(0) if evidence.tests.as_ref().is_some_and(|it| it.failed > 0) => None,
        Exit::Code(0) => Some(Flaw::AlreadyPasses),
        Exit::TimedOut => Some(Flaw::TimesOut),
        Exit::SetupFailed => Some(Flaw::CannotStart),
        Exit::Code(_) => evidence.obstacle.as_ref().map(|_| Flaw::CannotStart),
    }
}

/// A hang or a missing program may be the very bug, which only the person can say.
pub(super) fn may_count_as_red(checks: &[UnsoundCheck]) -> bool {
    checks.iter().all(|check| matches!(check.flaw, Flaw::CannotStart | Flaw::TimesOut))
}
