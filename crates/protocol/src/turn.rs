//! What comes of one turn of an agent.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Commit, Hash, Reason};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnResult {
    pub agent: String,
    pub model: Option<String>,
    /// The answer's text, not yet validated.
    pub answer: Result<String, TurnFailure>,
    pub session: Option<Session>,
    pub usage: Usage,
    pub tool_calls: u64,
    /// The tree as a role that writes left it.
    pub written: Option<Commit>,
    /// Paths with changes that a commit cannot hold.
    pub unstorable: Vec<String>,
    /// What it has written within its lane that is no part of `written`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    /// The listed facets whose files it was seen to open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub consulted: Vec<PathBuf>,
    pub prompt: Hash,
    pub transcript: Hash,
    pub millis: u64,
}

/// A file that git ignores, or that lies in a folder that a check makes. A folder stands for many.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub path: String,
    /// Whether it looks like code that somebody wrote, and not like something that a tool made.
    pub is_source: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnFailure {
    pub reason: Reason,
    /// What the person must do. When there is one, trying again without them is pointless.
    pub remedy: Option<Reason>,
    /// Set if the turn was only paused, in which case the agent did nothing wrong.
    pub pause: Option<Pause>,
}

impl TurnFailure {
    pub fn new(reason: impl Into<Reason>) -> Self {
        Self { reason: reason.into(), remedy: None, pause: None }
    }

    pub fn with_remedy(self, remedy: impl Into<Reason>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub fn paused(self, pause: Pause) -> Self {
        Self { pause: Some(pause), ..self }
    }
}

/// Why a turn was cut short, to be taken up again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Pause {
    /// A rate or subscription limit, which may not say when it ends.
    Quota {
        until: Option<Timestamp>,
    },
    Budget,
    /// The person has spoken, or wants the tree.
    Person,
}

/// A conversation that an agent program can take up again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub id: String,
    /// Programs report the cost of the whole conversation, so a later turn subtracts this.
    pub spent: Option<Cost>,
    /// The tokens used so far, for a program that reports those for the whole conversation too.
    pub tokens: Option<u64>,
    /// The contents of the attachments that it has been given.
    #[serde(default)]
    pub attachments: Vec<Hash>,
}

/// What a turn used. `None` is unknown, which is not zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub tokens: Option<u64>,
    pub cost: Option<Cost>,
}

/// Millionths of a US dollar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost(pub u64);

impl Cost {
    pub fn from_dollars(dollars: f64) -> Self {
        Self((dollars * 1e6).round() as u64)
    }

    pub fn dollars(self) -> f64 {
        self.0 as f64 / 1e6
    }
}
