//! What checks need beyond the commit: ignored files, services, and things that only one may use.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::net::{TcpStream, ToSocketAddrs};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use munjigi_git::Repository;
use munjigi_protocol::Hash;
use munjigi_protocol::config::Project;
use serde::{Deserialize, Serialize};

use crate::child::TICK;
use crate::command::setup::forget_set_up;
use crate::files::{load, remove, save};
use crate::tree::{Ignored, Purpose, Tree};
use crate::{Error, Execution};

const COPIED: &str = "copied.json";

/// Kept beside a tree before any file is copied into it, for whoever clears it without its run.
#[derive(Default, Serialize, Deserialize)]
struct Copied {
    files: BTreeMap<String, Hash>,
    /// Patterns for the untracked files that outlast the run.
    caches: Vec<String>,
}

impl Execution<'_> {
    /// Copies the files of `project.copy` into a tree that may have them. It does so each time, so
    /// that the person can mend one and have the check run again.
    pub(crate) fn copy_extra_files(&self, tree: &Tree) -> Result<(), Error> {
        let project = &self.config().project;
        if project.copy.is_empty()
            || !gets_copied_files(project, tree.purpose)
            || self.terms.is_for_stranger
        {
            return Ok(());
        }
        let record = tree.home.join(COPIED);
        let mut copied: Copied = load(&record).unwrap_or_default();
        let theirs = if tree.purpose == Purpose::Person { edited_copies(tree) } else { Vec::new() };
        copied.files.extend(self.copied_files().filter(|(file, _)| !theirs.contains(file)));
        copied.caches = self.kept_between_commits()?;
        save(&record, &copied)?;
        for file in project.copy.iter().map(|file| file.as_str()) {
            let (from, to) = (self.repository().root.join(file), tree.dir.join(file));
            let is_theirs = theirs.iter().any(|edited| edited == file);
            if from.is_file() && !is_theirs && !tree.is_behind_link(file.as_ref()) {
                let folder = to.parent().unwrap_or(&tree.dir);
                let copy = || fs::create_dir_all(folder).and_then(|()| fs::copy(&from, &to));
                remove(&to).and_then(|()| copy()).map_err(Error::at(&from))?;
            }
        }
        Ok(())
    }

    /// Each file of `project.copy` that the checkout has, with the hash of its content.
    pub(crate) fn copied_files(&self) -> impl Iterator<Item = (String, Hash)> {
        self.config().project.copy.iter().filter_map(|file| {
            let path = self.repository().root.join(file.as_str());
            Some((file.to_string(), hash_of_file(&path)?))
        })
    }

    /// In a tree for checks, fails unless every configured service answers. What a check does while
    /// one is down says nothing about the work.
    pub(crate) fn require_services(&self, tree: &Tree) -> Result<(), Error> {
        let mut needed =
            self.config().project.services.iter().filter(|_| tree.purpose == Purpose::Checks);
        needed.find(|it| !answers(it)).map_or(Ok(()), |down| Err(Error::ServiceDown(down.clone())))
    }

    /// Locks `resource` across all of this person's runs, until the file is dropped.
    pub(crate) fn claim(&self, resource: &str) -> Result<File, Error> {
        let folder = self.worker.machine.state_dir.join("resources");
        let path = folder.join(Hash::of(resource).short());
        fs::create_dir_all(&folder).map_err(Error::at(&path))?;
        let file = File::create(&path).map_err(Error::at(&path))?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::Error(error)) => return Err(Error::at(&path)(error)),
                Err(TryLockError::WouldBlock) => self.wait_for(resource, TICK)?,
            }
        }
    }
}

/// The files of `project.copy` that have been changed in the tree since they were copied.
pub(crate) fn edited_copies(tree: &Tree) -> Vec<String> {
    let Copied { mut files, .. } = load(&tree.home.join(COPIED)).unwrap_or_default();
    files.retain(|file, hash| hash_of_file(&tree.dir.join(file)).is_some_and(|now| now != *hash));
    files.into_keys().collect()
}

pub(crate) fn gets_copied_files(project: &Project, purpose: Purpose) -> bool {
    project.copy_for_agents || matches!(purpose, Purpose::Checks | Purpose::Person)
}

/// Takes the files of `project.copy` out of the tree at `home`, whose run has ended.
///
/// If the tree `is_spent`, what commands may have made from those files goes too. Otherwise it holds
/// unsaved work, and a copy that somebody has edited is part of that.
pub fn remove_copied_files(
    repository: &Repository,
    home: &Path,
    is_spent: bool,
) -> Result<(), Error> {
    let (record, tree) =
        (home.join(COPIED), Tree::new(repository, home.to_owned(), Purpose::Agent));
    if !record.exists() || !tree.is_intact() {
        return Ok(());
    }
    let Copied { files, caches } = load(&record).unwrap_or_default();
    for (file, hash) in files.into_iter().filter(|(it, _)| !tree.is_behind_link(it.as_ref())) {
        let path = tree.dir.join(file);
        if is_spent || hash_of_file(&path) == Some(hash) {
            remove(&path).map_err(Error::at(&path))?;
        }
    }
    if is_spent {
        forget_set_up(&tree)?;
        tree.clean(Ignored::Remove, &caches)?;
        remove(&record).map_err(Error::at(&record))?;
    }
    Ok(())
}

fn hash_of_file(path: &Path) -> Option<Hash> {
    path.is_file().then(|| fs::read(path).ok().map(Hash::of))?
}

fn answers(service: &str) -> bool {
    if service.starts_with('/') {
        return UnixStream::connect(service).is_ok();
    }
    let mut addresses = service.to_socket_addrs().into_iter().flatten();
    addresses.any(|address| TcpStream::connect_timeout(&address, Duration::from_secs(5)).is_ok())
}
