//! Why git or gh could not do what was asked.

use std::io;
use std::path::{Path, PathBuf};

use munjigi_protocol::reasons;

use crate::forge::{Blocker, ForgeError};

reasons! {
    #[derive(Debug, thiserror::Error)]
    pub enum Error: "git" {
        NoGit(error: io::Error) = "cannot run git: {error}",
        Forge(#[from] error: ForgeError) = "{error}",
        Blocked(#[from] why: Blocker) = "{why}",
        Git { command: String, stderr: String } = "git {command} failed: {stderr}",
        Io { path: PathBuf, source: io::Error } = "{path}: {source}",
        NoSuchCommit(name: String) = "`{name}` names no commit",
        NotACheckout(said: String) = "git finds no checkout here: {said}",
        NoCommits = "the repository has no commits yet",
        DetachedHead = "HEAD is detached, so there is no branch to land on",
        Busy(operation: &'static str) = "a {operation} is in progress",
        NoIdentity = "git does not know who you are, so it could not commit the change",
        BranchGone(branch: String) =
            "the branch `{branch}`, which the run started from, no longer exists",
        BranchInTheWay =
            "the branch `munjigi` is in the way of the branches `munjigi/…` that runs use",
        SubmoduleBehind { path: String, commit: String } =
            "the submodule {path} lacks the commit {commit}",
    }
}

impl Error {
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}

reasons! {
    /// Reasons that are part of an error, of an obstacle to landing, or of a leak.
    pub(crate) enum Detail: "git" {
        NotMoved = "it did not move",
        CommitMessage = "the commit message",
        SecretFile = "a file whose name says that it holds secrets",
    }
}
