//! The architect's answer for a team: a proposal, and what a larger design needs besides.

use munjigi_design::{Contract, Ticket};
use munjigi_protocol::{ClaimId, RepoPath, RequirementId, SliceId};
use schemars::JsonSchema;
use serde::Deserialize;

use super::claim::{self, Claim, Trial};
use super::issue::IssueBrief;
use super::proposal::{DocChange, Proposal, numbered, plain};
use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Synthesis {
    #[serde(flatten)]
    pub(crate) proposal: Proposal,
    /// Each program, service or module that the change makes or alters.
    pub(crate) components: Vec<Component>,
    /// Markdown: each signature, its errors, pre- and postconditions, invariants and thread safety.
    pub(crate) interfaces: String,
    /// Markdown: trust boundaries, attack surface and controls. Empty if there are none.
    pub(crate) security: String,
    /// What two or more slices need, and the one file where it lives.
    pub(crate) shared: Vec<Shared>,
    /// Markdown: the unit and end-to-end cases.
    pub(crate) test_design: String,
    /// One for each of `slices`.
    pub(crate) slice_plans: Vec<SlicePlan>,
    /// What the design rests on that is not in the record yet.
    pub(crate) claims: Vec<Claim>,
    /// New ones, and open ones whose brief has changed.
    pub(crate) issues: Vec<IssueBrief>,
    pub(crate) classifiers: Vec<Classifier>,
    /// For a base design only.
    pub(crate) contracts: Vec<Contract>,
    /// For a base design only.
    pub(crate) tickets: Vec<Ticket>,
    /// Only when three or more tickets wait for one another in a row: why they must.
    // The attribute keeps `"default": null` out of the schema.
    #[schemars(skip_serializing_if = "Option::is_none")]
    pub(crate) depth_reason: Option<String>,
    /// One for each numbered objection that you were given.
    pub(crate) responses: Vec<Response>,
    /// In a revision: what you changed, or your answer to the person, in a few lines.
    pub(crate) reply: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Component {
    pub(crate) name: String,
    /// Its purpose and scope, in a sentence.
    pub(crate) purpose: String,
    #[serde(default)]
    pub(crate) depends_on: Vec<String>,
    /// The ids of the requirements that need it.
    pub(crate) serves: Vec<RequirementId>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Shared {
    pub(crate) what: String,
    pub(crate) slices: Vec<SliceId>,
    #[schemars(with = "String")]
    pub(crate) place: RepoPath,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SlicePlan {
    pub(crate) id: SliceId,
    /// What its builder does to each file.
    pub(crate) edits: Vec<DocChange>,
    /// With `after`: what it needs from those slices.
    pub(crate) after_reason: Option<String>,
    /// Earlier slices that must only land first.
    #[serde(default)]
    pub(crate) merge_after: Vec<SliceId>,
    pub(crate) merge_reason: Option<String>,
    /// Why it and the slice that it is after must not become one slice, if they must not.
    pub(crate) apart_reason: Option<String>,
    /// The ids of the deferred claims that it must settle.
    #[serde(default)]
    pub(crate) deferred: Vec<ClaimId>,
    /// `owner/name`, only if the person named repositories.
    pub(crate) repo: Option<String>,
    /// The command that puts it into effect, only if the person named one.
    pub(crate) apply: Option<String>,
    /// The slices that stop if `apply` fails, only if the person narrowed that.
    #[serde(default)]
    pub(crate) blast_radius: Vec<SliceId>,
    /// Only if it has `apply` or a host or MCP permission beside other work: what a split would break.
    pub(crate) mix_reason: Option<String>,
}

/// A place where the product sorts unstructured input into a closed set, and no rule could.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Classifier {
    /// What is sorted into what, in a few words.
    pub(crate) title: String,
    /// Why no rule will do, and what a wrong answer costs.
    pub(crate) why: String,
    /// How accurate it must be, as a sentence that can turn out false.
    pub(crate) accuracy: String,
    /// Measures that, once it is built.
    pub(crate) trial: Trial,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Response {
    pub(crate) number: usize,
    pub(crate) adopted: bool,
    /// What you changed, or why not.
    pub(crate) why: String,
}

impl Synthesis {
    /// What a revision leaves out stays in the design, and must still meet the rules.
    pub(crate) fn inherit(&mut self, earlier: Self) {
        let (new, old) = (&mut self.proposal, earlier.proposal);
        if !has_text(&new.approach) && new.decisions.is_empty() {
            self.claims.extend(earlier.claims);
        }
        if !has_text(&new.approach) && new.docs.is_empty() {
            new.docs = old.docs;
        }
        if !has_text(&new.approach) {
            new.approach = old.approach;
        }
        if !has_text(&self.interfaces) {
            self.interfaces = earlier.interfaces;
        }
        if new.decisions.is_empty() {
            new.decisions = old.decisions;
        }
        if self.components.is_empty() {
            self.components = earlier.components;
        }
        new.reproduction = new.reproduction.take().or(old.reproduction);
    }
}

impl Answer for Synthesis {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        self.proposal.validate_parts()?;
        claim::validate(&self.claims)?;
        self.issues.iter().try_for_each(IssueBrief::validate)?;
        let trials = self.claims.iter().map(|claim| &claim.trial);
        let mut trials = trials.chain(self.classifiers.iter().map(|point| &point.trial));
        trials.try_for_each(Trial::validate).map_err(Unfit::InAClaim)?;

        let plans = || self.slice_plans.iter();
        let mut slices = plans().flat_map(|plan| plan.merge_after.iter().chain(&plan.blast_radius));
        require(slices.all(|id| plain(id.as_str())), Unfit::SliceIds)?;
        let mut deferred = plans().flat_map(|plan| &plan.deferred);
        require(deferred.all(|id| numbered("R", id.as_str())), Unfit::ClaimIds)?;
        let mut tickets = self.tickets.iter().flat_map(|t| t.after.iter().chain([&t.id]));
        require(tickets.all(|id| numbered("T", id.as_str())), Unfit::TicketIds)?;
        let used = self.tickets.iter().flat_map(|t| t.provides.iter().chain(&t.consumes));
        let mut contracts = self.contracts.iter().map(|contract| &contract.id).chain(used);
        require(contracts.all(|id| numbered("K", id.as_str())), Unfit::ContractIds)
    }

    fn blocked(&self) -> Option<&str> {
        self.proposal.blocked()
    }
}
