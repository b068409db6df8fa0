//! The push, the pull request and the merge. Each has an approval of its own.

use futures_util::FutureExt;
use munjigi_policy::inert_words;
use munjigi_protocol::step::{CountUnpushed, Publish};
use munjigi_protocol::{
    Act, Choice, Gate, Landed, ObjectId, Publication, Published, Reach, Reason, Shipment, StepKey,
    Topic,
};
use munjigi_text::{one_line, shorten};

use super::green::{self, Fate, Goal, OpenPull};
use crate::Halt;
use crate::build::{Plan, SliceWork};
use crate::land::message;
use crate::shared::Run;

/// GitHub takes 65,536 characters, and the receipt needs room.
pub(super) const DESIGN_CHARS: usize = 50_000;

/// Takes the change as far as `reach`. `landed` gains the commits that its pull request comes to need.
pub(super) async fn publish(
    plan: &Plan<'_>,
    works: &mut [SliceWork],
    landed: &mut Landed,
    reach: Reach,
    shipment: &mut Shipment,
) -> Result<(), Halt> {
    let (run, route) = (plan.run, &plan.run.job.route);
    let into = route.target.as_ref().unwrap_or(&run.job.branch);
    open(plan, landed, into, reach, shipment).await?;
    let url = shipment.pull_request.clone().filter(|_| shipment.pushed_to.is_some());
    let Some(url) = url else { return Ok(()) };
    let into = route.pull_request.is_none().then(|| into.clone());
    let mut pull = OpenPull {
        url,
        into,
        landed: landed.clone(),
        on: None,
        parent: None,
        base_was_merged: false,
    };
    let Some(goal) = goal(run, reach) else {
        return green::post_replies(plan, &pull).boxed_local().await;
    };
    let fate = green::see_through(plan, works, &mut pull, goal).boxed_local().await?;
    *landed = pull.landed;
    (shipment.is_merged, shipment.commits) = (fate == Fate::Merged, landed.commits.clone());
    Ok(())
}

/// `None` if the run is done with a pull request once that is open.
pub(super) fn goal(run: &Run<'_>, reach: Reach) -> Option<Goal> {
    let route = &run.job.route;
    match reach >= Reach::Merge {
        true if route.pull_request.is_none() => Some(Goal::Merged),
        true => Some(Goal::Green),
        false => (route.awaits_checks || run.job.is_queued).then_some(Goal::Green),
    }
}

/// Pushes the change, and opens its pull request if `reach` goes that far.
pub(super) async fn open(
    plan: &Plan<'_>,
    landed: &Landed,
    into: &str,
    reach: Reach,
    shipment: &mut Shipment,
) -> Result<(), Halt> {
    let (run, route) = (plan.run, &plan.run.job.route);
    let Some(remote) = run.remote().filter(|_| reach >= Reach::Push) else {
        return Ok(());
    };
    let publish = |act| {
        let (branch, commit) = (landed.branch.clone(), landed.commit.id.clone());
        carry_out(run, Publication { remote: remote.clone(), branch, commit, act })
    };

    let unpushed = CountUnpushed { remote: remote.clone(), commit: landed.base.clone() };
    let own_commits = run.step(run.attempt("unpushed"), unpushed).await?;
    shipment.pushed_to = publish(Act::Push { own_commits, leaks: Vec::new() }).await?;
    shipment.pull_request.clone_from(&route.pull_request);
    if shipment.pushed_to.is_none() || reach < Reach::PullRequest || route.pull_request.is_some() {
        return Ok(());
    }

    // Before a checkpoint, it may have been opened for an earlier one of the commits.
    let opened = run.saved.borrow().published.iter().find_map(|(gate, commit, url)| {
        (*gate == Gate::PullRequest && landed.commits.contains(commit)).then(|| url.clone())
    });
    if opened.is_some() {
        shipment.pull_request = opened;
        return Ok(());
    }
    let title = match &landed.subjects[..] {
        [only] => only.clone(),
        _ => one_line(&plan.design().title),
    };
    let asked = message::asked(plan);
    let title = inert_words(&title, &asked);
    let closes = route.issue.map_or(String::new(), |number| format!("Closes #{number}.\n\n"));
    let about = match run.job.task.request().filter(|_| plan.frozen.is_fix) {
        // The commits' own messages take this place when the gate is opened.
        _ if run.job.config.delivery.upstream => "",
        Some(request) => request,
        None => &plan.frozen.text,
    };
    let body = closes + &inert_words(&shorten(about, DESIGN_CHARS), &asked);
    let into = into.to_owned();
    shipment.pull_request = publish(Act::PullRequest { into, title, body }).await?;
    Ok(())
}

/// Asks for approval, and then publishes. Gives the address of the result, or `None` if the person
/// declines.
pub(crate) async fn carry_out(
    run: &Run<'_>,
    publication: Publication,
) -> Result<Option<String>, Halt> {
    let is_this = |(gate, commit, _): &&(Gate, ObjectId, String)| {
        (*gate, commit) == (publication.act.gate(), &publication.commit)
    };
    if let Some((.., place)) = run.saved.borrow().published.iter().find(is_this) {
        return Ok(Some(place.clone()));
    }
    let first = run.attempt("publish");
    let gate = run.ask(first.join("gate"), Topic::Publish(publication.clone()));
    match gate.await?.choice {
        Choice::Approve => until_done(run, &first, &publication).await,
        _ => Ok(None),
    }
}

/// As `carry_out`, for what has been approved.
pub(super) async fn until_done(
    run: &Run<'_>,
    first: &StepKey,
    publication: &Publication,
) -> Result<Option<String>, Halt> {
    let mut goes_on = true;
    while goes_on {
        let key = run.next_try(first);
        match attempt(run, &key, publication).await? {
            Ok(place) => return Ok(Some(place)),
            Err(reason) => goes_on = asks_for_retry(run, &key, publication, reason).await?,
        }
    }
    Ok(None)
}

/// Publishes what has been approved. Gives the address of the result, or why there is none.
pub(super) async fn attempt(
    run: &Run<'_>,
    key: &StepKey,
    publication: &Publication,
) -> Result<Result<String, Reason>, Halt> {
    Ok(match run.step(key.clone(), Publish { publication: publication.clone() }).await? {
        Published::At(place) => Ok(place),
        Published::Refused(reason) => Err(reason),
    })
}

/// Whether the person wants the attempt under `key` made again.
pub(super) async fn asks_for_retry(
    run: &Run<'_>,
    key: &StepKey,
    publication: &Publication,
    reason: Reason,
) -> Result<bool, Halt> {
    let topic = Topic::NotPublished { publication: publication.clone(), reason };
    Ok(run.ask(key.join("refused"), topic).await?.choice == Choice::Retry)
}
