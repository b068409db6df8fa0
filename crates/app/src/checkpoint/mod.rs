//! Reading from a run's log what has been paid for and agreed.
//!
//! This relies only on what events mean, and never on the order of the process, which may have
//! been another in the release that wrote them.

mod delivery;
mod design;
mod slices;

use std::collections::HashMap;

use munjigi_protocol::{Action, Answer, Checkpoint, Event, Note, Outcome, StepKey, Topic};

use self::delivery::DeliveryHistory;
use self::design::DesignHistory;
use self::slices::SliceHistory;
use crate::{Engine, Error};

/// An event, together with the earlier one that it belongs to.
#[derive(Clone, Copy)]
enum Fact<'a> {
    Finished(&'a StepKey, &'a Action, &'a Outcome),
    Noted(&'a StepKey, &'a Note),
    Asked(&'a Topic),
    Answered(&'a StepKey, &'a Topic, &'a Answer),
    Restored,
}

impl Engine<'_> {
    /// It also takes in what unfinished steps have left in their trees.
    pub(crate) fn take_checkpoint(&self) -> Result<Checkpoint, Error> {
        let records = self.run.records()?;
        let mut checkpoint = Checkpoint::default();
        let (mut design, mut delivery) = (DesignHistory::default(), DeliveryHistory::default());
        let mut slices = SliceHistory::new(self);
        let (mut under_way, mut questions) = (HashMap::new(), HashMap::new());
        for record in &records {
            let fact = match &record.event {
                Event::StepStarted { key, action, .. } => {
                    under_way.insert(key, action);
                    continue;
                }
                Event::StepFinished { key, outcome, .. } => {
                    let action = under_way.remove(key).unwrap_or(&Action::Bookkeeping);
                    Fact::Finished(key, action, outcome)
                }
                Event::Noted { key, note } => Fact::Noted(key, note),
                Event::Asked { id, key, question, .. } => {
                    questions.insert(id, (key, &question.topic));
                    Fact::Asked(&question.topic)
                }
                Event::Answered { id, answer, .. } => match questions.get(id) {
                    Some((key, topic)) => Fact::Answered(key, topic, answer),
                    None => continue,
                },
                Event::Restored { checkpoint: earlier, .. } => {
                    checkpoint = (**earlier).clone();
                    under_way.clear();
                    Fact::Restored
                }
                _ => continue,
            };
            design.take_in(&mut checkpoint, fact);
            slices.take_in(&mut checkpoint, fact);
            delivery.take_in(&mut checkpoint, fact);
        }

        for salvaged in self.salvage_for_good()? {
            slices.take_salvaged(&mut checkpoint, &under_way, salvaged);
        }
        slices.find_bases(&mut checkpoint)?;
        let prefix = format!("munjigi/{}", self.run.id);
        // A checkout that has moved is reported if the run comes to need it.
        for repo in self.repo_names().filter_map(|name| self.repo(name).ok()) {
            checkpoint.branches.extend(repo.repository().branches(&prefix)?);
        }
        delivery.finish(&mut checkpoint, self)?;
        Ok(checkpoint)
    }
}
