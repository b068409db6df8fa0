//! Where a run's change may go: its remote, and the other repositories that a design may name.

use std::env;
use std::path::Path;

use munjigi_protocol::config::Config;
use munjigi_protocol::{Checkout, Reach, Remote, Route};

use super::Preparation;
use crate::{App, Failure, Forge, ForgeError, Warning, folders};

impl Preparation<'_> {
    /// `needed` are the repositories that the design is known to name.
    pub(super) fn route(
        &self,
        branch: &str,
        reach: Option<Reach>,
        needed: &[String],
    ) -> Result<Route, Failure> {
        let (repository, config) = (&self.app.store.repository, self.config);
        let remote = repository.remote(branch, config.delivery.remote.as_deref())?;
        if reach >= Some(Reach::Push) && remote.is_none() {
            return Err(Failure::NoRemote);
        }
        if reach >= Some(Reach::PullRequest) {
            Forge::new(repository, remote.as_ref()).require()?;
        }
        let own_names = remote.iter().filter_map(|it| Some(it.address()?.1.to_owned())).collect();
        let mut route = Route { reach, remote, own_names, ..Route::default() };
        for (name, path) in config.repositories.clone() {
            match self.other_checkout(&name, &path) {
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

    /// `None` if `path` is the run's own repository. Of another repository's configuration, only
    /// its project settings, its checks and its remote count.
    fn other_checkout(&self, name: &str, path: &Path) -> Result<Option<Checkout>, Failure> {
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
        other.require_needs_met(&loaded.config.project, self.warn)?;
        // This fails if the run's sandbox settings would let agents write in that checkout.
        other.store.confinement(&folders::program()?, self.config)?;
        Ok(Some(Checkout {
            name: name.to_owned(),
            root: repository.root.clone(),
            remote: repository.remote(&branch, loaded.config.delivery.remote.as_deref())?,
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
    /// The remote that a change for `branch` is pushed to.
    pub(crate) fn remote_of(
        &self,
        branch: &str,
        config: &Config,
    ) -> Result<Option<Remote>, Failure> {
        Ok(self.store.repository.remote(branch, config.delivery.remote.as_deref())?)
    }

    /// Asks GitHub about this repository.
    pub(crate) fn ask_forge<T>(
        &self,
        ask: impl FnOnce(Forge<'_>) -> Result<T, ForgeError>,
    ) -> Result<T, Failure> {
        let (repository, named) = (&self.store.repository, self.config()?.config.delivery.remote);
        let remote = repository.remote(&repository.starting_point()?.0, named.as_deref())?;
        Ok(ask(Forge::new(repository, remote.as_ref()))?)
    }
}
