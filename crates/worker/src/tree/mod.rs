//! A disposable clone, in which a role works or checks run.
//!
//! munjigi reads and resets its files through an index that it keeps outside. The clone's own
//! `.git` is for whoever works there: it is written anew at every reset and never read.

mod clone;
mod config;
mod large;
mod left_out;
mod person;
mod snapshot;
mod untracked;

use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use munjigi_git::{Error, Git, RawChange, Repository};
use munjigi_protocol::{Commit, Hash, Mode, ObjectId};
use parking_lot::Mutex;

use self::large::Scan;
pub use self::left_out::CommandOutputs;
use self::untracked::Untracked;
use crate::files::{entries, make_empty, remove};

/// Git tries each path that it is given on each file, so with more a whole scan is quicker.
const FEW_PATHS: usize = 64;

#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) dir: PathBuf,
    /// Holds `dir`, and beside it what munjigi knows about it.
    pub(crate) home: PathBuf,
    pub(crate) purpose: Purpose,
    source: Repository,
    index: PathBuf,
    git: Git,
    pub(crate) known: Arc<Mutex<Known>>,
}

/// What is known of a tree from one step to the next.
#[derive(Default)]
pub(crate) struct Known {
    /// What the index holds, if nothing has been staged since the last reset.
    tree: Option<ObjectId>,
    untracked: Option<Untracked>,
    /// A scan for changed files that began after the last command in the tree had ended.
    scan: Option<Scan>,
}

/// Who works in a tree, which decides what its commands are given.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Agent,
    /// The person, who edits a slice by hand.
    Person,
    Checks,
    /// Commands that an agent wrote. Nobody has approved them, so they get none of the project's
    /// variables, and cannot touch a check's caches.
    Recipes,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ignored {
    Keep,
    Remove,
    /// The tree holds no untracked files that would have to be removed.
    Absent,
}

impl Tree {
    pub(crate) fn new(source: &Repository, home: PathBuf, purpose: Purpose) -> Self {
        // The tree's folder is named after the project, since some tools take the name from it.
        // Once given, the name stays. The links beside it lead to the checkout's siblings.
        let parent = home.join("tree");
        let begun = entries(&parent).find(|dir| !dir.is_symlink() && dir.join(".git").exists());
        let name = source.root.file_name().unwrap_or("project".as_ref());
        let dir = begun.unwrap_or_else(|| parent.join(name));
        Self { purpose, ..Self::with(source.clone(), dir, "index", home) }
    }

    /// Treats the existing folder `dir`, whose files began as those of `commit`, as a tree, in
    /// order to take a snapshot of it.
    pub(crate) fn borrowed(
        source: &Repository,
        dir: PathBuf,
        home: PathBuf,
        commit: &ObjectId,
    ) -> Result<Self, Error> {
        let tree = Self::with(source.clone(), dir, "index", home);
        tree.unlock()?;
        tree.git.run(["read-tree", commit.as_str()]).done().map(|()| tree)
    }

    fn with(source: Repository, dir: PathBuf, index_name: &str, home: PathBuf) -> Self {
        let index = home.join(index_name);
        let git = Git::on_tree(&source, &dir, &index);
        Self { dir, home, purpose: Purpose::Agent, source, index, git, known: Arc::default() }
    }

    /// Makes the files those of `commit`. Untracked files survive if a pattern in `keep` names them.
    pub(crate) fn reset(
        &self,
        commit: &Commit,
        ignored: Ignored,
        keep: &[String],
    ) -> Result<(), Error> {
        let earlier = self.known.lock().tree.take();
        let changes = earlier.and_then(|it| self.source.changes_of_trees(&it, &commit.tree).ok());
        self.reset_to(&commit.id, changes.as_deref(), ignored, keep)?;
        self.known.lock().tree = Some(commit.tree.clone());
        Ok(())
    }

    /// `changes` lead from the index to `commit`, if they are known.
    fn reset_to(
        &self,
        commit: &ObjectId,
        changes: Option<&[RawChange]>,
        ignored: Ignored,
        keep: &[String],
    ) -> Result<(), Error> {
        let check_out = || {
            let is_new = self.check_out(commit, changes)?;
            if is_new || ignored == Ignored::Absent { Ok(()) } else { self.clean(ignored, keep) }
        };
        // Whatever was left here, such as a folder without write permission, is disposable.
        check_out().or_else(|_| {
            remove(&self.dir).and_then(|()| remove(&self.index)).map_err(Error::at(&self.dir))?;
            check_out()
        })?;
        self.write_clone(commit)?;
        if ignored == Ignored::Keep {
            self.note_false_changes()?;
        }
        for (path, commit, submodule) in self.submodules()? {
            if submodule.source.git.run(["cat-file", "-e", commit.as_str()]).done().is_err() {
                return Err(Error::SubmoduleBehind { path, commit: commit.to_string() });
            }
            let ignored = if ignored == Ignored::Absent { Ignored::Remove } else { ignored };
            submodule.reset_to(&commit, None, ignored, keep)?;
        }
        Ok(())
    }

