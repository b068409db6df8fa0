//! The record of what the guard decided and what its sensors saw. No decision rests on it.

use std::path::PathBuf;

use munjigi_log::Writer;
use munjigi_policy::{Decision, Subject};
use serde::{Deserialize, Serialize};

use crate::{Error, Guard};

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Activity {
    Decided {
        chat: String,
        task: Option<String>,
        call: String,
        subject: Subject,
        decision: Decision,
    },
    Sensed {
        chat: String,
        sensor: Sensor,
        evidence: String,
        blocked: bool,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sensor {
    ProseQuestion,
    UnverifiedClaim,
    UnreadEdit,
}

impl Guard {
    pub(crate) fn activity_dir(&self) -> PathBuf {
        self.dir.join("activity")
    }

    pub(crate) fn record(&self, activity: Activity) -> Result<(), Error> {
        let (mut log, _) = Writer::open_shared::<Activity>(&self.activity_dir(), |_| true)?;
        Ok(log.append(activity).map(drop)?)
    }
}
