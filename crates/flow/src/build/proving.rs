//! What a slice must show between its own checks and its review.

use std::collections::BTreeSet;

use munjigi_protocol::{Commit, Diff, Evidence, FollowupKind, Rejection, StepKey};

use super::next::Next;
use super::proof::old_tests::Assessment;
use super::proof::{Candidate, new_test};
use super::{SliceBuild, SliceWork};
use crate::Halt;
use crate::shared::{Feedback, checks};

/// What the tests have shown about one attempt at a slice.
#[derive(Default)]
pub(crate) struct SliceProof {
    /// The base and the head for which `assessment` was made.
    of: Option<[Commit; 2]>,
    pub(crate) assessment: Assessment,
    /// A fix's new tests that fail on the old code, and the run that showed it.
    pub(crate) new_tests: Option<(BTreeSet<String>, Evidence)>,
    /// The builder has been told that no test of its own fails on the old code. It is told once.
    was_told: bool,
}

impl SliceWork {
    /// Whether the latest proof was made for these very trees.
    pub(crate) fn is_proved_on(&self, base: &Commit, head: &Commit) -> bool {
        let proved = self.attempt.proof.of.as_ref();
        proved.is_some_and(|[then, own]| then.tree == base.tree && own.tree == head.tree)
    }
}

impl SliceBuild<'_> {
    /// Runs the project's checks and the proof by test. `None` if the slice may be reviewed.
    pub(super) async fn prove(&mut self, key: &StepKey, diff: &Diff) -> Result<Option<Next>, Halt> {
        let Self { run, plan, .. } = *self;
        if !self.work.tests.before.awaited.is_empty() {
            match self.candidate(key).see_red(&self.work.tests.before.awaited).await? {
                Ok(red) => self.work.tests.before.replace_red(red),
                Err(flaws) => return Ok(Some(Next::Reject(Rejection::NeverRed(flaws)))),
            }
        }
        let SliceWork { slice, checks: own, head, attempt, .. } = &mut *self.work;
        let mut all = own.clone();
        // With several slices, the project's checks may rightly fail until the last is there.
        if plan.is_whole_in(slice) {
            let of_project = plan.suite.required_for(diff.paths());
            all.extend(of_project.into_iter().filter(|check| !own.contains(check)));
        }
        let green = run.checker(key.join("project"), head).run_all(&all, &attempt.green).await?;
        let green = plan.suite.without_waived(&all, green).await?;
        attempt.green.clone_from(&green);
        let failed = checks::failed(&green);
        if !failed.is_empty() {
            return Ok(Some(Next::Reject(Rejection::Checks(failed))));
        }

        let (passed, wants_test) = (checks::paired(&all, &green), self.wants_test());
        self.work.attempt.proof.new_tests = match wants_test {
            true => self.candidate(key).failing_on_old_code(&passed).await?,
            false => None,
        };
        let assessment = self.candidate(key).assess(&passed).await?;
        if !assessment.failed.is_empty() {
            return Ok(Some(Next::Reject(Rejection::Checks(assessment.failed))));
        }
        let is_tweak = run.scope.borrow().followup == Some(FollowupKind::Tweak);
        let is_unproved = assessment.fixed.is_empty() && self.work.why_no_test().is_none();
        self.work.attempt.proof.of = Some(self.work.trees());
        self.work.attempt.proof.assessment = assessment;
        let was_told = &mut self.work.attempt.proof.was_told;
        let tells = wants_test && is_unproved && !is_tweak && !std::mem::replace(was_told, true);
        Ok(tells.then(|| Next::Write(vec![Feedback::NoFailingTest])))
    }

    fn candidate<'a>(&'a self, key: &'a StepKey) -> Candidate<'a> {
        let works = std::slice::from_ref(&*self.work);
        Candidate { plan: self.plan, key, base: &self.work.base, head: &self.work.head, works }
    }

    /// Whether the builder must write a test. It must in a fix, unless one of the fix's own checks
    /// was seen to fail.
    pub(super) fn wants_test(&self) -> bool {
        let has_own_check = self.work.checks.iter().any(|check| check.fails_before);
        self.plan.frozen.is_fix && !has_own_check && new_test::can_be_seen(self.plan)
    }
}
