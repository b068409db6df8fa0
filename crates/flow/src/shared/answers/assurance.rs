//! QA's answer.

use munjigi_protocol::{DefectKind, RequirementId, SliceId};
use schemars::JsonSchema;
use serde::Deserialize;

use super::claim::Trial;
use super::{Answer, Unfit, Validity, all_have_text, given, has_text, require};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct QaAnswer {
    pub(crate) requirements: Vec<Showing>,
    /// Which of the OWASP Top 10 the change could have, and what you saw of each.
    pub(crate) security: String,
    /// What must be mended before the change lands.
    pub(crate) defects: Vec<Fault>,
    /// Your answer to each of the builders' reports, in their order.
    pub(crate) reports: Vec<String>,
    /// Where what was built is sound but differs from what the design says, a sentence each.
    pub(crate) departures: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Showing {
    pub(crate) id: RequirementId,
    pub(crate) must_be_true: String,
    pub(crate) would_prove_it: String,
    /// Direct evidence: what you ran to see the thing itself, with the result that you saw.
    pub(crate) direct: Option<Trial>,
    /// Only without `direct`: why nothing here can show it directly.
    pub(crate) only_proxy: Option<String>,
    /// Quote the output. With `only_proxy`, say what you ran or read too.
    pub(crate) saw: String,
    pub(crate) holds: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Fault {
    #[schemars(with = "String", extend("enum" = ["bug", "missing_test", "design_flaw", "bad_finding"]))]
    pub(crate) kind: DefectKind,
    /// The slice that must change. Required for `bug` and `missing_test`.
    pub(crate) slice: Option<SliceId>,
    /// What you did, what happened, and what should have.
    pub(crate) problem: String,
}

impl Showing {
    fn validate(&self) -> Validity {
        let fields =
            Unfit::LacksThree { first: "must_be_true", second: "would_prove_it", third: "saw" };
        require(all_have_text([&self.must_be_true, &self.would_prove_it, &self.saw]), fields)?;
        let Some(trial) = &self.direct else {
            return require(!self.holds || given(&self.only_proxy).is_some(), Unfit::OnlyProxy);
        };
        require(!self.holds || given(&trial.output).is_some(), Unfit::DirectWithoutOutput)?;
        trial.validate()
    }
}

impl Answer for QaAnswer {
    fn validate(&self) -> Validity {
        for showing in &self.requirements {
            showing.validate().map_err(|why| Unfit::At { id: showing.id.clone(), why })?;
        }
        let all_hold = self.requirements.iter().all(|showing| showing.holds);
        require(all_hold || !self.defects.is_empty(), Unfit::FailureWithoutDefect)?;
        require(self.defects.iter().all(|it| has_text(&it.problem)), Unfit::EmptyDefect)
    }
}
