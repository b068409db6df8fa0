//! Driving a run: starting and resuming it, and what happens when the process stops.

mod admit;
mod ask;
mod attempts;
mod design;
mod driver;
mod expected;
mod journal;
mod landing_turn;
mod local;
mod night;
mod outgoing;
mod recall;
mod remote;
mod repositories;
mod salvage;
mod survey;
mod syncing;
mod work;

use std::cell::{OnceCell, Ref, RefCell};
use std::collections::BTreeMap;
use std::error::Error as StdError;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use munjigi_durable::{Durability, Record, lock_within};
use munjigi_flow::Halt;
use munjigi_git::Pin;
use munjigi_policy::Scrubber;
use munjigi_protocol::config::Config;
use munjigi_protocol::{Answer, Channel, Choice, Ending, Event, Job, Reason, ToReason};

pub(crate) use self::design::{design_has_changed, replace_file};
pub(crate) use self::driver::Driver;
pub(crate) use self::journal::{Journal, Seed, VERSION, this_build};
pub(crate) use self::repositories::{OTHER_TREES, RunRepo};
pub(crate) use self::salvage::{Salvaged, release_taken_trees};
use crate::commands::start::NewRun;
use crate::inbox::Message;
use crate::workers::dispatcher::Dispatcher;
use crate::workers::orders::Route;
use crate::{Asked, Error, ReadyAgents, RunDir, Store, Summary, scrubber};

/// What the engine needs from the program around it.
#[derive(Clone)]
pub struct Host<'a> {
    pub frontend: &'a dyn Frontend,
    /// The munjigi binary, which is also the supervisor.
    pub program: PathBuf,
    /// Set when the person wants the process to stop.
    pub interrupt: Arc<AtomicBool>,
}

/// By default it shows nothing and answers nothing.
pub trait Frontend {
    /// `summary` already includes `record`.
    fn recorded(&self, _record: &Record<Event>, _summary: &Summary) {}

    /// What the step under way is doing. This is not logged.
    fn doing(&self, _activity: &Reason) {}

    /// A question is open, but is not put while other steps are under way.
    fn postponed(&self, _: &Asked, _: &Summary) {}

    /// `None` when nobody is there to ask, or as soon as `overtaken` says so.
    fn ask(&self, _: &Asked, _: &Summary, _overtaken: &dyn Fn() -> bool) -> Option<Answer> {
        None
    }
}

/// Why the engine is no longer driving.
#[derive(Debug)]
pub enum Stop {
    Ended,
    Waiting,
    Interrupted,
    Failed(Box<dyn StdError + Send + Sync>),
}

/// The one process that may write a run's log.
pub struct Engine<'a> {
    pub(crate) store: &'a Store,
    pub(crate) host: Host<'a>,
    pub(crate) run: RunDir,
    pub(crate) job: Job,
    pub(crate) journal: RefCell<Journal>,
    pub(crate) keys: Arc<Scrubber>,
    /// Someone else may have written its commands, which then get no credential and no lasting cache.
    pub(crate) is_for_stranger: bool,
    /// The agents that were tried before the run started.
    agents: ReadyAgents,
    repos: RefCell<Vec<Arc<RunRepo>>>,
    /// Started with the first step for another machine.
    dispatcher: OnceCell<Dispatcher>,
    /// By the name of the repository.
    routes: RefCell<BTreeMap<Option<String>, Arc<Route>>>,
}

impl<'a> Engine<'a> {
    pub fn start(store: &'a Store, host: Host<'a>, new: NewRun) -> Result<Self, Error> {
        store.make_private()?;
        let NewRun { job, ready, blobs } = new;
        let (journal, first) =
            Journal::create(&store.run(&job.run), job, Seed { blobs, ..Seed::default() })?;
        store.note_checkout_of(&journal.summary.run)?;
        host.frontend.recorded(&first, &journal.summary);
        Ok(Self { agents: ready, ..Self::of(store, host, journal)? })
    }

    /// `config`, when given, supplies the agents, permissions, limits, sandbox and set-up from here on.
    pub fn resume(
        store: &'a Store,
        host: Host<'a>,
        run: &RunDir,
        config: Option<Config>,
    ) -> Result<Self, Error> {
        let mut engine = Self::of(store, host, Journal::open(run)?)?;
        if engine.summary().can_go_on() {
            engine.append(Event::Resumed { version: VERSION.into() })?;
            engine.retry_obstacles()?;
            let job = &engine.job;
            let found_setup = job.config.project.setup.clone().filter(|_| job.found.setup);
            let Some(mut config) = config else { return Ok(engine) };
            config.project.setup = config.project.setup.or(found_setup);
            if job.found.checks {
                config.checks = job.config.checks.clone();
            }
            if config != engine.summary().config {
                engine.keys = scrubber(&store.repository, job, &config).into();
                engine.append(Event::Reconfigured { config: config.into() })?;
            }
        }
        Ok(engine)
    }

