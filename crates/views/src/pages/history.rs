//! What has happened in a run, newest first, in the words of `log`.

use std::collections::HashMap;

use munjigi_app::{App, Record, Summary};
use munjigi_protocol::{Event, Note, Topic};
use serde_json::{Value, json};

use super::{layout, question, render, run};
use crate::events::{self, Line, Tone};
use crate::{Messages, options, say};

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
        let rows = entries.iter().rev().map(|entry| entry.facts(&records[entry.index], summary));
        json!({"name": entries[0].stage, "rows": Vec::from_iter(rows)})
    });
    let earlier = earlier.last().map(|entry| entry.index + 1);
    json!({"base": base, "stages": Vec::from_iter(stages), "earlier": earlier})
}

/// An event that is worth a line.
struct Entry<'a> {
    /// Its place in the log.
    index: usize,
    stage: Option<String>,
    line: Line,
    /// The number of the step that it ends, if that has a page.
    step: Option<usize>,
    /// The question that it asks or answers.
    topic: Option<&'a Topic>,
}

fn entries<'a>(summary: &Summary, records: &'a [Record<Event>]) -> Vec<Entry<'a>> {
    let first = records.get(..1).and_then(|first| Summary::of(&summary.run, first).ok());
    let Some(mut then) = first else { return Vec::new() };
    then.job.language = summary.job.language;
    // Steps are numbered as in the timeline, from 1.
    let (mut steps, mut started, mut topics) = (HashMap::new(), 0, HashMap::new());
    let (mut entries, mut stage) = (Vec::new(), None);
    for (index, record) in records.iter().enumerate() {
        then.apply(record);
        let (mut step, mut topic) = (None, None);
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
                step = steps.remove(key);
            }
            Event::Asked { id, question, .. } => {
                topic = Some(*topics.entry(id).or_insert(&question.topic));
            }
            Event::Answered { id, .. } => topic = topics.get(id).copied(),
            // These only say that no process was left to wait for the person.
            Event::Interrupted { error: None } | Event::Resumed { .. }
                if !then.pending.is_empty() =>
            {
                continue;
            }
            _ => {}
        }
        let line = events::describe(&record.event, &then);
        entries.extend(line.map(|line| Entry { index, stage: stage.clone(), line, step, topic }));
    }
    entries
}

impl Entry<'_> {
    fn facts(&self, record: &Record<Event>, summary: &Summary) -> Value {
        let ((tone, text), words) = (&self.line, Messages(summary.job.language));
        let text = match (&record.event, self.topic) {
            (Event::Asked { .. }, Some(topic)) => question::title(topic, summary),
            (Event::Answered { answer, by, .. }, Some(topic)) => {
                let label = options::label(topic, &answer.choice, summary);
                say!(words, "run-answer", how = words.name(by), label)
            }
            _ if matches!(tone, Tone::Heading) => text.clone(),
            _ => text.trim().replace("\n  ", "\n"),
        };
        let (text, more) = text.split_once('\n').unwrap_or((&text, ""));
        let (tone, icon) = match (tone, &record.event) {
            (Tone::Good, _) => ("good", Some("check")),
            (Tone::Bad, _) => ("bad", Some("cross")),
            (_, Event::StepFinished { outcome, .. }) if self.step.is_some() => {
                ("faint", Some(if outcome.command().is_some() { "command" } else { "agent" }))
            }
            (_, Event::Answered { .. } | Event::Said { .. }) => ("work", Some("person")),
            (_, Event::Asked { .. }) => ("wait", Some("gate")),
            _ => ("faint", None),
        };
        let said = match &record.event {
            Event::Answered { answer, .. } => {
                answer.note.iter().chain(answer.comments.iter().map(|it| &it.text)).collect()
            }
            _ => Vec::new(),
        };
        json!({
            "index": self.index, "at": record.at, "tone": tone, "icon": icon, "step": self.step,
            "html": layout::with_code(text), "more": more, "said": said,
        })
    }
}
