//! Pushing, and opening and merging a pull request. Each first looks whether it has happened.
//!
//! These run as the person, with their credentials and their pre-push hook, and so unconfined.

mod comments;
mod gh;
mod merge;
mod refusal;
mod watch;

use munjigi_git::forge::{Destination, Forge, ForgeError, Printed, number_of};
use munjigi_protocol::step::{EditPull, TryDelivery};
use munjigi_protocol::{Act, Deliverable, Publication, Published, Reason, Remote};
use munjigi_text::shorten;

use crate::publish::refusal::Refusal;
use crate::{Error, Execution};

enum PublishError {
    Refused(Reason),
    /// The same request may well succeed later.
    Passing(Reason),
    Failed(Error),
}

impl PublishError {
    fn into_refusal(self) -> Result<Reason, Error> {
        match self {
            Self::Refused(why) | Self::Passing(why) => {
                Ok(why.map_verbatim(&|said| shorten(said.trim(), 4000)))
            }
            Self::Failed(error) => Err(error),
        }
    }
}

impl From<Error> for PublishError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<munjigi_git::Error> for PublishError {
    fn from(error: munjigi_git::Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<ForgeError> for PublishError {
    fn from(error: ForgeError) -> Self {
        match error {
            ForgeError::Cancelled => Self::Failed(Error::Cancelled),
            passing if passing.is_passing() => Self::Passing(passing.into()),
            other => Self::Refused(other.into()),
        }
    }
}

fn refuse<T>(why: impl Into<Reason>) -> Result<T, PublishError> {
    Err(PublishError::Refused(why.into()))
}

/// One publication being carried out. Each way to publish gives the address of the result.
struct Publisher<'a> {
    execution: &'a Execution<'a>,
    publication: &'a Publication,
    forge: Forge<'a>,
}

impl Execution<'_> {
    pub(crate) fn edit_pull(&self, request: &EditPull) -> Result<Option<Reason>, Error> {
        let EditPull { remote, url, edit } = request;
        let done = match number_of(url) {
            Some(number) => self.forge(remote).edit_pull_request(number, edit).map_err(Into::into),
            None => refuse(Refusal::NoPullRequest(url)),
        };
        done.err().map(PublishError::into_refusal).transpose()
    }

    pub(crate) fn try_delivery(&self, trial: &TryDelivery) -> Result<Deliverable, Error> {
        let TryDelivery { remote, reach, into, base } = trial;
        let is_named = self.config().delivery.remote.is_some();
        let to = Destination { remote, is_named, reach: *reach, into, base, pull_request: None };
        match self.forge(remote).readiness(to) {
            Ok(ready) => Ok(Deliverable::To(ready.remote)),
            Err(munjigi_git::Error::Forge(ForgeError::Cancelled)) => Err(Error::Cancelled),
            Err(why) => Ok(Deliverable::No(why.into())),
        }
    }

    pub(crate) fn publish(&self, publication: &Publication) -> Result<Published, Error> {
        let forge = self.forge(&publication.remote);
        let publisher = Publisher { execution: self, publication, forge };
        let done = match &publication.act {
            Act::Push { .. } => publisher.push(),
            Act::PullRequest { into, title, body } => {
                let (branch, commit) = (&publication.branch, publication.commit.as_str());
                forge.open_pull_request(branch, commit, into, title, body).map_err(Into::into)
            }
            Act::Merge { url, into, base, .. } => publisher.merge(url, into, base),
            Act::Enqueue { url, into, .. } => publisher.enqueue(url, into),
            Act::Comments { pull_request, comments } => publisher.review(*pull_request, comments),
            Act::Replies { pull_request, replies } => {
                let posted = forge.reply(*pull_request, replies).map_err(Into::into);
                posted.map(|()| format!("{}#{pull_request}", forge.name()))
            }
        };
        match done {
            Ok(place) => Ok(Published::At(place)),
            Err(error) => error.into_refusal().map(Published::Refused),
        }
    }
}

impl Publisher<'_> {
    fn push(&self) -> Result<String, PublishError> {
        let Publication { remote, branch, commit, .. } = self.publication;
        let branch = remote.branch_for(branch);
        let now = self.forge.repository.remote(&self.execution.terms.branch, Some(&remote.name))?;
        if now.is_none_or(|now| now.url != remote.url) {
            return refuse(Refusal::RemoteChanged { name: &remote.name, url: &remote.url });
        }
        if self.execution.tip_on(remote, remote, branch)? != commit.as_str() {
            let push = ["git", "push", "--no-follow-tags", "--recurse-submodules=no", "--"];
            let refspec = format!("{commit}:refs/heads/{branch}");
            self.execution.git(&[&push[..], &[&remote.name, &refspec]].concat())?;
        }
        Ok(remote.url.clone())
    }

    /// The commit that `branch` is at in the repository that pull requests are for.
    fn remote_tip(&self, branch: &str) -> Result<String, PublishError> {
        let remote = &self.publication.remote;
        self.execution.tip_on(remote, remote.asked(), branch)
    }
}

impl Execution<'_> {
    /// The commit that `branch` is at on `remote`, or an empty text if there is no such branch.
    /// `own` is the remote that is pushed to.
    fn tip_on(&self, own: &Remote, remote: &Remote, branch: &str) -> Result<String, PublishError> {
        let (git, name) = (&self.repository().git, format!("refs/heads/{branch}"));
        // Given only the remote's name, git would ask its fetch URL, which may differ from its push
        // URL. An upstream is only fetched from.
        let url =
            |flag| git.run(["remote", "get-url"]).args(flag).args(["--", &remote.name]).text();
        let mut place = remote.name.clone();
        if remote == own && remote.name != remote.url {
            let pushed_to = url(Some("--push"))?;
            place = if pushed_to == url(None)? { place } else { pushed_to };
        }
        let found = self.git(&["git", "ls-remote", "--", &place, &name])?;
        let mut refs = found.lines().filter_map(|line| line.split_once('\t'));
        Ok(refs.find(|(_, other)| *other == name).map_or("", |(id, _)| id).to_owned())
    }

    fn git(&self, command: &[&str]) -> Result<String, PublishError> {
        match self.as_the_person(command, "", &[("GIT_TERMINAL_PROMPT", Some("0"))])? {
            Some(Printed { exit: 0, stdout, .. }) => Ok(stdout),
            Some(Printed { stdout, stderr, .. }) => refuse(Reason::Verbatim(stderr + &stdout)),
            None => refuse(Refusal::NoReply(self.config().limits.check_seconds.get())),
        }
    }
}
