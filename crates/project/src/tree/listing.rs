//! Lists of untracked files, and making a tree hold the same ones.
//!
//! A tree may hold an older copy, so only what differs is written. The copy shares no file with the
//! original, so that no write can reach the person's.

use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use walkdir::WalkDir;

use super::dependencies::is_build_cache;
use super::{Relocation, Tree};
use crate::folder::{file_name, quoted};

/// Files and folders as they were when they were listed.
#[derive(Default, Serialize, Deserialize)]
pub struct Listing {
    /// The folders and files that are listed with all that they hold. Paths are from the project's root.
    pub(super) roots: Vec<PathBuf>,
    /// In this order a folder comes before what it holds.
    #[serde(serialize_with = "store_entries", deserialize_with = "load_entries")]
    pub(super) entries: BTreeMap<OsString, Entry>,
    /// The folder and the download cache of the tree in which some of the files were made.
    pub(super) made_in: Option<[PathBuf; 2]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Entry {
    Folder,
    Link(PathBuf),
    File(ListedFile),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ListedFile {
    /// Where its content is.
    source: PathBuf,
    mode: u32,
    size: u64,
    modified: SystemTime,
    /// The time of change, in seconds and nanoseconds.
    changed: (i64, i64),
    /// Whether it may hold absolute paths, which are rewritten in a copy.
    has_paths: bool,
}

/// JSON has no keys but text, as which a path is stored and an `OsString` is not.
fn store_entries<S: Serializer>(
    entries: &BTreeMap<OsString, Entry>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(entries.iter().map(|(path, entry)| (Path::new(path), entry)))
}

fn load_entries<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<OsString, Entry>, D::Error> {
    let entries = BTreeMap::<String, Entry>::deserialize(from)?;
    Ok(entries.into_iter().map(|(path, entry)| (path.into(), entry)).collect())
}

impl Listing {
    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }
}

impl ListedFile {
    pub(super) fn new(source: PathBuf, found: &Metadata, has_paths: bool) -> io::Result<Self> {
        let (mode, size, modified) = (found.mode(), found.len(), found.modified()?);
        let changed = (found.ctime(), found.ctime_nsec());
        Ok(Self { source, mode, size, modified, changed, has_paths })
    }

    /// A copy keeps the time of modification. Some package managers give all files the same one, so
    /// the original must also not have changed since the copy was made.
    pub(super) fn is_copied_by(&self, copy: &Metadata) -> bool {
        (copy.mode(), copy.modified().ok()) == (self.mode, Some(self.modified))
            && (self.has_paths || copy.len() == self.size)
            && self.changed <= (copy.ctime(), copy.ctime_nsec())
    }

    fn copy_to(&self, target: &Path, relocation: &Relocation) -> io::Result<()> {
        let text = if self.has_paths { fs::read(&self.source)? } else { Vec::new() };
        let relocated = relocation.apply(&text);
        if relocated != text && !text.contains(&0) {
            fs::write(target, with_working_shebang(relocated))?;
            fs::set_permissions(target, Permissions::from_mode(self.mode))?;
        } else {
            reflink_copy::reflink_or_copy(&self.source, target)?;
        }
        // This comes last, so a copy that was cut short does not count. Python too compiles a file
        // again if its time differs from the one in its `.pyc`.
        File::open(target)?.set_modified(self.modified)
    }
}

impl Tree<'_> {
    /// Makes the roots of `listing` hold what it lists, changed to work in this tree. What tools
    /// have cached among those files stays.
    pub fn mirror(&self, listing: &Listing) -> io::Result<()> {
        let mut relocation = self.relocation_of_dependencies();
        if let Some([home, shared_cache]) = &listing.made_in {
            relocation.add(home, &self.home);
            relocation.add(shared_cache, &self.shared_cache);
        }
        // Writing through a link would change somebody else's folder.
        let is_behind_link = |root: &&PathBuf| {
            let mut folders = root.ancestors().skip(1).filter(|it| *it != Path::new(""));
            folders.any(|folder| self.dir.join(folder).is_symlink())
        };
        let (closed, open): (Vec<_>, Vec<_>) = listing.roots.iter().partition(is_behind_link);
        let mut present = HashSet::new();
        for root in open {
            fs::create_dir_all(self.dir.join(root.parent().unwrap_or(root)))?;
            self.remove_what_differs(root, listing, &relocation, &mut present)?;
        }
        for (path, entry) in &listing.entries {
            if present.contains(path) || closed.iter().any(|it| Path::new(path).starts_with(it)) {
                continue;
            }
            let target = self.dir.join(path);
            match entry {
                Entry::Folder => fs::create_dir(target)?,
                Entry::Link(to) => symlink(relocated(to, &relocation), target)?,
                Entry::File(file) => file.copy_to(&target, &relocation)?,
            }
        }
        Ok(())
    }

    /// Adds to `present` the paths under `root` that are as listed.
    fn remove_what_differs<'l>(
        &self,
        root: &Path,
        listing: &'l Listing,
        relocation: &Relocation,
        present: &mut HashSet<&'l OsString>,
    ) -> io::Result<()> {
        let top = self.dir.join(root);
        if top.symlink_metadata().is_err() {
            return Ok(());
        }
        let mut walk = WalkDir::new(top).follow_root_links(false).into_iter();
        while let Some(found) = walk.next().transpose()? {
            let path = found.path().strip_prefix(&self.dir).map_err(io::Error::other)?;
            let (listed, kind) =
                (listing.entries.get_key_value(path.as_os_str()), found.file_type());
            let is_as_listed = listed.is_some_and(|(_, entry)| match entry {
                Entry::Folder => kind.is_dir(),
                Entry::Link(to) => {
                    fs::read_link(found.path()).ok() == Some(relocated(to, relocation))
                }
                Entry::File(file) => found.metadata().is_ok_and(|it| file.is_copied_by(&it)),
            });
            if is_as_listed {
                present.extend(listed.map(|(path, _)| path));
                continue;
            }
            if kind.is_dir() {
                walk.skip_current_dir();
            }
            if listed.is_some() || !is_build_cache(path) {
                let remove = if kind.is_dir() { fs::remove_dir_all } else { fs::remove_file };
                remove(found.path())?;
            }
        }
        Ok(())
    }
}

fn relocated(link_target: &Path, relocation: &Relocation) -> PathBuf {
    match link_target.is_absolute() {
        true => OsStr::from_bytes(&relocation.apply(link_target.as_os_str().as_bytes())).into(),
        false => link_target.to_owned(),
    }
}

/// Rewrites a Python script's `#!` line if the interpreter's path has a space, where the kernel
/// would cut it. The new first lines are valid as both shell and Python, and start the script
/// through the shell.
fn with_working_shebang(script: Vec<u8>) -> Vec<u8> {
    let parts = str::from_utf8(&script).ok().and_then(|it| it.strip_prefix("#!")?.split_once('\n'));
    let (python, rest) = parts.unwrap_or_default();
    let is_python = file_name(python).starts_with("python") && !file_name(python).contains(' ');
    if !is_python || !python.starts_with('/') || !python.contains(' ') {
        return script;
    }
    format!("#!/bin/sh\n'''exec' {} \"$0\" \"$@\"\n' '''\n{rest}", quoted(python)).into_bytes()
}
