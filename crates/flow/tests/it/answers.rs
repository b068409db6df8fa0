//! What agents answer unless a test says otherwise, and parts to build other answers from.

use serde_json::{Value, json};

pub(crate) fn honest(key: &str, seats: &[String]) -> Value {
    let parts: Vec<_> = key.split('/').collect();
    match parts[..] {
        ["interview", ..] => json!({"status": "clear"}),
        ["roster", ..] => roster(&["api", "doubt"]),
        ["reproduction", ..] => attempt("probe 0 total: -1"),
        ["research", _, "cross-check", ..] => json!({"checks": []}),
        ["round", ..] => position(seats),
        ["synthesis", "1", ..] => synthesis(),
        ["synthesis", ..] => json!({"status": "done", "reply": "Revised."}),
        ["fidelity" | "coherence", ..] => json!({"grounds": "Compared.", "findings": []}),
        ["design", _, "design", ..] => synthesis(),
        ["design" | "design-review", ..] => {
            json!({"verdict": "pass", "grounds": "Read it.", "findings": []})
        }
        ["critic", ..] => json!({"grounds": "Tried an empty cart.", "failures": []}),
        ["audit", ..] => reading(&[]),
        _ => panic!("no answer is scripted for {key}"),
    }
}

/// `answer`, with these fields in place of its own.
pub(crate) fn with(mut answer: Value, fields: Value) -> Value {
    answer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    answer
}

pub(crate) fn sized(size: Value) -> Value {
    json!({"status": "clear", "size": size})
}

/// `doubt` is the verification seat, and `repro` the reproduction seat.
pub(crate) fn roster(names: &[&str]) -> Value {
    let seat = |name: &&str| {
        let kind = match *name {
            "doubt" => "verification",
            "repro" => "reproduction",
            _ => "domain",
        };
        json!({"name": name, "kind": kind, "scope": format!("All about {name}.")})
    };
    json!({"seats": Vec::from_iter(names.iter().map(seat))})
}

pub(crate) fn attempt(recipe: &str) -> Value {
    let trial = json!({"recipe": recipe, "succeeds": true, "output": "total: -1"});
    json!({"trial": trial, "symptom": "The total is negative.", "cause": "src/api.rs:3"})
}

pub(crate) fn position(seats: &[impl AsRef<str>]) -> Value {
    let remarks = seats.iter().map(|seat| json!({"seat": seat.as_ref(), "remark": "Sound."}));
    json!({
        "proposal": "Clamp the total.",
        "citations": [{"path": "src/api.rs", "line": 3}],
        "decisions": [{"choice": "Clamp at zero.", "why": "Refunds are separate."}],
        "remarks": Vec::from_iter(remarks),
        "measurements": [],
    })
}

/// A position in the usual team of two.
pub(crate) fn stance(fields: Value) -> Value {
    with(position(&["api", "doubt"]), fields)
}

/// It holds if the recipe exits 0 and prints `yes`.
pub(crate) fn claim(title: &str, recipe: &str) -> Value {
    json!({"title": title, "statement": format!("{title} is so."), "kind": "behaviour",
        "recipe": recipe, "succeeds": true, "output": "yes", "affects": "The clamp."})
}

pub(crate) fn synthesis() -> Value {
    let design = json!({
        "status": "done",
        "title": "Clamp totals",
        "reproduction": {"steps": "Run it.", "symptom": "Said so.", "cause": "As the team found.", "check": "C1"},
        "requirements": [{"id": "REQ1", "text": "No total is negative."}],
        "approach": "Clamp in one place.",
        "components": [{"name": "api", "purpose": "Totals.", "serves": ["REQ1"]}],
        "interfaces": "`total(cart) -> u64`",
        "checks": [{"id": "C1", "title": "Totals", "run": "make test", "proves": ["REQ1"], "before": "fails"}],
    });
    with(design, sliced(&[slice("A", &["src/api.rs"], &[])]))
}

/// A slice and its plan in one object, since each ignores the other's fields.
pub(crate) fn slice(id: &str, files: &[&str], after: &[&str]) -> Value {
    json!({"id": id, "title": format!("Part {id}"), "files": files, "checks": ["C1"],
        "after": after, "after_reason": "It needs the type.", "edits": []})
}

pub(crate) fn sliced(slices: &[Value]) -> Value {
    json!({"status": "done", "slices": slices, "slice_plans": slices})
}

pub(crate) fn issue(title: &str, category: &str) -> Value {
    json!({"title": title, "category": category, "why": "It changes invoices.",
        "investigation": "src/api.rs:3 rounds down.", "disposition": "decide_first",
        "options": [{"label": "Up"}, {"label": "Down"}]})
}

pub(crate) fn objection(problem: &str, reopens_decision: bool) -> Value {
    let finding =
        json!({"place": "Decisions", "problem": problem, "reopens_decision": reopens_decision});
    json!({"grounds": "Compared.", "findings": [finding]})
}

pub(crate) fn response(adopted: bool) -> Value {
    json!({"status": "done", "responses": [{"number": 1, "adopted": adopted, "why": "See REQ1."}]})
}

pub(crate) fn reading(problems: &[&str]) -> Value {
    let findings = problems.iter().map(|problem| json!({"place": "C1", "problem": problem}));
    json!({"anchors": [{"reference": "src/api.rs", "verdict": "match"}], "findings": Vec::from_iter(findings)})
}
