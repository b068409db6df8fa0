//! The state of one slice while it is being built.

use std::collections::{BTreeMap, BTreeSet};

use munjigi_design::Slice;
use munjigi_policy::{Content, decides_checks};
use munjigi_protocol::config::ReviewTime;
use munjigi_protocol::{
    BuildNote, Change, CheckId, ClaimResult, Commit, Evidence, Hash, Lens, Milestone, Product,
    RepoPath, Role, SavedSlice, StepKey,
};

use super::author::Author;
use super::hooks::Hooks;
use super::lane::Lane;
use super::next::Next;
use super::proving::SliceProof;
use super::red::BeforeChange;
use super::rereading::LastRead;
use super::{Plan, SliceBuild, declared};
use crate::Halt;
use crate::land::Approval;
use crate::shared::agent::feedback::JobLog;
use crate::shared::{Feedback, Findings, Run, Runnable};

/// One slice that is being built, with all that lasts from one attempt at it to the next.
pub(crate) struct SliceWork {
    pub(crate) slice: Slice,
    pub(crate) branch: String,
    pub(crate) base: Commit,
    /// `base` with everything that the tester and the builder wrote within their lanes.
    pub(crate) head: Commit,
    pub(super) status: SliceStatus,
    /// The checks that every attempt must pass.
    pub(crate) checks: Vec<Runnable>,
    /// What the person has said about this slice.
    pub(crate) notes: Vec<String>,
    /// Whether the person has set or accepted the size of the change.
    pub(super) may_be_large: bool,
    pub(super) tester: Author,
    pub(crate) builder: Author,
    pub(crate) tests: Tests,
    pub(crate) reviews: Reviews,
    pub(crate) merges: Merges,
    pub(crate) hooks: Hooks,
    /// The results of the deferred claims that the slice settles.
    pub(crate) claims: Vec<ClaimResult>,
    pub(super) restored: Restored,
    pub(crate) attempt: Attempt,
    pub(crate) approval: Option<Approval>,
    /// The jobs of CI that its builder has been sent back for, the latest first.
    pub(crate) failed_jobs: Vec<JobLog>,
}

#[derive(PartialEq)]
pub(super) enum SliceStatus {
    /// Its checks have not yet been seen to fail without the change.
    Untested,
    Building,
    Accepted,
    /// It was accepted, but its diff or the design has changed since, so it must be judged again.
    Outdated,
}

/// What judging has found about the builder's latest work. Each new attempt overwrites it.
#[derive(Default)]
pub(crate) struct Attempt {
    /// The results of the slice's checks.
    pub(crate) green: Vec<Evidence>,
    pub(crate) proof: SliceProof,
    /// The diff that was judged.
    pub(super) changes: Vec<Change>,
    /// When the review was due, and which checks the reviewer had to confirm.
    pub(super) review_terms: (ReviewTime, Vec<(CheckId, String)>),
    /// Those who have read this very tree.
    pub(super) reviewers: Vec<String>,
    /// Whether the person accepted it against a reviewer's findings.
    pub(super) is_overruled: bool,
}

#[derive(Default)]
pub(crate) struct Tests {
    /// The commit that they are written on, if they need no earlier slice.
    pub(super) base: Option<Commit>,
    /// Whether a blind tester has yet to write them.
    pub(super) are_pending: bool,
    pub(crate) before: BeforeChange,
    /// What the test reviewer read last, under this revision of the design.
    pub(super) read: Option<LastRead>,
    /// The test reviewer's findings.
    pub(crate) findings: Findings,
}

/// The reviews of the slice's code, over all attempts.
#[derive(Default)]
pub(crate) struct Reviews {
    pub(crate) findings: Findings,
    pub(super) lenses: BTreeSet<Lens>,
    /// The ids of the findings that the builder has disputed, which it may do once for each.
    pub(super) disputed: Vec<String>,
    /// Whether the builder's critique has been sent back, which happens once at most.
    pub(super) is_critique_doubted: bool,
    /// What each lens read last, under this revision of the design.
    pub(super) read: BTreeMap<Option<Lens>, LastRead>,
}

/// What merging the slice with other work has done to its files.
#[derive(Default)]
pub(crate) struct Merges {
    /// The files that were given conflict markers, until the slice is accepted again.
    pub(super) conflicts: Vec<RepoPath>,
    /// The lock files that munjigi regenerated.
    pub(crate) relocked: Vec<String>,
}

/// Empty unless the run has gone on from a checkpoint.
#[derive(Default)]
pub(super) struct Restored {
    /// What the checkpoint has of the slice, until it is restored.
    pub(super) saved: Option<SavedSlice>,
    /// What happens to the slice first after that.
    pub(super) next: Option<Next>,
}

