//! Running `gh` and `git` as the person, within a step.

use std::fs;
use std::time::Duration;

use munjigi_git::forge::{ENVIRONMENT, Forge, ForgeError, Printed, Runner};
use munjigi_protocol::{Remote, Size};

use crate::child::Streams;
use crate::child::credentials::GivenCredentials;
use crate::child::launch::{Needs, WorkingDir};
use crate::child::scratch::Scratch;
use crate::{Error, Execution};

/// GitHub's primary rate limit begins anew each hour.
const PATIENCE: Duration = Duration::from_secs(65 * 60);

impl Execution<'_> {
    /// GitHub, with requests and waits that end when the step is cancelled.
    pub(crate) fn forge<'a>(&'a self, remote: &'a Remote) -> Forge<'a> {
        Forge { repository: self.repository(), remote: Some(remote), runner: self }
    }

    /// Runs `command` unconfined in the checkout. `None` if it takes longer than a check may.
    pub(super) fn as_the_person(
        &self,
        command: &[&str],
        input: &str,
        variables: &[(&str, Option<&str>)],
    ) -> Result<Option<Printed>, Error> {
        let scratch = Scratch::new()?;
        let file = scratch.private.join("input");
        fs::write(&file, input).map_err(Error::at(&file))?;
        let (checkout, nothing_withheld) =
            (WorkingDir::Empty(&self.repository().root), GivenCredentials::default());
        let mut launch = self.launch(checkout, &scratch, &Needs::default(), &nothing_withheld)?;
        launch.command = command.iter().map(Into::into).collect();
        launch
            .env
            .extend(variables.iter().map(|(name, it)| (name.to_string(), it.map(Into::into))));
        (launch.input, launch.rules) = (Some(file.as_path()), None);
        let mut reply = Streams::new(Size::FORGE_REPLY.bytes() as usize);
        let exit = self.watch(launch, Some(self.config().limits.check_seconds), &mut reply)?.exit;
        let (stdout, stderr) = (reply.stdout.into_text(), reply.stderr.into_text());
        Ok(exit.map(|exit| Printed { exit, stdout, stderr }))
    }
}

impl Runner for Execution<'_> {
    fn run(&self, command: &[&str], input: &str) -> Result<Printed, ForgeError> {
        let printed = self.as_the_person(command, input, &ENVIRONMENT).map_err(not_run)?;
        printed.ok_or(ForgeError::NoReply(self.config().limits.check_seconds.get()))
    }

    fn wait(&self, length: Duration) -> Result<(), ForgeError> {
        self.wait_for("GitHub", length).map_err(not_run)
    }

    fn patience(&self) -> Duration {
        PATIENCE
    }
}

fn not_run(error: Error) -> ForgeError {
    match error {
        Error::Cancelled => ForgeError::Cancelled,
        other => ForgeError::NoGh(other.into()),
    }
}
