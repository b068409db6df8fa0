//! Building slices: where each stands, who judges it, and what the person is told of that.

use serde::{Deserialize, Serialize};

use crate::{
    CheckId, CommentReply, Hash, ObjectId, QaVerdict, Reason, Reproduction, RequirementId, Role,
    SavedLanding, Shipment, SliceId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SliceState {
    Pending,
    /// It waits for a slice that it builds on.
    BlockedByTask,
    /// The claims that it rests on are being run.
    Exploring,
    InProgress,
    /// It waits for the person.
    Blocked,
    Unblocking,
    Submitted,
    InReview,
    InTestDesign,
    InTesting,
    /// The deferred claims that needed the slice's code are being run.
    InVerification,
    Complete,
}

/// What one of several reviewers looks at.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum Lens {
    Correctness,
    Security,
    Design,
    EdgeCases,
    /// For a design: whether it is the right thing to build.
    Fundamentals,
}

/// Something that happened in a build. If it concerns one slice, its key names that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum BuildNote {
    Planned {
        design: Hash,
        slices: Vec<PlannedSlice>,
    },
    State {
        state: SliceState,
    },
    Milestone(Milestone),
    /// Each slice of an approved change has been proved and committed by itself.
    Stacked {
        landings: Vec<SavedLanding>,
    },
    /// How far a slice that is delivered by itself has come.
    Shipped(Box<Shipment>),
    Conflicted {
        files: Vec<String>,
    },
    Relocked {
        files: Vec<String>,
    },
    /// This check passes without the slice, and fails with it.
    Blamed {
        check: CheckId,
    },
    SentBack {
        role: Role,
        problems: Vec<Reason>,
    },
    /// An author has replied to the person's comment with this id.
    Replied {
        comment: String,
        reply: CommentReply,
    },
    Ruled {
        finding: String,
        stands: bool,
        why: Reason,
    },
    /// munjigi has tried the shell line of the finding that states `problem`.
    ReproductionTried {
        problem: String,
        reproduction: Reproduction,
        /// Whether the line has shown the fault before, and was run again on later work.
        #[serde(default)]
        is_rerun: bool,
    },
    Reported(Observation),
    Unblocked {
        idea: String,
    },
    Tried(ClaimResult),
    Assured(Assurance),
    /// A slice's Apply is about to start.
    Applying,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedSlice {
    pub id: SliceId,
    pub after: Vec<SliceId>,
    /// It was accepted under an earlier revision of the design.
    pub is_kept: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Milestone {
    pub product: Product,
    pub commit: ObjectId,
    pub files: Vec<String>,
    /// Empty when only munjigi's checks have judged it.
    pub approved_by: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Product {
    Tests,
    Code,
}

/// What a builder has seen in code that is not its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub by: SliceId,
    pub file: String,
    pub problem: String,
}

/// What came of a deferred claim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClaimResult {
    pub id: String,
    pub claim: String,
    /// `None` when munjigi could not run it, or could not tell.
    pub holds: Option<bool>,
    pub expected: String,
    pub seen: String,
    /// A reviewer's grounds, where the expected result is prose and so had to be judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judged: Option<String>,
    /// What an agent wrote for munjigi to run, where the recipe is prose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
}

/// QA's report on the change as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assurance {
    pub requirements: Vec<QaEvidence>,
    /// What it says of the OWASP Top 10.
    #[serde(default)]
    pub security: String,
    pub defects: Vec<QaDefect>,
    /// What builders saw outside their slices, each with QA's answer.
    pub observations: Vec<(Observation, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QaEvidence {
    pub id: RequirementId,
    pub must_be_true: String,
    pub would_prove_it: String,
    pub ran: String,
    /// In QA's own words.
    pub saw: String,
    /// What `ran` gave when munjigi ran it, which it does only if QA finds no defect.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rerun: Option<QaRerun>,
    /// Why nothing could show it directly.
    pub only_proxy: Option<String>,
    pub holds: bool,
}

impl Assurance {
    /// The verdict of a report that has reached the land gate, where any defect was overruled.
    pub fn verdict(&self) -> QaVerdict {
        if self.defects.is_empty() { QaVerdict::Passed } else { QaVerdict::Overruled }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QaRerun {
    pub exit: i32,
    pub output: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QaDefect {
    pub kind: DefectKind,
    pub slice: Option<SliceId>,
    pub problem: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DefectKind {
    Bug,
    MissingTest,
    DesignFlaw,
    /// The design rests on a supposed fact that is false.
    BadFinding,
}

/// How a design differs from the revision that was being built, and what follows from that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amendment {
    pub from: Hash,
    pub diff: String,
    pub rebuilt: Vec<SliceId>,
    pub reviewed_again: Vec<SliceId>,
    pub kept: Vec<SliceId>,
    pub dropped: Vec<SliceId>,
    /// The slices that changed, but have already landed in some repository.
    pub too_late: Vec<SliceId>,
}

impl Amendment {
    pub fn keeps_work_of(&self, slice: &SliceId) -> bool {
        self.kept.contains(slice) || self.reviewed_again.contains(slice)
    }
}
