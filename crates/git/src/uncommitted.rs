//! The person's uncommitted work: taking a snapshot of it, and adding a change to it.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use munjigi_policy::is_secret;
use munjigi_protocol::config::Project;
use munjigi_protocol::{Change, Commit, Landing, ObjectId, Obstacle};
use tempfile::TempDir;

use crate::objects::RawChange;
use crate::{Error, Git, Repository, listed, scratch_dir};

impl Repository {
    /// The changed, deleted and new files. A new file whose name suggests a secret is left out.
    pub fn uncommitted_work(&self, project: &Project) -> Result<Vec<String>, Error> {
        Ok(self.work_paths(project)?.iter().map(|path| path.display().to_string()).collect())
    }

    fn work_paths(&self, project: &Project) -> Result<Vec<PathBuf>, Error> {
        let is_apart = |path: &str| {
            let is_cache = |cache: &String| {
                format!("/{path}").contains(&format!("/{}", cache.trim_start_matches('/')))
            };
            let is_copied = project.copy.iter().any(|file| file.covers(path));
            path.ends_with('/')
                || is_secret(path)
                || is_copied
                || project.caches.iter().any(is_cache)
        };
        let mut files = self.status(&["--untracked-files=all", "--ignore-submodules"])?;
        files.retain(|(path, letters)| {
            !letters.starts_with("??") || !is_apart(&path.to_string_lossy())
        });
        let paths = BTreeSet::from_iter(files.into_iter().map(|(path, _)| path.into_os_string()));
        Ok(paths.into_iter().map(PathBuf::from).collect())
    }

    /// Ignored files and folders, without what the folders hold.
    pub fn ignored(&self) -> Result<Vec<String>, Error> {
        let list = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
        self.git.run(list).names()
    }

    pub fn tracks(&self, path: &str) -> Result<bool, Error> {
        Ok(!self.git.run(["--literal-pathspecs", "ls-files", "--", path]).capped(64)?.is_empty())
    }

    /// Commits the uncommitted work on top of `tip`. The same files on the same tip always give the
    /// same commit.
    pub fn snapshot(&self, tip: &Commit, project: &Project, branch: &str) -> Result<Commit, Error> {
        let paths = self.work_paths(project)?;
        let (git, _index) = self.with_own_index(&tip.tree)?;
        let update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
        git.run(update).input(listed(paths)).done()?;
        let tree = git.run(["write-tree"]).id()?;
        if tree == tip.tree {
            return Ok(tip.clone());
        }
        let date = ["log", "-1", "--no-show-signature", "--format=%cI", tip.id.as_str(), "--"];
        let date = self.git.run(date).text()?;
        let commit = ["commit-tree", "--no-gpg-sign", "-p", tip.id.as_str(), tree.as_str()];
        let id =
            self.git.run(commit).input("Your uncommitted work").by_munjigi().dated(&date).id()?;
        self.advance(branch, tip, || Ok(Commit { id, tree }))
    }

    /// Writes the change into the checkout's files. It touches neither the index nor the branch,
    /// and no file that differs from `from`.
    pub fn apply(
        &self,
        branch: &str,
        tip: &Commit,
        from: &Commit,
        to: &Commit,
    ) -> Result<Landing, Error> {
        if self.current_branch()?.as_deref() != Some(branch) {
            return Ok(Landing::Obstructed(Obstacle::Elsewhere));
        }
        if self.tip(branch)?.as_ref() != Some(tip) {
            return Ok(Landing::BranchMoved);
        }
        let changes = self.raw_changes(from, to)?;
        let in_the_way = self.in_the_way_of(&changes)?;
        if !in_the_way.is_empty() {
            return Ok(Landing::Obstructed(Obstacle::Changed(in_the_way)));
        }
        self.write_changes(&changes, &to.tree).map(|()| Landing::Landed)
    }

