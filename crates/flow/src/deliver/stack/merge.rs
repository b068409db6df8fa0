//! Taking a stack's pull requests to their cutpoints, one after the other.

use std::collections::BTreeMap;

use futures_util::FutureExt;
use munjigi_protocol::step::EditPull;
use munjigi_protocol::{Choice, PullEdit, Question, Setback, SliceId, Topic};

use super::open::mention;
use super::{Member, Stack, part};
use crate::Halt;
use crate::build::{Plan, SliceWork};
use crate::deliver::green::{self, Fate, Goal, OpenPull};
use crate::deliver::{self, publish};

/// What has been stopped along the way.
#[derive(Default)]
struct Stops {
    /// The members at which the person has stopped, and those that stand on them.
    left: Vec<usize>,
    /// Each slice in the blast radius of a failed Apply, with the slice whose Apply that is.
    parked: BTreeMap<SliceId, SliceId>,
    /// The slices whose Apply has failed, and those after them.
    unapplied: Vec<SliceId>,
}

impl Stack<'_> {
    /// Gives the slices that a failed Apply has stopped.
    pub(super) async fn merge_in_order(&mut self) -> Result<Vec<SliceId>, Halt> {
        let mut stops = Stops::default();
        for at in 0..self.members.len() {
            self.advance(at, &mut stops).boxed_local().await?;
            self.review_and_apply(at, &mut stops).boxed_local().await?;
        }
        Ok(stops.parked.into_keys().collect())
    }

    /// Takes one member's pull request as far as it may go.
    async fn advance(&mut self, at: usize, stops: &mut Stops) -> Result<(), Halt> {
        while let Some(url) = self.members[at].shipment.pull_request.clone() {
            let fate = self.see_through(at, url, stops).boxed_local().await?;
            self.note(at)?;
            let (Some(Fate::ParentMerged), Some(parent)) = (fate, self.members[at].parent) else {
                break;
            };
            self.advance(parent, stops).boxed_local().await?;
            stops.left.extend(self.open_parent(at).map(|_| at));
        }
        if self.members[at].shipment.is_merged {
            self.retarget_children(at, stops).await?;
        }
        Ok(())
    }

    /// The members that must be merged before this one: its parent, and those in its Merge after.
    pub(super) fn merged_before(&self, at: usize) -> impl Iterator<Item = usize> {
        let Member { entry, parent, .. } = &self.members[at];
        let named = Vec::from_iter(self.merge_after(&entry.slice));
        let is_first = move |it: &usize| {
            Some(*it) == *parent || named.contains(&&self.members[*it].entry.slice)
        };
        (0..self.members.len()).filter(is_first)
    }

    fn merge_after(&self, id: &SliceId) -> impl Iterator<Item = &SliceId> {
        let slice = self.plan.order.iter().find(|slice| slice.id == *id);
        slice.into_iter().flat_map(|slice| slice.merge_after.iter().flatten())
    }

    /// The slices that keep this member from being merged now.
    fn in_the_way(&self, at: usize, stops: &Stops) -> Vec<SliceId> {
        let id = &self.members[at].entry.slice;
        let earlier = self.merged_before(at).map(|it| &self.members[it]);
        let unmerged = earlier.filter(|it| !it.shipment.is_merged).map(|it| &it.entry.slice);
        let unbuilt = self.merge_after(id).filter(|it| self.plan.frozen.held.contains(it));
        unmerged.chain(unbuilt).chain(stops.parked.get(id)).cloned().collect()
    }

    async fn see_through(
        &mut self,
        at: usize,
        url: String,
        stops: &mut Stops,
    ) -> Result<Option<Fate>, Halt> {
        let Some(goal) = self.goal(at, stops) else { return Ok(None) };
        let parent = self.open_parent(at).and_then(|it| it.shipment.pull_request.clone());
        let (on, was_complete) =
            (self.open_parent(at).map(|it| it.landed.commit.clone()), self.completes(at));
        // It is about to be brought up to date, with its parent or with all that has been merged.
        self.members[at].beneath = match self.open_parent(at) {
            Some(parent) => parent.beneath.iter().chain([&parent.entry.slice]).cloned().collect(),
            None => {
                let merged = self.members.iter().filter(|it| it.shipment.is_merged);
                merged.map(|it| it.entry.slice.clone()).collect()
            }
        };
        let issue = self.run.job.route.issue.filter(|_| self.completes(at) && !was_complete);
        if let Some(issue) = issue {
            let (from, to) = (mention(issue, false), mention(issue, true));
            self.edit(&url, PullEdit::Opening { from, to }).await?;
        }

        let into = self.base_branch(at).clone();
        let is_for_target = into == *self.target();
        let base_was_merged = self.members[at].parent.is_some() && on.is_none();
        let Member { entry, landed, shipment, beneath, .. } = &mut self.members[at];
        let mut pull =
            OpenPull { url, into: Some(into), landed: landed.clone(), on, parent, base_was_merged };
        let see_through = async |plan: &Plan<'_>, works: &mut [SliceWork]| {
            green::see_through(plan, works, &mut pull, goal).boxed_local().await
        };
        let fate = part::alone(self.plan, self.works, entry, beneath, see_through).await?;
        // Someone may have merged it into its parent's branch, which delivers nothing yet.
        shipment.is_merged = fate == Fate::Merged && is_for_target;
        shipment.commits.clone_from(&pull.landed.commits);
        *landed = pull.landed;
        stops.left.extend((fate == Fate::Left).then_some(at));
        Ok(Some(fate))
    }

    /// `None` if there is nothing more to do for this member's pull request.
    fn goal(&mut self, at: usize, stops: &mut Stops) -> Option<Goal> {
        if stops.left.contains(&at) || self.members[at].shipment.is_merged {
            return None;
        }
        let Member { entry, parent, landed, .. } = &self.members[at];
        let mut goal = publish::goal(self.run, entry.reach);
        let waits_for = self.in_the_way(at, stops);
        let is_held_back = goal == Some(Goal::Merged) && !waits_for.is_empty();
        if parent.is_some_and(|parent| stops.left.contains(&parent)) {
            stops.left.push(at);
            goal = None;
        } else if is_held_back {
            goal = Some(Goal::Green);
        }
        let has_moved =
            |parent: &Member| parent.shipment.is_merged || parent.landed.commit != landed.base;
        let is_behind = parent.is_some_and(|parent| has_moved(&self.members[parent]));
        if is_held_back {
            self.members[at].shipment.waits_for = waits_for;
        }
        goal.or(is_behind.then_some(Goal::UpToDate))
    }

    /// Points the pull requests that were for a merged member's branch at the target. This is done
    /// at once, since GitHub closes them if someone deletes that branch first.
    async fn retarget_children(&self, merged: usize, stops: &mut Stops) -> Result<(), Halt> {
        let children = self.members.iter().enumerate().filter(|(_, it)| it.parent == Some(merged));
        for (at, child) in children.filter(|_| !self.is_from_fork()) {
            let Some(url) = &child.shipment.pull_request else { continue };
            let (from, to) = (self.members[merged].landed.branch.clone(), self.target().clone());
            if !self.edit(url, PullEdit::Base { from, to }).await? {
                stops.left.push(at);
            }
        }
        Ok(())
    }

    /// Says whether the edit was made. It was not if GitHub refuses, and the person stops.
    async fn edit(&self, url: &str, edit: PullEdit) -> Result<bool, Halt> {
        let (run, url) = (self.run, url.to_owned());
        let Some(remote) = run.remote().cloned() else { return Ok(false) };
        let step = EditPull { remote, url: url.clone(), edit };
        loop {
            let key = run.attempt("edit-pull");
            let Some(reason) = run.step(key.clone(), step.clone()).await? else { return Ok(true) };
            let topic = Topic::NotGreen { url: url.clone(), setback: Setback::Held(reason) };
            let question = Question::from(topic).among(&[Choice::Retry, Choice::Stop]);
            if run.ask(key.join("refused"), question).await?.choice == Choice::Stop {
                return Ok(false);
            }
        }
    }

    async fn review_and_apply(&mut self, at: usize, stops: &mut Stops) -> Result<(), Halt> {
        let rest = self.members[at + 1..].iter().map(|it| (it.entry.slice.clone(), true));
        let later = Vec::from_iter(rest.chain(self.part.later.iter().cloned()));
        let Member { entry, landed, shipment, beneath, .. } = &mut self.members[at];
        let (id, before) = (&entry.slice, shipment.clone());
        let finish = async |plan: &Plan<'_>, works: &mut [SliceWork]| {
            let commit = &landed.commit;
            deliver::review_and_apply(plan, works, &later, &stops.unapplied, commit, shipment).await
        };
        let stopped = part::alone(self.plan, self.works, entry, beneath, finish).await?;
        stops.unapplied.extend(stopped.unapplied);
        stops.parked.extend(stopped.parked.into_iter().map(|slice| (slice, id.clone())));
        if self.members[at].shipment == before { Ok(()) } else { self.note(at) }
    }
}
