//! What the receipt repeats of the land gate.

use munjigi_model::{CheckOutcome, Evidence, LandGate, Proof, ProvedCheck, ReviewOutcome};

use crate::build::Plan;

pub(super) fn proof(plan: &Plan<'_>, gate: &LandGate) -> Proof {
    let run = |evidence: &Evidence| {
        let outcome = match &evidence.check {
            id if gate.seen_red.contains(id) => CheckOutcome::RedThenGreen,
            id if gate.taken_for_red.contains(id) => CheckOutcome::TakenForRedThenGreen,
            _ => CheckOutcome::Green,
        };
        ProvedCheck { id: evidence.check.clone(), outcome, command: Some(evidence.command.clone()) }
    };
    let judged = gate.judged.iter().map(|(id, _)| (id, CheckOutcome::Judged));
    let not_run = judged.chain(gate.waived.iter().map(|id| (id, CheckOutcome::Waived)));
    let not_run =
        not_run.map(|(id, outcome)| ProvedCheck { id: id.clone(), outcome, command: None });

    let reviews = plan.order.iter().map(|slice| match gate.overruled.contains(&slice.id) {
        true => (slice.id.clone(), ReviewOutcome::Overruled),
        false => (slice.id.clone(), ReviewOutcome::Passed),
    });
    let extra = gate.extra_files.iter().map(|file| format!("extra file {file}"));
    let leaks = gate.leaks.iter().map(|leak| format!("no secret in {}", leak.path));
    let mut relaxed: Vec<_> = extra.chain(leaks).collect();
    relaxed.dedup();
    Proof {
        design: plan.frozen.revision.hash.clone(),
        checks: gate.checks.iter().map(run).chain(not_run).collect(),
        reviews: reviews.collect(),
        relaxed,
    }
}
