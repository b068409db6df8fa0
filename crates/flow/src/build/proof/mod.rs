//! Proof by test: what the tests of a change show, beyond the fact that they pass.
//!
//! - `old_tests` runs the base's tests and settings on the new code.
//! - `new_test` runs a fix's new tests on the old code.
//! - `summary` says what all that comes to.

pub(crate) mod new_test;
pub(crate) mod old_tests;
pub(crate) mod summary;

use munjigi_protocol::step::Mix;
use munjigi_protocol::{Commit, Mixed, StepKey};

use crate::Halt;
use crate::build::{Plan, SliceWork};

/// A change that has passed its checks, and whose tests are now examined.
pub(crate) struct Candidate<'a> {
    pub(crate) plan: &'a Plan<'a>,
    /// The key of the attempt that made it.
    pub(crate) key: &'a StepKey,
    pub(crate) base: &'a Commit,
    pub(crate) head: &'a Commit,
    /// The slices that make up the change.
    pub(crate) works: &'a [SliceWork],
}

impl Candidate<'_> {
    async fn mix(&self, key: &StepKey, code: &Commit, tests: &Commit) -> Result<Mixed, Halt> {
        let (commands, branch) = (self.plan.commands(), self.plan.run.mixed_branch());
        let mix = Mix { code: code.clone(), tests: tests.clone(), commands, branch };
        self.plan.run.step(key.join("mix"), mix).await
    }
}
