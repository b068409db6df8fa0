//! A receipt, and how much of it could be verified.

use console::measure_text_width;
use munjigi_app::Verification;
use munjigi_protocol::{Channel, CheckOutcome, Gate, QaVerdict, Receipt, ReviewOutcome};
use munjigi_text::one_line;

use crate::{Messages, count, id, literal, padded, player, say};

/// `rerun` is the number of checks that were run again.
pub(crate) fn text(found: &Verification, rerun: Option<usize>, words: Messages) -> String {
    let commit = found.commit.id.short();
    let mut text = found.receipt.as_ref().map_or(String::new(), |it| contents(it, words));
    if !found.problems.is_empty() {
        text += &format!("{}\n", say!(words, "receipt-unverified", commit));
        text.extend(
            found
                .problems
                .iter()
                .map(|problem| format!("  {}\n", words.reason(problem).trim_end())),
        );
        return text;
    }
    text += &format!("{}\n", say!(words, "receipt-fits", commit));
    text += &match found.has_log {
        true => format!("{}\n", say!(words, "receipt-log-agrees")),
        false => format!("{}\n", say!(words, "receipt-no-log")),
    };
    text += &match found.is_signed {
        true => format!("{}\n", say!(words, "receipt-signed")),
        false => format!("{}\n", say!(words, "receipt-unsigned")),
    };
    text + &match rerun {
        None => say!(words, "receipt-rerun-offer"),
        Some(0) => say!(words, "receipt-rerun-none"),
        Some(count) => say!(words, "receipt-rerun", checks = count!(words, "count-checks", count)),
    }
}

fn contents(receipt: &Receipt, words: Messages) -> String {
    let proof = &receipt.proof;
    let path = receipt.design_path.clone().unwrap_or_else(|| say!(words, "receipt-no-design"));
    let mut rows = vec![
        (id!("receipt-run"), receipt.run.to_string()),
        (id!("receipt-design"), format!("{}, {path}", proof.design.short())),
    ];
    rows.extend(receipt.approvals.iter().map(|(gate, by)| {
        let gate = if *gate == Gate::Design {
            id!("receipt-of-design")
        } else {
            id!("receipt-of-landing")
        };
        let by = match by {
            Channel::Terminal => id!("receipt-by-terminal"),
            Channel::Command => id!("receipt-by-command"),
            Channel::Flag => id!("receipt-by-flag"),
            Channel::Relayed => id!("receipt-by-relay"),
        };
        (id!("receipt-approved"), format!("{}, {}", words.get(gate), words.get(by)))
    }));
    rows.extend(receipt.setup.iter().map(|setup| (id!("receipt-setup"), format!("`{setup}`"))));
    rows.extend(proof.checks.iter().map(|check| {
        let outcome = match check.outcome {
            CheckOutcome::RedThenGreen => id!("receipt-red-then-green"),
            CheckOutcome::TakenForRedThenGreen => id!("receipt-taken-for-red"),
            CheckOutcome::Green => id!("receipt-green"),
            CheckOutcome::NoNewFailures => id!("receipt-no-new-failures"),
            CheckOutcome::Judged => id!("receipt-judged"),
            CheckOutcome::Waived => id!("receipt-waived"),
        };
        let command = check.command.as_ref().map_or(String::new(), |line| format!(" `{line}`"));
        (id!("receipt-check"), format!("{}{command} {}", check.id, words.get(outcome)))
    }));
    rows.extend(proof.reviews.iter().map(|(slice, outcome)| match outcome {
        ReviewOutcome::Passed => (id!("receipt-review"), say!(words, "receipt-passed", slice)),
        ReviewOutcome::Conditional => {
            (id!("receipt-review"), say!(words, "receipt-conditional", slice))
        }
        ReviewOutcome::Owed => (id!("receipt-review"), say!(words, "receipt-owed", slice)),
        ReviewOutcome::Unreviewed => {
            (id!("receipt-review"), say!(words, "receipt-unreviewed", slice))
        }
        ReviewOutcome::Overruled => {
            (id!("receipt-review"), say!(words, "receipt-overruled", slice))
        }
    }));
    rows.extend(proof.grounds.iter().map(|it| {
        (
            id!("receipt-grounds"),
            format!("[{}] {}: {}", it.slice, player(&it.reviewer, words), one_line(&it.text)),
        )
    }));
    rows.extend(proof.qa.map(|verdict| match verdict {
        QaVerdict::Passed => (id!("receipt-qa"), say!(words, "receipt-qa-passed")),
        QaVerdict::Overruled => (id!("receipt-qa"), say!(words, "receipt-qa-overruled")),
    }));
    rows.extend(proof.relaxed.iter().map(|what| (id!("receipt-relaxed"), words.reason(what))));
    rows.extend(
        receipt
            .agents
            .iter()
            .map(|(role, agent)| (id!("receipt-agent"), format!("{}: {agent}", words.role(role)))),
    );
    rows.extend([
        (id!("receipt-sandbox"), words.reason(&receipt.sandbox)),
        (id!("receipt-cost"), words.reason(&receipt.cost)),
    ]);
    let width =
        rows.iter().map(|(name, _)| measure_text_width(&words.get(*name))).fold(9, usize::max);
    rows.iter()
        .map(|(name, value)| format!("{} {}\n", padded(&words.get(*name), width), literal(value)))
        .collect::<String>()
        + "\n"
        + &proof.tests.as_ref().map_or(String::new(), |tests| super::proof::text(tests, words))
}
