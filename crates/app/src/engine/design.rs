//! The design's file: reading it, drafting it, and finding it a place in the repository.
//!
//! A design is stored unmasked, since an approval is bound to the hash of its very bytes.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use munjigi_protocol::config::Folder;
use munjigi_protocol::step::{NamedDesign, WriteDesign};
use munjigi_protocol::{Commit, DesignFile, Hash, RepoPath, Revision, Size, Task, Topic};
use munjigi_worker::expanded;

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
        let is_unread = |bytes: &Vec<u8>| {
            !draft.text.as_bytes().starts_with(bytes)
                && !self.run.blob_path(&Hash::of(bytes)).exists()
        };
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
        let name = self.free_name(design, &bytes, |_| Ok(true))?;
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
        if let Folder::Outside(_) = self.job.config.project.designs {
            return self.save_design(design).map(|_| head.clone());
        }
        let replaced =
            design.replaces.as_ref().map(|hash| self.run.blobs().get(hash)).transpose()?;
        let replaced = match replaced.and_then(|bytes| self.given_path(&bytes)) {
            Some(path) => repository.find(head, &path)?.map(|_| path),
            None => None,
        };
        let path = match self.given_path(&bytes).or(replaced) {
            Some(path) => path,
            None => self.free_name(design, &bytes, free_in_head)?,
        };
        let mut folders = Path::new(&path).ancestors().skip(1);
        if folders.any(|it| repository.has_file_at(it)) || repository.ignores(&path)? {
            return Ok(head.clone());
        }
        Ok(repository.with_file(head, &path, &repository.store(&path, &bytes)?, branch)?)
    }

    /// Where the person keeps this very text, if that is in the repository.
    fn given_path(&self, bytes: &[u8]) -> Option<String> {
        let is_same =
            |path: &String| read(&self.repository().root.join(path)).is_ok_and(|it| it == bytes);
        self.given_file().filter(is_same)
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
        bytes: &[u8],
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
            if (absent || read(&path).is_ok_and(|there| there == bytes)) && also_free(&name)? {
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
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let permissions = Permissions::from_mode(0o666);
    let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
    file.write_all(bytes)?;
    Ok(file.persist_noclobber(path).map(drop)?)
}
