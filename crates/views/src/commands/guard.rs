//! `install` and `uninstall`, the faults of a guard, and the gates of its task.

use std::path::Path;

use munjigi_app::commands::guard::GuardCheck;
use munjigi_guard::install::{Fault, Installed};
use munjigi_guard::{Gate, Part, Settings, Task, task_status};
use munjigi_text::word;
use serde_json::json;

use crate::{Explain, Messages, View, listed, padded, say};

pub fn installed(root: &Path, installed: &Installed, words: Messages) -> View {
    let Installed { guard, hosts, own_skills, faults, proposal, is_sound, .. } = installed;
    let profile = word(&guard.profile());
    let mut lines = vec![say!(words, "installed", profile, hosts = listed(hosts), root)];
    lines.push(changes(&installed.changes, words));
    let own = own_skills.iter().map(|path| say!(words, "install-left-own", path));
    // A cloned repository's file can loosen the guard, so the person sees what it says.
    let in_force = departures(guard.settings(), words).into_iter();
    let in_force = in_force.map(|line| say!(words, "install-in-force", line));
    lines.extend(own.chain(in_force).map(|line| format!("  {line}")));
    lines.extend(fault_lines(faults, proposal.as_deref(), words));
    lines.extend(faults.is_empty().then(|| say!(words, "install-verified")));
    let json = json!({
        "ok": faults.is_empty(),
        "profile": profile,
        "agents": hosts,
        "changes": installed.changes,
        "own_skills": own_skills,
        "faults": faults,
        "proposal": proposal.as_deref().map(Path::to_string_lossy),
    });
    View::of_lines(&lines, json).ok_if(*is_sound)
}

pub fn uninstalled(root: &Path, made: &[String], words: Messages) -> View {
    let text = say!(words, "uninstalled", root, changes = changes(made, words));
    View::new(text, json!({ "changes": made }))
}

fn changes(made: &[String], words: Messages) -> String {
    let list = if made.is_empty() { say!(words, "install-no-change") } else { made.join("\n  ") };
    format!("  {list}")
}

/// The settings that are not the defaults, as `key = value`.
fn departures(settings: &Settings, words: Messages) -> Vec<String> {
    let (given, default) = (json!(settings), json!(Settings::default()));
    let mut lines = Vec::new();
    for (key, value) in given.as_object().into_iter().flatten().filter(|(k, v)| default[k] != **v) {
        match (value.as_object(), value.as_array().filter(|_| key == "programs")) {
            (Some(table), _) => {
                let changed = table.iter().filter(|(name, value)| default[key][name] != **value);
                lines.extend(changed.map(|(name, value)| format!("{key}.{name} = {value}")));
            }
            (_, Some(rows)) => lines.extend(rows.iter().map(|row| {
                let [names, subcommands, needs] =
                    ["names", "subcommands", "needs"].map(|it| row[it].to_string());
                say!(words, "install-row", names, subcommands, needs)
            })),
            _ => lines.push(format!("{key} = {value}")),
        }
    }
    lines
}

pub fn faults(GuardCheck { mut faults, bad_config }: GuardCheck, words: Messages) -> Vec<Fault> {
    faults.extend(bad_config.map(|why| fault("config_unreadable", &why, words)));
    faults
}

pub(super) fn fault(id: &'static str, error: &dyn Explain, words: Messages) -> Fault {
    let explanation = error.explain(words);
    Fault::new(id, explanation.message, explanation.hints.join("; "))
}

pub(super) fn fault_lines(
    faults: &[Fault],
    proposal: Option<&Path>,
    words: Messages,
) -> Vec<String> {
    let fault = |Fault { id, problem, next, .. }: &Fault| {
        format!("{id}: {problem}\n  {}", say!(words, "fault-next", next))
    };
    let proposal = proposal.map(|path| say!(words, "fault-proposal", path));
    faults.iter().map(fault).chain(proposal).collect()
}

/// Where the active task stands, after the line `news` if there is one.
pub fn task(task: Option<&Task>, news: Option<String>, words: Messages) -> View {
    let json = task.map(|task| {
        json!({
            "id": task.name,
            "title": task.title,
            "type": task.kind,
            "folder": task.folder(),
            "gate": task.gate(),
            "artifact": task.gate().rules().artifact,
            "passed": Vec::from_iter(task.passes.iter().map(|pass| pass.gate)),
            "waiting": task.question.is_some(),
        })
    });
    let lines = Vec::from_iter(news.into_iter().chain([task_status(task, words.0)]));
    View::of_lines(&lines, json!({ "task": json }))
}

/// A line for each gate that `task` has.
pub fn gates(task: &Task, words: Messages) -> String {
    let line = |&gate: &Gate| {
        let state = match task.kind.part_of(gate) {
            Part::Absent => return None,
            _ if task.passed(gate).is_some() => say!(words, "gate-is-passed"),
            _ if gate == task.gate() => say!(words, "gate-is-current"),
            Part::Optional => say!(words, "gate-is-optional"),
            Part::Required => say!(words, "gate-is-required"),
        };
        let who = gate.rules().needs_person.then(|| match task.passed(gate) {
            Some(_) => say!(words, "gate-approved-by-person"),
            None => say!(words, "gate-needs-person"),
        });
        let line = format!("{gate:25} {}  {}", padded(&state, 8), who.unwrap_or_default());
        Some(format!("{}\n", line.trim_end()))
    };
    Gate::ALL.iter().filter_map(line).collect()
}
