//! Running checks and turning the results into evidence.

mod baseline;
pub(crate) mod obstacles;
pub(crate) mod on_base;
pub(crate) mod trial;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use futures_util::FutureExt;
use munjigi_design::{Before, Check, Design, Method, Slice};
use munjigi_protocol::step::{CheckPurpose, RunCheck};
use munjigi_protocol::{
    Cause, CheckId, Choice, CommandResult, Commit, Evidence, Expected, Note, ObjectId, RepoPath,
    StepKey, TestNames, TestOutcome, TestResults,
};
use serde::Serialize;

use self::baseline::{Baselines, against_baseline};
use crate::Halt;
use crate::shared::{Run, excerpt};

/// What the run has learnt about its checks in one repository.
#[derive(Default)]
pub(crate) struct CheckHistory {
    pub(crate) baselines: Baselines,
    /// The project's checks that have been tried on the base.
    tried: RefCell<Vec<CheckId>>,
    /// The results of those that fail there.
    pub(crate) failing: RefCell<Vec<Evidence>>,
    /// The checks that passed on the base in an earlier run, and so were not run there again.
    pub(crate) remembered: RefCell<Vec<CheckId>>,
    /// For each command and git tree, whether its latest result is a pass from another run.
    reused: RefCell<BTreeMap<(String, ObjectId), bool>>,
    /// The checks that munjigi found by itself, and that cannot work on the base.
    pub(crate) dropped: RefCell<Vec<CheckId>>,
    /// The commit that the change was last put on, once the branch may have moved.
    pub(crate) latest_base: RefCell<Option<Commit>>,
    /// Work has been written again, so the checks' caches may hold what an earlier round left.
    pub(crate) has_earlier_rounds: Cell<bool>,
    /// A check has passed with those caches and failed without them, so no later check uses them.
    pub(crate) distrusts_caches: Cell<bool>,
    /// The obstacles that the person says are the bug itself, or an author's doing.
    pub(crate) obstacles_to_mend: RefCell<Vec<Cause>>,
}

impl CheckHistory {
    pub(crate) fn has_tried(&self, check: &Runnable) -> bool {
        self.tried.borrow().contains(&check.id)
    }

    /// Records the latest result of one of the project's checks on the base.
    pub(crate) fn note_on_base(&self, evidence: Evidence) {
        self.baselines.note(&evidence);
        let mut failing = self.failing.borrow_mut();
        failing.retain(|earlier| earlier.check != evidence.check);
        failing.extend((!evidence.holds()).then_some(evidence));
    }
}

/// A check that has a command.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Runnable {
    pub(crate) id: CheckId,
    pub(crate) command: String,
    pub(crate) fails_before: bool,
    /// It counts only for a change in one of these. With none, for every change.
    pub(crate) paths: Vec<RepoPath>,
    pub(crate) resource: Option<String>,
    /// Its name in the configuration, if it is one of the project's own.
    pub(crate) configured_as: Option<CheckId>,
    pub(crate) may_remember: bool,
    #[serde(skip)]
    pub(crate) to_build: Vec<RepoPath>,
    /// See [`RunCheck::is_clean`].
    #[serde(skip)]
    pub(crate) is_clean: bool,
    #[serde(skip)]
    pub(crate) purpose: CheckPurpose,
    #[serde(skip)]
    pub(crate) expected: Expected,
}

impl Runnable {
    fn new(id: CheckId, command: &str, resource: &Option<String>) -> Self {
        Self {
            id,
            command: command.to_owned(),
            fails_before: false,
            paths: Vec::new(),
            resource: resource.clone(),
            configured_as: None,
            may_remember: false,
            to_build: Vec::new(),
            is_clean: false,
            purpose: CheckPurpose::Change,
            expected: Expected::Pass,
        }
    }

    pub(crate) fn of_design<'a>(checks: impl IntoIterator<Item = &'a Check>) -> Vec<Self> {
        let runnable = |check: &Check| match &check.method {
            Method::Run(command) => Some(Self {
                fails_before: check.before == Before::Fails,
                ..Self::new(check.id.clone(), command, &check.resource)
            }),
            Method::Judge(_) => None,
        };
        checks.into_iter().filter_map(runnable).collect()
    }

    /// The project's own checks. A prefix keeps their ids apart from the design's.
    pub(crate) fn of_project(run: &Run<'_>) -> Vec<Self> {
        // A check that a fix had as its own must still pass once the fix has been given another.
        let is_replaced = run.steering.borrow().checks.is_some();
        let uncovered = run.job.covered.iter().filter(|_| is_replaced);
        let checks = run.job.config.checks.iter().chain(uncovered).map(|(name, check)| Self {
            paths: check.paths.clone(),
            configured_as: Some(name.clone()),
            ..Self::new(CheckId::new(format!("project.{name}")), &check.run, &check.resource)
        });
        checks.filter(|check| !run.checks.dropped.borrow().contains(&check.id)).collect()
    }

    pub(crate) fn before_change(&self) -> Self {
        Self { purpose: CheckPurpose::Before, ..self.clone() }
    }

    fn on_change(&self) -> Self {
        Self { may_remember: true, ..self.clone() }
    }

    pub(crate) fn expected_to_fail(&self) -> Self {
        Self { expected: Expected::Fail, ..self.clone() }
    }

    pub(crate) fn concerns(&self, file: &str) -> bool {
        let holds = |path: &RepoPath| RepoPath::parse(file).is_ok_and(|file| path.overlaps(&file));
        self.paths.is_empty() || self.paths.iter().any(holds)
    }
}

