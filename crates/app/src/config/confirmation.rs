//! The settings of a repository's file that count only once the person has confirmed them, since
//! anyone may have written a cloned repository.

use std::num::NonZeroU32;

use munjigi_protocol::config::{Config, Folder, Limits, Project, ReviewTime, SandboxMode};
use munjigi_protocol::{Hash, UnconfirmedConfig};
use serde_json::{Value, json};

use super::file::ConfigFile;

/// These keys only choose among the programs and models that the person already has.
const HARMLESS_AGENT_KEYS: [&str; 3] = ["kind", "model", "effort"];

/// What the person is asked about the repository's `file`, if anything. `own` is their own
/// configuration, and `merged` is that with the file over it.
pub(super) fn question(
    file: &ConfigFile,
    own: &Config,
    merged: &Config,
) -> Option<UnconfirmedConfig> {
    let loosened = loosened(own, merged);
    // When the person tightens their own limits, the same file loosens more than they confirmed.
    // So the loosened limits are part of what is confirmed.
    let hash = match loosened.is_empty() {
        true => file.hash.clone(),
        false => Hash::of_json(&(&file.hash, &loosened)),
    };
    let opened = opened(&file.config, own).into_iter();
    let settings = opened.map(|(key, value)| format!("{key} = {value}")).chain(loosened);
    let settings = Vec::from_iter(settings);
    (!settings.is_empty()).then(|| UnconfirmedConfig { path: file.path.clone(), hash, settings })
}

/// The settings that run something, or open something to agents and checks.
fn opened(file: &Config, own: &Config) -> Vec<(String, Value)> {
    let mut all = Vec::new();
    for (name, agent) in &file.agents {
        let keys = entries(json!(agent)).filter(|(key, _)| !HARMLESS_AGENT_KEYS.contains(&&**key));
        let set = keys.filter(|(_, value)| !is_empty(value));
        all.extend(set.map(|(key, value)| (format!("agents.{name}.{key}"), value)));
    }
    all.extend(file.project.setup.iter().map(|setup| ("project.setup".into(), json!(setup))));
    for (name, check) in &file.checks {
        all.push((format!("checks.{name}.run"), json!(check.run)));
        let longer = check.seconds.filter(|seconds| *seconds > own.limits.check_seconds);
        all.extend(longer.map(|seconds| (format!("checks.{name}.seconds"), json!(seconds))));
    }
    all.extend(file.sandbox.write.iter().map(|path| ("sandbox.write".into(), json!(path))));
    all.extend(file.sandbox.read.iter().map(|path| ("sandbox.read".into(), json!(path))));
    if file.sandbox.mode == SandboxMode::Off && own.sandbox.mode != SandboxMode::Off {
        all.push(("sandbox.mode".into(), json!(file.sandbox.mode)));
    }
    for (name, path) in &file.repositories {
        all.push((format!("repositories.{name:?}"), json!(path)));
    }
    if file.delivery.review != ReviewTime::BeforeMerge {
        all.push(("delivery.review".into(), json!(file.delivery.review)));
    }
    let workers = entries(json!(file.workers)).filter(|(key, _)| key != "silence_seconds");
    let workers = workers.filter(|(_, value)| !is_empty(value));
    all.extend(workers.map(|(key, value)| (format!("workers.{key}"), value)));
    all.extend(file.notify.iter().map(|line| ("notify".into(), json!(line))));
    let granted = entries(json!(file.permissions)).filter(|(_, granted)| !granted.is_null());
    all.extend(granted.map(|(role, granted)| (format!("permissions.{role}"), granted)));

    let (project, usual) = (json!(file.project), json!(Project::default()));
    let keys = ["copy", "copy_for_agents", "env", "services", "hooks", "relock"].into_iter();
    let keys = keys.chain(matches!(file.project.designs, Folder::Outside(_)).then_some("designs"));
    let changed = keys.filter(|key| project[key] != usual[key]);
    all.extend(changed.map(|key| (format!("project.{key}"), project[key].clone())));
    all
}

/// Each limit that is looser than the person's own or the default, with what it was.
fn loosened(own: &Config, merged: &Config) -> Vec<String> {
    let mut all = raised("limits", &in_force(&own.limits), &in_force(&merged.limits));
    if (own.sandbox.mode, merged.sandbox.mode) == (SandboxMode::Require, SandboxMode::Auto) {
        all.push(format!("sandbox.mode = {}", json!(merged.sandbox.mode)));
    }
    all
}

/// `limits` with the default of each key that is left out. A key that stays null has no limit.
fn in_force(limits: &Limits) -> Value {
    let mut all = json!(limits);
    all["night"] = json!(limits.of_night(None));
    all["rejections"] = json!(limits.rejections.map_or(Limits::REJECTIONS, NonZeroU32::get));
    all["step"]["seconds"] = json!(limits.step.seconds.map_or(Limits::STEP_SECONDS, u64::from));
    all
}

fn raised(key: &str, before: &Value, after: &Value) -> Vec<String> {
    match (before.as_f64(), after.as_f64()) {
        (Some(old), Some(new)) if new > old => vec![format!("{key} = {new} (> {old})")],
        // JSON has no infinity, so `dollars = inf` comes as null.
        (Some(old), None) => vec![format!("{key} = inf (> {old})")],
        _ => entries(before.clone())
            .flat_map(|(name, old)| raised(&format!("{key}.{name}"), &old, &after[&name]))
            .collect(),
    }
}

fn entries(table: Value) -> impl Iterator<Item = (String, Value)> {
    table.as_object().cloned().unwrap_or_default().into_iter()
}

fn is_empty(value: &Value) -> bool {
    [Value::Null, json!([]), json!({})].contains(value)
}
