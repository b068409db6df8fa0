//! What an approved design and the project's configuration ask of a build.

use std::cell::RefCell;
use std::rc::Rc;

use munjigi_design::{Check, Design, Requirement, Slice};
use munjigi_protocol::config::ReviewTime;
use munjigi_protocol::{CheckId, ClaimResult, Grants, Reach, RepoPath, SliceId, StackEntry, Task};

use super::red::BeforeChange;
use super::suite::Suite;
use super::test_plan::Specs;
use crate::Halt;
use crate::deliver::{stack, terms};
use crate::design::Document;
use crate::shared::{Run, Runnable, checks};

pub(crate) struct Plan<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) frozen: &'a Document,
    pub(crate) order: Vec<&'a Slice>,
    pub(crate) suite: Suite<'a>,
    pub(super) specs: Rc<RefCell<Specs>>,
    pub(crate) seen: RefCell<WholeChange>,
    /// An entry for each slice of `order`, if they are delivered one by one.
    pub(crate) stack: Vec<StackEntry>,
    /// Whether the design's file goes with these slices. In a stack it goes with the last.
    pub(crate) carries_design: bool,
}

/// What is known about the change as a whole, and belongs to no one slice.
#[derive(Default)]
pub(crate) struct WholeChange {
    /// How the checks that no slice names behaved before any building.
    pub(crate) before: BeforeChange,
    pub(crate) claims: Vec<ClaimResult>,
    /// The planned tests that the person chose to go without.
    pub(crate) untested: Vec<String>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(run: &'a Run<'a>, frozen: &'a Document) -> Self {
        let (order, suite) = (frozen.design.build_order(), Suite::new(run));
        let (specs, seen) = Default::default();
        let stack = stack::layout(run, &frozen.design, &order);
        Self { run, frozen, order, suite, specs, seen, stack, carries_design: true }
    }

    /// The plan for the slice of `entry` by itself. `part` is a design that has no other.
    pub(crate) fn of_slice(&self, part: &'a Document, entry: &StackEntry) -> Self {
        let WholeChange { claims, untested, .. } = &*self.seen.borrow();
        let (claims, untested) = (claims.clone(), untested.clone());
        Self {
            run: self.run,
            frozen: part,
            order: part.design.build_order(),
            suite: self.suite.clone(),
            specs: Rc::clone(&self.specs),
            seen: WholeChange { claims, untested, ..WholeChange::default() }.into(),
            stack: vec![entry.clone()],
            carries_design: self.stack.last() == Some(entry),
        }
    }

    /// Whether it is for one slice of a stack.
    pub(crate) fn is_of_slice(&self) -> bool {
        self.stack.len() == 1
    }

    /// How far the change may go. In a stack, that is how far any slice may.
    pub(crate) fn reach(&self) -> Reach {
        let furthest = self.stack.iter().map(|entry| entry.reach).max();
        furthest.unwrap_or_else(|| terms::reach(self.run, &self.order))
    }

    /// The project's checks to try on the base: first those that must be over before an author
    /// starts, then the rest. An author runs tests too, and two runs that share a database or a
    /// port would spoil each other's results.
    pub(super) fn due_on_base(&self) -> (Vec<Runnable>, Vec<Runnable>) {
        let project = &self.run.job.config.project;
        let all_share = project.resource.is_some() || !project.services.is_empty();
        let is_due = |check: &Runnable| check.paths.is_empty() || !self.frozen.is_fix;
        let due = self.project_checks().into_iter().filter(is_due);
        due.partition(|check| all_share || check.resource.is_some())
    }

    /// Asks about each project check that already fails, unless the design sets out to mend it. A
    /// fix may mend such a check, so there the question waits until the check has failed on the fix
    /// too, or has met an obstacle.
    pub(super) async fn settle_suite(&self) -> Result<(), Halt> {
        let own = self.own_checks();
        let is_due = |check: &&Runnable| !self.frozen.is_fix || self.suite.meets_obstacle(check);
        for check in self.project_checks().iter().filter(is_due) {
            if !own.iter().any(|own| own.fails_before && own.command == check.command) {
                self.suite.settle(check).await?;
            }
        }
        Ok(())
    }

