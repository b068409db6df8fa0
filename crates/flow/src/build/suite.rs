//! The project's own checks: which of them a change must pass.

use std::cell::RefCell;

use munjigi_protocol::{CheckId, Choice, Diff, Evidence, Question, Topic};

use crate::Halt;
use crate::shared::checks::{self, obstacles};
use crate::shared::{Run, Runnable};

pub(crate) struct Suite {
    checks: Vec<Runnable>,
    /// The results of the checks that are known to fail on the base.
    failing: RefCell<Vec<Evidence>>,
    /// The checks for which it has been decided whether they must pass.
    settled: RefCell<Vec<CheckId>>,
    waived: RefCell<Vec<CheckId>>,
}

impl Suite {
    pub(super) fn new(run: &Run<'_>) -> Self {
        let saved = std::mem::take(&mut run.saved.borrow_mut().waivers);
        let waived = saved.iter().filter(|(_, is_waived)| *is_waived).map(|(id, _)| id.clone());
        Self {
            checks: Runnable::of_project(run),
            failing: run.failing_at_start.clone().into(),
            waived: Vec::from_iter(waived).into(),
            settled: Vec::from_iter(saved.into_iter().map(|(id, _)| id)).into(),
        }
    }

    /// The checks that a change in `files` must pass.
    pub(crate) fn required_for<'f>(&self, files: impl Iterator<Item = &'f str>) -> Vec<Runnable> {
        let (files, mut required) = (Vec::from_iter(files), self.checks.clone());
        required.retain(|it| it.paths.is_empty() || files.iter().any(|file| it.concerns(file)));
        required.retain(|check| !self.waived.borrow().contains(&check.id));
        required
    }

    /// The checks that are not waived, but are for paths that `diff` does not touch.
    pub(crate) fn out_of_scope(&self, diff: &Diff) -> Vec<CheckId> {
        let (required, waived) = (self.required_for(diff.paths()), self.waived.borrow());
        let others = self.checks.iter().filter(|it| !required.contains(it));
        others.map(|check| check.id.clone()).filter(|id| !waived.contains(id)).collect()
    }

    pub(super) fn all(&self) -> &[Runnable] {
        &self.checks
    }

    pub(crate) fn waived(&self) -> Vec<CheckId> {
        self.waived.borrow().clone()
    }

    pub(crate) fn failing(&self) -> Vec<Evidence> {
        self.failing.borrow().clone()
    }

    /// `evidence` without the failed checks that the person waives.
    pub(crate) async fn without_waived(
        &self,
        run: &Run<'_>,
        checks: &[Runnable],
        evidence: Vec<Evidence>,
    ) -> Result<Vec<Evidence>, Halt> {
        let mut counting = Vec::new();
        for (check, evidence) in checks::paired(checks, &evidence) {
            if evidence.holds() || !self.settle_failure(run, check).await? {
                counting.push(evidence.clone());
            }
        }
        Ok(counting)
    }

    /// As `settle`, for a check that has failed on the change. A pass on the base that is
    /// remembered from an earlier run may be out of date, so the check is run there again.
    async fn settle_failure(&self, run: &Run<'_>, check: &Runnable) -> Result<bool, Halt> {
        let is_waived = self.settle(run, check).await?;
        if is_waived || !run.checks.remembered.borrow().contains(&check.id) {
            return Ok(is_waived);
        }
        run.checks.remembered.borrow_mut().retain(|id| *id != check.id);
        let on_base = run.checker(run.attempt("baseline"), &run.base);
        let evidence = on_base.run(&check.before_change()).await?;
        run.checks.baselines.note(&evidence);
        self.failing.borrow_mut().extend(checks::failed(&[evidence]));
        self.ask_if_failing(run, check).await
    }

    /// Asks, once, whether `check` must pass if it fails on the base too. Says whether it is
    /// waived.
    pub(crate) async fn settle(&self, run: &Run<'_>, check: &Runnable) -> Result<bool, Halt> {
        if check.configured_as.is_none() || self.settled.borrow().contains(&check.id) {
            return Ok(false);
        }
        self.settled.borrow_mut().push(check.id.clone());
        if !check.paths.is_empty() {
            let failure = checks::failure_on_base(run, &run.attempt("baseline"), check).await?;
            self.failing.borrow_mut().extend(failure);
        }
        self.ask_if_failing(run, check).await
    }

    async fn ask_if_failing(&self, run: &Run<'_>, check: &Runnable) -> Result<bool, Halt> {
        let Some(first) = self.failing().into_iter().find(|failed| failed.check == check.id) else {
            return Ok(false);
        };
        // Where tests can be compared, only new failures count, which leaves nothing to ask.
        if run.job.found.checks || first.is_comparable() {
            return Ok(false);
        }
        loop {
            let key = run.attempt(&format!("baseline/{}", check.id));
            let on_base = run.checker(key.clone(), &run.base);
            let evidence = on_base.retry(&check.before_change(), &first).await?;
            run.checks.baselines.note(&evidence);
            self.failing.borrow_mut().retain(|failed| failed.check != check.id);
            if evidence.holds() || evidence.is_comparable() {
                return Ok(false);
            }
            self.failing.borrow_mut().push(evidence.clone());
            let topic = Topic::ProjectCheck { evidence: evidence.clone() };
            let question =
                Question::from(topic).only_if(Choice::Retry, evidence.obstacle.is_some());
            match run.ask(key, question).await?.choice {
                Choice::Retry => {}
                Choice::Waive => {
                    self.waived.borrow_mut().push(check.id.clone());
                    return Ok(true);
                }
                _ => {
                    obstacles::leave_to_authors(run, &evidence);
                    return Ok(false);
                }
            }
        }
    }

    pub(super) fn meets_obstacle(&self, check: &Runnable) -> bool {
        self.failing().iter().any(|failed| failed.check == check.id && failed.obstacle.is_some())
    }
}
