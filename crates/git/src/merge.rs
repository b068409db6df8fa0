//! Merging one slice's change with those of others, file by file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use munjigi_protocol::config::Project;
use munjigi_protocol::step::{FindMarkers, Rebase};
use munjigi_protocol::{Commit, Entry, Merged, Mode, ObjectId, RepoPath};

use crate::objects::RawChange;
use crate::{Error, Repository, scratch_dir, side_by_side};

const LABELS: [&str; 6] = ["-L", "the others", "-L", "before", "-L", "this slice"];
const LABELS_OF_EDITS: [&str; 6] = ["-L", "the run", "-L", "before", "-L", "your edit"];
const MARKER: &str = "^(<{7} |[|]{7} |={7}\r?$|>{7} )";

/// The changes that put one side's work on the other's, and the lists of [`Merged`].
struct MergedFiles {
    changes: Vec<RawChange>,
    shared: Vec<String>,
    conflicts: Vec<String>,
    locks: Vec<String>,
}

impl Repository {
    pub fn merge(&self, merge: &Rebase, project: &Project) -> Result<Merged, Error> {
        let Rebase { base, head, onto, branch } = merge;
        let is_lock = |path: &str| project.relock_command(path).is_some();
        let MergedFiles { changes, shared, conflicts, locks } =
            self.merge_files([base, head, onto], LABELS, &is_lock)?;
        let commit = self.with_changes(onto, changes, "Merge the slice", branch)?;
        Ok(Merged { commit, shared, conflicts, locks })
    }

    /// `onto` with the change from `base` to `head`, on no branch, to be looked at.
    pub fn combine(&self, base: &Commit, head: &Commit, onto: &Commit) -> Result<Commit, Error> {
        let merged = self.merge_files([base, head, onto], LABELS, &|_| false)?;
        self.loose_commit(onto, self.tree_with(onto, merged.changes)?)
    }

    /// The tree of `onto` with the person's edits from `base` to `edited`, and the files in which
    /// the two conflict.
    pub fn carry_edits(
        &self,
        base: &Commit,
        edited: &Commit,
        onto: &Commit,
    ) -> Result<(ObjectId, Vec<String>), Error> {
        let merged = self.merge_files([base, edited, onto], LABELS_OF_EDITS, &|_| false)?;
        Ok((self.tree_with(onto, merged.changes)?, merged.conflicts))
    }

    fn merge_files(
        &self,
        [base, head, onto]: [&Commit; 3],
        labels: [&str; 6],
        is_lock: &dyn Fn(&str) -> bool,
    ) -> Result<MergedFiles, Error> {
        let (theirs, own) =
            side_by_side(|| self.raw_changes(base, onto), || self.raw_changes(base, head));
        let theirs = theirs?;
        let theirs: BTreeMap<_, _> = theirs.iter().map(|raw| (raw.path.as_path(), raw)).collect();
        let (mut shared, mut conflicts, mut locks) = (Vec::new(), Vec::new(), Vec::new());
        let mut changes = Vec::new();
        for mut own in own? {
            let path = own.change.path.clone();
            if let Some(other) = theirs.get(own.path.as_path()) {
                shared.push(path.clone());
                if other.change.new == own.change.new {
                    continue;
                }
                if is_lock(&path) && other.change.new.is_some() {
                    locks.push(path);
                    continue;
                }
                if !self.merge_file(&mut own, other, labels)? {
                    conflicts.push(path);
                }
            } else if own.change.new.is_some() && displaces(&own.path, &theirs) {
                shared.push(path.clone());
                conflicts.push(path);
                continue;
            }
            changes.push(own);
        }
        Ok(MergedFiles { changes, shared, conflicts, locks })
    }

