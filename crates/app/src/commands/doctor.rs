//! `doctor`: whether a run could start here. It tries the sandbox, each agent and GitHub, and
//! calls no model.

use std::collections::BTreeMap;
use std::path::Path;

use munjigi_protocol::config::{AgentKind, Config};
use munjigi_protocol::{Confinement, Reach, Remote, Role};

use crate::config::Loaded;
use crate::workers::require_means;
use crate::{App, Destination, Error, Failure, Forge, Ready, ReadyAgents, folders, is_older};

/// The versions that munjigi's tests drive.
const TESTED: [(AgentKind, &str); 2] =
    [(AgentKind::Claude, "2.1.358"), (AgentKind::Codex, "0.177.3")];

pub struct Diagnosis {
    pub sandbox: Confinement,
    /// The server through which turns and checks go to other machines. Their agents are not tried.
    pub workers: Option<String>,
    pub agents: Vec<AgentCheck>,
    /// Where a pull request from the current branch would go. `None` without a remote on a server.
    pub github: Option<Result<Remote, Failure>>,
}

pub struct AgentCheck {
    pub name: String,
    pub kind: AgentKind,
    /// `None` if it was not started, because a file that the person has not confirmed names it.
    pub result: Option<Result<Ready, Error>>,
    /// Whether the configuration asks for this agent. Someone who only guards their chat need not
    /// have the default one.
    pub is_configured: bool,
}

impl AgentCheck {
    /// The version that munjigi is tested with, if `version` is older.
    pub fn tested_version_after(&self, version: &str) -> Option<&'static str> {
        let (_, tested) = TESTED.iter().find(|(kind, _)| *kind == self.kind)?;
        is_older(version, tested).then_some(tested)
    }
}

pub fn diagnose(dir: &Path, config_file: Option<&Path>) -> Result<Diagnosis, Failure> {
    let app = App::open(dir, config_file)?;
    let (Loaded { config, unconfirmed, .. }, program) = (app.config()?, folders::program()?);
    let sandbox = app.store.confinement(&program, &config)?;
    let policy = app.store.write_policy(&config, &sandbox);
    let mut agents: BTreeMap<_, _> =
        Role::ALL.iter().filter_map(|&role| config.agent_for(role).ok()).collect();
    agents.extend(config.agents.clone());
    if config.has_workers() {
        let branch = app.store.repository.current_branch()?.unwrap_or_default();
        require_means(&app.store.repository, &branch, &config)?;
        agents.clear();
    }
    let agents = agents.into_iter().map(|(name, agent)| {
        let may_start = unconfirmed.is_none() || agent.command.is_empty();
        let examine = || ReadyAgents::default().examine(&name, &agent, &policy, &program);
        let is_configured = config.agents.contains_key(&name) || config.roles != Default::default();
        let result = may_start.then(|| Ok(examine()?));
        AgentCheck { name, kind: agent.kind, result, is_configured }
    });
    let workers = config.workers.temporal.clone();
    Ok(Diagnosis { agents: agents.collect(), sandbox, workers, github: try_github(&app, &config) })
}

fn try_github(app: &App, config: &Config) -> Option<Result<Remote, Failure>> {
    let (repository, named) = (&app.store.repository, config.delivery.remote.as_deref());
    let (branch, base) = repository.starting_point().ok()?;
    let remote = repository.remote(&branch, named).ok()?.filter(|it| it.address().is_some())?;
    let destination = Destination {
        remote: &remote,
        is_named: named.is_some(),
        reach: Reach::PullRequest,
        into: &branch,
        base: &base,
        pull_request: None,
    };
    let ready = Forge::new(repository, None).readiness(destination);
    Some(ready.map(|it| it.remote).map_err(Into::into))
}
