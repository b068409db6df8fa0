//! Trying an agent program out before a run relies on it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use munjigi_agents::{Ready, Trial, TrialInput, TrialOutput};
use munjigi_protocol::config::Agent;
use munjigi_sandbox::{Capture, Launch, Output, Rules, Stream, Supervisors};

use crate::child::credentials::GivenCredentials;
use crate::child::scratch::Scratch;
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
        let (login, own) = (adapter.login(&[], &dir), scratch.make_home()?);
        let home = adapter.make_home(&own, &scratch.open).map_err(Error::at(&own))?;
        let mut env = scratch.environment(&dir);
        env.extend(GivenCredentials::of_agent(agent, &login).environment(&[]));
        env.extend(home.iter().map(|it| it.variable()).map(|(name, it)| (name.into(), Some(it))));
        let own_files =
            [footprint.own_files, login.writes, agent.write.clone(), scratch.writable()].concat();
        let writable = policy.writable(&[scratch.open.clone(), own], &own_files);
        let is_confined = policy.is_enforced && !footprint.confines_itself;
        let allowed = is_confined.then(|| writable.clone());
        let launcher = TrialLauncher { program, scratch: &scratch, dir: &dir, env, allowed };
        let start = &|command, input: TrialInput<'_>| launcher.hear(command, input);
        let examined =
            adapter.examine(&Trial { dir: &dir, temp: &scratch.open, is_confined, start });
        share_login(home.as_ref())?;
        let ready = examined.map_err(|mut unavailable| {
            if let Some(line) = policy.blocked_write(&unavailable.problem.to_string(), &writable) {
                unavailable.remedy = line;
            }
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
    env: Vec<(String, Option<OsString>)>,
    allowed: Option<Vec<PathBuf>>,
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
        let supervisors = Supervisors { program: self.program.into(), lock: self.dir.into() };
        let mut child = supervisors.start(Launch {
            command,
            dir: self.dir,
            env: self.env.clone(),
            input: file,
            merge_output: false,
            rules: self.allowed.clone().map(|writable| Rules { writable, ..Rules::default() }),
        })?;
        child.tell(handshake.unwrap_or(""));
        let (mut stdout, mut stderr) = (Capture::new(1 << 20), Capture::new(4000));
        let (began, mut exit) = (Instant::now(), None);
        while exit.is_none() && began.elapsed() < START_TIMEOUT {
            match child.next(Duration::from_secs(1))? {
                Output::Bytes(Stream::Stderr, bytes) => stderr.push(&bytes),
                Output::Bytes(Stream::Stdout, bytes) => {
                    stdout.push(&bytes);
                    if handshake.is_some() && bytes.ends_with(b"}\n") {
                        break;
                    }
                }
                Output::Quiet => {}
                Output::Exited(code) => exit = Some(code),
            }
        }
        let text = |capture: Capture| String::from_utf8_lossy(&capture.into_bytes()).into_owned();
        Ok(TrialOutput { exit, stdout: text(stdout), stderr: text(stderr) })
    }
}
