//! A tree's own `.git`: the person's objects, and copies of their refs and settings.
//!
//! Whoever works in the tree may read little of the person's git folder, so nothing here includes
//! or links to a file there.

use std::collections::BTreeMap;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use munjigi_git::{Error, Ref, path_of};
use munjigi_protocol::ObjectId;

use super::Tree;
use super::config::CloneConfig;
use crate::files::{entries, remove};

/// Files in `info` that describe the person's checkout or object store, and not the project.
const OWN_INFO: [&str; 2] = ["sparse-checkout", "refs"];

/// Contents by their paths within a clone.
type Files = BTreeMap<PathBuf, Vec<u8>>;

impl Tree {
    /// Writes the tree's `.git` anew, with `commit` checked out.
    pub(crate) fn write_clone(&self, commit: &ObjectId) -> Result<(), Error> {
        let (clone, metadata) = (self.dir.join(".git"), self.source.metadata()?);
        // The person's branch stays where they have it, or a check that compares the files with it
        // would find no change. So HEAD is on a branch of its own, which has the same upstream.
        let head = self.source.run_branch.as_ref().map(|branch| format!("munjigi/{branch}"));
        let config =
            CloneConfig::new(&metadata.settings, &self.source, &self.dir, head.as_deref(), commit);
        let objects = self.source.common_dir.join("objects");
        let mut files = ref_files(&metadata.refs, head.as_deref(), commit);
        files.insert("config".into(), config.text);
        files.insert("objects/info/alternates".into(), objects.into_os_string().into_vec());
        let write = || {
            keep_only(&clone, &files)?;
            self.copy_info(&clone, &config.files)?;
            self.copy_index(&clone)
        };
        write().or_else(|_| remove(&clone).and_then(|()| write())).map_err(Error::at(&clone))
    }

    /// Excludes, attributes, whatever hooks keep beside them, and where a shallow history ends.
    /// `named` are files that the configuration names, each with the place of its copy.
    fn copy_info(&self, clone: &Path, named: &[(PathBuf, PathBuf)]) -> io::Result<()> {
        let shared = entries(&self.source.common_dir.join("info")).filter_map(|file| {
            let name = file.file_name().filter(|name| OWN_INFO.iter().all(|own| name != own))?;
            Some((file.clone(), clone.join("info").join(name)))
        });
        let shallow = (self.source.common_dir.join("shallow"), clone.join("shallow"));
        for (from, to) in
            shared.chain([shallow]).chain(named.iter().cloned()).filter(|(from, _)| from.is_file())
        {
            fs::copy(from, to)?;
        }
        Ok(())
    }

    /// Copies the index with its time of change, since git trusts an entry only if the file is
    /// older than the index.
    fn copy_index(&self, clone: &Path) -> io::Result<()> {
        fs::copy(&self.index, clone.join("index"))?;
        let copy = fs::File::options().write(true).open(clone.join("index"))?;
        copy.set_modified(fs::metadata(&self.index)?.modified()?)
    }
}

/// Leaves `files` and the folders that every clone has. What is right already stays, which is much
/// quicker than making it again.
fn keep_only(clone: &Path, files: &Files) -> io::Result<()> {
    let folders = ["", "info", "objects", "objects/info", "refs"].map(Path::new);
    let mut missing = files.clone();
    for name in folders {
        // A slash at the end would make a link be followed.
        let folder = PathBuf::from_iter(clone.join(name).components());
        if !fs::symlink_metadata(&folder).is_ok_and(|found| found.is_dir()) {
            remove(&folder).and_then(|()| fs::create_dir(&folder))?;
        }
        for entry in fs::read_dir(&folder)? {
            let name = name.join(entry?.file_name());
            if files.get(&name).is_some_and(|bytes| holds(&clone.join(&name), bytes)) {
                missing.remove(&name);
            } else if !folders.contains(&name.as_path()) {
                remove(&clone.join(name))?;
            }
        }
    }
    missing.into_iter().try_for_each(|(name, bytes)| {
        let file = clone.join(name);
        fs::create_dir_all(file.parent().unwrap_or(clone)).and_then(|()| fs::write(file, bytes))
    })
}

/// Whether `path` is a plain file of these bytes, which cannot be changed under another name.
fn holds(path: &Path, bytes: &[u8]) -> bool {
    let fits = |it: fs::Metadata| it.is_file() && it.nlink() == 1 && it.len() == bytes.len() as u64;
    fs::symlink_metadata(path).is_ok_and(fits) && fs::read(path).is_ok_and(|held| held == bytes)
}

/// Without a `branch`, HEAD is detached.
fn ref_files(refs: &[Ref], branch: Option<&str>, at: &ObjectId) -> Files {
    let (head, mut packed) = match branch {
        Some(name) => {
            (format!("ref: refs/heads/{name}\n"), format!("{at} refs/heads/{name}\n").into())
        }
        None => (format!("{at}\n"), Vec::new()),
    };
    let mut files = Files::from([("HEAD".into(), head.into())]);
    for Ref { name, id, target } in refs {
        let Some(target) = target else {
            packed.extend([id.as_bytes(), b" ", name, b"\n"].concat());
            continue;
        };
        // A symbolic ref cannot be packed.
        files.insert(path_of(name).into(), [b"ref: ", target.as_slice(), b"\n"].concat());
    }
    files.insert("packed-refs".into(), packed);
    files
}
