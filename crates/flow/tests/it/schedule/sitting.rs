//! One run from the top, through the engine's own scheduler and replay, with time simulated.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use munjigi_durable::{Replay, Scheduler};
use munjigi_flow::{Halt, Steps};
use munjigi_protocol::step::{Request, Work};
use munjigi_protocol::{Ending, Hash, Note, Outcome, Question, Reply, StepKey};

use super::case::{Case, Dice};
use super::log::{Event, Log};
use super::repo::Repo;

const MOST_EVENTS: usize = 40_000;

pub(super) struct Sitting<'a> {
    pub(super) case: &'a Case,
    pub(super) repo: &'a Repo,
    pub(super) log: RefCell<Log>,
    pub(super) timing: Dice,
    pub(super) replay: Replay<StepKey, Outcome>,
    /// A question has found nobody to answer it.
    pub(super) is_parking: Cell<bool>,
    /// Each with whether it is a note's, since those are kept apart.
    keys: RefCell<BTreeSet<(StepKey, bool)>>,
}

impl<'a> Sitting<'a> {
    pub(super) fn new(case: &'a Case, repo: &'a Repo, mut log: Log, timing: Dice) -> Self {
        let replay = Replay::new(Scheduler::simulated());
        for (place, (key, event)) in (0..).zip(&log.events) {
            if let Event::Finished(digest, outcome) = event {
                replay.record(key.clone(), digest.clone(), place, (**outcome).clone());
            }
        }
        log.push(&StepKey::new("run"), Event::Resumed);
        let (is_parking, keys) = Default::default();
        Self { case, repo, log: log.into(), timing, replay, is_parking, keys }
    }

    /// Without an ending, it waits for the person.
    pub(super) fn play(self) -> (Log, Option<Ending>) {
        let job = self.case.job(self.repo.root());
        let outcome = self.replay.scheduler.block_on(munjigi_flow::run(&self, &job, None));
        let (log, keys) = (self.log.into_inner(), self.keys.into_inner());
        let steps = log.finished.keys().chain(log.open.keys()).map(|key| (key.clone(), false));
        for key in steps.chain(log.noted.iter().map(|key| (key.clone(), true))) {
            assert!(keys.contains(&key), "{} is recorded, but not asked for again", key.0);
        }
        match outcome {
            Ok(ending) => (log, Some(ending)),
            Err(Halt::Waiting) if !log.open.is_empty() => (log, None),
            Err(halt) => panic!("it halts with {halt:?}, and {} questions", log.open.len()),
        }
    }

    fn claim(&self, key: &StepKey, is_note: bool) {
        assert!(self.keys.borrow_mut().insert((key.clone(), is_note)), "{key} is used twice");
        assert!(self.log.borrow().events.len() < MOST_EVENTS, "it never ends");
    }

    pub(super) fn finish(&self, key: &StepKey, digest: Hash, outcome: Outcome) {
        self.log.borrow_mut().push(key, Event::Finished(digest, outcome.into()));
    }

    async fn take_step(&self, key: StepKey, request: Request) -> Outcome {
        let (digest, scheduler) = (request.digest(), &self.replay.scheduler);
        if let Some(outcome) = self.replay.recall(&key, &digest).await.unwrap() {
            return outcome;
        }
        let seconds: &[u64] = match &request {
            Request::Work(Work::Turn(turn)) => {
                self.log.borrow_mut().push(&key, Event::Began(Rc::new((**turn).clone())));
                &[0, 2, 6, 15, 40]
            }
            Request::Work(work) if work.is_in_background() => &[0, 6, 60],
            _ => &[0, 0, 1, 4],
        };
        let is_in_background = matches!(&request, Request::Work(work) if work.is_in_background());
        let outcome = match request {
            Request::Listen(_) => Outcome::Listen(self.unheard()),
            _ => {
                let effect = async {
                    let outcome = self.carry_out(&key, request);
                    scheduler.sleep(Duration::from_secs(*self.timing.pick(&key, seconds))).await;
                    outcome
                };
                match is_in_background {
                    true => scheduler.perform_in_background(effect).await,
                    false => scheduler.perform(effect).await,
                }
            }
        };
        self.finish(&key, digest, outcome.clone());
        outcome
    }
}

impl Steps for Sitting<'_> {
    fn take(&self, key: StepKey, request: Request) -> LocalBoxFuture<'_, Result<Outcome, Halt>> {
        self.claim(&key, false);
        Box::pin(async { Ok(self.take_step(key, request).await) })
    }

    fn ask(
        &self,
        questions: Vec<(StepKey, Question)>,
    ) -> LocalBoxFuture<'_, Result<Vec<Reply>, Halt>> {
        let [(key, question)] = questions.try_into().expect("a build asks one thing at a time");
        self.claim(&key, false);
        Box::pin(async move { Ok(vec![self.reply(&key, &question).await?]) })
    }

    fn until<'a>(&'a self, holds: &'a dyn Fn() -> bool) -> LocalBoxFuture<'a, ()> {
        Box::pin(self.replay.scheduler.until(holds))
    }

    fn note(&self, key: StepKey, note: Note) -> Result<(), Halt> {
        self.claim(&key, true);
        if !self.log.borrow().noted.contains(&key) {
            self.log.borrow_mut().push(&key, Event::Noted(note.into()));
        }
        Ok(())
    }

    fn blob(&self, hash: &Hash) -> Result<Vec<u8>, Halt> {
        Ok(self.repo.blob(hash))
    }
}
