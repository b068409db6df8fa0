//! Where a task stands: a fold over its log, held against its documents as they are now.

use munjigi_durable::Record;
use munjigi_protocol::Hash;

use crate::layout::ACTIVE_TASKS;
use crate::{
    Approval, Closing, Documents, Event, Gate, Grant, Part, Question, Scope, SeenCommand, TaskKind,
};

#[derive(Default)]
pub struct Task {
    pub name: String,
    pub title: String,
    pub kind: TaskKind,
    /// The gates that have been passed, in order. Each counts only while those before it do.
    pub passes: Vec<Pass>,
    entered: Option<Gate>,
    /// The gate whose pass no longer counts, and the document that changed.
    pub lapsed: Option<(Gate, String)>,
    pub question: Option<Question>,
    pub question_shown: bool,
    pub(crate) recalled: Vec<String>,
    /// The latest run of each command, since the work was last finished.
    pub(crate) seen: Vec<SeenCommand>,
    pub(crate) is_one_of_several: bool,
    pub closed: Option<Closing>,
}

pub struct Pass {
    pub gate: Gate,
    pub documents: Documents,
    pub grants: Vec<Grant>,
    pub events: Vec<u64>,
}

impl Task {
    /// `None` when the log does not begin with the opening of a task.
    pub fn of(name: &str, records: &[Record<Event>]) -> Option<Self> {
        let Event::TaskOpened { title, kind } = &records.first()?.event else { return None };
        let (name, title, kind) = (name.to_owned(), title.clone(), *kind);
        let mut task = Self { name, title, kind, ..Self::default() };
        records.iter().for_each(|record| task.apply(records, record));
        Some(task)
    }

    fn apply(&mut self, records: &[Record<Event>], record: &Record<Event>) {
        match &record.event {
            Event::GateEntered { gate } => {
                self.go_back_to(*gate);
                self.entered = Some(*gate);
            }
            Event::Withdrawn { gate: Some(gate), .. } => self.go_back_to(*gate),
            Event::Withdrawn { subjects, .. } => {
                let keep = |pass: &mut Pass| pass.grants.retain(|g| !subjects.contains(&g.subject));
                self.passes.iter_mut().for_each(keep);
            }
            // A log of 0.1.0 passes the lessons on their document.
            Event::GatePassed { gate, documents }
                if !gate.rules().needs_person || *gate == Gate::CompoundCapture =>
            {
                let (gate, documents) = (*gate, documents.clone());
                self.pass(Pass { gate, documents, grants: Vec::new(), events: vec![record.seq] });
            }
            Event::Asked { .. } => {
                (self.question, self.question_shown) = (Question::of(record), false)
            }
            Event::Shown { .. } => self.question_shown = true,
            Event::Decided { question, .. } => {
                if self.question.take().is_some_and(|open| open.number == *question)
                    && let Some(Approval { scope, events, .. }) = Approval::of(records, record)
                    && let Scope { gate: Some(gate), documents, grants, .. } = scope
                {
                    self.pass(Pass { gate, documents, grants, events: events.into() });
                }
            }
            Event::Ran(run) => {
                self.seen.retain(|earlier| earlier.command != run.command);
                self.seen.push(run.clone());
            }
            Event::Recalled { paths } => self.recalled.clone_from(paths),
            Event::TaskClosed { status, .. } => self.closed = Some(*status),
            _ => {}
        }
    }

    fn go_back_to(&mut self, gate: Gate) {
        self.passes.retain(|pass| pass.gate < gate);
        (self.entered, self.question) = (None, None);
        if gate < Gate::Verification {
            self.seen.clear();
        }
    }

    fn pass(&mut self, pass: Pass) {
        if self.may_enter(pass.gate) {
            self.go_back_to(pass.gate);
            self.passes.push(pass);
        }
    }

    /// Voids the first pass whose documents have changed, and all that rest on it.
    pub fn against(mut self, hash_of: impl Fn(&str) -> Option<Hash>) -> Self {
        let changed = |documents: &Documents| {
            documents.keys().find(|path| hash_of(path).as_ref() != documents.get(*path)).cloned()
        };
        let lapsed =
            self.passes.iter().find_map(|pass| Some((pass.gate, changed(&pass.documents)?)));
        if let Some((gate, _)) = &lapsed {
            self.passes.retain(|pass| pass.gate < *gate);
            self.entered = Some(*gate);
        }
        self.lapsed = lapsed;
        self.question.take_if(|question| changed(&question.scope.documents).is_some());
        self
    }

    /// The gate that the task is at.
    pub fn gate(&self) -> Gate {
        let next = self.first_missing().unwrap_or(Gate::Archive);
        self.entered.filter(|&gate| self.may_enter(gate)).unwrap_or(next)
    }

    pub(crate) fn may_enter(&self, gate: Gate) -> bool {
        self.kind.part_of(gate) != Part::Absent
            && self.first_missing().is_none_or(|next| gate <= next)
    }

    pub(crate) fn first_missing(&self) -> Option<Gate> {
        let is_missing =
            |&gate: &Gate| self.kind.part_of(gate) == Part::Required && self.passed(gate).is_none();
        Gate::ALL.iter().copied().find(is_missing)
    }

    pub fn passed(&self, gate: Gate) -> Option<&Pass> {
        self.passes.iter().find(|pass| pass.gate == gate)
    }

    /// From the repository's root.
    pub fn folder(&self) -> String {
        format!("{ACTIVE_TASKS}/{}", self.name)
    }
}
