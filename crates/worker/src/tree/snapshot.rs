//! Reading what has been written in a tree.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::{fs, io};

use munjigi_git::{Call, Error, Git, Repository, fields, lossy, path_of, scratch_dir};
use munjigi_policy::Tracking;
use munjigi_protocol::{Hash, ObjectId, RepoPath};

use super::{Tree, excluding};
use crate::files::{load, save};

/// What running a project's tools leaves behind. It is never part of a change.
pub(super) const TOOL_DEBRIS: [&str; 7] = [
    "__pycache__/",
    "*.egg-info/",
    ".pytest_cache/",
    ".mypy_cache/",
    ".ruff_cache/",
    ".coverage",
    ".DS_Store",
];

/// A file's mode and content as it was checked out, and its name.
type CheckedOutFile = (Option<(u32, Hash)>, String);

impl Tree {
    /// Stages the files as they are, less ignored ones and those that a pattern in `skip` names.
    /// `declared` files count even so. Gives what could not be stored: edited submodules,
    /// repositories made inside the tree, and what is no readable file.
    pub(crate) fn stage(
        &self,
        skip: &[String],
        declared: &[RepoPath],
    ) -> Result<Vec<String>, Error> {
        self.unlock()?;
        let mut unstorable = Vec::new();
        let update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
        self.git.run(update).feed(|| self.paths_to_stage(skip, declared, &mut unstorable))?;
        Ok([unstorable, self.edited_submodules()?].concat())
    }

    /// The files as `stage` would take them. Nothing of the tree's is changed, since another process
    /// may be working there.
    pub(crate) fn peek(&self, skip: &[String]) -> Result<ObjectId, Error> {
        let scratch = scratch_dir()?;
        let copy = self.with_index_in(scratch.path())?;
        copy.stage(skip, &[]).and_then(|_| copy.staged_tree())
    }

    /// The same tree, with a copy of its index in `folder`.
    pub(super) fn with_index_in(&self, folder: &Path) -> Result<Self, Error> {
        let index = folder.join("index");
        let copy = || {
            let (mut from, mut to) = (fs::File::open(&self.index)?, fs::File::create(&index)?);
            io::copy(&mut from, &mut to)?;
            // Git trusts an entry of the index only if its file is older than the index.
            to.set_modified(from.metadata()?.modified()?)
        };
        copy().map_err(Error::at(&self.index))?;
        save(&index.with_added_extension("unchanged"), &self.false_changes())?;
        let git = Git::on_tree(&self.source, &self.dir, &index);
        Ok(Self { git, index, known: Default::default(), ..self.clone() })
    }

    pub(crate) fn staged_tree(&self) -> Result<ObjectId, Error> {
        self.git.run(["write-tree"]).id()
    }

    fn paths_to_stage(
        &self,
        skip: &[String],
        declared: &[RepoPath],
        unstorable: &mut Vec<String>,
    ) -> Result<Vec<u8>, Error> {
        let changed = match self.is_large() {
            true => self.touched_and(self.list_new(skip))?,
            false => self.changed(skip)?,
        };
        let is_file = |path: &&[u8]| {
            fs::symlink_metadata(self.dir.join(path_of(path))).is_ok_and(|found| !found.is_dir())
        };
        let declared = declared.iter().map(|path| path.as_str().as_bytes()).filter(is_file);

        let mut paths = Vec::new();
        let links = Repository::submodules_in(&self.git, &self.dir)?;
        let noted = self.false_changes();
        let mut all: Vec<_> = fields(&changed).chain(declared).collect();
        // Removals go first, since a file may have taken the place of a folder, or the reverse.
        all.sort_by_cached_key(is_file);
        for path in all.into_iter().filter(|path| !self.is_as_noted(path, &noted)) {
            if path.ends_with(b"/") || !is_storable(&self.dir.join(path_of(path))) {
                unstorable.push(lossy(path));
            } else if !links.iter().any(|(link, _)| link.as_bytes() == path)
                && !self.is_behind_link(path_of(path))
            {
                paths.extend([path, b"\0"].concat());
            }
        }
        self.note_staged(&paths);
        Ok(paths)
    }

