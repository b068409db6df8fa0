//! One turn of an agent.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use munjigi_agents::{Access, Lines, Progress, Reader, Report, Request};
use munjigi_flow::{Halt, Turn, Workspace};
use munjigi_model::config::{Agent, Config};
use munjigi_model::{Hash, Role, StepKey, TurnFailure, TurnResult};
use munjigi_sandbox::{Capture, Child, Launch, Stream};

use super::idle::Idleness;
use super::watch::{OUTPUT_BYTES, Watcher, millis_since};
use super::workspace::Assignment;
use crate::tree::{self, Ignored, Tree};
use crate::{Engine, Error, Frontend};

/// How long a program that has answered may take to save its conversation and exit.
const TIME_TO_EXIT: Duration = Duration::from_secs(3);

/// The agents that this process has found able to take a turn.
#[derive(Default)]
pub(crate) struct ReadyAgents(BTreeSet<String>);

impl ReadyAgents {
    pub(crate) fn get(&mut self, config: &Config, role: Role) -> Result<(String, Agent), Error> {
        let (name, agent) = config.agent_for(role).map_err(Error::UnknownAgent)?;
        if !self.0.contains(&name) {
            munjigi_agents::adapter(&agent).check_ready()?;
            self.0.insert(name.clone());
        }
        Ok((name, agent))
    }
}

/// A script that the role's folder lacks, as an empty folder does, is taken from the checkout.
fn find_scripts(agent: &mut Agent, dir: &Path, checkout: &Path) {
    for (index, word) in agent.command.iter_mut().enumerate() {
        let is_on_path = index == 0 && !word.contains('/');
        if !is_on_path && !dir.join(&word).exists() && checkout.join(&word).is_file() {
            *word = checkout.join(&word).to_string_lossy().into_owned();
        }
    }
}

