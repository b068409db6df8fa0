//! Gits that answer one request after another on their standard input.
//!
//! Starting git takes ten times as long as a small diff or commit does, and each round needs both.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::Child;

use parking_lot::Mutex;

use crate::{Error, Repository, complaint};

/// The gits that have no request at the moment.
#[derive(Debug, Default)]
pub(crate) struct IdleBatches(Mutex<Vec<Batch>>);

#[derive(Debug)]
struct Batch {
    arguments: &'static [&'static str],
    git: Child,
    errors: File,
}

impl Repository {
    /// Gives `request` to a git with these `arguments`, and `each` piece of its answer up to `end`.
    /// Git must write `end` last, and nowhere else.
    pub(crate) fn ask(
        &self,
        arguments: &'static [&'static str],
        request: &[u8],
        end: &[u8],
        each: impl FnMut(&[u8]),
    ) -> Result<(), Error> {
        let idle = self.batches.0.lock().extract_if(.., |it| it.arguments == arguments).next();
        let start = || {
            let (git, errors) = self.git.run(arguments).uninterrupted().start()?;
            Ok::<_, Error>(Batch { arguments, git, errors })
        };
        let mut batch = idle.map_or_else(start, Ok)?;
        let offset = batch.errors.seek(SeekFrom::End(0)).map_err(Error::NoGit)?;
        if let Err(error) = batch.exchange(request, end, each) {
            let said = complaint(&batch.errors, offset).ok().filter(|said| !said.is_empty());
            let stderr = said.unwrap_or_else(|| error.to_string());
            return Err(Error::Git { command: arguments[0].to_owned(), stderr });
        }
        self.batches.0.lock().push(batch);
        Ok(())
    }
}

impl Batch {
    fn exchange(
        &mut self,
        request: &[u8],
        end: &[u8],
        mut each: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        let pipes = self.git.stdin.as_mut().zip(self.git.stdout.as_mut());
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(request)?;
        let (mut buffer, mut held) = ([0; 16 << 10], Vec::new());
        while !held.ends_with(end) {
            match output.read(&mut buffer) {
                Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Ok(count) => held.extend_from_slice(&buffer[..count]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            // The last bytes are held back, since they may be the start of `end`.
            each(held.drain(..held.len().saturating_sub(end.len())).as_slice());
        }
        Ok(())
    }
}

impl Drop for Batch {
    /// Waiting closes git's input, at which it exits.
    fn drop(&mut self) {
        drop(self.git.stdout.take());
        let _ = self.git.wait();
    }
}
