//! Errors as the person meets them: the cause, and the way out.

use munjigi_engine::{Error, LogError};
use munjigi_guard::Error as GuardError;

use crate::output::Exit;
use crate::wording::listed;

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) exit: Exit,
    pub(crate) message: String,
    pub(crate) hints: Vec<String>,
}

impl Failure {
    pub(crate) fn bad_input(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { exit: Exit::BadInput, message: message.into(), hints: vec![hint.into()] }
    }

    pub(crate) fn failed(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { exit: Exit::Failed, ..Self::bad_input(message, hint) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        let exit = match error {
            Error::Git { .. }
            | Error::Io { .. }
            | Error::Log(_)
            | Error::Survivors(_)
            | Error::DiskFull(_) => Exit::Failed,
            _ => Exit::BadInput,
        };
        Self { exit, message: error.to_string(), hints: way_out(error).into_iter().collect() }
    }
}

impl From<GuardError> for Failure {
    fn from(error: GuardError) -> Self {
        let message = error.to_string();
        match error {
            GuardError::Refused { remedy, .. } => Self::bad_input(message, remedy),
            GuardError::NotInstalled(_) => Self::bad_input(message, "run `munjigi install`"),
            GuardError::Unreadable { .. } => {
                Self::bad_input(message, "nothing was changed; mend that, or see `munjigi doctor`")
            }
            GuardError::Io { .. } | GuardError::Log(_) => {
                Self::failed(message, "`munjigi doctor` says how to mend the guard")
            }
        }
    }
}

fn way_out(error: &Error) -> Option<String> {
    Some(match error {
        Error::Git { .. } => return None,
        Error::Io { .. } | Error::Log(LogError::Io { .. }) => {
            "check the folder's permissions and the free space".into()
        }
        Error::ServiceDown(_) => "start it, or correct `services` under [project]".into(),
        Error::Elsewhere(branch) => format!("`git switch {branch}`"),
        Error::BadNote(_) => {
            "name folders from the repository's root, as in --note \"src/ docs/\"".into()
        }
        Error::DiskFull(_) => "free some space".into(),
        Error::NoSuchCommit(_) => {
            "name one as git does, such as HEAD; `git fetch` may bring it".into()
        }
        Error::NoGit(_) => "install git 2.32 or later, and see that it is on PATH".into(),
        Error::NoGh(_) => "install the GitHub CLI, and log in with `gh auth login`".into(),
        Error::Gh(_) => "check the number, and that `gh auth status` is content".into(),
        Error::Log(LogError::TooNew { .. }) => "upgrade munjigi".into(),
        Error::Log(_) => "nothing in this run can be trusted; restore the file, or delete the \
            run's folder. Its work is on the branches that `git branch --list 'munjigi/*'` shows"
            .into(),
        Error::Agent(unavailable) => unavailable.remedy.clone(),
        Error::NoSandbox(_) => {
            "Linux 5.19 with Landlock on has one; \"auto\" goes on without".into()
        }
        Error::NeverWritable(_) => {
            "give an absolute path that neither holds nor lies in the checkout, \
            its git folder or munjigi's own"
                .into()
        }
        Error::SettingsChanged(_) => {
            "it says what the agent program runs, so read it before you go on".into()
        }
        Error::UnknownAgent(name) => format!("define [agents.{name}], or correct [roles]"),
        Error::NotACheckout(_) => "run munjigi in your project, after `git init` if need be".into(),
        Error::NoCommits => "commit the project first: `git add -A && git commit`".into(),
        Error::DetachedHead => {
            "`git switch BRANCH`, or start one here: `git switch -c NAME`".into()
        }
        Error::Busy("bisect") => "end it with `git bisect reset`".into(),
        Error::Busy(what) => {
            format!("finish it with `git {what} --continue`, or `git {what} --abort`")
        }
        Error::NoIdentity => "set user.name and user.email with `git config --global`".into(),
        Error::BranchGone(branch) => format!("make it again with `git branch {branch} COMMIT`"),
        Error::BranchInTheWay => "rename it: `git branch -m munjigi NAME`".into(),
        Error::SubmoduleBehind { .. } => "run `git submodule update --init --recursive`".into(),
        Error::DesignUnreadable { last_read, .. } => match last_read {
            Some(copy) => format!("put it back; the text last read is in {}", copy.display()),
            None => "put it back".into(),
        },
        Error::SettledUnreadable { .. } => {
            "mend it, or delete it, and settled proposals come back".into()
        }
        Error::NoRuns => "start one with `munjigi run \"what you want\"`".into(),
        Error::NoSuchRun { known, .. } if known.is_empty() => "there are no runs here".into(),
        Error::NoSuchRun { known: runs, .. } | Error::WhichRun(runs) => {
            format!("name one of: {}", listed(runs))
        }
        Error::Live(run) => {
            format!("`munjigi status {run}` shows it; `munjigi abort {run}` ends it")
        }
        Error::Survivors(_) => "they are being ended; try again in a moment".into(),
        Error::Ended(run) => format!("`munjigi status {run}` shows how"),
        Error::NoSuchQuestion(_) => "`munjigi status` lists the open questions".into(),
        Error::AlreadyAnswered(_) => "go on with `munjigi resume`, or `munjigi abort`".into(),
        Error::NotOffered { options, .. } => {
            format!("answer one of: {}; your own words go in --note", listed(options))
        }
        Error::NoteNeeded(_) => "add --note \"your words\"".into(),
        Error::Outdated(_) => "`munjigi resume` asks again about the new text".into(),
    })
}
