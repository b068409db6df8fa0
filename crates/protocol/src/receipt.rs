//! What a landed commit says about how it was proved.

use serde::{Deserialize, Serialize};

use crate::{
    Channel, CheckId, Gate, Grounds, Hash, ObjectId, Reason, Role, RunId, SliceId, TestProof,
    reasons,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Receipt {
    pub run: RunId,
    pub base: ObjectId,
    /// The trees of the change's other commits.
    pub earlier: Vec<ObjectId>,
    pub tree: ObjectId,
    #[serde(flatten)]
    pub proof: Proof,
    /// Where `tree` holds the design byte for byte.
    pub design_path: Option<String>,
    pub setup: Option<String>,
    /// The project has an install command, which did not have to run. Another clone may need it.
    pub is_install_unneeded: bool,
    pub approvals: Vec<(Gate, Channel)>,
    /// Each role with the agent, and the model where known, that played it.
    pub agents: Vec<(Role, String)>,
    /// Each check that ran on another machine, with that worker's name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub workers: Vec<(CheckId, String)>,
    pub sandbox: Reason,
    pub cost: Reason,
    /// The number and hash of the log's last line at the time.
    pub log: (u64, Hash),
}

/// The part of a receipt that the process knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Proof {
    pub design: Hash,
    pub checks: Vec<ProvedCheck>,
    /// `None` in a receipt of version 0.1.0.
    pub tests: Option<TestProof>,
    pub reviews: Vec<(SliceId, ReviewOutcome)>,
    /// The start of what each reviewer said.
    pub grounds: Vec<Grounds>,
    pub qa: Option<QaVerdict>,
    /// Whatever else the person chose to let pass, in a few words each.
    pub relaxed: Vec<Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ProvedCheck {
    pub id: CheckId,
    pub outcome: CheckOutcome,
    /// The shell line, if the check was run.
    pub command: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckOutcome {
    RedThenGreen,
    /// It could not run before the change, and the person chose to count that as failing.
    TakenForRedThenGreen,
    Green,
    /// It fails, but only in tests that failed before the change too, or that are flaky.
    NoNewFailures,
    Judged,
    Waived,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReviewOutcome {
    Passed,
    /// Passed by a team's reviewers, with minor findings.
    Conditional,
    Overruled,
    /// It is due after the merge.
    Owed,
    /// The design asks for none.
    Unreviewed,
}

/// Something in a change that looks like a secret. It never holds the secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leak {
    /// A file, or the commit message.
    pub path: Reason,
    pub line: Option<u32>,
    pub kind: Reason,
    /// Tells this secret from another in the same place.
    pub fingerprint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum QaVerdict {
    Passed,
    /// It found defects, and the person went on.
    Overruled,
}

reasons! {
    /// The English is the format of the `Relaxed` trailer, so it cannot be reworded.
    pub enum Relaxed: "receipt" {
        Fix = "a fix, with no design gate",
        OnSnapshot = "built on uncommitted work",
        HooksSkipped = "commit hooks skipped",
        Untested = "tests that the test designer asked for are left out",
        QaOverruled = "QA overruled",
        ExtraFiles(items: String) = "extra files: {items}",
        ByHand(items: String) = "edited by hand: {items}",
        TestsChanged(items: String) = "tests changed: {items}",
        SecondTry(items: String) = "passed at the second try: {items}",
        Reused(items: String) = "passed on this tree in another run: {items}",
        NoSecret(items: String) = "no secret in {items}",
        Dismissed(items: String) = "findings dismissed in dispute: {items}",
        Claims(items: String) = "claims not borne out: {items}",
        Judged(items: String) = "claims judged by a reviewer: {items}",
        OnlyProxy(items: String) = "only proxy evidence for {items}",
        HeldBack(items: String) = "slices held back: {items}",
    }
}
