//! One step of a run, and the texts that it recorded. A step is named by its place in the timeline
//! and a text by its kind, so nothing can be asked for that the log does not name.

use munjigi_app::transcript::{self, Entry};
use munjigi_app::{App, Record, Summary, TimedStep, gist, timeline};
use munjigi_protocol::{Action, Event, Outcome, TurnResult};
use munjigi_text::{one_line, printable, shorten};
use serde_json::{Value, json};

use super::{render, run};
use crate::{Messages, count, duration, events, say, verdicts};

/// About how much of a recorded text one request gives.
const PAGE_BYTES: usize = 96 << 10;

/// `None` if the run has no such step. Steps count from 1.
pub fn page(
    app: &App,
    summary: &Summary,
    records: &[Record<Event>],
    number: usize,
    base: &str,
) -> Option<String> {
    let (words, steps) = (Messages(summary.job.language), timeline(records));
    let step = steps.get(number.checked_sub(1)?)?;
    let actor = |step: &TimedStep<'_>| events::actor_at(step.key, step.action, summary);
    let shown = (1..).zip(&steps).filter(|(_, step)| actor(step).is_some()).map(|(it, _)| it);
    let (earlier, later): (Vec<usize>, Vec<_>) = shown.partition(|it| *it < number);
    let is_last_try = steps[number..].iter().all(|later| later.key != step.key);
    let is_under_way =
        summary.live && is_last_try && summary.under_way.iter().any(|(key, _)| key == step.key);
    let outcome = step.ended.map(|(_, outcome)| outcome);
    let command = outcome.and_then(Outcome::command);
    let output = command.and_then(|result| summary.run.text_of(&result.output));
    let facts = json!({
        "head": run::head(app, summary, base, "run"),
        "address": format!("{base}/steps/{number}"),
        "who": actor(step)?,
        "key": step.key.to_string(),
        "began": step.began,
        "previous": earlier.last(),
        "next": later.get(1),
        "is_under_way": is_under_way,
        "doing": events::doing(step.key, step.action, summary),
        "turn": match outcome {
            Some(Outcome::Turn(result)) => Some(turn(result, words)),
            _ => None,
        },
        "command": command.map(|result| json!({
            "passed": result.exit.passed(),
            "exit": verdicts::exit(result.exit, words),
            "took": if result.remembered { say!(words, "remembered") } else { duration(result.millis) },
            "tests": result.tests.as_ref().filter(|it| it.has_run_tests()),
            "gist": output.filter(|it| it.len() > PAGE_BYTES).map(|it| printable(&gist(&it))),
        })),
        "has_ended": outcome.is_some(),
    });
    Some(render("step.html", &facts, words))
}

fn turn(result: &TurnResult, words: Messages) -> Value {
    let agent = [Some(result.agent.clone()), result.model.clone(), Some(duration(result.millis))];
    let usage = [
        result.usage.cost.map(|cost| format!("${:.2}", cost.dollars())),
        result.usage.tokens.map(|tokens| count!(words, "tokens", tokens)),
        (result.tool_calls > 0).then(|| count!(words, "tool-calls", result.tool_calls)),
    ];
    let answer = result.answer.as_deref().ok();
    json!({
        "facts": Vec::from_iter(agent.into_iter().chain(usage).flatten()),
        "answer": answer.map(|text| fields(&serde_json::from_str(text).unwrap_or(json!(text)), 0)),
        "failure": result.answer.as_ref().err().map(|failure| words.reason(&failure.reason)),
    })
}

