//! Content-addressed storage for values too large for a line.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use munjigi_model::{Hash, Size};
use tempfile::NamedTempFile;

use crate::{Error, read_plain_file};

#[derive(Clone, Debug)]
pub struct Blobs {
    dir: PathBuf,
}

impl Blobs {
    pub fn of_log(dir: &Path) -> Self {
        Self { dir: dir.join("blobs") }
    }

    pub fn path(&self, hash: &Hash) -> PathBuf {
        self.dir.join(hash.as_str())
    }

    /// Stores `bytes` durably, so that a line may refer to them.
    pub fn put(&self, bytes: &[u8]) -> Result<Hash, Error> {
        let hash = Hash::of(bytes);
        let path = self.path(&hash);
        if !path.exists() {
            self.write(&path, bytes).map_err(Error::at(&path))?;
        }
        Ok(hash)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        Size::BLOB.admit(bytes.len() as u64)?;
        fs::create_dir_all(&self.dir)?;
        let mut file = NamedTempFile::new_in(&self.dir)?;
        file.write_all(bytes)?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        File::open(&self.dir)?.sync_all()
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
