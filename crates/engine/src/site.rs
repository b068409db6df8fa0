//! The repository that a run is working in: its own, or for a while one of the job's checkouts.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use munjigi_model::config::Config;
use munjigi_model::{Hash, Job};

use crate::{Engine, Error, Repository, RunDir};

pub(crate) struct Sites {
    /// The run's own comes first.
    all: Vec<Site>,
    current: Cell<usize>,
}

struct Site {
    name: Option<String>,
    repository: Repository,
    job: Job,
    trees: PathBuf,
}

impl Sites {
    pub(crate) fn new(repository: Repository, job: Job, run: &RunDir) -> Result<Self, Error> {
        let mut all = Vec::new();
        for checkout in &job.route.checkouts {
            all.push(Site {
                name: Some(checkout.name.clone()),
                repository: repository.related(&checkout.root)?,
                job: job.in_checkout(checkout),
                trees: run.trees.join(format!("in-{}", Hash::of(&checkout.name).short())),
            });
        }
        all.insert(0, Site { name: None, repository, job, trees: run.trees.clone() });
        Ok(Self { all, current: Cell::new(0) })
    }

    pub(crate) fn enter(&self, name: Option<&str>) {
        self.current
            .set(self.all.iter().position(|site| site.name.as_deref() == name).unwrap_or(0));
    }

    /// Does it in each, and ends in the run's own.
    pub(crate) fn in_each(&self, act: impl Fn() -> Result<(), Error>) -> Result<(), Error> {
        let done = (0..self.all.len()).try_for_each(|index| {
            self.current.set(index);
            act()
        });
        self.current.set(0);
        done
    }

    fn here(&self) -> &Site {
        &self.all[self.current.get()]
    }
}

impl Engine<'_> {
    pub(crate) fn repository(&self) -> &Repository {
        &self.sites.here().repository
    }

    pub(crate) fn job(&self) -> &Job {
        &self.sites.here().job
    }

    pub(crate) fn trees(&self) -> &Path {
        &self.sites.here().trees
    }

    /// As it is now, with the project and the checks of this repository.
    pub(crate) fn config(&self) -> Config {
        let (site, config) = (self.sites.here(), self.summary().config.clone());
        let Config { project, checks, .. } = &site.job.config;
        if site.name.is_none() {
            config
        } else {
            Config { project: project.clone(), checks: checks.clone(), ..config }
        }
    }
}
