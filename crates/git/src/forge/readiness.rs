//! Finding out, before any work is paid for, whether a change could go as far as it is meant to.

use munjigi_protocol::{Commit, ObjectId, Reach, Remote, reasons};
use serde_json::Value;

use super::network::Network;
use super::{Forge, ForgeError, encoded, text};
use crate::Error;

reasons! {
    /// Why a change could not be delivered. Each names its way out.
    #[derive(Debug, thiserror::Error)]
    pub enum Blocker: "blocker" {
        NoRepository(name: String) =
            "GitHub has no repository {name} that your login may see; compare `git remote -v` with \
            `gh auth status`",
        Archived(name: String) = "{name} is archived; unarchive it, or name another remote",
        NoPushRight(name: String) =
            "you may not push to {name}; `gh repo fork --remote` gives you a fork to push to",
        NoMergeRight(name: String) = "you may not merge in {name}; go only as far as `--to pr`",
        Unrelated { pushed: String, asked: String } =
            "{pushed} is no fork of {asked}, so it can send no pull request there; choose the \
            repository with `gh repo set-default`",
        SourceGone(number: u64) = "the fork that pull request {number} came from has been deleted",
        SourceClosed { number: u64, name: String } =
            "you may not push to {name}; the author of pull request {number} can allow edits by \
            maintainers",
        NoBase { branch: String, name: String } =
            "{name} has no branch `{branch}` for a pull request to go into; push it, or start from \
            another",
        BaseAhead { branch: String, name: String } =
            "the change would stand on commits that `{branch}` in {name} lacks, so a merge would \
            give a tree that nobody has checked; push them first",
        CannotPush { url: String, said: String } =
            "git cannot push to {url} without a terminal; if a key needs its passphrase, give that \
            to `ssh-add`, and for HTTPS run `gh auth setup-git`. Git says: {said}",
    }
}

/// Where a change is meant to go.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub remote: &'a Remote,
    /// Whether the person has named the remote, so that no other may take its place.
    pub is_named: bool,
    pub reach: Reach,
    /// The branch that a new pull request would be for.
    pub into: &'a str,
    pub base: &'a Commit,
    /// The pull request that the change adds to.
    pub pull_request: Option<u64>,
}

pub struct Readiness {
    pub remote: Remote,
    /// How many commits of the person's a new pull request would hold beside the change.
    pub own_commits: usize,
}

impl Forge<'_> {
    /// A push alone needs no GitHub.
    pub fn readiness(self, to: Destination<'_>) -> Result<Readiness, Error> {
        let ready = match (to.pull_request, to.reach) {
            (Some(number), _) => self.for_pull_request(to, number)?,
            (None, reach) if reach >= Reach::PullRequest => self.for_new_pull_request(to)?,
            (None, _) => Readiness { remote: to.remote.clone(), own_commits: 0 },
        };
        if to.reach < Reach::Push {
            return Ok(ready);
        }
        match self.repository.try_pushing(&ready.remote, to.base) {
            Err(Error::Git { stderr, .. }) => {
                Err(Blocker::CannotPush { url: ready.remote.url, said: stderr }.into())
            }
            other => other.map(|()| ready),
        }
    }

    fn for_new_pull_request(self, to: Destination<'_>) -> Result<Readiness, Error> {
        let mut network = self.network(to.remote)?;
        if !to.is_named {
            self.prefer_a_fork(&mut network)?;
        }
        Self::require_related(&network)?;
        require_unarchived(&network)?;
        let (branch, name) = (to.into.to_owned(), network.asked().name());
        if network.pushed.is_read_only() {
            return Err(Blocker::NoPushRight(network.pushed.name()).into());
        } else if to.reach >= Reach::Merge && network.asked().is_read_only() {
            return Err(Blocker::NoMergeRight(name).into());
        }

        let mut remote = network.remote();
        let found = Forge { remote: Some(&remote), ..self };
        let found = match found.get(&format!("branches/{}", encoded(&branch))) {
            // GitHub leads from a branch's old name to its new one, but a pull request needs that.
            Ok(found) if found["name"].as_str().is_none_or(|it| it == branch) => found,
            Ok(_) | Err(ForgeError::Refused { status: 404, .. }) => {
                return Err(Blocker::NoBase { branch, name }.into());
            }
            Err(error) => return Err(error.into()),
        };
        if let Some(tip) = found["commit"]["sha"].as_str() {
            let tip =
                self.repository.fetched(remote.asked(), &format!("refs/heads/{branch}"), tip)?;
            let own_commits = self.repository.count_between(&tip, to.base)?;
            if own_commits > 0 && to.reach >= Reach::Merge {
                return Err(Blocker::BaseAhead { branch, name }.into());
            }
            remote.hosted.iter_mut().for_each(|it| it.seen = Some(tip.id.clone()));
            return Ok(Readiness { remote, own_commits });
        }
        Ok(Readiness { remote, own_commits: 0 })
    }

    /// The commits go wherever the pull request comes from, whatever the local branch follows.
    fn for_pull_request(self, to: Destination<'_>, number: u64) -> Result<Readiness, Error> {
        let mut network = self.network(to.remote)?;
        let asking = network.remote();
        let pull = Forge { remote: Some(&asking), ..self }.get(&format!("pulls/{number}"))?;
        let (head, will_push) = (&pull["head"], to.reach >= Reach::Push);
        match &head["repo"]["full_name"] {
            Value::String(source) => self.push_to(&mut network, source)?,
            _ if will_push => return Err(Blocker::SourceGone(number).into()),
            _ => {}
        }
        if will_push {
            require_unarchived(&network)?;
            let is_invited =
                pull["maintainer_can_modify"] == true && !network.asked().is_read_only();
            if network.pushed.is_read_only() && !is_invited {
                return Err(Blocker::SourceClosed { number, name: network.pushed.name() }.into());
            }
        }
        let mut remote = network.remote();
        if let Some(hosted) = &mut remote.hosted {
            hosted.seen = head["sha"].as_str().map(ObjectId::new);
            hosted.branch = Some(text(&head["ref"]));
        }
        Ok(Readiness { remote, own_commits: 0 })
    }
}

fn require_unarchived(network: &Network) -> Result<(), Blocker> {
    let archived = [network.asked(), &network.pushed].into_iter().find(|it| it.is_archived());
    archived.map_or(Ok(()), |it| Err(Blocker::Archived(it.name())))
}