    /// The files of the checkout that are neither as `changes` find them nor as they leave them.
    pub(crate) fn in_the_way_of(&self, changes: &[RawChange]) -> Result<Vec<String>, Error> {
        let is_removed =
            |path: &Path| changes.iter().any(|c| c.change.new.is_none() && c.path == path);
        let mut in_the_way = Vec::new();
        for RawChange { path, change: Change { path: name, old, new, .. } } in changes {
            let is_blocked =
                path.ancestors().skip(1).any(|at| self.has_file_at(at) && !is_removed(at));
            let is_filled = old.is_none() && !self.holds_only(path, &is_removed);
            // An earlier try may have got as far as this file.
            let found = self.on_disk(path)?;
            let is_expected =
                [old, new].iter().any(|entry| entry.as_ref().map(|e| &e.id) == found.as_ref())
                    || (found.is_none() && new.is_some() && self.is_left_out(path)?);
            if is_blocked || is_filled || !is_expected {
                in_the_way.push(name.clone());
            }
        }
        Ok(in_the_way)
    }

    /// Makes `changes`, which lead to `tree`, in the checkout's files.
    pub(crate) fn write_changes(
        &self,
        changes: &[RawChange],
        tree: &ObjectId,
    ) -> Result<(), Error> {
        let (written, removed): (Vec<_>, Vec<_>) =
            changes.iter().partition(|raw| raw.change.new.is_some());
        for RawChange { path, .. } in removed {
            let file = self.root.join(path);
            if self.has_file_at(path) {
                fs::remove_file(&file).map_err(Error::at(&file))?;
            }
            file.ancestors().skip(1).all(|folder| fs::remove_dir(folder).is_ok());
        }
        // Git would give each file the mode that it has on record.
        let mode_to_keep = |RawChange { path, change: Change { old, new, .. } }: &RawChange| {
            let file = self.root.join(path);
            let found = fs::symlink_metadata(&file).ok().filter(fs::Metadata::is_file)?;
            (old.as_ref()?.mode == new.as_ref()?.mode).then(|| (found.permissions(), file))
        };
        let modes = Vec::from_iter(written.iter().copied().filter_map(mode_to_keep));
        let (git, _index) = self.with_own_index(tree)?;
        let write = git.run(["checkout-index", "--force", "-z", "--stdin"]);
        write.input(listed(written.iter().map(|raw| &raw.path))).uninterrupted().done()?;
        for (mode, file) in modes {
            fs::set_permissions(&file, mode).map_err(Error::at(&file))?;
        }
        Ok(())
    }

    /// Whether the checkout has anything but a folder at `path`. A link is not followed.
    pub fn has_file_at(&self, path: &Path) -> bool {
        fs::symlink_metadata(self.root.join(path)).is_ok_and(|found| !found.is_dir())
    }

    /// Whether `path`, if it is a folder, has nothing in it that would stay.
    fn holds_only(&self, path: &Path, is_removed: &dyn Fn(&Path) -> bool) -> bool {
        let mut entries = fs::read_dir(self.root.join(path)).into_iter().flatten().flatten();
        entries.all(|entry| match entry.file_type() {
            Ok(kind) if kind.is_dir() => self.holds_only(&path.join(entry.file_name()), is_removed),
            _ => is_removed(&path.join(entry.file_name())),
        })
    }

    /// Whether a sparse checkout keeps the file off the disk, so that the person has not deleted it.
    fn is_left_out(&self, path: &Path) -> Result<bool, Error> {
        let list = self.git.run(["--literal-pathspecs", "ls-files", "-t", "--"]).args([path]);
        Ok(list.bytes()?.starts_with(b"S "))
    }

    fn on_disk(&self, path: &Path) -> Result<Option<ObjectId>, Error> {
        let Ok(target) = fs::read_link(self.root.join(path)) else { return self.content(path) };
        self.git.run(["hash-object", "--stdin"]).input(target.as_os_str().as_bytes()).id().map(Some)
    }

    /// Git on the person's files with an index of `tree`, and the folder that holds that index.
    pub(crate) fn with_own_index(&self, tree: &ObjectId) -> Result<(Git, TempDir), Error> {
        let scratch = scratch_dir()?;
        let git = self.git.with_index(&scratch.path().join("index"));
        git.run(["read-tree", tree.as_str()]).done()?;
        Ok((git, scratch))
    }
}