    /// Makes `own` hold both changes as far as one file can, and says whether they fit together.
    fn merge_file(
        &self,
        own: &mut RawChange,
        other: &RawChange,
        labels: [&str; 6],
    ) -> Result<bool, Error> {
        let is_text = |entry: &&Entry| matches!(entry.mode, Mode::File | Mode::Executable);
        let sides =
            own.change.new.as_ref().filter(is_text).zip(other.change.new.as_ref().filter(is_text));
        let Some((ours, theirs)) = sides else {
            // What one side changed is not lost to the other's deletion.
            if own.change.new.is_none() {
                own.change.new.clone_from(&other.change.new);
            }
            return Ok(false);
        };
        let scratch = scratch_dir()?;
        let old = own.change.old.as_ref().filter(is_text);
        let mut files = Vec::new();
        for (name, entry) in [("theirs", Some(theirs)), ("old", old), ("ours", Some(ours))] {
            let bytes = entry.map_or(Ok(Vec::new()), |entry| self.blob(&entry.id).bytes())?;
            let file = scratch.path().join(name);
            if bytes.contains(&0) {
                return Ok(false);
            }
            fs::write(&file, bytes).map_err(Error::at(&file))?;
            files.push(file);
        }
        let fits =
            self.git.run(["merge-file", "-q"]).args(labels).args(&files).optional()?.is_some();
        let store = ["hash-object", "-w", "--no-filters", "--"];
        let id = self.git.run(store).args(&files[..1]).id()?;
        let mode =
            if old.is_some_and(|old| old.mode == ours.mode) { theirs.mode } else { ours.mode };
        own.change.new = Some(Entry { mode, id });
        Ok(fits)
    }

    /// Those of `paths` that have more conflict markers in `head` than in `base`.
    pub fn with_markers(&self, request: &FindMarkers) -> Result<Vec<RepoPath>, Error> {
        let FindMarkers { base, head, paths } = request;
        let count = |commit: &Commit, path: &Path| {
            let grep = ["--literal-pathspecs", "grep", "-ahcE", MARKER, commit.id.as_str(), "--"];
            let found = self.git.run(grep).args([path]).optional()?;
            Ok::<usize, Error>(found.map_or(0, |count| count.trim().parse().unwrap_or(usize::MAX)))
        };
        let mut marked = Vec::new();
        for path in paths {
            for file in self.files_named(path, base, head)? {
                if count(head, &file)? > count(base, &file)? {
                    marked.push(path.clone());
                    break;
                }
            }
        }
        Ok(marked)
    }

    /// The files in which `edited` has a conflict that [`Self::carry_edits`] has marked.
    pub fn newly_marked(&self, start: &Commit, edited: &Commit) -> Result<Vec<String>, Error> {
        let marker = format!("-G^>{{7}} {}", LABELS_OF_EDITS[5]);
        let list = ["diff-tree", "-r", "-z", "--name-only", &marker];
        self.git.run(list).args([start.id.as_str(), edited.id.as_str()]).names()
    }

    /// A name that is not UTF-8 has lost bytes on its way through the log, so it is looked up
    /// among the changed files.
    fn files_named(
        &self,
        name: &RepoPath,
        base: &Commit,
        head: &Commit,
    ) -> Result<Vec<PathBuf>, Error> {
        if !name.as_str().contains(char::REPLACEMENT_CHARACTER) {
            return Ok(vec![name.as_str().into()]);
        }
        let changes = self.raw_changes(base, head)?.into_iter();
        Ok(changes.filter(|raw| name.covers(&raw.change.path)).map(|raw| raw.path).collect())
    }
}

/// Whether a file at `path` would take the place of the others' folder, or lie within their file.
fn displaces(path: &Path, theirs: &BTreeMap<&Path, &RawChange>) -> bool {
    let is_there = |raw: &&RawChange| raw.change.new.is_some();
    let below = theirs.range(path..).take_while(|(other, _)| other.starts_with(path));
    let above = path.ancestors().skip(1).filter_map(|folder| theirs.get(folder));
    below.map(|(_, raw)| raw).chain(above).any(is_there)
}
