//! Reading a log and checking its chain.

use std::fs;
use std::path::Path;

use munjigi_model::Hash;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::head::Head;
use crate::{Blobs, Error, FILE_NAME, FORMAT_VERSION, Line, Record};

/// Every record of the log in `dir`. A torn last line is left out; any other damage is an error.
pub fn read<T: DeserializeOwned>(dir: &Path) -> Result<Vec<Record<T>>, Error> {
    Ok(scan(dir)?.records)
}

pub(crate) struct Scan<T> {
    pub(crate) records: Vec<Record<T>>,
    pub(crate) last: Option<Hash>,
    /// Where a torn last line starts.
    pub(crate) torn_at: Option<u64>,
}

pub(crate) fn scan<T: DeserializeOwned>(dir: &Path) -> Result<Scan<T>, Error> {
    // The head comes first, so that a live writer can only make the log longer than it says.
    let head = Head::read(dir);
    let path = dir.join(FILE_NAME);
    let bytes = fs::read(&path).map_err(Error::at(&path))?;
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    let damaged = |line, why: &str| Error::Damaged { path: path.clone(), line, why: why.into() };
    let blobs = Blobs::of_log(dir);

    let mut records = Vec::new();
    let mut last = None;
    for (seq, text) in (1..).zip(bytes[..whole].split_inclusive(|&byte| byte == b'\n')) {
        let line: Line<T> = parse(text, &path, seq)?;
        if line.seq != seq || line.prev != last {
            return Err(damaged(seq, "it does not follow from the line before it"));
        }
        let hash = Hash::of(&text[..text.len() - 1]);
        if head.as_ref().is_some_and(|head| head.seq == seq && head.hash != hash) {
            return Err(damaged(seq, "it is not the line that was written"));
        }
        let event = match (line.event, line.blob) {
            (Some(event), None) => event,
            (None, Some(blob)) => serde_json::from_slice(&blobs.get(&blob)?)
                .map_err(|error| damaged(seq, &error.to_string()))?,
            _ => return Err(damaged(seq, "it holds no event")),
        };
        records.push(Record { seq, at: line.at, event });
        last = Some(hash);
    }

    let torn_at = (whole < bytes.len()).then_some(whole as u64);
    let lines = records.len() as u64 + u64::from(torn_at.is_some());
    if head.is_some_and(|head| head.seq > lines) {
        return Err(damaged(lines + 1, "the log ends before this line, which was written"));
    }
    Ok(Scan { records, last, torn_at })
}

fn parse<T: DeserializeOwned>(text: &[u8], path: &Path, seq: u64) -> Result<Line<T>, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        v: u32,
    }
    let why = match serde_json::from_slice::<Line<T>>(text) {
        Ok(line) if line.v == FORMAT_VERSION => return Ok(line),
        Ok(line) => format!("there is no format {}", line.v),
        Err(error) => error.to_string(),
    };
    Err(match serde_json::from_slice(text) {
        Ok(Versioned { v }) if v > FORMAT_VERSION => {
            Error::TooNew { path: path.to_owned(), version: v }
        }
        _ => Error::Damaged { path: path.to_owned(), line: seq, why },
    })
}
