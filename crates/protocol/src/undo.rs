//! How a run's change was taken back.

use serde::{Deserialize, Serialize};

use crate::ObjectId;

/// What `undo` did in one repository.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reversal {
    /// `None` for the run's own repository.
    pub repository: Option<String>,
    pub branch: String,
    #[serde(flatten)]
    pub how: Reversed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reversed {
    /// The branch was moved back to `base`. The branch `kept` is where it stood.
    Removed { base: ObjectId, kept: String },
    /// This new commit takes the change back.
    Reverted { commit: ObjectId },
    /// The branch did not have the change, or no longer had it, so only the checkout's files could
    /// change. The change is the difference between `base` and the branch `kept`.
    Unapplied { base: ObjectId, kept: String },
}
