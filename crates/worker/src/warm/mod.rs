//! Trees that outlast their run, so that the next run finds their dependencies and build caches.
//!
//! Build output holds absolute paths, so a warm tree never moves. It lies in
//! `warm/<checkout>/<kind>-<number>`, and the run that holds it has a link to it among its trees.

pub(crate) mod provenance;
mod sweep;

use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use munjigi_git::Repository;
use munjigi_protocol::Hash;
use serde::{Deserialize, Serialize};

pub use self::sweep::Freed;
use crate::check::surroundings::remove_copied_files;
use crate::files::{entries, load, real, remove, save};
use crate::tree::{Purpose, Tree};
use crate::workspace::HAND_OVER_FILES;
use crate::{Error, Execution};

/// A link from a tree back to the link of the run that holds it.
const HOLDER: &str = "holder";
/// Exists while no run holds the tree.
const IDLE: &str = "idle.json";

/// What a warm tree is used for. It is never used for anything else, so no tree that an agent wrote
/// serves a check, and no reviewer finds what a builder has left.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Checks,
    Recipes,
    Writer,
    Reviewer,
    Reader,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Checks => "checks",
            Self::Recipes => "recipes",
            Self::Writer => "writer",
            Self::Reviewer => "reviewer",
            Self::Reader => "reader",
        }
    }

    fn purpose(self) -> Purpose {
        match self {
            Self::Checks => Purpose::Checks,
            Self::Recipes => Purpose::Recipes,
            Self::Writer | Self::Reviewer | Self::Reader => Purpose::Agent,
        }
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Idle {
    since: SystemTime,
    /// The tree's size, once a sweep has measured it.
    bytes: Option<u64>,
}

/// The warm trees of all the person's repositories.
pub struct WarmTrees {
    folder: PathBuf,
    /// Holds what is yet to be deleted.
    bin: PathBuf,
}

impl WarmTrees {
    pub fn of(state_dir: &Path) -> Self {
        let trees = state_dir.join("trees");
        Self { folder: trees.join("warm"), bin: trees.join("removed") }
    }

    /// Makes `link` lead to a tree that no other run holds: the one that was given back last, or
    /// else a new one.
    fn claim(&self, checkout: &Path, kind: Kind, link: &Path) -> io::Result<()> {
        let folder = self.folder.join(Hash::of(checkout.as_os_str().as_bytes()).short());
        let prefix = format!("{}-", kind.name());
        fs::create_dir_all(&self.folder)?;
        let _lock = self.lock()?;
        let is_of_kind = |home: &PathBuf| {
            home.file_name().is_some_and(|name| name.as_bytes().starts_with(prefix.as_bytes()))
        };
        let with_time = |home: PathBuf| Some((load::<Idle>(&home.join(IDLE))?.since, home));
        let latest = entries(&folder).filter(is_of_kind).filter_map(with_time).max();
        let mut new = (1..).map(|n| folder.join(format!("{prefix}{n}"))).filter(|it| !it.exists());
        let home = latest.map(|(_, home)| home).or_else(|| new.next()).unwrap_or_default();
        fs::create_dir_all(&home)?;
        // A crash from here on leaves a tree that is neither idle nor held, which is swept away.
        for name in [IDLE, HOLDER].iter().chain(&HAND_OVER_FILES) {
            remove(&home.join(name))?;
        }
        fs::create_dir_all(link.parent().unwrap_or(link))?;
        remove(link)?;
        symlink(link, home.join(HOLDER))?;
        symlink(home, link)
    }

    /// Frees the tree that a run's `link` leads to, if it is a warm one. It must hold no unsaved work.
    pub fn give_back(&self, repository: &Repository, link: &Path) -> Result<(), Error> {
        let Ok(home) = fs::read_link(link) else { return Ok(()) };
        if holder_of(&home).is_none_or(|holder| !is_same_link(&holder, link)) {
            return Ok(());
        }
        let cleared = remove_copied_files(repository, &home, true);
        let _lock = self.lock().map_err(Error::at(&self.folder))?;
        // Another process may have given it back meanwhile.
        if fs::remove_file(link).is_ok() && cleared.is_ok() {
            save(&home.join(IDLE), &Idle { since: SystemTime::now(), bytes: None })?;
        }
        Ok(())
    }

    /// Takes `path` away at once, and leaves deleting it to the next sweep.
    pub fn discard(&self, path: &Path) -> io::Result<()> {
        let put_in_bin = || {
            fs::create_dir_all(&self.bin)?;
            fs::rename(path, tempfile::tempdir_in(&self.bin)?.keep())
        };
        // Only a folder on the bin's own file system can take the place of one there.
        put_in_bin().or_else(|_| remove(path))
    }

    /// Held while a tree changes hands.
    fn lock(&self) -> io::Result<File> {
        let file = File::create(self.folder.join("lock"))?;
        file.lock().map(|()| file)
    }
}

/// The link by which a run holds the tree at `home`.
fn holder_of(home: &Path) -> Option<PathBuf> {
    fs::read_link(home.join(HOLDER)).ok().filter(|link| real(link) == real(home))
}

fn is_same_link(one: &Path, other: &Path) -> bool {
    one.file_name() == other.file_name() && one.parent().map(real) == other.parent().map(real)
}

impl Execution<'_> {
    /// The tree that the run knows by `name`. It may hold anything from an earlier run.
    pub(crate) fn warm_tree(&self, name: &str, kind: Kind) -> Result<Tree, Error> {
        let link = self.trees().join(name);
        if !link.exists() && !self.terms.is_for_stranger {
            let claimed = self.warm_trees().claim(&self.repository().root, kind, &link);
            claimed.map_err(Error::at(&link))?;
        }
        let mut tree = Tree::new(self.repository(), real(&link), kind.purpose());
        tree.known = self.worker.known_of_trees.lock().entry(link).or_default().clone();
        Ok(tree)
    }

    pub(crate) fn warm_trees(&self) -> WarmTrees {
        WarmTrees::of(&self.worker.machine.state_dir)
    }
}
