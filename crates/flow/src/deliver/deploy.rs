//! Running the slices' Apply commands. None is run twice, and a failure stops the slices in its
//! blast radius.

use munjigi_design::{Applier, BlastRadius, Slice};
use munjigi_protocol::step::Deploy;
use munjigi_protocol::{Choice, Commit, Deployed, Shipment, SliceId, Topic};

use super::terms;
use crate::Halt;
use crate::build::Plan;
use crate::shared::{Run, excerpt};

enum Tried {
    Applied,
    Skipped,
    /// Holds the command's output, if munjigi saw it end.
    Failed(Option<String>),
}

/// What the failures at which the person has stopped hold back.
pub(super) struct Stopped {
    /// The slices whose Apply has failed, or is after one that has.
    pub(super) unapplied: Vec<SliceId>,
    /// The slices of later parts that are in a blast radius.
    pub(super) parked: Vec<SliceId>,
}

/// Runs the Apply commands that are due, except for slices that are after one of `unapplied`.
pub(super) async fn apply_all(
    plan: &Plan<'_>,
    later: &[(SliceId, bool)],
    unapplied: &[SliceId],
    commit: &Commit,
    shipment: &mut Shipment,
) -> Result<Stopped, Halt> {
    let run = plan.run;
    let is_in_place = |slice: &Slice| {
        shipment.is_merged || (shipment.is_landed && terms::named_reach(run, slice).is_none())
    };
    let mut open = plan.order.clone();
    let is_after = |slice: &mut &Slice| slice.after.iter().any(|id| unapplied.contains(id));
    let held_back = Vec::from_iter(open.extract_if(.., is_after));
    open.retain(|it| terms::may_apply(run, it) && is_in_place(it));
    let mut failures: Vec<(&Slice, Option<String>)> = Vec::new();
    let mut stopped: Vec<&Slice> = Vec::new();
    loop {
        let in_the_way = || failures.iter().map(|(slice, _)| slice).chain(&stopped);
        let is_free = |slice: &&Slice| {
            let waits = open.iter().chain(in_the_way()).any(|it| slice.after.contains(&it.id));
            !waits && !in_the_way().any(|failed| reaches(failed, &slice.id, true))
        };
        // The slices outside a failure's blast radius go on before the person is asked about it.
        if let Some(at) = open.iter().position(is_free) {
            let slice = open.remove(at);
            match try_once(run, slice, commit).await? {
                Tried::Applied => shipment.applied.push(slice.id.clone()),
                Tried::Skipped => {}
                Tried::Failed(output) => failures.push((slice, output)),
            }
            continue;
        }
        let Some((failed, output)) = failures.pop() else { break };
        let here = open.iter().map(|slice| (slice.id.clone(), true));
        let waiting = here.chain(later.iter().cloned());
        let parked = waiting.filter(|(id, is_here)| reaches(failed, id, *is_here));
        let parked = parked.map(|(id, _)| id).collect();
        let (slice, command) = (failed.id.clone(), command(failed));
        let key = run.attempt(&format!("deploy/{slice}"));
        match run.ask(key, Topic::DeployFailed { slice, command, output, parked }).await?.choice {
            Choice::Done => shipment.applied.push(failed.id.clone()),
            _ => stopped.push(failed),
        }
    }
    let with_apply = plan.order.iter().filter(|it| it.apply.is_some()).map(|it| it.id.clone());
    shipment.not_applied = with_apply.filter(|id| !shipment.applied.contains(id)).collect();
    let parked = later.iter().filter(|(id, here)| stopped.iter().any(|it| reaches(it, id, *here)));
    let parked = parked.map(|(id, _)| id.clone()).collect();
    let unapplied = stopped.iter().chain(&held_back).map(|it| it.id.clone()).collect();
    Ok(Stopped { unapplied, parked })
}

fn reaches(failed: &Slice, other: &SliceId, is_in_same_repository: bool) -> bool {
    match &failed.blast_radius {
        None | Some(BlastRadius::Repo) => is_in_same_repository,
        Some(BlastRadius::Run) => true,
        Some(BlastRadius::Slices(ids)) => ids.contains(other),
    }
}

fn command(slice: &Slice) -> String {
    slice.apply.as_ref().map(|apply| apply.command.clone()).unwrap_or_default()
}

async fn try_once(run: &Run<'_>, slice: &Slice, commit: &Commit) -> Result<Tried, Halt> {
    let (id, command) = (slice.id.clone(), command(slice));
    if let Some((_, has_succeeded)) = run.saved.borrow().deployed.iter().find(|it| it.0 == id) {
        return Ok(if *has_succeeded { Tried::Applied } else { Tried::Failed(None) });
    }
    let key = run.attempt(&format!("deploy/{id}"));
    if slice.apply.as_ref().is_some_and(|apply| apply.by == Applier::Person) {
        let topic = Topic::DeployByHand { slice: id, command };
        let answer = run.ask(key.join("by-hand"), topic).await?;
        return Ok(match answer.choice {
            Choice::Done => Tried::Applied,
            Choice::Skip => Tried::Skipped,
            _ => Tried::Failed(Some(answer.note.unwrap_or_default())),
        });
    }
    let topic = Topic::Deploy { slice: id, command: command.clone(), commit: commit.id.clone() };
    if run.ask(key.join("gate"), topic).await?.choice != Choice::Approve {
        return Ok(Tried::Skipped);
    }
    Ok(match run.step(key.join("run"), Deploy { command, commit: commit.clone() }).await? {
        Deployed::Ran(result) if result.exit.passed() => Tried::Applied,
        Deployed::Ran(result) => Tried::Failed(Some(excerpt::gist(&run.text(&result.output)?))),
        Deployed::Unknown => Tried::Failed(None),
    })
}
