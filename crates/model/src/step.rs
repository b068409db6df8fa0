//! What steps take and give. Results are stored in logs, so their JSON must stay readable.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{
    CheckId, Deployed, DesignFile, Facet, Hash, Leak, ObjectId, Publication, Published, Recalled,
    Remark, Reply, RepoPath, Role, SliceId, UsedFacet,
};

/// What a step does, as far as someone reading the log needs to know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Turn {
        role: Role,
        slice: Option<SliceId>,
        #[serde(default)]
        player: Option<String>,
        #[serde(default)]
        facets: Vec<UsedFacet>,
    },
    Recipe {
        command: String,
    },
    Vet,
    Measure,
    ReadClock,
    Check {
        check: CheckId,
        command: String,
        commit: ObjectId,
        expected: Expected,
    },
    Setup {
        command: String,
    },
    TrustConfig,
    Survey,
    ReadDesign {
        #[serde(default)]
        file: DesignFile,
    },
    WriteDesign {
        #[serde(default)]
        file: DesignFile,
    },
    SaveDesign,
    Diff,
    FindMissing,
    Overlay,
    Rebase,
    Merge,
    Relock {
        command: String,
    },
    FindMarkers,
    Withdraw,
    ReadTip,
    AddDesign,
    FindLeaks,
    Snapshot,
    Hooks,
    OpenTree,
    TakeTree,
    Apply,
    Commit,
    Land,
    CountUnpushed,
    Publish {
        publication: Publication,
    },
    Deploy {
        command: String,
    },
}

impl Action {
    /// Whether it starts a program that may run for minutes.
    pub fn takes_time(&self) -> bool {
        matches!(self, Self::Turn { .. } | Self::Check { .. } | Self::Recipe { .. } | Self::Hooks)
    }
}

macro_rules! outcomes {
    ($($variant:ident($result:ty)),* $(,)?) => {
        /// The result of any step.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Outcome {
            $($variant($result)),*
        }

        $(
            impl From<$result> for Outcome {
                fn from(result: $result) -> Self {
                    Self::$variant(result)
                }
            }

            impl TryFrom<Outcome> for $result {
                type Error = ();

                fn try_from(outcome: Outcome) -> Result<Self, ()> {
                    if let Outcome::$variant(result) = outcome { Ok(result) } else { Err(()) }
                }
            }
        )*
    };
}

outcomes! {
    Turn(Box<TurnResult>),
    Command(CommandResult),
    Reply(Reply),
    Survey(Survey),
    Design(Hash),
    Saved(String),
    Diff(Diff),
    Paths(Vec<RepoPath>),
    Commit(Commit),
    Rebase(Rebased),
    Merge(Merged),
    Relock(Relocked),
    Commits(Vec<ObjectId>),
    Landing(Landing),
    Leaks(Vec<Leak>),
    Heard(Vec<Remark>),
    Hooked(Hooked),
    Opened(PathBuf),
    Objection(Option<String>),
    Extents(Vec<Extent>),
    Time(Timestamp),
    Count(usize),
    Published(Published),
    Deployed(Deployed),
    Done(()),
}

