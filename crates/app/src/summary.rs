//! Where a run stands: a fold over its log, which runs none of the process.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use munjigi_durable::Record;
use munjigi_protocol::config::Config;
use munjigi_protocol::{
    Action, Answer, BuildNote, Channel, Checkpoint, Choice, Confinement, DesignFile, Dropped,
    Ending, Event, Gate, Hash, Job, LandGate, Limitation, Measure, Note, ObjectId, Outcome, Pause,
    Question, QuestionId, Reason, Remark, Reversal, Role, Shipment, SliceId, Span, Stage, StepKey,
    Topic, TurnResult, reasons,
};
use munjigi_text::encoding;
use serde::{Deserialize, Serialize};

use crate::spending::Budgets;
use crate::workers::placements::Placements;
use crate::{Error, Harvest, Outline, RunDir, SliceProgress, Spending};

/// For a rate limit that does not say when it ends. The wait doubles each time, up to the second.
const QUOTA_WAITS: (SignedDuration, SignedDuration) =
    (SignedDuration::from_secs(5), SignedDuration::from_mins(20));

pub struct Summary {
    pub run: RunDir,
    pub job: Job,
    /// Where agents, permissions, limits and the sandbox come from now.
    pub config: Config,
    /// Whether the person has seen whatever the repository's configuration runs.
    pub is_confirmed: bool,
    pub started: Timestamp,
    pub updated: Timestamp,
    /// Whether a process is driving the run.
    pub live: bool,
    pub stage: Option<Stage>,
    /// The slices of the design that is being built.
    pub slices: Vec<SliceProgress>,
    /// The slices that were complete when another plan took the place of theirs.
    pub(crate) left_complete: BTreeSet<SliceId>,
    /// How far each slice has come that is delivered by itself.
    pub stack: Vec<Shipment>,
    /// The steps that have started and not finished.
    pub under_way: Vec<(StepKey, Action)>,
    /// What the step that finished last did. A question does nothing.
    pub finished: Option<Action>,
    /// The questions that the process has not yet taken an answer to.
    pub pending: Vec<Asked>,
    pub(crate) questions_asked: usize,
    /// All that the person has said unasked, each with the id of its message.
    pub remarks: Vec<(String, Remark)>,
    /// How many of the remarks the process has taken.
    pub(crate) heard: usize,
    pub spending: Spending,
    pub(crate) budgets: Budgets,
    /// For each agent at a rate limit: when to try again, and how often in a row it was turned away.
    pub(crate) quotas: BTreeMap<String, (Timestamp, u32)>,
    /// What each agent has had to do without.
    pub limitations: BTreeSet<(String, Limitation)>,
    /// The agent that the run is waiting for, and until when.
    pub parked: Option<(String, Timestamp)>,
    /// Each role with the agent and model that played it.
    pub(crate) players: BTreeSet<(Role, String)>,
    /// How each gate was approved when it was last shown.
    pub(crate) approvals: BTreeMap<Gate, Channel>,
    /// The people without write access whose text the run holds.
    pub strangers: BTreeSet<String>,
    pub harvest: Harvest,
    pub outline: Outline,
    pub placements: Placements,
    pub confinement: Option<Confinement>,
    /// Whether anything has been started outside a sandbox.
    pub was_unconfined: bool,
    /// The latest text of the design.
    pub design: Option<Hash>,
    /// The text that was approved, while it is being built.
    pub frozen: Option<Hash>,
    /// The file that the person edits to change the design.
    pub design_file: DesignFile,
    /// Whether the design that was last shown for approval is split into tickets.
    pub is_base: bool,
    /// The commits made in the person's name, for each try at landing.
    pub(crate) commits: Vec<Vec<ObjectId>>,
    /// What the land gate showed last.
    pub land_gate: Option<Box<LandGate>>,
    /// The commands that munjigi found, and does without.
    pub dropped: Vec<Dropped>,
    /// How often the person has asked for another try at an obstacle.
    pub(crate) retries: u32,
    /// What the process starts from, if another build or another run began the work.
    pub(crate) checkpoint: Option<Box<Checkpoint>>,
    /// What last stopped the run, until it is resumed.
    pub error: Option<Reason>,
    pub ending: Option<Ending>,
    /// How the change was taken back in each repository. Empty unless it has been.
    pub undone: Vec<Reversal>,
}

#[derive(Clone)]
pub struct Asked {
    pub id: QuestionId,
    pub question: Question,
    pub answer: Option<Answer>,
    pub key: StepKey,
    pub(crate) digest: Hash,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Running,
    Waiting,
    Interrupted,
    Done,
    Failed,
    Aborted,
}

