//! Building slices. `rounds` below is the loop that takes one slice to being accepted.
//!
//! | rules of | are in |
//! | --- | --- |
//! | which slice is built when, and on what | `schedule`, `board`, `integrate` |
//! | which checks must pass | `plan`, `suite` |
//! | tests, and seeing them fail first | `red`, `tester`, `test_plan` |
//! | an author's turn, and what it may change | `author`, `lane`, `left_out`, `brief`, `afresh` |
//! | judging an attempt | `judge`, `hooks`, `proving`, `proof`, `reviewers`, `rereading`, `reproductions` |
//! | the person's comments on lines | `comments` |
//! | a team's claims, disputes and blockers | `claims`, `grading`, `submission`, `critique`, `unblock` |

mod afresh;
mod author;
pub(crate) mod board;
mod brief;
pub(crate) mod claims;
mod comments;
mod critique;
mod grading;
pub(crate) mod hooks;
mod integrate;
mod judge;
mod lane;
mod left_out;
mod next;
mod plan;
pub(crate) mod proof;
mod proving;
mod red;
mod reproductions;
mod rereading;
mod restore;
pub(crate) mod reviewers;
mod schedule;
pub(crate) mod strays;
mod submission;
mod suite;
mod test_plan;
mod tester;
pub(crate) mod threads;
mod unblock;
mod work;

use futures_util::FutureExt;
use munjigi_facets::Brief;
use munjigi_protocol::step::Workspace;
use munjigi_protocol::{
    Answer, BuildNote, Commit, Diff, Evidence, PlannedSlice, Rejection, Role, SliceId, Stage,
    StepKey,
};

use self::next::Next;
pub(crate) use self::plan::{Plan, declared};
pub(crate) use self::schedule::needs;
use self::work::SliceStatus;
pub(crate) use self::work::SliceWork;
use crate::Halt;
use crate::design::Document;
use crate::shared::checks::on_base;
use crate::shared::{Call, Feedback, Run, steps};

impl Plan<'_> {
    /// Builds every slice until it is accepted, and stacks each on the one before it.
    pub(crate) async fn build(&self, works: &mut [SliceWork], base: &Commit) -> Result<(), Halt> {
        let run = self.run;
        let planned = |work: &SliceWork| PlannedSlice {
            id: work.slice.id.clone(),
            after: work.slice.after.clone(),
            is_kept: work.status == SliceStatus::Accepted,
        };
        let (design, slices) =
            (self.frozen.revision.hash.clone(), works.iter().map(planned).collect());
        run.note_build(run.attempt("plan"), BuildNote::Planned { design, slices })?;
        if let (found, true) = run.job.task.threads() {
            threads::take(run, works, found)?;
        }
        self.settle_claims(claims::Time::Before, base).await?;
        // With an architect the base has been tried already, so nobody need be paid before its
        // failures are settled.
        if self.project_checks().iter().all(|check| run.checks.has_tried(check)) {
            self.settle_suite().boxed_local().await?;
        }

        let awaits_tests = red::up_front(self, works, base).await?;
        let (first, meanwhile) = self.due_on_base();
        on_base::try_each(run, &first).await?;
        let slices = schedule::side_by_side(self, works, base);
        steps::both(self.suite.try_on_base(&meanwhile).boxed_local(), slices).await?;
        self.settle_suite().boxed_local().await?;
        if works.windows(2).any(|pair| pair[1].base != pair[0].head) {
            run.enter(Stage::Integration)?;
        }
        self.stack(works, base).await?;
        if awaits_tests {
            red::unowned(self, works, base).await?;
        }
        Ok(())
    }

    /// Puts each slice on the one before it, the first on `base`, and has each accepted as it then
    /// stands.
    pub(crate) async fn stack(&self, works: &mut [SliceWork], base: &Commit) -> Result<(), Halt> {
        // The person's branch has their own commits. A pull request's base has everyone's.
        let asks = !(self.run.is_published.get() || self.is_of_slice())
            && works.first().is_some_and(|it| it.base != *base);
        let mut parent = base.clone();
        for work in works {
            work.under(self).advance(parent, asks).boxed_local().await?;
            parent = work.head.clone();
        }
        Ok(())
    }
}

