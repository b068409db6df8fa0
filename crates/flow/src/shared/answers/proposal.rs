//! The architect's answer.

use munjigi_design::{Before, Requirement};
use munjigi_protocol::{CheckId, Permission, RepoPath, RequirementId, SliceId};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct Proposal {
    status: Status,
    /// With `blocked`.
    #[serde(default)]
    reason: String,
    /// A short imperative phrase.
    #[serde(default)]
    pub(crate) title: String,
    /// For a bug only.
    pub(crate) reproduction: Option<Reproduction>,
    #[serde(default)]
    pub(crate) requirements: Vec<Requirement>,
    #[serde(default)]
    pub(crate) out_of_scope: Vec<String>,
    /// Markdown.
    #[serde(default)]
    pub(crate) approach: String,
    #[serde(default)]
    pub(crate) decisions: Vec<Decision>,
    #[serde(default)]
    pub(crate) docs: Vec<DocChange>,
    #[serde(default)]
    pub(crate) checks: Vec<Check>,
    #[serde(default)]
    pub(crate) slices: Vec<Slice>,
}

#[derive(Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Status {
    #[default]
    Done,
    Blocked,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Reproduction {
    pub(crate) steps: String,
    pub(crate) symptom: String,
    /// With file and line.
    pub(crate) cause: String,
    /// The id of the check that reproduces it.
    pub(crate) check: CheckId,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Decision {
    pub(crate) choice: String,
    pub(crate) why: String,
    pub(crate) rejected: Vec<Alternative>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Alternative {
    pub(crate) alternative: String,
    pub(crate) why_not: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct DocChange {
    #[schemars(with = "String")]
    pub(crate) path: RepoPath,
    pub(crate) change: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Check {
    pub(crate) id: CheckId,
    pub(crate) title: String,
    pub(crate) run: Option<String>,
    /// In place of `run`: what a reviewer must confirm.
    pub(crate) judge: Option<String>,
    /// Requirement ids.
    pub(crate) proves: Vec<RequirementId>,
    pub(crate) before: Before,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Slice {
    pub(crate) id: SliceId,
    pub(crate) title: String,
    #[schemars(with = "Vec<String>")]
    pub(crate) files: Vec<RepoPath>,
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub(crate) tests: Vec<RepoPath>,
    /// The ids of the checks that pass once this slice is built.
    pub(crate) checks: Vec<CheckId>,
    /// Usually none. Any of: install, web, host:NAME, mcp:NAME.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub(crate) permissions: Vec<Permission>,
    /// The names of listed skills that its builder must follow, such as the style of its language.
    /// A skill's name is that of its folder.
    #[serde(default)]
    pub(crate) skills: Vec<String>,
    /// The ids of the slices that it builds on.
    #[serde(default)]
    pub(crate) after: Vec<SliceId>,
    /// Only when you add to the `after` of a slice that has Merge after: what it needs from them.
    pub(crate) after_reason: Option<String>,
    /// Only for over 20 files: what a split would break.
    pub(crate) size_reason: Option<String>,
}

impl Answer for Proposal {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        self.validate_parts()?;
        let whole =
            !(self.requirements.is_empty() || self.checks.is_empty() || self.slices.is_empty());
        require(whole, Unfit::DesignParts)
    }

    fn blocked(&self) -> Option<&str> {
        (self.status == Status::Blocked).then_some(&self.reason)
    }
}

impl Proposal {
    /// What holds of a revision too, which may leave parts out.
    pub(super) fn validate_parts(&self) -> Validity {
        require(self.status == Status::Done, Unfit::BlockedWithoutReason)?;
        for check in &self.checks {
            let given = [&check.run, &check.judge].into_iter().flatten().filter(|t| has_text(t));
            require(given.count() == 1, Unfit::RunOrJudge)?;
        }
        // Ids are written into the document as they are, so they must be nothing but ids.
        let proved = self.checks.iter().flat_map(|check| &check.proves);
        let mut requirements = self.requirements.iter().map(|r| &r.id).chain(proved);
        require(requirements.all(|id| numbered("REQ", id.as_str())), Unfit::RequirementIds)?;
        let named = self.slices.iter().flat_map(|slice| &slice.checks);
        let mut checks = self.checks.iter().map(|check| &check.id).chain(named);
        require(checks.all(|id| numbered("C", id.as_str())), Unfit::CheckIds)?;
        let mut slices = self.slices.iter().flat_map(|slice| slice.after.iter().chain([&slice.id]));
        require(slices.all(|id| plain(id.as_str())), Unfit::SliceIds)
    }
}

pub(super) fn numbered(prefix: &str, id: &str) -> bool {
    id.strip_prefix(prefix).is_some_and(|n| plain(n) && n.bytes().all(|b| b.is_ascii_digit()))
}

pub(super) fn plain(id: &str) -> bool {
    (1..=20).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
}
