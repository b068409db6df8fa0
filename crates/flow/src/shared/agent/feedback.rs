//! What an agent is told when work comes back, and how often it may come back.

use munjigi_protocol::{
    ClaimResult, CommentThread, Finding, Leak, Note, QaDefect, Reason, Rejection, RepoPath, Role,
    Stall, StepKey,
};
use serde::Serialize;

use crate::Halt;
use crate::shared::Run;
use crate::shared::answers::position::Objection;
use crate::shared::answers::review::RaisedFinding;

#[derive(Clone, Serialize)]
#[serde(tag = "kind", content = "detail", rename_all = "snake_case")]
pub(crate) enum Feedback {
    Rejected(Rejection),
    Person(String),
    /// The person's comments on lines, for the author who must reply.
    Comments(Vec<CommentThread>),
    /// The same with their replies, for a reviewer.
    Replies(Vec<CommentThread>),
    GoOn,
    Granted(Vec<RepoPath>),
    Refused(Vec<RepoPath>),
    /// Another role found this one's work unusable.
    Objection {
        role: Role,
        said: String,
        rejection: Option<Rejection>,
    },
    Retested,
    /// No test of a fix fails on the old code.
    NoFailingTest,
    Incomplete,
    Paused,
    /// The patch that a turn has left behind without ever answering.
    Unreviewed(String),
    /// All the person's remarks that are for this role.
    Remarks(Vec<String>),
    /// The person has made a remark since the role's last turn.
    Spoken,
    /// The files that the person has edited, and as much of their edits as is known.
    ByHand {
        files: Vec<String>,
        patch: String,
    },
    /// The findings that an author has not been sent back for, but that the person may speak of.
    OpenFindings(Vec<Finding>),
    /// The builder has had a finding, and may add a test for it outside its files.
    MayAddTests,
    /// The person has given a fix these checks in place of its first ones.
    NewChecks(Vec<String>),
    /// These files of the author's will not land.
    LeftOut(Vec<String>),
    Secrets(Vec<Leak>),
    Malformed(Reason),
    Empty,
    /// What code found wrong with a seat's or an explorer's answer.
    SentBack(Vec<Reason>),
    /// What came of a reproduction's recipe.
    NotReproduced(String),
    /// All of a reviewer's findings, after the shell line of a blocking one has passed and so shown
    /// no fault.
    Unconfirmed(Vec<RaisedFinding>),
    /// The seats' objections, each with its seat. The architect must respond to each by its number.
    Objections(Vec<(String, Objection)>),
    /// An objection on which the person sides with the seat.
    Upheld(String),
    /// What the person decided on open issues.
    Decided(Vec<String>),
    /// Another team has debated the person's question.
    Debated(serde_json::Value),
    Failures(Vec<Finding>),
    /// These files have conflicts between the slice's change and other work.
    Conflicts(Vec<String>),
    /// What an arbiter or the person said of each disputed finding.
    Rulings(Vec<String>),
    /// A way past what blocked the builder.
    Idea(String),
    Defects(Vec<QaDefect>),
    Refuted(ClaimResult),
    Untestable(Vec<String>),
    /// These jobs have failed on the pull request, for the builder who must mend that.
    FailedJobs(Vec<JobLog>),
    /// The same, for a reviewer.
    MendedJobs(Vec<JobLog>),
}

/// A job of CI, with the useful part of its log.
#[derive(Clone, Serialize)]
pub(crate) struct JobLog {
    pub(crate) name: String,
    pub(crate) excerpt: String,
}

impl Feedback {
    pub(crate) fn of_open(findings: Vec<Finding>) -> Option<Self> {
        (!findings.is_empty()).then_some(Self::OpenFindings(findings))
    }

    /// `self`, and then the person's words if they gave any.
    pub(crate) fn and_note(self, note: Option<String>) -> Vec<Self> {
        [self].into_iter().chain(note.map(Self::Person)).collect()
    }
}

/// Counts one author's rejections. `T` identifies a piece of work by its content.
pub(crate) struct RejectionCount<T> {
    role: Role,
    count: u32,
    last: Option<(T, Rejection)>,
}

impl<T: PartialEq> RejectionCount<T> {
    pub(crate) fn new(role: Role) -> Self {
        Self { role, count: 0, last: None }
    }

    /// Why this very work was rejected last time. Judging it again would only cost money.
    pub(crate) fn already_rejected(&self, work: &T) -> Option<Rejection> {
        self.last.as_ref().filter(|(last, _)| last == work).map(|(_, why)| why.clone())
    }

    /// Counts a rejection. Gives a stall if the person must be asked, after which the count starts
    /// afresh.
    pub(crate) fn reject(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        work: T,
        rejection: &Rejection,
    ) -> Result<Option<Stall>, Halt> {
        let stall = if self.already_rejected(&work).is_some() {
            Stall::NothingChanged
        } else {
            self.count += 1;
            self.last = Some((work, rejection.clone()));
            let (role, count, limit) = (self.role, self.count, run.rejection_limit());
            let note = Note::Rejected { role, rejection: rejection.clone(), count, limit };
            run.note(key.join("rejected"), note)?;
            if count < limit {
                return Ok(None);
            }
            Stall::Limit(limit)
        };
        *self = Self::new(self.role);
        Ok(Some(stall))
    }

    /// The grounds for the last rejection are gone, so the same work deserves a new look.
    pub(crate) fn forget_last(&mut self) {
        self.last = None;
    }
}
