//! One adapter for each agent program: a request in, progress and an answer out. Internal: not a
//! stable interface.
//!
//! An adapter says what to start and reads what it prints. It starts no turn itself.

mod claude;
mod command;
pub mod hook;
mod lines;

use std::ffi::OsString;
use std::path::PathBuf;

use munjigi_model::config::{Agent, AgentKind};
use munjigi_model::{Role, RunId, Session, SliceId, StepKey, TurnFailure, Usage};

pub use lines::Lines;

/// Variables that hold an agent's credentials, which checks have no use for.
pub const CREDENTIALS: [&str; 3] =
    ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];

/// Set for everything that a run starts, to the folder that it is started in.
pub const STEP_VARIABLE: &str = "MUNJIGI_STEP";

pub trait Adapter {
    /// Whether the program could take a turn now. Calls no model.
    fn check_ready(&self) -> Result<(), Unavailable>;

    fn invoke(&self, request: &Request<'_>) -> Invocation;
}

pub fn adapter(agent: &Agent) -> Box<dyn Adapter> {
    match agent.kind {
        AgentKind::Claude => Box::new(claude::Claude::new(agent)),
        AgentKind::Command => Box::new(command::Command::new(agent)),
    }
}

pub struct Request<'a> {
    pub run: &'a RunId,
    pub step: &'a StepKey,
    pub role: Role,
    pub slice: Option<&'a SliceId>,
    pub access: Access,
    /// Complete in itself.
    pub prompt: &'a str,
    pub schema: &'a serde_json::Value,
    /// A conversation to take up, and what to say in it in place of `prompt`.
    pub resume: Option<(&'a Session, &'a str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Nothing,
    Read,
    Write,
}

pub struct Invocation {
    pub command: Vec<OsString>,
    /// A value of `None` removes the variable.
    pub env: Vec<(&'static str, Option<OsString>)>,
    pub input: String,
    /// What the program must be able to write for itself.
    pub own_files: Vec<PathBuf>,
    /// Those of them that say what it runs, and that no turn has reason to change.
    pub settings: Vec<PathBuf>,
    pub reader: Box<dyn Reader>,
}

/// Reads one turn's standard output.
pub trait Reader {
    fn line(&mut self, line: &str) -> Option<Progress>;

    /// `exit` is `None` when munjigi ended the program.
    fn finish(self: Box<Self>, exit: Option<i32>, stderr: &str) -> Report;
}

#[derive(Debug, PartialEq)]
pub enum Progress {
    Doing(String),
    /// Nothing that the program could still print would change the report.
    Settled,
}

#[derive(Debug, PartialEq)]
pub struct Report {
    pub answer: Result<String, TurnFailure>,
    pub session: Option<Session>,
    pub usage: Usage,
}

#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct Unavailable {
    pub problem: String,
    pub remedy: String,
}

fn find(program: &str, remedy: &str) -> Result<PathBuf, Unavailable> {
    which::which(program).map_err(|_| Unavailable {
        problem: format!("cannot find the agent program `{program}`"),
        remedy: remedy.to_owned(),
    })
}

/// Why a program ended without an answer, in its own last words.
fn died(exit: Option<i32>, stderr: &str) -> TurnFailure {
    let how = exit.map_or("it was stopped".to_owned(), |code| format!("it exited with {code}"));
    let lines: Vec<_> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    let reason = match &lines[lines.len().saturating_sub(5)..] {
        [] => how,
        last => format!("{how}: {}", last.join("\n")),
    };
    TurnFailure { reason, remedy: None }
}
