//! Proving the finished change, the land gate, and landing.

mod gate;
mod message;
mod receipt;

use munjigi_model::{
    Choice, Commit, Ending, Evidence, Hash, Landing, Leak, Note, Proof, Stage, StepKey, Topic,
};

pub(crate) use self::message::examples_of_convention;
use crate::build::red::Slices;
use crate::build::{self, Plan, Work};
use crate::checks::{self, Runnable};
use crate::feedback::Feedback;
use crate::run::Run;
use crate::{Halt, Leave, NewCommit, Steps};

/// How often the branch may move between the final checks and landing before the person is asked.
const LOST_RACES: u32 = 5;

/// A tree that passed every check, and the commit that it would land on.
struct Proved {
    tip: Commit,
    change: Commit,
    evidence: Vec<Evidence>,
}

pub(crate) async fn land<'a>(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'a>,
    slices: &mut Slices<'a>,
) -> Result<Ending, Leave> {
    let mut approved: Option<Hash> = None;
    let mut with_design = true;
    let mut harmless = Vec::new();
    loop {
        let key = run.attempt("land");
        let Some(proved) = prove(run, plan, &mut slices.works, &key, &mut with_design).await?
        else {
            continue;
        };
        let commits = commits(run, plan, &slices.works, &proved.change);
        let leaks = run.steps.leaks(key.join("leaks"), &proved.tip, &commits).await?;
        if !settle_leaks(run, plan, &mut slices.works, &key, &leaks, &mut harmless).await? {
            continue;
        }
        let shown = gate::describe(run, plan, slices, &key, &proved, &commits, leaks).await?;
        let proof = receipt::proof(plan, &shown);

        // An approval outlasts a move of the branch only if the diff is the same to the byte.
        let (fingerprint, mut keep) = (shown.diff.fingerprint(), false);
        if approved.as_ref() != Some(&fingerprint) {
            let options = [vec![Choice::Approve, Choice::Keep], send_back(&slices.works)].concat();
            let answer = run.ask(key.join("gate"), Topic::Land(shown), options).await?;
            match answer.choice {
                Choice::Approve => approved = Some(fingerprint),
                Choice::Keep => keep = true,
                choice => {
                    let feedback = answer.note.map(Feedback::Person).into_iter().collect();
                    build::rework(run, plan, chosen(&mut slices.works, &choice), feedback).await?;
                    continue;
                }
            }
        }
        if let Some(ending) =
            finish(run, &slices.works, &key, &proved, &commits, &proof, keep).await?
        {
            return Ok(ending);
        }
    }
}

/// Runs every check on the very tree that would land. `None` when something had to be mended.
async fn prove<'a>(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'a>,
    works: &mut [Work<'a>],
    key: &StepKey,
    with_design: &mut bool,
) -> Result<Option<Proved>, Leave> {
    let tip = run.steps.tip(key.join("tip")).await?;
    if works.first().is_some_and(|first| first.base != tip) {
        let branch = run.job.branch.clone();
        run.steps.note(key.join("moved"), Note::BranchMoved { branch }).await?;
    }
    build::stack(run, plan, works, &tip).await?;
    run.enter(Stage::Land).await?;

    let head = works.last().map_or(&tip, |last| &last.head).clone();
    let mut change = head.clone();
    if *with_design {
        let (design, branch) = (plan.frozen.named(), run.change_branch());
        change = run.steps.add_design(key.join("design"), &head, design, &branch).await?;
    }
    let evidence = checks::run_all(run, key, &plan.final_checks, &change).await?;
    let failed = checks::failed(&evidence);
    if failed.is_empty() {
        return Ok(Some(Proved { tip, change, evidence }));
    }
    if change != head && pass_on(run, plan, key, &failed, &head).await? {
        let topic = Topic::DesignBreaksChecks { failed };
        let answer = run.ask(key.join("failed"), topic, [Choice::Retry, Choice::Accept]).await?;
        *with_design = answer.choice != Choice::Accept;
    } else if let [only] = works {
        build::mend(run, plan, only, failed).await?;
    } else {
        let topic = Topic::FinalChecks { failed: failed.clone() };
        let options = [send_back(works), vec![Choice::Retry]].concat();
        let answer = run.ask(key.join("failed"), topic, options).await?;
        if answer.choice != Choice::Retry {
            let work = chosen(works, &answer.choice);
            work.notes.extend(answer.note);
            build::mend(run, plan, work, failed).await?;
        }
    }
    Ok(None)
}

