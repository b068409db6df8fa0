//! What the receipt repeats of the land gate.

use munjigi_protocol::{
    Assurance, CheckId, CheckOutcome, Evidence, LandGate, Proof, ProvedCheck, Reason, Relaxed,
    ReviewOutcome,
};
use munjigi_text::{one_line, shorten};

use super::LandStage;
use crate::build::Plan;

/// The most items that a receipt lists under one heading. The commit itself shows the rest.
const LISTED: usize = 10;
const GROUNDS_CHARS: usize = 300;

impl LandStage<'_> {
    pub(super) fn receipt(&self, gate: &LandGate) -> Proof {
        let ran = |evidence: &Evidence| {
            let outcome = match &evidence.check {
                _ if !evidence.exit.passed() => CheckOutcome::NoNewFailures,
                id if gate.seen_red.contains(id) => CheckOutcome::RedThenGreen,
                id if gate.taken_for_red.contains(id) => CheckOutcome::TakenForRedThenGreen,
                _ => CheckOutcome::Green,
            };
            ProvedCheck {
                id: evidence.check.clone(),
                outcome,
                command: Some(evidence.command.clone()),
            }
        };
        let not_run =
            |id: &CheckId, outcome| ProvedCheck { id: id.clone(), outcome, command: None };
        let judged = gate.judged.iter().map(|(id, _)| not_run(id, CheckOutcome::Judged));
        let waived = gate.waived.iter().map(|id| not_run(id, CheckOutcome::Waived));

        let reviews = self.works.iter().map(|work| {
            let outcome = match work.reviews.findings.open.is_empty() {
                _ if gate.notices.reviews_owed.contains(&work.slice.id) => ReviewOutcome::Owed,
                _ if gate.notices.unreviewed.contains(&work.slice.id) => ReviewOutcome::Unreviewed,
                _ if work.is_overruled() => ReviewOutcome::Overruled,
                false if self.run.tier().conditional_passes => ReviewOutcome::Conditional,
                _ => ReviewOutcome::Passed,
            };
            (work.slice.id.clone(), outcome)
        });
        let mut grounds = gate.notices.grounds.clone();
        grounds.iter_mut().for_each(|it| it.text = shorten(&one_line(&it.text), GROUNDS_CHARS));
        Proof {
            design: self.design.named(self.plan).revision.hash,
            checks: gate.checks.iter().map(ran).chain(judged).chain(waived).collect(),
            tests: gate.notices.proof.clone(),
            reviews: reviews.collect(),
            grounds,
            qa: gate.notices.qa.as_ref().map(Assurance::verdict),
            relaxed: relaxed(self.plan, gate),
        }
    }
}

fn relaxed(plan: &Plan<'_>, gate: &LandGate) -> Vec<Reason> {
    let notices = &gate.notices;
    let extra = gate.extra_files.iter().map(ToString::to_string).chain(notices.spare_files.clone());
    let flaked = gate.checks.iter().filter(|it| it.flaked).map(|it| it.check.to_string());
    let reused =
        gate.checks.iter().filter(|it| plan.run.has_reused(it)).map(|it| it.check.to_string());
    let unproved = notices.claims.iter().filter(|claim| claim.holds != Some(true));
    let judged = notices.claims.iter().filter(|claim| claim.judged.is_some());
    let requirements = notices.qa.iter().flat_map(|qa| &qa.requirements);
    let by_proxy = requirements.filter(|requirement| requirement.only_proxy.is_some());
    let mut leaks: Vec<_> = gate.leaks.iter().map(|leak| leak.path.to_string()).collect();
    leaks.dedup();
    type Phrase = fn(String) -> Relaxed;
    let lists: [(Phrase, Vec<String>); 11] = [
        (Relaxed::ExtraFiles, extra.collect()),
        (Relaxed::ByHand, notices.by_hand.clone()),
        (Relaxed::TestsChanged, notices.edited_tests.clone()),
        (Relaxed::SecondTry, flaked.collect()),
        (Relaxed::Reused, reused.collect()),
        (Relaxed::NoSecret, leaks),
        (Relaxed::Dismissed, notices.dismissed.iter().map(|it| it.id.clone()).collect()),
        (Relaxed::Claims, unproved.map(|it| it.id.clone()).collect()),
        (Relaxed::Judged, judged.map(|it| it.id.clone()).collect()),
        (Relaxed::OnlyProxy, by_proxy.map(|it| it.id.to_string()).collect()),
        (Relaxed::HeldBack, notices.held.iter().map(ToString::to_string).collect()),
    ];
    let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
    let lists = lists.map(|(what, items)| match items.split_at_checked(LISTED) {
        Some((first, rest @ [_, ..])) => {
            what(format!("{} and {} more", first.join(", "), rest.len()))
        }
        _ => what(items.join(", ")),
    });
    let facts = [
        (plan.frozen.is_fix, Relaxed::Fix),
        (notices.on_snapshot, Relaxed::OnSnapshot),
        (notices.hooks_skipped, Relaxed::HooksSkipped),
        (!notices.untested.is_empty(), Relaxed::Untested),
        (notices.qa.as_ref().is_some_and(|qa| !qa.defects.is_empty()), Relaxed::QaOverruled),
    ];
    let facts = facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact);
    facts.chain(lists).map(Reason::from).collect()
}
