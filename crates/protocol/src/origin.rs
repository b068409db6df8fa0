//! Where a run that `rewind` started comes from.

use serde::{Deserialize, Serialize};

use crate::{Channel, Commit, Gate, ObjectId, Role, RunId, SliceId};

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
    /// What had happened by the checkpoint, and this run goes on from.
    #[serde(default)]
    pub taken_over: Vec<PastDelivery>,
    /// What each landing among `delivered` was built on, with its repository.
    #[serde(default)]
    pub bases: Vec<(Option<String>, Commit)>,
}

impl RunOrigin {
    /// What the new change is built on in a repository that has the old one, where no check could be
    /// seen to fail. It moves to the tip when it lands. `None` is the run's own repository.
    pub fn base_in(&self, repository: Option<&str>) -> Option<&Commit> {
        self.bases.iter().find(|(name, _)| name.as_deref() == repository).map(|(_, base)| base)
    }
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
