//! A pull request for each slice.
//!
//! The change passes the land gate as a whole. Each slice is then proved on its own base and
//! committed there, and only when all of them hold does any leave the machine.
//!
//! | file | has |
//! | --- | --- |
//! | `layout` | which pull request stands on which, how far each goes, and in what order |
//! | `part` | the plan under which one slice is proved by itself |
//! | `open` | the pushes and the pull requests, with one question for each of the two |
//! | `merge` | taking them to their cutpoints in order, and what a merge changes for the rest |

mod layout;
mod merge;
mod open;
mod part;

use std::collections::BTreeSet;

use futures_util::FutureExt;
use munjigi_protocol::{BuildNote, Landed, SavedLanding, Shipment, SliceId, StackEntry, Stage};

pub(crate) use self::layout::layout;
use super::parts::RepoPart;
use crate::Halt;
use crate::build::{Plan, SliceWork};
use crate::land;
use crate::shared::Run;

struct Stack<'a> {
    run: &'a Run<'a>,
    plan: &'a Plan<'a>,
    part: &'a RepoPart,
    works: &'a mut [SliceWork],
    /// In the order of merging.
    members: Vec<Member>,
}

struct Member {
    entry: StackEntry,
    /// Its parent's index among the members.
    parent: Option<usize>,
    landed: Landed,
    shipment: Shipment,
    /// The other slices whose work is in its base.
    beneath: BTreeSet<SliceId>,
}

/// Proves each slice of an approved change on its own base, and commits it on a branch of its own.
pub(super) async fn commit_each(
    plan: &Plan<'_>,
    works: &mut [SliceWork],
) -> Result<Vec<SavedLanding>, Halt> {
    let Some(root) = works.first().map(|first| first.base.clone()) else { return Ok(Vec::new()) };
    let mut landings = Vec::<SavedLanding>::new();
    for entry in &plan.stack {
        let parent = entry.parent.as_ref().and_then(|id| landing_of(&landings, id));
        let base = parent.map_or(&root, |it| &it.commit).clone();
        let commit = async |plan: &Plan<'_>, works: &mut [SliceWork]| {
            land::commit_slice(plan, works, base).boxed_local().await
        };
        let landed = part::alone(plan, works, entry, &ancestors(plan, entry), commit).await?;
        landings.push(SavedLanding { slices: vec![entry.slice.clone()], landed });
    }
    let note = BuildNote::Stacked { landings: landings.clone() };
    plan.run.note_build(plan.run.attempt("stack"), note)?;
    Ok(landings)
}

/// Takes each slice as far as it may go. Gives how far that was, and the slices that a failed Apply
/// has stopped.
pub(super) async fn deliver(
    plan: &Plan<'_>,
    part: &RepoPart,
    works: &mut [SliceWork],
    landings: &[SavedLanding],
) -> Result<(Vec<Shipment>, Vec<SliceId>), Halt> {
    let member = |entry: &StackEntry| {
        let landed = landing_of(landings, &entry.slice)?.clone();
        let shipment = Shipment {
            repository: part.repository.clone(),
            slices: vec![entry.slice.clone()],
            branch: landed.branch.clone(),
            commits: landed.commits.clone(),
            is_merged: plan.run.saved.borrow().merged.contains(&entry.slice),
            in_stack: Some(entry.clone()),
            ..Shipment::default()
        };
        let parent = plan.stack.iter().position(|it| Some(&it.slice) == entry.parent.as_ref());
        let beneath = ancestors(plan, entry);
        Some(Member { entry: entry.clone(), parent, landed, shipment, beneath })
    };
    let members = plan.stack.iter().map(member).collect::<Option<_>>();
    let members =
        members.ok_or_else(|| Halt::Failed("a slice of the stack has no commit".into()))?;
    let mut stack = Stack { run: plan.run, plan, part, works, members };
    stack.run.enter(Stage::Delivery)?;
    stack.push().boxed_local().await?;
    stack.open().boxed_local().await?;
    let parked = stack.merge_in_order().boxed_local().await?;
    Ok((stack.members.into_iter().map(|member| member.shipment).collect(), parked))
}

impl Stack<'_> {
    /// Logs how far a member has come, for `status` and the pages.
    fn note(&self, at: usize) -> Result<(), Halt> {
        let shipment = self.members[at].shipment.clone().into();
        self.run.note_build(self.run.attempt("stack"), BuildNote::Shipped(shipment))
    }

    /// The branch that all the slices are to end up in.
    fn target(&self) -> &String {
        self.run.job.route.target.as_ref().unwrap_or(&self.run.job.branch)
    }

    /// The member that this one stands on, until that is merged.
    fn open_parent(&self, at: usize) -> Option<&Member> {
        Some(&self.members[self.members[at].parent?]).filter(|it| !it.shipment.is_merged)
    }

    /// A pull request can only be for a branch of the repository that it is opened in. So those from
    /// a fork are all for the target, and show their parents' commits until those are merged.
    fn base_branch(&self, at: usize) -> &String {
        let parent = self.open_parent(at).filter(|_| !self.is_from_fork());
        parent.map_or(self.target(), |it| &it.landed.branch)
    }

    fn is_from_fork(&self) -> bool {
        self.run.remote().is_some_and(|it| it.upstream.is_some())
    }

    /// Whether merging this member leaves nothing of the design to do.
    fn completes(&self, at: usize) -> bool {
        let is_all_here = self.part.later.is_empty() && self.plan.frozen.held.is_empty();
        is_all_here && self.members[at].beneath.len() + 1 == self.members.len()
    }
}

fn landing_of<'a>(landings: &'a [SavedLanding], slice: &SliceId) -> Option<&'a Landed> {
    landings.iter().find(|it| it.slices.contains(slice)).map(|it| &it.landed)
}

fn ancestors(plan: &Plan<'_>, entry: &StackEntry) -> BTreeSet<SliceId> {
    let (mut found, mut next) = (BTreeSet::new(), entry.parent.as_ref());
    // A parent comes before its children.
    for earlier in plan.stack.iter().rev() {
        if next == Some(&earlier.slice) {
            found.insert(earlier.slice.clone());
            next = earlier.parent.as_ref();
        }
    }
    found
}
