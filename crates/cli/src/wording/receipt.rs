//! A receipt, and how far it was borne out.

use munjigi_engine::Verification;
use munjigi_model::{Channel, CheckOutcome, Gate, Receipt, ReviewOutcome};

use super::{counted, literal};

/// `rerun` is the number of checks that were run again.
pub(crate) fn text(found: &Verification, rerun: Option<usize>) -> String {
    let commit = found.commit.id.short();
    let mut text = found.receipt.as_ref().map_or(String::new(), contents);
    if !found.problems.is_empty() {
        text += &format!("{commit} is not verified:\n");
        text.extend(found.problems.iter().map(|problem| format!("  {}\n", problem.trim_end())));
        return text;
    }
    text += &format!("The receipt fits {commit}: its tree and its base.\n");
    text += match found.has_log {
        true => "The run's log is here, and agrees.\n",
        false => "The run's log is not here, so the rest is the committer's word.\n",
    };
    text += match found.is_signed {
        true => "The commit is signed; `git verify-commit` says by whom.\n",
        false => "The commit is not signed.\n",
    };
    text + &rerun.map_or("`--rerun` runs its checks again.".to_owned(), |count| {
        format!("{} ran again and passed.", counted(count, "check"))
    })
}

fn contents(receipt: &Receipt) -> String {
    let proof = &receipt.proof;
    let path = receipt.design_path.as_deref().unwrap_or("not in the commit");
    let mut rows = vec![
        ("Run", receipt.run.to_string()),
        ("Design", format!("{}, {path}", proof.design.short())),
    ];
    rows.extend(receipt.approvals.iter().map(|(gate, by)| {
        let gate = if *gate == Gate::Design { "the design" } else { "landing" };
        let by = match by {
            Channel::Terminal => "in the terminal",
            Channel::Command => "with `munjigi answer`",
            Channel::Flag => "in advance, with --approve",
            Channel::Relayed => "relayed from a chat, and confirmed through the guard",
        };
        ("Approved", format!("{gate}, {by}"))
    }));
    rows.extend(receipt.setup.iter().map(|setup| ("Set-up", format!("`{setup}`"))));
    rows.extend(proof.checks.iter().map(|check| {
        let outcome = match check.outcome {
            CheckOutcome::RedThenGreen => "failed before and passed after",
            CheckOutcome::TakenForRedThenGreen => "could not run before, and passed after",
            CheckOutcome::Green => "passed",
            CheckOutcome::Judged => "was judged by the reviewer, not run",
            CheckOutcome::Waived => "was waived, not run",
        };
        let command = check.command.as_ref().map_or(String::new(), |line| format!(" `{line}`"));
        ("Check", format!("{}{command} {outcome}", check.id))
    }));
    rows.extend(proof.reviews.iter().map(|(slice, outcome)| match outcome {
        ReviewOutcome::Passed => ("Review", format!("slice {slice} passed")),
        ReviewOutcome::Conditional => {
            ("Review", format!("slice {slice} passed, with minor findings"))
        }
        ReviewOutcome::Owed => {
            ("Review", format!("slice {slice} was to be reviewed after the merge"))
        }
        ReviewOutcome::Unreviewed => {
            ("Review", format!("slice {slice} had none, as its design says"))
        }
        ReviewOutcome::Overruled => ("Review", format!("slice {slice} failed, and was overruled")),
    }));
    rows.extend(proof.relaxed.iter().map(|what| ("Relaxed", what.clone())));
    rows.extend(receipt.agents.iter().map(|(role, agent)| ("Agent", format!("{role}: {agent}"))));
    rows.extend([("Sandbox", receipt.sandbox.clone()), ("Cost", receipt.cost.clone())]);
    rows.iter().map(|(name, value)| format!("{name:9} {}\n", literal(value))).collect::<String>()
        + "\n"
}
