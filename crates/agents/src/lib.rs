//! One adapter for each agent program: a request in, progress and an answer out. Internal: not a
//! stable interface.
//!
//! An adapter says what to start and reads what it prints. It starts nothing itself.

mod acp;
mod claude;
mod codex;
mod command;
mod fault;
pub mod hook;
mod judge;
mod lines;
mod login;
mod program;
mod servers;
mod shell;
pub mod transcript;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use munjigi_protocol::config::{Agent, AgentKind};
use munjigi_protocol::{
    Access, AttachmentKind, Cost, Limitation, Permission, Reason, Role, RunId, Session, SliceId,
    StepKey, ToReason, TurnFailure, Usage,
};
use serde_json::Value;

use crate::fault::Fault;

pub use claude::Home;
pub use judge::{Denial, PermissionJudge, TrackingLookup};
pub use lines::Lines;
pub use login::{Login, credential_variables, login_files, stored_settings};
pub use program::is_older;
pub use shell::zsh_prefix;

/// The variable that every process of a run gets. Its value is the process's working folder.
pub const STEP_VARIABLE: &str = "MUNJIGI_STEP";

/// How many refused logins in a row end a turn. The first may only be a token that is being
/// renewed, and the program would go on retrying for minutes.
const MAX_LOGIN_REFUSALS: u32 = 2;

/// How to drive one kind of agent program.
pub trait Adapter {
    fn footprint(&self) -> Footprint {
        Footprint::default()
    }

    /// The credentials that the program and its granted MCP `servers` need in `checkout`.
    fn login(&self, _servers: &[&str], _checkout: &Path) -> Login {
        Login::of_any_provider()
    }

    /// Makes a temporary configuration folder for one start of the program, so that it need not
    /// write to the person's own. `folder` is empty and private to this start. `conversations` is
    /// kept afterwards, so that a later turn can resume.
    fn make_home(&self, _folder: &Path, _conversations: &Path) -> io::Result<Option<Home>> {
        Ok(None)
    }

    /// Checks that the program is installed, logged in and able to run commands. Calls no model.
    fn examine(&self, trial: &Trial<'_>) -> Result<Ready, Unavailable>;

    /// Says how to start the program for one turn, and how to read its output.
    fn invoke<'a>(&self, request: &Request<'a>) -> Invocation<'a>;
}

pub fn adapter(agent: &Agent) -> Box<dyn Adapter + '_> {
    match agent.kind {
        AgentKind::Claude => Box::new(claude::Claude(agent)),
        AgentKind::Codex => Box::new(codex::Codex(agent)),
        AgentKind::Acp => Box::new(acp::Acp(agent)),
        AgentKind::Command => Box::new(command::Command(agent)),
    }
}

/// What the sandbox must know about an agent program.
#[derive(Default)]
pub struct Footprint {
    /// The program's own state, which it must be able to write.
    pub own_files: Vec<PathBuf>,
    /// The configuration that decides what the program runs. No turn has reason to change it.
    pub settings: Vec<PathBuf>,
    /// Whether the program limits its commands to [`Request::writable`] with a sandbox of its own,
    /// which cannot run inside munjigi's.
    pub confines_itself: bool,
    /// The format of the program's hook, if it asks permission for tool calls through one.
    pub hooks: Option<hook::Host>,
}

/// What [`Adapter::examine`] learned about a program that works.
#[derive(Clone, Default)]
pub struct Ready {
    pub version: Option<String>,
    /// Whether the program's own sandbox is unable to block reads of [`Request::closed`].
    pub can_read_checkout: bool,
}

/// Runs the trial commands of [`Adapter::examine`], in the same sandbox as a real turn.
pub struct Trial<'a> {
    /// The empty working folder of the trial commands.
    pub dir: &'a Path,
    /// The `$TMPDIR` of the trial commands.
    pub temp: &'a Path,
    /// Whether munjigi's own sandbox applies to the trial commands.
    pub is_confined: bool,
    pub start: &'a dyn Fn(Vec<OsString>, TrialInput<'_>) -> io::Result<TrialOutput>,
}

