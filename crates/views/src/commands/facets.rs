//! `facets`.

use std::path::Path;

use munjigi_app::commands::facets::RolePrompt;
use munjigi_facets::{FacetStatus, Library, SkippedFile};
use munjigi_protocol::{Facet, FacetId, Role};
use munjigi_text::word;
use serde_json::json;

use crate::{Messages, View, count, listed, say, short_path};

pub fn list(library: &Library, skipped: &[SkippedFile], words: Messages) -> View {
    let mut all = Vec::from_iter(library.all());
    all.sort_by_key(|(facet, _)| (facet.origin, facet.kind));
    let mut lines = Vec::new();
    for group in all.chunk_by(|a, b| a.0.origin == b.0.origin) {
        // A blank line comes between groups.
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(words.name(&group[0].0.origin));
        for (facet, status) in group {
            lines.push(format!("  {:30} {}", facet.id(), audience(facet, *status, words)));
            lines.extend(facet.file.iter().map(|file| format!("  {:30} {}", "", short_path(file))));
        }
    }
    for file in skipped {
        let (fault, hint) = (flaw(file, words), format!("  {}", words.reason(&file.flaw.hint)));
        lines.push(format!("\n{}", say!(words, "facets-left-out", fault, hint)));
    }
    let facets = all.iter().map(|(it, status)| {
        json!({
            "id": it.id(), "kind": it.kind, "name": it.name, "title": it.title, "origin": it.origin,
            "file": it.file.as_deref().map(Path::to_string_lossy), "roles": it.roles,
            "paths": it.paths, "on_demand": it.text.is_none(), "standing": status,
        })
    });
    let problems = skipped.iter().map(|SkippedFile { file, flaw, .. }| {
        let file = file.to_string_lossy();
        json!({"file": file, "line": flaw.line, "message": flaw.problem, "hint": flaw.hint})
    });
    let json = json!({"facets": Vec::from_iter(facets), "problems": Vec::from_iter(problems)});
    View::of_lines(&lines, json).ok_if(!skipped.iter().any(|file| file.is_own))
}

/// Which roles get `facet`, and when.
fn audience(facet: &Facet, status: FacetStatus, words: Messages) -> String {
    let mut text = match (status, facet.roles.as_deref()) {
        (FacetStatus::Replaced, _) => return say!(words, "facet-replaced"),
        (FacetStatus::Off, _) => return say!(words, "facet-off"),
        (_, Some([])) => return say!(words, "facet-no-role"),
        (_, Some(roles)) if roles.len() < Role::ALL.len() => listed(roles.iter().map(word)),
        _ => say!(words, "facet-every-role"),
    };
    if !facet.paths.is_empty() {
        text += &say!(words, "facet-paths", paths = listed(&facet.paths));
    }
    text.extend(facet.text.is_none().then(|| say!(words, "facet-on-demand")));
    text
}

pub(crate) fn flaw(SkippedFile { file, flaw, .. }: &SkippedFile, words: Messages) -> String {
    format!("{}:{}: {}", short_path(file), flaw.line, words.reason(&flaw.problem))
}

pub fn prompt(RolePrompt { role, text, facets }: RolePrompt, words: Messages) -> View {
    let (bytes, lines) = (text.len(), text.lines().count());
    let ids = Vec::from_iter(facets.iter().map(|facet| &facet.id));
    let json = json!({"role": role, "prompt": text, "bytes": bytes, "lines": lines, "facets": ids});
    let (bytes, lines) = (count!(words, "count-bytes", bytes), count!(words, "count-lines", lines));
    let size = say!(words, "facet-size", bytes, lines, ids = listed(&ids));
    View { note: Some(size), ..View::new(text, json) }
}

pub fn ejected(id: &FacetId, file: &Path, words: Messages) -> View {
    let text = say!(words, "facet-ejected", file = short_path(file), id);
    View::new(text, json!({"id": id, "file": file.to_string_lossy()}))
}
