//! Sparing git its scans of a tree with many files.
//!
//! A scan for changed files cannot be avoided, but it can run while something else does. In a small
//! tree that would cost more in processes than it saves.

use std::fs;
use std::thread::{self, JoinHandle};

use munjigi_git::{Call, Error, RawChange, fields, path_of, side_by_side};
use munjigi_protocol::ObjectId;

use super::{FEW_PATHS, Tree};

/// The index of about three thousand files.
const LARGE_INDEX_BYTES: u64 = 256 << 10;
/// Lists the files that may differ from the index. Unlike `ls-files --modified` it uses every core,
/// and does not read a file to see whether it really differs.
const TOUCHED: [&str; 4] = ["diff-files", "-z", "--name-only", "--ignore-submodules=all"];

pub(super) type Scan = JoinHandle<Result<Vec<u8>, Error>>;

impl Tree {
    pub(super) fn is_large(&self) -> bool {
        fs::metadata(&self.index).is_ok_and(|index| index.len() > LARGE_INDEX_BYTES)
    }

    /// Starts the scan that the next reset needs. No command may run in the tree until then.
    pub(crate) fn scan_ahead(&self) {
        let start = || {
            let scan = self.git.run(TOUCHED).in_background();
            thread::spawn(move || scan.bytes())
        };
        self.known.lock().scan = self.is_large().then(start);
    }

    /// Writes the files of `commit` that are among its `changes` to the index, or have been touched.
    /// `None` if they are too many, or git fails.
    pub(super) fn restore_few(
        &self,
        commit: &ObjectId,
        changes: &[RawChange],
        scan: Option<Scan>,
    ) -> Option<()> {
        let scanned = scan.and_then(|it| it.join().ok());
        let touched = scanned.unwrap_or_else(|| self.git.run(TOUCHED).bytes()).ok()?;
        let changed = changes.iter().map(|it| it.path.as_path());
        let paths = Vec::from_iter(changed.chain(fields(&touched).map(path_of)));
        let restore = ["--literal-pathspecs", "restore", "--staged", "--worktree", "--source"];
        let restore = self.git.run(restore).args([commit.as_str(), "--"]);
        match paths.len() {
            0 => Some(()),
            1..=FEW_PATHS => restore.args(paths).done().ok(),
            _ => None,
        }
    }

    /// The files that may differ from the index, with the untracked ones that `others` lists.
    pub(super) fn touched_and(&self, others: Call) -> Result<Vec<u8>, Error> {
        let (touched, others) =
            side_by_side(|| self.git.run(TOUCHED).bytes(), || self.on_untracked(others));
        Ok([touched?, others?].concat())
    }
}
