//! What is no longer as a question, or a page that showed it, has it.

use munjigi_app::Difference;
use serde_json::{Value, json};

use super::{diff, difference, render};
use crate::{Messages, receipt, say};

/// Empty if there are no `differences`.
pub fn differences(differences: &[Difference], words: Messages) -> String {
    let all = Vec::from_iter(differences.iter().map(|it| facts(it, words)));
    render("stale.html", &json!({"differences": all}), words).trim().to_owned()
}

fn facts(it: &Difference, words: Messages) -> Value {
    let (text, html) = match it {
        Difference::Answered(by) => {
            (say!(words, "stale-answered", how = receipt::channel(*by, words)), None)
        }
        Difference::AskedAgain => (say!(words, "stale-asked-again"), None),
        Difference::Spoken => (say!(words, "stale-spoken"), None),
        Difference::Change { patch } => (say!(words, "stale-change"), Some(excerpt(patch, words))),
        Difference::Design { shown, now } => {
            (say!(words, "stale-design"), Some(difference::of(shown, now)))
        }
        Difference::BranchMoved { branch, tip, patch } => {
            let text = say!(words, "stale-branch", branch, tip = tip.id.short());
            (text, Some(excerpt(patch, words)))
        }
        Difference::Edited { patch } => (say!(words, "stale-edited"), Some(excerpt(patch, words))),
    };
    json!({"text": text, "html": html})
}

/// A branch may have moved by any amount, and must not slow the page of the change down.
fn excerpt(patch: &str, words: Messages) -> String {
    const LINES: usize = 1000;
    match patch.match_indices('\n').nth(LINES) {
        Some((end, _)) => diff::patch(&format!("{}\n{}", &patch[..end], say!(words, "stale-cut"))),
        None => diff::patch(patch),
    }
}
