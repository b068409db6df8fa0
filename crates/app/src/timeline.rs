//! A run's steps with their beginnings and ends: a fold over its log.

use std::collections::HashMap;

use jiff::Timestamp;
use munjigi_durable::Record;
use munjigi_protocol::{Action, Event, Outcome, StepKey};

pub struct TimedStep<'a> {
    pub key: &'a StepKey,
    pub action: &'a Action,
    pub began: Timestamp,
    /// `None` while it is under way, and for good if it was cut short.
    pub ended: Option<(Timestamp, &'a Outcome)>,
}

/// The steps, in the order in which they began.
pub fn timeline(records: &[Record<Event>]) -> Vec<TimedStep<'_>> {
    let (mut steps, mut open) = (Vec::new(), HashMap::new());
    for record in records {
        match &record.event {
            Event::StepStarted { key, action, .. } => {
                open.insert(key, steps.len());
                steps.push(TimedStep { key, action, began: record.at, ended: None });
            }
            Event::StepFinished { key, outcome, .. } => {
                if let Some(index) = open.remove(key) {
                    steps[index].ended = Some((record.at, outcome));
                }
            }
            _ => {}
        }
    }
    steps
}