/// Keeps only the work that the new revision `frozen` does not require to be built again.
pub(crate) fn keep_untouched(run: &Run<'_>, frozen: &Document, works: &mut Vec<SliceWork>) {
    if frozen.is_fix {
        return works.iter_mut().for_each(SliceWork::face_new_checks);
    }
    works.retain_mut(|work| {
        let Some(amendment) = frozen.amendment.as_ref().filter(|_| work.head != work.base) else {
            return false;
        };
        let is_read_again = amendment.reviewed_again.contains(&work.slice.id);
        if is_read_again && work.status == SliceStatus::Accepted {
            work.status = SliceStatus::Outdated;
        }
        amendment.keeps_work_of(&work.slice.id)
    });
    if works.is_empty() {
        run.steering.borrow_mut().start_over();
    }
}

/// A slice's work, with the plan under which it is being built. The work alone outlasts a change
/// of the design. Each module in the table above adds the methods for its own rules.
pub(crate) struct SliceBuild<'a> {
    run: &'a Run<'a>,
    plan: &'a Plan<'a>,
    work: &'a mut SliceWork,
}

impl SliceBuild<'_> {
    /// Takes the slice from wherever it stands to being accepted on `base`.
    async fn advance(&mut self, base: Commit, asks_on_conflict: bool) -> Result<(), Halt> {
        if let Some(saved) = self.work.restored.saved.take() {
            self.work.restored.next = Some(self.restore(saved).boxed_local().await?);
        }
        if self.work.base != base {
            self.move_onto(base, asks_on_conflict).await?;
        }
        if self.work.status != SliceStatus::Accepted {
            self.settle_claims_before().await?;
        }
        if self.work.status == SliceStatus::Untested {
            if self.run.tier().blind_tester && self.work.has_tester() {
                self.work.tests.are_pending = true;
            } else {
                self.run.enter(Stage::Red)?;
                self.see_red().await?;
            }
        }
        let conflicts = Vec::from_iter(self.work.merges.conflicts.iter().map(ToString::to_string));
        if let Some(next) = self.work.restored.next.take().filter(|_| conflicts.is_empty()) {
            return self.continue_with(next).await;
        }
        match self.work.status {
            SliceStatus::Untested | SliceStatus::Building => {
                let feedback = (!conflicts.is_empty()).then_some(Feedback::Conflicts(conflicts));
                self.rework(Vec::from_iter(feedback)).await
            }
            SliceStatus::Outdated => self.continue_with(Next::Judge).await,
            SliceStatus::Accepted if self.work.owes_replies(self.run) => self.attend().await,
            SliceStatus::Accepted => Ok(()),
        }
    }

    /// Gives the slice to its builder, and returns when the result is accepted.
    pub(crate) async fn rework(&mut self, feedback: Vec<Feedback>) -> Result<(), Halt> {
        self.run.enter(Stage::Build(self.work.slice.id.clone()))?;
        self.work.status = SliceStatus::Building;
        let key = self.next_key();
        let next = self.build(&key, feedback).boxed_local().await?;
        self.rounds(next, key).boxed_local().await
    }

    /// Has the tester add what is missing, or the builder if there is none.
    pub(crate) async fn add_tests(&mut self, feedback: Vec<Feedback>) -> Result<(), Halt> {
        if !self.work.has_tester() {
            return self.rework(feedback).await;
        }
        self.work.status = SliceStatus::Outdated;
        self.retest(feedback).boxed_local().await?;
        self.continue_with(Next::Judge).await
    }

    /// Has this slice mend checks that failed on the whole change. If it cannot, the person may
    /// name one of the `others` instead, and their answer is returned.
    pub(crate) async fn mend(
        &mut self,
        failed: Vec<Evidence>,
        others: Vec<SliceId>,
    ) -> Result<Option<Answer>, Halt> {
        for check in self.plan.all_checks() {
            if failed.iter().any(|it| it.check == check.id) && !self.work.checks.contains(&check) {
                self.work.checks.push(check);
            }
        }
        self.work.builder.others = others;
        let mended = self.continue_with(Next::Reject(Rejection::Checks(failed))).await;
        self.work.builder.others.clear();
        let passed_on = self.work.builder.passed_on.take();
        mended.map(|()| passed_on)
    }

    /// Takes up what the person has said to a finished slice, or their wish to edit it.
    pub(crate) async fn attend(&mut self) -> Result<(), Halt> {
        self.continue_with(Next::Done).await
    }

    async fn continue_with(&mut self, next: Next) -> Result<(), Halt> {
        self.run.enter(Stage::Build(self.work.slice.id.clone()))?;
        self.work.status = SliceStatus::Building;
        self.rounds(next, self.next_key()).boxed_local().await
    }

    async fn rounds(&mut self, mut next: Next, mut key: StepKey) -> Result<(), Halt> {
        let (run, id) = (self.run, self.work.slice.id.clone());
        loop {
            run.listen().await?;
            if run.steering.borrow().is_wanted(&id) {
                let edited = run.edit_by_hand(&id, &self.work.head, &self.work.branch).await?;
                key = self.next_key();
                if let Some(edited) = edited {
                    (self.work.head, next) = (edited, next.after_edit());
                    self.work.builder.rejections.forget_last();
                }
            }
            if self.work.builder.passed_on.is_some() {
                self.work.checks = self.plan.runnable_of(&self.work.slice);
                key = self.next_key();
            }
            if self.work.has_news(run, true) {
                next = next.after_words();
            }
            next = match self.comments_first(next) {
                Next::Write(feedback) => {
                    key = self.next_key();
                    self.build(&key, feedback).boxed_local().await?
                }
                Next::Afresh(answer) => self.start_afresh(answer).await?,
                Next::Unblock(reason) => self.unblock(&key, reason).await?,
                Next::Judge if self.work.tests.are_pending => {
                    test_plan::wait(self.plan, &key).await?;
                    self.retest(Vec::new()).await?;
                    Next::Judge
                }
                Next::Judge => self.judge(&key).boxed_local().await?,
                Next::SkipHooks => {
                    (self.work.hooks.skipped, key) = (true, self.next_key());
                    Next::Judge
                }
                Next::Reject(why) => self.work.builder.send_back(run, &key, why).await?,
                Next::Retest(feedback) => {
                    test_plan::wait(self.plan, &key).await?;
                    self.retest(feedback).await?;
                    Next::Write(vec![Feedback::Retested])
                }
                // The person has overruled the findings whose shell lines fail, but no reviewer has
                // seen this tree yet.
                Next::Overrule if self.work.reviews.findings.holds_back_review() => {
                    self.work.reviews.findings.dismiss_still_failing();
                    self.work.builder.rejections.forget_last();
                    key = self.next_key();
                    Next::Judge
                }
                Next::Overrule => {
                    self.work.attempt.is_overruled = true;
                    Next::Done
                }
                Next::Done => match self.settle_claims_after().await? {
                    Some(refuted) => Next::Write(refuted),
                    None => break,
                },
            };
        }
        self.work.merges.conflicts.clear();
        self.work.status = SliceStatus::Accepted;
        self.reach_milestone(&key, self.work.attempt.is_overruled)
    }

    /// One turn of the builder.
    async fn build(&mut self, key: &StepKey, feedback: Vec<Feedback>) -> Result<Next, Halt> {
        let run = self.run;
        self.work.remember_notes(&feedback);
        let remarks = run.steering.borrow().words_for(Some(&self.work.slice.id));
        let comments = self.work.comments_for(run, Role::Builder).into_iter();
        // Naming a file opens it to the builder, which a stranger may not do.
        let comments = comments.filter(|it| !it.has_strangers_text()).map(|it| it.text);
        self.work.builder.lane.0.said =
            [self.work.notes.clone(), remarks, comments.collect()].concat();
        let feedback = self.with_open_findings(feedback);
        let feedback = self.with_comments(Role::Builder, feedback);
        let feedback = self.with_leave_to_test(feedback);
        let task = self.builder_task(key, &feedback).await?;
        let work = &mut *self.work;
        let (head, next) = work.builder.write(run, key, &work.head, task, feedback).await?;
        (work.head, work.hooks.message) = (head, None);
        let next = self.examine_account(key, next).await?;
        Ok(self.require_replies(Role::Builder, next))
    }

    /// The key of a new attempt at the slice.
    fn next_key(&self) -> StepKey {
        self.run.attempt_at("build", &self.work.slice.id)
    }

    /// What the slice changes so far.
    async fn diff(&self, key: StepKey) -> Result<Diff, Halt> {
        self.run.diff(key, &self.work.base, &self.work.head).await
    }

    /// A call on the slice, for a role that only reads `tree`.
    fn reading(&self, role: Role, tree: &Commit, task: Brief) -> Call {
        let mut call = Call::new(role, Workspace::Read(tree.clone()), task);
        call.slice = Some(self.work.slice.id.clone());
        call.files = declared(&self.work.slice).cloned().collect();
        call
    }
}
