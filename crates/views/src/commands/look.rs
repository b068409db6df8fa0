//! `diff`, `try` and `open`, and the edits that the person makes in their tree.

use std::path::Path;

use munjigi_app::{RepoChange, ShownTree, Summary};
use munjigi_protocol::{Edits, RunId};
use serde_json::json;

use crate::{Messages, View, literal, say};

/// Only for JSON, since the text of `diff` is git's own.
pub fn patches(run: &RunId, patches: &[(&RepoChange, String)]) -> View {
    let changes = patches.iter().map(|(it, patch)| {
        json!({"repository": it.name, "base": it.base.id, "commit": it.head.id, "patch": patch})
    });
    View::new("", json!({"run": run, "changes": Vec::from_iter(changes)}))
}

pub fn opened(run: &RunId, dir: &Path) -> View {
    let path = dir.to_string_lossy();
    View::new(&*path, json!({"run": run, "path": path}))
}

/// What the person should know of their tree before they use it.
pub fn remarks(tree: &ShownTree, summary: &Summary) -> Vec<String> {
    let words = Messages(summary.job.language);
    let mut remarks = Vec::from_iter((!tree.is_set_up).then(|| say!(words, "try-not-set-up")));
    if let Some(edits) = &tree.edits {
        let files = words.some_of(&edits.files);
        remarks.push(match summary.ending {
            None => say!(words, "try-has-edits", files),
            Some(_) => say!(words, "try-has-late-edits", files),
        });
        remarks.extend(conflicts(edits, words));
    }
    remarks
}

/// The question whether `edits` are to be part of the change.
pub(crate) fn offer(edits: &Edits, dir: &Path, words: Messages) -> String {
    let found = say!(words, "edits-found", files = words.some_of(&edits.files));
    let mut lines = vec![found, format!("  {}", literal(dir.display()))];
    lines.extend(conflicts(edits, words).into_iter().chain([say!(words, "edits-question")]));
    lines.join("\n")
}

fn conflicts(edits: &Edits, words: Messages) -> Option<String> {
    let files = words.some_of(&edits.conflicts);
    (!edits.conflicts.is_empty()).then(|| say!(words, "edits-conflict", files))
}
