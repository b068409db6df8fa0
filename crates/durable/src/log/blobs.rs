//! Content-addressed storage for values too large for a line.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use munjigi_protocol::{Hash, Size};

use super::folder::Folder;
use super::{Error, read_plain_file};

const FOLDER_NAME: &str = "blobs";

#[derive(Clone, Debug)]
pub struct Blobs {
    dir: PathBuf,
}

impl Blobs {
    pub fn of_log(dir: &Path) -> Self {
        Self { dir: dir.join(FOLDER_NAME) }
    }

    pub fn path(&self, hash: &Hash) -> PathBuf {
        self.dir.join(hash.as_str())
    }

    pub fn get(&self, hash: &Hash) -> Result<Vec<u8>, Error> {
        let path = self.path(hash);
        let bytes = read_plain_file(&path, Size::BLOB).map_err(|why| match why.kind() {
            io::ErrorKind::FileTooLarge => Error::Unfit { path: path.clone(), why },
            _ => Error::at(&path)(why),
        })?;
        if Hash::of(&bytes) == *hash { Ok(bytes) } else { Err(Error::DamagedBlob(path)) }
    }
}

/// Adds blobs to the log of a [`Writer`](crate::Writer), from any thread.
#[derive(Clone, Debug)]
pub struct BlobWriter {
    pub(crate) log: Folder,
    /// Names the blobs in errors.
    pub(crate) blobs: Blobs,
}

impl BlobWriter {
    /// For a process that does not write the log in `dir`, and will send its writer the hashes.
    pub fn beside(dir: &Path) -> Result<Self, Error> {
        Ok(Self { log: Folder::open(dir).map_err(Error::at(dir))?, blobs: Blobs::of_log(dir) })
    }

    /// Stores `bytes` durably, so that a line may refer to them.
    pub fn put(&self, bytes: &[u8]) -> Result<Hash, Error> {
        let hash = Hash::of(bytes);
        self.write(hash.as_str(), bytes).map_err(Error::at(&self.blobs.path(&hash)))?;
        Ok(hash)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        Size::BLOB.admit(bytes.len() as u64)?;
        let folder = self.log.folder(FOLDER_NAME)?;
        if folder.has(name) {
            return Ok(());
        }
        let partial = format!(".tmp{:016x}", RandomState::new().hash_one(name));
        let mut file = folder.file(&partial)?;
        let written = file.write_all(bytes).and_then(|()| file.sync_data());
        if let Err(error) = written.and_then(|()| folder.rename(&partial, name)) {
            let _ = folder.remove(&partial);
            return Err(error);
        }
        folder.sync()
    }
}