    pub(crate) fn own_checks(&self) -> Vec<Runnable> {
        Runnable::of_design(&self.design().checks)
    }

    /// The design's checks, and then the project's.
    pub(super) fn all_checks(&self) -> Vec<Runnable> {
        [self.own_checks(), Runnable::of_project(self.run)].concat()
    }

    /// The project's checks that apply to the declared files.
    pub(super) fn project_checks(&self) -> Vec<Runnable> {
        self.suite.required_for(self.declared().map(RepoPath::as_str))
    }

    /// Every check's shell line.
    pub(crate) fn commands(&self) -> Vec<String> {
        self.all_checks().into_iter().map(|check| check.command).collect()
    }

    /// In a tree of which nothing is kept, a role may change any file and run the checks.
    pub(crate) fn throwaway_grants(&self) -> Grants {
        Grants { is_fix: true, commands: self.commands(), ..Grants::default() }
    }

    /// The Files and Tests of every slice.
    pub(super) fn declared(&self) -> impl Iterator<Item = &'a RepoPath> {
        self.order.iter().copied().flat_map(declared)
    }

    pub(crate) fn design(&self) -> &'a Design {
        &self.frozen.design
    }

    /// Whether the design is the person's own file, as they gave it.
    pub(crate) fn is_by_person(&self) -> bool {
        matches!(self.run.job.task, Task::Build { .. }) && !self.frozen.by_architect
    }

    pub(crate) fn slice_ids(&self) -> Vec<SliceId> {
        self.order.iter().map(|slice| slice.id.clone()).collect()
    }

    pub(crate) fn checks_of(&self, slice: &Slice) -> Vec<&'a Check> {
        self.design().checks.iter().filter(|check| slice.checks.contains(&check.id)).collect()
    }

    pub(super) fn runnable_of(&self, slice: &Slice) -> Vec<Runnable> {
        Runnable::of_design(self.checks_of(slice))
    }

    pub(crate) fn judged_with(&self, slice: &Slice) -> Vec<(CheckId, String)> {
        checks::judged_with(self.design(), &self.order, slice)
    }

    pub(crate) fn review_time(&self, slice: &Slice) -> ReviewTime {
        terms::review_time(self.run, self.design(), &self.order, slice)
    }

    pub(super) fn terms_of(&self, slice: &Slice) -> (ReviewTime, Vec<(CheckId, String)>) {
        (self.review_time(slice), self.judged_with(slice))
    }

    pub(crate) fn is_reviewed_first(&self, slice: &Slice) -> bool {
        self.review_time(slice) == ReviewTime::BeforeMerge
    }

    pub(crate) fn is_whole_in(&self, slice: &Slice) -> bool {
        matches!(self.order[..], [only] if only.id == slice.id)
    }

    /// The requirements that are being built. Those that only held-back slices would meet are left
    /// out.
    pub(crate) fn requirements(&self) -> impl Iterator<Item = &'a Requirement> {
        let Design { requirements, checks, .. } = self.design();
        requirements.iter().filter(|it| checks.iter().any(|check| check.proves.contains(&it.id)))
    }

    /// The text of each requirement that the slice's checks prove.
    pub(crate) fn requirements_of(&self, slice: &Slice) -> Vec<&'a str> {
        let checks = self.checks_of(slice);
        let is_proved =
            |it: &&Requirement| checks.iter().any(|check| check.proves.contains(&it.id));
        self.requirements().filter(is_proved).map(|it| it.text.as_str()).collect()
    }
}

/// The slice's Files and Tests.
pub(crate) fn declared(slice: &Slice) -> impl Iterator<Item = &RepoPath> {
    slice.files.iter().chain(&slice.tests)
}