impl SliceWork {
    pub(super) fn new(plan: &Plan<'_>, slice: &Slice, base: Commit) -> Self {
        let (run, name) = (plan.run, format!("slice-{}", slice.id));
        let saved = run.saved.borrow_mut().slices.extract_if(.., |it| it.id == slice.id).next();
        let branch = if saved.is_some() { run.saved_branch(&name) } else { run.new_branch(&name) };
        let author = |role, lane| Author::new(role, slice, &branch, lane);
        let mut work = Self {
            slice: slice.clone(),
            head: base.clone(),
            base,
            status: SliceStatus::Untested,
            checks: plan.runnable_of(slice),
            notes: Vec::new(),
            may_be_large: !slice.files.is_empty(),
            tester: author(Role::Tester, Lane::of_tester(slice, plan.commands())),
            builder: author(Role::Builder, builder_lane(plan, slice)),
            branch,
            tests: Tests::default(),
            reviews: Reviews::default(),
            merges: Merges::default(),
            hooks: Hooks::default(),
            claims: Vec::new(),
            restored: Restored::default(),
            attempt: Attempt::default(),
            approval: None,
            failed_jobs: Vec::new(),
        };
        work.builder.agent = run.saved.borrow().builders.get(&slice.id).cloned();
        if let Some(saved) = saved {
            work.take_files_of(saved);
            work.builder.heard = run.saved.borrow().words.len();
        }
        work
    }

    fn take_files_of(&mut self, saved: SavedSlice) {
        (self.base, self.head) = (saved.base.clone(), saved.code.clone());
        self.status = SliceStatus::Building;
        self.builder.said.clone_from(&saved.summary);
        self.builder.commit_message.clone_from(&saved.commit_message);
        self.builder.lane.0.granted.clone_from(&saved.granted);
        self.builder.lane.0.may_add_tests = saved.was_judged && !self.builder.lane.0.is_fix;
        self.tester.lane.0.granted.clone_from(&saved.granted_to_tester);
        self.builder.lane.protect(&saved.granted_to_tester);
        self.restored.saved = Some(saved);
    }

    /// The work for each slice, in the order of merging. `kept` is work from an earlier revision of
    /// the design.
    pub(crate) fn for_each_slice(plan: &Plan<'_>, mut kept: Vec<Self>, base: &Commit) -> Vec<Self> {
        let work = |(index, &slice): (usize, &&Slice)| {
            if let Some(at) = kept.iter().position(|work| work.slice.id == slice.id) {
                return kept.swap_remove(at).renewed(plan, slice);
            }
            // Tests in a file that an earlier slice changes can only be written after that slice.
            let mut earlier = plan.order[..index].iter().copied().flat_map(declared);
            let is_apart = !earlier.any(|path| slice.tests.iter().any(|test| test.overlaps(path)));
            let mut work = Self::new(plan, slice, base.clone());
            work.tests.base = is_apart.then(|| base.clone());
            work
        };
        plan.order.iter().enumerate().map(work).collect()
    }

    /// The same work, for `slice` as a new revision of the design has it.
    fn renewed(mut self, plan: &Plan<'_>, slice: &Slice) -> Self {
        let has_new_terms = self.attempt.review_terms != plan.terms_of(slice);
        if self.status == SliceStatus::Accepted && has_new_terms {
            self.status = SliceStatus::Outdated;
        }
        (self.reviews.read, self.tests.read) = Default::default();
        self.builder.rejections.forget_last();
        self.builder.lane.renew(builder_lane(plan, slice));
        self.builder.lane.protect(&self.tester.lane.0.granted);
        Self { slice: slice.clone(), checks: plan.runnable_of(slice), ..self }
    }