impl Summary {
    pub fn of(run: &RunDir, records: &[Record<Event>]) -> Result<Self, Error> {
        let Some(Record { at, event: Event::RunStarted { job, .. }, .. }) = records.first() else {
            let why = Damage::NoStart.into();
            return Err(munjigi_durable::Error::Damaged { path: run.log(), line: 1, why }.into());
        };
        let mut summary = Self {
            run: run.clone(),
            job: (**job).clone(),
            config: job.config.clone(),
            is_confirmed: job.unconfirmed.is_none(),
            started: *at,
            updated: *at,
            live: false,
            stage: None,
            slices: Vec::new(),
            left_complete: BTreeSet::new(),
            stack: Vec::new(),
            under_way: Vec::new(),
            finished: None,
            pending: Vec::new(),
            questions_asked: 0,
            remarks: Vec::new(),
            heard: 0,
            spending: Spending::default(),
            budgets: Budgets::of(&job.config.limits),
            quotas: BTreeMap::new(),
            limitations: BTreeSet::new(),
            parked: None,
            players: job.origin.iter().flat_map(|origin| origin.players.clone()).collect(),
            approvals: job
                .origin
                .iter()
                .filter_map(|it| Some((Gate::Design, it.design_approval?)))
                .collect(),
            strangers: job.strangers.clone(),
            harvest: Harvest::default(),
            outline: Outline::of(job),
            placements: Placements::default(),
            confinement: None,
            was_unconfined: false,
            design: None,
            frozen: None,
            design_file: DesignFile::Draft,
            is_base: false,
            commits: Vec::new(),
            land_gate: None,
            dropped: Vec::new(),
            retries: 0,
            checkpoint: None,
            error: None,
            ending: None,
            undone: Vec::new(),
        };
        records.iter().for_each(|record| summary.apply(record));
        Ok(summary)
    }

    pub fn apply(&mut self, record: &Record<Event>) {
        self.updated = record.at;
        self.follow_slices(&record.event);
        self.gather_lessons(&record.event);
        self.follow_outline(&record.event);
        self.follow_placements(&record.event);
        match &record.event {
            Event::StepStarted { key, action, .. } => {
                self.spending.calls += u32::from(matches!(action, Action::Turn { .. }));
                self.parked = None;
                self.under_way.push((key.clone(), action.clone()));
            }
            Event::StepFinished { key, outcome, .. } => {
                self.pending.retain(|asked| asked.key != *key);
                let started = self.under_way.iter().position(|(started, _)| started == key);
                self.finished = started.map(|index| self.under_way.remove(index).1);
                match &**outcome {
                    Outcome::Turn(turn) => self.turn_ended(turn, record.at),
                    Outcome::Listen(remarks) => self.heard += remarks.len(),
                    Outcome::MakeCommits(ids) => self.commits.push(ids.clone()),
                    Outcome::ReadDesign(design) | Outcome::WriteDesign(design)
                        if design.file.is_own() =>
                    {
                        self.design = Some(design.hash.clone());
                    }
                    other => {
                        self.spending.millis += other.command().map_or(0, |result| result.millis)
                    }
                }
            }
            Event::Asked { id, key, digest, question } => {
                self.questions_asked += 1;
                self.approvals.retain(|gate, _| Some(*gate) != question.topic.gate());
                self.design_file =
                    question.topic.revision().map_or(self.design_file, |shown| shown.file);
                match &question.topic {
                    Topic::Land(gate) => self.land_gate = Some(gate.clone()),
                    Topic::Design(gate) => self.is_base = gate.notices.is_base,
                    _ => {}
                }
                self.pending.retain(|asked| asked.key != *key);
                let (id, key, digest) = (id.clone(), key.clone(), digest.clone());
                let question = (**question).clone();
                self.pending.push(Asked { id, question, answer: None, key, digest });
            }
            Event::Answered { id, answer, by } => self.answered(id, answer, *by),
            Event::Said { id, remark } => self.remarks.push((id.clone(), remark.clone())),
            Event::Limited { agent, limitation } => {
                self.limitations.insert((agent.clone(), limitation.clone()));
            }
            Event::Parked { agent, until } => self.parked = Some((agent.clone(), *until)),
            Event::Noted { note: Note::Stage { stage }, .. } => {
                self.frozen.take_if(|_| matches!(stage, Stage::Design | Stage::Delivery));
                self.stage = Some(stage.clone());
            }
            Event::Noted { note: Note::Build(BuildNote::Planned { design, .. }), .. } => {
                self.frozen = Some(design.clone())
            }
            Event::Noted { note: Note::Dropped(dropped), .. } => self.dropped.push(dropped.clone()),
            Event::Noted { note: Note::StrangersText { author }, .. } => {
                self.strangers.insert(author.clone());
            }
            Event::Reconfigured { config } => {
                self.config = (**config).clone();
                self.budgets = Budgets::of(&config.limits);
                self.pending.retain(|asked| !matches!(asked.question.topic, Topic::Budget(_)));
            }
            Event::Confined { level } => {
                self.was_unconfined |= !matches!(level, Confinement::Enforced(_));
                self.confinement = Some(level.clone());
            }
            // The person may have bought more quota, so it is worth a try at once.
            Event::Resumed { .. } => {
                (self.error, self.under_way, self.parked, self.quotas) = Default::default();
                self.ending = None;
            }
            Event::Restored { checkpoint, .. } => {
                // A rewound run has a design that it has never read or written itself.
                if let (None, Some(text)) = (&self.design, checkpoint.design.current()) {
                    (self.design, self.design_file) = (Some(text.hash.clone()), text.file);
                }
                self.checkpoint = Some(checkpoint.clone());
                self.pending.clear();
                self.dropped.clear();
            }
            Event::Interrupted { error } => self.error.clone_from(error),
            Event::RunEnded { ending } => {
                self.pending.clear();
                self.ending = Some(ending.clone());
            }
            Event::Undone { reversals } => self.undone.clone_from(reversals),
            Event::RunStarted { .. }
            | Event::Noted { .. }
            | Event::Placed { .. }
            | Event::Denied { .. }
            | Event::Diverged { .. }
            | Event::Sealed { .. } => {}
        }
    }

