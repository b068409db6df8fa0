//! What checks need beyond the commit: ignored files, services, and things that only one may use.

use std::fs::{self, File, TryLockError};
use std::net::{TcpStream, ToSocketAddrs};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use munjigi_protocol::Hash;

use crate::child::TICK;
use crate::files::remove;
use crate::tree::{Purpose, Tree};
use crate::{Error, Execution};

impl Execution<'_> {
    /// Copies the files of `project.copy` into a tree that may have them. It does so each time, so
    /// that the person can mend one and have the check run again.
    pub(crate) fn copy_extra_files(&self, tree: &Tree) -> Result<(), Error> {
        let project = &self.config().project;
        let is_given =
            project.copy_for_agents || matches!(tree.purpose, Purpose::Checks | Purpose::Person);
        if !is_given || self.terms.is_for_stranger {
            return Ok(());
        }
        for file in project.copy.iter().map(|file| file.as_str()) {
            let (from, to) = (self.repository().root.join(file), tree.dir.join(file));
            // The person may have changed their copy.
            let is_theirs = tree.purpose == Purpose::Person && to.exists();
            if from.is_file() && !is_theirs && !tree.is_behind_link(file.as_ref()) {
                let folder = to.parent().unwrap_or(&tree.dir);
                let copy = || fs::create_dir_all(folder).and_then(|()| fs::copy(&from, &to));
                remove(&to).and_then(|()| copy()).map_err(Error::at(&from))?;
            }
        }
        Ok(())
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

fn answers(service: &str) -> bool {
    if service.starts_with('/') {
        return UnixStream::connect(service).is_ok();
    }
    let mut addresses = service.to_socket_addrs().into_iter().flatten();
    addresses.any(|address| TcpStream::connect_timeout(&address, Duration::from_secs(5)).is_ok())
}
