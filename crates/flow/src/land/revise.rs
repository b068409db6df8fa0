//! One more commit for an open pull request. Nothing is forced, so it goes on top of what has been
//! pushed, and its receipt is for the whole change.

use futures_util::FutureExt;
use munjigi_protocol::step::{MakeRevision, NewCommit};
use munjigi_protocol::{Commit, Landed};

use super::prove::Proved;
use super::{LandStage, message};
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
        let told = stage.works.iter().map(|work| stage.message_of(work));
        landed.subjects.extend(told.filter_map(|it| it.lines().next().map(String::from)));
        (landed.base, landed.branch) = (self.base.clone(), branch.clone());
        let (head, base) = (self.head.id.clone(), self.base.clone());
        let make = MakeRevision { head, base, commit, proof, branch };
        landed.commit = run.step(stage.key.join("commit"), make).await?;
        landed.commits.push(landed.commit.id.clone());
        Ok(Some(landed))
    }

    pub(super) fn pushed_by_others(&self) -> Option<&Commit> {
        Some(self.head).filter(|head| **head != self.pushed.commit)
    }

    /// The one commit that takes the place of those of the slices. A builder that has mended
    /// something has been asked for a new message.
    pub(super) fn commit_of(&self, plan: &Plan<'_>, proved: &Proved) -> NewCommit {
        let is_new = |it: &&NewCommit| self.pushed.subjects.iter().all(|old| old != subject(it));
        let message = match proved.commits.iter().find(is_new) {
            _ if self.pushed_by_others().is_some() => message::of_chore(
                plan,
                &format!("Take in the commits up to {}", self.head.id.short()),
            ),
            _ if *self.base != self.pushed.base => {
                format!("Merge commit '{}' into {}\n", self.base.id.short(), self.pushed.branch)
            }
            Some(mended) => mended.message.clone(),
            None => message::of_chore(plan, "Revise the pull request"),
        };
        NewCommit { tree: proved.change.tree.clone(), message }
    }
}

fn subject(commit: &NewCommit) -> &str {
    commit.message.lines().next().unwrap_or_default()
}
