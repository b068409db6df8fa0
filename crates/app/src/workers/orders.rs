//! The person's side of a step on a worker: what is sent, and what is believed of the answer.

use std::collections::BTreeSet;
use std::path::Path;

use jiff::Timestamp;
use munjigi_git::Transport;
use munjigi_policy::Scrubber;
use munjigi_protocol::config::{Config, Sandbox};
use munjigi_protocol::step::{RunCheck, Turn, Work, Workspace};
use munjigi_protocol::{Commit, Hash, ObjectId, Outcome, RepoPath};
use munjigi_worker::{CommandOutputs, Order};
use serde_json::{Value, json};

use super::facet_files::FacetFiles;
use super::messages::{Answer, Brief, Fault, Report, Request, Source, WantedAgent, blobs_of};
use super::parcel::{Blobs, Parcel};
use super::{WorkersError, remote};
use crate::engine::RunRepo;
use crate::spending::TurnLimits;
use crate::{Error, Repository};

/// The way from one of a run's repositories to its workers.
pub(crate) struct Route {
    pub(crate) source: Source,
    pub(crate) transport: Transport,
    /// Each has a repository of its own, and so a transport of its own.
    submodules: Vec<(Transport, ObjectId)>,
}

impl Route {
    /// Nothing is pushed yet. `started` is when the run was.
    pub(crate) fn of(repo: &RunRepo, config: &Config, started: Timestamp) -> Result<Self, Error> {
        let (repository, job) = (repo.repository(), &repo.job);
        let url = remote::choose(repository, &job.branch, config)?;
        // Two people's runs may have the same id.
        let scope = format!("{}-{}", job.run, Hash::of_json(&(started, &repo.name)).short());
        let (mut submodules, mut paths) = (Vec::new(), Vec::new());
        for (path, submodule, commit) in checked_out_in(repository, &repository.root)? {
            submodules.push((Transport::new(&submodule, &url, &scope), commit.clone()));
            paths.push((path, commit));
        }
        let source = Source {
            remote: remote::without_login(&url),
            opened: Timestamp::now(),
            name: repository.root.file_name().unwrap_or("project".as_ref()).display().to_string(),
            branch: job.branch.clone(),
            base: job.base.id.clone(),
            refs: repository.refs_behind(&job.base.id, &job.branch)?,
            submodules: paths,
            copy: config.project.copy.clone(),
            scope,
        };
        Ok(Self { transport: Transport::new(repository, &url, &source.scope), source, submodules })
    }

    /// Pushes what `order` names, and gives the request for a worker.
    pub(crate) fn send(
        &self,
        repo: &RunRepo,
        keys: &Scrubber,
        mut order: Order,
        following: Vec<RunCheck>,
        conversation_on: Option<String>,
        limits: TurnLimits,
    ) -> Result<Value, Error> {
        let (mut blobs, mut facet_files) = (Blobs::new(), None);
        let (mut agent, mut command_outputs) = <(WantedAgent, CommandOutputs)>::default();
        if let Work::Turn(turn) = &mut order.work {
            agent = wanted_agent(turn, &order.terms.config);
            let granted = order.terms.config.permissions_of(turn.role);
            turn.grants.permissions.extend_from_slice(granted);
            let again = turn.resume.as_mut().map(|(_, prompt)| prompt);
            for text in [&mut turn.prompt, &mut turn.closing].into_iter().chain(again) {
                *text = keys.mask(text);
            }
            for content in turn.attachments.iter().map(|it| &it.content) {
                blobs.insert(content.clone(), repo.run.blobs().get(content)?);
            }
            if let Some(files) = FacetFiles::of(turn, keys).map(|it| json!(it).to_string()) {
                blobs.insert(facet_files.insert(Hash::of(&files)).clone(), files.into());
            }
            if matches!(turn.workspace, Workspace::Write { .. }) {
                command_outputs = repo.worker.command_outputs();
            }
        }
        for config in [&mut order.terms.config, &mut order.terms.first_config] {
            *config = about_the_project(config);
        }
        for (transport, commit) in &self.submodules {
            transport.send(std::slice::from_ref(commit))?;
        }
        let brief = Brief {
            order,
            following,
            agent,
            conversation_on,
            limits,
            facet_files,
            command_outputs,
        };
        let commits = brief.commits().into_iter().flatten().map(|it| it.id.clone());
        let commits =
            BTreeSet::from_iter(commits.chain(self.source.objects())).into_iter().collect();
        let parcel = Parcel::send(&self.transport, &brief, &blobs, commits)?;
        Ok(json!(Request::Step { source: self.source.clone(), parcel }))
    }

