//! Where a run stands: a fold over its log, which runs none of the process.

use std::path::PathBuf;

use jiff::Timestamp;
use munjigi_log::Record;
use munjigi_model::config::Config;
use munjigi_model::{
    Action, Answer, Confinement, Cost, DesignFile, Ending, Event, Hash, Job, Note, ObjectId,
    Outcome, Question, QuestionId, Stage, StepKey, Usage,
};
use serde::Serialize;

use crate::{Error, RunDir};

#[derive(Clone, Debug)]
pub struct Summary {
    pub run: RunDir,
    pub job: Job,
    /// Where agents, time limits and the sandbox come from now.
    pub config: Config,
    pub started: Timestamp,
    pub updated: Timestamp,
    /// Whether a process is driving the run.
    pub live: bool,
    pub stage: Option<Stage>,
    /// The step that started last.
    pub step: Option<(StepKey, Action)>,
    /// The questions that the process has not yet taken an answer to.
    pub pending: Vec<Asked>,
    pub(crate) questions_asked: usize,
    pub spending: Spending,
    pub confinement: Option<Confinement>,
    /// Whether anything has been started outside a sandbox.
    pub was_unconfined: bool,
    /// The latest text of the design.
    pub design: Option<Hash>,
    /// The file that the person edits to change the design.
    pub design_file: DesignFile,
    /// The commits made in the person's name, for each try at landing.
    pub(crate) commits: Vec<Vec<ObjectId>>,
    /// What last stopped the run, until it is resumed.
    pub error: Option<String>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug)]
pub struct Asked {
    pub id: QuestionId,
    pub question: Question,
    pub answer: Option<Answer>,
    pub(crate) key: StepKey,
    pub(crate) digest: Hash,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Spending {
    /// Calls that were started, whether or not they finished.
    pub calls: u32,
    /// The calls whose cost is known, and which `cost` covers.
    pub priced_calls: u32,
    pub cost: Cost,
    pub tokens: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
            let why = "it does not begin with the start of a run".to_owned();
            return Err(munjigi_log::Error::Damaged { path: run.log(), line: 1, why }.into());
        };
        let mut summary = Self {
            run: run.clone(),
            job: (**job).clone(),
            config: job.config.clone(),
            started: *at,
            updated: *at,
            live: false,
            stage: None,
            step: None,
            pending: Vec::new(),
            questions_asked: 0,
            spending: Spending::default(),
            confinement: None,
            was_unconfined: false,
            design: None,
            design_file: DesignFile::Draft,
            commits: Vec::new(),
            error: None,
            ending: None,
        };
        records.iter().for_each(|record| summary.apply(record));
        Ok(summary)
    }

    pub fn apply(&mut self, record: &Record<Event>) {
        self.updated = record.at;
        match &record.event {
            Event::StepStarted { key, action, .. } => {
                self.spending.calls += u32::from(matches!(action, Action::Turn { .. }));
                self.step = Some((key.clone(), action.clone()));
            }
            Event::StepFinished { key, outcome, .. } => {
                self.pending.retain(|asked| asked.key != *key);
                match &**outcome {
                    Outcome::Turn(turn) => self.spending.add(turn.usage),
                    Outcome::Commits(ids) => self.commits.push(ids.clone()),
                    Outcome::Design(hash) => self.design = Some(hash.clone()),
                    _ => {}
                }
            }
            Event::Asked { id, key, digest, question } => {
                self.questions_asked += 1;
                self.design_file =
                    question.topic.revision().map_or(self.design_file, |shown| shown.file);
                self.pending.retain(|asked| asked.key != *key);
                let (id, key, digest) = (id.clone(), key.clone(), digest.clone());
                let question = (**question).clone();
                self.pending.push(Asked { id, question, answer: None, key, digest });
            }
            Event::Answered { id, answer, .. } => {
                if let Some(asked) = self.pending.iter_mut().find(|asked| asked.id == *id) {
                    asked.answer = Some(answer.clone());
                }
            }
            Event::Noted { note: Note::Stage { stage }, .. } => self.stage = Some(stage.clone()),
            Event::Reconfigured { config } => self.config = (**config).clone(),
            Event::Confined { level } => {
                self.was_unconfined |= !matches!(level, Confinement::Enforced(_));
                self.confinement = Some(level.clone());
            }
            Event::Resumed { .. } => self.error = None,
            Event::Interrupted { error } => self.error.clone_from(error),
            Event::RunEnded { ending } => {
                self.pending.clear();
                self.ending = Some(ending.clone());
            }
            Event::RunStarted { .. } | Event::Noted { .. } => {}
        }
    }

    pub fn design_path(&self) -> PathBuf {
        self.run.design_path(&self.job, self.design_file)
    }

    pub fn open_questions(&self) -> impl Iterator<Item = &Asked> {
        self.pending.iter().filter(|asked| asked.answer.is_none())
    }

    pub fn state(&self) -> State {
        match &self.ending {
            Some(Ending::Landed { .. } | Ending::Kept { .. } | Ending::Saved { .. }) => State::Done,
            Some(Ending::SetupFailed { .. }) => State::Failed,
            Some(Ending::Aborted) => State::Aborted,
            None if self.open_questions().next().is_some() => State::Waiting,
            None if self.live => State::Running,
            None => State::Interrupted,
        }
    }
}

impl Spending {
    fn add(&mut self, usage: Usage) {
        if let Some(cost) = usage.cost {
            self.priced_calls += 1;
            self.cost.0 = self.cost.0.saturating_add(cost.0);
        }
        self.tokens = [self.tokens, usage.tokens].into_iter().flatten().reduce(u64::saturating_add);
    }
}
