//! Which commit each file in the caches of a tree for checks was made for.
//!
//! Nothing that unaccepted work has left there may make a later check pass. So before a tree first
//! serves a change, its untracked files are entered in a ledger under the base. Whatever differs from
//! the ledger later is the change's. That is removed for a clean run, and also before the next run
//! unless its base has the change in its history. What the dependencies took to build stays.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use munjigi_project::{is_build_cache, is_install};
use munjigi_protocol::step::{CheckPurpose, RunCheck};
use munjigi_protocol::{Commit, ObjectId, RunId};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use crate::command::setup::forget_set_up;
use crate::files::{load, remove, save};
use crate::tree::{Purpose, Tree};
use crate::{Error, Execution};

const PROVENANCE: &str = "provenance.json";
const LEDGER: &str = "ledger.json";
/// How far back a base's history is searched. What was built for an older commit is built again.
const HISTORY: &str = "--max-count=2000";

/// The stamps of files, under the git tree of the base for which they were made.
type Ledger = Vec<(ObjectId, Vec<u64>)>;

/// What is known of the files that the ledger lacks. It is saved before anything runs in the tree.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Provenance {
    run: RunId,
    /// The git tree that they were made for. `None` if rejected work may have made some.
    made_for: Option<ObjectId>,
    /// The git trees other than the base that they may come from.
    served: BTreeSet<ObjectId>,
}

