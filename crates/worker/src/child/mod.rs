//! Watching a child until it ends or must be ended.

pub(crate) mod credentials;
pub(crate) mod launch;
pub(crate) mod scratch;
pub(crate) mod write_policy;

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use munjigi_sandbox::{Capture, Child, Launch, Output, Stream};

use crate::{Error, Execution};

/// How often a step that waits looks whether it should stop.
pub(crate) const TICK: Duration = Duration::from_millis(100);
/// The most that is kept of one child's output. Past it, the middle is dropped.
const OUTPUT_BYTES: usize = 2 << 20;

pub(crate) trait Watcher {
    fn started(&mut self, _: &mut Child) {}

    fn output(&mut self, child: &mut Child, stream: Stream, bytes: &[u8]);

    /// What to keep of `bytes`, which `output` has just been given.
    fn transcribe<'b>(&'b mut self, _: Stream, bytes: &'b [u8]) -> &'b [u8] {
        bytes
    }

    /// Whether to end the child now. Asked several times a second.
    fn is_over(&mut self, _: &mut Child) -> Result<bool, Error> {
        Ok(false)
    }
}

/// What a child whose reply is parsed has printed, with its two streams apart.
pub(crate) struct Streams {
    pub(crate) stdout: Capture,
    pub(crate) stderr: Capture,
}

impl Streams {
    pub(crate) fn new(stdout_bytes: usize) -> Self {
        Self { stdout: Capture::new(stdout_bytes), stderr: Capture::new(4000) }
    }
}

impl Watcher for Streams {
    fn output(&mut self, _: &mut Child, stream: Stream, bytes: &[u8]) {
        if stream == Stream::Stdout { &mut self.stdout } else { &mut self.stderr }.push(bytes);
    }
}

pub(crate) struct Watched {
    /// `None` if munjigi ended the child.
    pub(crate) exit: Option<i32>,
    /// The child's output, with its secrets masked.
    pub(crate) output: Vec<u8>,
    pub(crate) millis: u64,
}

impl Execution<'_> {
    /// Watches the child until it ends or `seconds` have passed. On any return, the child and all
    /// its descendants have been ended.
    pub(crate) fn watch(
        &self,
        mut launch: Launch<'_>,
        seconds: Option<NonZeroU64>,
        watcher: &mut impl Watcher,
    ) -> Result<Watched, Error> {
        launch.rules = launch.rules.filter(|_| self.terms.is_sandboxed);
        let failed = Error::at(&self.worker.supervisors.program);
        let mut output = Capture::new(OUTPUT_BYTES);
        let began = Instant::now();
        let mut child = self.worker.supervisors.start(launch).map_err(&failed)?;
        watcher.started(&mut child);
        self.worker.supervisors.keep_one_ready();
        let mut attended = Instant::now();
        let exit = loop {
            match child.next(TICK).map_err(&failed)? {
                Output::Bytes(stream, bytes) => {
                    watcher.output(&mut child, stream, &bytes);
                    output.push(watcher.transcribe(stream, &bytes));
                }
                Output::Quiet => {}
                // A shutdown signals the child too, and its death is then no result.
                Output::Exited(code) if code != 0 && self.caller.is_cancelled() => {
                    return Err(Error::Cancelled);
                }
                Output::Exited(code) => break Some(code),
            }
            if attended.elapsed() >= TICK {
                self.check_cancellation()?;
                let is_late = seconds.is_some_and(|limit| began.elapsed().as_secs() >= limit.get());
                if is_late || watcher.is_over(&mut child)? {
                    break None;
                }
                attended = Instant::now();
            }
        };
        drop(child);
        let output = self.worker.keys.mask_bytes(output.into_bytes());
        self.require_space(&output)?;
        Ok(Watched { exit, output, millis: millis_since(began) })
    }

    /// What a child did on a full disk says nothing about the work, so it must not become a result.
    fn require_space(&self, output: &[u8]) -> Result<(), Error> {
        // A tool that met a full disk may have removed what it had written.
        let complains =
            output.utf8_chunks().any(|text| text.valid().contains("No space left on device"));
        let least = if complains { 256 << 20 } else { 64 << 10 };
        let is_full = |dir: &PathBuf| {
            let disk = rustix::fs::statvfs(dir).ok().filter(|disk| disk.f_blocks > 0);
            disk.is_some_and(|disk| disk.f_bavail.saturating_mul(disk.f_frsize) < least)
        };
        let full = [self.trees().to_owned(), std::env::temp_dir()].into_iter().find(is_full);
        full.map_or(Ok(()), |dir| Err(Error::DiskFull(dir)))
    }
}

pub(crate) fn millis_since(began: Instant) -> u64 {
    began.elapsed().as_millis().try_into().unwrap_or(u64::MAX)
}
