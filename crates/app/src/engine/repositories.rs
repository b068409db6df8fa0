//! The repositories that a run works in: its own, and the checkouts that its job names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use munjigi_durable::{BlobWriter, Task};
use munjigi_git::{Pin, Repository};
use munjigi_policy::Scrubber;
use munjigi_protocol::config::Config;
use munjigi_protocol::{Checkout, Commit, Confinement, Hash, Job};
use munjigi_worker::{Machine, Terms, Withheld, Worker, expanded};

use crate::workers::login;
use crate::{Engine, Error, ReadyAgents, RunDir, Store, Summary};

/// Begins the name of the folder that holds another repository's trees.
pub(crate) const OTHER_TREES: &str = "in-";

/// A run in one of its repositories. The threads that carry out its steps share this.
pub(crate) struct RunRepo {
    /// The checkout's name, or `None` for the run's own repository.
    pub(crate) name: Option<String>,
    /// With this repository's branch, base and project.
    pub(crate) job: Job,
    pub(crate) run: RunDir,
    pub(crate) worker: Worker,
    pub(crate) blobs: BlobWriter,
}

impl RunRepo {
    pub(crate) fn repository(&self) -> &Repository {
        &self.worker.repository
    }

    /// Has an effect that starts no agent or check, and so is not worth cancelling.
    pub(super) fn on_a_thread<T: Send + 'static>(
        self: &Arc<Self>,
        effect: impl FnOnce(&Self) -> Result<T, Error> + Send + 'static,
    ) -> Task<Result<T, Error>> {
        let repo = Arc::clone(self);
        Task::spawn(move |_| effect(&repo))
    }

    /// The tip of the person's branch, which the run may go on to build on.
    pub(super) fn pinned_tip(&self) -> Result<Commit, munjigi_git::Error> {
        let Job { run, branch, base, route, .. } = &self.job;
        if route.is_from_remote {
            return Ok(base.clone());
        }
        let tip = self.repository().tip(branch)?;
        let tip = tip.ok_or_else(|| munjigi_git::Error::BranchGone(branch.clone()))?;
        if tip != *base || self.name.is_some() {
            self.repository().pin(run, Pin::Tip, &tip.id)?;
        }
        Ok(tip)
    }
}

impl Engine<'_> {
    /// A checkout is looked for only when it is needed, since it may have moved.
    pub(crate) fn repo(&self, name: Option<&str>) -> Result<Arc<RunRepo>, Error> {
        if let Some(known) = self.repos.borrow().iter().find(|it| it.name.as_deref() == name) {
            return Ok(Arc::clone(known));
        }
        let (program, keys) = (self.host.program.clone(), Arc::clone(&self.keys));
        let machine = self.store.machine(&self.job, program, self.run.children_lock());
        let summary = self.summary();
        let worker = self.store.worker(&summary, name, machine, keys, self.agents.clone())?;
        let job = summary.job_in(name);
        let (run, blobs) = (self.run.clone(), self.journal.borrow().writer.blobs());
        let repo = Arc::new(RunRepo { name: name.map(String::from), job, run, worker, blobs });
        self.repos.borrow_mut().push(Arc::clone(&repo));
        Ok(repo)
    }

    /// The names that `repo` takes, that of the run's own first.
    pub(crate) fn repo_names(&self) -> impl Iterator<Item = Option<&str>> {
        let others = self.job.route.checkouts.iter().map(|it| Some(it.name.as_str()));
        [None].into_iter().chain(others)
    }

    pub(super) fn setup_command(&self, repo: &RunRepo) -> Option<String> {
        self.summary().setup_command(repo.name.as_deref(), &repo.job)
    }

    pub(crate) fn terms(&self, repo: &RunRepo) -> Terms {
        let terms = self.summary().terms(repo.name.as_deref(), &repo.job);
        Terms { is_for_stranger: self.is_for_stranger, ..terms }
    }
}

