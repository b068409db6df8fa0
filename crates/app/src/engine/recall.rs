//! Taking back from the workers and the remote what a run has given them, once it stops or ends.

use std::time::{Duration, Instant};

use futures_channel::mpsc::UnboundedReceiver;
use munjigi_durable::{Durability, Scheduler};
use munjigi_protocol::{Hash, Note, Outcome, StepKey, ToReason};
use munjigi_wire::State;
use serde_json::{Value, json};

use super::remote::{TIME_TO_STOP, next_within_tick};
use crate::workers::messages::Request;
use crate::workers::orders::Route;
use crate::{Engine, Error};

/// How long a run that ends waits for the server to take the news. A worker that never gets it frees
/// the run's trees later by itself.
const TIME_TO_RELEASE: Duration = Duration::from_secs(2);

impl Engine<'_> {
    /// Removes the refs of a run that stops, since it may wait for days. They stay only while a worker
    /// may still need them, or has a result there.
    pub(super) fn clear_refs_unless_needed(&self) {
        if self.summary().placements.open.is_empty() {
            self.routes.take().values().for_each(|route| self.clear_refs(route));
        }
    }

    /// For a run that ends. Nothing here may keep it from ending.
    pub(super) fn recall_from_workers(&self) {
        let _ = self.stop_open_steps();
        let (repositories, mut releases) =
            (self.summary().placements.repositories.clone(), Vec::new());
        for (name, workers) in repositories {
            let Ok(route) = self.repo(name.as_deref()).and_then(|repo| self.route(&repo)) else {
                continue;
            };
            let dispatcher = self.dispatcher().ok().filter(|_| self.summary().config.has_workers());
            for (worker, dispatcher) in workers.into_iter().filter_map(|it| Some((it, dispatcher?)))
            {
                let source = &route.source;
                let id = format!(
                    "{}/release/{}",
                    source.scope,
                    Hash::of_json(&(source, &worker)).short()
                );
                releases.push(dispatcher.start(
                    &id,
                    Some(worker),
                    json!(Request::Release(source.clone())),
                ));
            }
            self.clear_refs(&route);
        }
        let deadline = Instant::now() + TIME_TO_RELEASE;
        releases.into_iter().for_each(|news| drop(wait_for(news, deadline, |_| true)));
    }

    /// Stops the steps that a killed process has left with the workers, and puts what their agents have
    /// written on branches.
    fn stop_open_steps(&self) -> Result<(), Error> {
        let mut stopped = Vec::new();
        for (key, step) in self.summary().placements.open.clone() {
            stopped.push((key, self.dispatcher()?.start(&step.id, step.worker, Value::Null)));
            self.dispatcher()?.stop(&step.id);
        }
        let deadline = Instant::now() + TIME_TO_STOP;
        for (key, news) in stopped {
            let is_end = |state: &State| matches!(state, State::Done { .. } | State::Failed(_));
            let Some(State::Done { result, .. }) = wait_for(news, deadline, is_end) else {
                continue;
            };
            let repo = self.repo(key.repository.as_deref())?;
            let outcome = self.route(&repo)?.receive(result)?.and_then(|it| it.0.outcome.ok()?);
            if let Some(commit) = outcome.as_ref().and_then(Outcome::commit)
                && repo.repository().bears_out(commit)?
            {
                let branch =
                    format!("munjigi/{}/{}", self.run.id, key.to_string().replace('/', "-"));
                repo.repository().adopt(&branch, &commit.id)?;
            }
        }
        Ok(())
    }

    /// The person is told of refs that stay.
    fn clear_refs(&self, Route { source, transport, .. }: &Route) {
        if let Err(error) = transport.clear() {
            let (remote, refs) = (source.remote.clone(), transport.refs());
            let key = StepKey::new("refs").join(&source.scope).join(source.opened);
            let note = Note::RefsLeft { remote, refs, why: error.to_reason() };
            let _ = self.note_once(Durability::Synced, key, note);
        }
    }
}

fn wait_for(
    mut news: UnboundedReceiver<State>,
    deadline: Instant,
    is_wanted: impl Fn(&State) -> bool,
) -> Option<State> {
    let scheduler = Scheduler::default();
    scheduler.block_on(async {
        while Instant::now() < deadline {
            match next_within_tick(&scheduler, &mut news).await {
                Ok(state) if state.as_ref().is_none_or(&is_wanted) => return state,
                _ => {}
            }
        }
        None
    })
}
