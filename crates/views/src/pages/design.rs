//! The design gate, and the page of a run's design.

use munjigi_app::{App, Asked, Record, Summary};
use munjigi_protocol::config::Project;
use munjigi_protocol::{DesignGate, Event, Hash, Role, Topic};
use serde_json::{Value, json};

use super::{difference, document, graph, question, render, run};
use crate::{Messages, gates};

pub fn gate(
    gate: &DesignGate,
    asked: &Asked,
    summary: &Summary,
    records: &[Record<Event>],
    base: &str,
) -> String {
    let words = Messages(summary.job.language);
    let earlier = revision_before(gate, records);
    let on_disk = summary.editable(&asked.question.topic).ok();
    let on_disk = on_disk.filter(|it| it.hash != gate.revision.hash);
    // The page shows an amendment's difference by itself, if nothing has come in between.
    let mut told = gate.clone();
    if let Some(amendment) = &mut told.notices.amendment
        && earlier.is_some_and(|(hash, _)| *hash == amendment.from)
    {
        amendment.diff.clear();
    }
    let facts = json!({
        "hash": gate.revision.hash.short(),
        "edited": on_disk.map(|it| difference::of(&gate.text, &it.text)),
        "changes": earlier.map(|(hash, text)| {
            json!({"since": hash.short(), "html": difference::of(text, &gate.text)})
        }),
        "remarks": gates::design_remarks(&told, words),
        "graph": graph::of(&munjigi_design::read(gate.text.as_bytes()).design, None, words),
        "allows": (!gate.notices.is_base).then(|| what_it_allows(gate, summary)),
        "parts": document::parts(&gate.text, earlier.map(|(_, text)| text)),
        "source": gate.text,
        "form": question::form(asked, summary, base),
    });
    render("design-gate.html", &facts, words)
}

/// The design as it stands, whether or not it waits for approval.
pub fn page(app: &App, summary: &Summary, base: &str) -> String {
    let words = Messages(summary.job.language);
    // Designs are stored unmasked.
    let keys = munjigi_app::scrubber(&app.store.repository, &summary.job, &summary.config);
    let text = keys.mask(&summary.design_text().unwrap_or_default());
    let facts = json!({
        "head": run::head(app, summary, base, "design"),
        "is_approved": summary.frozen.is_some() && summary.frozen == summary.design,
        "hash": summary.design.as_ref().map(Hash::short),
        "graph": graph::of(&munjigi_design::read(text.as_bytes()).design, Some(summary), words),
        "parts": document::parts(&text, None),
    });
    render("design-page.html", &facts, words)
}

/// The latest other text of the design that the person was shown.
fn revision_before<'a>(
    gate: &DesignGate,
    records: &'a [Record<Event>],
) -> Option<(&'a Hash, &'a str)> {
    let mut shown = records.iter().rev().filter_map(|record| match &record.event {
        Event::Asked { question, .. } => match &question.topic {
            Topic::Design(it) => Some((&it.revision.hash, it.text.as_str())),
            Topic::Refine { revision, text, .. } => Some((&revision.hash, text.as_str())),
            _ => None,
        },
        _ => None,
    });
    shown.find(|(hash, _)| **hash != gate.revision.hash)
}

fn what_it_allows(gate: &DesignGate, summary: &Summary) -> Value {
    let project = &summary.job.config.project;
    let has_own_shared = project.shared_files != Project::default().shared_files;
    json!({
        "files": gate.files,
        "shared_files": has_own_shared.then_some(&project.shared_files),
        "setup": project.setup,
        "commands": gate.commands,
        "permissions": gates::granted(&gate.permissions, &Role::ALL, summary),
        "besides": gates::what_else_a_build_does(gate, summary),
    })
}
