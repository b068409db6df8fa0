//! The record of what the guard decided and what its sensors saw. No decision rests on it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use munjigi_durable::Writer;
use serde::{Deserialize, Serialize};

use crate::{Decision, Error, Guard, Level, Sensors, Subject};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Activity {
    /// A call was refused, or was allowed because of an approval or a gate.
    Decided {
        chat: String,
        task: Option<String>,
        call: String,
        subject: Subject,
        decision: Decision,
    },
    /// A sensor noticed its habit, and `blocked` says whether the agent was stopped for it.
    Sensed { chat: String, sensor: Sensor, evidence: String, blocked: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sensor {
    ProseQuestion,
    UnverifiedClaim,
    UnreadEdit,
}

impl Sensor {
    pub fn level(self, levels: &Sensors) -> Level {
        match self {
            Self::ProseQuestion => levels.prose_question,
            Self::UnverifiedClaim => levels.unverified_claim,
            Self::UnreadEdit => levels.unread_edit,
        }
    }
}

impl Guard {
    /// Sets one sensor to block. Unlike a new install, this takes no other setting from the
    /// configuration.
    pub fn block(mut self, sensor: Sensor) -> Result<(), Error> {
        let levels = &mut self.lock.settings.sensors;
        *match sensor {
            Sensor::ProseQuestion => &mut levels.prose_question,
            Sensor::UnverifiedClaim => &mut levels.unverified_claim,
            Sensor::UnreadEdit => &mut levels.unread_edit,
        } = Level::Block;
        self.lock.write(&self.dir).map(drop)
    }

    /// What each sensor has seen and let pass, oldest first.
    pub fn sensed(&self) -> Result<BTreeMap<Sensor, Vec<String>>, Error> {
        let (dir, mut cases) = (self.activity_dir(), BTreeMap::<_, Vec<_>>::new());
        let records =
            if munjigi_durable::exists(&dir) { munjigi_durable::read(&dir)? } else { Vec::new() };
        for record in records {
            if let Activity::Sensed { sensor, evidence, blocked: false, .. } = record.event {
                cases.entry(sensor).or_default().push(evidence);
            }
        }
        Ok(cases)
    }

    pub(crate) fn activity_dir(&self) -> PathBuf {
        self.dir.join("activity")
    }

    pub(crate) fn record(&self, activity: Activity) -> Result<(), Error> {
        let (mut log, _) = Writer::open_shared::<Activity>(&self.activity_dir(), |_| true)?;
        Ok(log.append(activity).map(drop)?)
    }
}
