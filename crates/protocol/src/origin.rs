//! Where a run that `rewind` started comes from.

use serde::{Deserialize, Serialize};

use crate::{Channel, Gate, ObjectId, Role, RunId, SliceId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunOrigin {
    pub run: RunId,
    pub checkpoint: String,
    /// How the design that it takes over was approved, which its receipt repeats.
    pub design_approval: Option<Channel>,
    /// Each role, with the agent and model that did the work up to the checkpoint.
    pub players: Vec<(Role, String)>,
    /// What has happened since the checkpoint, and would happen a second time.
    pub delivered: Vec<PastDelivery>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastDelivery {
    pub run: RunId,
    pub act: PastAct,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PastAct {
    /// `repository` is the name of a checkout, or `None` for the run's own.
    Landed { repository: Option<String>, branch: String, commits: Vec<ObjectId> },
    /// The change was put in the person's files.
    Applied,
    /// A push, a pull request or a merge, with where it can be seen.
    Published { gate: Gate, place: String },
    /// The slice's Apply was started.
    Deployed { slice: SliceId },
}