/// One page of a step's `prompt`, `transcript` or `output`, from the place `from` on. `None` if the
/// step recorded no such text.
pub fn recorded(
    summary: &Summary,
    records: &[Record<Event>],
    (number, kind): (usize, &str),
    from: usize,
    base: &str,
) -> Option<String> {
    let steps = timeline(records);
    let step = steps.get(number.checked_sub(1)?)?;
    let (_, outcome) = step.ended?;
    let (kind, hash) = outcome.blobs().into_iter().find(|(name, _)| *name == kind)?;
    let text = summary.run.text_of(hash)?;
    let (entries, next) = match kind {
        "transcript" => page_of_entries(transcript::read(&text), from),
        "prompt" => page_of_text(&transcript::prompt(&text), from),
        "output" => page_of_text(&printable(&text), from),
        _ => return None,
    };
    let next = next.map(|from| format!("/api{base}/steps/{number}/{kind}?from={from}"));
    let facets = match (step.action, kind, from) {
        (Action::Turn { facets, .. }, "prompt", 0) => facets.iter().map(|it| &it.id).collect(),
        _ => Vec::new(),
    };
    let facts = json!({"facets": facets, "entries": entries, "next": next});
    Some(render("recorded.html", &facts, Messages(summary.job.language)))
}

/// A page ends with a line if it can.
fn page_of_text(text: &str, from: usize) -> (Vec<Value>, Option<usize>) {
    let rest = text.get(from..).unwrap_or_default();
    let page = &rest[..rest.floor_char_boundary(PAGE_BYTES)];
    let end = page.rfind('\n').filter(|_| page.len() < rest.len()).map_or(page.len(), |at| at + 1);
    let entry = (!page.trim().is_empty()).then(|| json!({"kind": "printed", "text": page[..end]}));
    (Vec::from_iter(entry), (end < rest.len()).then_some(from + end))
}

fn page_of_entries(all: Vec<Entry>, from: usize) -> (Vec<Value>, Option<usize>) {
    let (mut page, mut bytes) = (Vec::new(), 0);
    for (index, entry) in all.into_iter().flat_map(in_pieces).enumerate().skip(from) {
        if bytes > PAGE_BYTES {
            return (page, Some(index));
        }
        let entry = match entry {
            Entry::Call(call) => json!({
                "kind": "call",
                "tool": shorten(&call.tool, 80),
                "subject": shorten(&one_line(subject(&call.input)), 200),
                "input": fields(&call.input, 0),
                "output": printable(&call.output),
                "has_failed": call.has_failed,
            }),
            Entry::Data { value } => json!({"kind": "data", "value": fields(&value, 0)}),
            other => json!(other),
        };
        bytes += entry.to_string().len();
        page.push(entry);
    }
    (page, None)
}

/// An agent that prints plain lines makes one entry of them, which may fill many pages.
fn in_pieces(entry: Entry) -> Vec<Entry> {
    let Entry::Printed { text } = entry else { return vec![entry] };
    let (text, mut pieces) = (printable(&text), Vec::new());
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(PAGE_BYTES));
        pieces.push(Entry::Printed { text: piece.to_owned() });
        rest = after;
    }
    pieces
}

/// What a call is about: its command or its file, which tools name first.
fn subject(input: &Value) -> &str {
    let usual = ["command", "file_path", "filePath", "pattern", "path"].map(|name| &input[name]);
    match input {
        Value::Array(items) => items.first().map_or("", subject),
        Value::Object(all) => {
            usual.into_iter().chain(all.values()).find_map(Value::as_str).unwrap_or_default()
        }
        other => other.as_str().unwrap_or_default(),
    }
}

/// JSON as the macro `fields` in `fields.html` shows it: a text, or named or numbered rows, less
/// those that are empty.
fn fields(value: &Value, depth: usize) -> Value {
    const DEEPEST: usize = 6;
    let is_empty = |it: &Value| it.is_null() || *it == json!("") || *it == json!([]);
    let row = |name: Option<&str>, it| {
        json!([name.map(|it| it.replace('_', " ")), fields(it, depth + 1)])
    };
    match value {
        Value::Null => json!(""),
        Value::String(text) => json!(text),
        Value::Array(items) if depth < DEEPEST => items.iter().map(|it| row(None, it)).collect(),
        Value::Object(all) if depth < DEEPEST => all
            .iter()
            .filter(|(_, it)| !is_empty(it))
            .map(|(name, it)| row(Some(name), it))
            .collect(),
        other => json!(other.to_string()),
    }
}
