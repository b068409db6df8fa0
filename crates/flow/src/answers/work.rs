//! The answer of a tester or a builder.

use munjigi_model::RepoPath;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Answer, has_text, require};

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Work {
    pub(crate) status: Status,
    /// What you did, or why you cannot go on.
    pub(crate) summary: String,
    /// With `needs_files`: paths from the current folder.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub(crate) files: Vec<RepoPath>,
    /// Builder only, with `done`.
    #[serde(default)]
    pub(crate) commit_message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Done,
    Blocked,
    NeedsFiles,
}

impl Answer for Work {
    fn validate(&self) -> Result<(), String> {
        match self.status {
            Status::Done => Ok(()),
            Status::Blocked => require(has_text(&self.summary), "`blocked` needs a reason"),
            Status::NeedsFiles => require(!self.files.is_empty(), "`needs_files` needs `files`"),
        }
    }

    /// A blocked author has more ways on than trying again, which `build` offers.
    fn blocked(&self) -> Option<&str> {
        None
    }
}