    /// Whoever resumes a run that waits at an obstacle has mended it, or wants to see whether it is gone.
    fn retry_obstacles(&self) -> Result<(), Error> {
        self.take_answers()?;
        let retry = Answer::new(Choice::Retry, None);
        let is_due = |asked: &&Asked| {
            asked.question.topic.is_about_obstacle() && asked.question.admits(&retry)
        };
        let ids: Vec<_> =
            self.summary().open_questions().filter(is_due).map(|it| it.id.clone()).collect();
        ids.into_iter().try_for_each(|id| {
            self.append(Event::Answered { id, answer: retry.clone(), by: Channel::Command })
        })
    }

    pub(crate) fn of(store: &'a Store, host: Host<'a>, journal: Journal) -> Result<Self, Error> {
        let (run, job) = (journal.summary.run.clone(), journal.summary.job.clone());
        // The children of an earlier process hold shares of this lock until they have been ended.
        let lock = run.children_lock();
        let gone = fs::File::create(&lock).and_then(|it| lock_within(&it, Duration::from_secs(15)));
        if !gone.map_err(Error::at(&lock))? {
            return Err(Error::Survivors(run.id));
        }
        if journal.summary.can_go_on() {
            run.claim_trees();
        }
        Ok(Self {
            keys: scrubber(&store.repository, &job, &journal.summary.config).into(),
            store,
            host,
            run,
            job,
            journal: journal.into(),
            is_for_stranger: false,
            agents: ReadyAgents::default(),
            repos: RefCell::default(),
            dispatcher: OnceCell::new(),
            routes: RefCell::default(),
        })
    }

    /// Runs the process from the top. Finished steps give their recorded results.
    pub fn drive(self) -> (Stop, Summary) {
        let mut stop = self.advance().unwrap_or_else(|error| Stop::Failed(error.into()));
        if let Stop::Failed(error) = &mut stop {
            // The error's type says which hint to give, so it is replaced only if it holds a secret.
            let masked = self.keys.mask(&error.to_string());
            if masked != error.to_string() {
                *error = masked.into();
            }
        }
        (stop, Summary { live: false, ..self.journal.into_inner().summary })
    }

    fn advance(&self) -> Result<Stop, Error> {
        if self.summary().ending.is_some() {
            if self.salvage_at_end().is_ok() {
                self.store.end_use_of_trees(&self.run.trees, &self.host.program);
            }
            return Ok(Stop::Ended);
        }
        self.store.make_private()?;
        self.establish_confinement()?;
        // A base that git has collected already cannot be pinned, and the run may no longer need it.
        let _ = self.repo(None)?.repository().pin(&self.run.id, Pin::Base, &self.job.base.id);
        let ended = self.run_process();
        // Whatever else went wrong follows from that, and another repository may be in its place.
        if let Err(moved) = self.require_in_place() {
            let _ = self.append(Event::Interrupted { error: Some(moved.to_reason()) });
            return Err(moved);
        }
        if !matches!(ended, Ok(_) | Err(Halt::Aborted)) {
            self.clear_refs_unless_needed();
        }
        let (stop, error) = match ended {
            Ok(ending) => return self.end(ending).map(|()| Stop::Ended),
            Err(Halt::Aborted) => return self.end(Ending::Aborted).map(|()| Stop::Ended),
            Err(Halt::Waiting) => return Ok(Stop::Waiting),
            // Ctrl-C also reaches git, whose death is then no fault.
            Err(Halt::Failed(error)) if !self.is_interrupted() => {
                let own = error.downcast_ref::<Error>().map(Error::to_reason);
                let reason = own.unwrap_or_else(|| Reason::verbatim(&error));
                (Stop::Failed(error), Some(reason))
            }
            Err(Halt::Interrupted | Halt::Failed(_) | Halt::Redesigning) => {
                (Stop::Interrupted, None)
            }
        };
        // What stopped the run may stop these too. The trees stay, so nothing is lost by that.
        let _ = self.salvage();
        let _ = self.append(Event::Interrupted { error });
        Ok(stop)
    }

    fn run_process(&self) -> Result<Ending, Halt> {
        if !self.journal.borrow().can_be_replayed() {
            self.heed_person()?;
            self.heed_abort_answers()?;
            let checkpoint = self.take_checkpoint()?.into();
            self.append(Event::Restored { build: this_build(), checkpoint })?;
        }
        let (driver, checkpoint) = (Driver::new(self), self.summary().checkpoint.clone());
        driver.block_on(munjigi_flow::run(&driver, &self.job, checkpoint.as_deref()))
    }

