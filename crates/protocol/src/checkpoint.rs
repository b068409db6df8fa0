//! What a run has paid for and agreed, from which any release can take it on.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Attachment, CheckId, CommentThread, Commit, Ending, FollowupKind, Gate, Hash, ObjectId,
    QaDefect, ReadBack, RepoPath, Revision, Risk, SliceId,
};

/// The request is in the job, and what was spent is in the log. A new run has the default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The configuration files that the person has confirmed.
    pub trusted: Vec<Hash>,
    pub includes_uncommitted: Option<bool>,
    pub followup: Option<FollowupKind>,
    /// `None` until an interview has begun.
    pub interview: Option<SavedInterview>,
    /// `None` until the tier has been settled.
    pub is_team: Option<bool>,
    pub risks: Vec<Risk>,
    /// Whether the person has asked for a pull request for each slice, at the delivery questions.
    #[serde(default)]
    pub wants_stack: bool,
    pub design: SavedDesign,
    /// The checks that the person has given a fix in place of its first ones.
    pub checks: Option<Vec<String>>,
    /// For each failing check of the project that the person was asked about, whether it is waived.
    pub waivers: Vec<(CheckId, bool)>,
    pub slices: Vec<SavedSlice>,
    /// The agent that the person chose when a slice was started afresh.
    pub builders: BTreeMap<SliceId, String>,
    /// What the person has said to one slice or to all, in order.
    pub words: Vec<(Option<SliceId>, String)>,
    /// What they have attached to those remarks.
    pub attachments: Vec<(Option<SliceId>, Attachment)>,
    /// What they have written on lines at land gates.
    #[serde(default)]
    pub comments: Vec<CommentThread>,
    /// The highest number in a finding's id.
    #[serde(default)]
    pub findings: u32,
    /// Every defect that QA has reported.
    #[serde(default)]
    pub defects: Vec<QaDefect>,
    pub edited_by_hand: Vec<String>,
    pub landings: Vec<SavedLanding>,
    /// The slices whose pull requests lack work that has been begun since their last push.
    #[serde(default)]
    pub revising: Vec<SliceId>,
    /// Each push, pull request or merge of a commit that has happened, with where it can be seen.
    pub published: Vec<(Gate, ObjectId, String)>,
    /// The slices of a stack whose pull requests are known to be merged.
    #[serde(default)]
    pub merged: Vec<SliceId>,
    /// Each slice whose Apply has been started, with whether it is known to have succeeded.
    pub deployed: Vec<(SliceId, bool)>,
    /// The run's branches, which new work must not take the names of.
    pub branches: Vec<String>,
}

impl Checkpoint {
    pub fn remember(&mut self, defects: &[QaDefect]) {
        self.defects.retain(|earlier| !defects.contains(earlier));
        self.defects.extend_from_slice(defects);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedInterview {
    pub answers: Vec<Exchange>,
    pub read_back: Option<ReadBack>,
    pub is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub question: String,
    pub answer: String,
}

/// A fix has none of this, since munjigi writes its design again at no cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedDesign {
    /// The text that an architect wrote last.
    pub draft: Option<Revision>,
    /// Whether the draft has been through its reviews, as far as the design gate.
    pub has_reached_gate: bool,
    pub approved: Option<Revision>,
    /// The folders that the approval opened beyond the design.
    pub spare: Vec<RepoPath>,
    /// Whether the approved text is being changed.
    pub is_reopened: bool,
    /// What the person has asked of the design.
    pub notes: Vec<String>,
    /// How many of those notes the draft takes in.
    pub heeded: usize,
}

impl SavedDesign {
    /// The approved text, unless a draft is to take its place.
    pub fn current(&self) -> Option<&Revision> {
        let draft = self.draft.as_ref().filter(|_| self.is_reopened || self.approved.is_none());
        draft.or(self.approved.as_ref())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedSlice {
    pub id: SliceId,
    /// One of the job's checkouts, or `None` for the run's own repository.
    pub repository: Option<String>,
    /// The commit that its work is on.
    pub base: Commit,
    /// Its files as the builder or the person last left them, or `base`.
    pub code: Commit,
    /// The latest commit whose tests are the tester's or the person's, and so not the builder's
    /// doing.
    pub tests: Option<Commit>,
    /// Whether the builder has said that it is done, and has heard all that was said to it.
    pub is_submitted: bool,
    /// Whether the builder's last turn ended without an answer.
    #[serde(default)]
    pub was_cut_short: bool,
    /// Why the builder cannot go on, if the person is yet to answer that.
    pub blocker: Option<String>,
    /// Whether the person is waiting for its tree, or has it.
    pub is_wanted: bool,
    /// The files that were found in order when the slice was last accepted.
    pub accepted_files: Vec<String>,
    /// Whether it has been reviewed or accepted, after which its builder may have added tests.
    #[serde(default)]
    pub was_judged: bool,
    /// Files beyond the design that the person gave to the builder.
    pub granted: Vec<RepoPath>,
    pub granted_to_tester: Vec<RepoPath>,
    pub summary: String,
    pub commit_message: String,
}

impl SavedSlice {
    pub fn untouched(id: SliceId, base: &Commit) -> Self {
        Self {
            id,
            repository: None,
            base: base.clone(),
            code: base.clone(),
            tests: None,
            is_submitted: false,
            was_cut_short: false,
            blocker: None,
            is_wanted: false,
            accepted_files: Vec::new(),
            was_judged: false,
            granted: Vec::new(),
            granted_to_tester: Vec::new(),
            summary: String::new(),
            commit_message: String::new(),
        }
    }
}

/// Slices that have passed the land gate, and whose commits are where they were to go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedLanding {
    pub slices: Vec<SliceId>,
    pub landed: Landed,
}

/// What came of the land gate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landed {
    pub ending: Ending,
    pub base: Commit,
    pub commit: Commit,
    pub subjects: Vec<String>,
    pub commits: Vec<ObjectId>,
    /// The branch that holds the commits.
    pub branch: String,
    /// Whether it may be pushed, which it may not if the person chose to keep it here.
    pub may_go_on: bool,
}
