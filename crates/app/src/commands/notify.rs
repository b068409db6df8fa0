//! The `notify` command of the configuration, which calls a person who has turned away.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use crate::store::write_whole;
use crate::{Failure, Summary, folders};

/// The port of `munjigi ui`. It spells MUNJ on a telephone, and no usual development server has it.
pub const DEFAULT_PORT: u16 = 6865;
/// The file, in the person's own folder, that says where `munjigi ui` was last to be reached.
const ORIGIN_FILE: &str = "ui-origin";

const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum Alert {
    /// Holds the kind of the question.
    Question(&'static str),
    Stopped,
    Ended,
}

/// Runs the command, if there is one and the person has confirmed it. `message` must hold no
/// agent's text.
pub fn notify(summary: &Summary, alert: Alert, message: &str) -> io::Result<()> {
    let Some(line) = summary.config.notify.as_ref().filter(|_| summary.is_confirmed) else {
        return Ok(());
    };
    let event = match alert {
        Alert::Question(_) => "question",
        Alert::Stopped => "stopped",
        Alert::Ended => "ended",
    };
    let mut command = Command::new("sh");
    command.args(["-c", line]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command.env("MUNJIGI_RUN", summary.run.id.as_str()).env("MUNJIGI_EVENT", event);
    let origin = folders::state().and_then(|it| fs::read_to_string(it.join(ORIGIN_FILE)).ok());
    let origin = origin.unwrap_or_else(|| format!("http://127.0.0.1:{DEFAULT_PORT}"));
    command.env("MUNJIGI_URL", origin + &summary.run.address());
    let (mut child, began) = (command.env("MUNJIGI_MESSAGE", message).spawn()?, Instant::now());
    while began.elapsed() < TIMEOUT {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(io::Error::other(status.to_string())),
            None => thread::sleep(Duration::from_millis(10)),
        }
    }
    child.kill().and_then(|()| child.wait())?;
    Err(io::ErrorKind::TimedOut.into())
}

/// Has the links that the command is given from now on begin with `origin`.
pub fn link_to(origin: &str) -> Result<(), Failure> {
    let file = folders::state().ok_or(Failure::NoStateFolder)?.join(ORIGIN_FILE);
    Ok(write_whole(&file, origin)?)
}
