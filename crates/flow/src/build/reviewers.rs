//! A slice's reviewers: one, or in a team up to four, each with a lens and blind to the others.

use munjigi_facets::{Brief, Prompt};
use munjigi_model::{Commit, Diff, Lens, Player, RepoPath, Risk, Role, StepKey};
use serde_json::json;

use super::{Plan, Work};
use crate::answers::review::Judgement;
use crate::consult::{self, Call};
use crate::run::Run;
use crate::team::words::is_security_heading;
use crate::{Halt, Steps, excerpt, lenses, review};

/// Has `tree` reviewed for `diff`, and says whether that came to an end before the person broke in.
pub(crate) async fn review(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &mut Work,
    key: &StepKey,
    tree: &Commit,
    diff: &Diff,
) -> Result<bool, Halt> {
    let patch = run.text(&diff.patch).await?;
    if run.is_team() {
        // A lens that has been opened stays, since its findings must be seen to be mended.
        work.lenses.extend(by_risk(run, plan, work, diff, &patch));
    }
    let lenses: Vec<_> =
        if run.is_team() { work.lenses.iter().copied().map(Some).collect() } else { vec![None] };
    let calls = (1..).zip(&lenses).map(|(number, lens)| {
        let task = task(run, plan, work, diff, &patch, *lens);
        let mut call = plan.reading(Role::Reviewer, &work.slice, tree, task);
        call.files.extend(diff.paths().filter_map(|path| RepoPath::parse(path).ok()));
        call.player = lens.map(|lens| Player::named(lenses::reviewer(lens), number));
        consult(run, call, key.join("review"), *lens, [&work.base, tree])
    });
    let judgements: Option<Vec<_>> = run.steps.all(calls.collect()).await?.into_iter().collect();
    let Some(judgements) = judgements else { return Ok(false) };
    work.reviewers = lenses.iter().copied().map(name).collect();
    for (lens, judgement) in lenses.into_iter().zip(judgements) {
        work.findings.review(run, key, Role::Reviewer, lens, judgement).await?;
    }
    Ok(true)
}

fn name(lens: Option<Lens>) -> String {
    lens.map_or(Role::Reviewer.to_string(), lenses::reviewer)
}

async fn consult(
    run: &Run<'_, impl Steps>,
    mut call: Call,
    key: StepKey,
    lens: Option<Lens>,
    trees: [&Commit; 2],
) -> Result<Option<Judgement>, Halt> {
    let Some(lens) = lens else { return call.answer_unless_steered(run, key, consult::any).await };
    let examine =
        async |key: &StepKey, it: &Judgement| review::inadmissible(run, key, it, trees).await;
    call.examined_unless_steered(run, &key.join(lens), consult::any, examine).await
}

fn task(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &Work,
    diff: &Diff,
    patch: &str,
    lens: Option<Lens>,
) -> Brief {
    let untouched = work.slice.files.iter().filter(|file| !diff.paths().any(|p| file.covers(p)));
    let is_first = lens.is_none_or(|lens| lens == Lens::Correctness);
    Prompt::Reviewer.with(json!({
        "slice": work.slice.id,
        "lens": lens,
        "others": work.lenses.iter().filter(|other| Some(**other) != lens).collect::<Vec<_>>(),
        "design": plan.frozen.text,
        "notes": work.notes,
        "judged": if is_first { plan.judged_with(&work.slice) } else { Vec::new() },
        "untouched": untouched.collect::<Vec<_>>(),
        "edited_tests": Vec::from_iter(diff.changes.iter().filter(|it| work.is_edited_test(run, it)).map(|it| &it.path)),
        "red": work.red(plan),
        "green": work.green,
        "account": work.builder.account,
        "patch": excerpt::of_patch(patch),
        "earlier": work.findings.through(lens),
        "dismissed": work.findings.dismissed.iter().filter(|it| it.lens == lens).collect::<Vec<_>>(),
        "language": run.language(),
        "survey": run.survey,
    }))
}

fn by_risk(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    work: &Work,
    diff: &Diff,
    patch: &str,
) -> Vec<Lens> {
    let (slice, rigour) = (&work.slice, run.rigour.borrow());
    let has = |risks: &[Risk]| rigour.risks.iter().any(|risk| risks.contains(risk));
    let reaches_out = !slice.permissions.is_empty() || slice.apply.is_some();
    let is_exposed = has(&[Risk::Auth, Risk::OutsideService])
        || reaches_out
        || plan.frozen.text.lines().any(is_security_heading);
    let is_built_on = plan.order.iter().any(|other| other.after.contains(&slice.id));
    let is_contract =
        has(&[Risk::SharedContract, Risk::PublicApi, Risk::DatabaseSchema]) || is_built_on;
    let by_design = [
        (Lens::Security, is_exposed),
        (Lens::Design, is_contract),
        (Lens::EdgeCases, has(&[Risk::Concurrency])),
    ];
    let by_design = by_design.into_iter().filter(|(_, is_due)| *is_due).map(|(lens, _)| lens);
    lenses::by_diff(&run.job.config.project, diff, patch).into_iter().chain(by_design).collect()
}
