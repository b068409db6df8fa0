//! Making an order the worker's own. Anyone who can reach the server may have written it, so it says
//! what to do, and the worker's configuration says with which programs, secrets and sandbox.

use std::path::PathBuf;
use std::{env, mem};

use munjigi_protocol::config::{Config, SandboxMode};
use munjigi_protocol::step::{Turn, Work, Workspace};
use munjigi_protocol::{Confinement, Hash, Limitation};
use munjigi_worker::{Error as WorkerError, Terms, confinement};

use super::Server;
use crate::workers::Refusal;
use crate::workers::messages::{Brief, Fault, Progress, Source, WantedAgent};
use crate::workers::orders::about_the_project;

/// Whether `name` is safe as a file's name, in a ref and as an argument.
pub(super) fn is_plain(name: &str) -> bool {
    name.len() <= 100
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        && !name.contains("..")
}

/// Whether `name` can be a part of a path without leading out of its folder.
fn is_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | ".." | ".git")
        && !name.contains(|c: char| c == '/' || c.is_control())
}

fn is_ref_name(name: &str) -> bool {
    name.split('/').all(is_file_name) && !name.contains([' ', '\\'])
}

pub(super) fn require_well_formed(source: &Source) -> Result<(), Refusal> {
    let is_shown_ref = |name: &str| {
        is_ref_name(name) && ["refs/tags/", "refs/remotes/"].iter().any(|it| name.starts_with(it))
    };
    let is_well_formed = is_plain(&source.scope)
        && is_file_name(&source.name)
        && is_ref_name(&source.branch)
        && source.refs.iter().all(|(name, _)| is_shown_ref(name))
        && source.objects().iter().all(|id| id.is_well_formed())
        && source.submodules.iter().all(|(_, id)| id.is_well_formed());
    if is_well_formed { Ok(()) } else { Err(Refusal::Malformed) }
}

impl Server {
    /// Rewrites `brief`, and gives what there is to tell of that. No setting may open the `protected`
    /// folders.
    pub(super) fn admit(
        &self,
        brief: &mut Brief,
        source: &Source,
        protected: &[PathBuf],
    ) -> Result<Progress, Fault> {
        let (order, mut progress) = (&mut brief.order, Progress::default());
        let Terms { branch, config, first_config, is_sandboxed, was_unconfined, .. } =
            &mut order.terms;
        *config = self.own_config(config, source)?;
        *first_config = about_the_project(first_config);
        branch.clone_from(&source.branch);
        let level = confinement(protected, &self.program, config)?;
        *is_sandboxed = matches!(level, Confinement::Enforced(_));
        progress.is_unconfined = !*is_sandboxed;
        *was_unconfined |= progress.is_unconfined;

        // The person's machine puts a commit on the run's real branch.
        let own_branch =
            |name: &str| format!("munjigi/{}/{}", source.scope, Hash::of(name).short());
        match &mut order.work {
            Work::Turn(turn) => {
                require_plain_words(turn, &brief.agent)?;
                let agent = self.cast(turn, mem::take(&mut brief.agent), config)?;
                let served = self.config.permissions_of(turn.role);
                let unserved = turn
                    .grants
                    .permissions
                    .extract_if(.., |it| !served.contains(it) && it.server().is_some());
                let missing =
                    unserved.filter_map(|it| Some(Limitation::ServerMissing(it.server()?.into())));
                progress.limitations.extend(missing.map(|it| (agent.clone(), it)));
                let is_here = brief.conversation_on.as_ref() == Some(&self.name);
                turn.resume.take_if(|(session, _)| !is_here || !is_value(&session.id));
                if let Workspace::Write { branch, .. } = &mut turn.workspace {
                    *branch = own_branch(branch);
                }
            }
            Work::Relock(relock) => relock.branch = own_branch(&relock.branch),
            _ => {}
        }
        Ok(progress)
    }

    /// What the run says of its project, with the worker's own settings for all else.
    fn own_config(&self, asked: &Config, source: &Source) -> Result<Config, Refusal> {
        let (own, mut config) = (&self.config, about_the_project(asked));
        // A check that lacks a variable fails, and that would be taken for a fault of the work.
        let is_given =
            |name: &&String| own.project.env.contains(name) && env::var_os(name).is_some();
        if let Some(name) = asked.project.env.iter().find(|name| !is_given(name)) {
            return Err(Refusal::VariableNotGiven(name.clone()));
        }
        config.project.env.clone_from(&own.project.env);
        config.project.copy.clone_from(&source.copy);
        config.project.copy_for_agents &= own.project.copy_for_agents;
        config.sandbox = own.sandbox.clone();
        if asked.sandbox.mode == SandboxMode::Require {
            config.sandbox.mode = SandboxMode::Require;
        }
        Ok(config)
    }

    /// Makes one of the worker's agents the only one in `config`, and gives its name.
    fn cast(
        &self,
        turn: &mut Turn,
        WantedAgent { name, is_required, model, effort }: WantedAgent,
        config: &mut Config,
    ) -> Result<String, WorkerError> {
        let (name, agent) = match name.map(|name| self.config.agent_named(&name)) {
            Some(Ok((name, mut agent))) => {
                (agent.model, agent.effort) = (model.or(agent.model), effort.or(agent.effort));
                (name, agent)
            }
            Some(Err(name)) if is_required => return Err(WorkerError::UnknownAgent(name)),
            _ => self.config.agent_for(turn.role).map_err(WorkerError::UnknownAgent)?,
        };
        turn.player.iter_mut().for_each(|player| player.agent = None);
        config.agents = [(name.clone(), agent)].into();
        Ok(name)
    }
}

/// Whether an agent program would take `text` for the value of an option, and not for another option.
fn is_value(text: &str) -> bool {
    !text.starts_with('-') && !text.contains(char::is_control)
}

/// These become the names of trees, and arguments of the agent program.
fn require_plain_words(turn: &Turn, agent: &WantedAgent) -> Result<(), Refusal> {
    let player = turn.player.as_ref();
    let mut names = turn.slice.iter().map(|it| it.as_str()).chain(player.map(|it| &*it.name));
    let mut values =
        agent.model.iter().chain(&agent.effort).chain(player.and_then(|it| it.model.as_ref()));
    let is_plain = names.all(is_file_name) && values.all(|value| is_value(value));
    if is_plain { Ok(()) } else { Err(Refusal::Malformed) }
}
