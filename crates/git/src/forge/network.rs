//! Among a project's forks, which repository is pushed to and which is asked.

use munjigi_protocol::{Hosted, Remote};
use serde_json::Value;

use super::{Blocker, Forge, ForgeError, text};
use crate::Error;
use crate::remotes::{Remotes, real_host};

/// A repository, with what GitHub says of it.
#[derive(Clone)]
pub(super) struct Located {
    pub(super) remote: Remote,
    facts: Value,
}

pub(super) struct Network {
    pub(super) pushed: Located,
    /// `None` if the same repository is asked.
    upstream: Option<Located>,
    remotes: Remotes,
}

impl Located {
    pub(super) fn name(&self) -> String {
        text(&self.facts["full_name"])
    }

    pub(super) fn is_archived(&self) -> bool {
        self.facts["archived"] == true
    }

    /// For an app's token, as in a workflow, GitHub denies every permission here, whatever it has.
    pub(super) fn is_read_only(&self) -> bool {
        let permissions = &self.facts["permissions"];
        permissions["pull"] == true && permissions["push"] == false
    }

    fn is_related_to(&self, other: &Self) -> bool {
        let root = |it: &Self| it.facts.get("source").unwrap_or(&it.facts)["full_name"].clone();
        root(self) == root(other)
    }
}

impl Network {
    pub(super) fn asked(&self) -> &Located {
        self.upstream.as_ref().unwrap_or(&self.pushed)
    }

    pub(super) fn remote(&self) -> Remote {
        let upstream = self.upstream.as_ref().map(|it| Box::new(it.remote.clone()));
        Remote { upstream, ..self.pushed.remote.clone() }
    }

    fn push_to(&mut self, other: Located) {
        let asked = self.asked().clone();
        self.upstream = Some(asked).filter(|asked| asked.name() != other.name());
        self.pushed = other;
    }

    /// The remote for the repository called `name`. If there is none, it is reached in the same way
    /// as the one that is pushed to.
    fn remote_called(&self, name: &str) -> Remote {
        let known = self.remotes.all().find(|remote| remote.is_called(name));
        known.unwrap_or_else(|| self.pushed.remote.beside(name))
    }
}

impl Forge<'_> {
    /// `remote`, with what GitHub calls it and with the repository that is asked.
    pub fn locate(self, remote: &Remote) -> Result<Remote, Error> {
        Ok(self.network(remote)?.remote())
    }

    /// The repository that is asked is the default of `gh`, if the person has set one. Otherwise a
    /// fork stands for its parent, unless it is a project of its own: one that has issues, and
    /// whose parent is not among the remotes.
    pub(super) fn network(self, remote: &Remote) -> Result<Network, Error> {
        let (pushed, remotes) = (self.located(remote.clone())?, self.repository.remotes()?);
        let parent = pushed.facts["parent"]["full_name"].as_str().filter(|parent| {
            pushed.facts["has_issues"] == false || remotes.all().any(|it| it.is_called(parent))
        });
        let asked = remotes.default_of_gh().or(parent.map(String::from));
        let asked = asked.filter(|name| remote.address().is_some() && !remote.is_called(name));
        let mut network = Network { pushed, upstream: None, remotes };
        if let Some(name) = asked {
            let asked = self.located(network.remote_called(&name))?;
            network.upstream = Some(asked).filter(|it| it.name() != network.pushed.name());
        }
        Ok(network)
    }

    /// Where the person may only read, the branch goes to a fork among the remotes. After
    /// `gh repo fork`, for one, the local branches still follow the upstream.
    pub(super) fn prefer_a_fork(self, network: &mut Network) -> Result<(), Error> {
        let mut others = Vec::from_iter(network.remotes.all().filter(|it| it.address().is_some()));
        others.retain(|it| network.pushed.is_read_only() && it.name != network.pushed.remote.name);
        let host = |remote: &Remote| remote.address().map(|(host, _)| real_host(remote, host));
        others.retain(|it| host(it) == host(&network.pushed.remote));
        for other in others {
            match self.located(other) {
                Ok(it) if !it.is_read_only() && it.is_related_to(&network.pushed) => {
                    network.push_to(it);
                    break;
                }
                Ok(_) | Err(Error::Blocked(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Pushes to the repository called `name` instead.
    pub(super) fn push_to(self, network: &mut Network, name: &str) -> Result<(), Error> {
        if network.pushed.name() != name {
            network.push_to(self.located(network.remote_called(name))?);
        }
        Ok(())
    }

    pub(super) fn require_related(network: &Network) -> Result<(), Blocker> {
        let (pushed, asked) = (&network.pushed, network.asked());
        match pushed.is_related_to(asked) {
            true => Ok(()),
            false => Err(Blocker::Unrelated { pushed: pushed.name(), asked: asked.name() }),
        }
    }

    /// GitHub answers for a renamed repository under its old name too, but not to every request.
    fn located(self, mut remote: Remote) -> Result<Located, Error> {
        let hosted =
            remote.address().map(|(host, name)| Hosted::new(real_host(&remote, host), name));
        remote.hosted = hosted.map(Box::new);
        let forge = Forge { remote: Some(&remote), ..self };
        let facts = match forge.get("") {
            Err(ForgeError::Refused { status: 404, .. }) => {
                return Err(Blocker::NoRepository(forge.name().to_owned()).into());
            }
            other => other?,
        };
        if let (Some(hosted), Some(name)) = (&mut remote.hosted, facts["full_name"].as_str()) {
            name.clone_into(&mut hosted.name);
        }
        Ok(Located { remote, facts })
    }
}
