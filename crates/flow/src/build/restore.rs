//! Restoring a slice from a checkpoint, or under other checks. Its authors' files are kept, but
//! no earlier verdict on them: lanes are enforced, and checks and reviews run, as for new work.

use munjigi_protocol::step::{Adopt, ListChanges};
use munjigi_protocol::{Breach, Rejection, Role, SavedSlice, StepKey};

use super::next::Next;
use super::work::{Attempt, SliceStatus};
use super::{SliceBuild, SliceWork, test_plan};
use crate::Halt;
use crate::shared::{Feedback, RejectionCount, agent};

impl SliceWork {
    /// For a fix that has been given other checks. They must be seen to fail on the base, and the
    /// work is then judged before its builder is paid again.
    pub(super) fn face_new_checks(&mut self) {
        if self.restored.saved.is_none() {
            (self.status, self.attempt) = (SliceStatus::Untested, Attempt::default());
            self.restored.next = (self.head.tree != self.base.tree).then_some(Next::Judge);
            self.builder.rejections = RejectionCount::new(Role::Builder);
            self.builder.has_new_checks = true;
        }
    }
}

impl SliceBuild<'_> {
    /// Restores the slice, and says what happens to it next.
    pub(super) async fn restore(&mut self, saved: SavedSlice) -> Result<Next, Halt> {
        let key = self.run.attempt_at("restore", &self.work.slice.id);
        if self.run.job.origin.is_some() && saved.code != saved.base {
            let adopt = Adopt { commit: saved.code, branch: self.work.branch.clone() };
            self.run.step(key.join("adopt"), adopt).await?;
        }
        let breaches = self.enforce_lane(&key, &saved.accepted_files).await?;
        let mut feedback = Vec::new();
        if saved.was_cut_short {
            feedback
                .extend(agent::unreviewed(self.run, &key, &self.work.base, &self.work.head).await?);
        }
        let base = self.work.tests.base.clone().unwrap_or_else(|| self.work.base.clone());
        if !self.work.has_tester() {
            self.see_red_without_tester(&base).await?;
        } else if saved.tests.is_none() && self.run.tier().blind_tester {
            self.work.tests.are_pending = true;
        } else {
            test_plan::wait(self.plan, &key).await?;
            // Saved tests must be seen to fail again. The tester has a turn only if they do not.
            let next = if saved.tests.is_some() { Next::Judge } else { Next::Write(Vec::new()) };
            self.write_tests_apart(&base, saved.tests, next).await?;
        }
        Ok(match saved.blocker {
            Some(reason) => self.work.builder.ask_about_blocker(self.run, &key, reason).await?,
            None if !breaches.is_empty() => {
                feedback.push(Feedback::Rejected(Rejection::Lane(breaches)));
                Next::Write(feedback)
            }
            None if saved.is_submitted => Next::Judge,
            None => Next::Write(feedback),
        })
    }

    /// The checkpoint may have been taken before the builder's last turn was held to its lane. The
    /// tester's files are undone too, since they come back from a commit that can be trusted.
    async fn enforce_lane(
        &mut self,
        key: &StepKey,
        accepted: &[String],
    ) -> Result<Vec<Breach>, Halt> {
        let Self { run, work, .. } = self;
        let [from, to] = work.trees();
        let changes = run.step(key.join("changes"), ListChanges { from, to }).await?;
        let (mut undone, mut breaches) = (Vec::new(), Vec::new());
        for change in &changes {
            let is_by_hand = run.steering.borrow().edited().contains(&change.path);
            if work.is_testers(&change.path) {
                undone.push(change.path.clone());
            } else if !is_by_hand && !accepted.contains(&change.path) {
                breaches.extend(work.builder.lane.breach(change, &run.job.config.project));
            }
        }
        work.builder.lane.note_new_files(&changes, &breaches);
        undone.extend(breaches.iter().map(|breach| breach.path.clone()));
        let undo = work.builder.overlay(&work.head, &work.base, undone);
        work.head = run.step(key.join("undo"), undo).await?;
        Ok(breaches)
    }
}
