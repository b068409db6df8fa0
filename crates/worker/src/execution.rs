//! One order being carried out.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use munjigi_git::Repository;
use munjigi_protocol::config::Config;
use munjigi_protocol::step::{Deploy, FindMissing, MakeDiff, MeasurePaths, Work};
use munjigi_protocol::{
    Deployed, Diff, Extent, Hash, Outcome, RepoPath, StepKey, ToReason, reasons,
};

use crate::check::diagnosis::Context;
use crate::child::TICK;
use crate::command::Shell;
use crate::project::Scanned;
use crate::tree::{Purpose, Tree};
use crate::{Caller, Error, Report, Terms, Worker, mix};

const LIVE_LINE_CHARS: usize = 300;

pub(crate) struct Execution<'a> {
    pub(crate) worker: &'a Worker,
    pub(crate) terms: &'a Terms,
    pub(crate) caller: &'a dyn Caller,
    /// The checkout, once this step has looked at it.
    pub(crate) scanned: OnceLock<Arc<Scanned>>,
}

impl<'a> Execution<'a> {
    pub(crate) fn new(worker: &'a Worker, terms: &'a Terms, caller: &'a dyn Caller) -> Self {
        Self { worker, terms, caller, scanned: OnceLock::new() }
    }

    pub(crate) fn carry_out(&self, key: &StepKey, work: &Work) -> Result<Outcome, Error> {
        let repository = self.repository();
        Ok(match work {
            Work::Turn(turn) => Outcome::Turn(self.take_turn(key, turn)?.into()),
            Work::RunCheck(check) => Outcome::RunCheck(self.run_check_undisturbed(key, check)?),
            Work::SetUp(it) => Outcome::SetUp(self.set_up_base(&it.commit)?),
            Work::VetCommand(it) => Outcome::VetCommand(self.objection_to(&it.command)),
            Work::RunRecipe(recipe) => Outcome::RunRecipe(self.run_recipe(recipe)?),
            Work::RunHooks(commit) => Outcome::RunHooks(self.run_hooks(commit)?),
            Work::Relock(relock) => Outcome::Relock(self.run_relock(relock)?),
            Work::Deploy(deploy) => Outcome::Deploy(self.deploy(deploy)?),
            Work::FindEdits(_) => Outcome::FindEdits(self.find_edits()?),
            Work::OpenTree(open) => Outcome::OpenTree(self.open_tree(key, open)?),
            Work::TakeTree(take) => Outcome::TakeTree(self.take_tree(key, take)?),
            Work::Publish(it) => Outcome::Publish(self.publish(&it.publication)?),
            Work::EditPull(it) => Outcome::EditPull(self.edit_pull(it)?),
            Work::AwaitPull(it) => Outcome::AwaitPull(self.await_pull(&it.0)?),
            Work::MeasurePaths(it) => Outcome::MeasurePaths(self.measure(it)?),
            Work::MakeDiff(it) => Outcome::MakeDiff(self.diff(it)?),
            Work::ListChanges(it) => Outcome::ListChanges(repository.changes(&it.from, &it.to)?),
            Work::TraceLines(it) => {
                let trace = |place| repository.trace(place, &it.now).ok();
                Outcome::TraceLines(it.places.iter().map(trace).collect())
            }
            Work::FindMissing(it) => Outcome::FindMissing(self.missing(it)?),
            Work::Overlay(overlay) => {
                let _one_at_a_time = self.worker.shared_branches.lock();
                Outcome::Overlay(repository.overlay(overlay)?)
            }
            Work::Mix(it) => {
                let _one_at_a_time = self.worker.shared_branches.lock();
                Outcome::Mix(mix::mix(repository, it)?)
            }
            Work::Rebase(rebase) => Outcome::Rebase(repository.rebase(rebase)?),
            Work::Merge(it) => {
                Outcome::Merge(repository.merge(&it.0, &self.terms.first_config.project)?)
            }
            Work::FindMarkers(it) => Outcome::FindMarkers(repository.with_markers(it)?),
            Work::FindLeaks(it) => Outcome::FindLeaks(repository.leaks(it, &self.worker.keys)?),
            Work::TryDelivery(it) => Outcome::TryDelivery(self.try_delivery(it)?),
            Work::CountUnpushed(it) => {
                Outcome::CountUnpushed(repository.count_unpushed(&it.remote, &it.commit)?)
            }
        })
    }

