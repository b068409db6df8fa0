//! A seat's answers: in the debate, and on the document.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::claim::{self, Citation, Claim};
use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Position {
    /// What should be built, in Markdown. Whole in each round.
    proposal: String,
    /// The code that it rests on, as it is today.
    pub(crate) citations: Vec<Citation>,
    pub(crate) decisions: Vec<Stance>,
    /// New ones only.
    pub(crate) claims: Vec<Claim>,
    /// What only the person can decide.
    for_the_person: Vec<String>,
    /// In round 2: one for each other seat.
    pub(crate) remarks: Vec<PeerRemark>,
    /// In round 2, and usually `[]`: what would settle a dispute, and has not been run.
    // The attribute keeps `"default": null` out of the schema.
    #[schemars(skip_serializing_if = "Option::is_none")]
    pub(crate) measurements: Option<Vec<Claim>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Stance {
    pub(crate) choice: String,
    /// With what was rejected.
    pub(crate) why: String,
    /// The claims that must be true for it: ids from the record, or titles of your new ones.
    #[serde(default)]
    pub(crate) rests_on: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct PeerRemark {
    pub(crate) seat: String,
    /// Its gaps, risks and contradictions, or why you agree.
    pub(crate) remark: String,
}

impl Position {
    pub(crate) fn claims_and_measurements(&self) -> impl Iterator<Item = &Claim> {
        self.claims.iter().chain(self.measurements.iter().flatten())
    }
}

impl Answer for Position {
    fn validate(&self) -> Validity {
        claim::validate(&self.claims)?;
        claim::validate(self.measurements.as_deref().unwrap_or(&[]))
    }

    fn is_empty(&self) -> bool {
        !has_text(&self.proposal)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Objections {
    /// What you compared, even if you found nothing.
    #[serde(default)]
    grounds: String,
    pub(crate) findings: Option<Vec<Objection>>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Objection {
    /// A heading of the design, or `absent`.
    pub(crate) place: String,
    pub(crate) problem: String,
    /// Whether mending it would overturn a decision that the design records.
    pub(crate) reopens_decision: bool,
}

impl Answer for Objections {
    fn validate(&self) -> Validity {
        require(self.is_empty() || self.findings.is_some(), Unfit::EvenIfEmpty("findings"))?;
        let mut findings = self.findings.iter().flatten();
        require(findings.all(|finding| has_text(&finding.problem)), Unfit::AnEmptyField("problem"))
    }

    fn is_empty(&self) -> bool {
        !has_text(&self.grounds) && self.findings.as_ref().is_none_or(Vec::is_empty)
    }
}
