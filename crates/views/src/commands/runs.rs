//! `status`, `log` and `clean`, and the commands that answer or steer a run.

use jiff::tz::TimeZone;
use munjigi_app::commands::notify::Alert;
use munjigi_app::commands::status::Status;
use munjigi_app::{Arrival, Asked, Cleaned, Error, Record, RunDir, Summary};
use munjigi_protocol::{Choice, Event, Language, RunId};
use serde_json::{Value, json};

use crate::{Messages, Narrator, View, events, listed, options, questions, say, status};

/// The JSON always has the open questions, and the text has them `with_questions`.
pub fn status(Status { summary, branches, .. }: &Status, with_questions: bool) -> View {
    let at_gate = summary.land_gate.as_ref().map(|gate| &gate.notices);
    let (run, spending, english) = (&summary.run, summary.spending, Messages(Language::English));
    let slices = summary.slices.iter().map(|slice| {
        json!({"id": slice.id, "state": summary.state_of(slice), "milestones": slice.milestones})
    });
    let json = json!({
        "run": run.id,
        "state": summary.state(),
        "log": run.log().to_string_lossy(),
        "questions": Vec::from_iter(summary.open_questions().map(|it| question(it, summary))),
        "stage": summary.stage.as_ref().map(|stage| events::stage_in(stage, summary.outline.is_fix, english)),
        "slices": Vec::from_iter(slices),
        "stack": summary.stack,
        "branch": summary.job.branch,
        "branches": branches,
        "calls": spending.calls,
        "tokens": spending.tokens,
        "cost_usd": (spending.priced_calls == spending.calls).then(|| spending.cost.dollars()),
        "parked_until": summary.parked.as_ref().filter(|_| summary.live).map(|(_, until)| until),
        "waiting_for": summary.awaited_pull_request(),
        "facets": summary.harvest.facets,
        "lessons": Vec::from_iter(summary.harvest.lessons()),
        "proof": at_gate.and_then(|it| it.proof.as_ref()),
        "grounds": at_gate.map_or(&[][..], |it| &it.grounds),
        "qa": at_gate.and_then(|it| it.qa.as_ref()).map(|it| it.verdict()),
        "error": summary.error,
        "ending": summary.ending,
        "undone": summary.undone,
        "next": status::next(summary),
    });
    View::new(status::text(summary, branches, with_questions), json)
}

fn question(Asked { id, question, .. }: &Asked, summary: &Summary) -> Value {
    let option = |choice: &Choice| {
        let label = options::label(&question.topic, choice, summary);
        json!({"id": choice, "label": label, "needs_note": question.needs_note(choice)})
    };
    json!({
        "id": id,
        "kind": question.topic.kind(),
        "text": questions::text(&question.topic, summary),
        "options": Vec::from_iter(question.options.iter().map(option)),
    })
}

/// What happened, with its time. `full` has a line for every event, and adds each step and the
/// files that it left.
pub fn log(run: &RunDir, records: &[Record<Event>], full: bool) -> Result<String, Error> {
    let mut summary = Summary::of(run, records.get(..1).unwrap_or(&[]))?;
    let (zone, mut narrator, mut text) = (TimeZone::system(), Narrator::default(), String::new());
    for record in records {
        summary.apply(record);
        let told = match full {
            true => Vec::from_iter(events::describe(&record.event, &summary)),
            false => narrator.tell(&record.event, &summary),
        };
        let detail = full.then(|| events::detail(&record.event, &summary)).flatten();
        let at = zone.to_datetime(record.at).strftime("%Y-%m-%d %H:%M:%S").to_string();
        for entry in told.into_iter().map(|(_, text)| text).chain(detail) {
            text += &format!("{at}  {}\n", entry.replace('\n', &format!("\n{:21}", "")));
        }
    }
    Ok(text)
}

