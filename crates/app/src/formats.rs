//! The formats in which run logs have been stored.
//!
//! A log is never rewritten, since receipts cite its hashes. The events of an older format are
//! lifted to today's types as they are read, and no other module knows that they differed.

use std::collections::HashMap;

use munjigi_durable::Format;
use munjigi_protocol::{Event, Found, SliceId, StepKey};
use serde_json::{Value, json};

/// The format of the lines that are written now.
pub const LOG_FORMAT: u32 = 2;

/// Reads one log. Format 1 left some facts to earlier events, which are remembered here.
#[derive(Default)]
pub(crate) struct RunLog {
    /// The action of each step that has started, by its key.
    actions: HashMap<String, Value>,
    /// The checkout that the run is working in, unless that is its own.
    repository: Option<String>,
}

impl Format for RunLog {
    type Event = Event;
    const VERSION: u32 = LOG_FORMAT;

    fn decode(&mut self, version: u32, json: &str) -> serde_json::Result<Event> {
        if version == LOG_FORMAT {
            return serde_json::from_str(json);
        }
        let mut event = serde_json::from_str(json)?;
        self.lift_from_1(&mut event);
        serde_json::from_str(&event.to_string())
    }
}

impl RunLog {
    /// What is not as format 1 had it is left alone, and then fails to decode.
    fn lift_from_1(&mut self, event: &mut Value) {
        let key = event["key"].as_str().unwrap_or_default().to_owned();
        let stage = &event["note"]["stage"];
        if let Some(name) = stage["repository"].as_str() {
            self.repository = Some(name.to_owned());
        } else if stage == "design" || key.starts_with("leg/") {
            self.repository = None;
        }
        match event["type"].as_str().unwrap_or_default() {
            "run_started" => lift_start(event),
            "step_started" => {
                self.actions.insert(key.clone(), event["action"].clone());
                lift_action(&mut event["action"], &key);
            }
            "step_finished" => {
                let action = self.actions.remove(&key).unwrap_or_default();
                event["outcome"] = lifted_outcome(&event["outcome"], &action);
            }
            "asked" => lift_question(event),
            _ => {}
        }
        if !key.is_empty() {
            event["key"] = json!(StepKey { repository: self.repository.clone(), ..parsed(&key) });
        }
    }
}

/// Keys were text, such as `build/A/2/review`.
fn parsed(text: &str) -> StepKey {
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    let parts = Vec::from_iter(text.split('/'));
    let (slice, rest) = match &parts[..] {
        // This merges the slices that one builds on, which is no work of that slice.
        ["rebase", _, "cut", ..] => (None, &parts[1..]),
        ["build" | "edit" | "rebase" | "copy-tests", slice, rest @ ..] => (Some(slice), rest),
        ["red", slice, rest @ ..] if rest.first().is_some_and(|it| is_number(it)) => {
            (Some(slice), rest)
        }
        _ => (None, &parts[1..]),
    };
    let attempt = rest.first().and_then(|first| first.parse().ok());
    StepKey {
        slice: slice.map(|slice| SliceId::new(*slice)),
        attempt,
        path: rest.iter().skip(attempt.iter().len()).map(|part| (*part).to_owned()).collect(),
        ..StepKey::new(parts[0])
    }
}

fn lift_start(event: &mut Value) {
    // No build has this id, so none replays the log.
    add(event, "build", json!("format 1"));
    let Some(job) = event.get_mut("job").filter(|job| job.is_object()) else { return };
    add(job, "found", json!(Found::default()));
    for checkout in job["checkouts"].as_array_mut().into_iter().flatten() {
        add(checkout, "found", json!(Found::default()));
    }
    // The route's fields were the job's own.
    job["route"] = job.clone();
}

fn lift_action(action: &mut Value, key: &str) {
    match action["kind"].as_str().unwrap_or_default() {
        "check" => {
            let is_before = key.starts_with("red/") || key.starts_with("baseline");
            action["purpose"] = json!(if is_before { "before" } else { "change" });
        }
        "publish" => lift_publication(&mut action["publication"]),
        "turn" | "setup" | "recipe" | "hooks" | "relock" | "deploy" => {}
        _ => *action = json!({"kind": "bookkeeping"}),
    }
}

/// An outcome was named for its type, and is now named for its step.
fn lifted_outcome(outcome: &Value, action: &Value) -> Value {
    let Some((of_type, result)) = outcome.as_object().and_then(|it| it.iter().next()) else {
        return Value::Null;
    };
    let step = match action["kind"].as_str().unwrap_or(of_type) {
        step @ ("read_design" | "write_design") => {
            return json!({step: {"file": action["file"], "hash": result}});
        }
        "open_tree" => return json!({"open_tree": {"dir": result}}),
        "check" => "run_check",
        "setup" => "set_up",
        "vet" => "vet_command",
        "recipe" => "run_recipe",
        "hooks" => "run_hooks",
        "measure" => "measure_paths",
        "diff" => "make_diff",
        "heard" => "listen",
        "withdraw" => "withdraw_questions",
        "survey" => "take_survey",
        "commit" => "make_commits",
        same => same,
    };
    json!({step: result})
}

fn lift_question(event: &mut Value) {
    let Some(topic) = event.pointer_mut("/question/topic") else { return };
    match topic["kind"].as_str().unwrap_or_default() {
        "land" => {
            for list in ["grounds", "new_at_root", "left_out", "unexplained_locks"] {
                add(topic, list, json!([]));
            }
        }
        "publish" => lift_publication(topic),
        "not_published" => lift_publication(&mut topic["publication"]),
        _ => {}
    }
}

/// The body of a pull request was not shown, and so not stored.
fn lift_publication(publication: &mut Value) {
    if publication["act"]["kind"] == "pull_request" {
        add(&mut publication["act"], "body", json!(""));
    }
}

fn add(object: &mut Value, field: &str, value: Value) {
    if let Some(fields) = object.as_object_mut() {
        fields.entry(field).or_insert(value);
    }
}

#[cfg(test)]
mod tests {
    use super::parsed;

    #[test]
    fn an_old_key_is_shown_as_it_was_and_knows_its_slice() {
        for (text, slice) in [
            ("build/A/2/review/design", Some("A")),
            ("build/7/start/1", Some("7")),
            ("red/A/1/test", Some("A")),
            ("red/1/check/C1", None),
            ("rebase/B/cut/1/merge", None),
            ("gate/design/1", None),
            ("save", None),
        ] {
            let key = parsed(text);
            assert_eq!(key.to_string(), text);
            assert_eq!(key.slice.as_ref().map(|it| it.as_str()), slice, "{text}");
        }
    }
}
