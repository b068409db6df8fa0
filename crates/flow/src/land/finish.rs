//! Doing what the person approved.

use munjigi_model::{Choice, Commit, Ending, Landing, Obstacle, Proof, StepKey, Topic};

use super::prove::Proved;
use crate::build::Work;
use crate::run::{Ground, Run};
use crate::{Halt, Steps};

/// How often the branch may move between the final checks and landing before the person is asked.
const LOST_RACES: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Commit,
    /// To the files of the checkout.
    Apply,
    Keep,
}

/// The commits are made in any case, for their receipt. `None` when the ground has moved.
pub(super) async fn finish(
    run: &Run<'_, impl Steps>,
    works: &[Work<'_>],
    key: &StepKey,
    proved: &Proved,
    proof: &Proof,
    mut way: Way,
) -> Result<Option<Ending>, Halt> {
    let (kept, branch) = (run.new_branch("result"), run.job.branch.clone());
    let Ground { tip, commit: base } = &proved.ground;
    let ids = run.steps.commit(key.join("commit"), base, &proved.commits, proof, &kept).await?;
    let last = ids.last().unwrap_or(&base.id).clone();
    let commit = Commit { id: last, tree: proved.change.tree.clone() };
    let shared = [run.change_branch(), run.snapshot_branch()];
    let spent: Vec<_> = works.iter().flat_map(Work::branches).chain(shared).collect();

    while way != Way::Keep {
        let key = run.attempt(key.join("try").as_str());
        let landing = match way {
            Way::Apply => run.steps.apply(key.clone(), tip, base, &commit, &spent).await?,
            _ => run.steps.land(key.clone(), base, &commit, &spent).await?,
        };
        // A snapshot can take in what the person has changed since.
        let has_moved = landing == Landing::BranchMoved
            || (matches!(landing, Landing::Obstructed(Obstacle::Changed(_)))
                && base != tip
                && run.take_snapshot(key.join("snapshot"), tip.clone()).await? != proved.ground);
        let topic = match landing {
            Landing::Landed if way == Way::Apply => {
                return Ok(Some(Ending::Applied { branch: kept }));
            }
            Landing::Landed => return Ok(Some(Ending::Landed { branch, commits: ids })),
            _ if has_moved && !run.count("lost races").is_multiple_of(LOST_RACES) => {
                return Ok(None);
            }
            Landing::BranchMoved => Topic::BranchKeepsMoving { branch: branch.clone() },
            Landing::Obstructed(obstacle) => {
                let (branch, base, commit) = (branch.clone(), base.clone(), commit.clone());
                Topic::Obstructed { branch, base, commit, obstacle }
            }
        };
        if run.ask(key.join("question"), topic, [Choice::Retry, Choice::Keep]).await?.choice
            == Choice::Keep
        {
            way = Way::Keep;
        }
    }
    Ok(Some(Ending::Kept { branch: kept }))
}
