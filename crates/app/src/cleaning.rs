//! Freeing the trees and the records of runs that are over.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{fs, thread};

use jiff::{SignedDuration, Timestamp};
use munjigi_durable::Lock;
use munjigi_protocol::RunId;
use munjigi_worker::{
    Freed, WarmTrees, holds_unsaved_work, remove, remove_copied_files,
    remove_copied_files_after_use,
};

use crate::engine::OTHER_TREES;
use crate::store::names_in;
use crate::{Error, Repository, RunDir, Store};

/// The first argument of the process that deletes trees after a run's own process has returned.
pub const SWEEP_ARGUMENT: &str = "__sweep";

#[derive(Default)]
pub struct Cleaned {
    pub removed: Vec<RunId>,
    /// Unfinished runs, which still need their trees.
    pub kept: Vec<RunId>,
    /// The trees that stay because they hold edits that are on no branch.
    pub unsaved: Vec<PathBuf>,
    pub warm: Freed,
}

/// The whole of that process. Its arguments are the state folder, or a checkout and the home of the
/// person's tree. `clean` reports what it could not do.
pub fn sweep(arguments: &[OsString]) -> ExitCode {
    let is_done = match arguments {
        [state_dir] => WarmTrees::of(state_dir.as_ref()).sweep().is_ok(),
        [checkout, home] => Repository::discover(checkout.as_ref())
            .is_ok_and(|it| remove_copied_files_after_use(&it, home.as_ref()).is_ok()),
        _ => false,
    };
    ExitCode::from(u8::from(!is_done))
}

/// Has `program` run [`sweep`] in a process that may outlive this one.
pub(crate) fn start_sweep(program: &Path, arguments: &[&Path]) {
    let mut command = Command::new(program);
    command.arg(SWEEP_ARGUMENT).args(arguments).current_dir("/").process_group(0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if let Ok(mut sweeper) = command.spawn() {
        thread::spawn(move || sweeper.wait());
    }
}

impl Store {
    /// Removes the trees of runs that have ended or no longer exist, and all idle warm trees.
    pub fn clean(&self) -> Result<Cleaned, Error> {
        let mut cleaned = Cleaned::default();
        let mut ids: BTreeSet<_> = names_in(&self.trees)?.into_iter().map(RunId::new).collect();
        ids.extend(self.all()?.into_iter().map(|run| run.id));
        for run in ids.iter().map(|id| self.run(id)).filter(|run| run.trees.exists()) {
            if run.dir.exists() && !run.summary().is_ok_and(|summary| summary.ending.is_some()) {
                cleaned.kept.push(run.id);
                continue;
            }
            let unsaved = self.give_up_trees(&run.trees)?;
            cleaned.removed.extend(unsaved.is_empty().then_some(run.id));
            cleaned.unsaved.extend(unsaved);
        }
        cleaned.warm = WarmTrees::of(&self.state_dir).free()?;
        Ok(cleaned)
    }

    /// Gives up the trees of a run that has ended, and has `program` delete in the background what is
    /// not kept warm. `clean` removes what stays.
    pub(crate) fn end_use_of_trees(&self, trees: &Path, program: &Path) {
        if !trees.exists() {
            return;
        }
        let _ = self.give_up_trees(trees);
        let _ = trees.parent().map(fs::remove_dir);
        start_sweep(program, &[&self.state_dir]);
    }

    /// Gives up all the trees in the folder `trees` but those that hold unsaved edits, and gives those.
    fn give_up_trees(&self, trees: &Path) -> Result<Vec<PathBuf>, Error> {
        let (warm, mut unsaved, mut spent) =
            (WarmTrees::of(&self.state_dir), Vec::new(), Vec::new());
        let mut names = names_in(trees)?;
        // The tree that is given back last is kept longest and taken first, and `checks` matters most.
        names.reverse();
        for name in names {
            let home = trees.join(&name);
            if name.starts_with(OTHER_TREES) {
                unsaved.extend(self.give_up_trees(&home)?);
            } else if let Some(dir) = holds_unsaved_work(&self.repository, &home) {
                remove_copied_files(&self.repository, &home, false)?;
                unsaved.push(dir);
            } else {
                warm.give_back(&self.repository, &home)?;
                spent.push(home);
            }
        }
        if unsaved.is_empty() {
            spent = vec![trees.to_owned()];
        }
        spent.iter().try_for_each(|path| warm.discard(path).map_err(Error::at(path)))?;
        Ok(unsaved)
    }

    /// Deletes the records of the runs that ended at least `days` ago and have no trees left.
    /// Their branches and their lessons stay.
    pub fn forget_runs(&self, days: u32) -> Result<Vec<RunId>, Error> {
        let age = SignedDuration::from_hours(24 * i64::from(days));
        let is_old = |run: &RunDir| {
            run.summary().is_ok_and(|summary| {
                summary.ending.is_some() && Timestamp::now().duration_since(summary.updated) >= age
            })
        };
        // A folder goes in one move, since half of one would count as a damaged run.
        let bin = self.repository.common_dir.join("munjigi/forgotten");
        remove(&bin).map_err(Error::at(&bin))?;
        let mut forgotten = Vec::new();
        for run in self.all()?.into_iter().filter(is_old) {
            // A run whose set-up failed may be resumed at any moment.
            let lock = Lock::take(&run.dir)?;
            if lock.is_some() && is_old(&run) && !run.trees.exists() {
                self.keep_lessons(&run)?;
                fs::rename(&run.dir, &bin).map_err(Error::at(&run.dir))?;
                remove(&bin).map_err(Error::at(&bin))?;
                forgotten.push(run.id);
            }
        }
        Ok(forgotten)
    }
}
