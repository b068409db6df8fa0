//! Review threads of a pull request. They go the way of the person's own comments: each to the
//! author who may change its file, who must reply before the slice is judged.

use munjigi_protocol::{CommentThread, Note, PullNote, ReviewThread, ThreadState};

use super::SliceWork;
use crate::Halt;
use crate::shared::Run;

/// Gives the slices those of `threads` that the run does not have yet.
pub(crate) fn take(
    run: &Run<'_>,
    works: &[SliceWork],
    threads: &[ReviewThread],
) -> Result<(), Halt> {
    let known = known(run);
    let new = threads.iter().filter(|it| !known.contains(&it.ids.last));
    let mut taken = Vec::new();
    for (number, thread) in (known.len() + 1..).zip(new) {
        let path = thread.place.line.path.as_str();
        let changer = works.iter().rfind(|work| work.changed().any(|it| it == path));
        let owner = changer.or_else(|| works.iter().rfind(|work| work.holds(path)));
        let Some(owner) = owner.or(works.last()) else { break };
        taken.push(CommentThread {
            id: format!("R{number}"),
            slice: owner.slice.id.clone(),
            text: thread.transcript(),
            place: thread.place.clone(),
            quote: thread.quote.clone(),
            reply: None,
            state: ThreadState::Open,
            trace: None,
            review: Some(thread.clone().into()),
        });
    }
    if taken.is_empty() {
        return Ok(());
    }
    run.note(run.attempt("threads"), Note::Pull(PullNote::Threads(taken.clone())))?;
    run.steering.borrow_mut().comments.extend(taken);
    Ok(())
}

/// The last comment of each thread that the run has taken.
pub(crate) fn known(run: &Run<'_>) -> Vec<u64> {
    let comments = &run.steering.borrow().comments;
    comments.iter().filter_map(|it| Some(it.review.as_ref()?.ids.last)).collect()
}
