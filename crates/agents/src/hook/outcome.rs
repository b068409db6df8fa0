//! How a tool call ended, as far as its host tells.

use serde_json::Value;

pub struct Outcome {
    /// Codex reports every call as a success.
    pub succeeded: bool,
    /// Only Claude Code tells it, and only for a shell command that it waited for.
    pub exit_code: Option<i32>,
    pub output: String,
}

impl Outcome {
    /// Codex sends a command's output as text, and Claude Code as an object.
    pub(super) fn of_success(response: Value) -> Self {
        let text = |key| response[key].as_str();
        // Claude Code also calls it a success when `grep` or `diff` exits with 1, and says so.
        let is_zero = text("stdout").is_some()
            && response["interrupted"] != true
            && text("backgroundTaskId").or(text("returnCodeInterpretation")).is_none();
        let output = match response {
            Value::String(output) => output,
            _ => [text("stderr"), text("stdout")].map(Option::unwrap_or_default).join("\n"),
        };
        Self { succeeded: true, exit_code: is_zero.then_some(0), output }
    }

    pub(super) fn of_failure(error: &Value) -> Self {
        let error = error.as_str().unwrap_or_default();
        let (first, rest) = error.split_once('\n').unwrap_or((error, ""));
        let exit_code = first.strip_prefix("Exit code ").and_then(|code| code.parse().ok());
        Self { succeeded: false, exit_code, output: exit_code.map_or(error, |_| rest).to_owned() }
    }
}
