//! `rewind`: a new run that starts from a checkpoint of another, and leaves that one as it is.

use munjigi_protocol::{Gate, Job, Role, Task};

use super::{NewRun, Order, StartOptions};
use crate::checkpoint::{Wishes, points};
use crate::commands::steering::require_fix_checks;
use crate::config::Loaded;
use crate::engine::Journal;
use crate::{App, Error, Failure, Point, RunDir, Summary, Warn, Warning, caller, scrubber};

/// Where the new run starts, and what is to be different in it.
pub struct Rewind {
    pub checkpoint: String,
    pub note: Option<String>,
    pub agents: Vec<(Role, String)>,
    pub checks: Vec<String>,
    /// The old run's advance approvals were for its own change, so none of them is taken over.
    pub approved: Vec<Gate>,
}

impl RunDir {
    /// The run as it stands, and its checkpoints from the oldest on.
    pub fn checkpoints(&self) -> Result<(Summary, Vec<Point>), Error> {
        self.read().map(|(summary, records)| (summary, points(&records)))
    }
}

impl App {
    /// Makes the new run, which is then ready to be resumed.
    pub fn rewind(&self, run: &RunDir, rewind: Rewind, warn: Warn) -> Result<RunDir, Failure> {
        let Rewind { checkpoint: name, note, agents, checks, approved } = rewind;
        let note = note.filter(|note| !note.trim().is_empty());
        if note.is_some() {
            // A note outranks the approved design, as what the person says to a run does.
            caller::require_person()?;
        }
        let (old, records) = run.read()?;
        let points = points(&records);
        let Some(point) = points.iter().rfind(|point| point.is_called(&name)) else {
            let known = points.into_iter().map(|point| point.name).collect();
            return Err(Failure::NoSuchCheckpoint { run: run.id.clone(), name, known });
        };
        let agreed = self.store.agreed(&old, &records);
        if !checks.is_empty() {
            require_fix_checks(&old.job.task, &agreed, &checks)?;
        }
        let loaded = self.config_with(&agents)?;
        let keys = scrubber(&self.store.repository, &old.job, &loaded.config);
        let has_new_builder = agents.iter().any(|(role, _)| *role == Role::Builder);
        let wishes = Wishes { note: note.map(|note| keys.mask(&note)), checks, has_new_builder };
        let (seed, origin) =
            self.store.inheritance(&old, &records, point, wishes).map_err(|error| match error {
                Error::Git(why) => Failure::CheckpointGone { name, why },
                other => other.into(),
            })?;

        let before = origin.base_in(None).cloned();
        let includes = old.job.uncommitted.include.or(agreed.includes_uncommitted) == Some(true);
        let options = StartOptions {
            include_uncommitted: Some(includes && before.is_none()),
            reach: old.job.route.reach,
            awaits_checks: old.job.route.awaits_checks,
            approved,
            ..StartOptions::default()
        };
        let NewRun { job: new, .. } =
            self.prepare(Order::again(&old.job, &agents), options, loaded, warn)?;
        // The task is the old run's. The settings, the checkout and the approvals are those of now.
        let Job {
            run: id,
            base,
            approved,
            mut config,
            unconfirmed,
            found,
            covered,
            uncommitted,
            route,
            ..
        } = new;
        config.understand.clone_from(&old.job.config.understand);
        config.delivery.pull_requests = old.job.config.delivery.pull_requests;

        let job = Job {
            run: id,
            base: before.unwrap_or(base),
            approved,
            config,
            unconfirmed,
            found,
            covered,
            uncommitted,
            route,
            origin: Some(origin.clone()),
            is_queued: false,
            strangers: old.strangers,
            ..old.job
        };

        let new = self.store.run(&job.run);
        self.store.make_private()?;
        Journal::create(&new, job, seed)?;
        self.store.note_checkout_of(&new)?;
        warn(Warning::Rewound { run: new.id.clone(), origin });
        Ok(new)
    }

    /// The configuration, with these agents in these roles.
    fn config_with(&self, agents: &[(Role, String)]) -> Result<Loaded, Failure> {
        let mut loaded = self.config()?;
        for (role, name) in agents {
            let known = Vec::from_iter(loaded.config.agent_names().into_iter().map(String::from));
            if !known.contains(name) {
                return Err(Failure::NoSuchAgent { name: name.clone(), known });
            }
            loaded.config.roles.set(*role, name.clone());
        }
        Ok(loaded)
    }
}

impl Order {
    /// The task of `job` once more. `agents` are the roles that get another agent.
    fn again(job: &Job, agents: &[(Role, String)]) -> Self {
        let mut roles = Vec::from_iter(agents.iter().map(|(role, _)| *role));
        roles.extend([Role::Builder, Role::Reviewer].into_iter().filter(|_| job.task.builds()));
        let only_reads = !job.task.builds() && !matches!(job.task, Task::Design { .. });
        Self {
            title: job.run.as_str().rsplit_once('-').map_or("", |(words, _)| words).to_owned(),
            issue: job.route.issue,
            is_upstream: job.config.delivery.upstream,
            pull_request: job.route.pull_request.clone(),
            branch: (!only_reads).then(|| job.branch.clone()),
            target: Some(job.route.target.as_ref().unwrap_or(&job.branch).clone()),
            commit: only_reads.then(|| job.base.clone()),
            ..Self::new(job.task.clone(), job.task.request().unwrap_or_default(), roles)
        }
    }
}
