//! Giving a step to a worker, and attending to it while it works.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use futures_channel::mpsc::{UnboundedSender, unbounded};
use futures_util::StreamExt;
use futures_util::future::{Either, select};
use munjigi_durable::{Cancellation, Durability, Task};
use munjigi_flow::Halt;
use munjigi_protocol::step::Work;
use munjigi_protocol::{
    BuildNote, Deployed, Event, Hash, Limitation, Note, Outcome, Pause, Role, SliceId, StepKey,
};
use munjigi_worker::{Amounts, Caller, Error as WorkerError, Order, Report};

use super::driver::TICK;
use super::{Driver, RunRepo};
use crate::activity::ActivityFile;
use crate::{Engine, Error, RunDir};

/// From a worker's thread, which waits for the reply. A sender that is dropped means "stop".
enum Message {
    Report(Report, mpsc::Sender<()>),
    MayGoOn(Amounts, mpsc::Sender<Option<Pause>>),
}

/// The worker's side of one step.
pub(super) struct Link {
    repo: Arc<RunRepo>,
    messages: UnboundedSender<Message>,
    cancellation: Cancellation,
    interrupt: Arc<AtomicBool>,
    /// The step's activity is not shown, so it need not wait for an engine that is asking a question.
    is_in_background: bool,
}

impl Link {
    /// For work that only needs blobs, and that nobody attends to.
    pub(super) fn unattended(repo: &Arc<RunRepo>) -> Self {
        let (repo, (cancellation, interrupt)) = (Arc::clone(repo), Default::default());
        Self { repo, messages: unbounded().0, cancellation, interrupt, is_in_background: true }
    }

    fn ask<T>(&self, message: impl FnOnce(mpsc::Sender<T>) -> Message) -> Option<T> {
        let (sender, reply) = mpsc::channel();
        self.messages.unbounded_send(message(sender)).ok()?;
        reply.recv().ok()
    }
}

impl Caller for Link {
    fn put_blob(&self, bytes: &[u8]) -> Result<Hash, WorkerError> {
        Ok(self.repo.blobs.put(bytes)?)
    }

    fn blob(&self, hash: &Hash) -> Result<Vec<u8>, WorkerError> {
        Ok(self.repo.run.blobs().get(hash)?)
    }

    fn report(&self, report: Report) -> Result<(), WorkerError> {
        if self.is_in_background && matches!(report, Report::Activity(_)) {
            return Ok(());
        }
        self.ask(|reply| Message::Report(report, reply)).ok_or(WorkerError::Cancelled)
    }

    fn pause(&self, used: Amounts) -> Option<Pause> {
        self.ask(|reply| Message::MayGoOn(used, reply)).flatten()
    }

    fn is_cancelled(&self) -> bool {
        self.cancellation.is_requested() || self.interrupt.load(Ordering::Relaxed)
    }
}

/// What the engine keeps of a turn while it is under way.
pub(super) struct AttendedTurn {
    role: Role,
    slice: Option<SliceId>,
    /// How many of the person's remarks its prompt knows of.
    heard: usize,
    pub(super) activity: ActivityFile,
}

impl AttendedTurn {
    /// `None` unless `work` is a turn.
    pub(super) fn of(run: &RunDir, key: &StepKey, work: &Work, heard: usize) -> Option<Self> {
        let Work::Turn(turn) = work else { return None };
        let activity = ActivityFile::of(run, key);
        Some(Self { role: turn.role, slice: turn.slice.clone(), heard, activity })
    }
}

