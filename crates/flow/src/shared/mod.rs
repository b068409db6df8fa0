//! The machinery that the stages share.
//!
//! - `run`: what every stage has at hand, with its ways to take a step and to ask the person.
//! - `agent`: calling an agent until it gives a valid answer, and what it is told on the way.
//! - `answers`: the type and the rules of each role's answer.
//! - `checks`: running checks and agents' recipes, and judging the results.
//! - `steering`: what the person says and edits without being asked.
//! - `steps`: what the process needs from whoever runs it.

pub(crate) mod agent;
pub(crate) mod answers;
pub(crate) mod checks;
pub(crate) mod excerpt;
pub(crate) mod patch;
mod redesign;
mod run;
mod steering;
pub(crate) mod steps;

pub(crate) use self::agent::Call;
pub(crate) use self::agent::feedback::{Feedback, RejectionCount};
pub(crate) use self::agent::findings::Findings;
pub(crate) use self::checks::Runnable;
pub(crate) use self::redesign::Reopen;
pub(crate) use self::run::{Base, Run};
