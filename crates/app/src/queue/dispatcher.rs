//! `queue run`: starting and resuming runs, each in a process of its own, until nothing can go on.
//!
//! It keeps nothing that the entries and the runs' logs do not say, so it may be killed at any time.
//! Its runs then go on, and the next `queue run` finds them.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use jiff::SignedDuration;
use munjigi_durable::{Blobs, Lock};
use munjigi_protocol::config::Limits;
use munjigi_protocol::{Reason, Role, RunId};
use munjigi_worker::remove;

use super::followed::Followed;
use super::intake::KnownAccess;
use super::night::{DAY, NIGHT};
use super::{Entries, Entry, Hold, Intake, Item, QueueDir, QueueFailure, QueueStatus};
use crate::commands::driving::{Unattended, keep_awake};
use crate::commands::start::Request;
use crate::inbox::Message;
use crate::{App, Engine, Error, Failure, Forge, Host, Warn, Warning, caller, config};

const TICK: Duration = Duration::from_millis(200);
/// The first and the longest pause between two looks at the issues. The pause doubles each time.
const PAUSES: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(60));

pub struct QueueOptions {
    pub intake: Option<Intake>,
    /// Whether to wait for more work when nothing can go on.
    pub follows: bool,
    /// These take the place of `limits.night.dollars` and `limits.queue_places`.
    pub dollars: Option<f64>,
    pub places: Option<NonZeroU32>,
}

pub trait QueueFrontend {
    /// Called several times a second, whether or not anything has changed.
    fn show(&self, status: &QueueStatus);

    /// The issues could not be read. The queue goes on, and looks again later.
    fn warn(&self, failure: &Failure);

    /// One line that says why an entry is held, and what to do about it.
    fn explain(&self, failure: &Failure) -> String;
}

struct Dispatcher<'a> {
    app: &'a App,
    queue: QueueDir,
    options: QueueOptions,
    limits: Limits,
    frontend: &'a dyn QueueFrontend,
    interrupt: &'a AtomicBool,
    runs: BTreeMap<RunId, Followed>,
    access: KnownAccess,
}

impl App {
    /// Once `interrupt` is set, it stops the runs as Ctrl-C would, and returns.
    pub fn run_queue(
        &self,
        options: QueueOptions,
        frontend: &dyn QueueFrontend,
        interrupt: &AtomicBool,
        warn: Warn,
    ) -> Result<QueueStatus, Failure> {
        caller::require_person()?;
        let loaded = self.config()?;
        let config = if loaded.unconfirmed.is_some() { config::personal()? } else { loaded.config };
        if options.dollars.or(config.limits.night.dollars).is_some() {
            let agents = Role::ALL.into_iter().filter_map(|role| config.agent_for(role).ok());
            let unpriced = agents.filter(|(_, agent)| !agent.kind.reports_cost());
            for name in BTreeSet::from_iter(unpriced.map(|(name, _)| name)) {
                warn(Warning::AgentReportsNoCost(name));
            }
        }
        let queue = self.store.make_queue_dir()?;
        let lock = Lock::take(&queue.0)?.ok_or(QueueFailure::AlreadyRunning)?;
        let _keeps_awake = keep_awake();
        let (limits, (runs, access)) = (config.limits, Default::default());
        let mut dispatcher =
            Dispatcher { app: self, queue, options, limits, frontend, interrupt, runs, access };
        // Ctrl-C also reaches git and gh, whose death is then no fault.
        let ended = dispatcher.dispatch();
        if dispatcher.is_interrupted() {
            dispatcher.stop_runs()?
        } else {
            ended?
        }
        drop(lock);
        Ok(self.store.queue_status(&self.store.list()?)?)
    }
}

