//! An append-only, hash-chained log of any payload.
//!
//! A log is a folder. Each line of `events.jsonl` holds the SHA-256 of the line before it. Large
//! payloads are in `blobs/`, `head` names the newest line, and `lock` admits one writer.

mod blobs;
mod folder;
mod head;
mod plain;
mod read;
mod write;

use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use munjigi_protocol::Hash;
use munjigi_reason::{Reason, reasons};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub use blobs::{BlobWriter, Blobs};
pub use plain::read_plain_file;
pub use read::{exists, read, read_as, read_tail};
pub use write::{Durability, Lock, Writer, lock_within};

pub const FILE_NAME: &str = "events.jsonl";

/// How the events of one kind of log are read. Each line says which version wrote it, so a log may
/// begin in an old format and go on in a newer one.
pub trait Format {
    type Event;
    /// The version that is written, and the newest that can be read.
    const VERSION: u32;

    /// It is given a log's events in order.
    fn decode(&mut self, version: u32, json: &str) -> serde_json::Result<Self::Event>;
}

/// The format of a log that has only ever had version 1.
pub struct Unchanged<T>(PhantomData<T>);

impl<T> Default for Unchanged<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: DeserializeOwned> Format for Unchanged<T> {
    type Event = T;
    const VERSION: u32 = 1;

    fn decode(&mut self, _: u32, json: &str) -> serde_json::Result<T> {
        serde_json::from_str(json)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Record<T> {
    pub seq: u64,
    pub at: Timestamp,
    pub event: T,
}

/// A line as it is stored. It has either `event` or the `blob` that holds the event.
#[derive(Serialize, Deserialize)]
struct Line<'a> {
    v: u32,
    seq: u64,
    prev: Option<Hash>,
    at: Timestamp,
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    event: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blob: Option<Hash>,
}

reasons! {
    #[derive(Debug, thiserror::Error)]
    pub enum Error: "log" {
        Missing(path: PathBuf) = "{path} is missing",
        Damaged { path: PathBuf, line: u64, why: Reason } = "{path}:{line} is damaged: {why}",
        DamagedBlob(path: PathBuf) = "{path} does not match its hash",
        Unfit { path: PathBuf, why: io::Error } = "{path} is damaged: {why}",
        Busy(path: PathBuf) = "another process keeps {path} locked",
        TooNew { path: PathBuf, version: u32 } =
            "{path} has format {version}, which a newer munjigi wrote",
        Io { path: PathBuf, source: io::Error } = "{path}: {source}",
    }
}

reasons! {
    /// What is wrong with a line or a file of a log.
    enum Damage: "log" {
        Unchained = "it does not follow from the line before it",
        Changed = "it is not the line that was written",
        NoEvent = "it holds no event",
        CutOff = "the log ends before this line, which was written",
        UnknownFormat(version: u32) = "there is no format {version}",
        NotPlain = "it is not a plain file",
    }
}

impl Error {
    fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| match source.kind() {
            io::ErrorKind::NotFound => Self::Missing(path.to_owned()),
            io::ErrorKind::InvalidData => Self::Unfit { path: path.to_owned(), why: source },
            _ => Self::Io { path: path.to_owned(), source },
        }
    }
}

#[cfg(test)]
mod tests;