impl Trial<'_> {
    fn run(&self, command: Vec<OsString>, input: TrialInput<'_>) -> TrialOutput {
        let failed = |why: io::Error| TrialOutput { stderr: why.to_string(), ..Default::default() };
        (self.start)(command, input).unwrap_or_else(failed)
    }
}

/// The standard input of a trial command.
pub enum TrialInput<'a> {
    Nothing,
    /// This text, and then the end of input.
    Text(&'a str),
    /// This text, with input left open. The program is ended once it has replied.
    Handshake(&'a str),
}

/// The exit code and output of a trial command.
#[derive(Default)]
pub struct TrialOutput {
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl TrialOutput {
    fn failure(&self) -> Reason {
        exit_failure(self.exit, &self.stderr).reason
    }
}

/// Everything that an adapter needs to start one turn.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub run: &'a RunId,
    pub step: &'a StepKey,
    pub role: Role,
    pub slice: Option<&'a SliceId>,
    /// Which agent this is, when several share the role.
    pub player: Option<&'a str>,
    pub access: Access,
    pub permissions: &'a [Permission],
    /// The full prompt, which assumes no earlier conversation.
    pub prompt: &'a str,
    /// The JSON Schema that the answer must fit.
    pub schema: &'a Value,
    /// A conversation to resume, and the message to send there in place of `prompt`.
    pub resume: Option<(&'a Session, &'a str)>,
    pub attachments: &'a [Attached],
    pub dir: &'a Path,
    /// The person's checkout, under whose path the program may keep per-project settings.
    pub checkout: &'a Path,
    pub writable: &'a [PathBuf],
    /// The paths that the agent must not read, such as the person's checkout and credentials.
    pub closed: &'a [PathBuf],
    /// The exceptions to `closed`.
    pub readable: &'a [PathBuf],
    /// The variables that the program gets only in order to log in. It should hide them from the
    /// commands that it runs.
    pub login_variables: &'a [String],
    /// Whether munjigi's own sandbox applies to the agent.
    pub is_confined: bool,
    /// The agent's `$TMPDIR`.
    pub temp: &'a Path,
    /// The download cache for the granted MCP servers.
    pub server_cache: &'a Path,
    /// The folder for [`Invocation::files`]. The agent cannot write there.
    pub private: &'a Path,
    /// The shell command for the program's hook. It forwards each event to `judge`.
    pub hook: &'a str,
    pub judge: &'a PermissionJudge,
    /// The most that this turn may cost.
    pub dollars: Option<f64>,
}

/// A copy of a file that the person attached, which the agent may read.
pub struct Attached {
    pub name: String,
    pub kind: AttachmentKind,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Whether the conversation in [`Request::resume`] has been given it already.
    pub was_seen: bool,
}

impl Attached {
    fn base64(&self) -> String {
        BASE64_STANDARD.encode(&self.bytes)
    }
}

impl Request<'_> {
    /// The images that go with [`Request::message`]. Texts are in the message itself.
    fn images(&self) -> impl Iterator<Item = &Attached> {
        let is_new = |it: &&Attached| self.resume.is_none() || !it.was_seen;
        self.attachments.iter().filter(is_new).filter(|it| it.kind.is_image())
    }

    fn message(&self) -> &str {
        self.resume.map_or(self.prompt, |(_, message)| message)
    }

    fn session(&self) -> Option<&Session> {
        self.resume.map(|(session, _)| session)
    }

    fn servers(&self) -> impl Iterator<Item = &str> {
        self.permissions.iter().filter_map(Permission::server)
    }
}

/// How to start the program for one turn.
pub struct Invocation<'a> {
    pub command: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    /// The files to write before the program starts, each with its text.
    pub files: Vec<(PathBuf, String)>,
    /// The prompt as it is sent, less its images.
    pub prompt: String,
    /// The program's standard input. With `None`, that comes from [`Reader::reply`].
    pub input: Option<String>,
    pub reader: Box<dyn Reader + 'a>,
}

