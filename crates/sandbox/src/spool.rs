//! Streaming output of any length to a file of bounded size.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use crate::capture::gap;

/// The file's first half keeps the start of the output. Its second half is a ring for the end.
pub struct Spool {
    path: PathBuf,
    file: File,
    half: u64,
    length: u64,
}

impl Spool {
    pub fn create(path: &Path, limit: u64) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), file: File::create(path)?, half: limit / 2, length: 0 })
    }

    pub fn push(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let at = self.position();
            let (piece, rest) = bytes.split_at(bytes.len().min((2 * self.half - at) as usize));
            self.file.write_all_at(piece, at)?;
            self.length += piece.len() as u64;
            bytes = rest;
        }
        Ok(())
    }

    fn position(&self) -> u64 {
        self.length.checked_sub(self.half).map_or(self.length, |past| self.half + past % self.half)
    }

    /// All of it, or its start and its end. The file is removed.
    pub fn into_bytes(self) -> io::Result<Vec<u8>> {
        let mut bytes = fs::read(&self.path)?;
        fs::remove_file(&self.path)?;
        let (half, dropped) = (self.half as usize, self.length.saturating_sub(2 * self.half));
        if dropped > 0 && bytes.len() == 2 * half {
            bytes[half..].rotate_left(self.position() as usize - half);
            bytes.splice(half..half, gap(dropped).bytes());
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::Spool;

    #[test]
    fn only_the_middle_is_dropped_and_only_past_the_limit() {
        let spooled = |pieces: &[&str]| {
            let dir = tempfile::tempdir().unwrap();
            let mut spool = Spool::create(&dir.path().join("output"), 8).unwrap();
            pieces.iter().for_each(|piece| spool.push(piece.as_bytes()).unwrap());
            String::from_utf8(spool.into_bytes().unwrap()).unwrap()
        };
        assert_eq!(spooled(&["abc", "defgh"]), "abcdefgh");
        assert_eq!(spooled(&["abc", "defghijklmn", "o"]), "abcd\n[… 7 bytes left out …]\nlmno");
    }
}
