//! What can go wrong outside the process's own judgement.

use std::io;
use std::path::{Path, PathBuf};

use munjigi_flow::Halt;
use munjigi_protocol::{Choice, QuestionId, Reason, RunId, StepKey, reasons};

reasons! {
    #[derive(Debug, thiserror::Error)]
    pub enum Error: "run" {
        Git(#[from] error: munjigi_git::Error) = "{error}",
        Worker(error: munjigi_worker::Error) = "{error}",
        Workers(#[from] error: crate::WorkersError) = "{error}",
        Diverged(key: Box<StepKey>) =
            "the log has a step, {key}, that the process does not come to",
        Io { path: PathBuf, source: io::Error } = "{path}: {source}",
        Log(#[from] error: munjigi_durable::Error) = "{error}",
        SettingsChanged(path: PathBuf) = "{path} changed during an agent's turn",
        Elsewhere(branch: String) =
            "the run builds on your uncommitted work on `{branch}`, and the checkout has left \
            that branch",
        BadNote(why: Reason) = "{why}",
        CheckoutMoved { name: String, path: PathBuf } =
            "the checkout of {name} is no longer at {path}",
        Moved(path: PathBuf) = "the repository has left {path} during the run",
        DesignUnreadable { path: PathBuf, source: io::Error, last_read: Option<PathBuf> } =
            "cannot read the design {path}: {source}",
        SettledUnreadable { path: PathBuf, why: String } = "{path} is damaged: {why}",
        QueueUnreadable { path: PathBuf, why: String } = "{path} is damaged: {why}",
        NoRuns = "there are no runs in this repository",
        NoSuchRun { name: String, known: Vec<RunId> } = "no run is named `{name}`",
        WhichRun(runs: Vec<RunId>) = "more than one run could be meant",
        Live(run: RunId) = "another munjigi process is driving {run}",
        Survivors(run: RunId) = "processes that {run} started earlier are still running",
        Ended(run: RunId) = "{run} has ended",
        NoSuchQuestion(id: QuestionId) = "no open question is named `{id}`",
        AlreadyAnswered(id: QuestionId) = "{id} has been answered already",
        NotOffered { given: String, options: Vec<Choice> } =
            "`{given}` is not an option of this question",
        NoteNeeded(option: Choice) = "`{option}` needs a note",
        Outdated(id: QuestionId) =
            "the design or roster has changed since {id} was asked, so an answer would not count",
    }
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}

/// A fault of git or of the log is the same fault, whoever met it.
impl From<munjigi_worker::Error> for Error {
    fn from(error: munjigi_worker::Error) -> Self {
        match error {
            munjigi_worker::Error::Git(error) => Self::Git(error),
            munjigi_worker::Error::Blob(error) => Self::Log(error),
            other => Self::Worker(other),
        }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}
