//! The steps of the process: each is replayed from the log, or else carried out and logged.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use munjigi_durable::{Diverged, Durability, Replay};
use munjigi_flow::{Halt, Steps};
use munjigi_protocol::step::{Request, RunCheck, Work};
use munjigi_protocol::{
    Act, Action, Event, Hash, Landing, Note, Outcome, Question, Reply, StepKey,
};

use super::expected::ExpectedChecks;
use super::syncing::durability_of;
use crate::spending::Tally;
use crate::{Engine, Error};

/// How often a branch that waits looks for messages from other processes.
pub(super) const TICK: Duration = Duration::from_millis(100);

/// An engine while it runs the process.
pub(crate) struct Driver<'a> {
    pub(super) engine: &'a Engine<'a>,
    pub(super) replay: Replay<StepKey, Outcome>,
    /// The agents that this process is trying, and with `true` those that it has seen to work.
    pub(super) examined: RefCell<BTreeMap<String, bool>>,
    /// A settings file of an agent program that changed during a turn.
    pub(super) changed_settings: Cell<Option<PathBuf>>,
    pub(super) expected: RefCell<ExpectedChecks>,
    /// A question has found nobody to answer it, so the run is about to stop.
    pub(super) is_parking: Cell<bool>,
    /// The locked file, while it is this run's turn to land.
    pub(super) landing_turn: RefCell<Option<File>>,
    /// What the night's budget allows each turn that is under way, in a queued run.
    pub(super) allowances: RefCell<HashMap<StepKey, Tally>>,
}

impl Steps for Driver<'_> {
    fn take(&self, key: StepKey, request: Request) -> LocalBoxFuture<'_, Result<Outcome, Halt>> {
        Box::pin(self.take_step(key, request))
    }

    fn ask(
        &self,
        questions: Vec<(StepKey, Question)>,
    ) -> LocalBoxFuture<'_, Result<Vec<Reply>, Halt>> {
        self.expected.borrow_mut().forget_results();
        Box::pin(self.ask_all(questions))
    }

    fn until<'a>(&'a self, holds: &'a dyn Fn() -> bool) -> LocalBoxFuture<'a, ()> {
        Box::pin(self.replay.scheduler.until(holds))
    }

    fn note(&self, key: StepKey, note: Note) -> Result<(), Halt> {
        Ok(self.engine.note_once(Durability::Deferred, key, note)?)
    }

    fn expect(&self, checks: Vec<RunCheck>) {
        if self.engine.summary().config.has_workers() {
            self.expected.borrow_mut().expect(checks);
        }
    }

    fn blob(&self, hash: &Hash) -> Result<Vec<u8>, Halt> {
        Ok(self.engine.run.blobs().get(hash).map_err(Error::Log)?)
    }
}

impl<'a> Driver<'a> {
    pub(crate) fn new(engine: &'a Engine<'a>) -> Self {
        Self {
            engine,
            replay: engine.journal.borrow_mut().begin_replay(),
            examined: RefCell::default(),
            changed_settings: Cell::default(),
            expected: RefCell::default(),
            is_parking: Cell::new(false),
            landing_turn: RefCell::default(),
            allowances: RefCell::default(),
        }
    }

    /// Gives the recorded result, or else logs `step_started`, has the effect, and logs
    /// `step_finished`. An effect that was started and never finished is had again.
    async fn take_step(&self, key: StepKey, mut request: Request) -> Result<Outcome, Halt> {
        let (engine, digest) = (self.engine, request.digest());
        if let Some(outcome) = self.recall(&key, &digest).await? {
            return Ok(outcome);
        }
        engine.heed_person()?;
        let durability = durability_of(&request);
        if let Request::Listen(_) = request {
            // It has no effect that could be left half done, so one event is enough.
            let outcome = Outcome::Listen(engine.summary().unheard().cloned().collect());
            engine.finish(durability, key, digest, outcome.clone())?;
            return Ok(outcome);
        }
        engine.require_in_place()?;
        let (repo, heard) = (engine.repo(key.repository.as_deref())?, engine.summary().heard);
        let _allowance = match &request {
            Request::Work(Work::Turn(turn)) => self.admit(&repo, &key, turn).await?,
            Request::Work(Work::RunCheck(_) | Work::SetUp(_)) => self.admit_check(&key).await?,
            _ => None,
        };
        match &mut request {
            Request::Work(Work::Publish(it)) => {
                it.publication = engine.as_approved(&repo, &it.publication)?;
                // GitHub merges into whatever the branch is at, so no other run may move it
                // between the last look and the merge.
                if let Act::Merge { .. } = it.publication.act {
                    self.take_landing_turn(&repo, &key).await?;
                }
            }
            Request::Work(Work::AwaitPull(_)) => self.give_up_landing_turn(),
            Request::Land(_) | Request::Apply(_) => self.take_landing_turn(&repo, &key).await?,
            _ => {}
        }

        let action = Action::of(&request, engine.setup_command(&repo).as_deref());
        let is_in_background = matches!(&request, Request::Work(work) if work.is_in_background());
        let started = Event::StepStarted { key: key.clone(), digest: digest.clone(), action };
        engine.append_with(durability, started)?;
        let effect = self.carry_out(&repo, &key, request, heard);
        let outcome = engine.masked_outcome(match is_in_background {
            true => self.replay.scheduler.perform_in_background(effect).await?,
            false => self.replay.scheduler.perform(effect).await?,
        });
        if let Outcome::Land(Landing::Landed)
        | Outcome::Apply(Landing::Landed)
        | Outcome::Publish(_) = outcome
        {
            self.give_up_landing_turn();
        }
        // A check may have failed only because the repository was gone. A turn has been paid for.
        let is_turn = matches!(outcome, Outcome::Turn(_));
        if !is_turn {
            engine.require_in_place()?;
        }
        engine.finish(durability, key, digest, outcome.clone())?;
        // The turn is logged first, since the person may have changed the file themselves.
        match is_turn.then(|| self.changed_settings.take()).flatten() {
            Some(file) => Err(Error::SettingsChanged(file).into()),
            None => Ok(outcome),
        }
    }

    pub(super) async fn recall(
        &self,
        key: &StepKey,
        digest: &Hash,
    ) -> Result<Option<Outcome>, Error> {
        self.replay.recall(key, digest).await.map_err(|diverged| self.diverged(diverged))
    }

    /// Logs it, so that the next `resume` goes on from a checkpoint.
    pub(super) fn diverged(&self, Diverged(key): Diverged<StepKey>) -> Error {
        if self.engine.journal.borrow().can_be_replayed() {
            let _ = self.engine.append(Event::Diverged { key: key.clone() });
        }
        Error::Diverged(key.into())
    }
}

impl Engine<'_> {
    pub(super) fn finish(
        &self,
        durability: Durability,
        key: StepKey,
        digest: Hash,
        outcome: Outcome,
    ) -> Result<(), Error> {
        self.append_with(durability, Event::StepFinished { key, digest, outcome: outcome.into() })
    }

    /// Logs a note unless the log has it, since replay makes each note again.
    pub(super) fn note_once(
        &self,
        when: Durability,
        key: StepKey,
        note: Note,
    ) -> Result<(), Error> {
        let is_new = !self.journal.borrow().noted.contains(&key);
        if is_new { self.append_with(when, Event::Noted { key, note }) } else { Ok(()) }
    }
}
