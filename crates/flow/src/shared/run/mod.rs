//! What every stage has at hand.

mod ask;
mod base;
mod names;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::num::NonZeroU32;

use munjigi_facets::{Brief, Library, Prompt};
use munjigi_protocol::config::Limits;
use munjigi_protocol::step::{MakeDiff, Step};
use munjigi_protocol::{
    BuildNote, Checkpoint, Commit, Diff, Hash, Job, Note, Observation, Remote, Stage, StepKey,
    Survey, TeamNote, Tier,
};
use serde_json::{Value, json};

pub(crate) use self::base::Base;
use crate::build::board::Board;
use crate::shared::Reopen;
use crate::shared::checks::CheckHistory;
use crate::shared::steering::Steering;
use crate::tier::{Scope, TierRules};
use crate::{Halt, Steps};

pub(crate) struct Run<'a> {
    pub(crate) steps: &'a dyn Steps,
    pub(crate) job: &'a Job,
    /// One of the job's checkouts, or `None` for the run's own repository.
    pub(crate) repository: Option<String>,
    /// The checkpoint that the run goes on from. Each stage takes its part out when it comes to it.
    pub(crate) saved: RefCell<Checkpoint>,
    pub(crate) survey: Survey,
    pub(crate) facets: Library,
    /// What the run started from: the job's base, or a snapshot on it.
    pub(crate) base: Commit,
    /// The snapshot of the person's uncommitted work, while the run builds on that.
    pub(crate) snapshot: RefCell<Option<Base>>,
    /// The snapshot, while the change is being checked without it.
    pub(crate) set_aside: RefCell<Option<Base>>,
    /// The job's remote as GitHub has it, if that was found out only after the run had started.
    pub(crate) located: OnceCell<Remote>,
    pub(crate) checks: CheckHistory,
    pub(crate) steering: RefCell<Steering>,
    /// Faults that builders saw outside their slices. They outlast a rebuilt slice, since QA must
    /// answer them.
    pub(crate) observations: RefCell<Vec<Observation>>,
    pub(crate) board: RefCell<Board>,
    pub(crate) scope: RefCell<Scope>,
    /// Whether an approved design is being built.
    pub(crate) is_building: Cell<bool>,
    /// Whether the work is on an open pull request, whose design stays as it is.
    pub(crate) is_published: Cell<bool>,
    /// Set once the design is to change. No new step is begun from then on.
    pub(crate) reopening: RefCell<Option<Reopen>>,
    counts: RefCell<BTreeMap<String, u32>>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(steps: &'a dyn Steps, job: &'a Job) -> Self {
        Self {
            steps,
            job,
            repository: None,
            saved: RefCell::default(),
            survey: Survey::default(),
            facets: Library::default(),
            base: job.base.clone(),
            snapshot: RefCell::default(),
            set_aside: RefCell::default(),
            located: OnceCell::new(),
            checks: CheckHistory::default(),
            steering: RefCell::default(),
            observations: RefCell::default(),
            board: RefCell::default(),
            scope: Scope { is_team: job.tier == Tier::Team, ..Scope::default() }.into(),
            is_building: Cell::new(false),
            is_published: Cell::new(false),
            reopening: RefCell::default(),
            counts: RefCell::default(),
        }
    }

    /// Where the change is pushed.
    pub(crate) fn remote(&self) -> Option<&Remote> {
        self.located.get().or(self.job.route.remote.as_ref())
    }

    /// Swaps the state that follows the run from one repository to another.
    pub(crate) fn swap_shared_state(&self, other: &Run<'_>) {
        self.saved.swap(&other.saved);
        self.counts.swap(&other.counts);
        self.steering.swap(&other.steering);
        self.reopening.swap(&other.reopening);
        self.observations.swap(&other.observations);
        self.scope.swap(&other.scope);
    }

    /// Restores what concerns the whole run. The stages restore the rest.
    pub(crate) fn restore(&self, checkpoint: &Checkpoint) {
        let mut scope = self.scope.borrow_mut();
        scope.is_team |= checkpoint.is_team == Some(true);
        scope.wants_stack = checkpoint.wants_stack;
        scope.risks.clone_from(&checkpoint.risks);
        self.steering.replace(Steering::restored(checkpoint));
        self.saved.replace(checkpoint.clone());
    }

    pub(crate) async fn step<S: Step>(&self, key: StepKey, step: S) -> Result<S::Output, Halt> {
        let outcome = self.steps.take(self.here(key), step.into()).await?;
        S::output(outcome).ok_or_else(|| Halt::Failed("a step gave another step's result".into()))
    }

    pub(crate) async fn diff(
        &self,
        key: StepKey,
        from: &Commit,
        to: &Commit,
    ) -> Result<Diff, Halt> {
        self.step(key, MakeDiff { from: from.clone(), to: to.clone() }).await
    }

    pub(crate) fn note(&self, key: StepKey, note: Note) -> Result<(), Halt> {
        self.steps.note(self.here(key), note)
    }

    fn here(&self, key: StepKey) -> StepKey {
        StepKey { repository: self.repository.clone(), ..key }
    }

    pub(crate) fn enter(&self, stage: Stage) -> Result<(), Halt> {
        // While slices run side by side, the run as a whole is in none of their stages.
        let is_of_slice = matches!(stage, Stage::Red | Stage::Tests(_) | Stage::Build(_));
        if is_of_slice && self.board.borrow().is_shared() {
            return Ok(());
        }
        self.note(self.attempt("stage"), Note::Stage { stage })
    }

    pub(crate) fn note_team(&self, key: StepKey, note: TeamNote) -> Result<(), Halt> {
        self.note(key, Note::Team(note))
    }

    pub(crate) fn note_build(&self, key: StepKey, note: BuildNote) -> Result<(), Halt> {
        self.note(key, Note::Build(note))
    }

    pub(crate) fn text(&self, blob: &Hash) -> Result<String, Halt> {
        Ok(String::from_utf8_lossy(&self.steps.blob(blob)?).into_owned())
    }

    pub(crate) fn language(&self) -> &'static str {
        self.job.language.name()
    }

    /// `prompt` with `facts`, which is an object, and with what every role is told.
    pub(crate) fn brief(&self, prompt: Prompt, mut facts: Value) -> Brief {
        facts["language"] = json!(self.language());
        facts["survey"] = json!(self.survey);
        prompt.with(facts)
    }

    pub(crate) fn tier(&self) -> TierRules {
        self.scope.borrow().rules()
    }

    pub(crate) fn rejection_limit(&self) -> u32 {
        self.job.config.limits.rejections.map_or(self.tier().rejections, NonZeroU32::get)
    }

    /// The limit on tries at faults that code finds. It is the same in a team, since more rounds
    /// seldom mend those.
    pub(crate) fn repair_limit(&self) -> u32 {
        self.job.config.limits.rejections.map_or(Limits::REJECTIONS, NonZeroU32::get)
    }
}
