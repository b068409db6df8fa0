//! Running the `gh` program.

use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use munjigi_protocol::{Size, ToReason};

use super::ForgeError;
use crate::{LOCATION_VARIABLES, Repository, complaint, lossy, scratch_file};

/// The variables that keep `gh` from asking, and its output plain. `None` removes one.
pub const ENVIRONMENT: [(&str, Option<&str>); 7] = [
    ("GH_PROMPT_DISABLED", Some("1")),
    ("GH_NO_UPDATE_NOTIFIER", Some("1")),
    ("NO_COLOR", Some("1")),
    ("CLICOLOR_FORCE", None),
    ("GH_FORCE_TTY", None),
    ("GH_DEBUG", None),
    ("DEBUG", None),
];
/// `gh` has no limit of its own, and GitHub gives a request up after ten seconds.
const TIME_TO_REPLY: Duration = Duration::from_secs(60);

pub struct Printed {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Whoever runs `gh`, and waits between requests.
pub trait Runner {
    /// Runs `command` in the checkout, with [`ENVIRONMENT`].
    fn run(&self, command: &[&str], input: &str) -> Result<Printed, ForgeError>;

    fn wait(&self, length: Duration) -> Result<(), ForgeError>;

    /// How long one request may wait for rate limits in all.
    fn patience(&self) -> Duration;
}

/// Outside a run, where a person waits and Ctrl-C ends the process.
impl Runner for Repository {
    fn run(&self, words: &[&str], input: &str) -> Result<Printed, ForgeError> {
        let not_run = |error: io::Error| ForgeError::NoGh(error.to_reason());
        let mut command = Command::new("gh");
        command.args(words.iter().skip(1)).current_dir(&self.root);
        for (name, value) in LOCATION_VARIABLES.map(|it| (it, None)).into_iter().chain(ENVIRONMENT)
        {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let input = scratch_file(input.as_bytes()).map_err(|it| ForgeError::NoGh(it.into()))?;
        let errors = tempfile::tempfile().map_err(not_run)?;
        command.stdin(input).stdout(Stdio::piped()).stderr(errors.try_clone().map_err(not_run)?);
        let mut child = command.spawn().map_err(not_run)?;

        let (stdout, (sender, receiver)) = (child.stdout.take(), mpsc::channel());
        thread::spawn(move || stdout.map(|it| sender.send(Size::FORGE_REPLY.read(it))));
        let stdout = match receiver.recv_timeout(TIME_TO_REPLY) {
            Ok(read) => read.map_err(|why| ForgeError::BadReply(why.to_reason())),
            Err(_) => Err(ForgeError::NoReply(TIME_TO_REPLY.as_secs())),
        };
        if stdout.is_err() {
            child.kill().map_err(not_run)?;
        }
        let exit = child.wait().map_err(not_run)?.code().unwrap_or(1);
        let stderr = complaint(&errors, 0).map_err(not_run)?;
        Ok(Printed { exit, stdout: lossy(&stdout?), stderr })
    }

    fn wait(&self, length: Duration) -> Result<(), ForgeError> {
        thread::sleep(length);
        Ok(())
    }

    fn patience(&self) -> Duration {
        Duration::from_secs(10)
    }
}
