//! Running checks and the set-up command.

use std::time::{Duration, Instant};

use munjigi_agents::{Lines, credential_variables};
use munjigi_flow::Halt;
use munjigi_model::{CommandResult, Commit, Exit, ObjectId};
use munjigi_sandbox::{Child, Stream};

use super::watch::{Watched, Watcher};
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
}

impl Engine<'_> {
    pub(super) fn run_check(&self, command: &str, commit: &Commit) -> Result<CommandResult, Halt> {
        let project = &self.job.config.project;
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
        tree.reset(&commit.id, Ignored::Remove, &keep)?;
        let result = self.shell(command, &tree)?;
        self.note_leavings(&tree)?;
        Ok(result)
    }

    pub(super) fn set_up_check_tree(
        &self,
        setup: &str,
        commit: &Commit,
    ) -> Result<CommandResult, Halt> {
        self.check_tree.take();
        let tree = self.tree("checks");
        tree.reset(&commit.id, Ignored::Remove, &self.job.config.project.caches)?;
        let result = self.shell(setup, &tree)?;
        if result.exit.passed() {
            let products = tree.untracked()?.iter().map(|path| pattern_for(path)).collect();
            self.check_tree.replace(CheckTree { set_up_for: Some(commit.id.clone()), products });
        }
        Ok(result)
    }

    pub(super) fn tree(&self, name: &str) -> Tree {
        Tree::new(&self.repository, self.run.trees.join(name))
    }

    /// Runs a shell line that the person has approved or configured.
    pub(super) fn shell(&self, command: &str, tree: &Tree) -> Result<CommandResult, Halt> {
        let scratch = Scratch::new()?;
        let mut launch = self.prepare(&tree.dir, Some(tree), &scratch, &[]);
        (launch.command, launch.merge_output) =
            (["sh", "-c", command].map(Into::into).into(), true);
        launch.env.extend(credential_variables().into_iter().map(|name| (name, None)));
        let writable = launch.writable.clone().unwrap_or_default();
        let mut watcher = Timed {
            frontend: self.host.frontend,
            lines: Lines::default(),
            began: Instant::now(),
            limit: Duration::from_secs(self.summary().config.limits.check_seconds.get()),
        };
        let Watched { exit, mut output, millis } = self.watch(launch, &mut watcher)?;
        let exit = exit.map_or(Exit::TimedOut, Exit::Code);
        let blocked = || self.fence().blocked_write(&String::from_utf8_lossy(&output), &writable);
        if let Some(line) = (!exit.passed()).then(blocked).flatten() {
            output.extend(format!("\n{line}\n").bytes());
        }
        Ok(CommandResult { exit, output: self.put_blob(&output)?, millis })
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