impl Execution<'_> {
    /// Readies the caches for `check`. Says whether a pass there would owe nothing to other work
    /// that is not accepted.
    pub(crate) fn admit_check(&self, tree: &Tree, check: &RunCheck) -> Result<bool, Error> {
        let RunCheck { base, commit, .. } = check;
        self.update_provenance(tree, base, |provenance| {
            let has_served_others = provenance.served.iter().any(|it| *it != commit.tree);
            if check.is_clean && has_served_others {
                let listed = stamps_in(&ledger_of(tree));
                self.purge(tree, |stamp| listed.contains(&stamp))?;
                (provenance.made_for, provenance.served) = (None, BTreeSet::new());
            }
            self.serve(tree, provenance, commit, commit.tree == base.tree)?;
            let is_unmixed = provenance.served.iter().all(|it| *it == commit.tree);
            if check.purpose != CheckPurpose::Change || commit.tree == base.tree {
                return Ok(is_unmixed);
            }
            // Until work is redone, all that the tree has served is a part of this change.
            let is_sound = is_unmixed || !check.follows_rework;
            provenance.made_for = is_sound.then(|| commit.tree.clone());
            Ok(is_sound)
        })
    }

    /// Readies the caches for a command other than a check, on `commit`, which builds on `base`.
    pub(crate) fn admit(
        &self,
        tree: &Tree,
        base: Option<&Commit>,
        commit: &Commit,
    ) -> Result<(), Error> {
        self.update_provenance(tree, base.unwrap_or(commit), |provenance| {
            self.serve(tree, provenance, commit, base.is_some_and(|it| it.tree == commit.tree))
        })
    }

    fn update_provenance<T>(
        &self,
        tree: &Tree,
        base: &Commit,
        update: impl FnOnce(&mut Provenance) -> Result<T, Error>,
    ) -> Result<T, Error> {
        debug_assert!(tree.purpose == Purpose::Checks);
        let file = tree.home.join(PROVENANCE);
        let before: Option<Provenance> = load(&file);
        let mut provenance = match before.clone() {
            Some(own) if own.run == self.terms.run => own,
            other => Provenance {
                run: self.terms.run.clone(),
                made_for: self.take_over(tree, base, other.and_then(|it| it.made_for))?,
                served: BTreeSet::new(),
            },
        };
        let result = update(&mut provenance)?;
        if before.as_ref() != Some(&provenance) {
            std::fs::create_dir_all(&tree.home).map_err(Error::at(&tree.home))?;
            save(&file, &provenance)?;
        }
        Ok(result)
    }

    /// Removes what earlier runs have made for commits that are not in the history of `base`. Gives
    /// `made_for` if those files stay.
    fn take_over(
        &self,
        tree: &Tree,
        base: &Commit,
        made_for: Option<ObjectId>,
    ) -> Result<Option<ObjectId>, Error> {
        if !tree.is_intact() && !tree.home.join("cache").exists() {
            return Ok(None);
        }
        let log = ["rev-list", HISTORY, "--format=%T", base.id.as_str(), "--"];
        let history = self.repository().git.run(log).text()?;
        let history = HashSet::<&str>::from_iter(history.lines());
        let (accepted, foreign): (Ledger, Ledger) =
            ledger_of(tree).into_iter().partition(|(id, _)| history.contains(id.as_str()));
        let made_for = made_for.filter(|id| history.contains(id.as_str()));
        if made_for.is_none() {
            let listed = stamps_in(&accepted);
            self.purge(tree, |stamp| listed.contains(&stamp))?;
        } else if !foreign.is_empty() {
            let listed = stamps_in(&foreign);
            self.purge(tree, |stamp| !listed.contains(&stamp))?;
        }
        if !foreign.is_empty() {
            save(&tree.home.join(LEDGER), &accepted)?;
        }
        Ok(made_for)
    }

    fn serve(
        &self,
        tree: &Tree,
        provenance: &mut Provenance,
        commit: &Commit,
        is_base: bool,
    ) -> Result<(), Error> {
        match (is_base, provenance.served.is_empty()) {
            (true, true) => provenance.made_for = Some(commit.tree.clone()),
            (false, true) => {
                if let Some(base) = provenance.made_for.take() {
                    self.enter_in_ledger(tree, base)?;
                }
            }
            (_, false) => {}
        }
        provenance.served.extend((!is_base).then(|| commit.tree.clone()));
        Ok(())
    }

    /// Enters under `base` the files that the ledger lacks, and strikes out those that are gone.
    fn enter_in_ledger(&self, tree: &Tree, base: ObjectId) -> Result<(), Error> {
        let files = cache_roots(tree)?.into_iter().flat_map(|root| walk(&root)).flatten();
        let mut unlisted = HashSet::<u64>::from_iter(files.filter_map(|it| stamp_of(&it)));
        let mut ledger = ledger_of(tree);
        ledger.iter_mut().for_each(|(_, stamps)| stamps.retain(|stamp| unlisted.remove(stamp)));
        ledger.push((base, Vec::from_iter(unlisted)));
        ledger.retain(|(_, stamps)| !stamps.is_empty());
        Ok(save(&tree.home.join(LEDGER), &ledger)?)
    }

    /// Removes the untracked files and the caches' files, except those whose stamp it `keeps`.
    fn purge(&self, tree: &Tree, keeps: impl Fn(u64) -> bool) -> Result<(), Error> {
        let mut doomed = Vec::new();
        for root in
            cache_roots(tree).unwrap_or_else(|_| vec![tree.dir.clone(), tree.home.join("cache")])
        {
            let mut entries = walk(&root);
            while let Some(entry) = entries.next() {
                match entry {
                    Ok(entry) if stamp_of(&entry).is_some_and(&keeps) => {}
                    Ok(entry) => {
                        if entry.file_type().is_dir() {
                            entries.skip_current_dir();
                        }
                        doomed.push(entry.into_path());
                    }
                    Err(error) => {
                        doomed.extend(error.path().filter(|it| it.exists()).map(Path::to_owned))
                    }
                }
            }
        }
        // Even if nothing is left to remove, something may have been deleted.
        forget_set_up(tree)?;
        // Set-up mends a copy of the person's dependencies. Any other install goes as a whole.
        let copies = self.scanned()?.project.dependency_folders();
        let is_copy = |folder: &Path| copies.iter().any(|it| folder.starts_with(tree.dir.join(it)));
        let damaged =
            doomed.iter().filter(|it| !is_build_cache(it)).flat_map(|it| it.ancestors().skip(1));
        let mut folders = BTreeSet::from_iter(damaged.filter(|it| it.starts_with(&tree.home)));
        folders.retain(|folder| *folder != tree.dir && !is_copy(folder) && is_install(folder));
        for path in folders.into_iter().chain(doomed.iter().map(PathBuf::as_path)) {
            // The folder above may have been made read-only, and the tree is disposable.
            let everything = || remove(&tree.dir).and_then(|()| remove(&tree.home.join("cache")));
            remove(path).or_else(|_| everything()).map_err(Error::at(path))?;
        }
        Ok(())
    }
}

fn ledger_of(tree: &Tree) -> Ledger {
    load(&tree.home.join(LEDGER)).unwrap_or_default()
}

fn stamps_in(ledger: &Ledger) -> HashSet<u64> {
    ledger.iter().flat_map(|(_, stamps)| stamps).copied().collect()
}

/// All that a command in the tree can have written, other than tracked files.
fn cache_roots(tree: &Tree) -> Result<Vec<PathBuf>, Error> {
    let untracked = if tree.is_intact() { tree.untracked_with_submodules()? } else { Vec::new() };
    Ok([untracked, vec![tree.home.join("cache")]].concat())
}

fn walk(root: &Path) -> walkdir::IntoIter {
    WalkDir::new(root).follow_root_links(false).into_iter()
}

/// A number that changes when a file is written or moved. It goes by the time of the last change to
/// the inode, which no program can set.
fn stamp_of(entry: &DirEntry) -> Option<u64> {
    let (mut hasher, metadata) = (DefaultHasher::new(), entry.metadata().ok()?);
    let changed =
        (!metadata.is_dir()).then(|| (metadata.ctime(), metadata.ctime_nsec(), metadata.len()));
    (entry.path().as_os_str(), metadata.ino(), metadata.mode(), changed).hash(&mut hasher);
    Some(hasher.finish())
}
