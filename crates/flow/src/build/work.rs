//! Where one slice stands.

use munjigi_design::Slice;
use munjigi_model::{Commit, Hash, RepoPath, Role, StepKey};

use super::Plan;
use super::author::Author;
use super::lane::Lane;
use super::red::Observed;
use crate::Steps;
use crate::checks::Runnable;
use crate::feedback::Feedback;
use crate::review::Findings;
use crate::run::Run;

pub(crate) struct Work<'a> {
    pub(crate) slice: &'a Slice,
    pub(crate) branch: String,
    pub(crate) base: Commit,
    /// `base` with everything that the tester and the builder wrote within their lanes.
    pub(crate) head: Commit,
    pub(super) standing: Standing,
    pub(super) tester: Author,
    pub(super) builder: Author,
    /// Run in every round.
    pub(crate) checks: Vec<Runnable>,
    pub(crate) before: Observed,
    /// What the person has said about this slice.
    pub(crate) notes: Vec<String>,
    pub(crate) findings: Findings,
    /// The fingerprint of the diff that the reviewer last read.
    pub(super) reviewed: Option<Hash>,
    pub(crate) overruled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    Untested,
    Red,
    Accepted,
    /// Accepted once, but the diff is another since the slice was moved.
    Shifted,
}

impl<'a> Work<'a> {
    pub(super) fn new(
        run: &Run<'_, impl Steps>,
        plan: &Plan<'a>,
        slice: &'a Slice,
        base: Commit,
    ) -> Self {
        let branch = run.new_branch(&format!("slice-{}", slice.id));
        let author = |role, lane| Author::new(role, slice, &branch, plan, lane);
        Self {
            slice,
            tester: author(Role::Tester, Lane::of_tester(slice)),
            builder: author(Role::Builder, Lane::of_builder(slice, &plan.order)),
            branch,
            head: base.clone(),
            base,
            standing: Standing::Untested,
            checks: Runnable::of_design(plan.checks_of(slice)),
            before: Observed::default(),
            notes: Vec::new(),
            findings: Findings::default(),
            reviewed: None,
            overruled: false,
        }
    }

    pub(super) fn attempt(&self, run: &Run<'_, impl Steps>) -> StepKey {
        run.attempt(&format!("build/{}", self.slice.id))
    }

    pub(super) fn remember_notes(&mut self, feedback: &[Feedback]) {
        for item in feedback {
            if let Feedback::Person(note) = item {
                self.notes.push(note.clone());
            }
        }
    }

    /// Files beyond the design that the person allowed.
    pub(crate) fn extra_files(&self) -> impl Iterator<Item = &RepoPath> {
        self.tester.lane.granted().iter().chain(self.builder.lane.granted())
    }

    pub(crate) fn branches(&self) -> [String; 2] {
        [self.branch.clone(), self.tester.branch.clone()]
    }

    /// The builder's proposal, which may be empty.
    pub(crate) fn commit_message(&self) -> &str {
        &self.builder.commit_message
    }
}
