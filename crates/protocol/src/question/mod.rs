//! Questions for the person. They hold facts, which `views` puts into words.
//!
//! To add one, give it a row in the table below. The compiler then asks for its text and for a
//! label for each option, in `views/src/questions.rs`.

mod asking;
mod choice;
mod declare;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use self::asking::{Answer, NoteUse, Question, Reply};
pub use self::choice::Choice;
use self::declare::questions;
use crate::{
    Act, ClaimResult, Commit, Delivery, DesignGate, Edits, Evidence, Finding, Flaw, Gate, Hash,
    IssueCard, LandGate, LandNotices, Leak, ObjectId, Obstacle, Overrun, PastDelivery, Phase,
    Publication, QaDefect, Quiz, Reason, Rejection, RepoPath, Role, Roster, RunCalls, Setback,
    Sizing, SliceId, TurnFailure, UnconfirmedConfig, UnsoundCheck,
};

questions! {
    // Starting
    Config(UnconfirmedConfig) => [Trust],
    Uncommitted { files: Vec<String> } => [Include, Leave],
    Interview { text: String, suggestions: Vec<Suggestion> }
        => [Suggested(1): Allowed, Other: Required],
    ReadBack(ReadBack) => [Confirm: Allowed, Change: Required],
    Tier(Sizing) => [Team, Quick],
    ProjectCheck { evidence: Evidence } => [Retry, Require, Waive],

    // Designing
    Design(Box<DesignGate>)
        => [Approve, Change: Required, Edit, Widen: Required, Team: Required, Decide],
    BrokenDesign { revision: Revision, problems: Vec<Reason> } => [Edit, Change: Prompted],
    Undecided { issues: Vec<String>, slices: Vec<SliceId> } => [Decide, Edit, Leave],
    BaseChanged { base: PathBuf } => [Retry, Accept],
    AuditOutdated => [Retry],
    Understanding(Quiz) => [Suggested(1), Skip],

    // Designing in a team
    Split { pieces: Vec<String> } => [Team, Base],
    Delivery { about: Delivery } => [Suggested(1): Allowed, Other: Required],
    NotReproduced { observed: String } => [Retry: Prompted, Accept],
    /// `calls` are this team's. A team for one question has no `whole_run`.
    Roster { revision: Revision, roster: Roster, calls: usize, whole_run: Option<RunCalls> }
        => [Approve, Change: Required, Edit, Leave],
    BrokenRoster { revision: Revision, problem: Reason } => [Edit, Change: Prompted, Leave],
    Consent { claim: String, recipe: String, why: String } => [Defer, Allow],
    NoAnswer { who: String, phase: Phase, reason: Reason } => [Retry: Prompted, Leave],
    NoSeatLeft => [Retry],
    Unsettled { problem: Reason, reply: String } => [Retry: Prompted, Defer, Accept],
    Issue(Box<IssueCard>)
        => [Suggested(1): Allowed, Other: Required, Drop, Keep, Confirm: Allowed, Change: Required,
            Discuss: Required, Accept: Allowed, Redesign: Prompted, Defer: Prompted, Team: Prompted,
            Skip, Stop],
    /// Only in the logs of 0.1.0. The design gate now has its options.
    Refine { revision: Revision, text: String, reply: String, on_hold: Vec<String> }
        => [Done, Change: Required, Edit, Team: Required, Decide],
    Contradiction { seat: String, problem: String } => [Keep, Change: Prompted],
    DesignRejected { revision: Revision, findings: Vec<Finding> }
        => [Change: Prompted, Edit, Accept],

    // Building
    UnsoundChecks { revision: Revision, checks: Vec<UnsoundCheck> }
        => [Edit, Change: Prompted, Retry, Run: Prompted, Accept, Check: Required],
    /// A check or the commit hooks cannot work on a change, through no fault of that change.
    Obstacle { evidence: Evidence } => [Retry, SendBack(None), Skip],
    Blocked { role: Role, slice: Option<SliceId>, reason: String }
        => [Retry: Prompted, Skip, SendBack(None): Prompted, Retest: Prompted, Run: Prompted,
            Change: Prompted, Edit, Hand(None), Check: Required, Afresh(None): Prompted],
    NeedsFiles { role: Role, slice: SliceId, files: Vec<RepoPath>, reason: String }
        => [Allow: Allowed, Refuse: Prompted, SendBack(None): Prompted, Retest: Prompted,
            Run: Prompted, Change: Prompted, Edit, Hand(None)],
    Stuck { role: Role, slice: Option<SliceId>, stall: Stall, rejection: Rejection, said: String }
        => [Retry: Prompted, Accept, SendBack(None): Prompted, Retest: Prompted, Run: Prompted,
            Change: Prompted, Edit, Hand(None), Check: Required, Afresh(None): Prompted],
    AgentFailed { role: Role, failure: TurnFailure }
        => [Retry: Allowed, Skip, Hand(None), Afresh(None): Prompted],
    Outgrown { files: usize, lines: usize } => [Accept, Run: Prompted],
    /// With `edits`, the person has made those unasked, after `try` or `open`.
    Editing { slice: SliceId, dir: PathBuf, edits: Option<Edits> }
        => [Done: Allowed, Discard: Allowed],
    Budget(Overrun) => [Raise],

    // Building in a team
    Disputed { slice: SliceId, finding: Finding, evidence: String, arbiter: String }
        => [Require: Prompted, Drop: Prompted],
    Untestable { gaps: Vec<String> } => [Change: Prompted, Edit, Accept],
    Refuted { claim: ClaimResult, slices: Vec<SliceId> }
        => [SendBack(None): Prompted, Change: Prompted, Edit, Retry, Accept],
    QaRejects { defects: Vec<QaDefect> } => [Retry: Prompted, Accept],

    // Landing
    /// The run was rewound from one whose change has gone out already.
    DeliveredBefore { acts: Vec<PastDelivery> } => [Accept],
    Secrets { leaks: Vec<Leak> } => [SendBack(None): Prompted, Accept, Hand(None)],
    FinalChecks { failed: Vec<Evidence> } => [SendBack(None): Prompted, Retry, Hand(None)],
    DesignBreaksChecks { failed: Vec<Evidence> } => [Retry, Accept, Hand(None)],
    Land(Box<LandGate>) => [Approve, Keep, SendBack(None): Required, Apply, Commit, Hand(None)],
    Conflict { slice: SliceId, branch: String, detail: String }
        => [Rebuild: Allowed, Merge: Allowed],
    AlreadyThere { slice: SliceId } => [Rebuild],
    Obstructed { branch: String, base: Commit, commit: Commit, obstacle: Obstacle }
        => [Retry, Keep],
    BranchKeepsMoving { branch: String } => [Retry, Keep],

    // Delivering
    Undeliverable { reason: Reason } => [Retry, Accept],
    Publish(Publication) => [Approve, Stop],
    /// All the pushes of a stack, or all its pull requests.
    PublishEach { publications: Vec<Publication> } => [Approve, Stop],
    NotPublished { publication: Publication, reason: Reason } => [Retry, Stop],
    NotGreen { url: String, setback: Setback }
        => [Retry, Include, SendBack(None): Prompted, Accept, Stop],
    ReviewOwed { slice: SliceId, findings: Vec<Finding> } => [Accept],
    Deploy { slice: SliceId, command: String, commit: ObjectId } => [Approve, Skip],
    DeployByHand { slice: SliceId, command: String } => [Done, Skip, Stop: Prompted],
    /// Without `output`, it is not known how it ended.
    DeployFailed { slice: SliceId, command: String, output: Option<String>, parked: Vec<SliceId> }
        => [Done, Stop],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub label: String,
    pub detail: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadBack {
    pub to_do: Vec<String>,
    pub not_changing: Vec<String>,
    pub done_when: Vec<String>,
}

/// One exact text of the design, and the file that the person edits to change it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    pub file: DesignFile,
    pub hash: Hash,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DesignFile {
    /// The file given to `build`, which munjigi never writes.
    Given,
    /// The architect's draft, in the run's folder.
    #[default]
    Draft,
    /// The proposed team, in the run's folder.
    Roster,
    /// The base design that the ticket comes from.
    Base,
    /// The design as a team has built it, in the run's folder.
    AsBuilt,
}

impl DesignFile {
    /// Whether it holds the run's own design.
    pub fn is_own(self) -> bool {
        matches!(self, Self::Given | Self::Draft)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stall {
    Limit(u32),
    NothingChanged,
}

impl Topic {
    /// What would be published if the question were approved.
    pub fn publications(&self) -> &[Publication] {
        match self {
            Self::Publish(only) => std::slice::from_ref(only),
            Self::PublishEach { publications } => publications,
            _ => &[],
        }
    }

    pub fn gate(&self) -> Option<Gate> {
        match self {
            Self::Design(_) => Some(Gate::Design),
            Self::Land(_) => Some(Gate::Land),
            Self::Deploy { .. } => Some(Gate::Deploy),
            _ => self.publications().first().map(|it| it.act.gate()),
        }
    }

    /// The gate that `--approve` may answer. That flag was given before anyone saw a weakened
    /// proof, or wrote a comment whose reply they would then miss.
    pub fn gate_open_to_flag(&self) -> Option<Gate> {
        let is_weakened =
            |gate: &LandGate| gate.notices.proof.as_ref().is_some_and(|it| it.needs_reading());
        let has_leaks =
            |it: &Publication| matches!(&it.act, Act::Push { leaks, .. } if !leaks.is_empty());
        let needs_reading = match self {
            Self::Land(gate) => {
                let LandNotices { edited_ci, takes_in, .. } = &gate.notices;
                is_weakened(gate)
                    || gate.answers_the_person()
                    || !edited_ci.is_empty()
                    || takes_in.is_some()
            }
            // A job that was failing already may hide a new failure.
            Self::Publish(Publication {
                act: Act::Merge { failing, .. } | Act::Enqueue { failing, .. },
                ..
            }) => !failing.is_empty(),
            // Whether a reviewer may be turned down is for the person to say.
            Self::Publish(Publication { act: Act::Replies { replies, .. }, .. }) => {
                replies.iter().any(|it| !it.is_mended)
            }
            _ => self.publications().iter().any(has_leaks),
        };
        self.gate().filter(|_| !needs_reading)
    }

    /// The design text that the question rests on. When its file changes, the question lapses.
    pub fn revision(&self) -> Option<&Revision> {
        match self {
            Self::Design(gate) => Some(&gate.revision),
            Self::BrokenDesign { revision, .. }
            | Self::UnsoundChecks { revision, .. }
            | Self::DesignRejected { revision, .. }
            | Self::Roster { revision, .. }
            | Self::BrokenRoster { revision, .. }
            | Self::Refine { revision, .. } => Some(revision),
            Self::Issue(card) => Some(&card.revision),
            _ => None,
        }
    }

    /// Whether it is about something that the person can mend outside the run.
    pub fn is_about_obstacle(&self) -> bool {
        match self {
            Self::Obstacle { evidence } | Self::ProjectCheck { evidence } => {
                evidence.obstacle.is_some()
            }
            Self::UnsoundChecks { checks, .. } => checks
                .iter()
                .any(|it| it.flaw == Flaw::CannotStart || it.evidence.obstacle.is_some()),
            _ => false,
        }
    }

    /// The content that an answer is bound to.
    pub fn subject(&self) -> Option<Hash> {
        match self {
            Self::Config(config) => Some(config.hash.clone()),
            Self::Land(gate) => Some(gate.diff.fingerprint()),
            Self::Consent { recipe, .. } => Some(Hash::of(recipe)),
            Self::Publish(Publication { remote, branch, commit, .. }) => {
                Some(Hash::of_json(&(&remote.url, branch, commit)))
            }
            Self::PublishEach { publications } => {
                let each = publications.iter().map(|it| (&it.remote.url, &it.branch, &it.commit));
                Some(Hash::of_json(&Vec::from_iter(each)))
            }
            Self::Deploy { command, commit, .. } => Some(Hash::of_json(&(command, commit))),
            Self::Secrets { leaks } => Some(Hash::of_json(leaks)),
            _ => self.revision().map(|revision| revision.hash.clone()),
        }
    }

    /// The numbered answers that an agent has suggested, for a question that can have any.
    pub fn suggestions(&self) -> Option<&[Suggestion]> {
        match self {
            Self::Interview { suggestions, .. } => Some(suggestions),
            Self::Understanding(quiz) => Some(&quiz.answers),
            Self::Issue(card) => Some(&card.suggestions),
            _ => None,
        }
    }

    /// The name that `status` and the manual give the question.
    pub fn kind(&self) -> &'static str {
        self.publications().first().map_or_else(|| self.into(), |it| it.act.gate().into())
    }
}
