//! The design's file: reading it, drafting it, and finding it a place in the repository.
//!
//! A design is stored unmasked, since an approval is bound to the hash of its very bytes.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use munjigi_protocol::config::Folder;
use munjigi_protocol::step::{NamedDesign, WriteBackDesign, WriteDesign};
use munjigi_protocol::{Commit, DesignFile, Hash, RepoPath, Revision, Size, Task, Topic};
use munjigi_worker::expanded;
use tempfile::NamedTempFile;

use super::RunRepo;
use crate::{Error, Summary};

/// Whether the file no longer has the text that a question showed.
pub(crate) fn design_has_changed(summary: &Summary, topic: &Topic) -> bool {
    topic.revision().is_some_and(|shown| {
        let now = read(&summary.run.design_path(&summary.job, shown.file));
        !now.is_ok_and(|bytes| Hash::of(bytes) == shown.hash)
    })
}

impl RunRepo {
    /// `last_read` is the run's own design as it was, which the error offers in place of a lost file.
    pub(super) fn read_design(
        &self,
        file: DesignFile,
        last_read: Option<Hash>,
    ) -> Result<Revision, Error> {
        let path = self.run.design_path(&self.job, file);
        let bytes = read(&path).map_err(|source| {
            let last_read =
                last_read.filter(|_| file.is_own()).map(|hash| self.run.blob_path(&hash));
            Error::DesignUnreadable { path, source, last_read }
        })?;
        Ok(Revision { file, hash: self.blobs.put(&bytes)? })
    }

