//! A change that is delivered as one pull request for each slice.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Reach, SliceId};

/// How many pull requests the slices of one repository get.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PullRequests {
    #[default]
    One,
    EachSlice,
}

/// A slice's place in a stack of pull requests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StackEntry {
    pub slice: SliceId,
    /// The slice that it stands on. `None` if it stands on the run's base.
    pub parent: Option<SliceId>,
    pub reach: Reach,
}

/// What a merge changes about another pull request of its stack.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PullEdit {
    /// The branch that it is for.
    Base { from: String, to: String },
    /// The words with which its body begins.
    Opening { from: String, to: String },
}
