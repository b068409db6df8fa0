//! A receipt, and how much of it could be verified.

use std::collections::BTreeMap;

use console::measure_text_width;
use munjigi_app::Verification;
use munjigi_protocol::{Channel, CheckOutcome, Gate, Grounds, ProvedCheck, Receipt, Relaxed};
use munjigi_text::one_line;

use crate::checks::CheckNames;
use crate::{Messages, Named, count, id, literal, padded, player, preceded, proof, say, workers};

/// `rerun` is the number of checks that were run again.
pub(crate) fn text(found: &Verification, rerun: Option<usize>, words: Messages) -> String {
    let commit = found.commit.id.short();
    let contents = words.each(&found.receipt, contents);
    if !found.problems.is_empty() {
        let problem = |it| format!("  {}\n", words.reason(it).trim_end());
        let problems = String::from_iter(found.problems.iter().map(problem));
        return format!("{contents}{}\n{problems}", say!(words, "receipt-unverified", commit));
    }
    let log = if found.has_log { id!("receipt-log-agrees") } else { id!("receipt-no-log") };
    let signature = if found.is_signed { id!("receipt-signed") } else { id!("receipt-unsigned") };
    let rerun = match rerun {
        None => say!(words, "receipt-rerun-offer"),
        Some(0) => say!(words, "receipt-rerun-none"),
        Some(count) => say!(words, "receipt-rerun", checks = count!(words, "count-checks", count)),
    };
    let lines = [say!(words, "receipt-fits", commit), words.get(log), words.get(signature), rerun];
    contents + &lines.join("\n")
}

fn contents(receipt: &Receipt, words: Messages) -> String {
    let proof = &receipt.proof;
    let path = receipt.design_path.clone().unwrap_or_else(|| say!(words, "receipt-no-design"));
    let mut rows = Vec::new();
    let mut row = |name, value: String| rows.push((words.get(name), literal(value)));
    row(id!("receipt-run"), receipt.run.to_string());
    // The design, the slice and the ids of a fix are munjigi's own, and the person never saw them.
    let is_fix = proof.relaxed.contains(&Relaxed::Fix.into());
    let commands = proof.checks.iter().filter_map(|it| Some((it.id.clone(), it.command.clone()?)));
    let commands = BTreeMap::from_iter(commands);
    let names = if is_fix { CheckNames::Commands(&commands) } else { CheckNames::Ids };
    if !is_fix {
        row(id!("receipt-design"), format!("{}, {path}", proof.design.short()));
    }
    for (gate, by) in &receipt.approvals {
        row(id!("receipt-approved"), approval(*gate, *by, words));
    }
    if let Some(setup) = &receipt.setup {
        row(id!("receipt-setup"), format!("`{setup}`"));
    }
    for ProvedCheck { id, outcome, command } in &proof.checks {
        let check = command.as_ref().map_or(id.to_string(), |line| names.with_command(id, line));
        if !is_fix || *outcome != CheckOutcome::Judged {
            let worker = receipt.workers.iter().find(|(own, _)| own == id).map(|(_, name)| &**name);
            let text =
                workers::with_worker(format!("{check} {}", words.name(outcome)), worker, words);
            row(id!("receipt-check"), text);
        }
    }
    for (slice, outcome) in &proof.reviews {
        let slice = (!is_fix).then(|| say!(words, "of-slice", slice) + " ");
        row(id!("receipt-review"), say!(words, outcome.id(), slice));
    }
    for Grounds { slice, reviewer, text } in &proof.grounds {
        let (who, slice) =
            (player(reviewer, words), preceded("", (!is_fix).then(|| format!("[{slice}] "))));
        row(id!("receipt-grounds"), format!("{slice}{who}: {}", one_line(text)));
    }
    if let Some(verdict) = &proof.qa {
        row(id!("receipt-qa"), words.name(verdict));
    }
    for what in proof.relaxed.iter().filter(|what| **what != Relaxed::Fix.into()) {
        row(id!("receipt-relaxed"), words.reason(what));
    }
    for (role, agent) in &receipt.agents {
        row(id!("receipt-agent"), format!("{}: {agent}", words.name(role)));
    }
    row(id!("receipt-sandbox"), words.reason(&receipt.sandbox));
    row(id!("receipt-cost"), words.reason(&receipt.cost));

    let width = rows.iter().map(|(name, _)| measure_text_width(name)).fold(9, usize::max);
    let table = rows.iter().map(|(name, value)| format!("{} {value}\n", padded(name, width)));
    let tests = proof.tests.iter().map(|tests| proof::text(tests, names, words));
    String::from_iter(table) + "\n" + &String::from_iter(tests)
}

fn approval(gate: Gate, by: Channel, words: Messages) -> String {
    let what =
        if gate == Gate::Design { id!("receipt-of-design") } else { id!("receipt-of-landing") };
    format!("{}, {}", words.get(what), channel(by, words))
}

/// How an answer was given.
pub(crate) fn channel(by: Channel, words: Messages) -> String {
    words.get(match by {
        Channel::Terminal => id!("receipt-by-terminal"),
        Channel::Command => id!("receipt-by-command"),
        Channel::Flag => id!("receipt-by-flag"),
        Channel::Browser => id!("receipt-by-browser"),
        Channel::Relayed => id!("receipt-by-relay"),
    })
}
