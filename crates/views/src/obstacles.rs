//! What keeps a check from running, and the project's commands that munjigi found or dropped.

use std::path::Path;

use munjigi_protocol::{Cause, Dropped, Job};

use crate::{Messages, listed, literal, say};

/// What is in the way, and then what mends it.
pub(crate) fn explained(cause: &Cause, words: Messages) -> String {
    describe(cause, words) + "\n" + &say!(words, "obstacle-mend", how = remedy(cause, words))
}

pub(crate) fn describe(cause: &Cause, words: Messages) -> String {
    let shown = |path: &Path| literal(path.display());
    match cause {
        Cause::MissingTool { name } => say!(words, "cause-tool", name = literal(name)),
        Cause::MissingModule { name } => say!(words, "cause-module", name = literal(name)),
        Cause::MissingFile { name } => say!(words, "cause-file", name = literal(name)),
        Cause::IgnoredFile { path } => say!(words, "cause-ignored", path = literal(path)),
        Cause::UncommittedFile { path } => say!(words, "cause-uncommitted", path = literal(path)),
        Cause::OutsideFile { path, .. } => say!(words, "cause-outside", path = literal(path)),
        Cause::ClosedToReading { path } => say!(words, "cause-read", path = shown(path)),
        Cause::ClosedCredential { path } => say!(words, "cause-credential", path = shown(path)),
        Cause::WithheldVariable { name } => say!(words, "cause-withheld", name = literal(name)),
        Cause::ClosedToWriting { path, .. } => say!(words, "cause-write", path = shown(path)),
        Cause::Untrusted { tool, .. } => say!(words, "cause-untrusted", tool),
        Cause::PortInUse { port: Some(port) } => say!(words, "cause-port", port),
        Cause::PortInUse { port: None } => say!(words, "cause-some-port"),
        Cause::NothingSelected => say!(words, "cause-nothing"),
        Cause::NoRegistry => say!(words, "cause-registry"),
        Cause::CannotStart => say!(words, "cause-start"),
    }
}

fn remedy(cause: &Cause, words: Messages) -> String {
    let setting = |table: &str, key: &str, value: &str| {
        let line = literal(format!("{key} = [{}]", toml::Value::from(value)));
        say!(words, "mend-setting", table, line)
    };
    match cause {
        Cause::MissingTool { .. } | Cause::MissingModule { .. } => say!(words, "mend-install"),
        Cause::MissingFile { .. } | Cause::NothingSelected | Cause::CannotStart => {
            say!(words, "mend-command")
        }
        Cause::IgnoredFile { path } => {
            say!(words, "mend-ignored", setting = setting("project", "copy", path))
        }
        Cause::UncommittedFile { .. } => say!(words, "mend-uncommitted"),
        Cause::OutsideFile { leads_to, .. } => {
            say!(words, "mend-outside", path = literal(leads_to.display()))
        }
        Cause::ClosedToReading { path } => {
            say!(words, "mend-read", setting = setting("sandbox", "read", &path.to_string_lossy()))
        }
        Cause::ClosedCredential { path } => setting("sandbox", "read", &path.to_string_lossy()),
        Cause::WithheldVariable { name } => setting("project", "env", name),
        Cause::ClosedToWriting { open: Some(open), .. } => {
            setting("sandbox", "write", &open.to_string_lossy())
        }
        Cause::ClosedToWriting { open: None, .. } => {
            say!(words, "mend-setting", table = "sandbox", line = "mode = \"off\"")
        }
        Cause::Untrusted { tool, folder } => {
            let verb = if tool == "direnv" { "allow" } else { "trust" };
            let command = format!("{tool} {verb}");
            say!(words, "mend-trust", command, folder = literal(folder.display()))
        }
        Cause::PortInUse { .. } => say!(words, "mend-port"),
        Cause::NoRegistry => say!(words, "mend-registry"),
    }
}

/// The checks and set-up that munjigi detected. `None` if the configuration gave them all.
pub(super) fn found(job: &Job, words: Messages) -> Option<String> {
    let checks = job.config.checks.values().filter(|_| job.found.checks);
    let checks: Vec<_> = checks.map(|check| format!("`{}`", literal(&check.run))).collect();
    let checks =
        (!checks.is_empty()).then(|| say!(words, "found-checks", checks = listed(&checks)));
    let setup = job.config.project.setup.as_ref().filter(|_| job.found.setup);
    let setup = setup.map(|command| say!(words, "found-setup", command = literal(command)));
    checks.into_iter().chain(setup).reduce(|first, second| format!("{first}\n{second}"))
}

pub(super) fn dropped(dropped: &Dropped, words: Messages) -> String {
    let why = match (&dropped.cause, &dropped.check) {
        (Some(cause), _) => describe(cause, words),
        (None, Some(_)) => say!(words, "dropped-no-results"),
        (None, None) => say!(words, "dropped-fails"),
    };
    say!(words, "dropped", command = literal(&dropped.command), why)
}
