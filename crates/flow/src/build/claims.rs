//! A team runs the design's deferred claims, each at the time that it states.

use munjigi_design::{Claim, Field, Slice, Term};
use munjigi_protocol::{
    Answer, BuildNote, Choice, ClaimResult, Commit, Question, SliceId, SliceState, StepKey, Topic,
};

use super::grading::try_claim;
use super::{Plan, SliceBuild};
use crate::Halt;
use crate::shared::{Feedback, Reopen, Run};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Time {
    Before,
    During,
    /// A claim for after the build is only reported, and stops nothing.
    After,
}

impl SliceBuild<'_> {
    /// Runs the claims that are due before the slice is built, on its base.
    pub(super) async fn settle_claims_before(&mut self) -> Result<(), Halt> {
        for claim in self.plan.claims_due(Time::Before, Some(&self.work.slice)) {
            if self.work.claims.iter().all(|known| known.id != claim.id.as_str()) {
                let settled = self.settle_claim(claim, Time::Before).await?;
                self.work.claims.push(settled.unless_redesigned(self.run).await?);
            }
        }
        Ok(())
    }

    /// Runs the claims that are due on the accepted slice. Gives the builder's feedback if the
    /// person sends the slice back.
    pub(super) async fn settle_claims_after(&mut self) -> Result<Option<Vec<Feedback>>, Halt> {
        for claim in self.plan.claims_due(Time::During, Some(&self.work.slice)) {
            let settled = self.settle_claim(claim, Time::During).await?;
            if let Some(Answer { choice: Choice::SendBack(_), note, .. }) = settled.objection {
                return Ok(Some(Feedback::Refuted(settled.result).and_note(note)));
            }
            let result = settled.unless_redesigned(self.run).await;
            let result = result.inspect_err(|_| self.work.blame_the_design())?;
            record(&mut self.work.claims, result);
        }
        Ok(None)
    }

    async fn settle_claim(&self, claim: &Claim, time: Time) -> Result<Settled, Halt> {
        let (state, commit) = match time {
            Time::Before => (SliceState::Exploring, &self.work.base),
            Time::During | Time::After => (SliceState::InVerification, &self.work.head),
        };
        let (key, slices) = (self.next_key().join("claim"), vec![self.work.slice.id.clone()]);
        self.run.note_build(key.join("state"), BuildNote::State { state })?;
        let earlier = &self.work.claims;
        settle(self.run, key, claim, commit, earlier, slices, time != Time::Before).await
    }
}

impl<'a> Plan<'a> {
    /// Runs the claims for `time` that belong to no one slice.
    pub(crate) async fn settle_claims(&self, time: Time, commit: &Commit) -> Result<(), Halt> {
        for claim in self.claims_due(time, None) {
            let (key, earlier) = (self.run.attempt("deferred"), self.seen.borrow().claims.clone());
            let result = if time == Time::After {
                try_claim(self.run, &key, claim, commit, &earlier).await?
            } else {
                let settled =
                    settle(self.run, key, claim, commit, &earlier, self.slice_ids(), false).await?;
                settled.unless_redesigned(self.run).await?
            };
            record(&mut self.seen.borrow_mut().claims, result);
        }
        Ok(())
    }

    fn claims_due(&self, time: Time, slice: Option<&Slice>) -> Vec<&'a Claim> {
        let owns = |slice: &Slice, claim: &Claim| {
            let is_listed = slice.deferred.as_ref().map(|own| own.contains(&claim.id));
            time != Time::After && is_listed.unwrap_or(self.is_whole_in(slice))
        };
        let is_due = |claim: &&Claim| {
            let stated = match claim.record.term(Field::VerifyWhen) {
                Some(Term::DuringBuild) => Time::During,
                Some(Term::AfterBuild) => Time::After,
                _ => Time::Before,
            };
            let is_nobodys = || !self.order.iter().any(|slice| owns(slice, claim));
            is_to_run(self.run, claim)
                && stated == time
                && slice.map_or_else(is_nobodys, |slice| owns(slice, claim))
        };
        self.design().deferred_claims.iter().filter(is_due).collect()
    }
}

pub(crate) fn is_to_run(run: &Run<'_>, claim: &Claim) -> bool {
    run.tier().runs_claims && claim.record.term(Field::Grade).is_none_or(|it| it == Term::Deferred)
}

/// What came of a claim, and the person's answer if they do not accept that.
struct Settled {
    result: ClaimResult,
    objection: Option<Answer>,
}

impl Settled {
    async fn unless_redesigned(self, run: &Run<'_>) -> Result<ClaimResult, Halt> {
        let Some(answer) = self.objection else { return Ok(self.result) };
        Err(run.redesign(Reopen::chosen(answer, Feedback::Refuted(self.result))).await)
    }
}

/// Replaces the claim's earlier result.
fn record(results: &mut Vec<ClaimResult>, result: ClaimResult) {
    results.retain(|known| known.id != result.id);
    results.push(result);
}

/// Runs the claim. Unless it holds, asks the person.
async fn settle(
    run: &Run<'_>,
    mut key: StepKey,
    claim: &Claim,
    commit: &Commit,
    earlier: &[ClaimResult],
    slices: Vec<SliceId>,
    has_builder: bool,
) -> Result<Settled, Halt> {
    loop {
        let result = try_claim(run, &key, claim, commit, earlier).await?;
        if result.holds == Some(true) {
            return Ok(Settled { result, objection: None });
        }
        let topic = Topic::Refuted { claim: result.clone(), slices: slices.clone() };
        let question = Question::from(topic).only_if(Choice::SendBack(None), has_builder);
        let answer = run.ask(key.join("question"), question).await?;
        if answer.choice != Choice::Retry {
            let objection = (answer.choice != Choice::Accept).then_some(answer);
            return Ok(Settled { result, objection });
        }
        key = key.join("again");
    }
}