impl RunDir {
    /// The folder of its trees in the repository that is `named`, or else in its own.
    pub(crate) fn trees_in(&self, named: Option<&str>) -> PathBuf {
        let of_other = |name| self.trees.join(format!("{OTHER_TREES}{}", Hash::of(name).short()));
        named.map_or_else(|| self.trees.clone(), of_other)
    }
}

impl Store {
    pub(crate) fn machine(&self, job: &Job, program: PathBuf, children_lock: PathBuf) -> Machine {
        let others = job.route.checkouts.iter().map(|it| &it.root);
        Machine {
            program,
            state_dir: self.state_dir.clone(),
            protected: self.protected.to_vec(),
            checkouts: others.chain([&self.repository.root]).cloned().collect(),
            children_lock,
            withheld: Withheld::default(),
        }
    }

    /// A worker for the run in the repository that is `named`, or else in its own.
    pub(crate) fn worker(
        &self,
        summary: &Summary,
        named: Option<&str>,
        mut machine: Machine,
        keys: Arc<Scrubber>,
        agents: ReadyAgents,
    ) -> Result<Worker, Error> {
        let repository = self.repository_named(summary, named)?;
        machine.checkouts.push(repository.root.clone());
        if summary.config.has_workers() {
            machine.withheld = login::withheld();
        }
        let repository = repository.building_for(&summary.job_in(named).branch);
        Ok(Worker::new(machine, repository, summary.run.trees_in(named), keys, agents))
    }

    /// A checkout is where it was when the run started, or else where the configuration now says.
    pub(crate) fn repository_named(
        &self,
        summary: &Summary,
        named: Option<&str>,
    ) -> Result<Repository, Error> {
        let Some(Checkout { name, root, .. }) = named.and_then(|it| summary.job.route.checkout(it))
        else {
            return Ok(self.repository.clone());
        };
        let configured = summary.config.repositories.get(name).cloned();
        let in_own = |path: PathBuf| self.repository.root.join(path);
        let configured = configured.map(|path| expanded(&path).unwrap_or_else(|| in_own(path)));
        let at = |root: &Path| {
            let found = Repository::discover(root).ok()?;
            // A folder that was left behind may lie in some other repository.
            (found.root == root.canonicalize().ok()?).then_some(found)
        };
        let found = at(root).or_else(|| at(&configured?));
        found.ok_or_else(|| Error::CheckoutMoved { name: name.clone(), path: root.clone() })
    }
}

impl Summary {
    /// The job, with the branch, base and project of the repository that is `named`.
    pub(crate) fn job_in(&self, named: Option<&str>) -> Job {
        let checkout = named.and_then(|name| self.job.route.checkout(name));
        checkout.map_or_else(|| self.job.clone(), |checkout| self.job.in_checkout(checkout))
    }

    /// The set-up command as it is now, unless it is one that munjigi found and has dropped.
    fn setup_command(&self, named: Option<&str>, job: &Job) -> Option<String> {
        let config = if named.is_some() { &job.config } else { &self.config };
        let is_dropped = |command: &String| {
            self.dropped.iter().any(|it| it.check.is_none() && it.command == *command)
        };
        config.project.setup.clone().filter(|command| !is_dropped(command))
    }

    /// The run's settings as they are now, for a worker in the repository that is `named`. `job` is
    /// the job there.
    pub(crate) fn terms(&self, named: Option<&str>, job: &Job) -> Terms {
        let mut config = self.config.clone();
        if named.is_some() {
            let Config { project, checks, .. } = job.config.clone();
            config = Config { project, checks, ..config };
        }
        Terms {
            run: job.run.clone(),
            branch: job.branch.clone(),
            setup: self.setup_command(named, job),
            config,
            first_config: job.config.clone(),
            found: job.found,
            retries: self.retries,
            is_sandboxed: matches!(self.confinement, Some(Confinement::Enforced(_))),
            was_unconfined: self.was_unconfined,
            is_alone: self.under_way.len() <= 1,
            dollars_left: self.budgets.dollars_left(self.spending),
            is_for_stranger: false,
        }
    }
}
