//! Refs that keep git from collecting the commits that an unfinished run builds on.
//!
//! The person may amend or rebase their branch while a run waits at a gate. Until the run has
//! work of its own on a branch, nothing else would hold the commit that it started from.

use munjigi_protocol::{ObjectId, RunId};

use crate::{Error, Repository};

#[derive(strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Pin {
    /// The commit that the run started from.
    Base,
    /// The tip of the person's branch when the run last read it.
    Tip,
    /// The commit that `try` or `open` last put in the person's tree, and that their edits start from.
    Shown,
}

impl Repository {
    pub fn pin(&self, run: &RunId, pin: Pin, commit: &ObjectId) -> Result<(), Error> {
        self.update_refs(&[format!("update refs/munjigi/{run}/{pin} {commit}")])
    }

    pub fn unpin(&self, run: &RunId) -> Result<(), Error> {
        self.update_refs(
            &[Pin::Base, Pin::Tip, Pin::Shown]
                .map(|pin| format!("delete refs/munjigi/{run}/{pin}")),
        )
    }
}