    /// Runs a slice's Apply. Preparing the checkout may be repeated, but the command may not. So the
    /// caller is told between the two, and from then on never gives this order again.
    fn deploy(&self, Deploy { command, commit }: &Deploy) -> Result<Deployed, Error> {
        let tree = &self.checkout(None, commit)?.tree;
        let run = || {
            self.caller.report(Report::Deploying)?;
            self.shell(&Shell::of(command), tree)
        };
        self.on_clean_checkout(tree, Context::of(commit, commit), None, run).map(Deployed::Ran)
    }

    fn measure(&self, MeasurePaths { commit, paths }: &MeasurePaths) -> Result<Vec<Extent>, Error> {
        paths.iter().map(|path| Ok(self.repository().extent(commit, path)?)).collect()
    }

    fn diff(&self, MakeDiff { from, to }: &MakeDiff) -> Result<Diff, Error> {
        let (changes, patch) = self.repository().diff(from, to)?;
        Ok(Diff { changes, patch: self.put_blob(&patch)? })
    }

    fn missing(&self, FindMissing { commit, paths }: &FindMissing) -> Result<Vec<RepoPath>, Error> {
        let mut missing = Vec::new();
        for path in paths {
            if self.repository().find(commit, path.as_str())?.is_none() {
                missing.push(path.clone());
            }
        }
        Ok(missing)
    }

    pub(crate) fn repository(&self) -> &Repository {
        &self.worker.repository
    }

    pub(crate) fn trees(&self) -> &Path {
        &self.worker.trees
    }

    pub(crate) fn tree(&self, name: &str, purpose: Purpose) -> Tree {
        Tree::new(self.repository(), self.trees().join(name), purpose)
    }

    /// Only a sandbox keeps other commands from writing in the tree until its next reset.
    pub(crate) fn scan_ahead(&self, tree: &Tree) {
        if !self.terms.was_unconfined {
            tree.scan_ahead();
        }
    }

    pub(crate) fn config(&self) -> &Config {
        &self.terms.config
    }

    /// Stores `bytes` with their secrets masked.
    pub(crate) fn put_blob(&self, bytes: &[u8]) -> Result<Hash, Error> {
        self.caller.put_blob(&self.worker.keys.mask_bytes(bytes.to_vec()))
    }

    pub(crate) fn show_activity(&self, line: &dyn ToReason) {
        let mask = |text: &str| self.worker.keys.glimpse(text, LIVE_LINE_CHARS);
        // A caller that has gone has also cancelled the step, which is noticed soon enough.
        let _ = self.caller.report(Report::Activity(line.to_reason().map_verbatim(&mask)));
    }

    pub(crate) fn check_cancellation(&self) -> Result<(), Error> {
        if self.caller.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Shows that the step waits for `what`, and sleeps for `length` unless it is cancelled.
    pub(crate) fn wait_for(&self, what: &str, length: Duration) -> Result<(), Error> {
        self.show_activity(&Activity::Waiting(what));
        let began = Instant::now();
        while began.elapsed() < length {
            self.check_cancellation()?;
            thread::sleep(TICK);
        }
        Ok(())
    }
}

reasons! {
    /// What a step is doing, where that is not shown by the output of its child.
    pub(crate) enum Activity<'a>: "activity" {
        Waiting(resource: &'a str) = "waiting for {resource}",
        SettingUp = "setting up its tree",
        Copying = "copying the installed dependencies",
        Started = "has started",
    }
}