    /// Whether a snapshot would differ from the last one, or could not hold all that has changed.
    pub(crate) fn has_edits(&self, skip: &[String]) -> Result<bool, Error> {
        Ok(self.has_real_change(&self.changed(skip)?) || !self.edited_submodules()?.is_empty())
    }

    fn changed(&self, skip: &[String]) -> Result<Vec<u8>, Error> {
        self.list_new(skip).args(["--modified"]).bytes()
    }

    fn list_new(&self, skip: &[String]) -> Call {
        let skip = skip.iter().map(String::as_str).chain(TOOL_DEBRIS);
        self.git.run(["ls-files", "-z", "--others", "--exclude-standard"]).args(excluding(skip))
    }

    /// Whether a change at `path` would be part of a snapshot. In doubt it would.
    pub(crate) fn tracking(&self, path: &str, caches: &[String]) -> Tracking {
        let listed = self.git.run(["--literal-pathspecs", "ls-files", "-z", "--", path]).capped(64);
        if !listed.is_ok_and(|files| files.is_empty()) {
            return Tracking::Tracked;
        }
        let is_disposable = |pattern: &str| {
            let name = pattern.trim_matches('/');
            let is_anchored = pattern.starts_with('/');
            Path::new(path).starts_with(name)
                || (!is_anchored && path.split('/').any(|part| part == name))
        };
        // A folder that is yet to be made matches a folder's pattern only with the slash.
        let ignores =
            || self.git.run(["check-ignore", "--", path, &format!("{path}/")]).done().is_ok();
        let is_ignored =
            caches.iter().map(String::as_str).chain(TOOL_DEBRIS).any(is_disposable) || ignores();
        if is_ignored { Tracking::Ignored } else { Tracking::Untracked }
    }

    pub(super) fn edited_submodules(&self) -> Result<Vec<String>, Error> {
        let mut edited = Vec::new();
        for (path, _, submodule) in self.submodules()? {
            if !submodule.is_intact()
                || submodule.has_real_change(&submodule.modified()?)
                || !submodule.edited_submodules()?.is_empty()
            {
                edited.push(path);
            }
        }
        Ok(edited)
    }

    fn has_real_change(&self, listing: &[u8]) -> bool {
        let noted = self.false_changes();
        fields(listing).any(|path| !self.is_as_noted(path, &noted))
    }

    fn modified(&self) -> Result<Vec<u8>, Error> {
        self.git.run(["ls-files", "-z", "--modified"]).bytes()
    }

    /// A file whose line endings do not fit its attributes differs from its commit as soon as it is
    /// checked out. That is nobody's change.
    pub(super) fn note_false_changes(&self) -> Result<(), Error> {
        let modified = self.modified()?;
        let files: Vec<CheckedOutFile> =
            fields(&modified).map(|p| (self.state_of(p), lossy(p))).collect();
        save(&self.index.with_added_extension("unchanged"), &files)
    }

    fn false_changes(&self) -> Vec<CheckedOutFile> {
        load(&self.index.with_added_extension("unchanged")).unwrap_or_default()
    }

    fn is_as_noted(&self, path: &[u8], noted: &[CheckedOutFile]) -> bool {
        let name = String::from_utf8_lossy(path);
        noted.iter().any(|(then, noted)| *noted == name && *then == self.state_of(path))
    }

    fn state_of(&self, path: &[u8]) -> Option<(u32, Hash)> {
        let path = self.dir.join(path_of(path));
        let file = fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some((file.permissions().mode(), Hash::of(fs::read(path).ok()?)))
    }
}

fn is_storable(path: &Path) -> bool {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_file() => fs::File::open(path).is_ok(),
        Ok(found) => found.is_dir() || found.is_symlink(),
        Err(error) => error.kind() != io::ErrorKind::PermissionDenied,
    }
}
