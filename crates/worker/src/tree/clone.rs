//! A tree's own `.git`: the person's objects, and copies of their refs and settings.
//!
//! Whoever works in the tree may read little of the person's git folder, so nothing here includes
//! or links to a file there.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use munjigi_git::{Error, Ref, path_of};
use munjigi_protocol::ObjectId;

use super::Tree;
use super::config::CloneConfig;
use crate::files::{entries, remove};

/// Files in `info` that describe the person's checkout or object store, and not the project.
const OWN_INFO: [&str; 2] = ["sparse-checkout", "refs"];

impl Tree {
    /// Writes the tree's `.git` anew, with `commit` checked out.
    pub(crate) fn write_clone(&self, commit: &ObjectId) -> Result<(), Error> {
        let (clone, metadata) = (self.dir.join(".git"), self.source.metadata()?);
        // The person's branch stays where they have it, or a check that compares the files with it
        // would find no change. So HEAD is on a branch of its own, which has the same upstream.
        let head = self.source.run_branch.as_ref().map(|branch| format!("munjigi/{branch}"));
        let config =
            CloneConfig::new(&metadata.settings, &self.source, &self.dir, head.as_deref(), commit);
        let write = || {
            empty(&clone)?;
            fs::write(clone.join("config"), &config.text)?;
            write_refs(&clone, &metadata.refs, head.as_deref(), commit)?;
            self.share_objects(&clone)?;
            self.copy_info(&clone, &config.files)?;
            self.copy_index(&clone)
        };
        write().or_else(|_| remove(&clone).and_then(|()| write())).map_err(Error::at(&clone))
    }

    fn share_objects(&self, clone: &Path) -> io::Result<()> {
        let source = &self.source.common_dir;
        let objects = source.join("objects");
        fs::write(clone.join("objects/info/alternates"), objects.as_os_str().as_bytes())?;
        if source.join("shallow").exists() {
            fs::copy(source.join("shallow"), clone.join("shallow"))?;
        }
        Ok(())
    }

    /// Excludes, attributes and whatever hooks keep beside them. `named` are files that the
    /// configuration names, each with the place of its copy.
    fn copy_info(&self, clone: &Path, named: &[(PathBuf, PathBuf)]) -> io::Result<()> {
        let shared = entries(&self.source.common_dir.join("info")).filter_map(|file| {
            let name = file.file_name().filter(|name| OWN_INFO.iter().all(|own| name != own))?;
            Some((file.clone(), clone.join("info").join(name)))
        });
        for (from, to) in shared.chain(named.iter().cloned()).filter(|(from, _)| from.is_file()) {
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

/// Leaves only the folders that every clone has, which is much quicker than making them again.
fn empty(clone: &Path) -> io::Result<()> {
    let below = ["info", "objects", "objects/info", "refs"].map(|name| clone.join(name));
    let folders = [[clone.to_owned()].as_slice(), &below].concat();
    for folder in &folders {
        if !fs::symlink_metadata(folder).is_ok_and(|found| found.is_dir()) {
            remove(folder).and_then(|()| fs::create_dir(folder))?;
        }
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if !folders.contains(&path) {
                remove(&path)?;
            }
        }
    }
    Ok(())
}

/// Without a `branch`, HEAD is detached.
fn write_refs(clone: &Path, refs: &[Ref], branch: Option<&str>, at: &ObjectId) -> io::Result<()> {
    let (head, mut packed) = match branch {
        Some(name) => {
            (format!("ref: refs/heads/{name}\n"), format!("{at} refs/heads/{name}\n").into())
        }
        None => (format!("{at}\n"), Vec::new()),
    };
    for Ref { name, id, target } in refs {
        let Some(target) = target else {
            packed.extend([id.as_bytes(), b" ", name, b"\n"].concat());
            continue;
        };
        // A symbolic ref cannot be packed.
        let file = clone.join(path_of(name));
        fs::create_dir_all(file.parent().unwrap_or(clone))?;
        fs::write(file, [b"ref: ", target.as_slice(), b"\n"].concat())?;
    }
    fs::write(clone.join("packed-refs"), packed)?;
    fs::write(clone.join("HEAD"), head)
}
