//! An open issue, made ready for the person to decide.

use munjigi_protocol::{Category, SliceId};
use schemars::JsonSchema;
use serde::Deserialize;

use super::interview::Offer;
use super::{Answer, Unfit, Validity, given, has_text, require};

#[derive(Clone, Default, Deserialize, JsonSchema)]
pub(crate) struct IssueBrief {
    /// A short question. It names the issue, so keep it in a revision.
    pub(crate) title: String,
    pub(crate) category: Category,
    /// Why it matters, and what the design assumes until it is decided.
    pub(crate) why: String,
    /// What the code says about it, with files and lines.
    #[serde(default)]
    pub(crate) investigation: String,
    /// For `decision` and `alternatives`: up to four.
    #[serde(default)]
    pub(crate) options: Vec<Offer>,
    pub(crate) recommendation: Option<Recommendation>,
    /// For a `clarification` that turns out to be no issue: the evidence.
    pub(crate) moot: Option<String>,
    /// What a build does if the person leaves it open.
    pub(crate) disposition: Disposition,
    /// With `builder_decides`: the rule to decide by, in a line.
    pub(crate) rule: Option<String>,
    /// The ids of the slices that it bears on.
    #[serde(default)]
    pub(crate) reaches: Vec<SliceId>,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub(crate) struct Recommendation {
    /// An option's number, from 1; `confirm` for a clarification; `accept` or `redesign` for a
    /// risk; or `team` to have it debated.
    pub(crate) choice: String,
    /// One sentence of fact.
    pub(crate) grounds: String,
    /// One `path:line`, or the id of one claim in the record or one requirement.
    pub(crate) cites: String,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Disposition {
    #[default]
    DecideFirst,
    BuilderDecides,
    Unrelated,
}

impl IssueBrief {
    pub(super) fn validate(&self) -> Validity {
        require(has_text(&self.title) && has_text(&self.why), Unfit::IssueFields)?;
        let (options, is_investigated) = (self.options.len(), has_text(&self.investigation));
        match self.category {
            Category::Decision => require((1..=4).contains(&options), Unfit::DecisionFields),
            Category::Alternatives => {
                require((2..=4).contains(&options) && is_investigated, Unfit::AlternativesFields)
            }
            Category::Clarification => require(is_investigated, Unfit::ClarificationFields),
            Category::Risk => Ok(()),
        }?;
        let is_free = given(&self.rule).is_some() && self.reaches.len() == 1;
        let is_delegated = self.disposition == Disposition::BuilderDecides;
        require(is_free || !is_delegated, Unfit::BuilderDecidesFields)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Inquest {
    pub(crate) issue: IssueBrief,
    /// Other issues that you came upon. Usually none.
    #[serde(default)]
    pub(crate) follow_ups: Vec<IssueBrief>,
}

impl Answer for Inquest {
    fn validate(&self) -> Validity {
        require(self.follow_ups.len() <= 4, Unfit::OverFourFollowUps)?;
        [&self.issue].into_iter().chain(&self.follow_ups).try_for_each(IssueBrief::validate)
    }
}