/// Runs checks on one commit.
pub(crate) struct Checker<'a> {
    run: &'a Run<'a>,
    key: StepKey,
    commit: &'a Commit,
}

impl Run<'_> {
    pub(crate) fn checker<'a>(&'a self, key: StepKey, commit: &'a Commit) -> Checker<'a> {
        Checker { run: self, key, commit }
    }

    pub(crate) fn request_for(&self, check: &Runnable, commit: &Commit) -> RunCheck {
        RunCheck {
            check: check.id.clone(),
            command: check.command.clone(),
            base: self.base.clone(),
            commit: commit.clone(),
            purpose: check.purpose,
            to_build: check.to_build.clone(),
            expected: check.expected,
            resource: check.resource.clone(),
            configured_as: check.configured_as.clone(),
            may_remember: check.may_remember,
            is_clean: check.is_clean || self.checks.distrusts_caches.get(),
            follows_rework: self.checks.has_earlier_rounds.get(),
        }
    }

    pub(crate) fn has_reused(&self, evidence: &Evidence) -> bool {
        let ran = (evidence.command.clone(), evidence.tree.clone());
        self.checks.reused.borrow().get(&ran) == Some(&true)
    }

    /// The result of each test. Empty for a check that is judged by its exit code.
    pub(crate) fn results(&self, evidence: &Evidence) -> Result<TestResults, Halt> {
        let Some(report) = &evidence.tests else { return Ok(TestResults::default()) };
        let json = self.steps.blob(&report.results)?;
        serde_json::from_slice(&json).map_err(|error| Halt::Failed(error.into()))
    }
}

impl Checker<'_> {
    pub(crate) async fn run(&self, check: &Runnable) -> Result<Evidence, Halt> {
        let Self { run, key, commit } = self;
        let request = run.request_for(check, commit);
        let result = run.step(key.join("check").join(&check.id), request).await?;
        if commit.tree == run.base.tree {
            run.checks.remembered.borrow_mut().extend(result.remembered.then(|| check.id.clone()));
        }
        run.checks
            .reused
            .borrow_mut()
            .insert((check.command.clone(), commit.tree.clone()), result.remembered);
        evidence(run, &check.id, &check.command, commit, result)
    }

    /// Runs `check` on a change, and compares the result with the baseline.
    pub(crate) async fn run_on_change(&self, check: &Runnable) -> Result<Evidence, Halt> {
        let check = &check.on_change();
        let evidence = match check.purpose == CheckPurpose::Trial {
            // Nobody could mend an obstacle in a tree that munjigi has put together.
            true => self.run(check).await?,
            false => self.run_past_obstacles(check).await?,
        };
        against_baseline(self.run, check, evidence)
    }

    /// As `run`, but an obstacle is put to the person, who may mend it.
    pub(crate) async fn run_past_obstacles(&self, check: &Runnable) -> Result<Evidence, Halt> {
        let (run, mut key) = (self.run, self.key.clone());
        loop {
            let evidence = run.checker(key.clone(), self.commit).run(check).await?;
            // If the obstacle failed the same tests on the base, they are old failures like any
            // other.
            let is_old = evidence.obstacle.is_some()
                && against_baseline(run, check, evidence.clone())?.holds();
            if is_old || obstacles::ask(run, &key, &evidence, false).await? != Some(Choice::Retry) {
                return Ok(evidence);
            }
            key = key.join("retry");
        }
    }

    /// Runs a check that should pass. A project check may fail for reasons other than the change,
    /// so it gets a second try.
    async fn pass(&self, check: &Runnable) -> Result<Evidence, Halt> {
        let (run, history) = (self.run, &self.run.checks);
        let first = self.run_on_change(check).await?;
        if first.holds() || check.configured_as.is_none() {
            return Ok(first);
        }
        let second = self.retry(check, &first).await?;
        let base = history.latest_base.borrow().clone().unwrap_or_else(|| run.base.clone());
        let is_current = history.baselines.of(check).is_some_and(|before| before.tree == base.tree)
            && !history.remembered.borrow().contains(&check.id);
        if second.holds() || is_current || !second.is_comparable() {
            return Ok(second);
        }
        // The baseline is from an earlier run, or the branch has moved since, so it is taken again.
        let fresh =
            run.checker(self.key.join("latest-base"), &base).run(&check.before_change()).await?;
        if fresh.is_comparable() {
            history.remembered.borrow_mut().retain(|id| *id != check.id);
            history.baselines.note(&fresh);
        }
        against_baseline(run, check, second)
    }

    /// Runs `check` a second time, to tell flaky tests from those that the `first` run saw broken.
    pub(crate) async fn retry(&self, check: &Runnable, first: &Evidence) -> Result<Evidence, Halt> {
        let (run, again) = (self.run, self.run.checker(self.key.join("again"), self.commit));
        let second = against_baseline(run, check, again.run(check).await?)?;
        let both = baseline::either(run, check, first, second)?;
        if both.flaked {
            let note = Note::Flaked { check: check.id.clone() };
            run.note(again.key.join("flaked").join(&check.id), note)?;
        }
        Ok(both)
    }

    /// Runs checks that should pass. A command that is `known` to have run on this very tree, or
    /// that an earlier check has too, is not run again.
    pub(crate) async fn run_all(
        &self,
        checks: &[Runnable],
        known: &[Evidence],
    ) -> Result<Vec<Evidence>, Halt> {
        let ran_here = known.iter().filter(|it| it.tree == self.commit.tree);
        let mut commands = BTreeSet::from_iter(ran_here.map(|it| &it.command));
        let new = checks.iter().filter(|check| commands.insert(&check.command));
        self.run
            .steps
            .expect(new.map(|it| self.run.request_for(&it.on_change(), self.commit)).collect());

        let mut all: Vec<Evidence> = Vec::new();
        for check in checks {
            let is_same =
                |it: &&Evidence| it.command == check.command && it.tree == self.commit.tree;
            let earlier = all.iter().chain(known).find(is_same).cloned();
            let evidence = match earlier.map(|it| Evidence { check: check.id.clone(), ..it }) {
                Some(earlier) if earlier.flaked => earlier,
                Some(earlier) => against_baseline(self.run, check, earlier)?,
                None => self.pass(check).boxed_local().await?,
            };
            all.push(evidence);
        }
        Ok(all)
    }
}

