//! Appending to a log, by its one writer.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use munjigi_protocol::Hash;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::to_raw_value;

use super::folder::Folder;
use super::head::Head;
use super::read::{Scan, exists, scan, scan_tail};
use super::{BlobWriter, Blobs, Error, FILE_NAME, Format, Line, Record, Unchanged, plain};

/// Payloads with more JSON than this go to a blob.
const INLINE_BYTES: usize = 8 << 10;
/// How long a process waits for its turn at a shared log.
const TURN_TIME: Duration = Duration::from_secs(10);

/// A log that is open for writing, with the records that it had.
type Opened<T> = (Writer, Vec<Record<T>>);

/// When an event reaches the disk. Either way it is in the file at once, and outlasts a killed process.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    Synced,
    /// It is synced with the next event that is, or on request. Until then a power cut may lose it.
    Deferred,
}

pub struct Writer {
    lock: Lock,
    version: u32,
    file: File,
    length: u64,
    seq: u64,
    last: Option<Hash>,
    has_deferred: bool,
}

impl Writer {
    /// Starts a log in the locked folder, which must not have one.
    pub fn create(lock: Lock, version: u32) -> Result<Self, Error> {
        let path = lock.dir.join(FILE_NAME);
        let file = OpenOptions::new().append(true).create_new(true).open(&path);
        let file = file.map_err(Error::at(&path))?;
        lock.folder.sync().map_err(Error::at(&lock.dir))?;
        Ok(Self { lock, version, file, length: 0, seq: 0, last: None, has_deferred: false })
    }

    /// Opens the log in the locked folder, drops a torn last line, and gives its records.
    pub fn open<F: Format>(lock: Lock, format: F) -> Result<Opened<F::Event>, Error> {
        let scan = scan(&lock.dir, u64::MAX, format)?;
        Self::after(lock, F::VERSION, scan)
    }

    /// For a log that many short-lived processes write in turn. It is made if there never was one,
    /// and read as [`read_tail`](crate::read_tail) does.
    pub fn open_shared<T: DeserializeOwned>(
        dir: &Path,
        enough: impl Fn(&[Record<T>]) -> bool,
    ) -> Result<Opened<T>, Error> {
        fs::create_dir_all(dir).map_err(Error::at(dir))?;
        let lock = Lock::wait(dir, TURN_TIME)?.ok_or_else(|| Error::Busy(dir.to_owned()))?;
        if !exists(dir) {
            return Ok((Self::create(lock, Unchanged::<T>::VERSION)?, Vec::new()));
        }
        Self::after(lock, Unchanged::<T>::VERSION, scan_tail(dir, enough)?)
    }

    fn after<T>(lock: Lock, version: u32, scan: Scan<T>) -> Result<Opened<T>, Error> {
        let path = lock.dir.join(FILE_NAME);
        let open = || {
            let file = OpenOptions::new().append(true).open(&path)?;
            if let Some(length) = scan.torn_at {
                Head::remove(&lock.dir)?;
                file.set_len(length)?;
            }
            Ok((file.metadata()?.len(), file))
        };
        let (length, file) = open().map_err(Error::at(&path))?;
        let seq = scan.records.last().map_or(0, |last| last.seq);
        Ok((
            Self { lock, version, file, length, seq, last: scan.last, has_deferred: false },
            scan.records,
        ))
    }

    /// Tells the writer that its folder was renamed.
    pub fn moved_to(&mut self, dir: &Path) {
        dir.clone_into(&mut self.lock.dir);
    }

    /// Whether its folder is no longer where it was opened. What it writes still arrives there.
    pub fn has_moved(&self) -> bool {
        !self.lock.folder.is_at(&self.lock.dir)
    }

    pub fn blobs(&self) -> BlobWriter {
        BlobWriter { log: self.lock.folder.clone(), blobs: Blobs::of_log(&self.lock.dir) }
    }

    /// The number and hash of the newest line.
    pub fn head(&self) -> Option<(u64, Hash)> {
        Some((self.seq, self.last.clone()?))
    }

    /// Returns once the event, and each one before it, is on disk.
    pub fn append<T: Serialize>(&mut self, event: T) -> Result<Record<T>, Error> {
        self.append_with(Durability::Synced, event)
    }

    pub fn append_with<T: Serialize>(
        &mut self,
        durability: Durability,
        event: T,
    ) -> Result<Record<T>, Error> {
        let dir = &self.lock.dir;
        let path = dir.join(FILE_NAME);
        let failed = Error::at(&path);
        let (seq, at) = (self.seq + 1, Timestamp::now());

        let payload = to_raw_value(&event).map_err(|error| failed(error.into()))?;
        let large = payload.get().len() > INLINE_BYTES;
        let blob = large.then(|| self.blobs().put(payload.get().as_bytes())).transpose()?;
        let (prev, inline) = (self.last.clone(), (!large).then_some(&*payload));
        let line = Line { v: self.version, seq, prev, at, event: inline, blob };
        let mut bytes = serde_json::to_vec(&line).map_err(|error| failed(error.into()))?;
        let hash = Hash::of(&bytes);
        bytes.push(b'\n');

        let is_synced = durability == Durability::Synced;
        let sync = |file: &File| if is_synced { file.sync_data() } else { Ok(()) };
        if let Err(error) = self.file.write_all(&bytes).and_then(|()| sync(&self.file)) {
            // A part of a line would become damage as soon as another line followed it.
            let _ = self.file.set_len(self.length);
            return Err(failed(error));
        }
        self.length += bytes.len() as u64;
        (self.seq, self.last, self.has_deferred) = (seq, Some(hash), true);
        if is_synced {
            self.note_synced();
        }
        Ok(Record { seq, at, event })
    }

    /// Returns once every deferred event is on disk.
    pub fn sync(&mut self) -> Result<(), Error> {
        if self.has_deferred {
            self.file.sync_data().map_err(Error::at(&self.lock.dir.join(FILE_NAME)))?;
            self.note_synced();
        }
        Ok(())
    }

    fn note_synced(&mut self) {
        self.has_deferred = false;
        // The head may lag, so the events stand even when this fails.
        let _ = self.head().map(|(seq, hash)| Head { seq, hash }.write(&self.lock.folder));
    }
}

/// The right to write in a log's folder. The system takes it back when the process ends.
pub struct Lock {
    dir: PathBuf,
    folder: Folder,
    _file: File,
}

impl Lock {
    /// `None` when another process has it.
    pub fn take(dir: &Path) -> Result<Option<Self>, Error> {
        // `is_held` holds the lock for an instant, which must not look like a writer.
        Self::wait(dir, Duration::from_millis(100))
    }

    fn wait(dir: &Path, patience: Duration) -> Result<Option<Self>, Error> {
        let path = dir.join("lock");
        let folder = Folder::open(dir).map_err(Error::at(&path))?;
        let file = folder.file("lock").map_err(Error::at(&path))?;
        let is_locked = lock_within(&file, patience).map_err(Error::at(&path))?;
        Ok(is_locked.then(|| Self { dir: dir.to_owned(), folder, _file: file }))
    }

    pub fn is_held(dir: &Path) -> bool {
        plain::open(&dir.join("lock"))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

/// Locks `file`, and says whether that could be done before `patience` ran out.
pub fn lock_within(file: &File, patience: Duration) -> io::Result<bool> {
    let began = Instant::now();
    while began.elapsed() < patience {
        match file.try_lock() {
            Ok(()) => return Ok(true),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Ok(false)
}
