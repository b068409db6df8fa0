//! Proving the very tree that would land.

use munjigi_protocol::step::{AddDesign, NewCommit, RunHooks};
use munjigi_protocol::{
    Answer, BuildNote, Choice, Commit, Diff, Evidence, Note, Rejection, Stage, Topic,
};

use super::as_built::DesignToLand;
use super::{LandStage, chosen, message};
use crate::Halt;
use crate::build::proof::Candidate;
use crate::build::proof::old_tests::Assessment;
use crate::build::{SliceWork, hooks};
use crate::shared::{Base, Feedback, Runnable, checks, excerpt};

/// A tree that passed every check, and what it would land on.
pub(super) struct Proved {
    pub(super) base: Base,
    pub(super) change: Commit,
    pub(super) diff: Diff,
    /// What the slices changed, without the design file.
    pub(super) built: Diff,
    /// The patch to show. The person has read the design already, so its file is left out.
    pub(super) excerpt: String,
    /// One for each slice. The last holds the design too, so its tree is that of `change`.
    pub(super) commits: Vec<NewCommit>,
    pub(super) evidence: Vec<Evidence>,
    pub(super) assessment: Assessment,
}

impl LandStage<'_> {
    /// Stacks the slices on the branch's tip and runs every check there. `None` when something had
    /// to be mended first.
    pub(super) async fn prove(&mut self) -> Result<Option<Proved>, Halt> {
        let Some(base) = self.stack_on_tip().await? else { return Ok(None) };
        let (run, plan, key) = (self.run, self.plan, self.key.clone());
        run.enter(Stage::Land)?;

        let head = self.works.last().map_or(&base.commit, |last| &last.head).clone();
        let mut change = head.clone();
        if !matches!(self.design, DesignToLand::None) {
            let (design, branch) = (self.design.named(plan), run.change_branch());
            let add = AddDesign { head: change, design, branch };
            change = run.step(key.join("design"), add).await?;
        }
        let commits = self.commits(&change);
        // The hooks have seen each slice already, but not the design file. Their changes to that
        // are dropped, because it must stay the text that was approved.
        let are_hooks_on = hooks::are_on(run) && self.works.iter().all(|it| !it.hooks.skipped);
        if let Some(last) = commits.last().filter(|_| are_hooks_on && change != head) {
            let (message, branch) = (last.message.clone(), run.change_branch());
            let commit = RunHooks { base: head.clone(), head: change.clone(), message, branch };
            if let Err(refusal) = hooks::try_commit(run, &key, commit).await? {
                return self.ask_about_design(vec![refusal]).await.map(|()| None);
            }
        }

        let diff = run.diff(key.join("diff"), &base.commit, &change).await?;
        let mut required = [plan.own_checks(), plan.suite.required_for(diff.paths())].concat();
        let Some(mut evidence) = self.final_checks(&required, &change).await? else {
            return Ok(None);
        };
        let mut failed = checks::failed(&evidence);
        let fails_as_it_is = !failed.is_empty();
        if !fails_as_it_is {
            let works = &*self.works;
            let candidate = Candidate { plan, key: &key, base: &base.commit, head: &head, works };
            let mut assessment = assess(candidate, checks::paired(&required, &evidence)).await?;
            failed = std::mem::take(&mut assessment.failed);
            if failed.is_empty() {
                carry_flakes_over(works, &mut evidence);
                let built = run.diff(key.join("built"), &base.commit, &head).await?;
                let is_part = built.changes.iter().all(|change| diff.changes.contains(change));
                let patch = run.text(if is_part { &built.patch } else { &diff.patch })?;
                let excerpt = excerpt::of_patch(&patch);
                let proved =
                    Proved { base, change, diff, built, excerpt, commits, evidence, assessment };
                return Ok(Some(proved));
            }
        }
        required.retain(|check| failed.iter().any(|failure| failure.check == check.id));
        // A formatter or a docs linter may object to the design file, which no builder can mend.
        if change != head && fails_as_it_is {
            let without = run.checker(key.join("without-design"), &head);
            if without.run_all(&required, &[]).await?.iter().all(Evidence::holds) {
                return self.ask_about_design(failed).await.map(|()| None);
            }
        }
        self.mend(&required, failed).await.map(|()| None)
    }

    /// Gives the base on which the slices now stand. `None` if the person has meanwhile said
    /// something to one of them, or wants to edit it.
    async fn stack_on_tip(&mut self) -> Result<Option<Base>, Halt> {
        let Self { run, plan, works, key, given_base, .. } = self;
        let needs_attention = |work: &SliceWork, to_all: bool| {
            work.has_news(run, to_all) || run.steering.borrow().is_wanted(&work.slice.id)
        };
        run.listen().await?;
        let last = works.len().saturating_sub(1);
        for (index, work) in works.iter_mut().enumerate() {
            if needs_attention(work, index == last) {
                work.under(plan).attend().await?;
            }
        }
        let base = match given_base.clone() {
            Some(commit) => Base { tip: commit.clone(), commit },
            None => run.current_base(key.join("tip")).await?,
        };
        if given_base.is_none() && works.first().is_some_and(|first| first.base != base.commit) {
            run.note(key.join("moved"), Note::BranchMoved { branch: run.job.branch.clone() })?;
        }
        run.checks.latest_base.replace(Some(base.commit.clone()));
        plan.stack(works, &base.commit).await?;
        Ok((!works.iter().any(|work| needs_attention(work, false))).then_some(base))
    }

    pub(super) fn message_of(&self, work: &SliceWork) -> String {
        work.hooks.message.clone().unwrap_or_else(|| message::of_slice(self.plan, work))
    }

    fn commits(&self, change: &Commit) -> Vec<NewCommit> {
        let commit = |work: &SliceWork| NewCommit {
            tree: work.head.tree.clone(),
            message: self.message_of(work),
        };
        let mut commits: Vec<_> = self.works.iter().map(commit).collect();
        if let Some(last) = commits.last_mut() {
            last.tree = change.tree.clone();
        }
        commits
    }

    /// `None` if a check fails while the person's uncommitted work is set aside. The run is then
    /// back on that work.
    async fn final_checks(
        &self,
        required: &[Runnable],
        change: &Commit,
    ) -> Result<Option<Vec<Evidence>>, Halt> {
        let Self { run, plan, works, key, .. } = self;
        // The final checks run without caches that an earlier round may have filled.
        let is_clean = run.checks.has_earlier_rounds.get();
        let trusted = works.last().filter(|_| !is_clean || run.checks.distrusts_caches.get());
        let known = trusted.map_or(&[][..], |last| &last.attempt.green);
        let to_run = Vec::from_iter(required.iter().map(|it| Runnable { is_clean, ..it.clone() }));
        let mut evidence = run.checker(key.clone(), change).run_all(&to_run, known).await?;
        if !evidence.iter().all(Evidence::holds) {
            if let Some(base) = run.set_aside.take() {
                run.snapshot.replace(Some(base));
                run.note(key.join("not-alone"), Note::NeedsUncommitted)?;
                return Ok(None);
            }
            evidence = plan.suite.without_waived(required, evidence).await?;
        }
        let has_passed = |failure: &Evidence| {
            works.iter().flat_map(|it| &it.attempt.green).any(|it| it.check == failure.check)
        };
        if is_clean && checks::failed(&evidence).iter().any(has_passed) {
            run.checks.distrusts_caches.set(true);
        }
        Ok(Some(evidence))
    }

    async fn ask_about_design(&mut self, failed: Vec<Evidence>) -> Result<(), Halt> {
        let question = self.for_each_slice(Topic::DesignBreaksChecks { failed });
        let choice = self.run.ask(self.key.join("failed"), question).await?.choice;
        if choice == Choice::Accept {
            self.design = DesignToLand::None;
        }
        self.hand_back(choice, Vec::new()).await
    }

    /// Has `checks`, which `failed`, mended by the slice that broke one, or that the person names.
    async fn mend(&mut self, checks: &[Runnable], mut failed: Vec<Evidence>) -> Result<(), Halt> {
        let Self { run, plan, .. } = *self;
        if let [only] = &mut *self.works {
            return only.under(plan).mend(failed, Vec::new()).await.map(drop);
        }
        let answer = match self.blame(checks).await? {
            Some((index, check)) => {
                // The other failures may be another slice's, and are seen again after this one.
                failed.retain(|failure| failure.check == check);
                let (work, earlier) = (&mut self.works[index], plan.slice_ids()[..index].to_vec());
                let key = run.attempt_at("blamed", &work.slice.id);
                run.note_build(key, BuildNote::Blamed { check })?;
                work.under(plan).mend(failed.clone(), earlier).await?
            }
            None => {
                let question = self.for_each_slice(Topic::FinalChecks { failed: failed.clone() });
                Some(run.ask(self.key.join("failed"), question).await?)
            }
        };
        let Some(Answer { choice, note, .. }) = answer else { return Ok(()) };
        let Choice::SendBack(slice) = choice else {
            return self.hand_back(choice, Vec::new()).await;
        };
        let work = chosen(self.works, slice);
        work.notes.extend(note);
        // A check that is another slice's own cannot pass without that slice.
        let mut others = plan.order.iter().filter(|it| it.id != work.slice.id);
        if others.any(|other| failed.iter().any(|failure| other.checks.contains(&failure.check))) {
            let rejected = Feedback::Rejected(Rejection::Checks(failed));
            return work.under(plan).rework(vec![rejected]).await;
        }
        work.under(plan).mend(failed, Vec::new()).await.map(drop)
    }
}

/// A check that was flaky for a slice is reported as flaky, even if its final run is clean.
fn carry_flakes_over(works: &[SliceWork], evidence: &mut [Evidence]) {
    for earlier in works.iter().flat_map(|work| &work.attempt.green).filter(|it| it.flaked) {
        for last in evidence.iter_mut().filter(|it| it.check == earlier.check && !it.flaked) {
            (last.flaked, last.flaky) = (true, earlier.flaky.clone());
        }
    }
}

/// Looks for weakened tests. What a single slice has already shown on the same trees is reused.
async fn assess(
    change: Candidate<'_>,
    mut passed: Vec<(&Runnable, &Evidence)>,
) -> Result<Assessment, Halt> {
    let shown = match change.works {
        [only] if only.is_proved_on(change.base, change.head) => &only.attempt,
        _ => return change.assess(&passed).await,
    };
    passed.retain(|(check, _)| shown.green.iter().all(|it| it.check != check.id));
    let mut assessment = change.assess(&passed).await?;
    assessment.fixed.extend(shown.proof.assessment.fixed.clone());
    assessment.weakened.extend_from_slice(&shown.proof.assessment.weakened);
    Ok(assessment)
}
