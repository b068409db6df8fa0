//! Leaving a build, so that its design can be changed.

use munjigi_protocol::step::WithdrawQuestions;
use munjigi_protocol::{Answer, Choice};

use crate::Halt;
use crate::shared::{Feedback, Run};

/// Who changes an approved design. The result needs a new approval.
pub(crate) enum Reopen {
    Architect(Vec<Feedback>),
    /// The architect, once explorers have answered these.
    Research(Vec<String>, Vec<Feedback>),
    Person,
    /// The person decides its open issues.
    Walkthrough,
    /// munjigi writes a fix's design again, with the checks that the person has given.
    Checks,
}

impl Reopen {
    /// What the person has chosen, on being shown this `fault` of the design.
    pub(crate) fn chosen(answer: Answer, fault: Feedback) -> Self {
        match answer.choice {
            Choice::Change | Choice::Run => Self::Architect(fault.and_note(answer.note)),
            _ => Self::Person,
        }
    }

    pub(crate) fn into_feedback(self) -> Vec<Feedback> {
        match self {
            Self::Architect(why) | Self::Research(_, why) => why,
            Self::Person | Self::Walkthrough | Self::Checks => Vec::new(),
        }
    }

    /// Combines this with an earlier request, so that no feedback for the architect is lost.
    fn after(self, earlier: Option<Self>) -> Self {
        match earlier.map(Self::into_feedback).filter(|why| !why.is_empty()) {
            Some(why) => Self::Architect([why, self.into_feedback()].concat()),
            None => self,
        }
    }
}

impl Run<'_> {
    /// Has every slice stop after its current step, so that the design can be changed. Gives the
    /// halt with which the caller must stop too.
    pub(crate) async fn redesign(&self, why: Reopen) -> Halt {
        let earlier = self.reopening.take();
        let is_first = earlier.is_none();
        self.reopening.replace(Some(why.after(earlier)));
        self.board.borrow_mut().close();
        if is_first && let Err(halt) = self.step(self.attempt("withdraw"), WithdrawQuestions).await
        {
            return halt;
        }
        Halt::Redesigning
    }

    /// As `redesign`, for an answer that gives a fix the check `line`.
    pub(crate) async fn replace_checks(&self, line: Option<String>) -> Halt {
        self.steering.borrow_mut().checks = Some(Vec::from_iter(line));
        self.redesign(Reopen::Checks).await
    }

    pub(crate) fn halt_if_redesigning(&self) -> Result<(), Halt> {
        if self.reopening.borrow().is_some() { Err(Halt::Redesigning) } else { Ok(()) }
    }
}
