//! Judging one attempt at a slice. Nothing that was found about an earlier tree counts.

use futures_util::FutureExt;
use munjigi_protocol::step::FindMarkers;
use munjigi_protocol::{Choice, Diff, Evidence, Rejection, StepKey, Topic};

use super::next::Next;
use super::{SliceBuild, SliceWork};
use crate::Halt;
use crate::shared::{Feedback, Reopen, checks, patch, steps};

/// If a fix changes more files or lines than these, the person is asked whether it needs a design.
const FIX_FILES: usize = 10;
const FIX_LINES: usize = 300;

impl SliceBuild<'_> {
    /// Runs the checks, the commit hooks, the proof by test and the reviewers, until one of them
    /// objects.
    pub(super) async fn judge(&mut self, key: &StepKey) -> Result<Next, Halt> {
        let Self { run, plan, .. } = *self;
        plan.suite.wait_for_base(key).await?;
        if plan.is_whole_in(&self.work.slice) {
            plan.settle_suite().boxed_local().await?;
        }
        self.work.attempt.is_overruled = false;
        if !self.work.merges.conflicts.is_empty() {
            let ([base, head], paths) = (self.work.trees(), self.work.merges.conflicts.clone());
            let marked = run.step(key.join("markers"), FindMarkers { base, head, paths }).await?;
            if !marked.is_empty() {
                return Ok(Next::Reject(Rejection::Markers(marked)));
            }
        }
        let (checked, mut known) = (self.work.head.clone(), self.work.attempt.green.clone());
        // A builder that was only asked for a test may have changed nothing, and only then do the
        // last results still hold.
        let is_unchanged = self.work.is_proved_on(&self.work.base, &checked);
        if !is_unchanged || !known.iter().all(Evidence::holds) {
            known.clear();
        }
        let checker = run.checker(key.clone(), &checked);
        let green = checker.run_all(&self.work.checks, &known);
        let (green, mut diff) = steps::both(green, self.diff(key.join("diff"))).await?;
        // What remains are the results of the project's checks.
        known.retain(|earlier| green.iter().all(|it| it.check != earlier.check));
        self.work.attempt.green = green;
        if self.work.attempt.green.iter().all(Evidence::holds) {
            if let Some(refusal) = self.run_hooks(key).await? {
                return Ok(Next::Reject(Rejection::Hooks(refusal.into())));
            }
            let SliceWork { checks, head, attempt, .. } = &mut *self.work;
            let checker = run.checker(key.join("hooked"), head);
            attempt.green = checker.run_all(checks, &attempt.green).await?;
        }
        let failed = checks::failed(&self.work.attempt.green);
        if !failed.is_empty() {
            return Ok(Next::Reject(Rejection::Checks(failed)));
        }
        if self.work.head != checked {
            diff = self.diff(key.join("hooked/diff")).await?;
        }
        if diff.changes.is_empty() {
            return Ok(Next::Reject(Rejection::EmptyChange));
        }
        self.work.attempt.green.extend(known);
        if let Some(next) = self.prove(key, &diff).boxed_local().await? {
            return Ok(next);
        }
        if !self.work.may_be_large {
            self.ask_if_too_large(key, &diff).await?;
        }
        let unmended = self.rerun_findings(key).await?;
        if !unmended.is_empty() {
            return Ok(Next::Reject(Rejection::Findings(unmended)));
        }
        let (head, is_due) = (self.work.head.clone(), plan.is_reviewed_first(&self.work.slice));
        if is_due && !self.review(key, &head, &diff).boxed_local().await? {
            return Ok(Next::Judge);
        }
        self.work.attempt.changes = diff.changes;
        self.work.attempt.review_terms = plan.terms_of(&self.work.slice);
        Ok(Next::after_review(self.work.reviews.findings.blocking()))
    }

    async fn ask_if_too_large(&mut self, key: &StepKey, diff: &Diff) -> Result<(), Halt> {
        let is_own = |path: &str| !self.run.job.config.project.shares(path);
        let patch = self.run.text(&diff.patch)?;
        let files = diff.paths().filter(|path| is_own(path)).count();
        let lines = patch::changed_lines(&patch).filter(|(path, ..)| is_own(path)).count();
        if files > FIX_FILES || lines > FIX_LINES {
            let topic = Topic::Outgrown { files, lines };
            let answer = self.run.ask(key.join("outgrown"), topic).await?;
            match answer.choice {
                Choice::Accept => self.work.may_be_large = true,
                Choice::Run => {
                    let feedback = Vec::from_iter(answer.note.map(Feedback::Person));
                    return Err(self.run.redesign(Reopen::Architect(feedback)).await);
                }
                // It has lapsed, and is asked again if the next attempt is as large.
                _ => {}
            }
        }
        Ok(())
    }
}
