//! What the design gate and the land gate show.

use serde::{Deserialize, Serialize};

use crate::{
    Amendment, Assurance, CheckId, ClaimResult, CommentThread, Commit, Diff, Evidence, Finding,
    Gap, Leak, ObjectId, Permission, Reach, Reason, RepoPath, Review, Revision, SliceId,
    StackEntry, TestProof,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DesignGate {
    pub revision: Revision,
    pub text: String,
    pub files: Vec<RepoPath>,
    pub commands: Vec<(CheckId, String)>,
    pub judged: Vec<CheckId>,
    pub permissions: Vec<(SliceId, Vec<Permission>)>,
    /// Uncommitted files that the design would change too.
    pub overlap: Vec<String>,
    pub warnings: Vec<Reason>,
    /// Fields of the design that a run does not act on.
    pub not_carried_out: Vec<String>,
    /// The plan review of this very text.
    pub review: Option<Review>,
    #[serde(flatten)]
    pub notices: DesignNotices,
}

/// What else the person should know before approving a design.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DesignNotices {
    /// `None` without a team. Else whether the text has been revised since the coherence pass.
    pub is_past_coherence: Option<bool>,
    /// Whether the seats and the plan reviewers read this text only once it is approved.
    #[serde(default)]
    pub awaits_readers: bool,
    /// What a team's architect says of its last changes.
    #[serde(default)]
    pub reply: String,
    /// The titles of a team's issues that are still open.
    #[serde(default)]
    pub on_hold: Vec<String>,
    pub gaps: Vec<Gap>,
    /// Slices that an open issue holds back.
    pub held: Vec<SliceId>,
    /// The issues of a base design that hold back its tickets.
    pub undecided: Vec<String>,
    /// Declared files that a build would stop at.
    pub refused: Vec<(RepoPath, Refusal)>,
    /// What the critic found last. `None` without a critic.
    pub critique: Option<Vec<Finding>>,
    /// A base design is saved and not built, as is one that `spans_repositories`.
    pub is_base: bool,
    pub spans_repositories: bool,
    pub amendment: Option<Amendment>,
    /// Whatever goes beyond a reviewed commit in this repository, in the design's own terms.
    pub delivery: Vec<String>,
    /// Empty unless each slice is to have a pull request.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<StackEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Secret,
    NeverCommitted,
    AgentSettings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LandGate {
    pub branch: String,
    pub base: Commit,
    pub commit: Commit,
    pub diff: Diff,
    pub patch: String,
    pub messages: Vec<String>,
    pub checks: Vec<Evidence>,
    /// The checks that were seen to fail before any building.
    pub seen_red: Vec<CheckId>,
    /// The checks that could not run before, and that the person chose to count as failing.
    pub taken_for_red: Vec<CheckId>,
    pub judged: Vec<(CheckId, String)>,
    pub waived: Vec<CheckId>,
    pub extra_files: Vec<RepoPath>,
    /// Minor findings, and blocking ones that the person overruled.
    pub findings: Vec<Finding>,
    /// Slices whose reviewer the person overruled.
    pub overruled: Vec<SliceId>,
    /// The suspected secrets that the person said are harmless.
    pub leaks: Vec<Leak>,
    #[serde(flatten)]
    pub notices: LandNotices,
}

impl LandGate {
    /// Whether it shows one slice of a stack, after the whole change has had its gate.
    pub fn is_of_slice(&self) -> bool {
        self.notices.stack.len() == 1
    }
}

/// A reviewer's own words on the slice as it was accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grounds {
    pub slice: SliceId,
    pub reviewer: String,
    pub text: String,
}

/// What else the person should know before landing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LandNotices {
    /// `None` at a gate of version 0.1.0, which read no test results.
    pub proof: Option<TestProof>,
    /// The change stands on a snapshot of the person's uncommitted work.
    pub on_snapshot: bool,
    /// The address of the open pull request that the commit is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pull_request: Option<String>,
    /// The jobs of its CI that builders have been sent back for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failed_jobs: Vec<String>,
    /// The settings of CI that have been changed since that pull request was last approved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edited_ci: Vec<String>,
    /// The last of the commits that someone else has pushed to that pull request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub takes_in: Option<ObjectId>,
    /// Tests that someone other than a tester changed, and files that say how tests are run.
    pub edited_tests: Vec<String>,
    pub by_hand: Vec<String>,
    /// Changed in the folders that the person had opened for extra files.
    pub spare_files: Vec<String>,
    /// The test files that builders added for findings, beyond the design.
    #[serde(default)]
    pub regression_tests: Vec<String>,
    /// Project checks for paths that the change does not touch.
    pub out_of_scope: Vec<CheckId>,
    pub hooks: Vec<String>,
    pub hooks_skipped: bool,
    /// Slices that were left out, since an open issue holds them back.
    pub held: Vec<SliceId>,
    /// What the critic found last. `None` without a critic.
    pub critique: Option<Vec<Finding>>,
    /// Lock files that munjigi regenerated when it merged slices.
    pub relocked: Vec<String>,
    /// Blocking findings that an arbiter or the person set aside.
    pub dismissed: Vec<Finding>,
    pub claims: Vec<ClaimResult>,
    /// The planned tests that the person chose to go without.
    pub untested: Vec<String>,
    pub qa: Option<Assurance>,
    pub grounds: Vec<Grounds>,
    /// Files added at the repository's root that the design does not name.
    pub new_at_root: Vec<String>,
    /// What authors wrote within their lanes that is no part of the change.
    pub left_out: Vec<String>,
    /// Lock files that changed while none of their manifests did.
    pub unexplained_locks: Vec<String>,
    /// How the design that lands differs from the one that was approved.
    pub as_built: Option<String>,
    pub reach: Reach,
    /// Empty unless each slice is to have a pull request.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<StackEntry>,
    pub repository: Option<String>,
    /// Slices that are reviewed only after the merge, and those that are never.
    pub reviews_owed: Vec<SliceId>,
    pub unreviewed: Vec<SliceId>,
    /// What the person wrote on lines at the last gate, each with its reply.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<CommentThread>,
}
