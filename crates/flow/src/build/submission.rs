//! What a team's builder says beside its code: its sources, what it saw elsewhere, and its
//! disputes.

use munjigi_facets::Prompt;
use munjigi_protocol::{
    Answer, BuildNote, Choice, Observation, Reason, Rejection, Role, StepKey, Topic,
};
use serde_json::json;

use super::SliceBuild;
use super::next::Next;
use crate::Halt;
use crate::shared::Feedback;
use crate::shared::agent::{self, sources};
use crate::shared::answers::review::{Arbitration, Ruling};
use crate::shared::answers::work::{Dispute, Sighting};
use crate::shared::answers::{ByPerson, Unfounded};

impl SliceBuild<'_> {
    /// Checks the builder's sources, and has its disputes ruled on. Gives `next`, or what must
    /// happen first.
    pub(super) async fn examine_account(
        &mut self,
        key: &StepKey,
        next: Next,
    ) -> Result<Next, Halt> {
        let run = self.run;
        let Some(account) = &mut self.work.builder.account else { return Ok(next) };
        let disputes = std::mem::take(&mut account.disputes);
        for (number, Sighting { file, problem }) in (1..).zip(account.outside.drain(..)) {
            let seen = Observation { by: self.work.slice.id.clone(), file, problem };
            if !run.observations.borrow().contains(&seen) {
                run.observations.borrow_mut().push(seen.clone());
                run.note_build(key.join("reported").join(number), BuildNote::Reported(seen))?;
            }
        }
        let is_unchanged = matches!(next, Next::Reject(Rejection::Findings(_)));
        if !is_unchanged && !matches!(next, Next::Judge) {
            return Ok(next);
        }
        let mut problems = self.unfounded(key, &disputes).await?;
        if !is_unchanged {
            problems.extend(self.examine_critique(key).await?);
        }
        if !problems.is_empty() {
            self.work.builder.rejections.forget_last();
            return Ok(Next::Reject(Rejection::Submission(problems)));
        }

        let mut rulings = Vec::new();
        for dispute in &disputes {
            rulings.extend(self.rule_on(key, dispute).await?);
        }
        if rulings.is_empty() || !is_unchanged {
            return Ok(next);
        }
        self.work.builder.rejections.forget_last();
        let left = self.work.reviews.findings.blocking();
        if !left.is_empty() {
            let rejected = Feedback::Rejected(Rejection::Findings(left));
            return Ok(Next::Write(vec![Feedback::Rulings(rulings), rejected]));
        }
        // The tree is unchanged, so its checks still hold, and so do its reviews if it has had any.
        Ok(if self.work.reviews.findings.holds_back_review() { Next::Judge } else { Next::Done })
    }

    /// The claims and disputes that do not hold up. They go back before a reviewer or an arbiter is
    /// paid.
    async fn unfounded(&self, key: &StepKey, disputes: &[Dispute]) -> Result<Vec<Reason>, Halt> {
        let Self { run, work, .. } = self;
        let claims = work.builder.account.as_ref().map_or(&[][..], |account| &account.claims);
        let reads_outside = sources::reads_outside(run.job.config.permissions_of(Role::Builder))
            || sources::reads_outside(&work.slice.permissions);
        let flaws = sources::unsourced(run, key, &work.head, claims, reads_outside).await?;
        let mut problems = sources::complaints(claims, flaws);

        let citations: Vec<_> = disputes.iter().map(|dispute| dispute.citation.clone()).collect();
        let flaws = sources::dangling(run, &key.join("disputes"), &work.head, &citations).await?;
        for (Dispute { finding: id, .. }, flaw) in disputes.iter().zip(flaws) {
            let problem = if work.reviews.findings.dismissed.iter().any(|it| it.id == *id) {
                None
            } else if work.reviews.disputed.contains(id) {
                Some(Unfounded::RuledOn.into())
            } else if work.reviews.findings.blocking().iter().all(|it| it.id != *id) {
                Some(Unfounded::NotBlocking.into())
            } else {
                flaw
            };
            problems.extend(problem.map(|why| Unfounded::InDispute { id: id.clone(), why }.into()));
        }
        Ok(problems)
    }

    /// Has an arbiter rule on the dispute, or else the person. Gives the ruling as the builder is
    /// told it, or `None` if the finding is no longer open to dispute.
    async fn rule_on(&mut self, key: &StepKey, dispute: &Dispute) -> Result<Option<String>, Halt> {
        let (run, id) = (self.run, &dispute.finding);
        let finding = self.work.reviews.findings.blocking().into_iter().find(|it| it.id == *id);
        let Some(finding) = finding.filter(|_| !self.work.reviews.disputed.contains(id)) else {
            return Ok(None);
        };
        let key = key.join("dispute").join(id);
        let evidence = format!("{} ({})", dispute.evidence, dispute.citation);
        let facts =
            json!({"finding": finding, "evidence": evidence, "design": self.plan.frozen.text});
        let task = self.brief(Prompt::Arbiter, facts, &[]);
        let mut call = self.reading(Role::Arbiter, &self.work.head, task);
        let (stands, why) = match call.answer_unless_steered(run, key.clone(), agent::any).await? {
            Some(Arbitration { ruling, grounds }) if ruling != Ruling::Undecided => {
                (ruling == Ruling::Stands, Reason::Verbatim(grounds))
            }
            undecided => {
                let arbiter = undecided.map(|it| it.grounds).unwrap_or_default();
                let slice = self.work.slice.id.clone();
                let topic = Topic::Disputed { slice, finding, evidence, arbiter };
                let Answer { choice, note, .. } = run.ask(key.join("undecided"), topic).await?;
                (choice != Choice::Drop, note.map_or(ByPerson::SaysSo.into(), Reason::Verbatim))
            }
        };
        self.work.reviews.disputed.push(id.clone());
        if !stands {
            self.work.reviews.findings.dismiss(id);
        }
        let ruling = format!("{id} {}: {why}", if stands { "stands" } else { "is dismissed" });
        run.note_build(key.join("ruled"), BuildNote::Ruled { finding: id.clone(), stands, why })?;
        Ok(Some(ruling))
    }
}
