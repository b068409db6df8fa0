//! What the land gate shows.

use munjigi_model::{LandGate, Leak, StepKey};

use super::Proved;
use crate::build::Plan;
use crate::build::red::{Observed, Slices};
use crate::run::Run;
use crate::{Halt, NewCommit, Steps, checks, excerpt};

pub(super) async fn describe(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    slices: &Slices<'_>,
    key: &StepKey,
    proved: &Proved,
    commits: &[NewCommit],
    leaks: Vec<Leak>,
) -> Result<LandGate, Halt> {
    let diff = run.steps.diff(key.join("diff"), &proved.tip, &proved.change).await?;
    // The person has read the design already, so its file is listed but not printed again.
    let head = slices.works.last().map_or(&proved.change, |last| &last.head);
    let built = run.steps.diff(key.join("built"), &proved.tip, head).await?;
    let is_part = built.changes.iter().all(|change| diff.changes.contains(change));
    let patch = run.text(if is_part { &built.patch } else { &diff.patch }).await?;
    let works = || slices.works.iter();
    let before = || works().map(|work| &work.before).chain([&slices.unowned]);
    Ok(LandGate {
        branch: run.job.branch.clone(),
        base: proved.tip.clone(),
        commit: proved.change.clone(),
        patch: excerpt::of_patch(&patch),
        diff,
        messages: commits.iter().map(|commit| commit.message.clone()).collect(),
        checks: proved.evidence.clone(),
        seen_red: before().flat_map(|seen| &seen.red).map(|red| red.check.clone()).collect(),
        taken_for_red: before().flat_map(Observed::taken_for_red).collect(),
        judged: checks::judged(&plan.design().checks),
        waived: plan.waived.clone(),
        extra_files: works().flat_map(|work| work.extra_files().cloned()).collect(),
        findings: works().flat_map(|work| work.findings.open.clone()).collect(),
        overruled: works().filter(|work| work.overruled).map(|w| w.slice.id.clone()).collect(),
        leaks,
    })
}
