//! Paths, folders, and the small files of JSON that are kept beside a tree.

use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use munjigi_git::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// `None` for a relative path, which would mean something else in each tree.
pub fn expanded(path: &Path) -> Option<PathBuf> {
    let path = match path.strip_prefix("~") {
        Ok(rest) => env::home_dir()?.join(rest),
        Err(_) => path.to_owned(),
    };
    path.is_absolute().then(|| real(&path))
}

/// With links resolved, as far as the path exists.
pub fn real(path: &Path) -> PathBuf {
    let resolve = |known: &Path| {
        let rest = path.strip_prefix(known).ok()?;
        Some(known.canonicalize().ok()?.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.to_owned())
}

/// Removes a file, link or folder, if there is one, whatever its permissions.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Ok(found) if found.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            make_writable(path)?;
            fs::remove_dir_all(path)
        }),
        _ => fs::remove_file(path),
    }
}

fn make_writable(root: &Path) -> io::Result<()> {
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                folders.push(entry.path());
            }
        }
    }
    Ok(())
}

/// Makes `folder` anew, with nothing in it.
pub(crate) fn make_empty(folder: &Path) -> Result<(), Error> {
    remove(folder).and_then(|()| fs::create_dir_all(folder)).map_err(Error::at(folder))
}

/// The paths of a folder's entries, or none if it cannot be read.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// `None` for a file that is missing or damaged.
pub(crate) fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub(crate) fn save(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    let save = || write_over(path, &serde_json::to_vec(value)?);
    save().map_err(Error::at(path))
}

/// Unlike `fs::write` it does not first cut the file to nothing, after which some file systems
/// flush it as soon as it is closed.
pub(crate) fn write_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = fs::File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64))
}
