//! What the person writes at a place in a diff or a design, and what becomes of it.

use serde::{Deserialize, Serialize};

use crate::{Answer, Choice, LandGate, ObjectId, ReviewThread, SliceId};

/// Part of an answer that sends work back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GateComment {
    pub text: String,
    #[serde(flatten)]
    pub place: CommentPlace,
    /// What stands at that place. munjigi fills it in when it takes the answer.
    #[serde(default)]
    pub quote: String,
}

impl GateComment {
    /// The most that one answer may have. Each must be read, and answered, in one turn.
    pub const MOST: usize = 100;
    pub const MOST_CHARS: usize = 4000;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum CommentPlace {
    Line(DiffLine),
    /// A heading of the design, or the id of one of its items, such as `REQ1`.
    Part {
        part: String,
    },
}

/// A line of the diff that a land gate shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffLine {
    /// One of the job's checkouts, or `None` for the repository that the gate is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repository: Option<String>,
    pub path: String,
    pub side: Side,
    /// Counted from 1, in the file as `side` has it.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The gate's base.
    Old,
    /// The gate's commit.
    New,
}

/// A comment on a line, with what has come of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommentThread {
    /// `P1` for a comment by the person, and `R1` for a review thread. `C1` would be one of the design's checks.
    pub id: String,
    /// The slice whose authors must answer it.
    pub slice: SliceId,
    pub text: String,
    pub place: ShownLine,
    /// That line after a `>`, between its neighbours, each with its number.
    pub quote: String,
    /// At a gate, `None` means that the person chose to go on without one.
    pub reply: Option<CommentReply>,
    pub state: ThreadState,
    /// What munjigi sees at that place now. `None` before the next gate, or if git no longer has
    /// the commit that the comment was made on.
    pub trace: Option<LineTrace>,
    /// Set if it is a thread on a pull request, and not the person's comment at a gate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Box<ReviewThread>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThreadState {
    Open,
    /// The person lets the work go on without a reply.
    Waived,
    /// A gate has shown it, and the person has sent the work back again, or its reply has been
    /// offered for posting. It still binds the authors.
    Seen,
}

impl CommentThread {
    pub fn awaits_reply(&self) -> bool {
        self.state == ThreadState::Open && self.reply.is_none()
    }

    pub fn is_by_person(&self) -> bool {
        self.review.is_none()
    }

    pub fn has_strangers_text(&self) -> bool {
        self.review.as_ref().is_some_and(|it| it.strangers().next().is_some())
    }

    /// Gives `state` to those of `threads` that have one of `ids`.
    pub fn mark(threads: &mut [Self], ids: &[String], state: ThreadState) {
        threads.iter_mut().filter(|it| ids.contains(&it.id)).for_each(|it| it.state = state);
    }
}

/// A line, with the two commits whose diff showed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownLine {
    pub base: ObjectId,
    pub commit: ObjectId,
    #[serde(flatten)]
    pub line: DiffLine,
}

/// An author's own words, which prove nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommentReply {
    /// Whether it says that it has changed something for the comment.
    pub changed: bool,
    pub text: String,
}

/// What has become of a line in a later commit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineTrace {
    /// The number of the line, or of what took its place. `None` if the file is gone.
    pub line: Option<u32>,
    /// The part of the patch around it. Empty if nothing has changed within three lines.
    pub hunks: String,
    pub has_file_changed: bool,
}

impl LandGate {
    /// Whether it shows a reply to the person. Replies to review threads have a gate of their own.
    pub fn answers_the_person(&self) -> bool {
        self.notices.comments.iter().any(CommentThread::is_by_person)
    }

    /// Adds the comments of `answer` to the run's `threads`. `slices` are those of the gate, in
    /// order, each with the files that it changes.
    ///
    /// Each goes to the slice that changed its file. If several did or none, it goes to the one
    /// that the answer names where that can be, and else to the last of them.
    pub fn take_comments(
        &self,
        answer: &Answer,
        slices: &[(SliceId, Vec<String>)],
        threads: &mut Vec<CommentThread>,
    ) {
        let Choice::SendBack(named) = &answer.choice else { return };
        let Some(named) = named.as_ref().or(slices.first().map(|(id, _)| id)) else { return };
        let shown = self.notices.comments.iter().filter(|it| it.is_by_person());
        let shown = Vec::from_iter(shown.map(|it| it.id.clone()));
        CommentThread::mark(threads, &shown, ThreadState::Seen);
        let thread = |(number, comment): (usize, &GateComment)| {
            let CommentPlace::Line(line) = &comment.place else { return None };
            let changed_it = slices.iter().filter(|it| it.1.contains(&line.path));
            let owner = changed_it.map(|(slice, _)| slice).max_by_key(|slice| *slice == named);
            let (base, commit) = (self.base.id.clone(), self.commit.id.clone());
            Some(CommentThread {
                id: format!("P{number}"),
                slice: owner.unwrap_or(named).clone(),
                text: comment.text.clone(),
                place: ShownLine { base, commit, line: line.clone() },
                quote: comment.quote.clone(),
                reply: None,
                state: ThreadState::Open,
                trace: None,
                review: None,
            })
        };
        threads.extend((threads.len() + 1..).zip(&answer.comments).filter_map(thread));
    }
}
