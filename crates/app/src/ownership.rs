//! Whose trees these are.
//!
//! A run's folder links to its trees, which stay where they were begun when the repository moves.
//! A copy of the repository has the same link, so the trees link back to the folder that uses them.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};

use crate::RunDir;

const TREES_LINK: &str = "trees";
const OWNER_LINK: &str = ".run";

/// Where the run in `dir` has its trees. `usual` is where a new run's would be.
pub(crate) fn trees_of(dir: &Path, usual: PathBuf) -> PathBuf {
    let id = dir.file_name().unwrap_or_default();
    let begun = fs::read_link(dir.join(TREES_LINK)).ok().filter(|to| to.ends_with(id));
    // A copy may lie where the original was, and then finds the original's trees in its usual place.
    let aside = usual.parent().unwrap_or(&usual).with_added_extension("copy").join(id);
    begun.into_iter().chain([usual]).find(|trees| !are_anothers(trees, dir)).unwrap_or(aside)
}

/// Whether a run in some other folder than `dir` still uses `trees`.
fn are_anothers(trees: &Path, dir: &Path) -> bool {
    let owner = trees.join(OWNER_LINK);
    let is_run = fs::read_link(&owner).is_ok_and(|to| to.file_name() == trees.file_name());
    let identity = |path: &Path| fs::metadata(path).ok().map(|it| (it.dev(), it.ino()));
    is_run
        && identity(&owner.join(TREES_LINK)) == identity(trees)
        && identity(&owner) != identity(dir)
}

impl RunDir {
    /// Writes both links; the caller holds the run's lock. A failure is ignored, since no tree can be
    /// made there either, and the run must still be able to end.
    pub(crate) fn claim_trees(&self) {
        let _ = fs::create_dir_all(&self.trees);
        for (link, to) in
            [(self.dir.join(TREES_LINK), &self.trees), (self.trees.join(OWNER_LINK), &self.dir)]
        {
            if fs::read_link(&link).ok().as_ref() != Some(to) {
                let _ = fs::remove_file(&link);
                let _ = symlink(to, link);
            }
        }
    }
}
