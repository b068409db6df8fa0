//! Trying an agent program out before a run relies on it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

use munjigi_agents::{Ready, Trial, TrialInput, TrialOutput};
use munjigi_protocol::config::Agent;
use munjigi_sandbox::{Launch, Output, Rules, Stream, Supervisors};

use crate::child::credentials::GivenCredentials;
use crate::child::scratch::Scratch;
use crate::child::{Streams, Watcher};
use crate::turn::agent_home::share_login;
use crate::{Error, Terms, Worker, WritePolicy};

/// A first start may have to unpack or fetch the program.
const START_TIMEOUT: Duration = Duration::from_secs(120);

/// The agents that this process has found able to take a turn.
#[derive(Clone, Default)]
pub struct ReadyAgents(BTreeMap<String, Ready>);

impl ReadyAgents {
    /// Starts the agent program to see that it works, without calling a model. `program` is the
    /// munjigi binary.
    pub fn examine(
        &mut self,
        name: &str,
        agent: &Agent,
        policy: &WritePolicy<'_>,
        program: &Path,
    ) -> Result<Ready, Error> {
        if let Some(ready) = self.0.get(name) {
            return Ok(ready.clone());
        }
        let (adapter, scratch) = (munjigi_agents::adapter(agent), Scratch::new()?);
        let (footprint, dir) = (adapter.footprint(), scratch.private.join("bench"));
        fs::create_dir(&dir).map_err(Error::at(&dir))?;
        let (login, own) = (adapter.login(&[], &dir), scratch.home());
        let home = adapter.make_home(&own, &scratch.open).map_err(Error::at(&own))?;
        let mut env = scratch.environment(&dir);
        env.extend(GivenCredentials::of_agent(agent, &login).environment(&[]));
        env.extend(home.iter().map(|it| it.variable()).map(|(name, it)| (name.into(), Some(it))));
        let own_files =
            [footprint.own_files, login.writes, agent.write.clone(), scratch.writable()].concat();
        let writable = policy.writable(&[scratch.open.clone(), own], &own_files);
        let rules = Rules { writable, ..Rules::default() };
        let is_confined = policy.is_enforced && !footprint.confines_itself;
        let allowed = is_confined.then(|| rules.clone());
        let launcher = TrialLauncher { program, scratch: &scratch, dir: &dir, env, allowed };
        let start = &|command, input: TrialInput<'_>| launcher.hear(command, input);
        let examined =
            adapter.examine(&Trial { dir: &dir, temp: &scratch.open, is_confined, start });
        share_login(home.as_ref())?;
        let ready = examined.map_err(|mut unavailable| {
            let said = unavailable.problem.to_string();
            let refusal = policy.explain_refusal(&said, Path::new("/"), &rules);
            unavailable.remedy = refusal.unwrap_or(unavailable.remedy);
            unavailable
        })?;
        self.0.insert(name.to_owned(), ready.clone());
        Ok(ready)
    }
}

impl Worker {
    /// Checks that the agent could take a turn here. Only the first call for each agent starts its
    /// program.
    pub fn examine(&self, name: &str, agent: &Agent, terms: &Terms) -> Result<Ready, Error> {
        let policy = WritePolicy::new(&self.machine.protected, &terms.config, terms.is_sandboxed);
        self.agents.lock().examine(name, agent, &policy, &self.machine.program)
    }
}

struct TrialLauncher<'a> {
    program: &'a Path,
    scratch: &'a Scratch,
    dir: &'a Path,
    env: BTreeMap<String, Option<OsString>>,
    allowed: Option<Rules>,
}

impl TrialLauncher<'_> {
    fn hear(&self, command: Vec<OsString>, input: TrialInput<'_>) -> io::Result<TrialOutput> {
        let file = self.scratch.private.join("input");
        let (file, handshake) = match input {
            TrialInput::Nothing => (Some(Path::new("/dev/null")), None),
            TrialInput::Text(text) => {
                (Some(fs::write(&file, text).map(|()| file.as_path())?), None)
            }
            TrialInput::Handshake(text) => (None, Some(text)),
        };
        let supervisors = Supervisors::new(self.program.into(), self.dir.into());
        let mut child = supervisors.start(Launch {
            command,
            dir: self.dir,
            env: self.env.clone(),
            input: file,
            merge_output: false,
            rules: self.allowed.clone(),
        })?;
        child.tell(handshake.unwrap_or(""));
        let (mut streams, began, mut exit) = (Streams::new(1 << 20), Instant::now(), None);
        while exit.is_none() && began.elapsed() < START_TIMEOUT {
            match child.next(Duration::from_secs(1))? {
                Output::Bytes(stream, bytes) => {
                    streams.output(&mut child, stream, &bytes);
                    if handshake.is_some() && stream == Stream::Stdout && bytes.ends_with(b"}\n") {
                        break;
                    }
                }
                Output::Quiet => {}
                Output::Exited(code) => exit = Some(code),
            }
        }
        let Streams { stdout, stderr } = streams;
        Ok(TrialOutput { exit, stdout: stdout.into_text(), stderr: stderr.into_text() })
    }
}
