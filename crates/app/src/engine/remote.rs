//! Giving a step to a worker on another machine, and attending to it from here.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_channel::mpsc::UnboundedReceiver;
use futures_util::StreamExt;
use futures_util::future::{Either, select};
use munjigi_durable::Scheduler;
use munjigi_flow::Halt;
use munjigi_protocol::step::{RunCheck, Work};
use munjigi_protocol::{Hash, Outcome, Pause, Placement, StepKey, reasons};
use munjigi_wire::State;
use munjigi_worker::{Report, cut_short};
use serde_json::Value;

use super::driver::TICK;
use super::expected::EarlyResult;
use super::work::AttendedTurn;
use super::{Driver, RunRepo};
use crate::workers::dispatcher::Dispatcher;
use crate::workers::messages::{Progress, commits_of};
use crate::workers::orders::Route;
use crate::workers::{WorkersError, build};
use crate::{Engine, Error};

/// How long a run that is stopping waits for a worker's answer. `resume` gets one that comes later.
pub(super) const TIME_TO_STOP: Duration = Duration::from_secs(30);

/// One try at a step, under one id.
struct RemoteStep<'a> {
    key: &'a StepKey,
    id: String,
    work: &'a Work,
    /// The checks that go along with it.
    following: Vec<RunCheck>,
    turn: Option<AttendedTurn>,
    is_in_background: bool,
    progress: Progress,
    /// Why the turn has been asked to stop, if the run goes on.
    pause: Option<Pause>,
    /// Why the run is stopping, and since when.
    halt: Option<(Halt, Instant)>,
}

/// What `news` says next, or `Err` after a tick without any. `None` if it has ended.
pub(super) async fn next_within_tick(
    scheduler: &Scheduler,
    news: &mut UnboundedReceiver<State>,
) -> Result<Option<State>, ()> {
    match select(news.next(), pin!(scheduler.sleep(TICK))).await {
        Either::Left((state, _)) => Ok(state),
        Either::Right(_) => Err(()),
    }
}

