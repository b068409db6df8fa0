//! What the roles that work on a slice are told: the builder's task, and how much of the design each
//! role of a team is given.

use munjigi_design::{Check, Design, Prose, Section, Slice};
use munjigi_facets::{Brief, Prompt};
use munjigi_protocol::{Finding, Rejection, StepKey};
use serde_json::{Value, json};

use super::{Plan, SliceBuild};
use crate::Halt;
use crate::land::message::examples_of_convention;
use crate::shared::{Feedback, excerpt};

impl SliceBuild<'_> {
    /// `prompt` with `facts`, and with what every role that works on the slice is told. The person's
    /// notes in `feedback` are left out, since that follows the task.
    pub(super) fn brief(&self, prompt: Prompt, mut facts: Value, feedback: &[Feedback]) -> Brief {
        let task = &self.run.job.task;
        let is_earlier = |note: &&String| {
            !feedback.iter().any(|item| matches!(item, Feedback::Person(new) if new == *note))
        };
        facts["slice"] = json!(self.work.slice.id);
        facts["request"] = json!(task.request().filter(|_| self.plan.frozen.is_fix));
        facts["notes"] = json!(Vec::from_iter(self.work.notes.iter().filter(is_earlier)));
        facts["follows"] = json!(task.follows());
        self.run.brief(prompt, facts).with_skills(self.skills_for(prompt))
    }

    /// The slice's skills, for those who write or review its code. A Stage is called a skill in
    /// Korean, so a skill of that name counts too.
    fn skills_for(&self, prompt: Prompt) -> Vec<String> {
        if !matches!(prompt, Prompt::Builder | Prompt::Tester | Prompt::Reviewer) {
            return Vec::new();
        }
        let Slice { skills, stage, .. } = &self.work.slice;
        let stage = stage.map(|stage| stage.to_string());
        let stage = stage.filter(|it| self.run.facets.skill(it).is_some() && !skills.contains(it));
        skills.iter().cloned().chain(stage).collect()
    }

    pub(super) async fn builder_task(
        &self,
        key: &StepKey,
        feedback: &[Feedback],
    ) -> Result<Brief, Halt> {
        let Self { run, plan, work } = self;
        // Once its work has been checked, how the old code failed is of no more use to the builder.
        let red = if work.attempt.green.is_empty() { work.red(plan) } else { Vec::new() };
        let facts = json!({
            "so_far": self.change_so_far(key).await?,
            "message_so_far": work.builder.commit_message,
            "is_published": run.is_published.get(),
            "lane": work.builder.lane.0,
            "checks": work.checks,
            "project_checks": plan.project_checks(),
            "are_untried": plan.suite.is_being_tried(),
            "subjects": examples_of_convention(&run.survey),
            "design": for_builder(plan, &work.slice),
            "is_team": run.tier().builder_accounts,
            "wants_test": self.wants_test(),
            "awaited": Vec::from_iter(work.tests.before.awaited.iter().map(|check| &check.command)),
            "tests_to_come": work.tests.are_pending,
            "red": red,
        });
        Ok(self.brief(Prompt::Builder, facts, feedback))
    }

    /// `feedback`, and then the open findings that it does not hold. The person has seen those at the
    /// gate, and may say no more than "mend them".
    pub(super) fn with_open_findings(&self, mut feedback: Vec<Feedback>) -> Vec<Feedback> {
        feedback.retain(|item| !matches!(item, Feedback::OpenFindings(_)));
        let is_given = |finding: &Finding| {
            feedback.iter().any(|item| match item {
                Feedback::Rejected(Rejection::Findings(given)) => {
                    given.iter().any(|it| it.id == finding.id)
                }
                _ => false,
            })
        };
        let mut open = self.work.reviews.findings.open.clone();
        open.retain(|finding| !is_given(finding));
        feedback.extend(Feedback::of_open(open));
        feedback
    }

    /// `feedback`, with leave to add regression tests once the builder has been given any finding.
    /// A fix may write tests anyway, unless the person has named its files.
    pub(super) fn with_leave_to_test(&mut self, mut feedback: Vec<Feedback>) -> Vec<Feedback> {
        use Feedback::{
            Comments, Defects, FailedJobs, Failures, MayAddTests, OpenFindings, Rejected,
        };
        let has_finding = feedback.iter().any(|item| {
            matches!(
                item,
                Rejected(Rejection::Findings(_))
                    | OpenFindings(_)
                    | Defects(_)
                    | Failures(_)
                    | FailedJobs(_)
                    | Comments(_)
            )
        });
        let grants = &mut self.work.builder.lane.0;
        grants.may_add_tests |= has_finding && !grants.is_fix;
        feedback.retain(|item| !matches!(item, MayAddTests));
        feedback.extend(grants.may_add_tests.then_some(MayAddTests));
        feedback
    }

    /// The patch that the person's words are about, if they have said any. It goes in the task, which
    /// is sent only when the builder's conversation cannot be continued.
    async fn change_so_far(&self, key: &StepKey) -> Result<Option<String>, Halt> {
        if self.work.builder.lane.0.said.is_empty() || self.work.head.tree == self.work.base.tree {
            return Ok(None);
        }
        let diff = self.diff(key.join("so-far")).await?;
        if diff.paths().all(|path| self.work.is_testers(path)) {
            return Ok(None);
        }
        Ok(Some(excerpt::of_patch(&self.run.text(&diff.patch)?)))
    }
}

/// The builder's own slice and the shared text, without the other slices, the research or the test
/// design.
pub(super) fn for_builder(plan: &Plan<'_>, slice: &Slice) -> String {
    brief(plan, |design| {
        let checks: Vec<Check> = plan.checks_of(slice).into_iter().cloned().collect();
        let proves =
            |id: &_| checks.is_empty() || checks.iter().any(|check| check.proves.contains(id));
        design.requirements.retain(|requirement| proves(&requirement.id));
        if let Some(own) = &slice.deferred {
            design.deferred_claims.retain(|claim| own.contains(&claim.id));
        }
        (design.checks, design.slices) = (checks, vec![slice.clone()]);
        design.section_prose.remove(&Section::TestDesign);
    })
}

/// What the design promises, without how any slice is to do it.
pub(super) fn for_tests(plan: &Plan<'_>) -> String {
    brief(plan, |design| {
        design.slices.iter_mut().for_each(|slice| slice.notes = Prose::default());
        design.deferred_claims.clear();
        design.section_prose.remove(&Section::Decisions);
    })
}

fn brief(plan: &Plan<'_>, narrow: impl FnOnce(&mut Design)) -> String {
    if !plan.run.tier().narrow_briefs || plan.frozen.is_fix {
        return plan.frozen.text.clone();
    }
    let mut design =
        Design { verified_claims: Vec::new(), slice_count: None, ..plan.design().clone() };
    narrow(&mut design);
    munjigi_design::render(&design, plan.run.job.language)
}
