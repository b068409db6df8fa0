//! An auditor's reading, and the lead's reconciliation of several.

use munjigi_protocol::{Owner, Severity};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Reading {
    /// Each thing in the project that the design takes for granted.
    anchors: Vec<Anchor>,
    pub(crate) findings: Vec<ReaderFinding>,
}

#[derive(Deserialize, JsonSchema)]
struct Anchor {
    /// A file, name or behaviour.
    reference: String,
    verdict: AnchorVerdict,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum AnchorVerdict {
    Match,
    Mismatch,
    Absent,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct ReaderFinding {
    /// A heading or an id of the design.
    place: String,
    /// With the evidence.
    problem: String,
}

impl Answer for Reading {
    fn validate(&self) -> Validity {
        let has_anchor = self.anchors.iter().any(|anchor| has_text(&anchor.reference));
        require(has_anchor, Unfit::Lacks("anchors"))?;
        let all_match = self.anchors.iter().all(|anchor| anchor.verdict == AnchorVerdict::Match);
        require(all_match || !self.findings.is_empty(), Unfit::AnchorWithoutFinding)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Reconciliation {
    #[serde(default)]
    pub(crate) defects: Vec<ReconciledDefect>,
    /// A requirement that the defects point to when taken together, if there is one.
    pub(crate) implied: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ReconciledDefect {
    /// The ids of the findings that have this place and cause.
    pub(crate) findings: Vec<String>,
    pub(crate) place: String,
    pub(crate) problem: String,
    #[schemars(with = "String", extend("enum" = ["critical", "major", "minor", "nit"]))]
    pub(crate) severity: Severity,
    /// Whether a builder would have to choose something because of it.
    leaves_a_choice: bool,
    #[schemars(with = "String")]
    #[schemars(extend("enum" = ["fix_now", "open_issue", "before_build", "after_build", "rejected"]))]
    pub(crate) owner: Owner,
    /// What is to be done, or why it is rejected.
    pub(crate) action: String,
}

impl Answer for Reconciliation {
    fn validate(&self) -> Validity {
        self.defects.iter().try_for_each(|defect| {
            require(!defect.findings.is_empty(), Unfit::DefectWithoutFindings)?;
            require(has_text(&defect.action), Unfit::DefectWithoutAction)?;
            let is_decided = matches!(defect.owner, Owner::FixNow | Owner::OpenIssue);
            require(!defect.leaves_a_choice || is_decided, Unfit::DefectLeavesChoice)
        })
    }
}
