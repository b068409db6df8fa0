//! `prune`.

use std::collections::BTreeSet;
use std::path::Path;

use munjigi_prune::{Finding, Inventory, KEEP_FILE, KeepList};
use munjigi_text::one_line;
use serde_json::{Value, json};

use crate::{Messages, View, count, preceded, say};

/// `is_named` says whether the person named the folder, as they must then do again.
pub fn inventory(inventory: &Inventory, is_named: bool, words: Messages) -> View {
    let (open, reasons) = (inventory.open(), &inventory.reasons);
    let unchecked = Vec::from_iter(inventory.unchecked.iter().map(|it| words.reason(it)));
    let (note, hint) = (say!(words, "prefix-note"), say!(words, "prefix-hint"));
    let mut lines = Vec::from_iter(open.iter().map(|it| finding(it, words)));
    lines.extend((!open.is_empty()).then(String::new));
    lines.push(tally(inventory, &open, words));
    lines.extend(unchecked.iter().map(|why| format!("{note} {}", one_line(why))));
    lines.extend(BTreeSet::from_iter(open.iter().map(|Finding { problem, .. }| {
        format!("{hint} {}: {}", problem.kind(), words.reason(&problem.hint()))
    })));
    if !open.is_empty() {
        let command = if is_named { "munjigi prune DIR" } else { "munjigi prune" };
        let can_delete = open.iter().any(|it| it.removable().is_some());
        let delete = can_delete.then(|| format!(" {}", say!(words, "prune-or-delete")));
        lines.push(say!(words, "prune-next", command, delete));
    }
    let kept = inventory.findings.iter().filter(|it| reasons.of(it).is_some());
    let json = json!({
        "ok": inventory.is_sound(),
        "files": inventory.files,
        "findings": Vec::from_iter(open.iter().map(|it| as_json(it, reasons))),
        "kept": Vec::from_iter(kept.map(|it| as_json(it, reasons))),
        "unchecked": unchecked,
    });
    View::of_lines(&lines, json).ok_if(inventory.is_sound())
}

fn tally(inventory: &Inventory, open: &[&Finding], words: Messages) -> String {
    let certain = open.iter().filter(|finding| finding.problem.is_certain()).count();
    let (unsure, kept) = (open.len() - certain, inventory.findings.len() - open.len());
    let mut parts = vec![match certain {
        0 => say!(words, "prune-clean"),
        _ => count!(words, "count-findings", certain),
    }];
    parts.extend((unsure > 0).then(|| say!(words, "prune-unsure", unsure)));
    parts.extend((kept > 0).then(|| say!(words, "prune-explained", kept)));
    format!("{}: {}", count!(words, "count-instructions", inventory.files), parts.join(", "))
}

pub fn finding(Finding { path, line, problem }: &Finding, words: Messages) -> String {
    let line = preceded(":", *line);
    let (said, doubt) = (words.reason(problem), if problem.is_certain() { "" } else { "?" });
    one_line(&format!("{}{line}: {said} [{}{doubt}]", path.display(), problem.kind()))
}

fn as_json(finding @ Finding { path, line, problem }: &Finding, reasons: &KeepList) -> Value {
    json!({
        "kind": problem.kind(),
        "path": path.to_string_lossy(),
        "line": line,
        "target": problem.target(),
        "certain": problem.is_certain(),
        "message": problem.to_string(),
        "hint": problem.hint(),
        "reason": reasons.of(finding),
    })
}

pub fn kept(kept: &[Finding], reasons: &KeepList, words: Messages) -> View {
    let findings = count!(words, "count-findings", kept.len());
    let json = json!({"kept": Vec::from_iter(kept.iter().map(|it| as_json(it, reasons)))});
    View::new(say!(words, "prune-kept", findings, file = KEEP_FILE), json)
}

pub fn deleted(path: &Path, in_trash: &Path, words: Messages) -> View {
    let json = json!({"deleted": path.to_string_lossy(), "trash": in_trash.to_string_lossy()});
    View::new(say!(words, "prune-deleted", path), json)
}

pub fn restored(path: &Path, words: Messages) -> View {
    View::new(say!(words, "prune-restored", path), json!({"restored": path.to_string_lossy()}))
}
