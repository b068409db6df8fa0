//! Small files, read and written whole.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use munjigi_durable::read_plain_file;
use munjigi_protocol::{Hash, Size};

use crate::Error;

pub(crate) fn read(path: &Path) -> Result<Option<String>, Error> {
    let text = read_plain_file(path, Size::INPUT).and_then(|it| io::read_to_string(&it[..]));
    match text {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some).map_err(Error::at(path)),
    }
}

pub(crate) fn hash_of(path: &Path) -> Option<Hash> {
    fs::read(path).ok().map(Hash::of)
}

/// Writes atomically, following a link and keeping the file's mode. Returns whether the file
/// changed.
pub(crate) fn write(path: &Path, text: &str) -> Result<bool, Error> {
    if fs::read(path).is_ok_and(|there| there == text.as_bytes()) {
        return Ok(false);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().unwrap_or(path);
    let write = || {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        Ok(file.persist(&target).map(|_| true)?)
    };
    write().map_err(Error::at(path))
}

/// Puts back `original`, or removes the file, and its folder if that is then empty.
pub(crate) fn restore(path: &Path, original: Option<&str>) -> Result<(), Error> {
    if let Some(text) = original {
        return write(path, text).map(drop);
    }
    fs::remove_file(path).map_err(Error::at(path))?;
    let _ = path.parent().map(fs::remove_dir);
    Ok(())
}

/// Makes an empty file, whose existence records a fact.
pub(crate) fn mark(path: &Path) -> Result<(), Error> {
    let mark =
        || fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, ""));
    mark().map_err(Error::at(path))
}

/// The sorted names of the folders in `dir`, which may be absent.
pub(crate) fn folders_in(dir: &Path) -> Vec<String> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    let mut names: Vec<_> =
        folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}