impl Driver<'_> {
    pub(super) async fn give_to_worker(
        &self,
        repo: &Arc<RunRepo>,
        key: &StepKey,
        work: Work,
        heard: usize,
    ) -> Result<Outcome, Halt> {
        if self.is_for_another_machine(&work) {
            return self.give_away(repo, key, work, heard).await;
        }
        let mut attended_turn = AttendedTurn::of(&self.engine.run, key, &work, heard);
        match &work {
            Work::Deploy(_) if self.engine.journal.borrow().noted.contains(&deploying(key)) => {
                return Ok(Outcome::Deploy(Deployed::Unknown));
            }
            Work::FindEdits(_) | Work::OpenTree(_) => self.engine.release_taken_trees(repo)?,
            _ => {}
        }
        let is_in_background = work.is_in_background();
        let order = self.order(repo, key, work);
        let (repo, interrupt) = (Arc::clone(repo), Arc::clone(&self.engine.host.interrupt));
        let (messages, received) = unbounded();
        let mut task = Task::spawn(move |cancellation| {
            let link = Link { repo, messages, cancellation, interrupt, is_in_background };
            link.repo.worker.carry_out(&order, &link)
        });

        // Declared after the task and so dropped before it, which frees a worker that awaits a reply.
        let mut received = received;
        let attended = async {
            loop {
                let mut tick = pin!(self.replay.scheduler.sleep(TICK));
                while let Either::Right((message, _)) = select(tick.as_mut(), received.next()).await
                {
                    // The channel closes when the worker is done.
                    let Some(message) = message else { return Ok(()) };
                    self.reply_to(key, attended_turn.as_mut(), message)?;
                }
                self.heed(is_in_background)?;
                attended_turn.iter_mut().for_each(|turn| turn.activity.write_if_due());
            }
        };
        let attended: Result<(), Halt> = attended.await;
        if attended.is_err() {
            task.cancel();
        }
        drop(received);
        match ((&mut task).await, attended) {
            // It was done before it saw that it should stop, and the next step halts.
            (Ok(outcome), Ok(()) | Err(Halt::Interrupted | Halt::Aborted)) => Ok(outcome),
            (_, Err(halt)) => Err(halt),
            (Err(WorkerError::Cancelled), Ok(())) => Err(Halt::Interrupted),
            (Err(error), Ok(())) => Err(Error::from(error).into()),
        }
    }

    pub(super) fn order(&self, repo: &RunRepo, key: &StepKey, work: Work) -> Order {
        let mut terms = self.engine.terms(repo);
        terms.dollars_left = self.dollars_allowed(key, terms.dollars_left);
        Order { key: key.clone(), work, terms }
    }

    /// Halts if a step that is under way should stop.
    pub(super) fn heed(&self, is_in_background: bool) -> Result<(), Halt> {
        self.engine.heed_person()?;
        // A run that stops at a question does not wait for such a step. It is begun again later.
        if is_in_background {
            self.engine.heed_abort_answers()?;
            if self.is_parking.get() {
                return Err(Halt::Waiting);
            }
        }
        Ok(())
    }

    fn reply_to(
        &self,
        key: &StepKey,
        turn: Option<&mut AttendedTurn>,
        message: Message,
    ) -> Result<(), Error> {
        match message {
            Message::Report(report, done) => {
                self.hear(key, turn, report)?;
                let _ = done.send(());
            }
            Message::MayGoOn(used, reply) => {
                let pause = match turn {
                    Some(turn) => self.pause_of(key, turn, used),
                    None => self.engine.summary().has_unheard_words().then_some(Pause::Person),
                };
                let _ = reply.send(pause);
            }
        }
        Ok(())
    }

    pub(super) fn hear(
        &self,
        key: &StepKey,
        turn: Option<&mut AttendedTurn>,
        report: Report,
    ) -> Result<(), Error> {
        match (report, turn) {
            (Report::Activity(line), turn) => {
                self.engine.host.frontend.doing(&line);
                if let Some(turn) = turn {
                    turn.activity.set(line);
                }
            }
            (Report::Denied { call, reason }, Some(turn)) => {
                let (key, role) = (key.clone(), turn.role);
                self.engine.append(Event::Denied { key, role, call, reason })?;
            }
            (Report::Denied { .. }, None) => {}
            (Report::Limited { agent, limitation }, _) => {
                self.engine.log_limitation(agent, limitation)?
            }
            (Report::SettingsChanged(file), _) => self.changed_settings.set(Some(file)),
            (Report::Deploying, _) => {
                let note = Note::Build(BuildNote::Applying);
                self.engine.note_once(Durability::Synced, deploying(key), note)?;
            }
        }
        Ok(())
    }

    pub(super) fn pause_of(
        &self,
        key: &StepKey,
        turn: &AttendedTurn,
        used: Amounts,
    ) -> Option<Pause> {
        let summary = self.engine.summary();
        let mut news = summary.remarks.iter().skip(turn.heard);
        if news.any(|(_, remark)| remark.interrupts(turn.slice.as_ref())) {
            return Some(Pause::Person);
        }
        let stops = summary.budgets.for_turn(summary.spending).are_reached(used);
        (stops || self.has_used_allowance(key, used)).then_some(Pause::Budget)
    }
}

impl Engine<'_> {
    /// The person is told of each once in a run.
    pub(super) fn log_limitation(
        &self,
        agent: String,
        limitation: Limitation,
    ) -> Result<(), Error> {
        if !self.summary().limitations.contains(&(agent.clone(), limitation.clone())) {
            self.append(Event::Limited { agent, limitation })?;
        }
        Ok(())
    }
}

/// The key of the note that an Apply's command has been started.
fn deploying(key: &StepKey) -> StepKey {
    key.join("begun")
}
