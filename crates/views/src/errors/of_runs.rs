//! What can go wrong while a run is driven, read or answered, each with its hint.

use munjigi_app::{Error, ForgeError, GitError, LogError, WorkerError};

use super::{Explain, Explanation, broken};
use crate::{Messages, listed, say};

impl Explain for Error {
    fn explain(&self, words: Messages) -> Explanation {
        let hint = match self {
            Self::Git(error) => return error.explain(words),
            Self::Worker(error) => return error.explain(words),
            Self::Workers(error) => return error.explain(words),
            Self::Log(error) => return of_log(error, words),
            Self::Io { .. } => return broken(self, [say!(words, "hint-io")], words),
            Self::Diverged(_) => return broken(self, [say!(words, "hint-diverged")], words),
            Self::Survivors(_) => return broken(self, [say!(words, "hint-survivors")], words),
            Self::SettingsChanged(_) => say!(words, "hint-settings"),
            Self::Elsewhere(branch) => format!("`git switch {branch}`"),
            Self::BadNote(_) => say!(words, "hint-folders"),
            Self::CheckoutMoved { .. } => say!(words, "hint-checkout-moved"),
            Self::Moved(_) => say!(words, "hint-moved"),
            Self::DesignUnreadable { last_read: Some(copy), .. } => {
                say!(words, "hint-put-back-from", path = copy)
            }
            Self::DesignUnreadable { .. } => say!(words, "hint-put-back"),
            Self::SettledUnreadable { .. } => say!(words, "hint-settled"),
            Self::QueueUnreadable { .. } => say!(words, "queue-damaged-hint"),
            Self::NoRuns => say!(words, "hint-start-one"),
            Self::NoSuchRun { known, .. } if known.is_empty() => say!(words, "hint-no-runs"),
            Self::NoSuchRun { known: runs, .. } | Self::WhichRun(runs) => {
                say!(words, "hint-name-one", names = listed(runs))
            }
            Self::Live(run) => say!(words, "hint-live", run),
            Self::Ended(run) => say!(words, "hint-ended", run),
            Self::NoSuchQuestion(_) => say!(words, "hint-questions"),
            Self::AlreadyAnswered(_) => say!(words, "hint-answered"),
            Self::NotOffered { options, .. } => {
                say!(words, "hint-options", options = listed(options))
            }
            Self::NoteNeeded(_) => say!(words, "hint-note"),
            Self::Outdated(_) => say!(words, "hint-outdated"),
        };
        Explanation::bad_input(words.reason(self), hint)
    }
}

impl Explain for GitError {
    fn explain(&self, words: Messages) -> Explanation {
        let hint = match self {
            Self::Io { .. } => return broken(self, [say!(words, "hint-io")], words),
            Self::Git { .. } => return broken(self, [], words),
            Self::NoGit(_) => say!(words, "hint-git"),
            Self::Forge(ForgeError::NoGh(_)) => say!(words, "hint-install-gh"),
            Self::Forge(ForgeError::NotLoggedIn(host)) => say!(words, "hint-gh-login", host),
            Self::Forge(error) if error.is_passing() => say!(words, "hint-gh-later"),
            Self::Forge(_) => say!(words, "hint-gh"),
            Self::Blocked(_) => say!(words, "hint-blocked"),
            Self::NoSuchCommit(_) => say!(words, "hint-commit"),
            Self::NotACheckout(_) => say!(words, "hint-checkout"),
            Self::NoCommits => say!(words, "hint-no-commits"),
            Self::DetachedHead => say!(words, "hint-detached"),
            Self::Busy("bisect") => say!(words, "hint-bisect"),
            Self::Busy(what) => say!(words, "hint-busy", what),
            Self::NoIdentity => say!(words, "hint-identity"),
            Self::BranchGone(branch) => say!(words, "hint-branch-gone", branch),
            Self::BranchInTheWay => say!(words, "hint-rename"),
            Self::SubmoduleBehind { .. } => say!(words, "hint-submodule"),
        };
        Explanation::bad_input(words.reason(self), hint)
    }
}

impl Explain for WorkerError {
    fn explain(&self, words: Messages) -> Explanation {
        let hint = match self {
            Self::Git(error) => return error.explain(words),
            Self::Blob(error) => return of_log(error, words),
            Self::Cancelled => return broken(self, [], words),
            Self::Io { .. } => return broken(self, [say!(words, "hint-io")], words),
            Self::DiskFull(_) => return broken(self, [say!(words, "hint-disk")], words),
            Self::Agent(agent) => words.reason(&agent.remedy),
            Self::NoSandbox(_) => say!(words, "hint-sandbox"),
            Self::NeverWritable(_) => say!(words, "hint-writable"),
            Self::ServiceDown(_) => say!(words, "hint-service"),
            Self::UnknownAgent(name) => say!(words, "hint-agent", name),
        };
        Explanation::bad_input(words.reason(self), hint)
    }
}

fn of_log(error: &LogError, words: Messages) -> Explanation {
    let hint = match error {
        LogError::Io { .. } => say!(words, "hint-io"),
        LogError::TooNew { .. } => say!(words, "hint-upgrade"),
        _ => say!(words, "hint-log"),
    };
    broken(error, [hint], words)
}
