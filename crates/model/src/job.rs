//! What a run was asked to do, and how it ended.

use std::fmt::{self, Display};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::{Commit, Hash, Language, ObjectId, RunId};

/// Everything that is fixed when a run starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub run: RunId,
    pub task: Task,
    /// The branch to land on, without `refs/heads/`.
    pub branch: String,
    pub base: Commit,
    pub language: Language,
    /// The gates that `--approve` answered in advance.
    pub approved: Vec<Gate>,
    pub config: Config,
    pub unconfirmed: Option<UnconfirmedConfig>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Task {
    Run { request: String },
    Design { request: String },
    Build { file: PathBuf },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gate {
    Design,
    Land,
}

/// A repository's configuration file that names programs, in a version the person has not seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnconfirmedConfig {
    pub path: PathBuf,
    pub hash: Hash,
    /// Each setting that runs or opens something, as `key = value`.
    pub settings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Ending {
    Landed { branch: String, commits: Vec<ObjectId> },
    Kept { branch: String },
    Saved { path: String },
    Aborted,
    SetupFailed { command: String, output: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Interviewer,
    Architect,
    PlanReviewer,
    Tester,
    Builder,
    Reviewer,
}

impl Role {
    pub const ALL: [Self; 6] = [
        Self::Interviewer,
        Self::Architect,
        Self::PlanReviewer,
        Self::Tester,
        Self::Builder,
        Self::Reviewer,
    ];
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Interviewer => "interviewer",
            Self::Architect => "architect",
            Self::PlanReviewer => "plan reviewer",
            Self::Tester => "tester",
            Self::Builder => "builder",
            Self::Reviewer => "reviewer",
        })
    }
}
