//! Giving a slice to a new builder, which sees nothing of what the last one wrote.

use munjigi_protocol::{Answer, Choice};

use super::SliceBuild;
use super::next::Next;
use crate::Halt;
use crate::shared::Feedback;

impl SliceBuild<'_> {
    /// The slice keeps its tests, what the person said and allowed, and the files that they edited.
    /// It goes on under a new branch, so the old one keeps the rest.
    pub(super) async fn start_afresh(&mut self, answer: Answer) -> Result<Next, Halt> {
        let (run, key) = (self.run, self.run.attempt_at("afresh", &self.work.slice.id));
        let (diff, work) = (self.diff(key.join("diff")).await?, &mut *self.work);
        work.branch = run.new_branch(&format!("slice-{}", work.slice.id));
        work.tester.branch.clone_from(&work.branch);
        work.builder.start_over(&work.slice, &work.branch);
        if let Choice::Afresh(Some(agent)) = answer.choice {
            // Kept there too, for when a conflict or an amendment has the slice built anew.
            run.saved.borrow_mut().builders.insert(work.slice.id.clone(), agent.clone());
            work.builder.agent = Some(agent);
        }
        (work.reviews, work.attempt) = Default::default();
        run.checks.has_earlier_rounds.set(true);

        let is_by_hand = |path: &String| run.steering.borrow().edited().contains(path);
        let paths = diff.paths().map(String::from);
        let kept = paths.filter(|path| work.is_testers(path) || is_by_hand(path)).collect();
        let overlay = work.builder.overlay(&work.base, &work.head, kept);
        work.head = run.step(key.join("overlay"), overlay).await?;
        Ok(Next::Write(Vec::from_iter(answer.note.map(Feedback::Person))))
    }
}
