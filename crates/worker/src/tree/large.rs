//! Sparing git its scans of a tree with many files.
//!
//! A scan for changed files cannot be avoided, but it can run while something else does. One for
//! untracked files can, since none comes or goes without a change to a folder. In a small tree all
//! this would cost more in processes than it saves.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use munjigi_git::{Call, Error, Git, fields, path_of, side_by_side};
use munjigi_protocol::ObjectId;

use super::Tree;
use crate::files::save;

/// The index of about three thousand files.
const LARGE_INDEX_BYTES: u64 = 256 << 10;
/// Git tries each path that it is given on each file, so with more a whole scan is quicker.
const FEW_PATHS: usize = 64;
const UNTRACKED: [&str; 4] = ["ls-files", "-z", "--others", "--directory"];

/// What is known of a tree from one step to the next.
#[derive(Default)]
pub(crate) struct Known {
    untracked: Option<Untracked>,
    /// A scan for changed files that began after the last command in the tree had ended.
    scan: Option<JoinHandle<Result<Vec<u8>, Error>>>,
}

/// What git has listed as untracked. It holds while the folders have these stamps.
struct Untracked {
    listed: Vec<u8>,
    /// Each folder that holds tracked files.
    folders: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

/// When an inode last changed, and its number.
type Stamp = Option<((i64, i64), u64)>;

impl Tree {
    pub(super) fn is_large(&self) -> bool {
        fs::metadata(&self.index).is_ok_and(|index| index.len() > LARGE_INDEX_BYTES)
    }

    /// Starts the scan that the next reset needs. No command may run in the tree until then.
    pub(crate) fn scan_ahead(&self) {
        let git = self.git.clone();
        self.known.lock().scan =
            self.is_large().then(|| thread::spawn(move || touched_files(&git)));
    }

    /// Makes the tracked files those of `commit`.
    pub(super) fn update_files(&self, commit: &ObjectId, is_new: bool) -> Result<(), Error> {
        let scan = self.known.lock().scan.take();
        if !is_new && self.is_large() && self.restore_few(commit, scan) == Some(true) {
            return Ok(());
        }
        self.known.lock().untracked = None;
        self.git.run(["read-tree", "--reset", "-u", commit.as_str()]).done()
    }

    /// Says whether few files differed from `commit`, and have been written.
    fn restore_few(
        &self,
        commit: &ObjectId,
        scan: Option<JoinHandle<Result<Vec<u8>, Error>>>,
    ) -> Option<bool> {
        let compare = ["diff-index", "--cached", "-z", "--name-status", "--ignore-submodules=none"];
        let (changes, touched) = side_by_side(
            || self.git.run(compare).args([commit.as_str(), "--"]).bytes(),
            || scan.and_then(|it| it.join().ok()).unwrap_or_else(|| touched_files(&self.git)),
        );
        let (changes, touched) = (changes.ok()?, touched.ok()?);
        let paths = Vec::from_iter(fields(&changes).skip(1).step_by(2).chain(fields(&touched)));
        if paths.is_empty() || paths.len() > FEW_PATHS {
            return Some(paths.is_empty());
        }
        let untracked = self.known.lock().untracked.take().filter(Untracked::holds);
        let restore = ["--literal-pathspecs", "restore", "--staged", "--worktree", "--source"];
        let restore = self.git.run(restore).args([commit.as_str(), "--"]);
        restore.args(paths.into_iter().map(path_of)).done().ok()?;
        // Git writes a file by replacing it, which changes its folder and nothing that is untracked.
        let only_modifies = fields(&changes).step_by(2).all(|status| status == b"M");
        if let Some(old) = untracked.filter(|_| only_modifies) {
            let stamps = self.settled_stamps(&old.folders);
            self.known.lock().untracked = stamps.map(|stamps| Untracked { stamps, ..old });
        }
        Some(true)
    }

    /// The files that may differ from the index, with the untracked ones that `others` lists.
    pub(super) fn touched_and(&self, others: Call) -> Result<Vec<u8>, Error> {
        let (touched, others) =
            side_by_side(|| touched_files(&self.git), || self.on_untracked(others));
        Ok([touched?, others?].concat())
    }

    /// Each untracked file, and each folder that holds nothing else, as git lists them.
    pub(super) fn list_untracked(&self) -> Result<Vec<u8>, Error> {
        if !self.is_large() {
            return self.git.run(UNTRACKED).bytes();
        }
        if let Some(known) = self.known.lock().untracked.as_ref().filter(|it| it.holds()) {
            return Ok(known.listed.clone());
        }
        let tracked = self.git.run(["ls-files", "-z"]).bytes()?;
        let mut parents = Vec::from_iter(fields(&tracked).filter_map(|it| path_of(it).parent()));
        parents.dedup_by_key(|parent| parent.as_os_str());
        let folders = BTreeSet::from_iter(parents.into_iter().flat_map(Path::ancestors));
        let folders = Vec::from_iter(folders.into_iter().map(|folder| self.dir.join(folder)));
        let (stamps, listed) = (self.settled_stamps(&folders), self.git.run(UNTRACKED).bytes()?);
        self.known.lock().untracked =
            stamps.map(|stamps| Untracked { listed: listed.clone(), folders, stamps });
        Ok(listed)
    }

    /// Runs a command that concerns only untracked files, on just those.
    pub(super) fn on_untracked(&self, call: Call) -> Result<Vec<u8>, Error> {
        if !self.is_large() {
            return call.bytes();
        }
        let listed = self.list_untracked()?;
        let literally = |path: &[u8]| path_of(&[b":(literal)", path].concat()).to_owned();
        match fields(&listed).count() {
            0 => Ok(Vec::new()),
            1..=FEW_PATHS => call.args(["--"]).args(fields(&listed).map(literally)).bytes(),
            _ => call.bytes(),
        }
    }

    /// The index has gained or lost files without any change to their folders.
    pub(super) fn note_staged(&self, paths: &[u8]) {
        self.known.lock().untracked.take_if(|known| {
            let is_new = |path: &[u8]| fields(&known.listed).any(|it| path.starts_with(it));
            fields(paths).count() > FEW_PATHS
                || fields(paths).any(|it| is_new(it) || !self.dir.join(path_of(it)).exists())
        });
    }

    /// `None` if a folder has changed so lately that another change could leave it the same stamp.
    fn settled_stamps(&self, folders: &[PathBuf]) -> Option<Vec<Stamp>> {
        // The file system's clock may be coarser than the machine's.
        let clock = self.home.join("clock");
        save(&clock, &true).ok()?;
        let (now, _) = stamp_of(&clock)?;
        let stamps = Vec::from_iter(folders.iter().map(|folder| stamp_of(folder)));
        stamps.iter().flatten().all(|(changed, _)| *changed < now).then_some(stamps)
    }
}

impl Untracked {
    fn holds(&self) -> bool {
        self.folders.iter().zip(&self.stamps).all(|(folder, stamp)| stamp_of(folder) == *stamp)
    }
}

fn stamp_of(path: &Path) -> Stamp {
    fs::symlink_metadata(path).ok().map(|it| ((it.ctime(), it.ctime_nsec()), it.ino()))
}

/// Unlike `ls-files --modified` it uses every core, and does not read a file to see whether it
/// really differs.
fn touched_files(git: &Git) -> Result<Vec<u8>, Error> {
    git.run(["diff-files", "-z", "--name-only", "--ignore-submodules=all"]).bytes()
}
