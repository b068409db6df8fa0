//! munjigi's side of a supervised child.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, kill_process};

use crate::{Rules, descendants, supervisor};

/// The supervisors of one run. Each holds a share of one lock for as long as it lives.
pub struct Supervisors {
    /// The munjigi binary.
    pub program: PathBuf,
    pub lock: PathBuf,
}

/// What to start. The environment is munjigi's own, changed by `env`.
pub struct Launch<'a> {
    pub command: Vec<OsString>,
    pub dir: &'a Path,
    /// A value of `None` removes the variable.
    pub env: BTreeMap<String, Option<OsString>>,
    /// The file that is the child's standard input. With `None` it reads what it is told.
    pub input: Option<&'a Path>,
    /// Sends standard error to standard output, which keeps the two in order.
    pub merge_output: bool,
    /// `None` does not confine it.
    pub rules: Option<Rules>,
}

impl Launch<'_> {
    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.env.insert(name.to_owned(), Some(value.into()));
    }
}

impl Supervisors {
    pub fn start(&self, launch: Launch<'_>) -> io::Result<Child> {
        let (sender, output) = mpsc::sync_channel(4);
        let (stdout, stdout_end) = io::pipe()?;
        forward(stdout, Stream::Stdout, sender.clone());
        let stderr_end = if launch.merge_output {
            stdout_end.try_clone()?
        } else {
            let (stderr, end) = io::pipe()?;
            forward(stderr, Stream::Stderr, sender);
            end
        };

        let mut command = Command::new(&self.program);
        let input = launch.input.unwrap_or(supervisor::RELAY.as_ref());
        command.arg(supervisor::ARGUMENT).arg(&self.lock).arg(input);
        command.args(launch.rules.iter().flat_map(Rules::to_arguments));
        command.arg("--").args(launch.command);
        for (name, value) in launch.env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command.current_dir(launch.dir).env("PWD", launch.dir);
        let supervisor =
            command.stdin(Stdio::piped()).stdout(stdout_end).stderr(stderr_end).spawn()?;
        Ok(Child { supervisor, output })
    }
}

/// Dropping it ends the child and all its descendants, and waits for that.
pub struct Child {
    supervisor: process::Child,
    output: Receiver<(Stream, Vec<u8>)>,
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
        let status = match self.output.recv_timeout(patience) {
            Ok((stream, bytes)) => return Ok(Output::Bytes(stream, bytes)),
            // The supervisor holds both pipes open until it exits.
            Err(RecvTimeoutError::Disconnected) => self.supervisor.wait()?,
            // A process that escaped may hold them for longer.
            Err(RecvTimeoutError::Timeout) => match self.supervisor.try_wait()? {
                None => return Ok(Output::Quiet),
                Some(status) => match self.output.recv_timeout(Duration::from_millis(500)) {
                    Ok((stream, bytes)) => return Ok(Output::Bytes(stream, bytes)),
                    Err(_) => status,
                },
            },
        };
        Ok(Output::Exited(status.code().unwrap_or(-1)))
    }

    /// Writes to the child's standard input. One that has gone is not told.
    pub fn tell(&mut self, text: &str) {
        if let Some(pipe) = &mut self.supervisor.stdin {
            let _ = pipe.write_all(text.as_bytes());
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

fn forward(mut pipe: io::PipeReader, stream: Stream, sender: SyncSender<(Stream, Vec<u8>)>) {
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => break,
                Ok(count) if sender.send((stream, buffer[..count].to_vec())).is_err() => break,
                Ok(_) => {}
            }
        }
    });
}
