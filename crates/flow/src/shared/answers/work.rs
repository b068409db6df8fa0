//! The answer of a tester or a builder.

use munjigi_protocol::{RepoPath, Reproduction};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::claim::Citation;
use super::research::Fact;
use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Work {
    pub(crate) status: Status,
    /// What you did, or why you cannot go on.
    pub(crate) summary: String,
    /// With `needs_files`: paths from the current folder.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub(crate) files: Vec<RepoPath>,
    /// Builder only, with `done`.
    #[serde(default)]
    pub(crate) commit_message: String,
    /// Only if you were asked for a test and the change has no behaviour to test: why not.
    #[serde(default)]
    pub(crate) why_no_test: String,
    /// Only if you were given comments on lines or review threads: one for each.
    #[serde(default)]
    pub(crate) replies: Vec<Reply>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Reply {
    /// Its id, such as P1 or R1.
    pub(crate) comment: String,
    /// Whether you changed a file for it.
    pub(crate) changed: bool,
    /// What you changed, or why you changed nothing.
    pub(crate) text: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Done,
    Blocked,
    NeedsFiles,
}

/// The commit message in a builder's answer, as a log holds it.
pub fn proposed_commit_message(answer: &str) -> Option<String> {
    let work: Work = serde_json::from_str(answer).ok()?;
    Some(work.commit_message).filter(|message| has_text(message))
}

impl Answer for Work {
    /// A blocked author has more ways on than trying again, so `build` reads its `status`.
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        match self.status {
            Status::Done => Ok(()),
            Status::Blocked => require(has_text(&self.summary), Unfit::BlockedWithoutSummary),
            Status::NeedsFiles => require(!self.files.is_empty(), Unfit::NoFilesNamed),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Submission {
    #[serde(flatten)]
    pub(crate) work: Work,
    #[serde(flatten)]
    pub(crate) account: Account,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Account {
    /// With `done`: how you tried to break your work, what you found, and what you did about it.
    pub(crate) critique: String,
    /// With `done`: up to five of those attempts, which munjigi runs again.
    pub(crate) attempts: Vec<Attempt>,
    /// What your work relies on and the diff does not show, such as how a library behaves.
    pub(crate) claims: Vec<Fact>,
    /// Faults that you saw in code outside your slice.
    pub(crate) outside: Vec<Sighting>,
    /// Only for a finding that you hold to be wrong.
    pub(crate) disputes: Vec<Dispute>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Attempt {
    /// The input or situation that might have broken your work.
    pub(crate) tried: String,
    /// A shell line that tries it, prints what it saw, and exits 0 only if your work stands up.
    pub(crate) command: String,
    // Only munjigi says what came of `command`, so an answer cannot set this.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    pub(crate) seen: Option<Reproduction>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Sighting {
    pub(crate) file: String,
    pub(crate) problem: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Dispute {
    /// Its id.
    pub(crate) finding: String,
    /// Why it is wrong.
    pub(crate) evidence: String,
    /// The code or test that shows it.
    pub(crate) citation: Citation,
}

impl Answer for Submission {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        self.work.validate()?;
        let Account { critique, disputes, .. } = &self.account;
        require(self.work.status != Status::Done || has_text(critique), Unfit::NoCritique)?;
        require(disputes.iter().all(|it| has_text(&it.evidence)), Unfit::DisputeWithoutEvidence)
    }
}
