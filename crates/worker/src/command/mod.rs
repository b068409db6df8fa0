//! Running one shell line in a tree.

pub(crate) mod hook_files;
pub(crate) mod hooks;
pub(crate) mod recipe;
pub(crate) mod relock;
pub(crate) mod set_up_results;
pub(crate) mod setup;

use std::ffi::OsString;
use std::num::NonZeroU64;

use munjigi_agents::Lines;
use munjigi_project::Recorder;
use munjigi_protocol::step::Overlay;
use munjigi_protocol::{CommandResult, Commit, Exit};
use munjigi_sandbox::{Child, Stream};
use munjigi_text::replace_bytes;

use crate::check::diagnosis::{Context, Failure};
use crate::child::credentials::{GivenCredentials, explain_withheld};
use crate::child::launch::{Needs, WorkingDir};

use crate::child::{Watched, Watcher};
use crate::files::real;
use crate::tree::{Purpose, Tree};
use crate::{Error, Execution};

#[derive(Default)]
pub(crate) struct Shell<'a> {
    pub(crate) line: &'a str,
    pub(crate) seconds: Option<NonZeroU64>,
    pub(crate) env: Vec<(&'static str, OsString)>,
    pub(crate) needs: Needs,
    /// The change that the line runs on. If it is given, the result says whether an obstacle kept
    /// the line from working.
    pub(crate) context: Option<Context<'a>>,
    /// Whether the result says what became of each test.
    pub(crate) reads_tests: bool,
    /// It may fetch packages, and so gets the person's logins for registries.
    pub(crate) installs: bool,
}

impl<'a> Shell<'a> {
    pub(crate) fn of(line: &'a str) -> Self {
        Self { line, ..Self::default() }
    }
}

impl Execution<'_> {
    pub(crate) fn shell(&self, shell: &Shell<'_>, tree: &Tree) -> Result<CommandResult, Error> {
        let scratch = self.worker.scratches.take()?;
        let credentials = self.credentials_for(shell, tree)?;
        if shell.installs {
            self.project_tree(tree)?.seed_for_install();
        }
        let mut launch =
            self.launch(WorkingDir::Writing(tree), &scratch, &shell.needs, &credentials)?;
        launch.command = vec!["sh".into(), "-c".into(), self.relocated(shell.line, tree)?.into()];
        launch.merge_output = true;
        shell.env.iter().for_each(|(name, value)| launch.set(name, value));
        let rules = launch.rules.clone().unwrap_or_default();
        let recorder =
            shell.reads_tests.then(|| self.recorder(shell.line, tree, &scratch, &mut launch));
        let mut watcher =
            Follower { execution: self, recorder: recorder.transpose()?, lines: Lines::default() };
        let seconds = shell.seconds.unwrap_or(self.config().limits.check_seconds);
        let Watched { exit, output, millis } = self.watch(launch, Some(seconds), &mut watcher)?;
        let recorded = watcher.recorder.and_then(|recorder| recorder.finish(exit.is_none()));
        self.worker.scratches.give_back(scratch);
        // Paths are made relative, since whoever reads the output works in another tree and may not
        // open this one.
        let mut output = replace_bytes(output, &format!("{}/", real(&tree.dir).display()), "./");
        let text = String::from_utf8_lossy(&output).into_owned();
        let mut obstacle = None;
        match (exit, shell.context) {
            (Some(code), Some(context)) => {
                let failure = Failure {
                    execution: self,
                    context,
                    command: shell.line,
                    code,
                    output: &text,
                    tree,
                    rules: &rules,
                    withheld: &credentials.withheld,
                    tests: recorded.as_ref().map(|it| &it.results),
                };
                obstacle = failure.diagnose()?;
            }
            (Some(1..), None) => {
                let line = self.write_policy().explain_refusal(&text, &tree.dir, &rules);
                let line =
                    line.or_else(|| explain_withheld(&text, &credentials.withheld, "project"));
                output.extend(line.into_iter().flat_map(|line| format!("\n{line}\n").into_bytes()));
            }
            _ => {}
        }
        let (exit, output) = (exit.map_or(Exit::TimedOut, Exit::Code), self.put_blob(&output)?);
        let tests = recorded.map(|it| self.store_report(it)).transpose()?;
        Ok(CommandResult { exit, output, millis, remembered: false, obstacle, tests })
    }

    /// Commits what a command has made of `paths` in a tree of `start`, and nothing else that it wrote.
    fn take_files(
        &self,
        tree: &Tree,
        start: &Commit,
        paths: Vec<String>,
        message: &str,
        branch: &str,
    ) -> Result<Commit, Error> {
        tree.stage(&self.never_committed()?, &[])?;
        let files = tree.staged_tree()?;
        let from = self.repository().record(start, files, message, branch)?;
        if from == *start {
            return Ok(from);
        }
        let only_those = Overlay { onto: start.clone(), from, paths, branch: branch.to_owned() };
        Ok(self.repository().overlay(&only_those)?)
    }

    fn credentials_for(&self, shell: &Shell<'_>, tree: &Tree) -> Result<GivenCredentials, Error> {
        if self.terms.is_for_stranger {
            return Ok(GivenCredentials::of_command(&[], None));
        }
        let named =
            if tree.purpose == Purpose::Recipes { &[][..] } else { &self.config().project.env };
        let project = &self.scanned()?.project;
        let may_log_in = shell.installs && !self.worker.machine.withheld.registry_logins;
        Ok(GivenCredentials::of_command(named, may_log_in.then(|| project.credentials())))
    }

    /// People paste full paths into a check. A tree's path can take the place of the checkout's only
    /// if it needs no quoting that the checkout's did not.
    fn relocated(&self, line: &str, tree: &Tree) -> Result<String, Error> {
        let is_plain = |path: &str| path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
        if !line.contains('/') || !real(&tree.home).to_str().is_some_and(is_plain) {
            return Ok(line.to_owned());
        }
        let relocation = self.project_tree(tree)?.relocation();
        Ok(String::from_utf8_lossy(&relocation.apply(line.as_bytes())).into_owned())
    }
}

/// Shows a command's latest line, and passes its output on to the recorder.
struct Follower<'a> {
    execution: &'a Execution<'a>,
    recorder: Option<Recorder>,
    lines: Lines,
}

impl Watcher for Follower<'_> {
    fn output(&mut self, _: &mut Child, _: Stream, bytes: &[u8]) {
        if let Some(recorder) = &mut self.recorder {
            recorder.read(bytes);
        }
        let mut last = String::new();
        self.lines.push(bytes, |line| line.clone_into(&mut last));
        if !last.is_empty() {
            self.execution.show_activity(&last);
        }
    }
}
