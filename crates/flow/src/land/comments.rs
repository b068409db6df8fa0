//! The person's comments on lines, as the land gate takes them and shows them again.

use munjigi_protocol::step::TraceLines;
use munjigi_protocol::{Answer, CommentThread, Commit, LandGate, ThreadState};

use super::LandStage;
use crate::Halt;
use crate::build::SliceWork;

impl LandStage<'_> {
    /// Gives the last slice those comments whose own slice an amendment has dropped.
    pub(super) fn adopt_comments(&self) {
        let (slices, Some(last)) = (&self.plan.design().slices, self.works.last()) else { return };
        for thread in &mut self.run.steering.borrow_mut().comments {
            if slices.iter().all(|slice| slice.id != thread.slice) {
                thread.slice = last.slice.id.clone();
            }
        }
    }

    /// The comments whose replies the person has yet to see, each with what `change` has at its line.
    pub(super) async fn comments_to_show(
        &self,
        change: &Commit,
    ) -> Result<Vec<CommentThread>, Halt> {
        let (mut threads, slices) =
            (self.run.steering.borrow().comments.clone(), self.plan.slice_ids());
        threads.retain(|it| it.state != ThreadState::Seen && slices.contains(&it.slice));
        if !threads.is_empty() {
            let places = threads.iter().map(|thread| thread.place.clone()).collect();
            let trace = TraceLines { places, now: change.clone() };
            let traces = self.run.step(self.key.join("comments"), trace).await?;
            threads.iter_mut().zip(traces).for_each(|(thread, trace)| thread.trace = trace);
        }
        Ok(threads)
    }

    pub(super) fn take_comments(&self, gate: &LandGate, answer: &Answer) {
        let files =
            |it: &SliceWork| (it.slice.id.clone(), it.changed().map(String::from).collect());
        let slices = Vec::from_iter(self.works.iter().map(files));
        gate.take_comments(answer, &slices, &mut self.run.steering.borrow_mut().comments);
    }
}
