//! Starting a run. What the person asks for becomes an [`Order`], and [`App::prepare`] makes a job
//! of that, refusing all that can be refused before the run exists.

mod draft;
mod followup;
mod order;
mod review;
mod rewind;
mod route;
mod ticket;
mod wish;

use std::collections::BTreeMap;
use std::env;

use munjigi_facets::OWN_FOLDER;
use munjigi_policy::names_file;
use munjigi_protocol::config::Config;
use munjigi_protocol::{
    Found, Gate, Job, Moment, Reach, RepoPath, Role, Route, RunId, Task, Uncommitted,
};

pub(crate) use self::order::require_words;
pub use self::order::{Order, Request};
pub use self::rewind::Rewind;
pub use self::ticket::NamedTicket;
pub use self::wish::Wish;
use super::{App, facets};
use crate::attachments::NewAttachment;
use crate::config::{FILE_NAME, Loaded};
use crate::workers::require_means;
use crate::{Failure, GitError, ReadyAgents, Warn, Warning, caller, folders, mask_job, scrubber};

/// The choices that go with any order.
#[derive(Default)]
pub struct StartOptions {
    /// Whether to build on uncommitted work. `None` has the run ask, if `can_ask`.
    pub include_uncommitted: Option<bool>,
    /// Whether the person stays to answer the run's first questions.
    pub can_ask: bool,
    pub reach: Option<Reach>,
    /// Whether to take a pull request until its checks pass, even if it is not to be merged.
    pub awaits_checks: bool,
    /// Turns `delivery.upstream` on.
    pub is_upstream: bool,
    /// The gates that are approved in advance.
    pub approved: Vec<Gate>,
    pub understand: Vec<Moment>,
    /// Folders in which builders may change files that the design forgot.
    pub widen: Vec<RepoPath>,
    pub attachments: Vec<NewAttachment>,
}

/// A job that is ready to start.
pub struct NewRun {
    pub job: Job,
    pub ready: ReadyAgents,
    /// The contents of the job's attachments.
    pub blobs: Vec<Vec<u8>>,
}

impl From<Job> for NewRun {
    fn from(job: Job) -> Self {
        Self { job, ready: ReadyAgents::default(), blobs: Vec::new() }
    }
}

/// What the parts of a new job are made from, once its configuration is settled.
struct Preparation<'a> {
    app: &'a App,
    config: &'a Config,
    warn: Warn<'a>,
}

impl App {
    pub fn prepare(
        &self,
        mut order: Order,
        options: StartOptions,
        mut loaded: Loaded,
        warn: Warn,
    ) -> Result<NewRun, Failure> {
        let repository = &self.store.repository;
        if !options.approved.is_empty() {
            caller::require_person()?;
        }
        caller::require_no_chat_sandbox(repository)?;
        let found =
            if order.task.builds() { loaded.find_commands(repository)? } else { Found::default() };
        let Loaded { mut config, unconfirmed, .. } = loaded;
        let mut covered = BTreeMap::new();
        if let (Task::Fix(fix), true) = (&order.task, found.checks) {
            covered.extend(config.checks.extract_if(.., |_, it| fix.checks.contains(&it.run)));
        }
        let language = order.language(&config);
        config.delivery.upstream |= options.is_upstream || order.is_upstream;
        config.understand.extend(options.understand.iter().copied());
        if matches!(order.task, Task::Fix(_)) && options.understand.contains(&Moment::Design) {
            return Err(Failure::FixHasNoDesign);
        }
        let least = if order.pull_request.is_some() { Reach::Push } else { Reach::PullRequest };
        if options.awaits_checks && options.reach < Some(least) {
            return Err(Failure::NothingToWaitFor);
        }
        facets::library(self.store.facet_folders.load(Some(&repository.root)), &config, warn)?;
        let (mut branch, mut base) = match (order.start.take(), order.commit.take()) {
            (Some(start), _) => start,
            (_, Some(commit)) => {
                (repository.starting_point().map_or("HEAD".into(), |it| it.0), commit)
            }
            (None, None) => repository.starting_point()?,
        };
        let is_elsewhere = order.branch.as_ref().is_some_and(|other| *other != branch);
        let target = order.target.take().or_else(|| is_elsewhere.then(|| branch.clone()));
        if let Some(other) = order.branch.take() {
            base = repository.tip(&other)?.ok_or_else(|| GitError::BranchGone(other.clone()))?;
            branch = other;
        }
        order.settle_replies(&options, warn);
        let preparation = Preparation { app: self, config: &config, warn };
        let route = preparation.route(&order, (&branch, &base), target, options.reach)?;
        let route = Route { awaits_checks: options.awaits_checks, ..route };
        if order.task.builds() {
            repository.check_identity()?;
            self.require_needs_met(&config, warn)?;
        }
        order.roles.extend(config.critic.then_some(Role::Critic));
        order.roles.extend((!config.understand.is_empty()).then_some(Role::Explorer));
        let ready = match config.has_workers() {
            true => require_means(repository, &branch, &config).map(|()| ReadyAgents::default())?,
            false => preparation.ready_agents(&order.roles, unconfirmed.is_none())?,
        };
        let uncommitted = match is_elsewhere {
            true => Uncommitted::default(),
            false => preparation.uncommitted(&order, &options)?,
        };
        if matches!(&order.task, Task::Fix(fix) if fix.checks.is_empty() && config.checks.is_empty())
        {
            warn(Warning::FixHasNoCheck);
        }
        let ticket = order.ticket.map(|ticket| ticket.pin(&repository.root, language));
        if let (Task::Run { request } | Task::Design { request }, Some(ticket)) =
            (&mut order.task, &ticket)
        {
            request.clone_from(&ticket.constraints);
        }

        let mut approved = options.approved;
        if let Some(author) = order.strangers.first().filter(|_| !approved.is_empty()) {
            warn(Warning::StrangersText(author.clone()));
            approved.clear();
        }

        let mut job = Job {
            run: RunId::new(""),
            language,
            task: order.task,
            attachments: Vec::new(),
            branch,
            base,
            approved,
            config,
            unconfirmed,
            found,
            covered,
            uncommitted,
            spare: options.widen,
            tier: order.tier,
            is_base: order.is_base,
            ticket,
            route,
            origin: None,
            is_queued: false,
            strangers: order.strangers,
        };
        let keys = scrubber(repository, &job, &job.config);
        if let Some(kind) = mask_job(&keys, &mut job) {
            warn(Warning::SecretInRequest(kind));
        }
        job.run = self.store.new_id(&keys.mask(&order.title));
        self.discard_draft(&order.text);
        let mut blobs = Vec::new();
        for mut file in options.attachments {
            job.attachments.push(file.mask(&keys));
            blobs.push(file.bytes);
        }
        Ok(NewRun { job, ready, blobs })
    }

