//! The events of a chat's or a task's log, and the approvals that they add up to.

use std::collections::BTreeMap;

use munjigi_durable::Record;
use munjigi_policy::Capability::{self, FileWriteModule, FileWriteOutsideModules};
use munjigi_policy::Content;
use munjigi_protocol::Hash;
use serde::{Deserialize, Serialize};

use crate::{Call, Demand, Gate, Relay, SeenCommand, Subject, TaskKind};

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A message began a turn of the chat. `turn` is the host's id for that turn.
    TurnBegan { turn: Option<String>, typed: bool },
    /// A question was raised. Other events refer to it by this event's number.
    Asked { scope: Scope },
    /// The question was put before the person. It is in `task`'s log if one is named.
    Shown { question: u64, task: Option<String> },
    /// The person answered. `scope` is the hash of what was asked, so the answer covers nothing
    /// else.
    Answered { question: u64, scope: Hash, words: String, by: Channel },
    /// What the `Answered` event with the number `answer` was taken to mean.
    Decided { question: u64, answer: u64, approved: bool },
    /// The relayed answer that this question was about has been given to its run.
    Redeemed { question: u64 },
    /// The person took back their approval of `subjects`, or of a task's `gate`.
    Withdrawn { subjects: Vec<Subject>, gate: Option<Gate>, words: String },

    /// The first event of a task's log. The events below are in no chat's log.
    TaskOpened { title: String, kind: TaskKind },
    /// The task went to an optional gate, or back to an earlier one.
    GateEntered { gate: Gate },
    /// A gate that needs no approval was passed on its documents.
    GatePassed { gate: Gate, documents: Documents },
    /// Archived files that a search found, and that may therefore be read.
    Recalled { paths: Vec<String> },
    /// The hook saw a command end at the verification gate.
    Ran(SeenCommand),
    /// The task has ended, and is moved to the archive next.
    TaskClosed { status: Closing, words: String },
}

/// The hash of each document, by its path from the repository's root.
pub type Documents = BTreeMap<String, Hash>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Chat,
    /// The agent program's own permission prompt, which covers that one call.
    HostPrompt,
    Terminal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Closing {
    Accepted,
    Deferred,
    Blocked,
}

/// Exactly what a question asks for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scope {
    pub grants: Vec<Grant>,
    /// The call that was stopped.
    pub call: Option<String>,
    /// The id of the call, when the host itself asks about it.
    pub host_prompt: Option<String>,
    pub gate: Option<Gate>,
    pub documents: Documents,
    pub reason: Option<String>,
    // An answer is bound to the hash of its scope, so an older scope must serialise as it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relay: Option<Box<Relay>>,
    /// The hash of a secret that the call has only if the host's prompt lets it run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticket: Option<Hash>,
    /// The first of the files that a commit would hold, and how many more there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<(Vec<String>, usize)>,
    /// The lessons that the person is asked to keep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lessons: Option<String>,
}

impl Scope {
    pub(crate) fn granting(subject: Subject) -> Self {
        Self { grants: vec![Grant::any(subject)], ..Self::default() }
    }

    /// Whether it asks for the same answer to the same question as `relay`. Their texts may differ,
    /// since a text tells what the run has cost so far.
    pub(crate) fn relays(&self, relay: &Relay) -> bool {
        self.relay
            .as_ref()
            .is_some_and(|it| it.answer == relay.answer && it.content == relay.content)
    }
}

#[derive(Clone)]
pub struct Question {
    /// The number of its `Asked` event.
    pub number: u64,
    pub scope: Scope,
}

