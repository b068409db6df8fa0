//! Putting a slice on other slices, or on a branch that has moved.

use munjigi_protocol::step::{Merge, Rebase, Relock};
use munjigi_protocol::{
    BuildNote, Change, Choice, Commit, Merged, Question, Rebased, RepoPath, StepKey, Topic,
};

use super::work::SliceStatus;
use super::{SliceBuild, SliceWork};
use crate::Halt;
use crate::shared::Run;

/// Carries out `rebase` even if it conflicts. A lock file that cannot be regenerated is a conflict.
pub(super) async fn merge(run: &Run<'_>, key: &StepKey, rebase: Rebase) -> Result<Merged, Halt> {
    let mut merged = run.step(key.join("merge"), Merge(rebase.clone())).await?;
    for (number, file) in (1..).zip(std::mem::take(&mut merged.locks)) {
        let command = run.job.config.project.relock_command(&file).map(String::from);
        let Some(command) = command.filter(|_| merged.conflicts.is_empty()) else {
            merged.conflicts.push(file);
            continue;
        };
        let branch = rebase.branch.clone();
        let relock = Relock { file: file.clone(), command, commit: merged.commit, branch };
        let relocked = run.step(key.join("relock").join(number), relock).await?;
        merged.commit = relocked.commit;
        match relocked.result.exit.passed() {
            true => merged.locks.push(file),
            false => merged.conflicts.push(file),
        }
    }
    Ok(merged)
}

impl SliceBuild<'_> {
    /// Moves the slice to a new base. Its review stands if it still takes the same files from the
    /// same content to the same content, since the checks run again on the tree that lands.
    ///
    /// With `asks`, the person is asked about a conflict, because it may be with their own commits.
    pub(super) async fn move_onto(&mut self, onto: Commit, asks: bool) -> Result<(), Halt> {
        let key = self.run.attempt_at("rebase", &self.work.slice.id);
        let (before, mut is_same) = (self.work.head.clone(), false);
        if asks {
            let rebase = self.work.rebase(&onto, self.work.branch.clone());
            match self.run.step(key.join("rebase"), rebase).await? {
                Rebased::Clean(head) => (self.work.base, self.work.head) = (onto, head),
                Rebased::Conflict { detail } => {
                    if self.ask_about_conflict(&key, &onto, detail, true).await? {
                        self.keep_both(&key, onto).await?;
                    }
                }
            }
        } else if self.work.head.tree == self.work.base.tree {
            (self.work.base, self.work.head) = (onto.clone(), onto);
        } else {
            is_same = self.keep_both(&key, onto).await?;
        }
        if self.work.status != SliceStatus::Accepted {
            return Ok(());
        }
        if is_same {
            self.work.carry_reviews_over(&before);
            return Ok(());
        }
        let changes = self.diff(key.join("diff")).await?.changes;
        let Self { run, work, .. } = self;
        let counts = |change: &&Change| asks || !work.merges.relocked.contains(&change.path);
        if changes.is_empty() {
            let topic = Topic::AlreadyThere { slice: work.slice.id.clone() };
            run.ask(key.join("empty"), topic).await?;
            work.status = SliceStatus::Building;
        } else if work.attempt.changes.iter().filter(counts).eq(changes.iter().filter(counts)) {
            work.attempt.changes = changes;
            work.carry_reviews_over(&before);
        } else {
            work.status = SliceStatus::Outdated;
        }
        Ok(())
    }

    /// Merges the slice with `onto`, and leaves any conflict to the builder. Says whether the
    /// slice's diff is certainly unchanged.
    async fn keep_both(&mut self, key: &StepKey, onto: Commit) -> Result<bool, Halt> {
        let Self { run, work, .. } = self;
        // Until the conflict is settled, the slice's own branch keeps what was accepted.
        let Merged { commit, conflicts, locks, shared } =
            merge(run, key, work.rebase(&onto, work.merge_branch())).await?;
        let files: Vec<_> = conflicts.iter().filter_map(|it| RepoPath::parse(it).ok()).collect();
        let is_beyond_builder = files.len() < conflicts.len()
            || files.iter().any(|file| work.builder.lane.is_test(file.as_str()));
        if is_beyond_builder {
            let (key, detail) = (key.join("tests"), conflicts.join("\n"));
            return self.ask_about_conflict(&key, &onto, detail, false).await;
        }
        (work.base, work.head) = (onto, commit);
        if !locks.is_empty() {
            work.merges.relocked.extend_from_slice(&locks);
            run.note_build(key.join("relocked"), BuildNote::Relocked { files: locks })?;
        }
        if !files.is_empty() {
            work.leave_to_builder(files);
            run.note_build(key.join("conflicted"), BuildNote::Conflicted { files: conflicts })?;
        }
        Ok(shared.is_empty())
    }

    /// Says whether both sides are to be kept. If not, the slice starts over on `onto`.
    async fn ask_about_conflict(
        &mut self,
        key: &StepKey,
        onto: &Commit,
        detail: String,
        may_merge: bool,
    ) -> Result<bool, Halt> {
        let work = &mut *self.work;
        let (slice, branch) = (work.slice.id.clone(), work.branch.clone());
        let question = Question::from(Topic::Conflict { slice, branch, detail });
        let question = question.only_if(Choice::Merge, may_merge);
        let answer = self.run.ask(key.join("conflict"), question).await?;
        work.notes.extend(answer.note);
        if answer.choice != Choice::Merge {
            let notes = std::mem::take(&mut work.notes);
            *work = SliceWork { notes, ..SliceWork::new(self.plan, &work.slice, onto.clone()) };
        }
        Ok(answer.choice == Choice::Merge)
    }
}

impl SliceWork {
    /// Makes the slice's merge with someone's own commits its work, which must be judged again.
    pub(crate) fn take_merged(&mut self, Merged { commit, conflicts, locks, .. }: Merged) {
        self.take_edit(commit);
        let files = conflicts.iter().chain(&locks).filter_map(|it| RepoPath::parse(it).ok());
        let files = Vec::from_iter(files);
        if !files.is_empty() {
            self.leave_to_builder(files);
        }
    }

    fn leave_to_builder(&mut self, conflicts: Vec<RepoPath>) {
        self.builder.lane.open_for_conflict(&conflicts);
        self.builder.rejections.forget_last();
        self.status = SliceStatus::Building;
        self.merges.conflicts.extend(conflicts);
    }

    fn rebase(&self, onto: &Commit, branch: String) -> Rebase {
        Rebase { base: self.base.clone(), head: self.head.clone(), onto: onto.clone(), branch }
    }
}