    /// Makes the tracked files those of `commit`, and says whether the tree had to be made.
    fn check_out(&self, commit: &ObjectId, changes: Option<&[RawChange]>) -> Result<bool, Error> {
        let (is_new, scan) = (!self.is_intact(), self.known.lock().scan.take());
        if is_new {
            make_empty(&self.dir)?;
        }
        self.unlock()?;
        let changes = changes.filter(|_| !is_new);
        let write = || {
            let large = changes.filter(|_| self.is_large());
            match large.and_then(|changes| self.restore_few(commit, changes, scan)) {
                Some(()) => Ok(()),
                None => self.git.run(["read-tree", "--reset", "-u", commit.as_str()]).done(),
            }
        };
        if changes.is_some_and(|changes| changes.iter().all(only_modifies)) {
            self.keeping_untracked(write)?;
        } else {
            self.known.lock().untracked = None;
            write()?;
        }
        Ok(is_new)
    }

    /// Cleaning through a link that stands in the tree's place would clean somebody else's folder.
    pub(crate) fn is_intact(&self) -> bool {
        fs::symlink_metadata(&self.dir).is_ok_and(|dir| dir.is_dir())
    }

    /// Removes the lock on the tree's index. Only a git that was killed with an earlier munjigi can
    /// have left it.
    fn unlock(&self) -> Result<(), Error> {
        remove(&self.index.with_added_extension("lock")).map_err(Error::at(&self.index))
    }

    /// The submodules that the person has checked out. A tree gets their objects from there.
    fn submodules(&self) -> Result<Vec<(String, ObjectId, Self)>, Error> {
        let mut found = Vec::new();
        for (path, commit) in Repository::submodules_in(&self.git, &self.dir)? {
            let theirs = self.source.root.join(&path);
            if theirs.join(".git").exists() && !self.is_behind_link(path.as_ref()) {
                let (source, dir) = (self.source.related(&theirs)?, self.dir.join(&path));
                let name = format!("index-{}", Hash::of(dir.as_os_str().as_bytes()).short());
                let tree = Self::with(source, dir, &name, self.home.clone());
                found.push((path, commit, tree));
            }
        }
        Ok(found)
    }

    pub(crate) fn is_behind_link(&self, path: &Path) -> bool {
        let mut folders = path.ancestors().skip(1).filter(|folder| *folder != Path::new(""));
        folders.any(|folder| self.dir.join(folder).is_symlink())
    }

    /// Removes the untracked files, except those that a pattern in `keep` names.
    pub(crate) fn clean(&self, ignored: Ignored, keep: &[String]) -> Result<(), Error> {
        let everything = (ignored == Ignored::Remove).then_some("-x");
        let keep = excluding(keep.iter().map(String::as_str));
        self.on_untracked(self.git.run(["clean", "-ffdq"]).args(everything).args(keep)).map(drop)
    }
}

fn only_modifies(RawChange { change, .. }: &RawChange) -> bool {
    [&change.old, &change.new]
        .iter()
        .all(|it| it.as_ref().is_some_and(|it| it.mode != Mode::Submodule))
}

/// The `.gitignore` pattern that matches `path` and nothing else.
pub(crate) fn pattern_for(path: &str) -> String {
    let escaped =
        path.chars().flat_map(|c| "*?[\\ ".contains(c).then_some('\\').into_iter().chain([c]));
    std::iter::once('/').chain(escaped).collect()
}

/// The options that make git pass over what `patterns` name.
///
/// A pattern made from a name that is not UTF-8 has U+FFFD for the bytes that were lost. It is
/// given a second time, with any byte beyond ASCII in their place.
fn excluding<'a>(patterns: impl Iterator<Item = &'a str>) -> Vec<OsString> {
    let mut options = Vec::new();
    for option in patterns.map(|pattern| format!("--exclude={pattern}")) {
        let known: Vec<_> = option.split(char::REPLACEMENT_CHARACTER).map(str::as_bytes).collect();
        if known.len() > 1 {
            options.push(OsString::from_vec(known.join(b"[\x80-\xff]".as_slice())));
        }
        options.push(option.into());
    }
    options
}
