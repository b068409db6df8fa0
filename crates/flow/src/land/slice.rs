//! The first commit of a slice that is delivered by itself.

use futures_util::FutureExt;
use munjigi_protocol::step::MakeCommits;
use munjigi_protocol::{Commit, Ending, Landed};

use super::LandStage;
use crate::Halt;
use crate::build::{Plan, SliceWork};

/// Proves the one slice of `plan` on `base`, and commits it there with a receipt of its own. The
/// person is asked only if it is no longer what they approved as a part of the whole.
pub(crate) async fn commit_slice(
    plan: &Plan<'_>,
    works: &mut [SliceWork],
    base: Commit,
) -> Result<Landed, Halt> {
    let (run, mut stage) = (plan.run, LandStage::on(plan, works, base.clone()));
    let (proved, proof, _) = stage.until_approved().boxed_local().await?;
    let branch = run.new_branch(&format!("pr-{}", plan.order[0].id));
    let subjects = proved.commits.iter().filter_map(|it| it.message.lines().next());
    let subjects = subjects.map(String::from).collect();
    let make = MakeCommits {
        parent: base.clone(),
        commits: proved.commits,
        proof,
        branch: branch.clone(),
    };
    let commits = run.step(stage.key.join("commit"), make).await?;
    let commit =
        Commit { id: commits.last().unwrap_or(&base.id).clone(), tree: proved.change.tree };
    let ending = Ending::Kept { branch: branch.clone() };
    Ok(Landed { ending, base, commit, subjects, commits, branch, may_go_on: true })
}
