//! What the land gate shows.

use std::collections::BTreeSet;

use munjigi_protocol::config::ReviewTime;
use munjigi_protocol::{Change, CheckId, LandGate, LandNotices, Leak};
use munjigi_text::shorten;

use super::prove::Proved;
use super::{LandStage, Revision};
use crate::Halt;
use crate::build::proof::summary;
use crate::build::{SliceWork, hooks, reviewers, strays};
use crate::shared::checks;

impl LandStage<'_> {
    pub(super) fn describe(&self, proved: &Proved, leaks: Vec<Leak>) -> Result<LandGate, Halt> {
        let (run, plan, works) = (self.run, self.plan, || self.works.iter());
        let seen_red = self.seen_red(proved);
        let mut taken_for_red: Vec<_> =
            works().flat_map(|it| it.tests.before.taken_for_red()).collect();
        let has_red = !seen_red.is_empty() || !taken_for_red.is_empty();
        taken_for_red.extend(plan.seen.borrow().before.taken_for_red());
        let mut proof = summary::summarise(run, &proved.evidence, &proved.assessment, has_red)?;
        let why_no_test = works().find_map(SliceWork::why_no_test).filter(|_| proof.is_unproved);
        proof.why_no_test = why_no_test.map(|why| shorten(why, 300));
        let findings = works().flat_map(|work| [&work.reviews.findings, &work.tests.findings]);
        let overruled = works().filter(|work| work.is_overruled());
        Ok(LandGate {
            branch: run.job.branch.clone(),
            base: proved.base.commit.clone(),
            commit: proved.change.clone(),
            patch: proved.excerpt.clone(),
            diff: proved.diff.clone(),
            messages: proved.commits.iter().map(|commit| commit.message.clone()).collect(),
            checks: proved.evidence.clone(),
            seen_red,
            taken_for_red,
            judged: checks::judged(&plan.design().checks),
            waived: plan.suite.waived(),
            extra_files: works().flat_map(SliceWork::extra_files).cloned().collect(),
            findings: findings.flat_map(|it| it.open.clone()).collect(),
            overruled: overruled.map(|work| work.slice.id.clone()).collect(),
            leaks,
            notices: LandNotices { proof: Some(proof), ..self.notices(proved) },
        })
    }

    /// The checks that failed before the change, and now pass unaltered.
    fn seen_red(&self, Proved { evidence, assessment, .. }: &Proved) -> Vec<CheckId> {
        let (works, whole) = (|| self.works.iter(), self.plan.seen.borrow());
        let own = works().flat_map(|work| &work.tests.before.red).chain(&whole.before.red);
        let by_new_tests = works().flat_map(|work| &work.attempt.proof.new_tests).map(|it| &it.1);
        // A project check that failed before counts only if some failing test now passes.
        let mut of_project = self.plan.suite.failing();
        of_project.retain(|red| !red.is_comparable() || !assessment.fixed.is_empty());
        let is_in_doubt = |id: &CheckId| {
            assessment.weakened.iter().any(|it| it.check == *id && it.tests.is_empty())
        };
        let passes = |id: &CheckId| evidence.iter().any(|it| it.check == *id && it.exit.passed());
        let as_they_were = own.chain(&of_project).filter(|red| !is_in_doubt(&red.check));
        as_they_were.chain(by_new_tests).map(|red| red.check.clone()).filter(passes).collect()
    }

    fn notices(&self, proved: &Proved) -> LandNotices {
        let (Self { run, plan, works, .. }, built) = (self, &proved.built);
        let by_hand = |path: &&str| run.steering.borrow().edited().iter().any(|it| it == path);
        let is_spare = |path: &&str| {
            let is_held = works.iter().any(|work| work.holds(path));
            let is_given = is_held || run.job.config.project.shares(path) || by_hand(path);
            plan.frozen.spare.iter().any(|folder| folder.covers(path)) && !is_given
        };
        let is_regression_test =
            |path: &&str| !is_spare(path) && works.iter().any(|it| it.is_regression_test(path));
        // Only the slices that own a file know whether a tester wrote it, so they judge it.
        let is_edited_test = |change: &&Change| {
            let owners = || works.iter().filter(|work| work.holds(&change.path));
            let stand_in = works.first().filter(|_| owners().next().is_none());
            owners().chain(stand_in).any(|work| work.is_edited_test(run, change))
        };
        let edited_tests = built.changes.iter().filter(is_edited_test);
        let relocked = BTreeSet::from_iter(works.iter().flat_map(|work| &work.merges.relocked));
        let mut repositories = plan.order.iter().filter_map(|slice| slice.repo.clone());
        let are_skipped = !hooks::are_on(run) || works.iter().any(|work| work.hooks.skipped);
        let reviewed = |time| {
            let due = plan.order.iter().filter(|it| plan.review_time(it) == time);
            due.map(|it| it.id.clone()).collect()
        };
        let mut left_out = BTreeSet::from_iter(works.iter().flat_map(SliceWork::left_out));
        left_out.retain(|file| built.paths().all(|path| path != *file));
        let dismissed = works.iter().flat_map(|work| &work.reviews.findings.dismissed);
        let (claims, whole) = (works.iter().flat_map(|work| &work.claims), plan.seen.borrow());
        let failed_jobs = works.iter().flat_map(|work| &work.failed_jobs).map(|it| it.name.clone());
        LandNotices {
            on_snapshot: proved.base.commit != proved.base.tip,
            pull_request: self.revision.map(|it| it.url.to_owned()),
            failed_jobs: BTreeSet::from_iter(failed_jobs).into_iter().collect(),
            edited_ci: self.edited_ci(),
            takes_in: self.revision.and_then(Revision::pushed_by_others).map(|it| it.id.clone()),
            edited_tests: edited_tests.map(|it| it.path.clone()).collect(),
            by_hand: built.paths().filter(by_hand).map(String::from).collect(),
            spare_files: built.paths().filter(is_spare).map(String::from).collect(),
            regression_tests: built.paths().filter(is_regression_test).map(String::from).collect(),
            out_of_scope: plan.suite.out_of_scope(&proved.diff),
            hooks: run.survey.hooks.clone(),
            hooks_skipped: are_skipped && !run.survey.hooks.is_empty(),
            held: plan.frozen.held.clone(),
            relocked: relocked.into_iter().cloned().collect(),
            dismissed: dismissed.cloned().collect(),
            claims: claims.chain(&whole.claims).cloned().collect(),
            untested: whole.untested.clone(),
            grounds: reviewers::grounds(plan, works),
            new_at_root: strays::new_at_root(built, plan),
            left_out: left_out.into_iter().cloned().collect(),
            unexplained_locks: strays::unexplained_locks(built, &run.job.config.project),
            reach: plan.reach(),
            stack: plan.stack.clone(),
            repository: repositories.find(|name| run.job.route.own_names.contains(name)),
            reviews_owed: reviewed(ReviewTime::AfterMerge),
            unreviewed: reviewed(ReviewTime::None),
            ..LandNotices::default()
        }
    }
}
