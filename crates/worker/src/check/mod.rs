//! Running checks on a clean checkout.

pub(crate) mod diagnosis;
pub(crate) mod overlap;
pub(crate) mod passes;
pub(crate) mod results;
pub(crate) mod surroundings;

use std::sync::atomic::Ordering;

use munjigi_protocol::step::{CheckPurpose, RunCheck};
use munjigi_protocol::{CommandResult, Commit, Exit, Expected, SliceId, StepKey};

use crate::check::diagnosis::Context;
use crate::child::TICK;
use crate::command::Shell;
use crate::command::setup::SetUpState;
use crate::tree::{Ignored, Purpose, Tree, pattern_for};
use crate::warm::Kind;
use crate::workspace::lease::Lease;
use crate::{Error, Execution};

const CHECKS: &str = "checks";

impl Execution<'_> {
    /// Two checks may have fought over a port or a database. So one that fails beside another is run
    /// again alone, before anyone is charged.
    pub(crate) fn run_check_undisturbed(
        &self,
        key: &StepKey,
        check: &RunCheck,
    ) -> Result<CommandResult, Error> {
        if check.purpose == CheckPurpose::Baseline {
            return self.run_baseline(check);
        }
        let is_of_change =
            check.purpose == CheckPurpose::Change && check.expected == Expected::Pass;
        let reviewed = key.slice.clone().filter(|_| is_of_change);
        let slot = self.worker.running_checks.join();
        let result = self.run_check(check, reviewed)?;
        let is_as_expected =
            result.exit.passed() || check.expected == Expected::Fail && result.obstacle.is_none();
        if is_as_expected || slot.was_alone() {
            return Ok(result);
        }
        drop(slot);
        let _alone = self.worker.running_checks.reserve();
        self.run_check(check, None)
    }

    /// A baseline runs beside authors, whose own tests may hold its port. A failure on the base
    /// excuses or proves a test, so it counts only if no author was at work.
    fn run_baseline(&self, check: &RunCheck) -> Result<CommandResult, Error> {
        let turns = &self.worker.running_turns;
        loop {
            let (before, slot) = (turns.past(), self.worker.running_checks.join());
            let result = self.run_check(check, None)?;
            let has_failed = matches!(result.exit, Exit::Code(code) if code != 0);
            if !has_failed || before.is_some() && before == turns.past() {
                return Ok(result);
            }
            drop(slot);
            while turns.past().is_none() {
                self.wait_for(&check.command, TICK)?;
            }
        }
    }

    /// Runs one check. `reviewed` is the slice that is reviewed next if the check passes.
    fn run_check(
        &self,
        check: &RunCheck,
        reviewed: Option<SliceId>,
    ) -> Result<CommandResult, Error> {
        let record = self.pass_record(check)?;
        if let Some(record) = record.as_ref().filter(|_| check.may_remember)
            && let Some(result) = self.recall_pass(record, check)?
        {
            return Ok(result);
        }
        let config = self.config();
        let seconds =
            check.configured_as.as_ref().and_then(|name| config.checks.get(name)?.seconds);
        let alike = config.checks.values().find(|other| other.run == check.command);
        let resource =
            check.resource.as_deref().or(alike.and_then(|other| other.resource.as_deref()));
        let is_found = self.terms.found.checks && check.commit.tree == check.base.tree;
        let needs_tests =
            is_found && self.terms.first_config.checks.values().any(|it| it.run == check.command);
        let RunCheck { base, commit, to_build, command, .. } = check;
        let context = Context { base, commit, to_build, needs_tests };
        let shell =
            Shell { seconds, reads_tests: true, context: Some(context), ..Shell::of(command) };
        let _ahead = reviewed.and_then(|slice| self.read_ahead(&slice, &check.commit));
        let tree = &self.lease(CHECKS, commit.tree.as_str(), Kind::Checks)?.tree;
        let is_sound = self.admit_check(tree, check)?;
        let run = || {
            let result = self.shell(&shell, tree)?;
            self.scan_ahead(tree);
            let untracked = tree.untracked()?;
            self.note_command_outputs(tree, &untracked)?;
            self.worker.left_by_checks.lock().insert(tree.home.clone(), untracked);
            Ok(result)
        };
        let mut result = self.on_clean_checkout(tree, context, resource, run)?;
        if let Some(obstacle) = result.obstacle.clone().filter(|it| !it.is_of_change)
            && self.may_install(&obstacle.cause, &check.command, tree)?
        {
            self.set_must_install(true)?;
            let second = self.on_clean_checkout(tree, context, resource, run)?;
            if second.exit == Exit::SetupFailed || second.obstacle == Some(obstacle) {
                self.worker.has_installed_in_vain.store(true, Ordering::Relaxed);
                self.set_must_install(false)?;
            } else {
                result = second;
            }
        }
        if let Some(record) = record {
            self.record_result(record, check, &result, is_sound)?;
        }
        Ok(result)
    }

    /// A tree for a command other than a check, on `commit`, which builds on `base`.
    pub(crate) fn checkout(
        &self,
        base: Option<&Commit>,
        commit: &Commit,
    ) -> Result<Lease<'_>, Error> {
        let lease = self.lease(CHECKS, commit.tree.as_str(), Kind::Checks)?;
        self.admit(&lease.tree, base, commit).map(|()| lease)
    }

    pub(crate) fn on_clean_checkout(
        &self,
        tree: &Tree,
        context: Context<'_>,
        resource: Option<&str>,
        run: impl FnOnce() -> Result<CommandResult, Error>,
    ) -> Result<CommandResult, Error> {
        let project = &self.terms.first_config.project;
        let _held =
            resource.or(project.resource.as_deref()).map(|it| self.claim(it)).transpose()?;
        self.require_services(tree)?;
        let commit = context.commit;
        if self.set_up_key(commit)?.is_some() {
            let result = self.set_up(tree, context)?;
            if let Some(result) = result.filter(|it| !it.exit.passed()) {
                return Ok(CommandResult { exit: Exit::SetupFailed, ..result });
            }
        } else {
            SetUpState::clear(tree)?;
        }
        // The tree is also reset after set-up and between checks, since either may have changed a
        // tracked file.
        let products = SetUpState::of(tree).products.iter().map(|it| pattern_for(it)).collect();
        let keep = [project.caches.clone(), products].concat();
        let left = self.worker.left_by_checks.lock().remove(&tree.home);
        let is_clean =
            left.is_some_and(|left| left.iter().all(|path| keep.contains(&pattern_for(path))));
        tree.reset(commit, if is_clean { Ignored::Absent } else { Ignored::Remove }, &keep)?;
        self.copy_extra_files(tree)?;
        let result = run()?;
        if !result.exit.passed() {
            self.require_services(tree)?;
        }
        Ok(result)
    }

    pub(crate) fn set_up_base(&self, base: &Commit) -> Result<CommandResult, Error> {
        let tree = &self.checkout(Some(base), base)?.tree;
        self.require_services(tree)?;
        let result = self.with_writer_ahead(base, || self.set_up(tree, Context::of(base, base)))?;
        result.map_or_else(|| self.not_run("Nothing had to be installed."), Ok)
    }

    /// Sets the tree up, unless it is already. Gives the result of the command, if that had to run.
    fn set_up(&self, tree: &Tree, context: Context<'_>) -> Result<Option<CommandResult>, Error> {
        let (key, mut state) = (self.set_up_key(context.commit)?, SetUpState::of(tree));
        let is_for_checks = tree.purpose == Purpose::Checks;
        let (earlier, mut result) = (state.key.clone(), None);
        // An earlier run's recipes may have done anything to their tree.
        if state.key != key || !is_for_checks && !self.has_fresh_dependencies(tree)? {
            self.make_bare(tree, context.commit)?;
            let before = tree.untracked()?;
            result = self.set_up_tree(tree, Some(Context { needs_tests: false, ..context }))?;
            if result.as_ref().is_some_and(|result| !result.exit.passed()) {
                return Ok(result);
            }
            let products = tree.untracked()?;
            let is_made = |path: &&String| state.made.contains(*path) || !before.contains(path);
            let made = products.iter().filter(is_made).cloned().collect();
            state =
                SetUpState { key: key.clone(), has_run_command: result.is_some(), products, made };
            state.save(tree)?;
        }
        if let Some(key) = key.filter(|_| is_for_checks && state.has_run_command) {
            self.keep_set_up_result(tree, &key, earlier.as_ref(), &state.made)?;
        }
        Ok(result)
    }

    /// Leaves the commit's files, the caches and the copied files, and nothing else that set-up made.
    pub(crate) fn make_bare(&self, tree: &Tree, commit: &Commit) -> Result<(), Error> {
        SetUpState::clear(tree)?;
        self.worker.left_by_checks.lock().remove(&tree.home);
        tree.reset(commit, Ignored::Remove, &self.kept_between_commits()?)?;
        self.copy_extra_files(tree)
    }

    /// Patterns for the caches, and for the dependency folders unless the person wants no cache at all.
    pub(crate) fn kept_between_commits(&self) -> Result<Vec<String>, Error> {
        let caches = self.terms.first_config.project.caches.clone();
        Ok(if caches.is_empty() { caches } else { [caches, self.dependency_patterns()?].concat() })
    }

    pub(crate) fn not_run(&self, why: &str) -> Result<CommandResult, Error> {
        let (exit, output) = (Exit::Code(0), self.put_blob(why.as_bytes())?);
        Ok(CommandResult { exit, output, millis: 0, remembered: true, obstacle: None, tests: None })
    }
}
