//! The push, the pull request and the merge. Each has an approval of its own.

use munjigi_policy::inert_words;
use munjigi_protocol::step::{CountUnpushed, Publish};
use munjigi_protocol::{
    Act, Choice, Gate, Landed, ObjectId, Publication, Published, Reach, Shipment, Topic,
};
use munjigi_text::{one_line, shorten};

use crate::Halt;
use crate::build::Plan;
use crate::land::message;
use crate::shared::Run;

/// GitHub takes 65,536 characters, and the receipt needs room.
const DESIGN_CHARS: usize = 50_000;

pub(super) async fn publish(
    plan: &Plan<'_>,
    landed: &Landed,
    reach: Reach,
    shipment: &mut Shipment,
) -> Result<(), Halt> {
    let (run, route) = (plan.run, &plan.run.job.route);
    let Some(remote) = route.remote.as_ref().filter(|_| reach >= Reach::Push) else {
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
    // A pull request that existed before the run is never merged, since nothing was checked against
    // its base.
    if shipment.pushed_to.is_none() || reach < Reach::PullRequest || route.pull_request.is_some() {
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
    let into = route.target.as_ref().unwrap_or(&run.job.branch).clone();
    shipment.pull_request = publish(Act::PullRequest { into: into.clone(), title, body }).await?;

    if let Some(url) = shipment.pull_request.clone().filter(|_| reach >= Reach::Merge) {
        let merge = Act::Merge { url, into, base: landed.base.id.clone() };
        shipment.is_merged = publish(merge).await?.is_some();
    }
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
    let mut goes_on = gate.await?.choice == Choice::Approve;
    while goes_on {
        let (key, publish) = (run.next_try(&first), Publish { publication: publication.clone() });
        let reason = match run.step(key.clone(), publish).await? {
            Published::At(place) => return Ok(Some(place)),
            Published::Refused(reason) => reason,
        };
        let topic = Topic::NotPublished { publication: publication.clone(), reason };
        goes_on = run.ask(key.join("refused"), topic).await?.choice == Choice::Retry;
    }
    Ok(None)
}
