//! Where and how hooks are set. Both hosts use `{"hooks": {EVENT: [{"hooks": [HOOK]}]}}`.

use munjigi_protocol::Hash;
use serde_json::{Value, json};

use super::{Host, snake_case};

impl Host {
    /// The file that configures hooks, relative to the repository's root. The hook's command names
    /// a path on this machine, so for Claude Code it goes in the file that is not shared.
    pub fn hooks_file(self) -> &'static str {
        match self {
            Self::Claude => ".claude/settings.local.json",
            Self::Codex => ".codex/hooks.json",
        }
    }

    /// The folder for skills, relative to the repository's root.
    pub fn skills_dir(self) -> &'static str {
        match self {
            Self::Claude => ".claude/skills",
            Self::Codex => ".agents/skills",
        }
    }

    /// The `hooks` table that runs `command` at each event that the guard listens to.
    pub fn guard_hooks(self, command: &str) -> Value {
        let mut events =
            vec!["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"];
        events.extend((self == Self::Claude).then_some("PostToolUseFailure"));
        table(&events, command)
    }

    /// The place in a `hooks` table of an entry for which the host drops the whole file. Claude Code
    /// skips an ill-formed entry by itself, except at the events that can refuse a call.
    pub fn fatal_entry(self, table: &Value) -> Option<String> {
        let mut events = ["PreToolUse", "PermissionRequest"].into_iter();
        let in_group = |(number, group): (usize, &Value)| {
            let hooks = group["hooks"].as_array();
            let Some(hooks) = hooks.filter(|_| group.get("matcher").is_none_or(Value::is_string))
            else {
                return Some(format!(".{number}"));
            };
            let index = hooks.iter().position(|hook| !is_well_formed(hook))?;
            Some(format!(".{number}.hooks.{index}"))
        };
        let in_event = |event| {
            let place = match &table[event] {
                Value::Null => return None,
                Value::Array(groups) => groups.iter().enumerate().find_map(in_group)?,
                _ => String::new(),
            };
            Some(format!("hooks.{event}{place}"))
        };
        events.find_map(in_event).filter(|_| self == Self::Claude)
    }

    /// Whether `command` runs munjigi's guard for this host.
    pub fn runs_guard(self, command: &str) -> bool {
        command.contains("munjigi") && command.contains(&format!(" hook {}", self.name()))
    }
}

/// Claude Code lets keys that it does not know pass.
fn is_well_formed(hook: &Value) -> bool {
    let required: &[&str] = match hook["type"].as_str() {
        Some("command") => &["command"],
        Some("prompt" | "agent") => &["prompt"],
        Some("http") => &["url"],
        Some("mcp_tool") => &["server", "tool"],
        _ => return false,
    };
    let fits = |(key, value): (&String, &Value)| match key.as_str() {
        "timeout" => value.as_f64().is_some_and(|seconds| seconds > 0.0),
        "async" | "once" => value.is_boolean(),
        "if" | "shell" | "statusMessage" => value.is_string(),
        "onFailure" => value == "block" || value == "continue",
        _ => true,
    };
    required.iter().all(|&key| hook[key].is_string())
        && hook.as_object().into_iter().flatten().all(fits)
}

/// The `hooks` table that runs `command` at each of `events`.
pub(crate) fn table(events: &[&str], command: &str) -> Value {
    let groups = |event: &str| {
        let mut hook = json!({"type": "command", "command": command, "timeout": 30});
        // Without this, both hosts run the tool when the hook cannot start or crashes.
        if event == "PreToolUse" {
            hook["onFailure"] = json!("block");
        }
        json!([{ "hooks": [hook] }])
    };
    events.iter().map(|&event| (event, groups(event))).collect()
}

/// A hook that runs a command, and its place in a `hooks` table.
pub struct Entry<'a> {
    pub event: &'a str,
    group: usize,
    index: usize,
    pub matcher: &'a Value,
    pub hook: &'a Value,
    pub command: &'a str,
}

/// Each hook in a `hooks` table that runs a command. Whatever has another shape is passed over.
pub fn entries(table: &Value) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for (event, groups) in table.as_object().into_iter().flatten() {
        for (group, body) in groups.as_array().into_iter().flatten().enumerate() {
            let matcher = &body["matcher"];
            for (index, hook) in body["hooks"].as_array().into_iter().flatten().enumerate() {
                let Some(command) = hook["command"].as_str() else { continue };
                entries.push(Entry { event, group, index, matcher, hook, command });
            }
        }
    }
    entries
}

impl Entry<'_> {
    /// The key under which Codex looks for its trust in this hook of `file`, and the hash that it
    /// must find there before it runs the hook. Tests check both against the real program.
    pub fn codex_trust(&self, file: &str) -> (String, String) {
        let (event, mut hook) = (snake_case(self.event), self.hook.clone());
        hook["async"] = json!(false);
        let mut whole = json!({"event_name": event, "hooks": [hook]});
        whole.sort_all_objects();
        let key = format!("{file}:{event}:{}:{}", self.group, self.index);
        (key, format!("sha256:{}", Hash::of_json(&whole)))
    }
}