    /// Stores the text that `draft` will replace, if the run has never seen that.
    pub(super) fn store_unread_edit(&self, draft: &WriteDesign) -> Result<Option<Hash>, Error> {
        let path = self.run.design_path(&self.job, draft.file);
        let is_unread =
            |bytes: &Vec<u8>| !draft.text.as_bytes().starts_with(bytes) && !self.has_stored(bytes);
        // What cannot be read cannot be set aside, and is not written over.
        let there = match read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            there => Some(there.map_err(Error::at(&path))?),
        };
        Ok(there.filter(is_unread).map(|edited| self.blobs.put(&edited)).transpose()?)
    }

    pub(super) fn write_design(&self, draft: &WriteDesign) -> Result<Revision, Error> {
        let hash = self.blobs.put(draft.text.as_bytes())?;
        let path = self.run.design_path(&self.job, draft.file);
        fs::write(&path, &draft.text).map_err(Error::at(&path))?;
        Ok(Revision { file: draft.file, hash })
    }

    pub(super) fn save_design(&self, design: &NamedDesign) -> Result<String, Error> {
        let bytes = self.run.blobs().get(&design.revision.hash)?;
        let name = self.free_name(design, |there| there == bytes, |_| Ok(true))?;
        let path = self.repository().root.join(&name);
        if !path.exists() {
            write_new(&path, &bytes).map_err(Error::at(&path))?;
        }
        Ok(name)
    }

    /// Gives `head` itself when designs live outside the repository, or it ignores them or has no
    /// folder there for them.
    pub(super) fn commit_design(
        &self,
        head: &Commit,
        design: &NamedDesign,
        branch: &str,
    ) -> Result<Commit, Error> {
        let repository = self.repository();
        let bytes = self.run.blobs().get(&design.revision.hash)?;
        let free_in_head = |path: &str| match repository.find(head, path)? {
            Some(there) => Ok(there == repository.store(path, &bytes)?),
            None => Ok(true),
        };
        if let Some(path) = self.outside_path(design)? {
            if !path.exists() {
                write_new(&path, &bytes).map_err(Error::at(&path))?;
            }
            return Ok(head.clone());
        }
        let path = match self.given_path() {
            Some(path) => path,
            None => self.free_name(design, |there| there == bytes, free_in_head)?,
        };
        let mut folders = Path::new(&path).ancestors().skip(1);
        if folders.any(|it| repository.has_file_at(it)) || repository.ignores(&path)? {
            return Ok(head.clone());
        }
        Ok(repository.with_file(head, &path, &repository.store(&path, &bytes)?, branch)?)
    }

    /// A file that `base` has as it is comes up to date by landing. Any other would keep its old text,
    /// or stand in the way.
    pub(super) fn write_back_design(&self, request: &WriteBackDesign) -> Result<(), Error> {
        let repository = self.repository();
        let bytes = self.run.blobs().get(&request.design.revision.hash)?;
        if let Some(path) = self.outside_path(&request.design)? {
            return replace_file(&path, &bytes).map_err(Error::at(&path));
        }
        let Some((name, base)) = self.given_path().zip(request.base.as_ref()) else {
            return Ok(());
        };
        let path = repository.root.join(&name);
        let old = repository.store(&name, &read(&path).map_err(Error::at(&path))?)?;
        if repository.find(base, &name)?.as_ref() == Some(&old) {
            return Ok(());
        }
        repository.restage(&name, &old, &repository.store(&name, &bytes)?)?;
        replace_file(&path, &bytes).map_err(Error::at(&path))
    }

    /// The file that was given to `build`, if it is in the repository and may be replaced.
    fn given_path(&self) -> Option<String> {
        self.given_file().filter(|name| self.may_replace(&self.repository().root.join(name)))
    }

    /// The design's file, if designs are kept outside the repository.
    fn outside_path(&self, design: &NamedDesign) -> Result<Option<PathBuf>, Error> {
        let Folder::Outside(_) = self.job.config.project.designs else { return Ok(None) };
        let name = self.free_name(design, |there| self.has_stored(there), |_| Ok(true))?;
        let path = self.repository().root.join(name);
        let is_beside = |file: &Path| path.parent().is_some_and(|folder| file.starts_with(folder));
        Ok(Some(match &self.job.task {
            Task::Build { file } if is_beside(file) && self.may_replace(file) => file.clone(),
            _ => path,
        }))
    }

    /// Whether the run's record has the file's text. If not, the person has edited it since.
    fn may_replace(&self, path: &Path) -> bool {
        read(path).is_ok_and(|bytes| self.has_stored(&bytes))
    }

    fn has_stored(&self, bytes: &[u8]) -> bool {
        self.run.blob_path(&Hash::of(bytes)).exists()
    }

    /// The file that was given to `build`, if that is in the repository.
    pub(crate) fn given_file(&self) -> Option<String> {
        let Task::Build { file } = &self.job.task else { return None };
        let path = file.strip_prefix(&self.repository().root).ok()?.to_str()?;
        RepoPath::parse(path).is_ok().then(|| path.to_owned())
    }

    /// The first name in the designs folder that holds nothing else.
    fn free_name(
        &self,
        design: &NamedDesign,
        is_own: impl Fn(&[u8]) -> bool,
        also_free: impl Fn(&str) -> Result<bool, Error>,
    ) -> Result<String, Error> {
        let folder = match &self.job.config.project.designs {
            Folder::Inside(folder) => folder.to_string(),
            Folder::Outside(folder) => {
                expanded(folder).unwrap_or_else(|| folder.clone()).display().to_string()
            }
        };
        let folder = folder.trim_end_matches('/');
        let mut name = format!("{folder}/{}.md", design.name);
        for number in 2.. {
            let path = self.repository().root.join(&name);
            let absent = fs::symlink_metadata(&path).is_err();
            if (absent || read(&path).is_ok_and(|there| is_own(&there))) && also_free(&name)? {
                break;
            }
            name = format!("{folder}/{}-{number}.md", design.name);
        }
        Ok(name)
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    munjigi_durable::read_plain_file(path, Size::INPUT)
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = write_beside(path, bytes, Permissions::from_mode(0o666))?;
    Ok(file.persist_noclobber(path).map(drop)?)
}

/// Writes the file whole or not at all, and keeps its permissions.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.exists() {
        return write_new(path, bytes);
    }
    if read(path)? != bytes {
        write_beside(path, bytes, fs::metadata(path)?.permissions())?.persist(path)?;
    }
    Ok(())
}

fn write_beside(path: &Path, bytes: &[u8], permissions: Permissions) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    Ok(file)
}