impl Question {
    pub(crate) fn of(record: &Record<Event>) -> Option<Self> {
        let Event::Asked { scope } = &record.event else { return None };
        Some(Self { number: record.seq, scope: scope.clone() })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grant {
    pub subject: Subject,
    /// A file, or a folder if it ends in `/`. A grant to write always has one.
    pub path: Option<String>,
    pub content: Option<Content>,
    pub call: Option<Call>,
}

impl Grant {
    pub fn any(subject: impl Into<Subject>) -> Self {
        Self { subject: subject.into(), path: None, content: None, call: None }
    }

    pub fn exactly(demand: &Demand) -> Self {
        Self {
            path: demand.target.as_ref().map(|target| target.path.clone()),
            call: demand.call.clone(),
            ..Self::any(demand.subject)
        }
    }

    pub(crate) fn covers(&self, demand: &Demand) -> bool {
        if demand.serves_commit && self.subject == Capability::GitCommit.into() {
            return true;
        }
        // The person saw the file's name, so its kind and its being in a module add nothing.
        let writes_product = |subject| {
            [FileWriteModule, FileWriteOutsideModules].map(Subject::from).contains(subject)
        };
        if self.names_file_of(demand)
            && [&self.subject, &demand.subject].into_iter().all(writes_product)
        {
            return true;
        }
        let has_content = |content| demand.acts_on(|target| target.content() == content);
        self.subject == demand.subject
            && (self.call.is_none() || self.call == demand.call)
            && self.reaches(demand)
            && (demand.makes_folder || self.content.is_none_or(has_content))
    }

    pub(crate) fn names_file_of(&self, demand: &Demand) -> bool {
        demand.acts_on(|target| self.path.as_ref() == Some(&target.path))
    }

    pub(crate) fn reaches(&self, demand: &Demand) -> bool {
        let (Some(path), Some(target)) = (&self.path, &demand.target) else {
            return self.path.is_none() && (!demand.writes() || self.subject == Subject::Handoff);
        };
        let as_folder = format!("{}/", target.path);
        *path == target.path
            || (path.ends_with('/') && as_folder.starts_with(path))
            || (demand.makes_folder && path.starts_with(&as_folder))
    }
}

/// A question, the person's answer to it, and the decision taken from that answer.
pub struct Approval {
    pub scope: Scope,
    pub events: [u64; 3],
    pub by: Channel,
}

impl Approval {
    /// The approval that `decision` completes, if both of its links are in `records` and hold.
    pub(crate) fn of(records: &[Record<Event>], decision: &Record<Event>) -> Option<Self> {
        let Event::Decided { question, answer, approved: true } = decision.event else {
            return None;
        };
        let event = |seq| records.iter().find(|record| record.seq == seq).map(|r| &r.event);
        let Event::Asked { scope } = event(question)? else { return None };
        let Event::Answered { question: to, scope: hash, by, .. } = event(answer)? else {
            return None;
        };
        let is_linked = *to == question && question < answer && answer < decision.seq;
        let events = [question, answer, decision.seq];
        let holds = is_linked && *hash == Hash::of_json(scope);
        holds.then(|| Self { scope: scope.clone(), events, by: *by })
    }
}

/// The end of a chat's log: the turn under way and the one before it.
pub struct Turns<'a> {
    both: &'a [Record<Event>],
    pub current: &'a [Record<Event>],
}

impl<'a> Turns<'a> {
    pub(crate) fn are_in(records: &[Record<Event>]) -> bool {
        records.iter().filter(|record| begins_turn(record)).nth(1).is_some()
    }

    pub fn of(records: &'a [Record<Event>]) -> Self {
        let start = |records: &[Record<Event>]| records.iter().rposition(begins_turn).unwrap_or(0);
        let current = start(records);
        Self { both: &records[start(&records[..current])..], current: &records[current..] }
    }

    /// The approvals in force: those of this turn, and those that the person gave in a terminal
    /// just before it. `turn` is the host's id for the turn of the call. If the log's last turn is
    /// another one, the guard missed a message, and no earlier approval counts.
    pub fn approvals(&self, turn: Option<&str>) -> Vec<Approval> {
        let Some(first) = self.current.first() else { return Vec::new() };
        if let (Event::TurnBegan { turn: Some(logged), .. }, Some(turn)) = (&first.event, turn)
            && logged != turn
        {
            return Vec::new();
        }
        let mut in_force: Vec<Approval> = Vec::new();
        for record in self.both {
            let still_counts = |approval: &Approval| match approval.by {
                Channel::Chat => record.seq >= first.seq,
                Channel::Terminal => true,
                Channel::HostPrompt => false,
            };
            in_force.extend(Approval::of(self.both, record).filter(still_counts));
            match &record.event {
                Event::Withdrawn { subjects, .. } => in_force
                    .retain(|a| !a.scope.grants.iter().any(|g| subjects.contains(&g.subject))),
                Event::Decided { question, approved: false, .. } | Event::Redeemed { question } => {
                    in_force.retain(|approval| approval.events[0] != *question);
                }
                _ => {}
            }
        }
        in_force
    }

    /// The number of the question at which the person confirmed `relay`, unless that confirmation
    /// has been used.
    pub fn confirmation(&self, relay: &Relay, turn: Option<&str>) -> Option<u64> {
        let approval = self.approvals(turn).into_iter().find(|it| it.scope.relays(relay))?;
        Some(approval.events[0])
    }

    /// The questions of this turn that nobody has answered, oldest first.
    pub fn open_questions(&self) -> impl DoubleEndedIterator<Item = Question> {
        self.current.iter().filter_map(Question::of).filter(|it| !self.is_answered(it.number))
    }

    pub fn is_answered(&self, number: u64) -> bool {
        let mut events = self.current.iter().map(|record| &record.event);
        events.any(|event| matches!(event, Event::Decided { question, .. } if *question == number))
    }
}

fn begins_turn(record: &Record<Event>) -> bool {
    matches!(record.event, Event::TurnBegan { .. })
}
