//! Running checks and the set-up command.

use std::ffi::OsString;
use std::fs;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use munjigi_agents::{Lines, credential_variables};
use munjigi_flow::{CheckRun, Halt};
use munjigi_model::text::replace_bytes;
use munjigi_model::{CommandResult, Commit, Exit, Hash, ObjectId};
use munjigi_sandbox::{Child, Stream};

use super::watch::{Watched, Watcher};
use crate::fence::real;
use crate::scratch::Scratch;
use crate::tree::{Ignored, Tree, pattern_for};
use crate::{Engine, Frontend};

/// What the set-up command has made in the checks' tree, and for which commit.
///
/// Set-up runs again for every other commit: what it installs or generates may depend on any file.
#[derive(Default)]
pub(crate) struct CheckTree {
    set_up_for: Option<ObjectId>,
    products: Vec<String>,
    /// All that the last check left there, if nothing has run since.
    untracked: Option<Vec<String>>,
}

/// A shell line that the person has approved or configured.
#[derive(Default)]
pub(super) struct Shell<'a> {
    pub(super) line: &'a str,
    pub(super) seconds: Option<NonZeroU64>,
    pub(super) env: Vec<(&'static str, OsString)>,
    /// Beside its tree.
    pub(super) writes: Vec<PathBuf>,
}

impl<'a> Shell<'a> {
    pub(super) fn of(line: &'a str) -> Self {
        Self { line, ..Self::default() }
    }
}

impl Engine<'_> {
    pub(super) fn run_check(&self, check: &CheckRun<'_>) -> Result<CommandResult, Halt> {
        let memory = check.configured_as.map(|_| self.memory_of(check));
        if check.may_remember && memory.as_ref().is_some_and(|path| path.exists()) {
            let output = self.put_blob(b"It passed on this tree in an earlier run.")?;
            return Ok(CommandResult { exit: Exit::Code(0), output, millis: 0, remembered: true });
        }
        let config = self.summary().config.clone();
        let seconds = check.configured_as.and_then(|name| config.checks.get(name)?.seconds);
        let alike = config.checks.values().find(|other| other.run == check.command);
        let resource = check.resource.or(alike.and_then(|other| other.resource.as_deref()));
        let shell = Shell { seconds, ..Shell::of(check.command) };
        let result = self.on_clean_checkout(check.commit, resource, |tree| {
            let result = self.shell(&shell, tree)?;
            let untracked = tree.untracked()?;
            self.note_leavings(untracked.clone())?;
            self.check_tree.borrow_mut().untracked = Some(untracked);
            Ok(result)
        })?;
        // Only a pass: a failure may come from surroundings that the person has mended since.
        if let Some(path) = memory.filter(|_| result.exit.passed()) {
            let _ = path.parent().map(fs::create_dir_all);
            let _ = fs::write(path, "");
        }
        Ok(result)
    }

    fn memory_of(&self, check: &CheckRun<'_>) -> PathBuf {
        let name =
            Hash::of_json(&(check.command, &self.job.config.project.setup, &check.commit.tree));
        self.repository.common_dir.join("munjigi/passed").join(name.as_str())
    }

    pub(super) fn on_clean_checkout(
        &self,
        commit: &Commit,
        resource: Option<&str>,
        run: impl FnOnce(&Tree) -> Result<CommandResult, Halt>,
    ) -> Result<CommandResult, Halt> {
        let project = &self.job.config.project;
        let _held =
            resource.or(project.resource.as_deref()).map(|name| self.claim(name)).transpose()?;
        self.require_services()?;
        let is_set_up = self.check_tree.borrow().set_up_for.as_ref() == Some(&commit.id);
        if let Some(setup) = project.setup.as_ref().filter(|_| !is_set_up) {
            let result = self.set_up_check_tree(setup, commit)?;
            if !result.exit.passed() {
                return Ok(CommandResult { exit: Exit::SetupFailed, ..result });
            }
        }
        // Also after set-up, and between checks: either may have changed a tracked file.
        let keep = [project.caches.clone(), self.check_tree.borrow().products.clone()].concat();
        let tree = self.tree("checks");
        let left = self.check_tree.borrow_mut().untracked.take();
        let is_clean =
            left.is_some_and(|left| left.iter().all(|path| keep.contains(&pattern_for(path))));
        tree.reset(&commit.id, if is_clean { Ignored::Absent } else { Ignored::Remove }, &keep)?;
        self.furnish(&tree)?;
        let result = run(&tree)?;
        if !result.exit.passed() {
            self.require_services()?;
        }
        Ok(result)
    }

    pub(super) fn set_up_check_tree(
        &self,
        setup: &str,
        commit: &Commit,
    ) -> Result<CommandResult, Halt> {
        self.check_tree.take();
        self.require_services()?;
        let tree = self.tree("checks");
        tree.reset(&commit.id, Ignored::Remove, &self.job.config.project.caches)?;
        self.furnish(&tree)?;
        let result = self.shell(&Shell::of(setup), &tree)?;
        if result.exit.passed() {
            let products = tree.untracked()?.iter().map(|path| pattern_for(path)).collect();
            self.check_tree.replace(CheckTree {
                set_up_for: Some(commit.id.clone()),
                products,
                untracked: None,
            });
        }
        Ok(result)
    }

    pub(super) fn tree(&self, name: &str) -> Tree {
        Tree::new(&self.repository, self.run.trees.join(name))
    }

    pub(super) fn shell(&self, shell: &Shell<'_>, tree: &Tree) -> Result<CommandResult, Halt> {
        let scratch = Scratch::new()?;
        let mut launch = self.prepare(&tree.dir, Some(tree), &scratch, &shell.writes);
        (launch.command, launch.merge_output) =
            (["sh", "-c", shell.line].map(Into::into).into(), true);
        let config = self.summary().config.clone();
        let withheld =
            credential_variables().into_iter().filter(|name| !config.project.env.contains(name));
        launch.env.extend(withheld.map(|name| (name, None)));
        launch
            .env
            .extend(shell.env.iter().map(|(name, value)| (name.to_string(), Some(value.clone()))));
        let writable = launch.writable.clone().unwrap_or_default();
        let mut watcher = Timed {
            frontend: self.host.frontend,
            lines: Lines::default(),
            began: Instant::now(),
            limit: Duration::from_secs(shell.seconds.unwrap_or(config.limits.check_seconds).get()),
        };
        let Watched { exit, mut output, millis } = self.watch(launch, &mut watcher)?;
        let exit = exit.map_or(Exit::TimedOut, Exit::Code);
        let blocked = || self.fence().blocked_write(&String::from_utf8_lossy(&output), &writable);
        if let Some(line) = (!exit.passed()).then(blocked).flatten() {
            output.extend(format!("\n{line}\n").bytes());
        }
        // Whoever reads it works in another tree, and may not open this one.
        let output = replace_bytes(output, &format!("{}/", real(&tree.dir).display()), "./");
        Ok(CommandResult { exit, output: self.put_blob(&output)?, millis, remembered: false })
    }
}

struct Timed<'a> {
    frontend: &'a dyn Frontend,
    lines: Lines,
    began: Instant,
    limit: Duration,
}

impl Watcher for Timed<'_> {
    fn output(&mut self, _: &mut Child, _: Stream, bytes: &[u8]) {
        let mut last = String::new();
        self.lines.push(bytes, |line| last = line.chars().take(300).collect());
        if !last.is_empty() {
            self.frontend.doing(&last);
        }
    }

    fn is_over(&mut self, _: &mut Child) -> Result<bool, Halt> {
        Ok(self.began.elapsed() > self.limit)
    }
}
