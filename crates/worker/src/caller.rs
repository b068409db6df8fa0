//! How a worker reaches whoever gave it an order.

use std::path::PathBuf;

use munjigi_protocol::{Hash, Limitation, Pause, Reason, Usage};
use serde::{Deserialize, Serialize};

use crate::Error;

pub trait Caller: Sync {
    fn put_blob(&self, bytes: &[u8]) -> Result<Hash, Error>;

    fn blob(&self, hash: &Hash) -> Result<Vec<u8>, Error>;

    /// Returns once the caller has logged the report, if it is one to log.
    fn report(&self, report: Report) -> Result<(), Error>;

    /// Whether a turn that has used this much so far, or a wait for GitHub, is to be cut short.
    fn pause(&self, used: Amounts) -> Option<Pause>;

    fn is_cancelled(&self) -> bool;
}

/// News of a step that is under way.
#[derive(Debug)]
pub enum Report {
    /// What the step is doing now, in one masked line.
    Activity(Reason),
    /// The agent made a tool call that its grants do not cover.
    Denied {
        call: String,
        reason: Reason,
    },
    Limited {
        agent: String,
        limitation: Limitation,
    },
    /// This settings file of the agent program changed during the turn.
    SettingsChanged(PathBuf),
    /// The Apply's command starts next.
    Deploying,
}

/// What a run or a turn is known to have used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Amounts {
    pub usage: Usage,
    pub calls: u64,
    pub millis: u64,
}
