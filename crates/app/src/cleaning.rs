//! Freeing the trees and the records of runs that are over.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use munjigi_durable::Lock;
use munjigi_git::side_by_side;
use munjigi_protocol::RunId;
use munjigi_worker::{holds_unsaved_work, remove};

use crate::engine::OTHER_TREES;
use crate::store::names_in;
use crate::{Error, Repository, RunDir, Store};

#[derive(Default)]
pub struct Cleaned {
    pub removed: Vec<RunId>,
    /// Unfinished runs, which still need their trees.
    pub kept: Vec<RunId>,
    /// The trees that stay because they hold edits that are on no branch.
    pub unsaved: Vec<PathBuf>,
}

impl Store {
    /// Removes the trees of runs that have ended or no longer exist.
    pub fn clean(&self) -> Result<Cleaned, Error> {
        let mut cleaned = Cleaned::default();
        let mut ids: BTreeSet<_> = names_in(&self.trees)?.into_iter().map(RunId::new).collect();
        ids.extend(self.all()?.into_iter().map(|run| run.id));
        for run in ids.iter().map(|id| self.run(id)).filter(|run| run.trees.exists()) {
            if run.dir.exists() && !run.summary().is_ok_and(|summary| summary.ending.is_some()) {
                cleaned.kept.push(run.id);
                continue;
            }
            let unsaved = self.remove_trees(&run.trees)?;
            cleaned.removed.extend(unsaved.is_empty().then_some(run.id));
            cleaned.unsaved.extend(unsaved);
        }
        Ok(cleaned)
    }

    /// Removes all of one run's trees but those that hold unsaved edits, and gives those.
    pub(crate) fn remove_trees(&self, trees: &Path) -> Result<Vec<PathBuf>, Error> {
        let (mut spent, mut unsaved) = (Vec::new(), Vec::new());
        for home in names_in(trees)?.iter().map(|name| trees.join(name)) {
            let found = unsaved_at(&self.repository, &home);
            spent.extend(found.is_empty().then_some(home));
            unsaved.extend(found);
        }
        let remove_all = |homes: &[PathBuf]| {
            homes.iter().try_for_each(|home| remove(home).map_err(Error::at(home)))
        };
        let (some, others) = spent.split_at(spent.len() / 2);
        let (first, second) = side_by_side(|| remove_all(some), || remove_all(others));
        first.and(second)?;
        if unsaved.is_empty() {
            remove(trees).map_err(Error::at(trees))?;
        }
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

/// The folders of the trees at `home` that must not be removed. `home` is one tree's, or holds the
/// trees of another repository.
fn unsaved_at(repository: &Repository, home: &Path) -> Vec<PathBuf> {
    if home.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(OTHER_TREES.as_bytes()))
    {
        let names = names_in(home).unwrap_or_default();
        return names.iter().flat_map(|name| unsaved_at(repository, &home.join(name))).collect();
    }
    Vec::from_iter(holds_unsaved_work(repository, home))
}
