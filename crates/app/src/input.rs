//! Reading the files that the person names, in bounded time and memory.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use munjigi_design::Design;
use munjigi_protocol::Size;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};

use crate::{DesignPurpose, Failure};

/// How long a named pipe may be without a writer.
const PIPE_TIMEOUT: Timespec = Timespec { tv_sec: 2, tv_nsec: 0 };

pub fn read_file(path: &Path) -> Result<Vec<u8>, Failure> {
    read_file_within(path, Size::INPUT)
}

pub(crate) fn read_file_within(path: &Path, limit: Size) -> Result<Vec<u8>, Failure> {
    let name = path.display().to_string();
    match open(path) {
        Ok(Some(file)) => limit.read(file).map_err(|error| Failure::Unreadable { name, error }),
        Ok(None) => Err(Failure::IdlePipe(path.to_owned())),
        Err(error) => Err(Failure::Unreadable { name, error }),
    }
}

/// `None` for a pipe that nobody writes to, on which a plain `open` would wait for ever.
fn open(path: &Path) -> io::Result<Option<impl Read + use<>>> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let mut file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    rustix::fs::fcntl_setfl(&file, OFlags::empty())?;
    let is_silent_pipe = file.metadata()?.file_type().is_fifo()
        && poll(&mut [PollFd::new(&file, PollFlags::IN)], Some(&PIPE_TIMEOUT))? == 0;
    let mut start = Vec::new();
    // Reading one byte waits for a slow writer, and returns at once if there is no writer.
    if is_silent_pipe && file.by_ref().take(1).read_to_end(&mut start)? == 0 {
        return Ok(None);
    }
    Ok(Some(io::Cursor::new(start).chain(file)))
}

/// `name` is what an error calls the source.
pub fn read(source: impl Read, name: &str) -> Result<Vec<u8>, Failure> {
    Size::INPUT.read(source).map_err(|error| Failure::Unreadable { name: name.to_owned(), error })
}

/// Takes text in any of the encodings that editors save it in.
pub fn decode(bytes: &[u8], name: &str) -> Result<String, Failure> {
    munjigi_design::decode(bytes)
        .map_err(|problem| Failure::Undecodable { name: name.to_owned(), problem })
}

/// The absolute path of a file that a run will read again. A pipe can be read only once.
pub(crate) fn plain_file(file: &Path) -> Result<PathBuf, Failure> {
    let whole = file.canonicalize().ok().filter(|file| file.is_file());
    whole.ok_or_else(|| Failure::NotAPlainFile(file.to_owned()))
}

/// The design in `bytes`, which were read from `file`, unless it has errors.
pub(crate) fn sound_design(
    file: &Path,
    bytes: &[u8],
    purpose: DesignPurpose,
) -> Result<Design, Failure> {
    let reading = munjigi_design::read(bytes);
    if reading.is_sound() {
        return Ok(reading.design);
    }
    let errors = reading.errors().cloned().collect();
    Err(Failure::UnsoundDesign { file: file.to_owned(), purpose, errors })
}
