//! The `munjigi-temporal dispatch` that carries one engine's steps to the server.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread;

use futures_channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use munjigi_protocol::config::Workers;
use munjigi_wire::{Request, State, Step, StepId, Update};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{WorkersError, build};
use crate::Error;

const PROGRAM: &str = "munjigi-temporal";

/// Who waits for news of each step. `None` once the program has ended.
type Listeners = Mutex<Option<HashMap<StepId, UnboundedSender<State>>>>;

pub(crate) struct Dispatcher {
    pub(crate) address: String,
    child: Child,
    errors: File,
    listeners: Arc<Listeners>,
}

/// The two programs are installed together, in a folder that need not be on `PATH`.
pub(crate) fn find_program(munjigi: &Path) -> Result<PathBuf, WorkersError> {
    let beside = |_| which::which(munjigi.with_file_name(PROGRAM));
    which::which(PROGRAM).or_else(beside).map_err(|_| WorkersError::NoProgram)
}

impl Dispatcher {
    pub(crate) fn new(munjigi: &Path, workers: &Workers) -> Result<Self, Error> {
        let (program, address) =
            (find_program(munjigi)?, workers.temporal.clone().unwrap_or_default());
        let mut command = Command::new(&program);
        command.args(["dispatch", &format!("--address={address}")]);
        command.arg(format!("--silence={}", workers.silence_seconds));
        // Ctrl-C must not reach it, since it then has the steps to stop.
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut start = || -> io::Result<_> {
            let errors = tempfile::tempfile()?;
            Ok((command.stderr(errors.try_clone()?).spawn()?, errors))
        };
        let (mut child, errors) = start().map_err(Error::at(&program))?;
        let listeners = Arc::new(Mutex::new(Some(HashMap::new())));
        if let Some(output) = child.stdout.take() {
            let listeners = Arc::clone(&listeners);
            thread::spawn(move || pass_on(output, &listeners));
        }
        Ok(Self { address, child, errors, listeners })
    }

    /// Starts the step, or joins it. If its news ends before it has, see [`Self::last_words`].
    pub(crate) fn start(
        &self,
        id: &str,
        worker: Option<String>,
        order: Value,
    ) -> UnboundedReceiver<State> {
        let (sender, news) = unbounded();
        if let Some(listeners) = &mut *self.listeners.lock() {
            listeners.insert(id.to_owned(), sender);
        }
        self.tell(&Request::Start(Step { id: id.to_owned(), build: build(), worker, order }));
        news
    }

    pub(crate) fn stop(&self, id: &str) {
        self.tell(&Request::Stop(id.to_owned()));
    }

    /// A program that has ended is noticed by its output.
    fn tell(&self, request: &Request) {
        if let Some(mut input) = self.child.stdin.as_ref() {
            let _ = input.write_all(format!("{}\n", json!(request)).as_bytes());
        }
    }

    pub(crate) fn last_words(&self) -> WorkersError {
        let (mut errors, mut said) = (&self.errors, Vec::new());
        let _ = errors.rewind().and_then(|()| errors.take(4000).read_to_end(&mut said));
        WorkersError::ProgramEnded(String::from_utf8_lossy(&said).trim().to_owned())
    }
}

fn pass_on(output: impl Read, listeners: &Listeners) {
    let lines = BufReader::new(output).lines().map_while(Result::ok);
    for Update { id, state } in lines.map_while(|line| serde_json::from_str(&line).ok()) {
        let mut listeners = listeners.lock();
        let Some(listeners) = &mut *listeners else { return };
        let is_last = matches!(state, State::Done { .. } | State::Failed(_));
        let is_heard = listeners.get(&id).is_some_and(|it| it.unbounded_send(state).is_ok());
        if is_last || !is_heard {
            listeners.remove(&id);
        }
    }
    *listeners.lock() = None;
}

impl Drop for Dispatcher {
    /// It holds nothing that the server lacks.
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
