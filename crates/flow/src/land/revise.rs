//! One more commit for an open pull request. Nothing is forced, so it goes on top of what has been
//! pushed, and its receipt is for the whole change.

use futures_util::FutureExt;
use munjigi_protocol::step::{MakeRevision, NewCommit};
use munjigi_protocol::{Commit, Landed};

use super::LandStage;
use super::prove::Proved;
use crate::Halt;
use crate::build::{Plan, SliceWork};

pub(crate) struct Revision<'a> {
    pub(crate) url: &'a str,
    /// The change as munjigi pushed it last.
    pub(crate) pushed: &'a Landed,
    /// The tip of the pull request's branch, to which someone else may have added.
    pub(crate) head: &'a Commit,
    pub(crate) base: &'a Commit,
}

impl Revision<'_> {
    /// Takes the slices through the final checks and the land gate. Gives the change with its new
    /// commit, on a branch of its own, or `None` if the pull request has just that already.
    pub(crate) async fn commit(
        &self,
        plan: &Plan<'_>,
        works: &mut [SliceWork],
    ) -> Result<Option<Landed>, Halt> {
        let run = plan.run;
        let mut stage = LandStage::on(plan, works, self.base.clone());
        stage.revision = Some(self);
        let (mut proved, proof, _) = stage.until_approved().boxed_local().await?;
        let Landed { base, commit, .. } = self.pushed;
        if (base, commit) == (self.base, self.head) && commit.tree == proved.change.tree {
            return Ok(None);
        }
        let mut landed = self.pushed.clone();
        let (commit, branch) = (proved.commits.remove(0), run.new_branch("revision"));
        landed.subjects.push(subject(&commit).to_owned());
        (landed.base, landed.branch) = (self.base.clone(), branch.clone());
        let (head, base) = (self.head.id.clone(), self.base.clone());
        let make = MakeRevision { head, base, commit, proof, branch };
        landed.commit = run.step(stage.key.join("commit"), make).await?;
        landed.commits.push(landed.commit.id.clone());
        Ok(Some(landed))
    }

    /// The one commit that takes the place of those of the slices. A builder that has mended
    /// something has been asked for a new message.
    pub(super) fn commit_of(&self, proved: &Proved) -> NewCommit {
        let is_new = |it: &&NewCommit| self.pushed.subjects.iter().all(|old| old != subject(it));
        let mended = proved.commits.iter().find(is_new).or(proved.commits.last());
        let message = match mended {
            _ if *self.base != self.pushed.base => {
                format!("Merge commit '{}' into {}\n", self.base.id.short(), self.pushed.branch)
            }
            mended => mended.map(|it| it.message.clone()).unwrap_or_default(),
        };
        NewCommit { tree: proved.change.tree.clone(), message }
    }
}

fn subject(commit: &NewCommit) -> &str {
    commit.message.lines().next().unwrap_or_default()
}
