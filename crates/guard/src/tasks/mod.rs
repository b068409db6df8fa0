//! The strict profile's tasks: opening one, and taking it through its gates.
//!
//! A task's log is in its folder in the checkout, where an agent's sandbox lets `munjigi gate
//! submit` write. So a log could be forged, or arrive with a pull. An answer, or a command's result,
//! therefore counts only if the process that heard it also left a witness under `.git`.

mod archive;
mod document;
pub(crate) mod parallel;
mod projections;
mod scope;
mod state;
mod verification;
mod workflow;

use std::fs;
use std::path::PathBuf;

use jiff::ZonedDateTime;
use munjigi_durable::Record;
use munjigi_messages::say;
use munjigi_protocol::Hash;
use munjigi_text::slug;

pub(crate) use self::document::HANDOFF;
pub(crate) use self::projections::projections;
pub use self::scope::Request;
pub use self::state::{Pass, Task};
pub use self::verification::SeenCommand;
pub use self::workflow::{Gate, Part, TaskKind};
use crate::chat::{ApprovalLog, Reply, quote};
use crate::error::{Unreadable, refused};
use crate::layout::ACTIVE_TASKS;
use crate::{
    Channel, Closing, Documents, Error, Event, Guard, Profile, Question, Scope, files, task_status,
    wording,
};

pub enum Submitted {
    Passed(Gate),
    /// The text of the question that now waits for the person.
    Asked(String),
    Archived(String),
}

/// The active task, with its log held open.
pub(crate) struct OpenTask<'a> {
    guard: &'a Guard,
    log: ApprovalLog,
    pub(crate) task: Task,
}

impl Guard {
    pub fn active_task(&self) -> Result<Option<Task>, Error> {
        let Some((name, is_one_of_several)) = self.active_name()? else { return Ok(None) };
        let mut task = self.task_from(&name, &munjigi_durable::read(&self.task_dir(&name))?)?;
        task.is_one_of_several = is_one_of_several;
        Ok(Some(task).filter(|task| task.closed.is_none()))
    }

    /// Opens a task, and makes it the one that is meant from here on.
    pub fn open_task(&mut self, title: &str, kind: TaskKind) -> Result<(), Error> {
        self.require_strict()?;
        let name = name_for(title).ok_or_else(|| refused!(self.words, "task-untitled"))?;
        let active = self.lock_task()?.map(|open| open.task.title);
        let is_approved =
            self.parallel_witness(&name).exists() && !self.active_names().contains(&name);
        if let Some(title) = active.filter(|_| !is_approved) {
            return Err(refused!(self.words, "task-active", title));
        }
        self.chosen_task = Some(name.clone());
        let mut log = ApprovalLog::of_task(&self.task_dir(&name))?;
        log.append(Event::TaskOpened { title: quote(title), kind })?;
        self.write_projections(&name, &log.records)
    }

    /// Goes to an optional gate, or back to an earlier one, which voids it and all after it.
    pub fn enter_gate(&self, gate: Gate) -> Result<(), Error> {
        let mut open = self.require_open()?;
        if open.task.kind.part_of(gate) == Part::Absent {
            return Err(refused!(self.words, "gate-absent", kind = open.task.kind, gate));
        }
        if let Some(missing) = open.task.first_missing().filter(|_| !open.task.may_enter(gate)) {
            let problem = say!(self.words, "gate-too-early", gate, missing);
            let remedy = task_status(Some(&open.task), self.words.0);
            return Err(Error::Refused { problem, remedy });
        }
        open.append(Event::GateEntered { gate })
    }

    /// Passes the current gate on its document, or puts it to the person.
    pub fn submit_gate(&self, request: &Request) -> Result<Submitted, Error> {
        let mut open = self.require_open()?;
        let (gate, documents) = (open.task.gate(), open.documents()?);
        let mut scope = Scope { gate: Some(gate), documents, ..request.scope(self, &open.task)? };
        if let Some(waiting) = open.task.question.as_ref().filter(|_| request.is_empty()) {
            scope = waiting.scope.clone();
        }
        // An approval that names no paths or capabilities could be taken to cover everything.
        if matches!(gate, Gate::Implementation | Gate::FolderSkeleton) && scope.grants.is_empty() {
            let remedy = self.words.name("purpose", gate);
            return Err(Error::Refused { problem: say!(self.words, "no-scope", gate), remedy });
        }
        if gate == Gate::CompoundCapture {
            let text = files::read(&self.task_dir(&open.task.name).join(archive::LESSONS))?;
            let lines = document::own_lines(text.as_deref().unwrap_or_default());
            let lines = Vec::from_iter(lines.filter(|line| !line.trim().is_empty()));
            scope.lessons = Some(quote(&lines.join("\n")));
        }
        if gate.rules().needs_person {
            let text = wording::gate_question(&open.task, &scope, self.words);
            return open.append(Event::Asked { scope }).map(|()| Submitted::Asked(text));
        }
        if gate == Gate::Install {
            self.require_no_faults()?;
        }
        open.append(Event::GatePassed { gate, documents: scope.documents })?;
        match gate {
            Gate::Archive => open.close(Closing::Accepted, "").map(Submitted::Archived),
            _ => Ok(Submitted::Passed(gate)),
        }
    }

    /// Answers the waiting gate from the person's own terminal, and returns the text of its
    /// question.
    pub fn answer_gate(&self, approves: bool, words: &str) -> Result<String, Error> {
        let mut open = self.require_open()?;
        let question = open.answer(Reply { words, by: Channel::Terminal, approves })?;
        Ok(wording::gate_question(&open.task, &question.scope, self.words))
    }

