//! The repositories that a run works in: its own, and the checkouts that its job names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use munjigi_durable::{BlobWriter, Task};
use munjigi_git::{Pin, Repository};
use munjigi_protocol::config::Config;
use munjigi_protocol::{Checkout, Commit, Confinement, Hash, Job};
use munjigi_worker::{Machine, Terms, Worker, expanded};

use crate::{Engine, Error, RunDir};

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
        let Job { run, branch, base, .. } = &self.job;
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
        let checkouts = &self.job.route.checkouts;
        let (job, repository) = match name.and_then(|name| self.job.route.checkout(name)) {
            Some(checkout) => (self.job.in_checkout(checkout), self.find_checkout(checkout)?),
            None => (self.job.clone(), self.store.repository.clone()),
        };
        let roots = [&self.store.repository.root, &repository.root];
        let machine = Machine {
            program: self.host.program.clone(),
            state_dir: self.store.state_dir.clone(),
            protected: self.store.protected.to_vec(),
            checkouts: checkouts.iter().map(|it| &it.root).chain(roots).cloned().collect(),
            children_lock: self.run.children_lock(),
        };
        let (repository, keys) = (repository.building_for(&job.branch), Arc::clone(&self.keys));
        let worker =
            Worker::new(machine, repository, self.trees_of(name), keys, self.agents.clone());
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

    pub(super) fn trees_of(&self, name: Option<&str>) -> PathBuf {
        let of_other =
            |name| self.run.trees.join(format!("{OTHER_TREES}{}", Hash::of(name).short()));
        name.map_or_else(|| self.run.trees.clone(), of_other)
    }

    /// Where it was when the run started, or else where the configuration now says that it is.
    fn find_checkout(&self, Checkout { name, root, .. }: &Checkout) -> Result<Repository, Error> {
        let configured = self.summary().config.repositories.get(name).cloned();
        let in_own = |path: PathBuf| self.store.repository.root.join(path);
        let configured = configured.map(|path| expanded(&path).unwrap_or_else(|| in_own(path)));
        let at = |root: &Path| {
            let found = Repository::discover(root).ok()?;
            // A folder that was left behind may lie in some other repository.
            (found.root == root.canonicalize().ok()?).then_some(found)
        };
        let found = at(root).or_else(|| at(&configured?));
        found.ok_or_else(|| Error::CheckoutMoved { name: name.clone(), path: root.clone() })
    }

    /// The set-up command as it is now, unless it is one that munjigi found and has dropped.
    pub(super) fn setup_command(&self, repo: &RunRepo) -> Option<String> {
        let summary = self.summary();
        let config = if repo.name.is_some() { &repo.job.config } else { &summary.config };
        let is_dropped = |command: &String| {
            summary.dropped.iter().any(|it| it.check.is_none() && it.command == *command)
        };
        config.project.setup.clone().filter(|command| !is_dropped(command))
    }

    /// The run's settings as they are now, for a worker in `repo`.
    pub(crate) fn terms(&self, repo: &RunRepo) -> Terms {
        let (summary, job) = (self.summary(), &repo.job);
        let mut config = summary.config.clone();
        if repo.name.is_some() {
            let Config { project, checks, .. } = job.config.clone();
            config = Config { project, checks, ..config };
        }
        Terms {
            run: job.run.clone(),
            branch: job.branch.clone(),
            setup: self.setup_command(repo),
            config,
            first_config: job.config.clone(),
            found: job.found,
            retries: summary.retries,
            is_sandboxed: matches!(summary.confinement, Some(Confinement::Enforced(_))),
            was_unconfined: summary.was_unconfined,
            is_alone: summary.under_way.len() <= 1,
            dollars_left: summary.budgets.dollars_left(summary.spending),
            is_for_stranger: self.is_for_stranger,
        }
    }
}
