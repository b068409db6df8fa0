//! Whether the guard is as it was installed, and whether it works.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use munjigi_agents::hook::Host;
use munjigi_messages::{id, say};
use munjigi_protocol::{Hash, Language};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::hooks_file::{HooksFile, guard_hooks};
use crate::activity::Activity;
use crate::checkout::Lock;
use crate::decide::IS_RECORD;
use crate::hook::PROBE_CHAT;
use crate::layout::{ACTIVE_TASKS, PROPOSALS};
use crate::messages::Messages;
use crate::{Checkout, Error, Event, Guard, Settings, Task, files, tasks};

#[derive(Serialize)]
pub struct Fault {
    pub id: &'static str,
    pub problem: String,
    /// What the person should do about it.
    pub next: String,
    /// The agent program whose hooks must be written again, if that mends it.
    #[serde(skip)]
    host: Option<Host>,
}

impl Fault {
    pub fn new(id: &'static str, problem: String, next: String) -> Self {
        Self { id, problem, next, host: None }
    }

    pub fn not_installed(checkout: &Checkout, language: Language) -> Self {
        let (words, error) = (Messages(language), Error::NotInstalled(checkout.root.clone()));
        Self::new("not_installed", words.reason(&error), say!(words, "install"))
    }

    fn in_hooks_of(self, host: Host) -> Self {
        Self { host: Some(host), ..self }
    }
}

/// How closely a guard is checked.
#[derive(PartialEq)]
pub enum Depth {
    Files,
    /// Also tries whether the hooks answer.
    Hooks,
}

/// `None` when no guard is installed or meant to be. `configured` is what an install would use now.
/// Writes nothing.
pub fn verify(
    checkout: &Checkout,
    configured: Option<&Settings>,
    depth: Depth,
    language: Language,
) -> Option<Vec<Fault>> {
    let words = Messages(language);
    Some(match checkout.guard(language) {
        Ok(Some(guard)) => {
            let mut faults = guard.faults(configured);
            for &host in guard.lock.hosts.keys().filter(|_| depth == Depth::Hooks) {
                let Err(why) = guard.probe(host) else { continue };
                let problem = say!(words, "hook-silent", host, why);
                faults.push(Fault::new("hook_silent", problem, say!(words, "reinstall")));
            }
            faults
        }
        Ok(None) if !Host::ALL.into_iter().any(|host| checkout.has_hook(host)) => return None,
        Ok(None) => {
            let problem = say!(words, "lock-missing");
            vec![Fault::new("lock_missing", problem, say!(words, "lock-missing-next"))]
        }
        Err(why) => vec![Fault::new("lock_damaged", words.reason(&why), say!(words, "reinstall"))],
    })
}

/// Writes down what would mend `faults`, and mends nothing.
pub fn propose(
    checkout: &Checkout,
    faults: &[Fault],
    language: Language,
) -> Result<PathBuf, Error> {
    let words = Messages(language);
    let mut text = format!("{}\n\n", say!(words, "proposal"));
    for Fault { problem, next, .. } in faults {
        text += &format!("{}\n", say!(words, "proposal-fault", problem, next));
    }
    if let Ok(Some(guard)) = checkout.guard(language) {
        for host in faults.iter().filter_map(|fault| fault.host) {
            let hooks = guard_hooks(&guard.lock.machine.program, host);
            let heading = say!(words, "proposal-hooks", file = host.hooks_file());
            text += &format!("\n{heading}\n\n```json\n{hooks:#}\n```\n");
        }
    }
    let path = checkout.root.join(PROPOSALS).join(format!("guard-{}.md", Hash::of(&text).short()));
    if !path.exists() {
        files::write(&path, &text)?;
    }
    Ok(path)
}

impl Guard {
    pub(crate) fn require_no_faults(&self) -> Result<(), Error> {
        let first = self.faults(None).into_iter().next();
        first.map_or(Ok(()), |it| Err(Error::Refused { problem: it.problem, remedy: it.next }))
    }

    pub(super) fn faults(&self, configured: Option<&Settings>) -> Vec<Fault> {
        let (mut faults, program, words) = (Vec::new(), &self.lock.machine.program, self.words);
        if !program.is_file() {
            let problem = say!(words, "program-missing", program = program.display());
            faults.push(Fault::new("program_missing", problem, say!(words, "install")));
        }
        if configured.is_some_and(|settings| !self.lock.settings.are_as(settings)) {
            let next = say!(words, "settings-changed-next");
            faults.push(Fault::new("settings_changed", say!(words, "settings-changed"), next));
        }
        for &host in self.lock.hosts.keys() {
            faults.extend(self.host_fault(host).unwrap_or_else(|error| {
                let (problem, next) = (words.reason(&error), say!(words, "mend-file"));
                Some(Fault::new("settings_unreadable", problem, next).in_hooks_of(host))
            }));
        }
        faults.extend(self.chats().filter_map(|chat| log_fault::<Event>(&chat.dir, words)));
        faults.extend(log_fault::<Activity>(&self.activity_dir(), words));
        let archived = self.archived().into_iter().map(|dir| self.checkout.root.join(dir));
        faults.extend(archived.filter_map(|dir| log_fault::<Event>(&dir, words)));
        faults.extend(self.task_faults());
        faults
    }