impl Driver<'_> {
    pub(super) fn is_for_another_machine(&self, work: &Work) -> bool {
        self.engine.summary().config.has_workers() && commits_of(work).is_some()
    }

    pub(super) async fn give_away(
        &self,
        repo: &Arc<RunRepo>,
        key: &StepKey,
        work: Work,
        heard: usize,
    ) -> Result<Outcome, Halt> {
        let engine = self.engine;
        let following = self.expected.borrow_mut().take_following(&work);
        if let Some(EarlyResult { outcome, worker, id }) =
            self.expected.borrow_mut().take_result(&work)
        {
            engine.log_placement(key, Placement::Sent { id })?;
            engine.log_placement(key, Placement::Began { worker })?;
            return Ok(outcome);
        }
        let (dispatcher, route) = (engine.dispatcher()?, engine.route(repo)?);
        loop {
            let tries = engine.summary().placements.tries.get(key).copied().unwrap_or_default();
            let exactly = Hash::of_json(&(key, &work, build(), tries));
            let mut step = RemoteStep {
                key,
                id: format!("{}/{key}/{}", route.source.scope, exactly.short()),
                work: &work,
                following: following.clone(),
                turn: AttendedTurn::of(&engine.run, key, &work, heard),
                is_in_background: work.is_in_background(),
                progress: Progress::default(),
                pause: None,
                halt: None,
            };
            let is_joined =
                engine.summary().placements.open.get(key).is_some_and(|it| it.id == step.id);
            engine.log_placement(key, Placement::Sent { id: step.id.clone() })?;
            let news = self.send(repo, &route, &step).await?;
            let taken = match self.attend(dispatcher, &mut step, news).await? {
                Some((worker, answer)) => {
                    self.take(repo, &route, &mut step, &worker, answer).await?
                }
                None => None,
            };
            match (taken, step.halt) {
                // The next step halts.
                (Some(outcome), None | Some((Halt::Interrupted | Halt::Aborted, _))) => {
                    return Ok(outcome);
                }
                (_, Some((halt, _))) => {
                    engine.log_placement(key, Placement::Abandoned)?;
                    return Err(halt);
                }
                // An earlier process has stopped it, or this one has for a pause, before it had a result.
                (None, None) if is_joined || step.pause.is_some() => {
                    engine.log_placement(key, Placement::Abandoned)?;
                }
                (None, None) => {
                    let lost = Vec::from_iter(
                        engine.summary().placements.worker_of(key).map(String::from),
                    );
                    let error = WorkersError::Lost { step: key.to_string(), workers: lost };
                    return Err(engine.abandon(key, error).into());
                }
            }
        }
    }

    async fn send(
        &self,
        repo: &Arc<RunRepo>,
        route: &Arc<Route>,
        step: &RemoteStep<'_>,
    ) -> Result<UnboundedReceiver<State>, Error> {
        let engine = self.engine;
        let (conversation_on, worker) = engine.workers_for(step.key, step.work);
        let order = self.order(repo, step.key, step.work.clone());
        let following = step.following.clone();
        let limits = engine.summary().budgets.for_turn(engine.summary().spending);
        let (route, keys) = (Arc::clone(route), Arc::clone(&engine.keys));
        let request = repo.on_a_thread(move |repo| {
            route.send(repo, &keys, order, following, conversation_on, limits)
        });
        Ok(engine.dispatcher()?.start(&step.id, worker, request.await?))
    }

    /// Gives the worker's name and its answer, or `None` if the step was stopped without one.
    async fn attend(
        &self,
        dispatcher: &Dispatcher,
        step: &mut RemoteStep<'_>,
        mut news: UnboundedReceiver<State>,
    ) -> Result<Option<(String, Value)>, Halt> {
        let mut is_stopped = false;
        loop {
            match next_within_tick(&self.replay.scheduler, &mut news).await {
                Err(()) | Ok(Some(State::Accepted)) => {}
                Ok(None) => return Err(Error::from(dispatcher.last_words()).into()),
                Ok(Some(State::Queued)) => {
                    self.hear(
                        step.key,
                        step.turn.as_mut(),
                        Report::Activity(Waiting::Queued.into()),
                    )?;
                }
                Ok(Some(State::Running { attempt, progress })) => {
                    let worker = self.engine.log_attempt(step.key, &attempt)?;
                    let progress = progress.and_then(|it| serde_json::from_value(it).ok());
                    self.follow(step, &worker, progress.unwrap_or_default())?;
                }
                Ok(Some(State::Done { attempt, result })) => {
                    return Ok(Some((self.engine.log_attempt(step.key, &attempt)?, result)));
                }
                Ok(Some(State::Failed(failure))) => {
                    self.engine.give_up(step.key, failure, dispatcher)?;
                    return Ok(None);
                }
            }
            if step.halt.is_none() {
                step.halt = self.heed(step.is_in_background).err().map(|it| (it, Instant::now()));
            }
            if let Some((halt, _)) = step.halt.take_if(|(_, since)| since.elapsed() > TIME_TO_STOP)
            {
                return Err(halt);
            }
            if let Some(turn) = &mut step.turn {
                let used = step.progress.used;
                step.pause = step.pause.or_else(|| self.pause_of(step.key, turn, used?));
                turn.activity.write_if_due();
            }
            if !is_stopped && (step.halt.is_some() || step.pause.is_some()) {
                is_stopped = true;
                dispatcher.stop(&step.id);
            }
        }
    }

    /// Logs and shows what is new in `progress`.
    fn follow(
        &self,
        step: &mut RemoteStep<'_>,
        worker: &str,
        progress: Progress,
    ) -> Result<(), Error> {
        let (engine, key) = (self.engine, step.key);
        if progress.is_unconfined && !engine.summary().placements.unconfined.contains(worker) {
            engine.log_placement(key, Placement::Unconfined { worker: worker.to_owned() })?;
        }
        let Progress { activity, denials, limitations, .. } = progress.clone();
        let logged = engine.summary().placements.open.get(key).map_or(0, |it| it.denials);
        let denials =
            denials.into_iter().skip(logged).map(|(call, reason)| Report::Denied { call, reason });
        let limitations = limitations
            .into_iter()
            .map(|(agent, limitation)| Report::Limited { agent, limitation });
        let activity = activity
            .filter(|it| !step.is_in_background && step.progress.activity.as_ref() != Some(it));
        let activity = activity.map(|it| it.map_verbatim(&|text| engine.keys.glimpse(text, 300)));
        for report in denials.chain(limitations).chain(activity.map(Report::Activity)) {
            self.hear(key, step.turn.as_mut(), report)?;
        }
        step.progress = progress;
        Ok(())
    }

    /// The outcome in a worker's answer, once git has borne it out. `None` if the step was stopped.
    async fn take(
        &self,
        repo: &Arc<RunRepo>,
        route: &Arc<Route>,
        step: &mut RemoteStep<'_>,
        worker: &str,
        answer: Value,
    ) -> Result<Option<Outcome>, Error> {
        let (engine, key, route) = (self.engine, step.key, Arc::clone(route));
        let received = repo.on_a_thread(move |_| match route.receive(answer) {
            // While the remote cannot be reached the step stays open, since its result may be there.
            Err(error) if !route.transport.is_reachable() => Err(error),
            received => Ok(received),
        });
        let unfit = || engine.abandon(key, WorkersError::Unfit(worker.to_owned()));
        let received = received.await?.map_err(|error| engine.abandon(key, error))?;
        let (mut report, blobs) = received.ok_or_else(unfit)?;
        let changed_settings = report.progress.changed_settings.clone();
        self.follow(step, worker, report.progress)?;
        let outcome = report.outcome.map_err(|fault| engine.abandon(key, fault.on(worker)))?;
        let Some(outcome) = outcome else { return Ok(None) };

        let (keys, work) = (Arc::clone(&engine.keys), step.work.clone());
        let with_outcome =
            |check| report.following.remove(&Hash::of_json(&check)).map(|it| (check, it));
        let following = Vec::from_iter(step.following.drain(..).filter_map(with_outcome));
        let taken = repo.on_a_thread(move |repo| {
            repo.worker.add_command_outputs(report.command_outputs)?;
            let mut early = Vec::new();
            for (check, outcome) in following {
                let taken =
                    repo.take_in(&keys, &Work::RunCheck(check.clone().into()), outcome, &blobs)?;
                early.extend(taken.map(|outcome| (check, outcome)));
            }
            Ok(repo.take_in(&keys, &work, outcome, &blobs)?.map(|outcome| (outcome, early)))
        });
        let (mut outcome, early) = taken.await?.ok_or_else(unfit)?;
        for (check, outcome) in early {
            let (worker, id) = (worker.to_owned(), step.id.clone());
            self.expected.borrow_mut().keep(&check, EarlyResult { outcome, worker, id });
        }
        if let (Outcome::Turn(turn), Some(pause)) = (&mut outcome, step.pause)
            && turn.answer.as_ref().is_err_and(|failure| failure.pause == Some(Pause::Person))
        {
            turn.answer = Err(cut_short(pause));
        }
        if let Some(file) = changed_settings {
            self.changed_settings.set(Some(format!("{worker}:{file}").into()));
        }
        Ok(Some(outcome))
    }
}

