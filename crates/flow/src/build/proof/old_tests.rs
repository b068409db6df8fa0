//! Whether a change has weakened its checks. It may alter tests and settings, so the old ones are
//! run on the new code.

use std::collections::BTreeSet;

use munjigi_project::{compare, only_lints};
use munjigi_protocol::step::{CheckPurpose, Overlay};
use munjigi_protocol::{
    Evidence, FileKind, Gate, Mixed, MixedFile, Shortfall, StepKey, TestNames, TestOutcome,
    Weakening, WeakeningKind,
};

use super::Candidate;
use crate::Halt;
use crate::shared::{Runnable, excerpt};

#[derive(Default)]
pub(crate) struct Assessment {
    /// The tests that failed before the change and now pass unaltered.
    pub(crate) fixed: BTreeSet<String>,
    pub(crate) weakened: Vec<Weakening>,
    /// The checks whose failing tests pass only because the change altered them.
    pub(crate) failed: Vec<Evidence>,
}

impl Candidate<'_> {
    /// Looks for weakened tests among the checks that the change has `passed`.
    pub(crate) async fn assess(
        &self,
        passed: &[(&Runnable, &Evidence)],
    ) -> Result<Assessment, Halt> {
        let mut assessment = Assessment { fixed: self.new_tests(), ..Assessment::default() };
        if passed.is_empty() {
            return Ok(assessment);
        }
        let (run, key) = (self.plan.run, self.key.join("old-tests"));
        let of_base = self.mix(&key, self.head, self.base).await?;
        // A check that was seen to fail keeps its tester's files, since it failed with those. The
        // person's edits are kept for every check.
        let as_red = self.keeping(key.join("as-red"), &of_base, true).await?;
        let of_base = self.keeping(key.join("of-base"), &of_base, false).await?;
        let mut tried: Vec<Evidence> = Vec::new();
        for &(check, evidence) in passed {
            let old = if check.fails_before { &as_red } else { &of_base };
            let altered = altered_files(old, check, evidence);
            let mut with_old = None;
            // A check that was seen red with the change's own tests has no older form.
            let is_new = self.works.iter().any(|work| work.tests.before.awaited.contains(check));
            if !altered.is_empty() && !is_new {
                let check = Runnable { purpose: CheckPurpose::Trial, ..check.clone() };
                with_old =
                    run.checker(key.clone(), &old.commit).run_all(&[check], &tried).await?.pop();
                tried.extend(with_old.clone());
            }
            let files: Vec<_> = altered.iter().map(|file| file.path.clone()).collect();
            let case = Case { change: self, check, evidence, with_old, files: &files };
            if let Some((kind, tests, may_be_expected)) = case.assess(&key, &mut assessment).await?
            {
                let check = check.id.clone();
                let diff = run.diff(key.join("diff").join(&check), &old.commit, self.head).await?;
                let patch = excerpt::of_files(&run.text(&diff.patch)?, &files);
                let are_named = !altered.is_empty() && altered.iter().all(|it| self.was_named(it));
                let is_expected = may_be_expected && are_named;
                let weakening = Weakening { check, kind, tests, files, patch, is_expected };
                assessment.weakened.push(weakening);
            }
        }
        Ok(assessment)
    }

    /// The change's new tests that were seen to fail on the old code.
    fn new_tests(&self) -> BTreeSet<String> {
        let seen = self.works.iter().flat_map(|work| &work.attempt.proof.new_tests);
        seen.flat_map(|(names, _)| names.clone()).collect()
    }

    /// Puts the person's edits back into `old`, and the testers' files too if `with_testers`.
    async fn keeping(&self, key: StepKey, old: &Mixed, with_testers: bool) -> Result<Mixed, Halt> {
        let run = self.plan.run;
        let is_kept = |file: &MixedFile| {
            run.steering.borrow().edited().contains(&file.path)
                || with_testers && self.works.iter().any(|work| work.is_testers(&file.path))
        };
        let (kept, files): (Vec<_>, Vec<_>) = old.files.iter().cloned().partition(is_kept);
        let (onto, from) = (old.commit.clone(), self.head.clone());
        if kept.is_empty() || files.is_empty() {
            return Ok(Mixed { commit: if files.is_empty() { from } else { onto }, files });
        }
        let paths = kept.into_iter().map(|file| file.path).collect();
        let overlay = Overlay { onto, from, paths, branch: run.mixed_branch() };
        Ok(Mixed { commit: run.step(key, overlay).await?, files })
    }

    /// Whether the person has named this very file, and it holds nothing but tests or settings.
    fn was_named(&self, file: &MixedFile) -> bool {
        let is_design_shown = !self.plan.run.job.approved.contains(&Gate::Design);
        matches!(file.kind, FileKind::Tests | FileKind::CheckSettings)
            && (self.plan.frozen.is_fix || self.plan.is_by_person() || is_design_shown)
            && self.plan.declared().any(|path| !path.is_folder() && path.covers(&file.path))
    }
}

