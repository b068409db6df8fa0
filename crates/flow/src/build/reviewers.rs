//! A slice's reviewers: one, or in a team up to four, each with a lens and blind to the others.

use munjigi_design::is_security_heading;
use munjigi_facets::{Brief, Prompt};
use munjigi_protocol::step::Workspace;
use munjigi_protocol::{
    Commit, Diff, Grounds, Lens, Player, RepoPath, ReproductionOutcome, Role, StepKey, Topic,
};
use munjigi_text::shorten;
use serde_json::json;

use super::reproductions::Reproducer;
use super::rereading::{Reader, is_for_correctness};
use super::{Plan, SliceBuild, SliceWork, declared, strays};
use crate::Halt;
use crate::shared::agent::{self, findings, lenses};
use crate::shared::answers::review::{Judgement, RaisedFinding};
use crate::shared::{Call, Feedback, excerpt, steps};

/// How much of the builder's summary a reviewer is given.
const SUMMARY_CHARS: usize = 2000;

impl SliceBuild<'_> {
    /// Has the reviewers that are due read `diff` in `tree`. `false` if the person broke in.
    pub(super) async fn review(
        &mut self,
        key: &StepKey,
        tree: &Commit,
        diff: &Diff,
    ) -> Result<bool, Halt> {
        let patch = self.run.text(&diff.patch)?;
        let mut lenses = vec![None];
        if self.run.tier().review_lenses {
            // A lens that has been opened stays, since its findings must be seen to be mended.
            let by_diff = lenses::by_diff(&self.run.job.config.project, diff, &patch);
            let by_design = self.lenses_by_design();
            self.work.reviews.lenses.extend(by_diff.into_iter().chain(by_design));
            lenses = self.work.reviews.lenses.iter().copied().map(Some).collect();
        }
        let now = self.as_read_now(&self.work.base, tree);
        let readers = self.readers(key, &lenses, &now).await?;
        let calls = (1..).zip(&readers).map(|(number, reader)| {
            let (lens, task) = (reader.lens, self.task(tree, diff, &patch, reader, &readers));
            let mut call = self.reading(Role::Reviewer, tree, task);
            call.workspace = Workspace::Throwaway(tree.clone());
            call.grants = self.plan.throwaway_grants();
            call.feedback.extend(self.replies());
            let jobs = Some(self.work.failed_jobs.clone()).filter(|jobs| !jobs.is_empty());
            call.feedback.extend(jobs.map(Feedback::MendedJobs));
            call.files.extend(diff.paths().filter_map(|path| RepoPath::parse(path).ok()));
            call.player = lens.map(|lens| Player::named(lenses::reviewer(lens), number));
            let key = lens.map_or(key.join("review"), |lens| key.join("review").join(lens));
            self.judgement(call, key, tree)
        });
        let judgements: Option<Vec<_>> = steps::all(calls.collect()).await?.into_iter().collect();
        let Some(judgements) = judgements else { return Ok(false) };
        let reviews = &mut self.work.reviews;
        for (Reader { lens, .. }, judgement) in readers.into_iter().zip(judgements) {
            reviews.findings.review(self.run, key, Role::Reviewer, lens, judgement)?;
            reviews.read.insert(lens, now.clone());
        }
        let of_this_tree = reviews.read.iter().filter(|(_, last)| last.tree.tree == tree.tree);
        self.work.attempt.reviewers = of_this_tree.map(|(lens, _)| name(*lens)).collect();
        Ok(true)
    }

    /// Runs a review that was put off, on the merged tree. Only a follow-up can mend what it finds.
    pub(crate) async fn review_after_merge(&mut self, merged: &Commit) -> Result<(), Halt> {
        let key = loop {
            let key = self.next_key();
            let diff = self.diff(key.join("diff")).await?;
            if self.review(&key, merged, &diff).await? {
                break key;
            }
            self.run.steering.borrow_mut().start_over();
        };
        let (slice, findings) = (self.work.slice.id.clone(), self.work.reviews.findings.blocking());
        let is_passed = findings.is_empty();
        if !is_passed {
            self.run.ask(key.join("owed"), Topic::ReviewOwed { slice, findings }).await?;
        }
        self.reach_milestone(&key, !is_passed)
    }

    /// Gets a reviewer's judgement and runs the shell lines of its findings. If the line of a
    /// blocking finding passes, the reviewer is told so once, and its second answer stands.
    async fn judgement(
        &self,
        mut call: Call,
        key: StepKey,
        tree: &Commit,
    ) -> Result<Option<Judgement>, Halt> {
        let Self { run, work, .. } = self;
        let mut reproducer = Reproducer::new(run, tree);
        let admission = findings::Admission::default();
        let examine = async |key: &StepKey, it: &Judgement| match run.tier().cited_findings {
            true => admission.refusals(run, key, it, [&work.base, tree]).await,
            false => Ok(Vec::new()),
        };
        let is_in_doubt = |finding: &RaisedFinding| {
            let outcome = finding.reproduction.as_ref().map(|it| it.outcome);
            finding.severity.blocks() && outcome == Some(ReproductionOutcome::Passes)
        };
        for (key, is_final) in [(key.clone(), false), (key.join("reconsider"), true)] {
            let answer = call.examined_unless_steered(run, &key, agent::any, &examine).await?;
            let Some(mut judgement) = answer else { break };
            judgement.findings.retain(|finding| !work.reviews.findings.is_dismissed(finding));
            reproducer.try_each(&key, &mut judgement.findings).await?;
            if is_final || !judgement.findings.iter().any(is_in_doubt) {
                return Ok(Some(judgement));
            }
            call.feedback.retain(|item| !matches!(item, Feedback::SentBack(_)));
            call.feedback.push(Feedback::Unconfirmed(judgement.findings));
        }
        Ok(None)
    }

    fn task(
        &self,
        tree: &Commit,
        diff: &Diff,
        patch: &str,
        reader: &Reader,
        readers: &[Reader],
    ) -> Brief {
        let (Self { run, plan, work }, lens) = (self, reader.lens);
        let untouched = work.slice.files.iter().filter(|it| !diff.paths().any(|p| it.covers(p)));
        let others = readers.iter().map(|other| other.lens).filter(|other| *other != lens);
        let mut defects = run.saved.borrow().defects.clone();
        defects.retain(|defect| defect.slice.as_ref() == Some(&work.slice.id));
        let edited_tests = diff.changes.iter().filter(|change| work.is_edited_test(run, change));
        let dismissed = work.reviews.findings.dismissed.iter().filter(|it| it.lens == lens);
        let given = declared(&work.slice).chain(work.extra_files()).chain(&plan.frozen.spare);
        let added_tests = diff.paths().filter(|path| work.is_regression_test(path));
        let open_files = Vec::from_iter(given.map(RepoPath::as_str).chain(added_tests));
        let facts = json!({
            "lens": lens,
            "others": Vec::from_iter(others),
            "design": plan.frozen.text,
            "judged": if is_for_correctness(lens) { plan.judged_with(&work.slice) } else { Vec::new() },
            "files": if work.slice.files.is_empty() { Vec::new() } else { open_files },
            "untouched": Vec::from_iter(untouched),
            "edited_tests": Vec::from_iter(edited_tests.map(|change| &change.path)),
            "weakened": work.attempt.proof.assessment.weakened,
            "red": work.red(plan),
            // A review after the merge reads another tree than the one that these checks ran on.
            "green": Vec::from_iter(work.attempt.green.iter().filter(|it| it.tree == tree.tree)),
            "new_at_root": strays::new_at_root(diff, plan),
            "unexplained_locks": strays::unexplained_locks(diff, &run.job.config.project),
            "summary": shorten(work.builder.said.trim(), SUMMARY_CHARS),
            "why_no_test": work.why_no_test().map(|why| shorten(why, SUMMARY_CHARS)),
            "account": work.builder.account,
            "patch": excerpt::of_patch(patch),
            "since": reader.since.as_ref().map(|patch| json!({"base": work.base.id, "patch": patch})),
            "defects": defects,
            "earlier": work.reviews.findings.through(lens),
            "dismissed": Vec::from_iter(dismissed),
        });
        self.brief(Prompt::Reviewer, facts, &[])
    }

    fn lenses_by_design(&self) -> Vec<Lens> {
        let (slice, scope) = (&self.work.slice, self.run.scope.borrow());
        let reaches_out = !slice.permissions.is_empty() || slice.apply.is_some();
        let names_security = self.plan.frozen.text.lines().any(is_security_heading);
        let is_built_on = self.plan.order.iter().any(|other| other.after.contains(&slice.id));
        let security = (reaches_out || names_security).then_some(Lens::Security);
        lenses::by_risks(&scope.risks)
            .chain(security)
            .chain(is_built_on.then_some(Lens::Design))
            .collect()
    }
}

/// What each reviewer said of each slice as it was accepted.
pub(crate) fn grounds(plan: &Plan<'_>, works: &[SliceWork]) -> Vec<Grounds> {
    let reviewed = works.iter().filter(|work| plan.is_reviewed_first(&work.slice));
    let all = reviewed.flat_map(|work| {
        work.reviews.findings.grounds.iter().map(|(lens, text)| Grounds {
            slice: work.slice.id.clone(),
            reviewer: name(*lens),
            text: text.clone(),
        })
    });
    all.collect()
}

fn name(lens: Option<Lens>) -> String {
    lens.map_or(Role::Reviewer.to_string(), lenses::reviewer)
}
