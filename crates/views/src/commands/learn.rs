//! `learn`.

use std::path::Path;

use munjigi_app::commands::learn::Proposal;
use munjigi_app::{Case, ProposedRule};
use munjigi_guard::Sensor;
use serde_json::json;

use crate::{Messages, Named, View, id, listed, quoted, say, short_path};

const SENSOR_CASES_SHOWN: usize = 10;

pub fn proposals(all: &[Proposal], words: Messages) -> View {
    let mut lines = Vec::from_iter(all.iter().map(|it| proposal(it, words)));
    lines.push(words.get(if all.is_empty() { id!("learn-nothing") } else { id!("learn-next") }));
    let json = all.iter().map(|it| match it {
        Proposal::Rule(ProposedRule { id, rule, roles, cases }) => {
            json!({"id": id, "kind": "rule", "rule": rule, "roles": roles, "cases": cases})
        }
        Proposal::Block { sensor, cases } => {
            json!({"id": it.id(), "kind": "block", "sensor": sensor, "cases": cases})
        }
    });
    View::of_lines(&lines, json!({"proposals": Vec::from_iter(json)}))
}

pub fn proposal(proposal: &Proposal, words: Messages) -> String {
    let id = proposal.id();
    match proposal {
        Proposal::Rule(ProposedRule { rule, roles, cases, .. }) => {
            let heading = say!(words, "learn-times", id, count = cases.len()) + "\n";
            let cases = words.each(cases, case);
            let roles = listed(roles.iter().map(|role| words.name(role)));
            say!(words, "learn-rule", heading, cases, roles, rule = quoted(rule))
        }
        Proposal::Block { sensor, cases } => {
            let (seen, effect) = match sensor {
                Sensor::ProseQuestion => (id!("sensor-prose"), id!("sensor-prose-effect")),
                Sensor::UnverifiedClaim => (id!("sensor-claim"), id!("sensor-claim-effect")),
                Sensor::UnreadEdit => (id!("sensor-edit"), id!("sensor-edit-effect")),
            };
            let (seen, effect, count) = (words.get(seen), words.get(effect), cases.len());
            let cases = quoted(&cases[count.saturating_sub(SENSOR_CASES_SHOWN)..].join("\n"));
            say!(words, "sensor-offer", id, count, seen, cases, effect) + "\n"
        }
    }
}

pub fn drafts(cases: &[Case], words: Messages) -> View {
    let text =
        if cases.is_empty() { say!(words, "learn-no-drafts") } else { words.each(cases, case) };
    View::new(text, json!({ "drafts": cases }))
}

fn case(Case { run, lesson }: &Case, words: Messages) -> String {
    let what = say!(words, lesson.source.id(), who = words.name(&lesson.role));
    let file = lesson.file.as_ref().map(|file| say!(words, "learn-in-file", file));
    format!("  {run}, {what}{}:\n{}", file.unwrap_or_default(), quoted(&lesson.text))
}

pub fn accepted(proposal: &Proposal, file: &Path, words: Messages) -> View {
    let text = match proposal {
        Proposal::Rule(_) => say!(words, "learn-rule-written", file = short_path(file)),
        Proposal::Block { .. } => say!(words, "sensor-blocks", name = short_path(file)),
    };
    View::new(text, json!({"id": proposal.id(), "accepted": true, "file": file.to_string_lossy()}))
}

pub fn rejected(proposal: &Proposal, words: Messages) -> View {
    let text = match proposal {
        Proposal::Rule(_) => say!(words, "learn-rule-rejected"),
        Proposal::Block { .. } => say!(words, "learn-sensor-rejected"),
    };
    View::new(text, json!({"id": proposal.id(), "accepted": false}))
}