    pub(crate) fn under<'a>(&'a mut self, plan: &'a Plan<'a>) -> SliceBuild<'a> {
        SliceBuild { run: plan.run, plan, work: self }
    }

    /// Makes the person's edit of the accepted slice its work, which must then be judged again.
    pub(crate) fn take_edit(&mut self, edited: Commit) {
        (self.head, self.status) = (edited, SliceStatus::Outdated);
        self.builder.rejections.forget_last();
    }

    /// The base and the head.
    pub(super) fn trees(&self) -> [Commit; 2] {
        [self.base.clone(), self.head.clone()]
    }

    pub(super) fn has_tester(&self) -> bool {
        !self.slice.tests.is_empty()
    }

    /// Whether its red stage is still to come, and needs no earlier slice.
    pub(super) fn can_be_tested_early(&self) -> bool {
        self.status == SliceStatus::Untested && self.tests.base.is_some()
    }

    /// Whether it is as a checkpoint had it, and has not been judged since.
    pub(crate) fn is_unrestored(&self) -> bool {
        self.restored.saved.is_some()
    }

    /// The diff that was judged last.
    pub(crate) fn changes(&self) -> &[Change] {
        &self.attempt.changes
    }

    pub(crate) fn changed(&self) -> impl Iterator<Item = &str> {
        self.attempt.changes.iter().map(|change| change.path.as_str())
    }

    /// A hash that stays the same for as long as the slices make the same change.
    pub(crate) fn fingerprint(works: &[Self]) -> Hash {
        Hash::of_json(&Vec::from_iter(works.iter().map(|work| &work.attempt.changes)))
    }

    /// Whether the design was opened again because this slice could not be built from it.
    pub(crate) fn is_at_fault(&self) -> bool {
        self.builder.has_objected || self.tester.has_objected
    }

    pub(crate) fn blame_the_design(&mut self) {
        self.builder.has_objected = true;
    }

    pub(super) fn remember_notes(&mut self, feedback: &[Feedback]) {
        for item in feedback {
            if let Feedback::Person(note) = item
                && !self.notes.contains(note)
            {
                self.notes.push(note.clone());
            }
        }
    }

    /// Files beyond the design that the person allowed.
    pub(crate) fn extra_files(&self) -> impl Iterator<Item = &RepoPath> {
        self.tester.lane.0.granted.iter().chain(&self.builder.lane.0.granted)
    }

    /// Whether `file` is a test that its builder was let to add for a finding.
    pub(crate) fn is_regression_test(&self, file: &str) -> bool {
        let grants = &self.builder.lane.0;
        let is_made = grants.made.iter().any(|made| made == file);
        grants.may_add_tests && is_made && Content::of(file) == Content::Tests && !self.holds(file)
    }

    /// What its authors wrote within their lanes that no commit took.
    pub(crate) fn left_out(&self) -> impl Iterator<Item = &String> {
        self.tester.left_out.paths().chain(self.builder.left_out.paths())
    }

    /// Whether the design, or the person when asked, gave `file` to this slice.
    pub(crate) fn holds(&self, file: &str) -> bool {
        self.tester.lane.holds(file) || self.builder.lane.holds(file)
    }

    /// Whether the person has said something that the builder has not heard. A slice that is
    /// finished need not hear what was said to all.
    pub(crate) fn has_news(&self, run: &Run<'_>, to_all: bool) -> bool {
        let (steering, heard) = (run.steering.borrow(), self.builder.heard);
        steering.has_news(heard, Some(&self.slice.id)) || (to_all && steering.has_news(heard, None))
    }

    /// For a builder that need not hear what has been said to all, since another one has.
    pub(crate) fn skip_words_to_all(&mut self, run: &Run<'_>) {
        if !self.has_news(run, false) {
            self.builder.heard = run.steering.borrow().said();
        }
    }

    /// Whether `change` is to a file that says how tests are run, or to a test that someone other
    /// than its tester has changed.
    pub(crate) fn is_edited_test(&self, run: &Run<'_>, change: &Change) -> bool {
        if self.is_testers(&change.path) {
            let is_by_hand = run.steering.borrow().edited().contains(&change.path);
            return is_by_hand || self.hooks.changed.contains(&change.path);
        }
        decides_checks(&change.path, change.old.is_some(), &self.builder.lane.0.commands)
    }

    pub(crate) fn is_testers(&self, file: &str) -> bool {
        self.tester.lane.holds(file)
    }

    pub(crate) fn why_no_test(&self) -> Option<&str> {
        Some(self.builder.why_no_test.trim()).filter(|why| !why.is_empty())
    }

    pub(crate) fn is_overruled(&self) -> bool {
        self.attempt.is_overruled || !self.tests.findings.blocking().is_empty()
    }

    /// The checks that failed before any building. In a fix with no check of its own, the project's
    /// checks may show the bug.
    pub(super) fn red(&self, plan: &Plan<'_>) -> Vec<Evidence> {
        if !plan.frozen.is_fix || !self.tests.before.red.is_empty() {
            return self.tests.before.red.clone();
        }
        let new_tests = self.attempt.proof.new_tests.as_ref();
        new_tests.map_or_else(|| plan.suite.failing(), |(_, red)| vec![red.clone()])
    }

    /// The branch that holds the slice's merges with other slices.
    pub(super) fn merge_branch(&self) -> String {
        format!("{}-merged", self.branch)
    }

    pub(crate) fn branches(&self) -> [String; 3] {
        [self.branch.clone(), self.tester.branch.clone(), self.merge_branch()]
    }
}

impl SliceBuild<'_> {
    /// Records that the code is accepted, and by whom.
    pub(super) fn reach_milestone(&self, key: &StepKey, by_person: bool) -> Result<(), Halt> {
        let approved_by = match by_person {
            true => vec!["the person".to_owned()],
            false => self.work.attempt.reviewers.clone(),
        };
        let files = self.work.changed().map(String::from).collect();
        let commit = self.work.head.id.clone();
        let reached = Milestone { product: Product::Code, commit, files, approved_by };
        self.run.note_build(key.join("accepted"), BuildNote::Milestone(reached))
    }
}

fn builder_lane(plan: &Plan<'_>, slice: &Slice) -> Lane {
    let mut lane = Lane::of_builder(slice, &plan.order, plan.commands());
    (lane.0.spare, lane.0.is_fix) = (plan.frozen.spare.clone(), plan.frozen.is_fix);
    lane.0.scripts.clone_from(&plan.run.survey.scripts);
    lane
}
