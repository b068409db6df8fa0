//! The answer of a reviewer or a plan reviewer.

use munjigi_model::Severity;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Answer, has_text, require};

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Judgement {
    verdict: Verdict,
    /// What you read, and why it supports the verdict.
    pub(crate) grounds: String,
    pub(crate) findings: Vec<Remark>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Pass,
    Fail,
    Blocked,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Remark {
    #[schemars(with = "String", extend("enum" = ["critical", "major", "minor", "nit"]))]
    pub(crate) severity: Severity,
    /// A path from the current folder; null for the design itself.
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u32>,
    pub(crate) problem: String,
    /// A direction, not a patch.
    pub(crate) fix: String,
    /// Only when the prompt lists earlier findings: the id of the one that this repeats.
    pub(crate) repeats: Option<String>,
}

impl Answer for Judgement {
    fn validate(&self) -> Result<(), String> {
        require(has_text(&self.grounds), "`grounds` is empty")?;
        let stated = self.findings.iter().all(|finding| has_text(&finding.problem));
        require(stated, "a finding's `problem` is empty")?;
        let blocking = self.findings.iter().any(|finding| finding.severity.blocks());
        match self.verdict {
            Verdict::Pass => require(!blocking, "`pass` stands beside a critical or major finding"),
            Verdict::Fail => require(blocking, "`fail` needs a critical or major finding"),
            Verdict::Blocked => Ok(()),
        }
    }

    fn blocked(&self) -> Option<&str> {
        (self.verdict == Verdict::Blocked).then_some(&self.grounds)
    }
}