    /// Fetches what a worker has sent. `None` if it makes no sense.
    pub(crate) fn receive(&self, answer: Value) -> Result<Option<(Report, Blobs)>, Error> {
        match serde_json::from_value::<Answer>(answer) {
            Ok(Ok(parcel)) => Ok(parcel.receive(&self.transport)?),
            Ok(Err(fault)) => {
                let (progress, following, command_outputs, blobs) = Default::default();
                Ok(Some((
                    Report { progress, outcome: Err(fault), following, command_outputs },
                    blobs,
                )))
            }
            Err(_) => Ok(None),
        }
    }
}

impl RunRepo {
    /// Makes a worker's outcome of `work` the run's own: its blobs are stored, and its commit is put on
    /// the branch. `None` if it is not what a worker on this machine could have given.
    pub(crate) fn take_in(
        &self,
        keys: &Scrubber,
        work: &Work,
        mut outcome: Outcome,
        blobs: &Blobs,
    ) -> Result<Option<Outcome>, Error> {
        for hash in blobs_of(&mut outcome) {
            let Some(bytes) = blobs.get(hash) else { return Ok(None) };
            *hash = self.blobs.put(&keys.mask_bytes(bytes.clone()))?;
        }
        let repository = self.repository();
        let fits = match (work, &outcome) {
            (Work::Turn(turn), Outcome::Turn(result)) => match (&turn.workspace, &result.written) {
                (Workspace::Write { start, branch }, Some(written)) => {
                    repository.take_child(start, written, branch)?
                }
                (Workspace::Write { .. }, None) => false,
                (_, written) => written.is_none(),
            },
            (Work::Relock(relock), Outcome::Relock(made)) => {
                let changes = |to: &Commit| repository.changes(&relock.commit, to);
                repository.bears_out(&made.commit)?
                    && changes(&made.commit)?.iter().all(|change| change.path == relock.file)
                    && repository.take_child(&relock.commit, &made.commit, &relock.branch)?
            }
            (Work::RunCheck(_), Outcome::RunCheck(_))
            | (Work::SetUp(_), Outcome::SetUp(_))
            | (Work::RunRecipe(_), Outcome::RunRecipe(_)) => true,
            _ => false,
        };
        Ok(fits.then_some(outcome))
    }
}

impl Fault {
    pub(crate) fn on(self, worker: &str) -> WorkersError {
        WorkersError::Failed { worker: worker.into(), problem: self.problem, remedy: self.remedy }
    }
}

/// The settings that a run decides wherever it works. All others are the machine's own.
pub(crate) fn about_the_project(config: &Config) -> Config {
    let Config { project, checks, limits, sandbox, .. } = config.clone();
    let sandbox = Sandbox { mode: sandbox.mode, ..Sandbox::default() };
    Config { project, checks, limits, sandbox, ..Config::default() }
}

pub(crate) fn wanted_agent(turn: &Turn, config: &Config) -> WantedAgent {
    let chosen =
        turn.player.as_ref().and_then(|it| it.agent.as_ref()).or(config.roles.of(turn.role));
    let only = config.agents.keys().next().filter(|_| config.agents.len() == 1);
    let name = chosen.or(only).cloned();
    let agent = name.as_ref().and_then(|name| config.agents.get(name)).cloned();
    let (model, effort) = agent.map(|it| (it.model, it.effort)).unwrap_or_default();
    WantedAgent { name, is_required: chosen.is_some(), model, effort }
}

/// The submodules that are checked out in `repository`, at any depth, with their paths from `root`.
fn checked_out_in(
    repository: &Repository,
    root: &Path,
) -> Result<Vec<(RepoPath, Repository, ObjectId)>, Error> {
    let mut found = Vec::new();
    for (path, commit) in Repository::submodules_in(&repository.git, &repository.root)? {
        let dir = repository.root.join(path);
        let path = dir.strip_prefix(root).ok().and_then(|it| RepoPath::parse(it.to_str()?).ok());
        if let Some(path) = path.filter(|_| dir.join(".git").exists()) {
            let submodule = repository.related(&dir)?;
            let inner = checked_out_in(&submodule, root)?;
            found.extend([(path, submodule, commit)].into_iter().chain(inner));
        }
    }
    Ok(found)
}
