//! The hooks of Claude Code and Codex: what they send, and what they obey.

mod outcome;
mod settings;
mod tools;

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, panic, process};

pub use munjigi_policy::quoted;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::outcome::Outcome;
pub(crate) use self::settings::table;
pub use self::settings::{Entry, entries};
pub use self::tools::ToolCall;
use crate::{STEP_VARIABLE, lines};

/// The most JSON values in one event. Parsing takes about a hundred times the memory of the text.
const MAX_EVENT_VALUES: usize = 200_000;

/// An agent program in which a person chats.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Host {
    #[strum(to_string = "Claude Code")]
    Claude,
    Codex,
}

/// One call of the hook.
pub struct Event {
    pub chat: String,
    /// The host's id for the turn that the person's message began.
    pub turn: Option<String>,
    pub cwd: PathBuf,
    pub kind: Kind,
}

pub enum Kind {
    /// The chat has started, or has been compacted.
    ChatStarted,
    /// A prompt was submitted. `typed` is false if it may not be the person's own words.
    Message { text: String, typed: bool },
    /// A tool is about to run. `can_prompt` says whether the host would show the person an `Ask`.
    BeforeTool { call: ToolCall, can_prompt: bool },
    /// Claude Code wants a person's consent to a call that has passed `BeforeTool`.
    PermissionRequest { call: ToolCall },
    /// A tool has run.
    AfterTool { call: ToolCall, outcome: Outcome },
    /// The agent is ending its turn. `continued` says that a hook has already sent it back once.
    Stopping { last_message: String, continued: bool },
    /// An event that munjigi ignores.
    Other,
}

/// The hook's reply to an event.
pub enum Response {
    /// Prints nothing, which leaves the call to the host's own rules.
    Silence,
    /// Runs the call without asking.
    Allow,
    /// Refuses the call, and gives the agent this reason.
    Deny(String),
    /// The reply to a `PermissionRequest`: consent, or the reason for refusing.
    Permission(Result<(), String>),
    /// Has the host ask the person about the call, with this reason.
    Ask(String),
    /// Asks the person, and runs the call with this changed input if they agree.
    AskInstead { reason: String, input: Value },
    /// Text for the agent to read at the start of a chat.
    Context(String),
    /// Text for the person, which both hosts show under the agent's message.
    Notice(String),
    /// Sends the agent back to work with this reason.
    Continue(String),
}

/// An event as both hosts send it.
#[derive(Deserialize)]
struct RawEvent {
    hook_event_name: String,
    session_id: String,
    cwd: PathBuf,
    #[serde(alias = "prompt_id")]
    turn_id: Option<String>,
    agent_id: Option<String>,
    permission_mode: Option<String>,
    prompt: Option<String>,
    tool_name: Option<String>,
    #[serde(default)]
    tool_input: Value,
    tool_use_id: Option<String>,
    #[serde(default)]
    tool_response: Value,
    #[serde(default)]
    error: Value,
    last_assistant_message: Option<String>,
    #[serde(default)]
    stop_hook_active: bool,
}

impl Host {
    pub const ALL: [Self; 2] = [Self::Claude, Self::Codex];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|host| host.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
        }
    }

    pub fn is_on_path(self) -> bool {
        which::which(self.name()).is_ok()
    }

    pub fn read_event(self, input: &[u8]) -> Result<Event, String> {
        if input.len() > MAX_EVENT_VALUES && lines::values_in(input) > MAX_EVENT_VALUES {
            return Err(format!("it holds more than {MAX_EVENT_VALUES} JSON values"));
        }
        let raw: RawEvent = serde_json::from_slice(input).map_err(|error| error.to_string())?;
        let in_subagent = raw.agent_id.is_some();
        let call = || {
            let name = raw.tool_name.ok_or("it names no tool")?;
            Ok::<_, String>(ToolCall { name, input: raw.tool_input, id: raw.tool_use_id })
        };
        let kind = match raw.hook_event_name.as_str() {
            "SessionStart" => Kind::ChatStarted,
            // A subagent's prompt is not from the person, and its stop does not end their turn.
            "UserPromptSubmit" | "Stop" if in_subagent => Kind::Other,
            "UserPromptSubmit" => {
                let text = without_images(raw.prompt.as_deref().unwrap_or("")).to_owned();
                Kind::Message { typed: !is_markup(&text) && !self.is_started_by_agent(), text }
            }
            "PreToolUse" => Kind::BeforeTool {
                call: call().and_then(ToolCall::within_limits)?,
                can_prompt: self.can_prompt(raw.permission_mode.as_deref()),
            },
            "PermissionRequest" => {
                Kind::PermissionRequest { call: call().and_then(ToolCall::within_limits)? }
            }
            "PostToolUse" => {
                Kind::AfterTool { call: call()?, outcome: Outcome::of_success(raw.tool_response) }
            }
            "PostToolUseFailure" => {
                Kind::AfterTool { call: call()?, outcome: Outcome::of_failure(&raw.error) }
            }
            "Stop" => Kind::Stopping {
                last_message: raw.last_assistant_message.unwrap_or_default(),
                continued: raw.stop_hook_active,
            },
            _ => Kind::Other,
        };
        // Codex gives each subagent a turn id of its own, which is not the person's turn.
        let turn = raw.turn_id.filter(|_| !in_subagent);
        Ok(Event { chat: raw.session_id, turn, cwd: raw.cwd, kind })
    }

    /// Whether the host would show a question to the person. Codex just runs a call that it is told
    /// to ask about, and Claude Code in print mode has nobody to ask.
    fn can_prompt(self, mode: Option<&str>) -> bool {
        let is_attended =
            env::var_os("CLAUDE_CODE_SESSION_ATTENDED").is_none_or(|value| value != "0");
        let asks = matches!(mode, Some("default" | "manual" | "acceptEdits" | "plan" | "auto"));
        self == Self::Claude && is_attended && asks
    }

    /// Whether this chat was started by another agent or by a run. Claude Code sets `CLAUDECODE`
    /// for its own hooks too, so that variable counts only in a Codex chat.
    fn is_started_by_agent(self) -> bool {
        let is_under_claude = self == Self::Codex && is_set(CLAUDE_CHILD);
        is_under_claude || is_set(CODEX_COMMAND) || is_set(STEP_VARIABLE)
    }

    /// The project that the chat was started in, wherever the agent has gone since.
    pub fn project_dir(self) -> Option<PathBuf> {
        env::var_os("CLAUDE_PROJECT_DIR").filter(|_| self == Self::Claude).map(PathBuf::from)
    }
}

