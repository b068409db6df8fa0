//! `lint`.

use std::path::Path;

use munjigi_design::{Problem, Reading, Severity};
use serde_json::json;

use crate::{Messages, View, count, say};

pub fn lint(file: &Path, reading: &Reading, words: Messages) -> View {
    let (design, is_sound) = (&reading.design, reading.is_sound());
    let mut lines = Vec::from_iter(reading.problems.iter().map(|it| problem(file, it, words)));
    lines.push(if is_sound {
        let requirements = count!(words, "count-requirements", design.requirements.len());
        let parts = match design.tickets.len() {
            0 => [
                count!(words, "count-checks", design.checks.len()),
                count!(words, "count-slices", design.slices.len()),
            ],
            tickets => [
                count!(words, "count-tickets", tickets),
                count!(words, "count-contracts", design.contracts.len()),
            ],
        };
        say!(words, "lint-sound", file, requirements, parts = parts.join(", "))
    } else {
        let errors = count!(words, "count-errors", reading.errors().count());
        say!(words, "lint-unsound", file, errors)
    });
    let slices = Vec::from_iter(design.slices.iter().map(|slice| &slice.id));
    let json = json!({"ok": is_sound, "problems": reading.problems, "slices": slices});
    View::of_lines(&lines, json).ok_if(is_sound)
}

pub(crate) fn problem(file: &Path, problem: &Problem, words: Messages) -> String {
    let Problem { rule, severity, line, message, hint } = problem;
    let severity = match severity {
        Severity::Error => say!(words, "lint-error"),
        Severity::Warning => say!(words, "lint-warning"),
    };
    let (file, message, hint) = (file.display(), words.reason(message), words.reason(hint));
    let prefix = say!(words, "prefix-hint");
    format!("{file}:{line}: {severity}: {message} [{rule}]\n  {prefix} {hint}")
}