/// Reads one turn's standard output.
pub trait Reader {
    fn line(&mut self, line: &str) -> Option<Progress>;

    /// What to write to the program next, if there is no [`Invocation::input`].
    fn reply(&mut self) -> String {
        String::new()
    }

    /// Called when munjigi ends the turn early, so that the reader can queue a cancellation.
    fn cancel(&mut self) {}

    /// What the turn is known to have used so far.
    fn usage(&self) -> Usage {
        Usage::default()
    }

    /// Whether some lines are [`Progress::Streaming`].
    fn streams(&self) -> bool {
        false
    }

    /// The limitations found since the last call.
    fn take_limitations(&mut self) -> Vec<Limitation> {
        Vec::new()
    }

    /// `exit` is `None` when munjigi ended the program.
    fn finish(self: Box<Self>, exit: Option<i32>, stderr: &str) -> Report;
}

pub enum Progress {
    /// A short description of what the agent is doing, for the live view.
    Doing(Reason),
    /// A fragment of a reply that will also arrive whole. It shows that the agent is alive, and
    /// need not be stored.
    Streaming,
    /// The program has answered or failed. The turn is over unless more output follows at once.
    Finished,
    /// The program keeps retrying something that cannot succeed, and should be ended.
    Stuck,
}

/// The result of one turn.
pub struct Report {
    pub answer: Result<String, TurnFailure>,
    pub session: Option<Session>,
    pub usage: Usage,
    pub model: Option<String>,
}

/// Why an agent program cannot be used, and what the person can do about it.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct Unavailable {
    pub problem: Reason,
    pub remedy: Reason,
}

impl ToReason for Unavailable {
    fn to_reason(&self) -> Reason {
        self.problem.clone()
    }
}

impl Unavailable {
    fn new(problem: impl Into<Reason>, remedy: impl Into<Reason>) -> Self {
        Self { problem: problem.into(), remedy: remedy.into() }
    }
}

/// The folder that `variable` names, or else `default` within the home folder.
fn folder(variable: &str, default: &str) -> PathBuf {
    let named = env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
    named.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(default))
}

/// `folder` joined with each of the space-separated `names`.
fn paths_in(folder: &Path, names: &str) -> Vec<PathBuf> {
    names.split(' ').map(|name| folder.join(name)).collect()
}

/// What a conversation had cost before this turn, which is nothing unless it was `resumed`.
fn spent_before(resumed: Option<&Session>) -> Option<Cost> {
    resumed.map_or(Some(Cost(0)), |session| session.spent)
}

/// What one turn cost, from the conversation's running total before and after it.
fn turn_cost(before: Option<Cost>, after: Option<Cost>) -> Option<Cost> {
    after?.0.checked_sub(before?.0).map(Cost)
}

/// The sum of the counts that are known, or `None` if none is.
fn total_tokens(counts: &[Option<u64>]) -> Option<u64> {
    counts.iter().flatten().copied().reduce(u64::saturating_add)
}

/// The JSON in the file at `path`, or null if it is missing or malformed.
fn json_file(path: &Path) -> Value {
    fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

/// Only a UUID is accepted as a session id, since resuming puts the id in an argument list.
fn session_id(id: &Value) -> Option<String> {
    let is_hex = |part| u64::from_str_radix(part, 16).is_ok();
    id.as_str().filter(|id| id.len() == 36 && id.split('-').all(is_hex)).map(Into::into)
}

/// Why a program ended without an answer: its exit code and the end of its standard error.
fn exit_failure(exit: Option<i32>, stderr: &str) -> TurnFailure {
    let how = Reason::from(exit.map_or(Fault::Stopped, Fault::Exited));
    let lines: Vec<_> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    TurnFailure::new(match &lines[lines.len().saturating_sub(5)..] {
        [] => how,
        last => Fault::Saying { how, said: &last.join("\n") }.into(),
    })
}
