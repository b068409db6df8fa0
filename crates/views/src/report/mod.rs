//! A run as one HTML page. It has no script and loads nothing, and all text in it is escaped.

mod evidence;
mod findings;
mod steps;

use jiff::Timestamp;
use munjigi_app::{Record, Store, Summary, timeline};
use munjigi_protocol::{
    Action, Event, LandGate, Landing, Note, Outcome, Role, Shipment, Stage, Topic,
};
use serde_json::json;

use self::evidence::CheckHistory;
use crate::pages::assets::asset;
use crate::pages::{cost, diff, document, graph, render, run};
use crate::{Messages, proof, receipt};

/// The most lines of diff on the page. A browser lays out this many in about a second.
const DIFF_LINES: usize = 20_000;

pub fn page(store: &Store, summary: &Summary, records: &[Record<Event>]) -> String {
    let (words, steps) = (Messages(summary.job.language), timeline(records));
    // The page is masked again, since designs are stored unmasked and older logs were masked less.
    let keys = munjigi_app::scrubber(&store.repository, &summary.job, &summary.config);
    let text = keys.mask(&summary.design_text().unwrap_or_default());
    let (design, gates) = (munjigi_design::read(text.as_bytes()).design, land_gates(records));
    let newest_first = || steps.iter().rev().filter_map(|step| Some(step.ended?.1));
    let receipt = newest_first().find_map(|outcome| match outcome {
        Outcome::MakeCommits(ids) => store.verify_receipt(ids.last()?.as_str()).ok(),
        Outcome::MakeRevision(commit) => store.verify_receipt(commit.id.as_str()).ok(),
        _ => None,
    });
    let of_slice = |it: &Shipment| store.verify_receipt(it.commits.last()?.as_str()).ok();
    let receipts = match &summary.stack[..] {
        [] => Vec::from_iter(receipt),
        shipments => shipments.iter().filter_map(of_slice).collect(),
    };
    let receipts = Vec::from_iter(receipts.iter().map(|it| receipt::text(it, None, words)));
    let latest_diff = newest_first().find_map(|outcome| match outcome {
        Outcome::MakeDiff(diff) => summary.run.text_of(&diff.patch).filter(|it| !it.is_empty()),
        _ => None,
    });
    let checks =
        CheckHistory { summary, steps: &steps, gates: &gates, designed_at: designed_at(records) };
    let patch = match &gates[..] {
        [] => latest_diff.unwrap_or_default(),
        _ => gates.iter().filter_map(|gate| summary.run.text_of(&gate.diff.patch)).collect(),
    };
    let title = if design.title.is_empty() { summary.run.id.as_str() } else { &design.title };
    let facts = json!({
        "style": style(),
        "title": title,
        "run": summary.run.id,
        "state": summary.state(),
        "started": summary.started.strftime("%Y-%m-%d %H:%M UTC").to_string(),
        "request": summary.job.task.request(),
        "news": run::news(summary),
        "proof": words.each(gates.iter().map(|gate| &gate.notices), proof::with_verdicts),
        "requirements": evidence::by_requirement(&design, &checks),
        "graph": graph::of(&design, Some(summary), words),
        "findings": findings::of(records, &gates, words),
        "timeline": steps::bars(summary, &steps),
        "cost": cost::of(summary, &steps),
        "is_final_diff": !gates.is_empty() || !summary.job.task.builds(),
        "designs_folder": summary.job.config.project.designs,
        "files": files(&keys.mask(&patch)),
        "is_diff_cut": patch.lines().count() > DIFF_LINES,
        "receipt": receipts.join("\n"),
        "design": document::parts(&text, None),
    });
    keys.mask(&render("report.html", &facts, words))
}

fn style() -> String {
    let shared = ["base.css", "components.css", "run.css", "design.css", "diff.css"]
        .into_iter()
        .flat_map(asset);
    shared.map(|it| it.text).chain([include_str!("report.css")]).collect()
}

/// The last land gate of each repository. A gate after which the work went on is left out, since
/// it does not show that work.
fn land_gates(records: &[Record<Event>]) -> Vec<&LandGate> {
    let (mut committed, mut open): (Vec<&LandGate>, _) = (Vec::new(), None::<&LandGate>);
    for record in records {
        match &record.event {
            Event::Asked { question, .. } => match &question.topic {
                // The gate of a whole stack stands for those of its slices.
                Topic::Land(gate) if gate.is_of_slice() => {}
                Topic::Land(gate) => open = Some(gate),
                Topic::FinalChecks { .. } | Topic::Conflict { .. } | Topic::Editing { .. } => {
                    open = None
                }
                _ => {}
            },
            Event::StepStarted { action: Action::Turn { role, .. }, .. } => {
                let is_author = matches!(role, Role::Builder | Role::Tester);
                open.take_if(|gate| is_author && gate.notices.stack.is_empty());
            }
            Event::Noted { note: Note::Stage { stage }, .. } => match stage {
                Stage::Design => open = None,
                Stage::Delivery | Stage::Repository(_) => committed.extend(open.take()),
                _ => {}
            },
            Event::StepFinished { outcome, .. } => {
                if let Outcome::Land(Landing::Landed) | Outcome::Apply(Landing::Landed) = **outcome
                {
                    committed.extend(open.take());
                }
            }
            _ => {}
        }
    }
    committed.into_iter().chain(open).collect()
}

/// When the design stage last began. Checks that passed before then did so for another design.
fn designed_at(records: &[Record<Event>]) -> Option<Timestamp> {
    let is_it = |it: &&Record<Event>| {
        matches!(it.event, Event::Noted { note: Note::Stage { stage: Stage::Design }, .. })
    };
    records.iter().rfind(is_it).map(|record| record.at)
}

/// Each file's name, the length of its patch, and that as HTML.
fn files(patch: &str) -> Vec<(&str, usize, String)> {
    let lines = Vec::from_iter(patch.lines().take(DIFF_LINES));
    let files = lines.chunk_by(|_, next| !next.starts_with("diff --git ")).map(|file| {
        let name = file[0].rsplit_once(" b/").map_or(file[0], |(_, name)| name);
        (name, file.len(), diff::patch(&file[1..].join("\n")))
    });
    files.collect()
}