pub fn answered(arrival: Arrival, now: &Status) -> View {
    let (summary, run) = (&now.summary, &now.summary.run.id);
    with_text(now, &|words| match (arrival, summary.open_questions().next()) {
        (Arrival::Queued, _) => say!(words, "answer-sent"),
        _ if summary.live || summary.ending.is_some() => say!(words, "answer-goes-on"),
        (_, Some(next)) => say!(words, "answer-more-open", id = next.id, run),
        (_, None) if now.has_queue => say!(words, "answer-goes-on"),
        (_, None) => say!(words, "answer-resume", run),
    })
}

pub fn said(arrival: Arrival, interrupts: bool, now: &Status) -> View {
    with_text(now, &|words| match (arrival, now.summary.live, interrupts) {
        (Arrival::Queued, ..) => say!(words, "say-sent"),
        (_, false, _) => say!(words, "say-resume", run = now.summary.run.id),
        (_, true, true) => say!(words, "say-now"),
        (_, true, false) => say!(words, "say-later"),
    })
}

pub fn amended(now: &Status) -> View {
    with_text(now, &|words| say!(words, "amend-noted"))
}

pub fn checks_amended(now: &Status) -> View {
    with_text(now, &|words| say!(words, "amend-checks-noted"))
}

pub fn aborted(arrival: Arrival, now: &Status) -> View {
    match arrival {
        Arrival::Logged => status(now, false),
        Arrival::Queued => with_text(now, &|words| say!(words, "abort-sent")),
    }
}

pub fn detached(now: &Status) -> View {
    let (path, status) = (now.summary.run.detached_log(), status(now, true).text);
    with_text(now, &|words| say!(words, "detached", path, status))
}

/// The JSON of `status`, with another text in the run's language.
fn with_text(now: &Status, text: &dyn Fn(Messages) -> String) -> View {
    View { text: text(Messages(now.summary.job.language)), ..status(now, false) }
}

/// The message that the `notify` command is given.
pub fn alert(alert: Alert, summary: &Summary) -> String {
    let (run, words) = (&summary.run.id, Messages(summary.job.language));
    match alert {
        Alert::Question(kind) => say!(words, "alert-question", run, kind),
        Alert::Stopped => say!(words, "alert-stopped", run),
        Alert::Ended => say!(words, "alert-ended", run),
    }
}

fn disk_size(bytes: u64) -> String {
    match bytes.div_ceil(1 << 20) {
        mebibytes @ ..1024 => format!("{mebibytes} MiB"),
        mebibytes => format!("{:.1} GiB", mebibytes as f64 / 1024.0),
    }
}

/// `forgotten` are the runs whose records were deleted, if that was asked for.
pub fn cleaned(cleaned: &Cleaned, forgotten: Option<&[RunId]>, words: Messages) -> View {
    let mut json = json!({"removed": cleaned.removed, "kept": cleaned.kept});
    let (trees, bytes, limit) = (cleaned.warm.trees, cleaned.warm.bytes, cleaned.warm.limit);
    json["warm"] = json!({"trees": trees, "bytes": bytes, "limit": limit});
    let [size, limit] = [bytes, limit].map(disk_size);
    let mut lines = Vec::from_iter((trees > 0).then(|| say!(words, "clean-warm", size)));
    if !cleaned.removed.is_empty() {
        lines.push(say!(words, "clean-removed", runs = listed(&cleaned.removed)));
    } else if cleaned.unsaved.is_empty() && trees == 0 {
        lines.push(say!(words, "clean-nothing"));
    }
    if !cleaned.kept.is_empty() {
        lines.push(say!(words, "clean-kept", runs = listed(&cleaned.kept)));
    }
    if !cleaned.unsaved.is_empty() {
        let dirs = Vec::from_iter(cleaned.unsaved.iter().map(|dir| dir.to_string_lossy()));
        lines.extend(cleaned.unsaved.iter().map(|dir| say!(words, "clean-unsaved", dir)));
        json["unsaved"] = json!(dirs);
    }
    lines.push(say!(words, "clean-warm-limit", limit));
    if let Some(forgotten) = forgotten {
        lines.push(match forgotten {
            [] => say!(words, "clean-forgot-none"),
            runs => say!(words, "clean-forgot", runs = listed(runs)),
        });
        json["forgotten"] = json!(forgotten);
    }
    View::of_lines(&lines, json)
}
