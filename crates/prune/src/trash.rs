//! Deleting so that it can be undone.
//!
//! Each deletion is a numbered folder, with the thing itself as `item` and its old place in `path`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::{Error, Target};

pub struct Trash {
    target: Target,
    dir: PathBuf,
}

impl Trash {
    /// `dir` holds what is deleted from `target`.
    pub fn new(target: Target, dir: PathBuf) -> Self {
        Self { target, dir }
    }

    /// Where each deleted thing was, from the target's root, by the number of its deletion.
    fn list(&self) -> BTreeMap<u64, PathBuf> {
        let deleted = self.numbers().filter_map(|number| {
            self.slot(number).join("item").symlink_metadata().ok()?;
            let path = OsString::from_vec(fs::read(self.slot(number).join("path")).ok()?);
            Some((number, path.into()))
        });
        deleted.collect()
    }

    /// Moves `path` to the trash, and says where it now is. A link is moved, and not followed.
    pub fn put(&self, path: &Path) -> Result<PathBuf, Error> {
        let from = self.target.root.join(path);
        let dir = from.parent().and_then(|dir| dir.canonicalize().ok());
        if let Some(dir) = dir.filter(|dir| !dir.starts_with(&self.target.root)) {
            return Err(Error::BehindLink { path: path.to_owned(), dir });
        }
        let slot = self.slot(self.numbers().max().map_or(1, |last| last.saturating_add(1)));
        let put = || {
            fs::create_dir_all(&self.dir)?;
            fs::create_dir(&slot)?;
            fs::write(slot.join("path"), path.as_os_str().as_encoded_bytes())?;
            transfer(&from, &slot.join("item"))
        };
        put().map_err(|error| Error::CannotDelete { path: path.to_owned(), error })?;
        Ok(slot.join("item"))
    }

    /// Brings back what the person means by `named`, as seen from the `current` folder, or else
    /// what was deleted last. Gives its path.
    pub fn restore(&self, current: &Path, named: Option<&Path>) -> Result<PathBuf, Error> {
        let (all, meant) = (self.list(), named.map(|path| self.target.meanings(current, path)));
        let is_meant = |path: &PathBuf| {
            meant.as_ref().is_none_or(|it| it.contains(path) || it.contains(&path.join("SKILL.md")))
        };
        let Some((number, path)) = all.clone().into_iter().rfind(|(_, path)| is_meant(path)) else {
            let held = Vec::from_iter(all.into_values().rev());
            return Err(match named.filter(|_| !held.is_empty()) {
                Some(path) => Error::NotInTrash { path: path.to_owned(), held },
                None => Error::TrashEmpty { root: self.target.root.clone() },
            });
        };
        let (slot, to) = (self.slot(number), self.target.root.join(&path));
        if to.symlink_metadata().is_ok() {
            return Err(Error::ExistsAgain { path, in_trash: slot.join("item") });
        }
        let restore = || {
            fs::create_dir_all(to.parent().unwrap_or(&self.target.root))?;
            transfer(&slot.join("item"), &to)?;
            fs::remove_dir_all(&slot)
        };
        restore().map_err(|error| Error::CannotRestore { path: path.clone(), error })?;
        Ok(path)
    }

    fn numbers(&self) -> impl Iterator<Item = u64> {
        let entries = fs::read_dir(&self.dir).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
    }

    fn slot(&self, number: u64) -> PathBuf {
        self.dir.join(number.to_string())
    }
}

/// Between file systems, nothing is removed until the whole copy stands at `to`.
fn transfer(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {}
        moved => return moved,
    }
    let staging = tempfile::tempdir_in(to.parent().unwrap_or(to))?;
    copy(from, &staging.path().join("item"))?;
    fs::rename(staging.path().join("item"), to)?;
    if from.symlink_metadata()?.is_dir() { fs::remove_dir_all(from) } else { fs::remove_file(from) }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let metadata = from.symlink_metadata()?;
    if metadata.is_symlink() {
        return symlink(fs::read_link(from)?, to);
    }
    if metadata.is_file() {
        fs::copy(from, to)?;
        let copy = fs::File::open(to)?;
        copy.set_modified(metadata.modified()?)?;
        return copy.sync_all();
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    fs::set_permissions(to, metadata.permissions())
}
