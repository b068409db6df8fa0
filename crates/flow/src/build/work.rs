//! Where one slice stands.

use munjigi_design::Slice;
use munjigi_model::{Change, Commit, Diff, Evidence, Hash, RepoPath, Role, StepKey};
use munjigi_policy::decides_checks;

use super::Plan;
use super::author::Author;
use super::hooks::Hooks;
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
    /// What its checks gave in the last round.
    pub(crate) green: Vec<Evidence>,
    pub(crate) hooks: Hooks,
    /// Whether the person has set or accepted the size of the change.
    pub(super) may_be_large: bool,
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
        let mut lane = Lane::of_builder(slice, &plan.order, plan.commands());
        (lane.0.spare, lane.0.is_fix) = (plan.frozen.spare.clone(), plan.frozen.is_fix);
        lane.0.scripts.clone_from(&run.survey.scripts);
        Self {
            slice,
            tester: author(Role::Tester, Lane::of_tester(slice, plan.commands())),
            builder: author(Role::Builder, lane),
            green: Vec::new(),
            hooks: Hooks::default(),
            may_be_large: !slice.files.is_empty(),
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
        self.tester.lane.0.granted.iter().chain(&self.builder.lane.0.granted)
    }

    /// Whether the design, or the person when asked, gave `file` to this slice.
    pub(crate) fn holds(&self, file: &str) -> bool {
        self.tester.lane.holds(file) || self.builder.lane.holds(file)
    }

    /// Whether the person has said something that the builder has not heard. A slice that is
    /// finished need not hear what was said to all.
    pub(crate) fn has_news(&self, run: &Run<'_, impl Steps>, to_all: bool) -> bool {
        let (steering, heard) = (run.steering.borrow(), self.builder.heard);
        steering.has_news(heard, Some(&self.slice.id)) || (to_all && steering.has_news(heard, None))
    }

    /// The tests in `diff` that no tester wrote as they are, and the files that say how tests are run.
    pub(crate) fn edited_tests(&self, run: &Run<'_, impl Steps>, diff: &Diff) -> Vec<String> {
        let is_edited = |change: &&Change| match self.tester.lane.holds(&change.path) {
            true => self
                .hooks
                .changed
                .iter()
                .chain(run.steering.borrow().edited())
                .any(|path| *path == change.path),
            false => {
                decides_checks(&change.path, change.old.is_some(), &self.builder.lane.0.commands)
            }
        };
        diff.changes.iter().filter(is_edited).map(|change| change.path.clone()).collect()
    }

    /// What failed before any building. For a fix with no check, the project's own may show the bug.
    pub(super) fn red(&self, plan: &Plan<'_>) -> Vec<Evidence> {
        if plan.frozen.is_fix && self.before.red.is_empty() {
            plan.suite.failing()
        } else {
            self.before.red.clone()
        }
    }

    pub(crate) fn branches(&self) -> [String; 2] {
        [self.branch.clone(), self.tester.branch.clone()]
    }

    /// The builder's proposal, which may be empty.
    pub(crate) fn commit_message(&self) -> &str {
        &self.builder.commit_message
    }
}