/// Whether Claude Code's prompt shows all of `reason` in a terminal of 80 columns. It hides what is
/// past twelve rows, some of which are its own.
pub fn fits_in_prompt(reason: &str) -> bool {
    const ROWS: usize = 10;
    // Leaves room for the frame, and for words that go to the next row whole.
    const COLUMNS: usize = 64;
    let width = |line: &str| {
        line.chars().map(|c| if c.is_ascii_graphic() || c == ' ' { 1 } else { 2 }).sum::<usize>()
    };
    reason.lines().map(|line| width(line).div_ceil(COLUMNS).max(1)).sum::<usize>() <= ROWS
}

const CLAUDE_CHILD: &str = "CLAUDECODE";
const CODEX_COMMAND: &str = "CODEX_THREAD_ID";

/// The variables that tie an agent's command to its chat. They are removed for the agents of a run
/// that is started from a chat, which must not be able to send it messages.
pub const CHAT_VARIABLES: [&str; 13] = [
    CLAUDE_CHILD,
    "CLAUDE_CODE_CHILD_NOTES_DIR",
    "CLAUDE_CODE_CHILD_SESSION",
    "CLAUDE_CODE_ENTRYPOINT",
    "CLAUDE_CODE_MESSAGING_SOCKET",
    "CLAUDE_CODE_MESSAGING_TOKEN",
    "CLAUDE_CODE_SESSION_ATTENDED",
    "CLAUDE_CODE_SESSION_ID",
    "CLAUDE_EFFORT",
    "CLAUDE_PID",
    CODEX_COMMAND,
    "CODEX_SESSION_ID",
    "CODEX_TOOL_CALL_ID",
];

/// Whether this process is a command of an agent in someone's chat.
pub fn is_agents_command() -> bool {
    is_set(CLAUDE_CHILD) || is_set(CODEX_COMMAND)
}

/// `PreToolUse` as `pre_tool_use`.
fn snake_case(name: &str) -> String {
    let parts = |c: char| c.is_uppercase().then_some('_').into_iter().chain(c.to_lowercase());
    name.chars().flat_map(parts).skip_while(|&c| c == '_').collect()
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Strips the leading `[Image #1]` markers that both hosts insert for pasted pictures.
fn without_images(mut text: &str) -> &str {
    while let Some((_, rest)) = text.strip_prefix("[Image #").and_then(|rest| rest.split_once(']'))
    {
        text = rest.trim_start();
    }
    text
}

/// Whether a prompt is wrapped in a tag, as notifications and other agents' reports are.
fn is_markup(text: &str) -> bool {
    text.trim_start().starts_with(['<', '[']) || text.contains("</")
}

/// Makes a panic print `denial` and exit with 0, since a host may run the tool when its hook
/// crashes. A panic cannot be caught instead, because release builds abort.
pub fn deny_on_panic(denial: fn() -> Response) {
    panic::set_hook(Box::new(move |_| {
        denial().print();
        process::exit(0);
    }));
}

impl Response {
    pub fn print(&self) {
        if let Some(json) = self.to_json() {
            let _ = io::stdout().write_all(format!("{json}\n").as_bytes());
        }
    }

    /// The JSON for the hook to print. Codex ignores a denial that has an unknown key, so add none.
    pub fn to_json(&self) -> Option<Value> {
        let decision = |decision, reason: &str| {
            json!({"hookSpecificOutput": {
                "hookEventName": "PreToolUse",
                "permissionDecision": decision,
                "permissionDecisionReason": reason,
            }})
        };
        Some(match self {
            Self::Silence => return None,
            Self::Allow => decision("allow", "the role's grants cover it"),
            Self::Deny(reason) => decision("deny", reason),
            Self::Permission(verdict) => {
                let decision = match verdict {
                    Ok(()) => json!({"behavior": "allow"}),
                    Err(reason) => json!({"behavior": "deny", "message": reason}),
                };
                json!({"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}})
            }
            Self::Ask(reason) => decision("ask", reason),
            Self::AskInstead { reason, input } => {
                let mut answer = decision("ask", reason);
                answer["hookSpecificOutput"]["updatedInput"] = input.clone();
                answer
            }
            Self::Context(text) => {
                json!({"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": text}})
            }
            Self::Notice(text) => json!({ "systemMessage": text }),
            Self::Continue(reason) => json!({"decision": "block", "reason": reason}),
        })
    }
}
