//! `init` and `doctor`.

use std::path::Path;

use munjigi_app::commands::doctor::{AgentCheck, Diagnosis};
use munjigi_app::commands::init::{Need, NewConfig};
use munjigi_app::{Failure, Ready};
use munjigi_guard::install::Fault;
use munjigi_protocol::{Limitation, Remote};
use munjigi_text::one_line;
use serde_json::{Value, json};

use super::guard::{fault, fault_lines};
use crate::{Explain, Messages, View, events, listed, say};

/// A question to be answered with yes or no.
pub fn need(need: Need<'_>, words: Messages) -> String {
    match need {
        Need::Variable(name) => say!(words, "init-variable", name = one_line(name)),
        Need::Service(service) => say!(words, "init-service", service = one_line(service)),
        Need::IgnoredFile(file) => say!(words, "init-copy", file = one_line(file)),
        Need::FilesForAgents => say!(words, "init-share"),
    }
}

pub fn init(NewConfig { path, text, tools, .. }: &NewConfig, words: Messages) -> View {
    let heading = match &tools[..] {
        [] => say!(words, "init-found-nothing", path),
        names => say!(words, "init-found", names = listed(names), path),
    };
    let json = json!({"path": path.to_string_lossy(), "detected": tools, "text": text});
    View::new(format!("{heading}\n\n{text}"), json)
}

/// `guard` holds the faults of the guard, if there is one.
pub fn doctor(
    runs: &Result<Diagnosis, Failure>,
    guard: Option<Vec<Fault>>,
    proposal: Option<&Path>,
    words: Messages,
) -> View {
    let sandbox = runs.as_ref().ok().map(|it| &it.sandbox);
    let level = sandbox.map(|level| events::confinement(level, words));
    let mut lines = Vec::from_iter(level.map(|level| say!(words, "doctor-sandbox", level)));
    let mut faults =
        Vec::from_iter(runs.as_ref().err().map(|why| fault("runs_unready", why, words)));
    let workers = runs.as_ref().ok().and_then(|it| it.workers.as_ref());
    lines.extend(workers.map(|address| say!(words, "workers-doctor", address)));
    let mut agents = Vec::new();
    for agent @ AgentCheck { name, kind, .. } in runs.iter().flat_map(|it| &it.agents) {
        let Some(result) = &agent.result else {
            lines.push(say!(words, "doctor-unconfirmed", name));
            continue;
        };
        let Ready { version, can_read_checkout } = result.as_ref().cloned().unwrap_or_default();
        if let Err(error) = result {
            lines.push(say!(words, "doctor-unready", name, error = error.explain(words).message));
            let is_needed = guard.is_none() || agent.is_configured;
            faults.extend(is_needed.then(|| fault("agent_unready", error, words)));
        } else {
            let version = version.as_ref().map(|version| agent_version(agent, version, words));
            lines.push(say!(words, "doctor-ready", name, version));
        }
        let limit = can_read_checkout.then_some(&Limitation::ReadsCheckout);
        lines.extend(limit.map(|limit| events::limited(name, limit, words)));
        agents.push(json!({
            "name": name, "kind": kind, "ok": result.is_ok(), "version": version,
            "can_read_checkout": can_read_checkout,
        }));
    }
    // Someone who opens no pull requests need not mend this, so it is no fault.
    let github = runs.iter().find_map(|it| it.github.as_ref()).map(|it| github(it, words));
    let (line, github) = github.unzip();
    lines.extend(line);
    match guard {
        None => lines.push(say!(words, "doctor-no-guard")),
        Some(none) if none.is_empty() => lines.push(say!(words, "doctor-guard-sound")),
        Some(of_guard) => faults.extend(of_guard),
    }
    lines.extend(fault_lines(&faults, proposal, words));
    let json = json!({
        "ok": faults.is_empty(),
        "faults": faults,
        "proposal": proposal.map(Path::to_string_lossy),
        "sandbox": sandbox,
        "agents": agents,
        "github": github,
    });
    View::of_lines(&lines, json).ok_if(faults.is_empty())
}

fn github(found: &Result<Remote, Failure>, words: Messages) -> (String, Value) {
    let name = |remote: &Remote| remote.address().map(|(_, name)| name.to_owned());
    match found {
        Ok(remote) => {
            let (pushed, asked) = (name(remote), name(remote.asked()));
            let json = json!({"ok": true, "repository": asked, "pushes_to": pushed});
            match remote.upstream {
                Some(_) => (say!(words, "doctor-github-fork", pushed, asked), json),
                None => (say!(words, "doctor-github", asked), json),
            }
        }
        Err(failure) => {
            let Fault { problem, next, .. } = fault("github_unready", failure, words);
            let json = json!({"ok": false, "problem": problem, "next": next});
            let next = say!(words, "fault-next", next);
            (format!("{}\n  {next}", say!(words, "doctor-github-unready", problem)), json)
        }
    }
}

fn agent_version(agent: &AgentCheck, version: &str, words: Messages) -> String {
    match agent.tested_version_after(version) {
        Some(tested) => say!(words, "doctor-old-version", version, tested),
        None => say!(words, "doctor-version", version),
    }
}
