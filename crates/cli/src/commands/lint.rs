//! `lint`.

use std::path::Path;

use munjigi_design::{Problem, Severity};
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
        format!("{} is sound: {requirements}, {checks}, {slices}", file.display())
    } else {
        format!("{} has {}", file.display(), counted(reading.errors().count(), "error"))
    });
    let slices: Vec<_> = design.slices.iter().map(|slice| &slice.id).collect();
    let json = json!({"ok": sound, "problems": reading.problems, "slices": slices});
    Ok(Output::new(lines.join("\n"), json).failed_unless(sound))
}

pub(super) fn describe(file: &Path, problem: &Problem) -> String {
    let Problem { rule, severity, line, message, hint } = problem;
    let severity = if *severity == Severity::Error { "error" } else { "warning" };
    format!("{}:{line}: {severity}: {message} [{rule}]\n  hint: {hint}", file.display())
}