    fn turn_ended(&mut self, turn: &TurnResult, at: Timestamp) {
        self.spending.add(turn);
        self.budgets.saw(turn);
        if let Some(Action::Turn { role, .. }) = self.finished {
            let model = turn.model.as_ref().map_or(String::new(), |model| format!(" {model}"));
            self.players.insert((role, format!("{}{model}", turn.agent)));
        }
        if turn.answer.is_ok() {
            self.quotas.remove(&turn.agent);
        }
        let (_, times) = self.quotas.get(&turn.agent).copied().unwrap_or_default();
        if let Some(Pause::Quota { until }) = turn.answer.as_ref().err().and_then(|f| f.pause) {
            let guess = at + (QUOTA_WAITS.0 * (1 << times.min(10))).min(QUOTA_WAITS.1);
            let until = until.filter(|until| *until > at).unwrap_or(guess);
            self.quotas.insert(turn.agent.clone(), (until, times + 1));
        }
    }

    fn answered(&mut self, id: &QuestionId, answer: &Answer, by: Channel) {
        let Some(asked) = self.pending.iter_mut().find(|asked| asked.id == *id) else { return };
        asked.answer = Some(answer.clone());
        match (&answer.choice, &asked.question.topic) {
            (choice, topic) if choice.approves() => {
                self.approvals.extend(topic.gate().map(|gate| (gate, by)))
            }
            (Choice::Retry, topic) if topic.is_about_obstacle() => self.retries += 1,
            (Choice::Trust, _) => self.is_confirmed = true,
            (Choice::Raise, Topic::Budget(overrun)) if overrun.span != Span::Night => {
                self.budgets.raise(overrun)
            }
            _ => {}
        }
    }

    pub(crate) fn unheard(&self) -> impl Iterator<Item = &Remark> {
        self.remarks.iter().skip(self.heard).map(|(_, remark)| remark)
    }

    pub(crate) fn has_unheard_words(&self) -> bool {
        self.unheard().any(|remark| matches!(remark, Remark::Words { .. }))
    }

    /// The address of the pull request, while the run does nothing but wait for GitHub.
    pub fn awaited_pull_request(&self) -> Option<&str> {
        self.last_awaited().filter(|_| self.live)
    }

    /// As `awaited_pull_request`, whether or not a process still drives the run.
    pub(crate) fn last_awaited(&self) -> Option<&str> {
        match &self.under_way[..] {
            [(_, Action::AwaitPull { url })] => Some(url),
            _ => None,
        }
    }

    pub fn design_text(&self) -> Option<String> {
        encoding::decode(&self.run.blobs().get(self.design.as_ref()?).ok()?).ok()
    }

    /// For each budget of the whole run, how much is spent and what the limit is.
    pub fn run_budgets(&self) -> Vec<(Measure, u64, u64)> {
        self.budgets.of_run(self.spending)
    }

    pub fn path_of(&self, file: DesignFile) -> PathBuf {
        self.run.design_path(&self.job, file)
    }

    /// The file that `edit` means in a question on `topic`.
    pub fn file_to_edit(&self, topic: &Topic) -> PathBuf {
        self.path_of(topic.revision().map_or(self.design_file, |revision| revision.file))
    }

    pub fn open_questions(&self) -> impl Iterator<Item = &Asked> {
        self.pending.iter().filter(|asked| asked.answer.is_none())
    }

    pub fn can_go_on(&self) -> bool {
        matches!(self.ending, None | Some(Ending::SetupFailed { .. }))
    }

    /// Whether the run has done or asked anything.
    pub fn has_begun(&self) -> bool {
        self.stage.is_some() || self.finished.is_some() || self.questions_asked > 0
    }

    pub fn state(&self) -> State {
        match &self.ending {
            Some(Ending::SetupFailed { .. }) => State::Failed,
            Some(Ending::Aborted) => State::Aborted,
            Some(_) => State::Done,
            None if self.open_questions().next().is_some() => State::Waiting,
            None if self.live => State::Running,
            None => State::Interrupted,
        }
    }
}

reasons! {
    enum Damage: "run" {
        NoStart = "it does not begin with the start of a run",
    }
}