#[derive(Clone, Copy)]
enum Place<'a> {
    Empty(&'a Path),
    Reading(&'a Tree),
    Writing(&'a Tree),
}

impl Engine<'_> {
    pub(super) fn take_turn(
        &self,
        key: &StepKey,
        digest: &Hash,
        turn: &Turn,
    ) -> Result<TurnResult, Halt> {
        match &turn.workspace {
            Workspace::Empty => {
                let dir = self.run.trees.join("empty");
                tree::remove(&dir)
                    .and_then(|()| fs::create_dir_all(&dir))
                    .map_err(Error::at(&dir))?;
                self.converse(key, turn, Place::Empty(&dir))
            }
            Workspace::Read(commit) => {
                let tree = self.tree("reading");
                tree.reset(&commit.id, Ignored::Remove, &[])?;
                self.converse(key, turn, Place::Reading(&tree))
            }
            Workspace::Write { start, branch, declared } => {
                let assignment = Assignment {
                    key: key.clone(),
                    digest: digest.clone(),
                    start: start.clone(),
                    branch: branch.clone(),
                    declared: declared.clone(),
                };
                let slice = turn.slice.as_ref().map_or("", |slice| slice.as_str());
                let tree = self.tree(&format!("slice-{slice}"));
                self.hand_over(&tree, &assignment)?;
                let result = self.converse(key, turn, Place::Writing(&tree))?;
                let (written, unstorable) = self.take_back(&tree, &assignment)?;
                Ok(TurnResult { written: Some(written), unstorable, ..result })
            }
        }
    }

    fn converse(&self, key: &StepKey, turn: &Turn, place: Place<'_>) -> Result<TurnResult, Halt> {
        let (access, dir) = match place {
            Place::Empty(dir) => (Access::Nothing, dir),
            Place::Reading(tree) => (Access::Read, tree.dir.as_path()),
            Place::Writing(tree) => (Access::Write, tree.dir.as_path()),
        };
        let (name, mut agent) = self.agents.borrow_mut().get(&self.summary().config, turn.role)?;
        find_scripts(&mut agent, dir, &self.repository.root);
        let invocation = munjigi_agents::adapter(&agent).invoke(&Request {
            run: &self.run.id,
            step: key,
            role: turn.role,
            slice: turn.slice.as_ref(),
            access,
            prompt: &turn.prompt,
            schema: &turn.schema,
            resume: turn.resume.as_ref().map(|(session, prompt)| (session, prompt.as_str())),
        });
        let prompt = self.put_blob(invocation.input.as_bytes())?;
        // A copy, because a program could reopen its standard input for writing.
        let input = self.run.trees.join("input");
        fs::write(&input, &invocation.input).map_err(Error::at(&input))?;
        let (command, env) = (invocation.command, invocation.env);
        let mut launch =
            Launch { command, dir, env, input: &input, merge_output: false, writable: None };
        match place {
            Place::Writing(tree) => self.open_tree(&mut launch, tree, invocation.own_files),
            _ => launch.writable = self.writable(Vec::new(), invocation.own_files),
        }
        let writable = launch.writable.clone();
        let settings: Vec<_> =
            invocation.settings.into_iter().map(|file| (fs::read(&file).ok(), file)).collect();

        let idle_seconds = self.summary().config.limits.idle_seconds.get();
        let began = Instant::now();
        let mut listener = Listener {
            frontend: self.host.frontend,
            dir,
            reader: invocation.reader,
            lines: Lines::default(),
            transcript: Capture::new(OUTPUT_BYTES),
            stderr: Capture::new(4000),
            idleness: Idleness::new(Duration::from_secs(idle_seconds)),
            settled: None,
        };
        let exit = self.watch(launch, &mut listener)?;

        let Listener { mut reader, mut lines, transcript, stderr, settled, .. } = listener;
        lines.flush(|line| drop(reader.line(line)));
        let changed = settings.into_iter().find(|(before, file)| *before != fs::read(file).ok());
        self.changed_settings.set(changed.map(|(_, file)| file));
        let stderr = String::from_utf8_lossy(&stderr.into_bytes()).into_owned();
        let Report { mut answer, session, usage } = reader.finish(exit, &stderr);
        if let (Err(failure), Some(line)) =
            (&mut answer, writable.and_then(|open| self.blocked_write(&stderr, &open)))
        {
            failure.reason += &format!("\n{line}");
        }
        if exit.is_none() && settled.is_none() {
            let reason = format!("it showed no sign of life for {idle_seconds} s and was stopped");
            answer = Err(TurnFailure { reason, remedy: None });
        }
        Ok(TurnResult {
            agent: name,
            answer,
            session,
            usage,
            written: None,
            unstorable: Vec::new(),
            prompt,
            transcript: self.put_blob(&transcript.into_bytes())?,
            millis: millis_since(began),
        })
    }
}

struct Listener<'a> {
    frontend: &'a dyn Frontend,
    dir: &'a Path,
    reader: Box<dyn Reader>,
    lines: Lines,
    transcript: Capture,
    stderr: Capture,
    idleness: Idleness,
    settled: Option<Instant>,
}

impl Watcher for Listener<'_> {
    fn output(&mut self, stream: Stream, bytes: &[u8]) {
        self.idleness.saw_output();
        self.transcript.push(bytes);
        if stream == Stream::Stderr {
            return self.stderr.push(bytes);
        }
        let mut doing = None;
        self.lines.push(bytes, |line| match self.reader.line(line) {
            Some(Progress::Doing(activity)) => doing = Some(activity),
            Some(Progress::Settled) => self.settled = self.settled.or(Some(Instant::now())),
            None => {}
        });
        if let Some(activity) = doing {
            self.frontend.doing(&activity);
        }
    }

    fn is_overdue(&mut self, child: &Child) -> bool {
        self.settled.is_some_and(|at| at.elapsed() > TIME_TO_EXIT)
            || self.idleness.is_idle(child, self.dir)
    }
}
