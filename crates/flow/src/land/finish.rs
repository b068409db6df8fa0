//! Making the commits and putting them where the person approved.

use munjigi_protocol::step::{Apply, Land, MakeCommits};
use munjigi_protocol::{Choice, Commit, Ending, Landed, Landing, Obstacle, Proof, Reach, Topic};

use super::LandStage;
use super::prove::Proved;
use crate::Halt;
use crate::build::SliceWork;
use crate::shared::Base;

/// How often the branch may move between the final checks and landing before the person is asked.
const LOST_RACES: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    Commit,
    /// The files of the checkout, uncommitted.
    Apply,
    Keep,
}

impl LandStage<'_> {
    /// The commits are made for every destination, since they carry the receipt. `None` when the
    /// base has moved, so the change must be proved again.
    pub(super) async fn finish(
        &self,
        proved: &Proved,
        proof: Proof,
        destination: Destination,
    ) -> Result<Option<Landed>, Halt> {
        let (run, Base { tip, commit: base }) = (self.run, &proved.base);
        let (result, branch) = (run.new_branch("result"), run.job.branch.clone());
        let (parent, commits) = (base.clone(), proved.commits.clone());
        let make = MakeCommits { parent, commits, proof, branch: result.clone() };
        let ids = run.step(self.key.join("commit"), make).await?;
        let last = ids.last().unwrap_or(&base.id).clone();
        let commit = Commit { id: last, tree: proved.change.tree.clone() };
        let subjects = proved.commits.iter().filter_map(|it| it.message.lines().next());
        // A change that goes further than a commit is delivered from a branch of its own.
        let is_delivered_apart = destination == Destination::Commit
            && self.plan.reach() > Reach::Commit
            && run.job.route.pull_request.is_none();
        let kept = Landed {
            ending: Ending::Kept { branch: result.clone() },
            base: base.clone(),
            commit: commit.clone(),
            subjects: subjects.map(String::from).collect(),
            commits: ids.clone(),
            branch: result.clone(),
            may_go_on: is_delivered_apart,
        };
        self.write_back_design(Some(base).filter(|_| destination != Destination::Keep)).await?;
        if is_delivered_apart || destination == Destination::Keep {
            return Ok(Some(kept));
        }

        let shared = [run.change_branch(), run.snapshot_branch(), run.mixed_branch()];
        let spent = self.works.iter().flat_map(SliceWork::branches).chain(shared).collect();
        let land = Land { from: base.clone(), to: commit.clone(), spent };
        loop {
            let (key, change) = (run.next_try(&self.key), land.clone());
            let landing = match destination {
                Destination::Apply => {
                    run.step(key.clone(), Apply { tip: tip.clone(), change }).await?
                }
                _ => run.step(key.clone(), change).await?,
            };
            // If the person has changed their uncommitted files, a new snapshot gives a new base.
            let has_moved = landing == Landing::BranchMoved
                || (matches!(landing, Landing::Obstructed(Obstacle::Changed(_)))
                    && base != tip
                    && run.take_snapshot(key.join("snapshot"), tip.clone()).await? != proved.base);
            let topic = match landing {
                Landing::Landed if destination == Destination::Apply => {
                    return Ok(Some(Landed { ending: Ending::Applied { branch: result }, ..kept }));
                }
                Landing::Landed => {
                    let ending = Ending::Landed { branch: branch.clone(), commits: ids };
                    return Ok(Some(Landed { ending, branch, may_go_on: true, ..kept }));
                }
                _ if has_moved && !run.count("lost races").is_multiple_of(LOST_RACES) => {
                    return Ok(None);
                }
                Landing::BranchMoved => Topic::BranchKeepsMoving { branch: branch.clone() },
                Landing::Obstructed(obstacle) => {
                    let (branch, base, commit) = (branch.clone(), base.clone(), commit.clone());
                    Topic::Obstructed { branch, base, commit, obstacle }
                }
            };
            if run.ask(key.join("question"), topic).await?.choice == Choice::Keep {
                return Ok(Some(kept));
            }
        }
    }
}
