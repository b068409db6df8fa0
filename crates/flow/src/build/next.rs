//! The states between which a slice's rounds move.

use munjigi_protocol::{Answer, Finding, Rejection, RepoPath};

use crate::shared::Feedback;

/// What happens next to a slice.
pub(super) enum Next {
    Write(Vec<Feedback>),
    Unblock(String),
    Judge,
    Reject(Rejection),
    Retest(Vec<Feedback>),
    /// The person accepts the work although a reviewer or a check objects.
    Overrule,
    SkipHooks,
    /// A new builder starts over, as this answer says.
    Afresh(Answer),
    Done,
}

impl Next {
    pub(super) fn after_review(blocking: Vec<Finding>) -> Self {
        if blocking.is_empty() { Self::Done } else { Self::Reject(Rejection::Findings(blocking)) }
    }

    /// The files that the person has allowed, if that is all that the author is to be told.
    pub(super) fn only_grants(&self) -> Option<&[RepoPath]> {
        let Self::Write(feedback) = self else { return None };
        if let [Feedback::Granted(files)] = &feedback[..] { Some(files) } else { None }
    }

    /// The next state after the person has edited the tree. An author that was due goes on, and any
    /// verdict is out of date.
    pub(super) fn after_edit(self) -> Self {
        if matches!(self, Self::Write(_) | Self::Retest(_) | Self::Afresh(_)) {
            self
        } else {
            Self::Judge
        }
    }

    /// The next state after the person has said something. The author could not have known it, so
    /// no rejection is counted.
    pub(super) fn after_words(self) -> Self {
        match self {
            Self::Write(_) | Self::Retest(_) | Self::SkipHooks | Self::Afresh(_) => self,
            Self::Reject(rejection) => {
                Self::Write(vec![Feedback::Rejected(rejection), Feedback::Spoken])
            }
            Self::Unblock(_) | Self::Judge | Self::Overrule | Self::Done => {
                Self::Write(vec![Feedback::Spoken])
            }
        }
    }
}