    pub fn withdraw_gate(&self, gate: Gate, words: &str) -> Result<(), Error> {
        let mut open = self.require_open()?;
        if open.task.passed(gate).is_none() {
            return Err(refused!(self.words, "gate-not-passed", gate));
        }
        open.append(Event::Withdrawn { subjects: vec![], gate: Some(gate), words: quote(words) })
    }

    pub(crate) fn task_dir(&self, name: &str) -> PathBuf {
        self.checkout.root.join(ACTIVE_TASKS).join(name)
    }

    /// A folder without a log is no task. Git leaves such folders behind when branches are switched.
    pub(crate) fn active_names(&self) -> Vec<String> {
        let mut names = files::folders_in(&self.checkout.root.join(ACTIVE_TASKS));
        names.retain(|name| munjigi_durable::exists(&self.task_dir(name)));
        names
    }

    /// The task that is meant, and whether others are active too. The light profile has none.
    fn active_name(&self) -> Result<Option<(String, bool)>, Error> {
        let names = if self.profile() == Profile::Strict { self.active_names() } else { vec![] };
        let unapproved = if names.len() > 1 { self.unapproved(&names) } else { vec![] };
        if unapproved.len() > 1 {
            let dir = self.checkout.root.join(ACTIVE_TASKS);
            return Err(Error::unreadable(&dir, Unreadable::SeveralTasks));
        }
        // A chat that has named no task goes on with the one that was there first.
        let chosen = self.chosen_task.as_ref().filter(|name| names.contains(name));
        let name = chosen.or(unapproved.first().copied()).or(names.first());
        Ok(name.map(|name| (name.clone(), names.len() > 1)))
    }

    fn task_from(&self, name: &str, records: &[Record<Event>]) -> Result<Task, Error> {
        let is_heard_here = |record: &&Record<Event>| {
            !matches!(record.event, Event::Answered { .. } | Event::Ran(_))
                || self.witness(record).exists()
        };
        let records: Vec<_> = records.iter().filter(is_heard_here).cloned().collect();
        let task = Task::of(name, &records)
            .ok_or_else(|| Error::unreadable(&self.task_dir(name), Unreadable::NoTask))?;
        Ok(task.against(|path| files::hash_of(&self.checkout.root.join(path))))
    }

    fn witness(&self, answer: &Record<Event>) -> PathBuf {
        self.dir.join("answers").join(Hash::of_json(answer).as_str())
    }

    /// The active task, if any, with its log locked for writing.
    pub(crate) fn lock_task(&self) -> Result<Option<OpenTask<'_>>, Error> {
        let Some((name, _)) = self.active_name()? else { return Ok(None) };
        let log = ApprovalLog::of_task(&self.task_dir(&name))?;
        let open = OpenTask { guard: self, task: self.task_from(&name, &log.records)?, log };
        // A closed task is still here only if the process that was archiving it did not finish.
        if open.task.closed.is_some() {
            return open.move_to_archive().map(|_| None);
        }
        Ok(Some(open))
    }

    fn require_open(&self) -> Result<OpenTask<'_>, Error> {
        self.require_strict()?;
        self.lock_task()?.ok_or_else(|| Error::Refused {
            problem: say!(self.words, "no-task"),
            remedy: task_status(None, self.words.0),
        })
    }

    pub fn require_strict(&self) -> Result<(), Error> {
        match self.profile() {
            Profile::Strict => Ok(()),
            Profile::Light => Err(refused!(self.words, "not-strict")),
        }
    }

    fn write_projections(&self, name: &str, records: &[Record<Event>]) -> Result<(), Error> {
        for (file, text) in projections(name, records) {
            files::write(&self.task_dir(name).join(file), &text)?;
        }
        Ok(())
    }
}

impl OpenTask<'_> {
    pub(crate) fn append(&mut self, event: Event) -> Result<(), Error> {
        self.log.append(event)?;
        self.refresh()
    }

    /// Answers the question that waits, and returns that question.
    pub(crate) fn answer(&mut self, reply: Reply<'_>) -> Result<Question, Error> {
        let none = || refused!(self.guard.words, "no-gate-waits");
        let question = self.task.question.clone().ok_or_else(none)?;
        files::mark(&self.guard.witness(self.log.answer(&question, reply)?))?;
        self.refresh().map(|()| question)
    }

    pub(crate) fn saw(&mut self, command: SeenCommand) -> Result<(), Error> {
        self.log.append(Event::Ran(command))?;
        self.log.records.last().map_or(Ok(()), |record| files::mark(&self.guard.witness(record)))
    }

    fn refresh(&mut self) -> Result<(), Error> {
        self.task = self.guard.task_from(&self.task.name, &self.log.records)?;
        self.guard.write_projections(&self.task.name, &self.log.records)
    }

    fn documents(&self) -> Result<Documents, Error> {
        let (gate, words) = (self.task.gate(), self.guard.words);
        let Some(file) = gate.rules().artifact else { return Ok(Documents::new()) };
        let path = format!("{}/{file}", self.task.folder());
        let absolute = self.guard.checkout.root.join(&path);
        let bytes = fs::read(&absolute).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        if gate == Gate::Verification {
            let (text, fault) = verification::filled(&text, &self.task.seen, words);
            files::write(&absolute, &text)?;
            return fault.map_or(Ok([(path, Hash::of(text))].into()), Err);
        }
        if !document::says_something(&text) {
            let remedy = say!(words, "no-document-remedy", purpose = words.name("purpose", gate));
            return Err(Error::Refused { problem: say!(words, "no-document", gate, path), remedy });
        }
        Ok([(path, Hash::of(bytes))].into())
    }
}

/// The folder's name for a task that is opened today. `None` if the title has no words.
fn name_for(title: &str) -> Option<String> {
    let words = slug(title, 40);
    (!words.is_empty()).then(|| format!("{}-{words}", ZonedDateTime::now().date()))
}
