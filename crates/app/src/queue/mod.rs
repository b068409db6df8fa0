//! Work for the night: a list of entries, each of which becomes an ordinary run.
//!
//! An entry is given the id of its run when it is added. A run's folder appears whole or not at
//! all, so whether an entry has been started is never in doubt, wherever a process was killed.

mod adding;
mod dispatcher;
mod followed;
pub(crate) mod intake;
pub(crate) mod night;
mod status;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use jiff::Timestamp;
use munjigi_durable::{Blobs, Lock};
use munjigi_protocol::{Attachment, Reason, RunId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::dispatcher::{QueueFrontend, QueueOptions};
pub use self::intake::Intake;
pub use self::night::Night;
pub use self::status::{Item, QueueStatus, Standing};
use crate::commands::start::Wish;
use crate::store::write_whole;
use crate::{Error, Failure, Store};

const ENTRIES_FILE: &str = "entries.json";

#[derive(Default, Serialize, Deserialize)]
struct Entries {
    /// In the order in which they start.
    all: Vec<Entry>,
    /// The issues that were started or removed. A label does not bring them back.
    settled_issues: BTreeSet<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    id: RunId,
    added: Timestamp,
    title: String,
    issue: Option<u64>,
    /// The label by which the issue came in. `None` if the person named it.
    label: Option<String>,
    wish: Wish,
    /// Tells a run that `clean` has deleted from one that is yet to be made.
    is_started: bool,
    hold: Option<Hold>,
}

impl Entry {
    fn new(id: RunId, title: String, issue: Option<u64>, wish: Wish) -> Self {
        let added = Timestamp::now();
        Self { id, added, title, issue, label: None, wish, is_started: false, hold: None }
    }
}

/// Why the queue leaves an entry alone.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Hold {
    WrittenByStranger {
        login: String,
    },
    LabelledByStranger {
        login: String,
    },
    EditedAfterLabel,
    /// The issue was closed, or lost its label, after its run had started.
    Withdrawn,
    /// Its run could not be started, resumed or read.
    Failed {
        why: Reason,
    },
}

pub enum QueueFailure {
    AlreadyRunning,
    NoSuchEntry { name: String },
    WhichEntry(Vec<RunId>),
    NoSuchLabel(String),
    IssueClosed(u64),
    IssueHasRun { number: u64, run: RunId },
    NoProgress(RunId),
}

impl From<QueueFailure> for Failure {
    fn from(failure: QueueFailure) -> Self {
        Self::Queue(failure)
    }
}

/// The folder that holds a repository's queue. `queue run` holds its lock.
pub(crate) struct QueueDir(pub(crate) PathBuf);

impl Store {
    pub(crate) fn queue_dir(&self) -> QueueDir {
        QueueDir(self.repository.common_dir.join("munjigi/queue"))
    }

    /// The repository becomes a known one, though it may have no run yet.
    fn make_queue_dir(&self) -> Result<QueueDir, Error> {
        let queue = self.queue_dir();
        for dir in [&self.runs, &queue.0] {
            fs::create_dir_all(dir).map_err(Error::at(dir))?;
        }
        self.make_private().map(|()| queue)
    }
}

impl QueueDir {
    pub(crate) fn is_running(&self) -> bool {
        Lock::is_held(&self.0)
    }

    pub(crate) fn looks_after(&self, run: &RunId) -> bool {
        let is_it = |entry: &Entry| entry.id == *run && entry.hold.is_none();
        self.is_running() && self.entries().is_ok_and(|entries| entries.all.iter().any(is_it))
    }

    fn entries(&self) -> Result<Entries, Error> {
        self.read(ENTRIES_FILE)
    }

    fn edit_entries<R>(
        &self,
        change: impl FnOnce(&mut Entries) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        self.edit(ENTRIES_FILE, change)
    }

    fn set_hold(&self, id: &RunId, hold: Option<Hold>) -> Result<(), Failure> {
        self.edit_entries(|entries| {
            entries.all.iter_mut().filter(|it| it.id == *id).for_each(|it| it.hold = hold.clone());
            Ok(())
        })
    }

    fn delete_unless_needed(&self, files: &[Attachment], entries: &Entries) {
        let needed = || entries.all.iter().flat_map(|it| &it.wish.attachments);
        for file in files.iter().filter(|file| needed().all(|it| it.content != file.content)) {
            let _ = fs::remove_file(Blobs::of_log(&self.0).path(&file.content));
        }
    }

    /// A damaged file is an error. To take it for empty would lose work, or forget what was spent.
    fn read<T: Default + DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        let path = self.0.join(name);
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
            Err(error) => Err(Error::at(&path)(error)),
            Ok(bytes) => serde_json::from_slice(&bytes)
                .map_err(|why| Error::QueueUnreadable { path, why: why.to_string() }),
        }
    }

    /// Changes a file, one process at a time. It is written only if it differs.
    fn edit<T: Default + Serialize + DeserializeOwned, R, E: From<Error>>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T) -> Result<R, E>,
    ) -> Result<R, E> {
        let (path, lock) = (self.0.join(name), self.0.join(name).with_extension("lock"));
        let locked = fs::create_dir_all(&self.0).and_then(|()| File::create(&lock));
        let _locked = locked.and_then(|it| it.lock().map(|()| it)).map_err(Error::at(&lock))?;
        let text = |it: &T| serde_json::to_string(it).map_err(|why| Error::at(&path)(why.into()));
        let mut value = self.read(name)?;
        let (before, result) = (text(&value)?, change(&mut value)?);
        let after = text(&value)?;
        if after != before {
            write_whole(&path, &after)?;
        }
        Ok(result)
    }
}
