//! `lint`.

use std::path::Path;

use munjigi_design::{Design, Problem, Severity};
use serde_json::json;

use crate::failure::Failure;
use crate::output::Output;
use crate::places;
use crate::wording::counted;

pub(super) fn lint(file: &Path) -> Result<Output, Failure> {
    let reading = munjigi_design::read(&places::read_file(file)?);
    let (design, sound) = (&reading.design, reading.is_sound());
    let mut lines: Vec<_> =
        reading.problems.iter().map(|problem| describe(file, problem)).collect();
    lines.push(if sound {
        let (requirements, checks) = (design.requirements.len(), design.checks.len());
        let (requirements, checks) =
            (counted(requirements, "requirement"), counted(checks, "check"));
        let slices = counted(design.slices.len(), "slice");
        let parts = match design.tickets.len() {
            0 => format!("{checks}, {slices}"),
            tickets => format!(
                "{}, {}",
                counted(tickets, "ticket"),
                counted(design.contracts.len(), "contract")
            ),
        };
        format!("{} is sound: {requirements}, {parts}", file.display())
    } else {
        format!("{} has {}", file.display(), counted(reading.errors().count(), "error"))
    });
    let slices: Vec<_> = design.slices.iter().map(|slice| &slice.id).collect();
    let json = json!({"ok": sound, "problems": reading.problems, "slices": slices});
    Ok(Output::new(lines.join("\n"), json).failed_unless(sound))
}

/// The design in `bytes`, unless it has errors.
pub(super) fn sound(file: &Path, bytes: &[u8], otherwise: &str) -> Result<Design, Failure> {
    let reading = munjigi_design::read(bytes);
    if reading.is_sound() {
        return Ok(reading.design);
    }
    let problems: Vec<_> = reading.errors().map(|error| describe(file, error)).collect();
    let message = format!("{otherwise}\n{}", problems.join("\n"));
    Err(Failure::bad_input(message, "mend it; `munjigi lint` checks it again"))
}

fn describe(file: &Path, problem: &Problem) -> String {
    let Problem { rule, severity, line, message, hint } = problem;
    let severity = if *severity == Severity::Error { "error" } else { "warning" };
    format!("{}:{line}: {severity}: {message} [{rule}]\n  hint: {hint}", file.display())
}