/// The altered files that could make `check` less strict. A new file of tests cannot.
fn altered_files<'a>(old: &'a Mixed, check: &Runnable, evidence: &Evidence) -> Vec<&'a MixedFile> {
    let is_linter = evidence.tests.is_none() && only_lints(&check.command);
    let matters = |file: &&MixedFile| match file.kind {
        FileKind::Code => false,
        FileKind::Tests => !file.is_removed && !is_linter,
        FileKind::CodeAndTests => !is_linter,
        FileKind::CheckSettings | FileKind::CodeAndSettings => true,
    };
    old.files.iter().filter(matters).collect()
}

/// One check that the change has passed.
struct Case<'a> {
    change: &'a Candidate<'a>,
    check: &'a Runnable,
    /// The check's result on the change.
    evidence: &'a Evidence,
    /// Its result on the new code with the old tests and settings, if those differ.
    with_old: Option<Evidence>,
    /// The altered files that could make it less strict.
    files: &'a [String],
}

impl Case<'_> {
    /// Adds fixed and failed tests to `assessment`. Gives any weakening, and whether it is excused
    /// if the person named its files.
    async fn assess(
        &self,
        key: &StepKey,
        assessment: &mut Assessment,
    ) -> Result<Option<(WeakeningKind, TestNames, bool)>, Halt> {
        let (run, is_red) = (self.change.plan.run, self.check.fails_before);
        let Some(baseline) = run.checks.baselines.of(self.check) else {
            let is_outdated = self.with_old.as_ref().is_some_and(|it| !it.holds());
            let found = (WeakeningKind::Outdated, TestNames::default(), !is_red);
            return Ok(is_outdated.then_some(found));
        };
        let (before, now) = (run.results(&baseline)?, run.results(self.evidence)?);
        let in_old_form = self.with_old.as_ref().unwrap_or(self.evidence);
        let old_results = run.results(in_old_form)?;
        let (on_change, old) = (compare(&before, &now), compare(&before, &old_results));
        let fixed = old.fixed.iter().filter(|name| on_change.fixed.contains(name));
        assessment.fixed.extend(fixed.cloned());
        if is_red && !before.unloaded.is_empty() && in_old_form.holds() {
            assessment.fixed.extend(old.added.iter().cloned());
        }

        let has_loaded = in_old_form.is_comparable() && old_results.unloaded.is_empty();
        // These tests failed before, and no longer fail only because they were altered.
        let mut unmended: Vec<_> = old.still_failing.iter().chain(&old.unresolved).collect();
        unmended.retain(|name| !on_change.still_failing.contains(name));
        if is_red && has_loaded && !unmended.is_empty() {
            let (tests, files) = (unmended.into_iter().collect(), self.files.to_vec());
            let shortfall = Some(Shortfall::Altered { tests, files });
            assessment.failed.push(Evidence { shortfall, ..in_old_form.clone() });
            return Ok(None);
        }
        let still_failing = unmended.iter().copied().filter(|name| !old.unresolved.contains(name));
        let outdated: TestNames = old.broken.iter().chain(still_failing).collect();
        if !in_old_form.holds() || !outdated.is_empty() {
            let were_passing = |name: &String| before.tests.get(name) == Some(&TestOutcome::Passed);
            let spares_the_red = !is_red || has_loaded && old.broken.iter().all(were_passing);
            return Ok(Some((WeakeningKind::Outdated, outdated, spares_the_red)));
        }

        let mut lost = [on_change.lost, on_change.unresolved].concat();
        let is_skipped = |name: &String| now.tests.contains_key(name);
        let new_tests = self.change.new_tests();
        let others_added = on_change.added.iter().filter(|it| !new_tests.contains(*it)).count();
        let passes_as_it_was = old.lost.is_empty() && old.unresolved.is_empty();
        let are_renamed =
            passes_as_it_was && !lost.iter().any(is_skipped) && others_added >= lost.len();
        if lost.is_empty() || are_renamed {
            return Ok(None);
        }
        // A test whose name changes from run to run, or that the branch has dropped meanwhile, is
        // not among those of a second run on the base.
        let again = run.checker(key.join("base"), self.change.base).run(self.check).await?;
        let again = run.results(&again)?;
        lost.retain(|name| again.tests.get(name).is_some_and(|it| *it != TestOutcome::Skipped));
        let lost = TestNames::from_iter(lost);
        Ok((!lost.is_empty()).then_some((WeakeningKind::Lost, lost, passes_as_it_was)))
    }
}
