//! The person's comments on lines. Each goes to the author who may change its file, and the slice is
//! not judged until that author has replied to it.

use munjigi_protocol::{
    BuildNote, CommentReply, CommentThread, Rejection, Role, SliceId, StepKey, ThreadState,
};
use munjigi_text::shorten;

use super::next::Next;
use super::{SliceBuild, SliceWork};
use crate::Halt;
use crate::shared::answers::has_text;
use crate::shared::answers::work::Reply;
use crate::shared::{Feedback, Run};

const REPLY_CHARS: usize = 2000;

impl SliceWork {
    fn comments(&self, run: &Run<'_>) -> Vec<CommentThread> {
        let all = &run.steering.borrow().comments;
        all.iter().filter(|thread| thread.slice == self.slice.id).cloned().collect()
    }

    /// The comments that `role` is to act on, which is the tester or the builder.
    pub(super) fn comments_for(&self, run: &Run<'_>, role: Role) -> Vec<CommentThread> {
        let is_testers = |path: &str| self.has_tester() && self.is_testers(path);
        let mut own = self.comments(run);
        own.retain(|thread| is_testers(&thread.place.line.path) == (role == Role::Tester));
        own
    }

    pub(crate) fn owes_replies(&self, run: &Run<'_>) -> bool {
        self.comments(run).iter().any(CommentThread::awaits_reply)
    }
}

impl SliceBuild<'_> {
    /// `feedback` for a turn of `role`, with its comments if it has any.
    pub(super) fn with_comments(&self, role: Role, mut feedback: Vec<Feedback>) -> Vec<Feedback> {
        let own = self.work.comments_for(self.run, role);
        // A turn that was cut short has handed its feedback on.
        feedback.retain(|item| !matches!(item, Feedback::Comments(_)));
        feedback.extend((!own.is_empty()).then_some(Feedback::Comments(own)));
        feedback
    }

    /// The slice's comments with their replies, for a reviewer.
    pub(super) fn replies(&self) -> Option<Feedback> {
        let all = self.work.comments(self.run);
        (!all.is_empty()).then_some(Feedback::Replies(all))
    }

    /// `next`, unless it would judge or accept the slice while an author is yet to hear a comment.
    pub(super) fn comments_first(&self, next: Next) -> Next {
        let owes = |role| !self.unanswered(role).is_empty();
        match next {
            Next::Judge | Next::Done if owes(Role::Tester) => Next::Retest(Vec::new()),
            Next::Judge | Next::Done if owes(Role::Builder) => Next::Write(Vec::new()),
            next => next,
        }
    }

    /// `next` after a turn of `role`, unless that has ended with a comment unanswered.
    pub(super) fn require_replies(&self, role: Role, next: Next) -> Next {
        match (next, self.unanswered(role)) {
            (Next::Judge | Next::Done, ids) if !ids.is_empty() => {
                Next::Reject(Rejection::Unanswered(ids))
            }
            (next, _) => next,
        }
    }

    fn unanswered(&self, role: Role) -> Vec<String> {
        let own = self.work.comments_for(self.run, role).into_iter();
        own.filter(CommentThread::awaits_reply).map(|thread| thread.id).collect()
    }
}

/// Logs what an author of `slice` has replied. A later reply takes the place of an earlier one, until
/// the person has seen it.
pub(super) fn take_replies(
    run: &Run<'_>,
    key: &StepKey,
    slice: &SliceId,
    replies: &[Reply],
) -> Result<(), Halt> {
    let mut steering = run.steering.borrow_mut();
    let own = steering.comments.iter_mut().filter(|it| it.slice == *slice);
    for thread in own.filter(|it| it.state != ThreadState::Seen) {
        let is_to_it = |it: &&Reply| it.comment.trim() == thread.id && has_text(&it.text);
        let Some(Reply { changed, text, .. }) = replies.iter().find(is_to_it) else { continue };
        let reply = CommentReply { changed: *changed, text: shorten(text.trim(), REPLY_CHARS) };
        thread.reply = Some(reply.clone());
        let replied = BuildNote::Replied { comment: thread.id.clone(), reply };
        run.note_build(key.join("replied").join(&thread.id), replied)?;
    }
    Ok(())
}