/// Whether the change may go on as it is. `harmless` are the leaks that the person has let pass.
async fn settle_leaks<'a>(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'a>,
    works: &mut [Work<'a>],
    key: &StepKey,
    leaks: &[Leak],
    harmless: &mut Vec<String>,
) -> Result<bool, Leave> {
    let mut leaks = leaks.to_vec();
    leaks.retain(|leak| !harmless.contains(&leak.fingerprint));
    if leaks.is_empty() {
        return Ok(true);
    }
    let options = [send_back(works), vec![Choice::Accept]].concat();
    let topic = Topic::Secrets { leaks: leaks.clone() };
    let answer = run.ask(key.join("secrets"), topic, options).await?;
    if answer.choice == Choice::Accept {
        harmless.extend(leaks.into_iter().map(|leak| leak.fingerprint));
        return Ok(true);
    }
    let feedback = Feedback::Secrets(leaks).and_note(answer.note);
    build::rework(run, plan, chosen(works, &answer.choice), feedback).await?;
    Ok(false)
}

/// A formatter or a docs linter may object to the design file, which no builder can mend.
async fn pass_on(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    key: &StepKey,
    failed: &[Evidence],
    commit: &Commit,
) -> Result<bool, Halt> {
    let is_failed = |check: &&Runnable| failed.iter().any(|failure| failure.check == check.id);
    let again: Vec<_> = plan.final_checks.iter().filter(is_failed).cloned().collect();
    let evidence = checks::run_all(run, &key.join("without-design"), &again, commit).await?;
    Ok(checks::failed(&evidence).is_empty())
}

/// One for each slice. The last holds the design too, so its tree is the one that was proved.
fn commits(
    run: &Run<'_, impl Steps>,
    plan: &Plan<'_>,
    works: &[Work<'_>],
    change: &Commit,
) -> Vec<NewCommit> {
    let commit = |work: &Work<'_>| NewCommit {
        tree: work.head.tree.clone(),
        message: message::of_slice(&run.survey, plan, work),
    };
    let mut commits: Vec<_> = works.iter().map(commit).collect();
    if let Some(last) = commits.last_mut() {
        last.tree = change.tree.clone();
    }
    commits
}

/// Commits, and lands unless the person keeps the branch. `None` when the branch has moved.
async fn finish(
    run: &Run<'_, impl Steps>,
    works: &[Work<'_>],
    key: &StepKey,
    proved: &Proved,
    commits: &[NewCommit],
    proof: &Proof,
    keep: bool,
) -> Result<Option<Ending>, Halt> {
    let (kept, branch) = (run.new_branch("result"), run.job.branch.clone());
    let ids = run.steps.commit(key.join("commit"), &proved.tip, commits, proof, &kept).await?;
    let last = ids.last().unwrap_or(&proved.tip.id).clone();
    let commit = Commit { id: last, tree: proved.change.tree.clone() };
    let spent: Vec<_> =
        works.iter().flat_map(Work::branches).chain([run.change_branch()]).collect();

    let mut choice = if keep { Choice::Keep } else { Choice::Retry };
    while choice != Choice::Keep {
        let key = run.attempt(key.join("try").as_str());
        let topic = match run.steps.land(key.clone(), &proved.tip, &commit, &spent).await? {
            Landing::Landed => return Ok(Some(Ending::Landed { branch, commits: ids })),
            Landing::BranchMoved if !run.count("lost races").is_multiple_of(LOST_RACES) => {
                return Ok(None);
            }
            Landing::BranchMoved => Topic::BranchKeepsMoving { branch: branch.clone() },
            Landing::Obstructed(obstacle) => {
                let (branch, base, commit) = (branch.clone(), proved.tip.clone(), commit.clone());
                Topic::Obstructed { branch, base, commit, obstacle }
            }
        };
        choice = run.ask(key.join("question"), topic, [Choice::Retry, Choice::Keep]).await?.choice;
    }
    Ok(Some(Ending::Kept { branch: kept }))
}

fn send_back(works: &[Work<'_>]) -> Vec<Choice> {
    match works {
        [_] => vec![Choice::SendBack(None)],
        _ => works.iter().map(|work| Choice::SendBack(Some(work.slice.id.clone()))).collect(),
    }
}

fn chosen<'w, 'a>(works: &'w mut [Work<'a>], choice: &Choice) -> &'w mut Work<'a> {
    let index = send_back(works).iter().position(|option| option == choice);
    &mut works[index.unwrap_or(0)]
}
