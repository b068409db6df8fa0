//! The hook. Both hosts run the tool when a hook fails, so every fault here becomes a denial.

mod conversation;
mod language;
mod relay;
mod sensors;
mod task;
mod tools;

use std::io::Read;
use std::path::Path;

use munjigi_agents::STEP_VARIABLE;
use munjigi_agents::hook::{Event, Host, Kind, Response, deny_on_panic};
use munjigi_messages::say;
use munjigi_protocol::{Language, Size};

pub use self::language::ChooseLanguage;
use crate::chat::Chat;
use crate::messages::Messages;
use crate::{Checkout, Error, Guard, LookUp, Profile, task_status};

/// The chat id with which `doctor` tests the hook. Nothing is recorded for it.
pub(crate) const PROBE_CHAT: &str = "munjigi-doctor";

/// The whole work of the hook's process: prints the answer to the event in `input`, if there is
/// one. The process must then exit with 0, as it does by itself after a panic.
pub fn respond(host: Host, input: impl Read, look_up: LookUp, choose_language: ChooseLanguage) {
    deny_on_panic(|| broken("it met a bug of its own"));
    let handle = |event: &Event| {
        let Some(mut guard) = find(host, event)? else { return Ok(Response::Silence) };
        let chat = guard.chat(&event.chat);
        if guard.profile() == Profile::Strict {
            guard.chosen_task = chat.task();
        }
        Hook { guard: &guard, event, chat, look_up, choose_language }.handle()
    };
    let input = Size::HOOK_EVENT.read(input).map_err(|error| error.to_string());
    let response = match input.and_then(|input| host.read_event(&input)) {
        Ok(event) => handle(&event).unwrap_or_else(|error| failed(&event, &error, choose_language)),
        Err(why) => broken(&format!("the event cannot be read ({why})")),
    };
    response.print();
}

/// The answer when the guard itself fails. Only tool calls are refused, since refusing the person's
/// message would leave them no way to speak.
fn failed(event: &Event, error: &Error, choose_language: ChooseLanguage) -> Response {
    match event.kind {
        Kind::BeforeTool { .. } => broken(&error.to_string()),
        Kind::AfterTool { .. } | Kind::PermissionRequest { .. } | Kind::Other => Response::Silence,
        _ => {
            let words = Messages(choose_language(&event.cwd, None));
            Response::Notice(say!(words, "broken", why = words.reason(error)))
        }
    }
}

/// Tells the agent that the guard has failed, and how the person can mend or remove it. The text is
/// not taken from the catalogue, since reading that could be what failed.
fn broken(why: &str) -> Response {
    Response::Deny(format!(
        "munjigi's guard could not do its job: {why}. Tell the person: `munjigi doctor`, in their own \
         terminal, says how to mend it, and `munjigi uninstall` removes it."
    ))
}

/// One event, with the guard and the chat that it belongs to.
struct Hook<'a> {
    guard: &'a Guard,
    event: &'a Event,
    chat: Chat,
    look_up: LookUp,
    choose_language: ChooseLanguage,
}

impl Hook<'_> {
    fn handle(&self) -> Result<Response, Error> {
        match &self.event.kind {
            Kind::ChatStarted if self.guard.profile() == Profile::Strict => {
                let task = self.guard.active_task()?;
                Ok(Response::Context(task_status(task.as_ref(), Language::English)))
            }
            Kind::Message { text, typed } => self.message(text, *typed),
            Kind::BeforeTool { call, can_prompt } => self.before(call, *can_prompt),
            Kind::AfterTool { call, outcome } => self.after(call, outcome),
            Kind::Stopping { last_message, continued } => {
                self.with_restart_prompt(self.stopping(last_message, *continued)?)
            }
            _ => Ok(Response::Silence),
        }
    }
}

/// Whether the call comes from an agent of a run. The run judges those calls itself, and its
/// prompts must not count as the person's consent.
fn is_in_a_run(cwd: &Path) -> bool {
    let tree =
        std::env::var_os(STEP_VARIABLE).and_then(|tree| Path::new(&tree).canonicalize().ok());
    tree.is_some_and(|tree| cwd.canonicalize().is_ok_and(|cwd| cwd.starts_with(tree)))
}

/// Finds the guard that is to answer the event, if any. It is an error if a hook is set in the
/// event's folder but its guard has gone.
fn find(host: Host, Event { kind, cwd, .. }: &Event) -> Result<Option<Guard>, Error> {
    if matches!(kind, Kind::PermissionRequest { .. } | Kind::Other) || is_in_a_run(cwd) {
        return Ok(None);
    }
    let project = host.project_dir();
    let checkouts = || [cwd].into_iter().chain(&project).flat_map(|dir| Checkout::around(dir));
    for checkout in checkouts() {
        // The guard answers the agent. What the person is shown is worded with `Hook::words`.
        if let Some(guard) = checkout.guard(Language::English)? {
            return Ok(Some(guard));
        }
    }
    let hooked = checkouts().find(|checkout| checkout.has_hook(host));
    hooked.map_or(Ok(None), |checkout| Err(Error::NotInstalled(checkout.root)))
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use super::*;

    /// The panic ends its process, so the test runs itself again as the hook.
    #[test]
    fn a_panic_becomes_a_denial() {
        struct Panics;
        impl Read for Panics {
            fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
                panic!("a bug")
            }
        }
        if env::var_os("IS_THE_HOOK").is_some() {
            respond(Host::Codex, Panics, |_, _| Err(String::new()), |_, _| Language::English);
        }
        let mut hook = Command::new(env::current_exe().unwrap());
        hook.args(["--quiet", "a_panic_becomes_a_denial"]).env_clear().env("IS_THE_HOOK", "1");
        let output = hook.output().unwrap();
        assert_eq!(output.status.code(), Some(0));
        let printed = String::from_utf8(output.stdout).unwrap();
        let answer: serde_json::Value = printed.lines().last().unwrap().parse().unwrap();
        assert_eq!(answer["hookSpecificOutput"]["permissionDecision"], "deny");
    }
}
