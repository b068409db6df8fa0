//! Commits and diffs, and what comes of merging and landing them.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{CommandResult, Hash, ObjectId, Reason};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commit {
    pub id: ObjectId,
    pub tree: ObjectId,
}

/// How much there is at a path of a commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Absent,
    Lines(usize),
    Files(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    pub changes: Vec<Change>,
    pub patch: Hash,
}

impl Diff {
    /// Equal for two diffs that take the same files from the same content to the same content.
    pub fn fingerprint(&self) -> Hash {
        let changes: Vec<_> = self.changes.iter().map(|c| (&c.path, &c.old, &c.new)).collect();
        Hash::of_json(&changes)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().map(|change| change.path.as_str())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub path: String,
    /// `None` for a file that was added. A file that was moved is one deletion and one addition.
    pub old: Option<Entry>,
    /// `None` for a file that was deleted.
    pub new: Option<Entry>,
    /// Where the new entry points, when it is a symbolic link.
    pub link: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub mode: Mode,
    pub id: ObjectId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    File,
    Executable,
    Symlink,
    Submodule,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rebased {
    Clean(Commit),
    Conflict { detail: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Merged {
    pub commit: Commit,
    /// Every file that both sides changed.
    pub shared: Vec<String>,
    /// The shared files that did not merge. A text file holds both sides between markers.
    pub conflicts: Vec<String>,
    /// The shared lock files. They are as the other side has them, and must still be regenerated.
    pub locks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relocked {
    pub result: CommandResult,
    pub commit: Commit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    Landed,
    BranchMoved,
    Obstructed(Obstacle),
}

/// Why the person's checkout cannot take the change now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Uncommitted(Vec<String>),
    /// A merge, rebase or the like is under way.
    Busy(String),
    /// Git declined, in these words.
    Refused(Reason),
    /// Files in the checkout that are not as the change found them.
    Changed(Vec<String>),
    /// The checkout is on another branch.
    Elsewhere,
}

/// The person's own tree, once it is theirs to edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenedTree {
    pub dir: PathBuf,
    /// What they had changed there already.
    pub edits: Option<Edits>,
}

/// What the person has changed in their tree, and no step has taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edits {
    pub files: Vec<String>,
    /// Those of them in which an edit and the run's later work stand between conflict markers.
    pub conflicts: Vec<String>,
}
