//! Trying the way to the remote, for a run that has learnt from its design how far it goes.

use munjigi_protocol::step::TryDelivery;
use munjigi_protocol::{Choice, Deliverable, Reach, Topic};

use crate::Halt;
use crate::build::Plan;

/// Settles which repository is pushed to and which is asked, before a builder is paid. A run that
/// was told how far to go has done that when it started.
pub(super) async fn settle(plan: &Plan<'_>) -> Result<(), Halt> {
    let (run, route) = (plan.run, &plan.run.job.route);
    let reach = plan.reach();
    let Some(remote) = route.remote.as_ref().filter(|_| reach >= Reach::Push) else {
        return Ok(());
    };
    // The design may now go further than the one that the run started with.
    let is_unlocated =
        reach >= Reach::PullRequest && remote.hosted.is_none() && remote.address().is_some();
    let is_untried = route.reach.is_none() && route.pull_request.is_none();
    if !(is_untried || is_unlocated) || run.located.get().is_some() {
        return Ok(());
    }
    let into = route.target.as_ref().unwrap_or(&run.job.branch).clone();
    let trial = TryDelivery { remote: remote.clone(), reach, into, base: run.job.base.clone() };
    loop {
        let key = run.attempt("route");
        match run.step(key.clone(), trial.clone()).await? {
            Deliverable::To(remote) => {
                run.located.get_or_init(|| remote);
                return Ok(());
            }
            Deliverable::No(reason) => {
                let answer = run.ask(key.join("question"), Topic::Undeliverable { reason }).await?;
                if answer.choice == Choice::Accept {
                    return Ok(());
                }
            }
        }
    }
}
