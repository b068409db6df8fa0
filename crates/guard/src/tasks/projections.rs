//! Files that show a task's log to people and agents. Nothing reads them back.

use munjigi_durable::Record;
use munjigi_text::one_line;
use serde_json::json;

use crate::messages::FOR_AGENTS;
use crate::{Event, Pass, Task, wording};

const NOTICE: &str = "Written by munjigi from events.jsonl. Editing it grants nothing.";
const PACK_COLUMNS: &str = "| gate | document | SHA-256 |\n| --- | --- | --- |";

/// Each file's name and text.
pub(crate) fn projections(name: &str, records: &[Record<Event>]) -> Vec<(&'static str, String)> {
    let Some(task) = Task::of(name, records) else { return Vec::new() };
    let entries: String = records.iter().filter_map(entry).collect();
    let mut pack = String::new();
    for Pass { gate, documents, .. } in &task.passes {
        pack.extend(documents.iter().map(|(path, hash)| format!("| {gate} | {path} | {hash} |\n")));
    }
    vec![
        ("task.yaml", yaml(&task)),
        ("gate-ledger.md", format!("# Gate ledger\n\n{NOTICE}\n\n{entries}")),
        // Paths and hashes only: whoever loads this must not get a transcript with it.
        ("planning-pack.md", format!("# Planning pack\n\n{NOTICE}\n\n{PACK_COLUMNS}\n{pack}")),
    ]
}

/// JSON values are YAML too, and need no other quoting.
fn yaml(task: &Task) -> String {
    let passed: Vec<_> = task.passes.iter().map(|pass| pass.gate).collect();
    let fields = [
        ("task_id", json!(task.name)),
        ("title", json!(task.title)),
        ("task_type", json!(task.kind)),
        ("status", task.closed.map_or(json!("active"), |status| json!(status))),
        ("current_gate", json!(task.gate())),
        ("passed_gates", json!(passed)),
    ];
    format!("# {NOTICE}\n{}", fields.map(|(key, value)| format!("{key}: {value}\n")).concat())
}

fn entry(record: &Record<Event>) -> Option<String> {
    let text = match &record.event {
        Event::TaskOpened { title, kind } => format!("opened as {kind}: {}", one_line(title)),
        Event::GateEntered { gate } => format!("went to {gate}"),
        Event::GatePassed { gate, .. } => format!("passed {gate} on its document"),
        Event::Asked { scope } => {
            format!("asked to approve {}\n{}", scope.gate?, wording::grants(scope, FOR_AGENTS))
        }
        Event::Answered { question, words, .. } => {
            format!("the person answered {question}: \"{}\"", one_line(words))
        }
        Event::Decided { question, approved, .. } => {
            format!("{question} is {}", if *approved { "approved" } else { "rejected" })
        }
        Event::Withdrawn { subjects, gate, words } => {
            let what = subjects.iter().map(ToString::to_string).chain(gate.map(|g| g.to_string()));
            let what = what.collect::<Vec<_>>().join(", ");
            format!("the person withdrew {what}: \"{}\"", one_line(words))
        }
        Event::TaskClosed { status, .. } => format!("closed as {}", json!(status)),
        Event::TurnBegan { .. }
        | Event::Shown { .. }
        | Event::Recalled { .. }
        | Event::Ran(_)
        | Event::Redeemed { .. } => return None,
    };
    let at = record.at.strftime("%Y-%m-%d %H:%M UTC");
    Some(format!("- {}, {at}: {}\n", record.seq, text.trim_end()))
}