impl Dispatcher<'_> {
    fn dispatch(&mut self) -> Result<(), Failure> {
        self.begin_night(NIGHT)?;
        self.lift_holds_of_failures()?;
        self.look_at_issues()?;
        let (mut pause, mut looked) = (PAUSES.0, Instant::now());
        while !self.is_interrupted() {
            if looked.elapsed() >= pause {
                if self.options.follows {
                    self.begin_night(DAY)?;
                }
                if let Err(failure) = self.look_at_issues() {
                    self.frontend.warn(&failure);
                }
                (pause, looked) = ((pause * 2).min(PAUSES.1), Instant::now());
            }
            if !self.take_a_step()? && !self.options.follows {
                break;
            }
            thread::sleep(TICK);
        }
        Ok(())
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    fn places(&self) -> NonZeroU32 {
        self.options.places.unwrap_or(self.limits.queue_places)
    }

    /// A new night's report leaves out what ended before it.
    fn begin_night(&mut self, length: SignedDuration) -> Result<(), Failure> {
        if !self.queue.begin_night(length, &self.limits, self.options.dollars, self.places())? {
            return Ok(());
        }
        let status = self.app.store.queue_status(&self.app.store.list()?)?;
        let open =
            BTreeSet::from_iter(status.items.iter().filter(|it| !it.is_over()).map(|it| &it.id));
        self.queue.edit_entries(|entries| {
            entries.all.retain(|it| !it.is_started || open.contains(&it.id));
            Ok(())
        })
    }

    /// Whoever runs the queue again may have mended the cause.
    fn lift_holds_of_failures(&self) -> Result<(), Failure> {
        self.queue.edit_entries(|entries| {
            for entry in &mut entries.all {
                entry.hold.take_if(|hold| matches!(hold, Hold::Failed { .. }));
            }
            Ok(())
        })
    }

    /// The entries, with their runs read up to now.
    fn read(&mut self) -> Result<Vec<Entry>, Failure> {
        let mut entries = self.queue.entries()?.all;
        for entry in &mut entries {
            if !self.runs.contains_key(&entry.id) && self.app.store.folder_of(&entry.id).exists() {
                self.runs.insert(entry.id.clone(), Followed::new(self.app.store.run(&entry.id)));
            }
            let Some(run) = self.runs.get_mut(&entry.id) else { continue };
            run.refresh();
            if run.is_live() && entry.hold.take_if(|it| matches!(it, Hold::Failed { .. })).is_some()
            {
                self.queue.set_hold(&entry.id, None)?;
            }
            if !std::mem::replace(&mut entry.is_started, true) {
                self.mark_started(&entry.id)?;
            }
        }
        entries.retain(|it| !it.is_started || self.runs.contains_key(&it.id));
        Ok(entries)
    }

    fn mark_started(&self, id: &RunId) -> Result<(), Failure> {
        self.queue.edit_entries(|entries| {
            if let Some(entry) = entries.all.iter_mut().find(|it| it.id == *id) {
                entries.settled_issues.extend(entry.issue);
                (entry.is_started, entry.wish.request) = (true, String::new());
                let spent = std::mem::take(&mut entry.wish.attachments);
                self.queue.delete_unless_needed(&spent, entries);
            }
            Ok(())
        })
    }

    /// Gives a free place to one entry, and says whether anything is going on or still may.
    fn take_a_step(&mut self) -> Result<bool, Failure> {
        let (entries, night) = (self.read()?, self.queue.night()?);
        let has_budget = night.as_ref().is_none_or(|it| it.overrun().is_none());
        let run_of = |entry: &Entry| self.runs.get(&entry.id);
        let items = entries
            .iter()
            .map(|it| Item::of(it, run_of(it).and_then(Followed::overview)))
            .collect();
        let repository = self.app.store.repository.root.clone();
        self.frontend.show(&QueueStatus { repository, items, night, is_running: true });

        let runs = || entries.iter().filter_map(run_of);
        let is_full =
            runs().filter(|it| it.holds_a_place()).count() >= self.places().get() as usize;
        let free = || entries.iter().filter(|it| it.hold.is_none());
        // What has been paid for comes first.
        let due = free().find(|it| run_of(it).is_some_and(|run| run.is_due(has_budget)));
        let Some(next) = due.or_else(|| free().find(|it| !it.is_started && has_budget)) else {
            return Ok(runs().any(Followed::is_live));
        };
        let outcome = match next.is_started {
            _ if is_full => return Ok(true),
            true => self.resume(&next.id),
            false => self.start(next),
        };
        if let Some(failure) = outcome.err().filter(|_| !self.is_interrupted()) {
            let why = Reason::Verbatim(self.frontend.explain(&failure));
            self.queue.set_hold(&next.id, Some(Hold::Failed { why }))?;
        }
        Ok(true)
    }

    /// Makes the entry's run, which the next step finds to be due.
    fn start(&self, entry: &Entry) -> Result<(), Failure> {
        let (Entry { id, wish, issue, .. }, store) = (entry, &self.app.store);
        let request = match issue.zip(entry.label.as_ref()) {
            None => wish.request.clone(),
            Some((number, label)) => match self.app.read_labelled_issue(number, label, wish)? {
                Some(Ok(request)) => request,
                Some(Err(hold)) => return self.queue.set_hold(id, Some(hold)),
                None => {
                    let forget =
                        |it: &mut Entries| Ok(it.all.extract_if(.., |it| it.id == *id).count());
                    return self.queue.edit_entries(forget).map(drop);
                }
            },
        };
        // The person heard the warnings when they asked.
        let mut new =
            self.app.prepare_wish(wish, Request::Text(request), *issue, Vec::new(), &drop)?;
        new.job.run = id.clone();
        for file in &wish.attachments {
            new.blobs.push(Blobs::of_log(&self.queue.0).get(&file.content)?);
        }
        self.queue.edit_entries(|entries| {
            if entries.all.iter().any(|it| it.id == *id) {
                let half_made = store.run(id).hidden_dir();
                remove(&half_made).map_err(Error::at(&half_made))?;
                Engine::start(store, Host::new(&Unattended)?, new)?;
            }
            Ok(())
        })
    }

    fn resume(&mut self, id: &RunId) -> Result<(), Failure> {
        let Some(followed) = self.runs.get_mut(id).filter(|it| it.is_left_to_the_queue()) else {
            return Ok(());
        };
        followed.count_try()?;
        match self.app.detach(&followed.run, None) {
            Err(_) if followed.run.is_live() => Ok(()),
            Ok(_) | Err(Failure::Run(Error::Live(_) | Error::Ended(_)) | Failure::Aborted(_)) => {
                Ok(())
            }
            Err(failure) => Err(failure),
        }
    }

    /// Follows the label that was given, and those by which unfinished entries came in earlier.
    fn look_at_issues(&mut self) -> Result<(), Failure> {
        let mut entries = self.read()?;
        entries.retain(|it| self.runs.get(&it.id).is_none_or(Followed::is_unfinished));
        let wishes = entries.iter().filter_map(|it| Some((it.label.clone()?, it.wish.clone())));
        let mut wishes = BTreeMap::from_iter(wishes);
        let given = self.options.intake.as_ref().map(|it| (it.label.clone(), it.wish.clone()));
        wishes.extend(given.clone());
        for (label, wish) in wishes {
            let (takes_new, intake) =
                (given.iter().any(|it| it.0 == label), Intake { label, wish });
            let open = self.app.follow_label(&intake, takes_new, &mut self.access)?;
            for entry in entries.iter().filter(|it| it.label.as_ref() == Some(&intake.label)) {
                self.heed_withdrawal(entry, entry.issue.is_some_and(|it| !open.contains(&it)))?;
            }
        }
        Ok(())
    }

    /// Pauses the run of an issue that was closed or lost its label, until that is undone.
    fn heed_withdrawal(&mut self, entry: &Entry, is_gone: bool) -> Result<(), Failure> {
        let Some(followed) = self.runs.get_mut(&entry.id) else { return Ok(()) };
        followed.refresh();
        // The merge of the run's own work closes the issue too, whoever makes it.
        let is_merged = |forge: Forge| forge.has_merged(&followed.pull_requests());
        let is_withdrawn = is_gone
            && followed.is_unfinished()
            && !self.app.ask_forge_about(&entry.wish.branch, is_merged)?;
        match (is_withdrawn, entry.hold == Some(Hold::Withdrawn)) {
            (true, false) => {
                stop(self.app, followed)?;
                self.queue.set_hold(&entry.id, Some(Hold::Withdrawn))
            }
            (false, true) => {
                *followed = Followed::new(followed.run.clone());
                self.queue.set_hold(&entry.id, None)
            }
            _ => Ok(()),
        }
    }

    fn stop_runs(&mut self) -> Result<(), Failure> {
        let entries = self.read()?;
        let runs = || entries.iter().filter_map(|it| self.runs.get(&it.id));
        runs().try_for_each(|it| stop(self.app, it))?;
        while runs().any(|it| it.run.is_live()) {
            thread::sleep(TICK);
        }
        Ok(())
    }
}

fn stop(app: &App, followed: &Followed) -> Result<(), Failure> {
    match followed.is_live().then(|| app.send(&followed.run, Message::Stop)) {
        None | Some(Ok(_) | Err(Failure::Run(Error::Ended(_)))) => Ok(()),
        Some(Err(failure)) => Err(failure),
    }
}
