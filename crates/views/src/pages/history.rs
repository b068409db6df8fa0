//! What has happened in a run, newest first, in the words of `log`.

use std::collections::HashMap;

use munjigi_app::{App, Record, Summary};
use munjigi_protocol::{Action, Event, Note};
use serde_json::{Value, json};

use super::{render, run};
use crate::Messages;
use crate::events::{self, Tone};

const ENTRIES_A_PAGE: usize = 60;

/// What happened before the event with the number `before`.
pub fn page(
    app: &App,
    summary: &Summary,
    records: &[Record<Event>],
    before: usize,
    base: &str,
) -> String {
    let history = of(summary, &records[..before.min(records.len())], base);
    let facts = json!({"head": run::head(app, summary, base, "run"), "history": history});
    render("history-page.html", &facts, Messages(summary.job.language))
}

/// The facts for `history` in `run-parts.html`: the last page of `records`, stage by stage.
pub(super) fn of(summary: &Summary, records: &[Record<Event>], base: &str) -> Value {
    let all = entries(summary, records);
    let (earlier, latest) = all.split_at(all.len().saturating_sub(ENTRIES_A_PAGE));
    let stages = latest.chunk_by(|a, b| a.stage == b.stage).rev().map(|entries| {
        let rows = entries.iter().rev().map(|entry| &entry.row);
        json!({"name": entries[0].stage, "rows": Vec::from_iter(rows)})
    });
    let earlier = earlier.last().map(|entry| entry.number + 1);
    json!({"base": base, "stages": Vec::from_iter(stages), "earlier": earlier})
}

struct Entry {
    number: usize,
    stage: Option<String>,
    row: Value,
}

fn entries(summary: &Summary, records: &[Record<Event>]) -> Vec<Entry> {
    let first = records.get(..1).and_then(|first| Summary::of(&summary.run, first).ok());
    let Some(mut then) = first else { return Vec::new() };
    then.job.language = summary.job.language;
    // Steps are numbered as in the timeline, from 1.
    let (mut entries, mut stage, mut steps, mut started) = (Vec::new(), None, HashMap::new(), 0);
    for (number, record) in records.iter().enumerate() {
        then.apply(record);
        let (mut step, mut icon) = (None, None);
        match &record.event {
            Event::Noted { note: Note::Stage { stage: entered }, .. } => {
                stage = Some(events::stage(entered, &then));
                continue;
            }
            Event::StepStarted { key, .. } => {
                started += 1;
                steps.insert(key, started);
            }
            Event::StepFinished { key, outcome, .. } if !outcome.blobs().is_empty() => {
                let is_turn = matches!(then.finished, Some(Action::Turn { .. }));
                (step, icon) = (steps.remove(key), Some(if is_turn { "agent" } else { "command" }));
            }
            Event::Answered { .. } | Event::Said { .. } => icon = Some("person"),
            Event::Asked { .. } => icon = Some("gate"),
            // These only say that no process was left to wait for the person.
            Event::Interrupted { error: None } | Event::Resumed { .. }
                if !then.pending.is_empty() =>
            {
                continue;
            }
            _ => {}
        }
        let Some((tone, text)) = events::describe(&record.event, &then) else { continue };
        let indent = if matches!(tone, Tone::Heading) { "\n" } else { "\n  " };
        let text = text.trim().replace(indent, "\n");
        let (text, more) = text.split_once('\n').unwrap_or((&text, ""));
        let (tone, icon) = match tone {
            Tone::Good => ("good", Some("check")),
            Tone::Bad => ("bad", Some("cross")),
            Tone::Heading | Tone::Plain => ("faint", icon),
        };
        let row = json!({
            "at": record.at, "tone": tone, "icon": icon, "text": text, "more": more, "step": step,
        });
        entries.push(Entry { number, stage: stage.clone(), row });
    }
    entries
}
