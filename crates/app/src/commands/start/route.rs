//! Where a run's change may go: its remote, and the other repositories that a design may name.

use std::collections::BTreeSet;
use std::env;
use std::path::Path;

use munjigi_git::forge::number_of;
use munjigi_protocol::config::Config;
use munjigi_protocol::{Checkout, Commit, Inspection, Reach, Remote, Route, Task};

use super::{Order, Preparation};
use crate::{App, Destination, Failure, Forge, ForgeError, Repository, Warning, folders};

impl Preparation<'_> {
    /// Fails if a change that starts from `base` on `branch` could not go as far as `reach`.
    /// `target` is the branch that its pull request would be for, if that is another.
    pub(super) fn route(
        &self,
        order: &Order,
        (branch, base): (&str, &Commit),
        target: Option<String>,
        reach: Option<Reach>,
    ) -> Result<Route, Failure> {
        let (repository, config, needed) =
            (&self.app.store.repository, self.config, &order.repositories);
        let mut remote = match &order.task {
            Task::Review(Inspection { post_to: Some(_), .. }) => {
                self.app.remote_of(branch, config)?
            }
            _ => repository.remote(branch, config.delivery.remote.as_deref())?,
        };
        if reach >= Some(Reach::Push) && remote.is_none() {
            return Err(Failure::NoRemote);
        }
        let furthest = reach.map(|it| order.cutpoint.map_or(it, |lowest| it.min(lowest)));
        if let Some(remote) = &mut remote {
            let destination = Destination {
                remote,
                is_named: config.delivery.remote.is_some(),
                reach: furthest.unwrap_or_default(),
                into: target.as_deref().unwrap_or(branch),
                base,
                pull_request: order.pull_request.as_deref().and_then(number_of),
            };
            *remote = self.ready_remote(repository, destination)?;
        }
        let repositories = remote.iter().flat_map(|it| [it, it.asked()]);
        let addresses = repositories.flat_map(|it| [it.written_address(), it.address()]).flatten();
        let own_names = BTreeSet::from_iter(addresses.map(|(_, name)| name.to_owned()));
        let mut route = Route {
            reach,
            remote,
            issue: order.issue,
            pull_request: order.pull_request.clone(),
            target,
            own_names: own_names.into_iter().collect(),
            ..Route::default()
        };
        for (name, path) in config.repositories.clone() {
            let reach = furthest.filter(|_| needed.contains(&name)).unwrap_or_default();
            match self.other_checkout(&name, &path, reach) {
                Ok(Some(checkout)) => route.checkouts.push(checkout),
                Ok(None) => route.own_names.push(name),
                Err(why) if needed.contains(&name) => {
                    return Err(Failure::CheckoutUnusable { name, why: why.into() });
                }
                Err(why) => (self.warn)(Warning::CheckoutUnusable { name, why }),
            }
        }
        let is_known = |name| route.knows(name) || config.repositories.contains_key(name);
        match needed.iter().find(|name| !is_known(name.as_str())) {
            Some(name) if needed.len() > 1 => Err(Failure::NoCheckoutOf(name.clone())),
            _ => Ok(route),
        }
    }

    fn ready_remote(&self, repository: &Repository, to: Destination) -> Result<Remote, Failure> {
        let ready = Forge::new(repository, None).readiness(to)?;
        let renamed = |it: &Remote| {
            let (old, new) = (it.written_address()?.1.to_owned(), it.address()?.1.to_owned());
            (!it.is_called(&old)).then_some(Warning::RepositoryRenamed { old, new })
        };
        let (remote, upstream) = (&ready.remote, ready.remote.upstream.as_deref());
        [remote].into_iter().chain(upstream).filter_map(renamed).for_each(self.warn);
        if let Some((_, name)) =
            upstream.and_then(Remote::address).filter(|_| to.pull_request.is_none())
        {
            (self.warn)(Warning::GoesUpstream(name.to_owned()));
        }
        if ready.own_commits > 0 {
            (self.warn)(Warning::BaseUnpushed(ready.own_commits));
        }
        Ok(ready.remote)
    }

    /// `None` if `path` is the run's own repository. Of another repository's configuration, only
    /// its project settings, its checks and its remote count.
    fn other_checkout(
        &self,
        name: &str,
        path: &Path,
        reach: Reach,
    ) -> Result<Option<Checkout>, Failure> {
        let own = &self.app.store.repository;
        let from_home = path.strip_prefix("~").ok().zip(env::home_dir());
        let from_home = from_home.map(|(rest, home)| home.join(rest));
        let path = from_home.unwrap_or_else(|| own.root.join(path));
        if !path.is_dir() {
            return Err(Failure::NoSuchFolder(path));
        }
        let other = App::open(&path, None)?;
        let repository = &other.store.repository;
        if repository.common_dir == own.common_dir {
            return Ok(None);
        }
        let (branch, base) = repository.starting_point()?;
        let mut loaded = other.config()?;
        let found = loaded.find_commands(repository)?;
        repository.check_identity()?;
        loaded.config.workers.clone_from(&self.config.workers);
        other.require_needs_met(&loaded.config, self.warn)?;
        // This fails if the run's sandbox settings would let agents write in that checkout.
        other.store.confinement(&folders::program()?, self.config)?;
        let named = loaded.config.delivery.remote.as_deref();
        let ready = |remote| {
            let (is_named, into) = (named.is_some(), branch.as_str());
            let to = Destination {
                remote: &remote,
                is_named,
                reach,
                into,
                base: &base,
                pull_request: None,
            };
            self.ready_remote(repository, to)
        };
        let remote = repository.remote(&branch, named)?.map(ready).transpose()?;
        Ok(Some(Checkout {
            name: name.to_owned(),
            root: repository.root.clone(),
            remote,
            branch,
            base,
            project: loaded.config.project,
            checks: loaded.config.checks,
            unconfirmed: loaded.unconfirmed,
            found,
        }))
    }
}

impl App {
    /// Asks GitHub about this repository.
    pub(crate) fn ask_forge<T>(
        &self,
        ask: impl FnOnce(Forge<'_>) -> Result<T, ForgeError>,
    ) -> Result<T, Failure> {
        let repository = &self.store.repository;
        let remote = self.remote_of(&repository.starting_point()?.0, &self.config()?.config)?;
        Ok(ask(Forge::new(repository, remote.as_ref()))?)
    }

    /// The remote of `branch`, with what GitHub calls it and with the repository that is asked.
    pub(crate) fn remote_of(
        &self,
        branch: &str,
        config: &Config,
    ) -> Result<Option<Remote>, Failure> {
        let repository = &self.store.repository;
        let remote = repository.remote(branch, config.delivery.remote.as_deref())?;
        Ok(remote.map(|it| Forge::new(repository, None).locate(&it)).transpose()?)
    }
}
