//! munjigi's side of a supervised child.

use std::env;
use std::io::{self, PipeReader, Read, Write};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::time::Duration;

use parking_lot::Mutex;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, kill_process};

use crate::{Launch, descendants, supervisor};

/// The supervisors of one run. Each holds a share of one lock for as long as it lives.
pub struct Supervisors {
    /// The munjigi binary.
    pub program: PathBuf,
    lock: PathBuf,
    /// One that has not yet been told what to start.
    spare: Mutex<Option<Child>>,
}

impl Supervisors {
    pub fn new(program: PathBuf, lock: PathBuf) -> Self {
        Self { program, lock, spare: Mutex::default() }
    }

    pub fn start(&self, launch: Launch<'_>) -> io::Result<Child> {
        let spare =
            self.spare.lock().take().and_then(|mut spare| {
                matches!(spare.supervisor.try_wait(), Ok(None)).then_some(spare)
            });
        let mut child = spare.map_or_else(|| self.spawn(), Ok)?;
        child.write(&launch.into_bytes());
        Ok(child)
    }

    /// Has a supervisor load while the caller waits for something else, so that the next child
    /// starts sooner. If that fails, `start` tries again and reports it.
    pub fn keep_one_ready(&self) {
        let mut spare = self.spare.lock();
        *spare = spare.take().or_else(|| self.spawn().ok());
    }

    fn spawn(&self) -> io::Result<Child> {
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(&self.program);
        command.arg(supervisor::ARGUMENT).arg(&self.lock);
        // The child can read its supervisor's environment, so that must hold no credential.
        command.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        let supervisor =
            command.stdin(Stdio::piped()).stdout(stdout_end).stderr(stderr_end).spawn()?;
        let pipes = vec![(Stream::Stdout, stdout), (Stream::Stderr, stderr)];
        Ok(Child { supervisor, pipes, buffer: vec![0; 64 << 10] })
    }
}

/// Dropping it ends the child and all its descendants, and waits for that.
pub struct Child {
    supervisor: process::Child,
    /// Those that are still open.
    pipes: Vec<(Stream, PipeReader)>,
    buffer: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub enum Output {
    Bytes(Stream, Vec<u8>),
    Quiet,
    /// The child and all its descendants are gone.
    Exited(i32),
}

impl Child {
    pub fn next(&mut self, patience: Duration) -> io::Result<Output> {
        if let Some(output) = self.read(patience)? {
            return Ok(output);
        }
        // The supervisor holds both pipes open until it exits.
        let status = match self.pipes.is_empty() {
            true => Some(self.supervisor.wait()?),
            false => self.supervisor.try_wait()?,
        };
        let Some(status) = status else { return Ok(Output::Quiet) };
        // A process that escaped may hold them for longer.
        let late = self.read(Duration::from_millis(500))?;
        Ok(late.unwrap_or(Output::Exited(status.code().unwrap_or(-1))))
    }

    /// `None` once both pipes have closed, or `patience` has run out.
    fn read(&mut self, patience: Duration) -> io::Result<Option<Output>> {
        let patience = Timespec::try_from(patience).map_err(io::Error::other)?;
        while !self.pipes.is_empty() {
            let pipes = self.pipes.iter().map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN));
            let mut polled = Vec::from_iter(pipes);
            retry_on_intr(|| poll(&mut polled, Some(&patience)))?;
            let Some(ready) = polled.iter().position(|it| !it.revents().is_empty()) else { break };
            // It goes to the back, so that a flood on one pipe does not starve the other.
            let (stream, mut pipe) = self.pipes.remove(ready);
            if let count @ 1.. = pipe.read(&mut self.buffer)? {
                self.pipes.push((stream, pipe));
                return Ok(Some(Output::Bytes(stream, self.buffer[..count].to_vec())));
            }
        }
        Ok(None)
    }

    /// Writes to the child's standard input. One that has gone is not told.
    pub fn tell(&mut self, text: &str) {
        self.write(text.as_bytes());
    }

    fn write(&mut self, bytes: &[u8]) {
        if let Some(pipe) = &mut self.supervisor.stdin {
            let _ = pipe.write_all(bytes);
        }
    }

    pub fn interrupt(&self) {
        let _ = kill_process(Pid::from_child(&self.supervisor), supervisor::INTERRUPT);
    }

    /// The processor time that the child's tree has used.
    pub fn processor_time(&self) -> Duration {
        let processes = descendants::of(Pid::from_child(&self.supervisor));
        processes.iter().map(|process| process.processor_time).sum()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        drop(self.supervisor.stdin.take());
        // Reading on keeps a child that is saying goodbye from blocking on a full pipe.
        while let Ok(Output::Bytes(..) | Output::Quiet) = self.next(Duration::from_millis(50)) {}
    }
}