pub(crate) fn evidence(
    run: &Run<'_>,
    check: &CheckId,
    command: &str,
    commit: &Commit,
    result: CommandResult,
) -> Result<Evidence, Halt> {
    let output = run.text(&result.output)?;
    let excerpt = if result.exit.passed() { excerpt::of_success } else { excerpt::of_output };
    let mut evidence = Evidence {
        check: check.clone(),
        command: command.to_owned(),
        tree: commit.tree.clone(),
        exit: result.exit,
        millis: result.millis,
        output: result.output,
        excerpt: excerpt(&output),
        gist: excerpt::gist(&output),
        flaked: false,
        obstacle: result.obstacle,
        tests: result.tests,
        shortfall: None,
        old_failures: TestNames::default(),
        flaky: TestNames::default(),
    };
    evidence.shortfall = baseline::flaw_of(&evidence);
    if !evidence.exit.passed() {
        let results = run.results(&evidence)?;
        let failed = results.tests.iter().filter(|(_, outcome)| **outcome == TestOutcome::Failed);
        let failed: Vec<_> = results.unloaded.iter().chain(failed.map(|(name, _)| name)).collect();
        baseline::show_failures(&mut evidence, &results, &failed);
    }
    Ok(evidence)
}

/// Each of `checks` that has evidence, with that.
pub(crate) fn paired<'a>(
    checks: &'a [Runnable],
    evidence: &'a [Evidence],
) -> Vec<(&'a Runnable, &'a Evidence)> {
    let pair =
        |check: &'a Runnable| Some((check, evidence.iter().find(|it| it.check == check.id)?));
    checks.iter().filter_map(pair).collect()
}

pub(crate) fn failed(evidence: &[Evidence]) -> Vec<Evidence> {
    evidence.iter().filter(|evidence| !evidence.holds()).cloned().collect()
}

/// Each check that only a reviewer can confirm, with what they must confirm.
pub(crate) fn judged<'a>(checks: impl IntoIterator<Item = &'a Check>) -> Vec<(CheckId, String)> {
    let judged = |check: &Check| match &check.method {
        Method::Judge(criterion) => Some((check.id.clone(), criterion.clone())),
        Method::Run(_) => None,
    };
    checks.into_iter().filter_map(judged).collect()
}

/// The Judge checks that the reviewer of `slice` must confirm. The last slice's reviewer also gets
/// those that no slice names.
pub(crate) fn judged_with(
    design: &Design,
    order: &[&Slice],
    slice: &Slice,
) -> Vec<(CheckId, String)> {
    let is_last = order.last().is_some_and(|last| last.id == slice.id);
    let own = design.checks.iter().filter(|check| slice.checks.contains(&check.id));
    judged(own.chain(if is_last { design.unowned_checks() } else { Vec::new() }))
}
