//! The project's own checks: which of them a change must pass.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use munjigi_protocol::step::ReadClock;
use munjigi_protocol::{CheckId, Choice, Commit, Diff, Evidence, Question, StepKey, Topic};

use crate::Halt;
use crate::shared::checks::{self, obstacles, on_base};
use crate::shared::{Run, Runnable};

/// Its clones share what has been settled.
#[derive(Clone)]
pub(crate) struct Suite<'a> {
    run: &'a Run<'a>,
    on_base: Cell<OnBase>,
    /// The checks for which it has been decided whether they must pass.
    settled: Rc<RefCell<Vec<CheckId>>>,
    waived: Rc<RefCell<Vec<CheckId>>>,
}

/// The branch of the process that tries the checks on the base while slices are written.
#[derive(Clone, Copy, PartialEq)]
enum OnBase {
    NotRunning,
    Running,
    Halted,
}

impl<'a> Suite<'a> {
    pub(super) fn new(run: &'a Run<'a>) -> Self {
        let saved = std::mem::take(&mut run.saved.borrow_mut().waivers);
        let waived = saved.iter().filter(|(_, is_waived)| *is_waived).map(|(id, _)| id.clone());
        Self {
            run,
            on_base: OnBase::NotRunning.into(),
            waived: Rc::new(Vec::from_iter(waived).into()),
            settled: Rc::new(Vec::from_iter(saved.into_iter().map(|(id, _)| id)).into()),
        }
    }

    /// The checks that a change in `files` must pass.
    pub(crate) fn required_for<'f>(&self, files: impl Iterator<Item = &'f str>) -> Vec<Runnable> {
        let (files, mut required) = (Vec::from_iter(files), Runnable::of_project(self.run));
        required.retain(|it| it.paths.is_empty() || files.iter().any(|file| it.concerns(file)));
        required.retain(|check| !self.waived.borrow().contains(&check.id));
        required
    }

    /// The checks that are not waived, but are for paths that `diff` does not touch.
    pub(crate) fn out_of_scope(&self, diff: &Diff) -> Vec<CheckId> {
        let (required, waived) = (self.required_for(diff.paths()), self.waived.borrow());
        let others = Runnable::of_project(self.run).into_iter().filter(|it| !required.contains(it));
        others.map(|check| check.id).filter(|id| !waived.contains(id)).collect()
    }

    pub(crate) fn waived(&self) -> Vec<CheckId> {
        self.waived.borrow().clone()
    }

    /// The results of the checks that are known to fail on the base.
    pub(crate) fn failing(&self) -> Vec<Evidence> {
        self.run.checks.failing.borrow().clone()
    }

    /// Tries `checks` on the base, as a branch beside those that write the slices.
    pub(super) async fn try_on_base(&self, checks: &[Runnable]) -> Result<(), Halt> {
        self.on_base.set(OnBase::Running);
        let tried = on_base::try_each(self.run, checks).await;
        self.on_base.set(if tried.is_ok() { OnBase::NotRunning } else { OnBase::Halted });
        tried
    }

    pub(super) fn is_being_tried(&self) -> bool {
        self.on_base.get() != OnBase::NotRunning
    }

    /// Returns when `try_on_base` is over. Every other check waits for that, so that it has its
    /// baseline, and finds the checks' tree free and warm.
    pub(super) async fn wait_for_base(&self, key: &StepKey) -> Result<(), Halt> {
        if self.is_being_tried() {
            self.run.steps.until(&|| self.on_base.get() != OnBase::Running).await;
            if self.on_base.get() == OnBase::Halted {
                return Err(Halt::Waiting);
            }
            self.run.step(key.join("has-baseline"), ReadClock).await?;
        }
        Ok(())
    }

    /// `evidence` without the failed checks that the person waives.
    pub(crate) async fn without_waived(
        &self,
        checks: &[Runnable],
        evidence: Vec<Evidence>,
    ) -> Result<Vec<Evidence>, Halt> {
        let mut counting = Vec::new();
        for (check, evidence) in checks::paired(checks, &evidence) {
            if evidence.holds() || !self.settle_failure(check).await? {
                counting.push(evidence.clone());
            }
        }
        Ok(counting)
    }

    /// As `settle`, for a check that has failed on the change. A pass on the base that is
    /// remembered from an earlier run may be out of date, and so may one from before a pull request's
    /// base moved on, so the check is run there again.
    async fn settle_failure(&self, check: &Runnable) -> Result<bool, Halt> {
        let (run, is_waived) = (self.run, self.settle(check).await?);
        let (base, before) = (self.base(), run.checks.baselines.of(check));
        let has_moved = run.is_published.get()
            && check.configured_as.is_some()
            && before.is_some_and(|it| it.tree != base.tree);
        if is_waived || !(has_moved || run.checks.remembered.borrow().contains(&check.id)) {
            return Ok(is_waived);
        }
        run.checks.remembered.borrow_mut().retain(|id| *id != check.id);
        let on_base = run.checker(run.attempt("baseline"), &base);
        run.checks.note_on_base(on_base.run(&check.before_change()).await?);
        self.ask_if_failing(check).await
    }

    /// Where a check must fail too, for its failure to be none of the change's doing.
    fn base(&self) -> Commit {
        let latest = self.run.checks.latest_base.borrow().clone();
        latest.filter(|_| self.run.is_published.get()).unwrap_or_else(|| self.run.base.clone())
    }

    /// Asks, once, whether `check` must pass if it fails on the base too. Says whether it is
    /// waived.
    pub(super) async fn settle(&self, check: &Runnable) -> Result<bool, Halt> {
        if check.configured_as.is_none() || self.settled.borrow().contains(&check.id) {
            return Ok(false);
        }
        self.settled.borrow_mut().push(check.id.clone());
        on_base::try_each(self.run, std::slice::from_ref(check)).await?;
        self.ask_if_failing(check).await
    }

    async fn ask_if_failing(&self, check: &Runnable) -> Result<bool, Halt> {
        let run = self.run;
        let Some(first) = self.failing().into_iter().find(|failed| failed.check == check.id) else {
            return Ok(false);
        };
        // Where tests can be compared, only new failures count, which leaves nothing to ask.
        if (run.job.found.checks && !run.is_published.get()) || first.is_comparable() {
            return Ok(false);
        }
        loop {
            let key = run.attempt(&format!("baseline/{}", check.id));
            let base = self.base();
            let on_base = run.checker(key.clone(), &base);
            let evidence = on_base.retry(&check.before_change(), &first).await?;
            run.checks.note_on_base(evidence.clone());
            if evidence.holds() || evidence.is_comparable() {
                return Ok(false);
            }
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
