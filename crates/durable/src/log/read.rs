//! Reading a log and checking its chain.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use munjigi_protocol::{Hash, Size};
use munjigi_reason::{Reason, ToReason};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::head::Head;
use super::{Blobs, Damage, Error, FILE_NAME, Format, Line, Record, Unchanged, plain};

/// Every record of the log in `dir`. A torn last line is left out; any other damage is an error.
pub fn read<T: DeserializeOwned>(dir: &Path) -> Result<Vec<Record<T>>, Error> {
    read_as(dir, Unchanged::default())
}

/// As [`read`], for a log whose format has changed.
pub fn read_as<F: Format>(dir: &Path, format: F) -> Result<Vec<Record<F::Event>>, Error> {
    Ok(scan(dir, u64::MAX, format)?.records)
}

/// Whether a log was ever begun in `dir`, even if it has been lost since.
pub fn exists(dir: &Path) -> bool {
    dir.join(FILE_NAME).exists() || Head::read(dir).is_some()
}

/// The last records, as many as it takes to be `enough`. Only these are checked, so the cost does
/// not grow with the log.
pub fn read_tail<T: DeserializeOwned>(
    dir: &Path,
    enough: impl Fn(&[Record<T>]) -> bool,
) -> Result<Vec<Record<T>>, Error> {
    Ok(scan_tail(dir, enough)?.records)
}

pub(crate) fn scan_tail<T: DeserializeOwned>(
    dir: &Path,
    enough: impl Fn(&[Record<T>]) -> bool,
) -> Result<Scan<T>, Error> {
    let mut window = 4 << 10;
    loop {
        let scan = scan(dir, window, Unchanged::default())?;
        if scan.is_whole || (!scan.records.is_empty() && enough(&scan.records)) {
            return Ok(scan);
        }
        window *= 4;
    }
}

pub(crate) struct Scan<T> {
    pub(crate) records: Vec<Record<T>>,
    pub(crate) last: Option<Hash>,
    /// Where a torn last line starts.
    pub(crate) torn_at: Option<u64>,
    is_whole: bool,
}

/// The lines that lie within the last `window` bytes.
pub(crate) fn scan<F: Format>(
    dir: &Path,
    window: u64,
    mut format: F,
) -> Result<Scan<F::Event>, Error> {
    // The head comes first, so that a live writer can only make the log longer than it says.
    let head = Head::read(dir);
    let path = dir.join(FILE_NAME);
    let (mut offset, mut file) = open_near_end(&path, window).map_err(Error::at(&path))?;
    let is_whole = offset == 0;
    let damaged = |line, why: Reason| Error::Damaged { path: path.clone(), line, why };
    let blobs = Blobs::of_log(dir);

    let mut records = Vec::new();
    let (mut seq, mut last) = (0_u64, None);
    let (mut text, mut is_fragment) = (Vec::new(), !is_whole);
    loop {
        text.clear();
        let mut line = file.by_ref().take(Size::LOG_LINE.bytes() + 1);
        let length = line.read_until(b'\n', &mut text).map_err(Error::at(&path))? as u64;
        if let Err(why) = Size::LOG_LINE.admit(length) {
            return Err(damaged(seq.saturating_add(1), why.to_reason()));
        }
        if !text.ends_with(b"\n") {
            break;
        }
        offset += length;
        if std::mem::take(&mut is_fragment) {
            continue;
        }
        let line = parse(&text, &path, seq.saturating_add(1), F::VERSION)?;
        if !is_whole && records.is_empty() {
            (seq, last) = (line.seq.saturating_sub(1), line.prev.clone());
        }
        seq = seq.saturating_add(1);
        if line.seq != seq || line.prev != last {
            return Err(damaged(seq, Damage::Unchained.into()));
        }
        let hash = Hash::of(&text[..text.len() - 1]);
        if head.as_ref().is_some_and(|head| head.seq == seq && head.hash != hash) {
            return Err(damaged(seq, Damage::Changed.into()));
        }
        let event = match (line.event, line.blob) {
            (Some(event), None) => format.decode(line.v, event.get()),
            (None, Some(blob)) => {
                format.decode(line.v, &String::from_utf8_lossy(&blobs.get(&blob)?))
            }
            _ => return Err(damaged(seq, Damage::NoEvent.into())),
        };
        let event = event.map_err(|error| damaged(seq, error.to_reason()))?;
        records.push(Record { seq, at: line.at, event });
        last = Some(hash);
    }

    let torn_at = (!text.is_empty()).then_some(offset);
    let lines = seq.saturating_add(u64::from(torn_at.is_some()));
    if (is_whole || !records.is_empty()) && head.is_some_and(|head| head.seq > lines) {
        return Err(damaged(lines + 1, Damage::CutOff.into()));
    }
    Ok(Scan { records, last, torn_at, is_whole })
}

fn open_near_end(path: &Path, window: u64) -> io::Result<(u64, impl BufRead + use<>)> {
    let mut file = plain::open(path)?;
    let length = file.metadata()?.len();
    let offset = file.seek(SeekFrom::Start(length.saturating_sub(window)))?;
    // What a live writer adds meanwhile is left for the next reading.
    Ok((offset, BufReader::with_capacity(64 << 10, file.take(length - offset))))
}

fn parse<'a>(text: &'a [u8], path: &Path, seq: u64, newest: u32) -> Result<Line<'a>, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        v: u32,
    }
    let why = match serde_json::from_slice::<Line<'_>>(text) {
        Ok(line) if (1..=newest).contains(&line.v) => return Ok(line),
        Ok(line) => Damage::UnknownFormat(line.v).into(),
        Err(error) => error.to_reason(),
    };
    Err(match serde_json::from_slice(text) {
        Ok(Versioned { v }) if v > newest => Error::TooNew { path: path.to_owned(), version: v },
        _ => Error::Damaged { path: path.to_owned(), line: seq, why },
    })
}
