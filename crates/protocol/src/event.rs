//! The entries of a run's log.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::{
    Action, Answer, BuildId, BuildNote, CheckId, Checkpoint, Dropped, Ending, FollowupKind, Hash,
    Job, Lens, Marked, Outcome, Phase, Placement, PullNote, Question, QuestionId, Reason,
    Rejection, Remark, Reversal, Review, Role, SliceId, StepKey, TeamNote,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    RunStarted {
        version: String,
        build: BuildId,
        job: Box<Job>,
    },
    /// `digest` is that of the step's request.
    StepStarted {
        key: StepKey,
        digest: Hash,
        action: Action,
    },
    StepFinished {
        key: StepKey,
        digest: Hash,
        outcome: Box<Outcome>,
    },
    Asked {
        id: QuestionId,
        key: StepKey,
        digest: Hash,
        question: Box<Question>,
    },
    Answered {
        id: QuestionId,
        answer: Answer,
        by: Channel,
    },
    Noted {
        key: StepKey,
        note: Note,
    },
    /// News of a step that is given to another machine.
    Placed {
        key: StepKey,
        placement: Placement,
    },
    /// A tool call that the role's grants do not cover.
    Denied {
        key: StepKey,
        role: Role,
        call: String,
        reason: Reason,
    },
    /// An agent keeps working, but lacks something that the person would expect it to have.
    Limited {
        agent: String,
        limitation: Limitation,
    },
    /// A remark by the person. With `id`, one that is taken from the inbox twice counts only once.
    Said {
        id: String,
        remark: Remark,
    },
    /// No step of this agent starts before then.
    Parked {
        agent: String,
        until: Timestamp,
    },
    /// A receipt with this seal was written for the log up to the line before.
    Sealed {
        seal: String,
    },
    Resumed {
        version: String,
    },
    /// The process starts again from `checkpoint`. No earlier step is replayed, and no earlier
    /// question stays open.
    Restored {
        build: BuildId,
        checkpoint: Box<Checkpoint>,
    },
    /// Replay did not come to the step that the log has under this key, so the log cannot be
    /// replayed.
    Diverged {
        key: StepKey,
    },
    /// How the children that are started from here on are confined.
    Confined {
        level: Confinement,
    },
    /// From here on, agents, permissions, budgets, time limits and the sandbox come from this.
    Reconfigured {
        config: Box<Config>,
    },
    /// The driving process stopped short. The run can be resumed.
    Interrupted {
        error: Option<Reason>,
    },
    RunEnded {
        ending: Ending,
    },
    /// After the run had ended, the person took its change back.
    Undone {
        reversals: Vec<Reversal>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Confinement {
    /// By the mechanism named, which was seen to refuse a write.
    Enforced(String),
    /// For the reason given.
    Unavailable(Reason),
    Off,
}

/// What an agent has to do without.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limitation {
    /// Its own sandbox does not keep it from reading the person's checkout.
    ReadsCheckout,
    /// This MCP server is granted, and is not set up in the agent program.
    ServerMissing(String),
    /// This MCP server is granted, and did not start.
    ServerFailed(String),
}

/// How an answer reached the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Terminal,
    Command,
    /// `--approve`, given when the run started.
    Flag,
    /// By an agent in the person's chat, once the person had confirmed it through the guard.
    Relayed,
    /// From a page of `munjigi ui`, which named what it showed.
    Browser,
}

/// Something that the process decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Note {
    Stage {
        stage: Stage,
    },
    InterviewSkipped,
    Dropped(Dropped),
    Triaged {
        // Not named `kind`, since that is the enum's tag in JSON.
        as_a: FollowupKind,
        why: String,
    },
    Frozen {
        design: Hash,
    },
    /// An author says that it is done. This proves nothing.
    Claimed {
        role: Role,
        summary: String,
    },
    Malformed {
        role: Role,
        problem: Reason,
    },
    Reviewed {
        role: Role,
        review: Review,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        lens: Option<Lens>,
    },
    Rejected {
        role: Role,
        rejection: Rejection,
        count: u32,
        limit: u32,
    },
    /// Another run is landing on this branch.
    AwaitsTurn {
        branch: String,
    },
    /// Other runs of the queue hold every place, or all that is left of the budget.
    AwaitsPlace,
    BranchMoved {
        branch: String,
    },
    /// The run has taken in text by someone without write access, which may be hostile. From here
    /// on no gate is answered in advance.
    StrangersText {
        author: String,
    },
    /// The check failed and then passed on the same tree.
    Flaked {
        check: CheckId,
    },
    EditedByHand {
        slice: SliceId,
        files: Vec<String>,
    },
    /// An author has written these within its lane, and they will not land.
    LeftOut {
        role: Role,
        files: Vec<String>,
    },
    /// The person changed their tree after it had been taken back.
    LateEdits {
        branch: String,
    },
    /// The change fails without the person's uncommitted work, so it cannot be committed alone.
    NeedsUncommitted,
    /// The person edited the draft while the architect was writing the next one.
    DraftSetAside {
        design: Hash,
    },
    /// The refs through which workers got the code could not be removed.
    RefsLeft {
        remote: String,
        refs: String,
        why: Reason,
    },
    /// A facet's template failed, so the built-in instruction took its place.
    FacetSetAside {
        file: PathBuf,
        why: Reason,
    },
    Marked(Marked),
    Team(TeamNote),
    Build(BuildNote),
    Pull(PullNote),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Prepare,
    Interview,
    Baseline,
    Design,
    Team(Phase),
    Audit,
    Review,
    Red,
    /// The slice's tests are being written or revised after its builder has begun.
    Tests(SliceId),
    Build(SliceId),
    /// Several slices are being built side by side.
    Slices,
    Integration,
    Land,
    Qa,
    Delivery,
    /// The slices that follow are in this repository.
    Repository(String),
}
