//! Adding a commit to the pull request, through the same checks, review and gates as its first.

use futures_util::FutureExt;
use munjigi_protocol::step::FastForward;
use munjigi_protocol::{
    Act, Choice, Landed, Patience, PullNote, SavedLanding, Stage, Standing, Topic,
};

use super::{Fate, Progress, Watcher};
use crate::Halt;
use crate::build::SliceWork;
use crate::deliver::publish;
use crate::land::Revision;
use crate::shared::Feedback;

impl Watcher<'_> {
    /// Puts the slices on the base, gives each item of `feedback` to the builder of the slice with
    /// that index, and pushes what comes of it.
    pub(super) async fn revise(&mut self, feedback: Vec<(usize, Vec<Feedback>)>) -> Progress {
        let Self { run, plan, .. } = *self;
        self.is_revising = true;
        self.note(PullNote::Revising { slices: plan.slice_ids() })?;
        run.checks.latest_base.replace(Some(self.base.clone()));
        self.restore().await?;
        for (index, feedback) in feedback {
            plan.stack(self.works, &self.base).await?;
            self.works[index].under(plan).rework(feedback).boxed_local().await?;
        }
        let (url, pushed) = (&self.pull.url, &self.pull.landed);
        let revision = Revision { url, pushed, head: &self.head, base: &self.base };
        let revised = revision.commit(plan, self.works).boxed_local().await?;
        run.enter(Stage::Delivery)?;
        let Some(revised) = revised else {
            self.is_revising = false;
            return self.note(PullNote::Unchanged { slices: plan.slice_ids() }).map(|()| None);
        };
        self.push(revised).await
    }

    /// A checkpoint keeps the slices' files and no verdict on them, so they are judged once more
    /// before anything is added.
    pub(super) async fn restore(&mut self) -> Result<(), Halt> {
        if self.works.iter().any(SliceWork::is_unrestored) {
            self.plan.build(self.works, &self.base).boxed_local().await?;
        }
        Ok(())
    }

    async fn push(&mut self, revised: Landed) -> Progress {
        let run = self.run;
        let act = Act::Push { own_commits: 0, leaks: Vec::new() };
        let (publication, first) = (self.publication(&revised.commit, act), run.attempt("publish"));
        let gate = run.ask(first.join("gate"), Topic::Publish(publication.clone()));
        if gate.await?.choice != Choice::Approve {
            return Ok(Some(Fate::Left));
        }
        loop {
            // Hours may have passed at the gates.
            match self.look(Patience::Glance).await? {
                Standing::Merged => {
                    self.note(PullNote::MergedWithout { branch: revised.branch })?;
                    return Ok(Some(Fate::Merged));
                }
                Standing::Pushed { head, .. } if head == revised.commit => break,
                Standing::Pushed { .. } => return Ok(None),
                held @ Standing::Held(_) => {
                    if let Some(fate) = self.act_on(held).boxed_local().await? {
                        return Ok(Some(fate));
                    }
                    continue;
                }
                _ => {}
            }
            let key = run.next_try(&first);
            let Err(reason) = publish::attempt(run, &key, &publication).await? else { break };
            if !publish::asks_for_retry(run, &key, &publication, reason).await? {
                return Ok(Some(Fate::Left));
            }
        }

        let (from, to) = (self.pull.landed.commit.clone(), revised.commit.clone());
        let (branch, spent) = (self.pull.landed.branch.clone(), revised.branch.clone());
        self.pull.landed = Landed { branch: branch.clone(), ..revised };
        let saved =
            SavedLanding { slices: self.plan.slice_ids(), landed: self.pull.landed.clone() };
        self.note(PullNote::Revised(saved.into()))?;
        (self.head, self.is_revising, self.has_waited) = (to.clone(), false, false);
        self.failures.accepted.clear();
        run.step(first.join("local"), FastForward { branch, from, to, spent }).await?;
        Ok(None)
    }
}