    fn host_fault(&self, host: Host) -> Result<Option<Fault>, Error> {
        let (file, words) = (HooksFile::read(&self.checkout, host)?, self.words);
        let in_hooks = |id, problem, next| {
            let problem = say!(words, problem, name = host.hooks_file());
            Ok(Some(Fault::new(id, problem, say!(words, next)).in_hooks_of(host)))
        };
        if file.ours().is_empty() {
            return in_hooks("hooks_missing", id!("hooks-missing"), id!("install"));
        }
        if !file.is_as(self.lock.hosts.get(&host)) {
            return in_hooks("hooks_changed", id!("hooks-changed"), id!("hooks-changed-next"));
        }
        if let Some(entry) = file.fatal_entry() {
            let problem = say!(words, "hook-ill-formed", entry, name = host.hooks_file(), host);
            return Ok(Some(Fault::new(
                "hook_ill_formed",
                problem,
                say!(words, "hook-ill-formed-next"),
            )));
        }
        if host == Host::Codex {
            if let Some(path) = self.codex_hooks_switched_off()? {
                let problem = say!(words, "codex-hooks-off", path = path.display());
                return Ok(Some(Fault::new(
                    "hooks_disabled",
                    problem,
                    say!(words, "codex-hooks-off-next"),
                )));
            }
            let problem = self.codex_distrust(&file)?.map(|why| say!(words, "codex-skips", why));
            let next = say!(words, "codex-skips-next");
            return Ok(problem.map(|problem| Fault::new("codex_trust", problem, next)));
        }
        // The first of these files that sets `disableAllHooks` decides.
        let user = self.lock.machine.claude_home.iter().map(|home| home.join("settings.json"));
        let switch = |path: PathBuf| {
            let settings: Value = serde_json::from_str(&files::read(&path).ok()??).ok()?;
            Some((settings["disableAllHooks"].as_bool()?, path))
        };
        let in_project = [file.path, self.checkout.root.join(".claude/settings.json")];
        let off = in_project.into_iter().chain(user).find_map(switch);
        Ok(off.filter(|(off, _)| *off).map(|(_, path)| {
            let problem = say!(words, "hooks-disabled", path = path.display());
            Fault::new("hooks_disabled", problem, say!(words, "hooks-disabled-next"))
        }))
    }

    fn task_faults(&self) -> Vec<Fault> {
        let (names, words) = (self.active_names(), self.words);
        let mut faults = Vec::new();
        if self.unapproved(&names).len() > 1 {
            let next = say!(words, "several-tasks-next", dir = ACTIVE_TASKS);
            let problem = say!(words, "several-tasks", names = names.join(", "));
            faults.push(Fault::new("several_tasks", problem, next));
        }
        for name in &names {
            let dir = self.task_dir(name);
            let records = match munjigi_durable::read(&dir) {
                Ok(records) => records,
                Err(error) => {
                    faults.push(damaged(&dir, words.reason(&error), words));
                    continue;
                }
            };
            if Task::of(name, &records).is_none() {
                let problem = say!(words, "log-without-task", dir = dir.display());
                faults.push(damaged(&dir, problem, words));
            }
            for (file, text) in tasks::projections(name, &records) {
                if files::read(&dir.join(file)).ok().flatten() != Some(text) {
                    let next = say!(words, "projection-differs-next");
                    let problem = say!(words, "projection-differs", file, name);
                    faults.push(Fault::new("projection_differs", problem, next));
                }
            }
        }
        faults
    }

    /// Runs the command that the host would run, on a call that no setting or approval allows.
    fn probe(&self, host: Host) -> Result<(), String> {
        let words = self.words;
        let file =
            HooksFile::read(&self.checkout, host).map_err(|_| say!(words, "probe-not-found"))?;
        let entries = file.ours();
        let entry = entries.iter().find(|entry| entry.event == "PreToolUse");
        let entry = entry.ok_or_else(|| say!(words, "probe-not-set"))?;
        let event = json!({
            "hook_event_name": "PreToolUse", "session_id": PROBE_CHAT, "cwd": self.checkout.root.to_string_lossy(),
            "tool_name": "Write", "tool_input": {"file_path": Lock::path(&self.dir).to_string_lossy()},
        });
        let run = || {
            let mut shell = Command::new("sh");
            shell.args(["-c", entry.command]);
            shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
            let mut child = shell.current_dir(&self.checkout.root).spawn()?;
            // A hook that exits without reading shows in its answer.
            let _ =
                child.stdin.take().map(|mut stdin| stdin.write_all(event.to_string().as_bytes()));
            child.wait_with_output()
        };
        let output = run().map_err(|error| say!(words, "probe-no-start", error))?;
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let answer = &answer["hookSpecificOutput"];
        let reason = answer["permissionDecisionReason"].as_str().unwrap_or("");
        let refuses = answer["permissionDecision"] == "deny" && reason.contains(IS_RECORD);
        if output.status.success() && refuses {
            return Ok(());
        }
        Err(say!(words, "probe-allowed", status = output.status, reason).trim_end().to_owned())
    }
}

/// Checks the log in `dir`, if there is one: a chat in which nothing was said has only marker
/// files.
fn log_fault<T: DeserializeOwned>(dir: &Path, words: Messages) -> Option<Fault> {
    let error = munjigi_durable::read::<T>(dir).err().filter(|_| munjigi_durable::exists(dir))?;
    Some(damaged(dir, words.reason(&error), words))
}

fn damaged(dir: &Path, problem: String, words: Messages) -> Fault {
    Fault::new("log_damaged", problem, say!(words, "log-damaged-next", dir = dir.display()))
}