impl Engine<'_> {
    pub(super) fn dispatcher(&self) -> Result<&Dispatcher, Error> {
        if let Some(started) = self.dispatcher.get() {
            return Ok(started);
        }
        let new = Dispatcher::new(&self.host.program, &self.summary().config.workers)?;
        Ok(self.dispatcher.get_or_init(|| new))
    }

    pub(super) fn route(&self, repo: &RunRepo) -> Result<Arc<Route>, Error> {
        if let Some(known) = self.routes.borrow().get(&repo.name) {
            return Ok(Arc::clone(known));
        }
        let config = self.terms(repo).config;
        let route = Arc::new(Route::of(repo, &config, self.summary().started)?);
        self.routes.borrow_mut().insert(repo.name.clone(), Arc::clone(&route));
        Ok(route)
    }

    /// The worker that has the conversation which `work` continues, and the one that should get it.
    fn workers_for(&self, key: &StepKey, work: &Work) -> (Option<String>, Option<String>) {
        let (summary, turn) =
            (self.summary(), if let Work::Turn(turn) = work { Some(turn) } else { None });
        let all = &summary.placements;
        let session = turn.and_then(|turn| turn.resume.as_ref());
        let conversation = session.and_then(|(session, _)| all.conversations.get(&session.id));
        let slice = turn.map_or(&key.slice, |turn| &turn.slice).clone();
        let slice = slice.and_then(|slice| all.slices.get(&(key.repository.clone(), slice)));
        // A command that runs alone goes where the project has been set up already.
        let warm = all.latest.as_ref().filter(|_| turn.is_none() && all.open.len() <= 1);
        (conversation.cloned(), slice.or(conversation).or(warm).cloned())
    }
}

reasons! {
    enum Waiting: "workers" {
        Queued = "waiting for a place on a worker",
    }
}
