//! Which worker has what of a run: a fold over its log.

use std::collections::{BTreeMap, BTreeSet};

use munjigi_protocol::step::CheckPurpose;
use munjigi_protocol::{Action, CheckId, Event, Expected, Outcome, Placement, SliceId, StepKey};

use crate::Summary;

/// The name of one of the job's checkouts, or `None` for the run's own repository.
type RepoName = Option<String>;

#[derive(Default)]
pub struct Placements {
    /// The steps that the server may have, and whose end is not in the log.
    pub(crate) open: BTreeMap<StepKey, OpenStep>,
    /// How many ids each key has used up.
    pub(crate) tries: BTreeMap<StepKey, u32>,
    /// The worker that has each slice's tree.
    pub(crate) slices: BTreeMap<(RepoName, SliceId), String>,
    /// The worker that has each conversation, by the session's id.
    pub(crate) conversations: BTreeMap<String, String>,
    /// The worker on which each check last ran on the change.
    pub(crate) checks: BTreeMap<(RepoName, CheckId), String>,
    /// For each repository that has been sent away, the workers that have trees of it.
    pub(crate) repositories: BTreeMap<RepoName, BTreeSet<String>>,
    /// The worker that began a step last.
    pub(crate) latest: Option<String>,
    pub(crate) unconfined: BTreeSet<String>,
    /// The worker of the step that finished last, if it had one.
    pub finished_on: Option<String>,
}

#[derive(Clone, Default)]
pub(crate) struct OpenStep {
    pub(crate) id: String,
    /// The worker that is at it now.
    pub(crate) worker: Option<String>,
    /// How many workers have begun it.
    pub(crate) attempts: usize,
    /// How many refused calls of the latest attempt are in the log.
    pub(crate) denials: usize,
}

impl Placements {
    /// The worker that is carrying out the step.
    pub fn worker_of(&self, key: &StepKey) -> Option<&str> {
        self.open.get(key)?.worker.as_deref()
    }

    fn close(&mut self, key: &StepKey) -> Option<OpenStep> {
        let step = self.open.remove(key)?;
        *self.tries.entry(key.clone()).or_default() += 1;
        Some(step)
    }
}

impl Summary {
    pub(crate) fn follow_placements(&mut self, event: &Event) {
        match event {
            Event::Placed { key, placement } => self.placed(key, placement),
            // The person has turned the workers off, so the step is now taken here.
            Event::StepStarted { key, .. } if !self.config.has_workers() => {
                self.placements.close(key);
            }
            Event::Denied { key, .. } => {
                self.placements.open.get_mut(key).into_iter().for_each(|step| step.denials += 1);
            }
            Event::StepFinished { key, outcome, .. } => {
                let (action, all) = (self.action_of(key).cloned(), &mut self.placements);
                all.finished_on = all.close(key).and_then(|step| step.worker);
                let worker = all.finished_on.clone();
                if let (Outcome::Turn(turn), Some(worker)) = (&**outcome, &worker) {
                    all.conversations
                        .extend(turn.session.iter().map(|it| (it.id.clone(), worker.clone())));
                }
                if let Some(Action::Check {
                    check,
                    purpose: CheckPurpose::Change,
                    expected: Expected::Pass,
                    ..
                }) = action
                {
                    let check = (key.repository.clone(), check);
                    all.checks.remove(&check);
                    all.checks.extend(worker.map(|worker| (check, worker)));
                }
            }
            _ => {}
        }
    }

    /// The start of a turn has counted as one call. That is put right here, so that a turn counts once
    /// for each worker that began it.
    fn placed(&mut self, key: &StepKey, placement: &Placement) {
        let (is_turn, slice) = match self.action_of(key) {
            Some(Action::Turn { slice, .. }) => (true, slice.clone()),
            _ => (false, key.slice.clone()),
        };
        let (all, mut more_calls) = (&mut self.placements, 0);
        match placement {
            Placement::Sent { id } if all.open.get(key).is_some_and(|step| step.id == *id) => {
                more_calls = -1;
            }
            Placement::Sent { id } => {
                all.open.insert(key.clone(), OpenStep { id: id.clone(), ..OpenStep::default() });
                all.repositories.entry(key.repository.clone()).or_default();
            }
            Placement::Began { worker } => {
                let step = all.open.entry(key.clone()).or_default();
                more_calls = i32::from(step.attempts > 0);
                (step.worker, step.denials) = (Some(worker.clone()), 0);
                step.attempts += 1;
                all.latest = Some(worker.clone());
                all.repositories.entry(key.repository.clone()).or_default().insert(worker.clone());
                // A slice is placed by its first turn, which holds a place long enough for slices to
                // spread evenly. A check before that is over too soon.
                let slice = slice.map(|slice| (key.repository.clone(), slice));
                let slice = slice.filter(|slice| is_turn || all.slices.contains_key(slice));
                all.slices.extend(slice.map(|slice| (slice, worker.clone())));
            }
            Placement::Lost { .. } => {
                all.open.get_mut(key).into_iter().for_each(|step| step.worker = None);
            }
            Placement::Unconfined { worker } => {
                all.unconfined.insert(worker.clone());
                self.was_unconfined = true;
            }
            Placement::Abandoned => {
                more_calls = -i32::from(all.close(key).is_some_and(|step| step.attempts == 0));
            }
        }
        if is_turn {
            self.spending.calls = self.spending.calls.saturating_add_signed(more_calls);
        }
    }

    fn action_of(&self, key: &StepKey) -> Option<&Action> {
        self.under_way.iter().find(|(started, _)| started == key).map(|(_, action)| action)
    }
}
