//! Where a change goes once it is approved: a remote, a pull request, a deployment.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::config::{Project, ProjectCheck};
use crate::{
    CheckId, CommandResult, Comment, Commit, Found, Gate, Leak, ObjectId, Reason, SliceId,
    StackEntry, ThreadReply, UnconfirmedConfig,
};

/// How far a change may go, lowest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// On the branch that the run started from.
    #[default]
    Commit,
    /// On a branch of its own. So is a change that goes further.
    Branch,
    Push,
    PullRequest,
    Merge,
    Deploy,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remote {
    pub name: String,
    /// Without any user or password.
    pub url: String,
    /// What GitHub calls it. The URL may have an SSH alias for the host, or a name from before the
    /// repository was renamed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hosted: Option<Box<Hosted>>,
    /// The repository whose issues and pull requests are meant, if this one is a fork of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upstream: Option<Box<Remote>>,
}

/// A repository on GitHub, as it was when the run started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hosted {
    pub host: String,
    /// `owner/name`.
    pub name: String,
    /// A commit that it or its upstream was seen to have, though no ref here may say so.
    pub seen: Option<ObjectId>,
    /// The branch of the pull request that the run adds to. The local one may have another name.
    pub branch: Option<String>,
}

impl Hosted {
    pub fn new(host: String, name: &str) -> Self {
        Self { host, name: name.to_owned(), seen: None, branch: None }
    }
}

impl Remote {
    pub fn new(name: &str, url: &str) -> Self {
        let url = match url.split_once("://") {
            Some((scheme, rest)) => {
                let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
                format!("{scheme}://{}{path}", host.rsplit('@').next().unwrap_or(host))
            }
            None => url.to_owned(),
        };
        Self { name: name.to_owned(), url, hosted: None, upstream: None }
    }

    /// A repository that has no remote here. Git takes its URL in the place of a name.
    pub fn unnamed(url: &str) -> Self {
        let remote = Self::new("", url);
        Self { name: remote.url.clone(), ..remote }
    }

    /// The repository called `name` on the same host, reached in the same way.
    pub fn beside(&self, name: &str) -> Self {
        let own = self.written_address().and_then(|(_, own)| self.url.rsplit_once(own));
        Self::unnamed(&format!("{}{name}.git", own.map_or("", |(start, _)| start)))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.address().is_some_and(|(_, own)| own.eq_ignore_ascii_case(name))
    }

    /// The branch there that the branch `local` is pushed to.
    pub fn branch_for<'a>(&'a self, local: &'a str) -> &'a str {
        self.hosted.as_ref().and_then(|it| it.branch.as_deref()).unwrap_or(local)
    }

    /// The repository that has the issues, the pull requests and the branches that those are for.
    pub fn asked(&self) -> &Self {
        self.upstream.as_deref().unwrap_or(self)
    }

    /// The host and `owner/name`, unless the remote is a folder.
    pub fn address(&self) -> Option<(&str, &str)> {
        let hosted = self.hosted.as_ref().map(|it| (it.host.as_str(), it.name.as_str()));
        hosted.or_else(|| self.written_address())
    }

    /// The host and `owner/name` as the URL has them.
    pub fn written_address(&self) -> Option<(&str, &str)> {
        let (host, path) = match self.url.split_once("://") {
            Some((_, rest)) => rest.split_once('/')?,
            None => self.url.split_once(':')?,
        };
        let host = host.rsplit('@').next()?.split(':').next()?;
        let name = path.trim_matches('/').trim_end_matches(".git");
        (!host.is_empty() && name.matches('/').count() == 1).then_some((host, name))
    }
}

/// Another repository, as it was when the run started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkout {
    /// `owner/name`.
    pub name: String,
    pub root: PathBuf,
    pub branch: String,
    pub base: Commit,
    pub remote: Option<Remote>,
    pub project: Project,
    pub checks: BTreeMap<CheckId, ProjectCheck>,
    pub unconfirmed: Option<UnconfirmedConfig>,
    pub found: Found,
}

/// One act that others can see, exactly as it would be done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Publication {
    pub remote: Remote,
    pub branch: String,
    pub commit: ObjectId,
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Act {
    /// `own_commits` counts the person's commits below the change that the push would publish too.
    Push {
        own_commits: usize,
        /// The suspected secrets in those commits.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        leaks: Vec<Leak>,
    },
    PullRequest {
        into: String,
        title: String,
        body: String,
    },
    /// The merge is made only if `into` is still at `base` on the remote, since no other result has
    /// been checked.
    Merge {
        url: String,
        into: String,
        base: ObjectId,
        /// The checks that fail on the pull request, and on `into` too.
        failing: Vec<String>,
    },
    /// Hands the merge to the merge queue of `into`.
    Enqueue {
        url: String,
        into: String,
        failing: Vec<String>,
    },
    Comments {
        pull_request: u64,
        comments: Vec<Comment>,
    },
    Replies {
        pull_request: u64,
        replies: Vec<ThreadReply>,
    },
}

impl Act {
    pub fn gate(&self) -> Gate {
        match self {
            Self::Push { .. } => Gate::Push,
            Self::PullRequest { .. } => Gate::PullRequest,
            Self::Merge { .. } | Self::Enqueue { .. } => Gate::Merge,
            Self::Comments { .. } => Gate::Comments,
            Self::Replies { .. } => Gate::Replies,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deliverable {
    /// The remote to push to, with the repository that is asked.
    To(Remote),
    No(Reason),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Published {
    /// It was published at this address.
    At(String),
    Refused(Reason),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deployed {
    Ran(CommandResult),
    /// The command was started, but munjigi stopped before it ended.
    Unknown,
}

/// How far the slices of one repository have gone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shipment {
    /// `None` for the run's own repository.
    pub repository: Option<String>,
    pub slices: Vec<SliceId>,
    pub branch: String,
    pub commits: Vec<ObjectId>,
    /// Whether `branch` is the one that the run started from there.
    pub is_landed: bool,
    pub pushed_to: Option<String>,
    pub pull_request: Option<String>,
    pub is_merged: bool,
    pub applied: Vec<SliceId>,
    pub not_applied: Vec<SliceId>,
    /// Set for a slice that is delivered by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_stack: Option<StackEntry>,
    /// The slices for want of which this one has not gone as far as it might.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waits_for: Vec<SliceId>,
}

#[cfg(test)]
mod tests {
    use super::Remote;

    #[test]
    fn a_remote_has_an_address_and_keeps_no_password() {
        for url in [
            "https://dev:hunter2@github.com/acme/app.git",
            "git@github.com:acme/app.git",
            "ssh://git@github.com:22/acme/app/",
        ] {
            let remote = Remote::new("origin", url);
            assert_eq!(remote.address(), Some(("github.com", "acme/app")), "{url}");
            assert!(!remote.url.contains("hunter2"));
        }
        for folder in ["/srv/app.git", "file:///srv/app.git", "../app"] {
            assert_eq!(Remote::new("origin", folder).address(), None, "{folder}");
        }
    }
}
