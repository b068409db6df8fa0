//! Review threads on the pull request, and the replies to them.

use std::collections::BTreeSet;

use munjigi_policy::inert_comment;
use munjigi_protocol::{
    Act, Choice, CommentThread, Note, Publication, PullNote, ReviewThread, Setback, ThreadReply,
    ThreadState,
};

use super::{OpenPull, Progress, Watcher, leaves};
use crate::Halt;
use crate::build::{Plan, threads};
use crate::deliver::publish::carry_out;

impl Watcher<'_> {
    /// Sends `found` to the builders. A reviewer that is a program may answer every reply, so the
    /// person is asked after a number of rounds.
    pub(super) async fn take_threads(&mut self, found: Vec<ReviewThread>) -> Progress {
        let (run, rounds) = (self.run, self.review_rounds);
        if rounds >= run.repair_limit() {
            self.review_rounds = 0;
            let answer = self.ask(Setback::ReviewGoesOn { rounds }, &[Choice::Retry]).await?;
            return Ok(leaves(&answer));
        }
        self.review_rounds += 1;
        for author in BTreeSet::from_iter(found.iter().flat_map(ReviewThread::strangers)) {
            run.note(run.attempt("stranger"), Note::StrangersText { author: author.clone() })?;
        }
        threads::take(run, self.works, &found)?;
        // A slice that owes replies takes them up when it is proved again.
        self.revise(Vec::new()).await
    }
}

/// Offers to post what the authors have replied, now that all their work has been pushed. The
/// threads count as dealt with whether or not the person agrees.
pub(in crate::deliver) async fn post_replies(plan: &Plan<'_>, pull: &OpenPull) -> Result<(), Halt> {
    let (run, slices, landed) = (plan.run, plan.slice_ids(), &pull.landed);
    let mut due = run.steering.borrow().comments.clone();
    due.retain(|it| {
        let is_here =
            |thread: &ReviewThread| pull.url.ends_with(&format!("/{}", thread.pull_request));
        let is_ready = it.state != ThreadState::Seen && !it.awaits_reply();
        is_ready && slices.contains(&it.slice) && it.review.as_deref().is_some_and(is_here)
    });
    let first = due.first().and_then(|it| it.review.as_ref());
    let Some((first, remote)) = first.zip(run.remote().cloned()) else { return Ok(()) };

    let replies = Vec::from_iter(due.iter().filter_map(|it| reply(it, pull)));
    if !replies.is_empty() {
        let act = Act::Replies { pull_request: first.pull_request, replies };
        let (branch, commit) = (landed.branch.clone(), landed.commit.id.clone());
        carry_out(run, Publication { remote, branch, commit, act }).await?;
    }
    let ids = Vec::from_iter(due.into_iter().map(|it| it.id));
    CommentThread::mark(&mut run.steering.borrow_mut().comments, &ids, ThreadState::Seen);
    run.note(run.attempt("threads"), Note::Pull(PullNote::ThreadsSettled(ids)))
}

/// The first line is munjigi's own, and names a commit only if one has been pushed since the thread
/// was read.
fn reply(comment: &CommentThread, pull: &OpenPull) -> Option<ThreadReply> {
    let (thread, said) = comment.review.as_ref().zip(comment.reply.as_ref())?;
    let (head, at) = (&pull.landed.commit.id, &comment.place.line);
    let is_mended = said.changed && thread.head != *head;
    let outcome = match is_mended {
        true => format!("Changed in {head}."),
        false => "Nothing was changed for this.".to_owned(),
    };
    let words = inert_comment(&said.text);
    Some(ThreadReply {
        to: thread.ids,
        place: format!("{}:{}", at.path, at.line),
        asked: comment.text.clone(),
        is_mended,
        body: format!("{outcome}\n\n{words}\n\n_Written by an agent, through munjigi._"),
    })
}
