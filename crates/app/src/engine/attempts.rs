//! Logging which workers have begun a step, which were lost, and how it was given up.

use munjigi_durable::Durability;
use munjigi_protocol::{Event, Placement, StepKey};
use munjigi_text::{one_line, shorten};
use munjigi_wire::{Attempt, Failure};

use crate::workers::dispatcher::Dispatcher;
use crate::workers::{WorkersError, build};
use crate::{Engine, Error};

impl Engine<'_> {
    pub(super) fn log_placement(&self, key: &StepKey, placement: Placement) -> Result<(), Error> {
        self.append_with(Durability::Deferred, Event::Placed { key: key.clone(), placement })
    }

    /// Logs that the step's id is spent, and gives `error` back.
    pub(super) fn abandon(&self, key: &StepKey, error: impl Into<Error>) -> Error {
        self.log_placement(key, Placement::Abandoned).err().unwrap_or_else(|| error.into())
    }

    /// Logs the workers that the log does not have yet, and gives the name of the present one.
    pub(super) fn log_attempt(&self, key: &StepKey, attempt: &Attempt) -> Result<String, Error> {
        self.log_lost(key, &attempt.lost)?;
        let worker = name_of(&attempt.worker);
        let earlier = self.summary().placements.worker_of(key).map(String::from);
        if earlier.as_ref() != Some(&worker) {
            // A server that has lost its data begins a step again, and knows of no earlier attempt.
            earlier
                .map(|worker| self.log_placement(key, Placement::Lost { worker }))
                .transpose()?;
            self.log_placement(key, Placement::Began { worker: worker.clone() })?;
        }
        Ok(worker)
    }

    fn log_lost(&self, key: &StepKey, lost: &[String]) -> Result<(), Error> {
        let step = self.summary().placements.open.get(key).cloned().unwrap_or_default();
        let logged = step.attempts - usize::from(step.worker.is_some());
        for worker in lost.iter().skip(logged).map(|name| name_of(name)) {
            if self.summary().placements.worker_of(key).is_none() {
                self.log_placement(key, Placement::Began { worker: worker.clone() })?;
            }
            self.log_placement(key, Placement::Lost { worker })?;
        }
        Ok(())
    }

    /// Fails, unless the step was only stopped.
    pub(super) fn give_up(
        &self,
        key: &StepKey,
        failure: Failure,
        dispatcher: &Dispatcher,
    ) -> Result<(), Error> {
        let address = dispatcher.address.clone();
        let error = match failure {
            Failure::Stopped(lost) => return self.log_lost(key, &lost),
            // A worker may be at it all the same, so the step stays open, and `resume` joins it.
            Failure::Server(said) => return Err(WorkersError::Server { address, said }.into()),
            Failure::NoWorker => WorkersError::NoWorker(address),
            Failure::OtherBuilds(others) => {
                let others = others
                    .iter()
                    .map(|it| format!("{} ({})", name_of(&it.name), name_of(&it.build)));
                WorkersError::OtherBuilds { own: build(), workers: others.collect() }
            }
            Failure::Lost(lost) => {
                self.log_lost(key, &lost)?;
                let workers = lost.iter().map(|name| name_of(name)).collect();
                WorkersError::Lost { step: key.to_string(), workers }
            }
        };
        let last = self.summary().placements.worker_of(key).map(String::from);
        last.map(|worker| self.log_placement(key, Placement::Lost { worker })).transpose()?;
        Err(self.abandon(key, error))
    }
}

/// A name that another machine has given itself, as one word for the log and the receipt.
fn name_of(given: &str) -> String {
    shorten(&one_line(given), 100).replace(' ', "-")
}
