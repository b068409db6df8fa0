//! An explorer's answers: its own findings, and its check of others'.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::claim::Citation;
use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Report {
    pub(crate) facts: Vec<Fact>,
    /// What you looked for and could not find out.
    pub(crate) unknown: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Fact {
    pub(crate) claim: String,
    pub(crate) tier: SourceTier,
    /// For what you read in the current folder.
    pub(crate) citation: Option<Citation>,
    /// For what you read elsewhere: its address.
    pub(crate) source: Option<String>,
    confidence: Confidence,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub(crate) enum SourceTier {
    T1,
    T2,
    T3,
    T4,
    T5,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Confidence {
    High,
    Medium,
    Low,
}

impl Answer for Report {
    fn validate(&self) -> Validity {
        require(self.facts.len() <= 12, Unfit::OverTwelveFacts)
    }

    fn is_empty(&self) -> bool {
        self.facts.is_empty() && self.unknown.is_empty()
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct CrossCheck {
    pub(crate) checks: Vec<FactCheck>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct FactCheck {
    /// Its number.
    pub(crate) fact: usize,
    pub(crate) verdict: FactVerdict,
    /// With `wrong`: what is so instead.
    #[serde(default)]
    pub(crate) instead: String,
    /// With `wrong`: what shows that.
    pub(crate) citation: Option<Citation>,
}

#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FactVerdict {
    Holds,
    Wrong,
}

impl Answer for CrossCheck {
    fn validate(&self) -> Validity {
        let is_whole = |it: &FactCheck| it.verdict == FactVerdict::Holds || has_text(&it.instead);
        require(self.checks.iter().all(is_whole), Unfit::AnEmptyField("instead"))
    }
}
