//! Running checks on a clean checkout.

pub(crate) mod diagnosis;
pub(crate) mod overlap;
pub(crate) mod results;
pub(crate) mod surroundings;

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use munjigi_protocol::step::{CheckPurpose, RunCheck};
use munjigi_protocol::{CommandResult, Commit, Exit, Expected, Hash, ObjectId, SliceId, StepKey};
use parking_lot::{MappedMutexGuard, MutexGuard};

use crate::check::diagnosis::Context;
use crate::command::Shell;
use crate::files::{load, make_empty, save};
use crate::tree::{Ignored, Purpose, Tree, pattern_for};
use crate::workspace::lease::Lease;
use crate::{Error, Execution};

/// What the set-up command has made in a clean checkout, and for which commit.
///
/// Set-up runs again for every other commit: what it installs or generates may depend on any file.
#[derive(Default)]
pub(crate) struct CheckTree {
    set_up_for: Option<(ObjectId, Hash)>,
    products: Vec<String>,
    /// The untracked files that the last check left, if nothing has run in the tree since.
    untracked: Option<Vec<String>>,
}

impl Execution<'_> {
    /// Two checks may have fought over a port or a database. So one that fails beside another is run
    /// again alone, before anyone is charged.
    pub(crate) fn run_check_undisturbed(
        &self,
        key: &StepKey,
        check: &RunCheck,
    ) -> Result<CommandResult, Error> {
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

    /// Runs one check. `reviewed` is the slice that is reviewed next if the check passes.
    fn run_check(
        &self,
        check: &RunCheck,
        reviewed: Option<SliceId>,
    ) -> Result<CommandResult, Error> {
        let memory = check.configured_as.as_ref().map(|_| self.memory_of(check));
        if let Some(path) = memory.as_ref().filter(|_| check.may_remember)
            && let Some(result) = self.recall_pass(path)?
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
        let checkout = match check.is_clean {
            true => self.unused_checkout(&check.commit)?,
            false => self.checkout(&check.commit),
        };
        let tree = &checkout.tree;
        let run = || {
            let result = self.shell(&shell, tree)?;
            let untracked = tree.untracked()?;
            self.note_command_outputs(tree, &untracked)?;
            self.check_tree(tree).untracked = Some(untracked);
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

        // Only a pass is remembered, since a failure may come from an environment that the person
        // has mended since.
        if let Some(path) = memory.filter(|_| result.exit.passed() && result.obstacle.is_none()) {
            self.remember_pass(&path, &result)?;
        }
        Ok(result)
    }

    fn memory_of(&self, check: &RunCheck) -> PathBuf {
        let report = self.report_of(&check.command);
        let name = Hash::of_json(&(&check.command, &self.terms.setup, &check.commit.tree, report));
        self.repository().common_dir.join("munjigi/passed").join(name.as_str())
    }

    pub(crate) fn checkout(&self, commit: &Commit) -> Lease<'_> {
        self.lease("checks", commit.id.as_str(), Purpose::Checks)
    }

    /// A checkout whose caches and dependencies have been used for no other commit.
    fn unused_checkout(&self, commit: &Commit) -> Result<Lease<'_>, Error> {
        let lease = self.lease("final-checks", commit.tree.as_str(), Purpose::Checks);
        let home = &lease.tree.home;
        let marker = home.join("serves.json");
        if load::<ObjectId>(&marker).as_ref() != Some(&commit.tree) {
            self.worker.check_trees.lock().remove(home);
            make_empty(home)?;
            save(&marker, &commit.tree)?;
        }
        Ok(lease)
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
        let (commit, version) = (context.commit, self.setup_version()?);
        let wanted = version.map(|version| (commit.id.clone(), version));
        if wanted.is_some() && self.check_tree(tree).set_up_for != wanted {
            let result = self.set_up(tree, context)?;
            if !result.exit.passed() {
                return Ok(CommandResult { exit: Exit::SetupFailed, ..result });
            }
        }
        // The tree is also reset after set-up and between checks, since either may have changed a
        // tracked file.
        let keep = [project.caches.clone(), self.check_tree(tree).products.clone()].concat();
        let left = self.check_tree(tree).untracked.take();
        let is_clean =
            left.is_some_and(|left| left.iter().all(|path| keep.contains(&pattern_for(path))));
        tree.reset(&commit.id, if is_clean { Ignored::Absent } else { Ignored::Remove }, &keep)?;
        self.copy_extra_files(tree)?;
        let result = run()?;
        if !result.exit.passed() {
            self.require_services(tree)?;
        }
        Ok(result)
    }

    pub(crate) fn set_up(&self, tree: &Tree, context: Context<'_>) -> Result<CommandResult, Error> {
        let version = self.setup_version()?;
        self.require_services(tree)?;
        self.make_bare(tree, context.commit)?;
        let result = self.set_up_tree(tree, Some(Context { needs_tests: false, ..context }))?;
        let result = result.map_or_else(|| self.not_run("Nothing had to be installed."), Ok)?;
        if result.exit.passed() {
            let products = tree.untracked()?.iter().map(|path| pattern_for(path)).collect();
            let set_up_for = version.map(|version| (context.commit.id.clone(), version));
            *self.check_tree(tree) = CheckTree { set_up_for, products, untracked: None };
        }
        Ok(result)
    }

    /// Leaves the commit's files, the caches and the copied files, and nothing else that set-up made.
    pub(crate) fn make_bare(&self, tree: &Tree, commit: &Commit) -> Result<(), Error> {
        *self.check_tree(tree) = CheckTree::default();
        tree.reset(&commit.id, Ignored::Remove, &self.kept_between_commits()?)?;
        self.copy_extra_files(tree)
    }

    /// Patterns for the caches, and for the dependency folders unless the person wants no cache at all.
    pub(crate) fn kept_between_commits(&self) -> Result<Vec<String>, Error> {
        let caches = self.terms.first_config.project.caches.clone();
        Ok(if caches.is_empty() { caches } else { [caches, self.dependency_patterns()?].concat() })
    }

    fn check_tree(&self, tree: &Tree) -> MappedMutexGuard<'_, CheckTree> {
        MutexGuard::map(self.worker.check_trees.lock(), |all| {
            all.entry(tree.home.clone()).or_default()
        })
    }

    pub(crate) fn not_run(&self, why: &str) -> Result<CommandResult, Error> {
        let (exit, output) = (Exit::Code(0), self.put_blob(why.as_bytes())?);
        Ok(CommandResult { exit, output, millis: 0, remembered: true, obstacle: None, tests: None })
    }
}
