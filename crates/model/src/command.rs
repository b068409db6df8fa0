//! What comes of a shell line that munjigi runs.

use serde::{Deserialize, Serialize};

use crate::{Commit, Hash};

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