    /// Probes anew in each process, since a run may be resumed on another kernel.
    pub(crate) fn establish_confinement(&self) -> Result<(), Error> {
        let level = self.store.confinement(&self.host.program, &self.summary().config)?;
        if self.summary().confinement.as_ref() != Some(&level) {
            self.append(Event::Confined { level })?;
        }
        Ok(())
    }

    pub(crate) fn end(&self, ending: Ending) -> Result<(), Error> {
        self.recall_from_workers();
        if ending == Ending::Aborted {
            self.leave_merge_queue()?;
        }
        // Work that git cannot take stays where it is, and must not keep the run from ending.
        let salvaged = self.salvage_at_end().is_ok();
        let landed = (ending == Ending::Aborted).then(|| self.unlogged_landing()).flatten();
        let mut ending = landed.unwrap_or(ending);
        // The process knows only the command that the run started with.
        if let Ending::SetupFailed { command, .. } = &mut ending
            && Some(&*command) == self.job.config.project.setup.as_ref()
        {
            *command = self.setup_command(&*self.repo(None)?).unwrap_or_default();
        }
        // A pin that stays, as in a repository that has moved, only keeps a commit.
        for repo in self.repo_names().filter_map(|name| self.repo(name).ok()) {
            let _ = repo.repository().unpin(&self.run.id);
        }
        if matches!(ending, Ending::Answered { .. }) && !self.job.uncommitted.files.is_empty() {
            self.store.repository.delete_branches(&[self.run.id.snapshot_branch()], &[])?;
        }
        self.append(Event::RunEnded { ending })?;
        self.run.archive(&self.summary());
        if salvaged {
            self.store.end_use_of_trees(&self.run.trees, &self.host.program);
        }
        Ok(())
    }

    /// An abort may come after a kill that fell between landing and logging it.
    fn unlogged_landing(&self) -> Option<Ending> {
        let (branch, commits) = (self.job.branch.clone(), self.summary().commits.last()?.clone());
        let landed = self.store.repository.has_landed(&branch, commits.last()?).ok()?;
        landed.then_some(Ending::Landed { branch, commits })
    }

    /// Fails once the person has renamed or moved the repository, and the run's folder with it.
    pub(crate) fn require_in_place(&self) -> Result<(), Error> {
        match self.journal.borrow().writer.has_moved() {
            true => Err(Error::Moved(self.store.repository.root.clone())),
            false => Ok(()),
        }
    }

    pub(crate) fn append(&self, event: Event) -> Result<(), Error> {
        self.append_with(Durability::Synced, event)
    }

    fn append_with(&self, durability: Durability, event: Event) -> Result<(), Error> {
        let event = self.masked_event(event);
        let record = self.journal.borrow_mut().append(durability, event)?;
        self.host.frontend.recorded(&record, &self.summary());
        Ok(())
    }

    pub(crate) fn summary(&self) -> Ref<'_, Summary> {
        Ref::map(self.journal.borrow(), |journal| &journal.summary)
    }

    /// Takes what other processes have sent, and halts if the person wants that.
    pub(crate) fn heed_person(&self) -> Result<(), Halt> {
        if self.take_answers()? {
            return Err(Halt::Aborted);
        }
        if self.is_interrupted() { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// An `abort` at any open question ends the run, whichever question is being looked at.
    fn heed_abort_answers(&self) -> Result<(), Halt> {
        let aborts = |asked: &Asked| asked.answer.iter().any(|it| it.choice == Choice::Abort);
        if self.summary().pending.iter().any(aborts) { Err(Halt::Aborted) } else { Ok(()) }
    }

    /// Says whether an abort is waiting. That message stays, so a crash cannot lose it.
    pub(crate) fn take_answers(&self) -> Result<bool, Error> {
        let mut abort = false;
        for (path, message) in self.run.messages() {
            match message {
                Message::Abort => {
                    abort = true;
                    continue;
                }
                Message::Stop => self.host.interrupt.store(true, Ordering::Relaxed),
                Message::Answer { question: id, answer, by, shown } => {
                    if self.takes(&id, &answer, shown.as_deref()) {
                        self.append(Event::Answered { id, answer, by })?;
                    }
                }
                Message::Say { remark } => {
                    let id = path.file_stem().unwrap_or_default().display().to_string();
                    if self.summary().remarks.iter().all(|(known, _)| *known != id) {
                        self.append(Event::Said { id, remark })?;
                    }
                }
            }
            fs::remove_file(&path).map_err(Error::at(&path))?;
        }
        Ok(abort)
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.host.interrupt.load(Ordering::Relaxed)
    }
}
