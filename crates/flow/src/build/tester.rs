//! Writing a slice's tests, until they fail without the change and any test reviewer passes them.

use munjigi_facets::Prompt;
use munjigi_protocol::step::FindMissing;
use munjigi_protocol::{BuildNote, Commit, Milestone, Product, Rejection, Role, StepKey};
use serde_json::json;

use super::next::Next;
use super::{SliceBuild, brief, red};
use crate::Halt;
use crate::shared::agent::findings::Admission;
use crate::shared::answers::review::Judgement;
use crate::shared::{Feedback, agent, excerpt};

impl SliceBuild<'_> {
    /// Gives `base` with tests under which the slice's checks behave as the design says.
    pub(super) async fn write_tests(
        &mut self,
        base: &Commit,
        mut head: Commit,
        mut next: Next,
    ) -> Result<Commit, Halt> {
        let (run, plan, id) = (self.run, self.plan, self.work.slice.id.clone());
        // A turn of the tester begins an attempt of its own.
        let mut key = match next {
            Next::Write(_) => StepKey::of_slice("red", &id),
            _ => run.attempt_at("red", &id),
        };
        loop {
            run.listen().await?;
            if run.steering.borrow().is_wanted(&id) {
                let edited = run.edit_by_hand(&id, &head, &self.work.tester.branch).await?;
                key = run.attempt_at("red", &id);
                if let Some(edited) = edited {
                    (head, next) = (edited, next.after_edit());
                    self.work.tester.rejections.forget_last();
                }
            }
            next = match next {
                Next::Write(feedback) | Next::Retest(feedback) => {
                    key = run.attempt_at("red", &id);
                    self.work.remember_notes(&feedback);
                    let facts = json!({
                        "lane": self.work.tester.lane.0.paths(),
                        "checks": plan.runnable_of(&self.work.slice),
                        "design": brief::for_tests(plan),
                        "specs": plan.specs.borrow().of(&self.work.slice),
                    });
                    let task = self.brief(Prompt::Tester, facts, &feedback);
                    let feedback = self.with_comments(Role::Tester, feedback);
                    (head, next) = self.work.tester.write(run, &key, &head, task, feedback).await?;
                    self.require_replies(Role::Tester, next)
                }
                Next::Judge => self.judge_tests(&key, [base, &head]).await?,
                Next::Reject(rejection) => self.work.tester.send_back(run, &key, rejection).await?,
                Next::Overrule
                | Next::SkipHooks
                | Next::Unblock(_)
                | Next::Afresh(_)
                | Next::Done => break,
            };
        }
        self.work.builder.lane.protect(&self.work.tester.lane.0.granted);
        let approved_by = Vec::from_iter(match self.work.tests.findings.blocking().is_empty() {
            true => run.tier().test_reviewer.then(|| Role::TestReviewer.to_string()),
            false => Some("the person".to_owned()),
        });
        let files = self.work.slice.tests.iter().map(ToString::to_string).collect();
        let commit = head.id.clone();
        let reached = Milestone { product: Product::Tests, commit, files, approved_by };
        run.note_build(key.join("accepted"), BuildNote::Milestone(reached))?;
        Ok(head)
    }

    async fn judge_tests(&mut self, key: &StepKey, trees: [&Commit; 2]) -> Result<Next, Halt> {
        let (run, plan, [base, head]) = (self.run, self.plan, trees);
        let search = FindMissing { commit: head.clone(), paths: self.work.slice.tests.clone() };
        let missing = run.step(key.join("missing"), search).await?;
        if !missing.is_empty() {
            return Ok(Next::Reject(Rejection::MissingTests(missing)));
        }
        let checks = plan.runnable_of(&self.work.slice);
        self.work.tests.before = red::observe(plan, key, &checks, trees).await?;
        if !self.work.tests.before.unsound.is_empty() {
            return Ok(Next::Reject(Rejection::NotRed(self.work.tests.before.unsound.clone())));
        }
        if !run.tier().test_reviewer {
            return Ok(Next::Done);
        }

        let (now, mut since) = (self.as_read_now(base, head), None);
        if let Some(last) = &self.work.tests.read {
            if last.is_same_as(&now) && self.work.tests.findings.blocking().is_empty() {
                return Ok(Next::Done);
            }
            since = self.changes_since(key, last, &now).await?;
        }
        let diff = run.diff(key.join("diff"), base, head).await?;
        let facts = json!({
            "design": brief::for_tests(plan),
            "specs": plan.specs.borrow().of(&self.work.slice),
            "red": self.work.tests.before.red,
            "patch": excerpt::of_patch(&run.text(&diff.patch)?),
            "since": since.map(|(_, patch)| excerpt::of_patch(&patch)),
            "files": Vec::from_iter(diff.paths()),
            "earlier": self.work.tests.findings.open,
        });
        let task = self.brief(Prompt::TestReviewer, facts, &[]);
        let (mut call, step) = (self.reading(Role::TestReviewer, head, task), key.join("review"));
        let admission = Admission::default();
        let examine =
            async |key: &StepKey, it: &Judgement| admission.refusals(run, key, it, trees).await;
        let answer = call.examined_unless_steered(run, &step, agent::any, examine).await?;
        let Some(judgement) = answer else { return Ok(Next::Write(vec![Feedback::Spoken])) };
        let review = self.work.tests.findings.review(run, key, call.role, None, judgement)?;
        self.work.tests.read = Some(now);
        Ok(Next::after_review(review.blocking()))
    }
}