impl Outcome {
    /// The blobs that the result names, each with a word for what it holds.
    pub fn blobs(&self) -> Vec<(&'static str, &Hash)> {
        match self {
            Self::Turn(turn) => vec![("prompt", &turn.prompt), ("transcript", &turn.transcript)],
            Self::Command(result)
            | Self::Hooked(Hooked { result, .. })
            | Self::Relock(Relocked { result, .. }) => {
                vec![("output", &result.output)]
            }
            Self::Deployed(Deployed::Ran(result)) => vec![("output", &result.output)],
            Self::Design(hash) => vec![("design", hash)],
            Self::Diff(diff) => vec![("patch", &diff.patch)],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commit {
    pub id: ObjectId,
    pub tree: ObjectId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnResult {
    pub agent: String,
    pub model: Option<String>,
    /// The answer's text, not yet validated.
    pub answer: Result<String, TurnFailure>,
    pub session: Option<Session>,
    pub usage: Usage,
    #[serde(default)]
    pub tool_calls: u64,
    /// The tree as a role that writes left it.
    pub written: Option<Commit>,
    /// Paths with changes that a commit cannot hold.
    pub unstorable: Vec<String>,
    /// The listed facets whose files it was seen to open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub consulted: Vec<PathBuf>,
    pub prompt: Hash,
    pub transcript: Hash,
    pub millis: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnFailure {
    pub reason: String,
    /// What the person must do. When there is one, trying again without them is pointless.
    pub remedy: Option<String>,
    /// When there is one, the agent did nothing wrong.
    pub pause: Option<Pause>,
}

impl TurnFailure {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), remedy: None, pause: None }
    }

    pub fn with_remedy(self, remedy: impl Into<String>) -> Self {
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub id: String,
    /// Programs report the cost of the whole conversation, so a later turn subtracts this.
    pub spent: Option<Cost>,
    /// The same for a program that counts tokens so.
    pub tokens: Option<u64>,
}

/// `None` is unknown, which is not zero.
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

/// What the process expects of a check at this point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Expected {
    Pass,
    Fail,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandResult {
    pub exit: Exit,
    pub output: Hash,
    pub millis: u64,
    /// It passed on this tree in an earlier run, and was not run again.
    #[serde(default)]
    pub remembered: bool,
}

/// What the repository's commit hooks made of a commit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hooked {
    pub result: CommandResult,
    pub commit: Commit,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    Code(i32),
    TimedOut,
    /// The check never ran, and the output is the set-up command's.
    SetupFailed,
}

impl Exit {
    pub fn passed(self) -> bool {
        self == Self::Code(0)
    }
}

/// How much there is at a path of a commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Absent,
    Lines(usize),
    Files(usize),
}

/// What the repository says about how to work in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub instructions: Vec<Instructions>,
    /// Instruction files in subfolders, which agents read when they work there.
    pub nested_instructions: Vec<String>,
    /// The subjects of recent commits, newest first.
    pub subjects: Vec<String>,
    /// The names of the hooks that a commit in the person's checkout would run.
    #[serde(default)]
    pub hooks: Vec<String>,
    /// The text of those, and of the scripts that test or lint in `package.json`.
    #[serde(default)]
    pub scripts: Vec<String>,
    /// The person's and the repository's.
    #[serde(default)]
    pub facets: Vec<Facet>,
    #[serde(default)]
    pub recalled: Recalled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Instructions {
    pub path: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    pub changes: Vec<Change>,
    pub patch: Hash,
}

impl Diff {
    /// Equal for two diffs that take the same files from the same content to the same content.
    pub fn fingerprint(&self) -> Hash {
        let changes: Vec<_> = self.changes.iter().map(|c| (&c.path, &c.old, &c.new)).collect();
        Hash::of_json(&changes)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().map(|change| change.path.as_str())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub path: String,
    pub old: Option<Entry>,
    pub new: Option<Entry>,
    /// Where the new entry points, when it is a symbolic link.
    pub link: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub mode: Mode,
    pub id: ObjectId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    File,
    Executable,
    Symlink,
    Submodule,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rebased {
    Clean(Commit),
    Conflict { detail: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Merged {
    pub commit: Commit,
    /// Every file that both sides changed.
    pub shared: Vec<String>,
    /// Those that need someone's judgement. Text holds both sides, between markers.
    pub conflicts: Vec<String>,
    /// The lock files among them. They are as the other side has them, and yet to be regenerated.
    pub locks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relocked {
    pub result: CommandResult,
    pub commit: Commit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    Landed,
    BranchMoved,
    Obstructed(Obstacle),
}

/// Why the person's checkout cannot take the change now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Uncommitted(Vec<String>),
    /// A merge, rebase or the like is under way.
    Busy(String),
    /// Git declined, in these words.
    Refused(String),
    /// Files in the checkout that are not as the change found them.
    Changed(Vec<String>),
    /// The checkout is on another branch.
    Elsewhere,
}
