//! What `undo` did, how to get the change back, and why it could not be done.

use munjigi_app::Summary;
use munjigi_app::commands::undo::CannotUndo;
use munjigi_protocol::{Ending, Reversal, Reversed, Shipment};

use crate::{Explain, Explanation, Messages, explain, listed, literal, say};

pub(crate) fn text(summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let one = |it: &Reversal| {
        let (place, branch) = (place(it), &it.branch);
        let done = match &it.how {
            Reversed::Removed { kept, .. } => say!(words, "undo-removed", branch, kept),
            Reversed::Reverted { commit } => {
                say!(words, "undo-reverted", branch, commit = commit.short())
            }
            Reversed::Unapplied { kept, .. } => say!(words, "undo-unapplied", kept),
        };
        format!("{place}{done}\n{}", say!(words, "undo-way-back", command = way_back(it)))
    };
    let mut lines = Vec::from_iter(summary.undone.iter().map(one));
    if let Some(Ending::Delivered { shipments, .. }) = &summary.ending {
        let has_left = |it: &Shipment| it.pushed_to.is_some() || !it.applied.is_empty();
        lines.extend(shipments.iter().any(has_left).then(|| say!(words, "undo-only-here")));
    }
    lines.join("\n")
}

fn place(reversal: &Reversal) -> String {
    reversal.repository.as_ref().map_or(String::new(), |name| format!("{}: ", literal(name)))
}

/// The command that brings the change back.
fn way_back(reversal: &Reversal) -> String {
    match &reversal.how {
        Reversed::Removed { base, kept } => format!("git cherry-pick {}..{kept}", base.short()),
        Reversed::Reverted { commit } => format!("git revert {}", commit.short()),
        Reversed::Unapplied { base, kept } => {
            format!("git diff-tree -p --binary {} {kept} | git apply", base.short())
        }
    }
}

impl Explain for CannotUndo {
    fn explain(&self, words: Messages) -> Explanation {
        match self {
            Self::NoneHasLanded => explain!(words, "undo-none"),
            Self::NothingLanded(run) => explain!(words, "undo-nothing", run),
            Self::Unfinished(run) => explain!(words, "undo-unfinished", run),
            Self::AlreadyUndone { run, reversals } => {
                let commands =
                    listed(reversals.iter().map(|it| format!("{}`{}`", place(it), way_back(it))));
                explain!(words, "undo-again", run, commands)
            }
            Self::Gone { run, branch } => explain!(words, "undo-gone", run, branch),
            Self::NotPulled { run, branch } => explain!(words, "undo-not-pulled", run, branch),
            Self::Conflict { run, files } => {
                explain!(words, "undo-conflict", run, files = words.some_of(files)).failed()
            }
        }
    }
}
