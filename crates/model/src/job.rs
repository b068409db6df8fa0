//! What a run was asked to do, and how it ended.

use std::fmt::{self, Display};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::{Audit, Commit, Hash, Language, ObjectId, PinnedTicket, RepoPath, RunId, Tier};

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
    #[serde(default)]
    pub uncommitted: Uncommitted,
    /// Folders in which builders may change files beyond the design.
    #[serde(default)]
    pub spare: Vec<RepoPath>,
    #[serde(default)]
    pub tier: Tier,
    /// The design is to be split into tickets.
    #[serde(default)]
    pub is_base: bool,
    #[serde(default)]
    pub ticket: Option<PinnedTicket>,
}

impl Job {
    /// With nothing approved in advance, and nothing uncommitted.
    pub fn new(run: RunId, task: Task, branch: String, base: Commit, config: Config) -> Self {
        Self {
            run,
            task,
            branch,
            base,
            language: Language::English,
            approved: Vec::new(),
            config,
            unconfirmed: None,
            uncommitted: Uncommitted::default(),
            spare: Vec::new(),
            tier: Tier::Quick,
            is_base: false,
            ticket: None,
        }
    }
}

/// The person's work that was not committed when the run started.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Uncommitted {
    pub files: Vec<String>,
    /// Whether to build on it. With `None` the person is asked.
    pub include: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Task {
    Run { request: String },
    Design { request: String },
    Build { file: PathBuf },
    Audit { file: PathBuf },
    Fix(Fix),
}

impl Task {
    pub fn builds(&self) -> bool {
        !matches!(self, Self::Design { .. } | Self::Audit { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub request: String,
    /// Shell lines that fail now and must pass.
    pub checks: Vec<String>,
    /// With none, the builder may change anything that does not decide a check.
    pub files: Vec<RepoPath>,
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
    Landed {
        branch: String,
        commits: Vec<ObjectId>,
    },
    Kept {
        branch: String,
    },
    /// To the checkout, uncommitted. `branch` holds the same change with its receipt.
    Applied {
        branch: String,
    },
    Saved {
        path: String,
    },
    Audited(Audit),
    Aborted,
    SetupFailed {
        command: String,
        output: String,
    },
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
    Lead,
    Explorer,
    Seat,
    Auditor,
    Critic,
}

impl Role {
    pub const ALL: [Self; 11] = [
        Self::Interviewer,
        Self::Architect,
        Self::PlanReviewer,
        Self::Tester,
        Self::Builder,
        Self::Reviewer,
        Self::Lead,
        Self::Explorer,
        Self::Seat,
        Self::Auditor,
        Self::Critic,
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
            Self::Lead => "lead",
            Self::Explorer => "explorer",
            Self::Seat => "seat",
            Self::Auditor => "auditor",
            Self::Critic => "critic",
        })
    }
}
