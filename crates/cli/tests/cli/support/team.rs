//! A scripted team for `add.sh`.

use serde_json::{Value, json};

use super::{World, passed, proposal, say};

pub(crate) const TEAM_DESIGN: [&str; 6] =
    ["design", "make add.sh add", "--tier", "team", "--approve", "design"];

/// `answer`, with these fields in place of its own.
pub(crate) fn with(mut answer: Value, fields: Value) -> Value {
    answer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    answer
}

/// The first is the verification seat.
pub(crate) fn roster(names: &[&str]) -> Value {
    let seat = |name: &&str| {
        let kind = if *name == names[0] { "verification" } else { "domain" };
        json!({"name": name, "kind": kind, "scope": format!("All about {name}.")})
    };
    json!({"seats": Vec::from_iter(names.iter().map(seat))})
}

/// It will do for any round, and for the readings too.
pub(crate) fn position(names: &[&str], claims: &[Value]) -> Value {
    json!({
        "proposal": "Use shell arithmetic.",
        "citations": [{"path": "add.sh", "line": 1}],
        "decisions": [{"choice": "Arithmetic.", "why": "It needs no program."}],
        "remarks": Vec::from_iter(names.iter().map(|seat| json!({"seat": seat, "remark": "Sound."}))),
        "claims": claims,
        "measurements": [],
        "grounds": "Compared.",
        "findings": [],
    })
}

pub(crate) fn claim(statement: &str, recipe: &str, output: &str) -> Value {
    json!({"title": statement, "statement": statement, "kind": "behaviour", "recipe": recipe,
        "succeeds": true, "output": output, "affects": "Arithmetic."})
}

pub(crate) fn issue(title: &str) -> Value {
    json!({"title": title, "category": "decision", "why": "The shell has no fractions.",
        "investigation": "test.sh:1 has whole numbers only.", "disposition": "decide_first",
        "options": [{"label": "Refuse them", "detail": "exit 2"}, {"label": "Use awk"}],
        "recommendation": {"choice": "1", "grounds": "No caller passes one.", "cites": "test.sh:1"}})
}

pub(crate) fn synthesis(issues: &[Value]) -> Value {
    with(
        proposal(),
        json!({
            "components": [{"name": "add.sh", "purpose": "Adds.", "serves": ["REQ1"]}],
            "interfaces": "`sh add.sh A B` prints the sum.",
            "test_design": "4 and 4 give 8.",
            "slice_plans": [{"id": "A", "edits": [{"path": "add.sh", "change": "Add."}]}],
            "issues": issues,
        }),
    )
}

impl World {
    pub(crate) fn team(names: &[&str], claims: &[Value], issues: &[Value]) -> Self {
        let world = Self::new();
        world.role("lead", &say(&roster(names))).role("seat", &say(&position(names, claims)));
        world.role("architect", &say(&synthesis(issues)));
        world
    }

    /// The path of the design that the latest run saved.
    pub(crate) fn saved(&self) -> String {
        self.status()["ending"]["path"].as_str().unwrap().to_owned()
    }
}

/// A team builder's script that does `work` and submits it, with these fields too.
pub(crate) fn submit(work: &str, fields: Value) -> String {
    format!("{work}\n{}", say(&submission(fields)))
}

pub(crate) fn submission(fields: Value) -> Value {
    with(json!({"status": "done", "summary": "Done.", "critique": "Tried zero."}), fields)
}

pub(crate) fn spec(slice: &str, crosses: &[&str]) -> Value {
    json!({"slice": slice, "kind": "integration", "crosses": crosses, "test": format!("Drive {slice}.")})
}

/// QA's answer, which has seen `add.sh` add.
pub(crate) fn inspection(fields: Value) -> Value {
    let direct = json!({"recipe": "sh add.sh 20 22", "succeeds": true, "output": "42"});
    let shown = json!({"id": "REQ1", "must_be_true": "It adds.", "would_prove_it": "A sum.",
        "direct": direct, "saw": "42", "holds": true});
    with(json!({"requirements": [shown]}), fields)
}

impl World {
    /// The roles that only a team's build has, all content.
    pub(crate) fn crew(&self, specs: &[Value]) -> &Self {
        self.role("test_designer", &say(&json!({ "specs": specs })));
        self.role("test_reviewer", &say(&passed())).role("qa", &say(&inspection(json!({}))))
    }
}