    /// Requires the variables and files that the checks need. Without them a check would fail, and
    /// that failure would be taken for the bug. A worker requires its own.
    pub(super) fn require_needs_met(&self, config: &Config, warn: Warn) -> Result<(), Failure> {
        let (repository, project, is_here) =
            (&self.store.repository, &config.project, !config.has_workers());
        if let Some(name) = project.env.iter().find(|name| is_here && env::var_os(name).is_none()) {
            return Err(Failure::MissingVariable(name.clone()));
        }
        for file in &project.copy {
            if is_here && !repository.root.join(file.as_str()).is_file() {
                return Err(Failure::MissingFile(file.clone()));
            }
            if repository.tracks(file.as_str())? {
                return Err(Failure::CopyIsCommitted(file.clone()));
            }
        }
        let empty = repository.empty_submodules()?;
        if !empty.is_empty() {
            warn(Warning::EmptySubmodules(empty));
        }
        Ok(())
    }
}

impl Preparation<'_> {
    /// Fails, without calling a model, when the agent of one of `roles` could not take a turn.
    fn ready_agents(&self, roles: &[Role], is_confirmed: bool) -> Result<ReadyAgents, Failure> {
        let (store, config, program) = (&self.app.store, self.config, folders::program()?);
        let policy = store.write_policy(config, &store.confinement(&program, config)?);
        let agents: BTreeMap<_, _> =
            roles.iter().filter_map(|&role| config.agent_for(role).ok()).collect();
        let has_dollars = config.limits.run.dollars.or(config.limits.step.dollars).is_some();
        let mut ready = ReadyAgents::default();
        for (name, agent) in agents {
            // A program that an unconfirmed file names is not started, even to ask about its login.
            if is_confirmed || agent.command.is_empty() {
                ready.examine(&name, &agent, &policy, &program)?;
            }
            if has_dollars && !agent.kind.reports_cost() {
                (self.warn)(Warning::AgentReportsNoCost(name));
            }
        }
        Ok(ready)
    }

    fn uncommitted(&self, order: &Order, options: &StartOptions) -> Result<Uncommitted, Failure> {
        let (repository, warn) = (&self.app.store.repository, self.warn);
        let is_design = |file: &str| match &order.task {
            Task::Build { file: design } | Task::Audit { file: design } => {
                *design == repository.root.join(file)
            }
            _ => false,
        };
        let mut files = repository.uncommitted_work(&self.config.project)?;
        files.retain(|file| !is_read_from_checkout(file) && !is_design(file));
        let chosen = options.include_uncommitted.or(order.include_uncommitted);
        let include = chosen.or((!options.can_ask).then_some(false));
        if files.is_empty() || matches!(order.task, Task::Review(_)) {
            return Ok(Uncommitted { files, include });
        }
        match include {
            Some(true) => warn(Warning::UncommittedIncluded(files.clone())),
            Some(false) => warn(Warning::UncommittedLeftOut(files.clone())),
            None => {}
        }
        let is_named = |file: &&String| match &order.task {
            Task::Fix(fix) if fix.files.iter().any(|own| own.covers(file)) => true,
            Task::Fix(fix) if fix.checks.iter().any(|line| names_file(line, file)) => true,
            _ => names_file(&order.text, file),
        };
        let named = Vec::from_iter(files.iter().filter(is_named).cloned());
        if include != Some(true) && !named.is_empty() {
            warn(Warning::RequestNamesUncommitted(named));
        }
        Ok(Uncommitted { files, include })
    }
}

/// Whether munjigi reads `file` from the checkout, so that it counts without being committed.
fn is_read_from_checkout(file: &str) -> bool {
    file == FILE_NAME || file.starts_with(OWN_FOLDER)
}
