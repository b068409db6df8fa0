//! Translates an ACP tool call to the tool calls that the policy understands.

use agent_client_protocol_schema::v1::{ToolCallId, ToolKind};
use serde_json::{Value, json};

use super::parse;
use crate::hook::ToolCall;

/// OpenCode's tools that only plan or delegate.
const HARMLESS: [&str; 4] = ["todowrite", "todoread", "skill", "task"];

/// What the agent has said about one tool call, which may be spread over several messages.
#[derive(Clone, Default)]
pub(super) struct Call {
    id: Option<ToolCallId>,
    title: String,
    kind: ToolKind,
    input: Value,
    /// These two stay JSON, so that a path is checked even if its entry does not fit the schema.
    locations: Vec<Value>,
    content: Vec<Value>,
}

impl Call {
    /// Takes the fields of `update` that are not empty. An update for another call starts afresh.
    pub(super) fn update(&mut self, update: &Value) {
        let id = parse(&update["toolCallId"]);
        if id != self.id {
            *self = Self { id, ..Self::default() };
        }
        self.title = parse(&update["title"]).unwrap_or_else(|| self.title.clone());
        self.kind = parse(&update["kind"]).unwrap_or(self.kind);
        if update["rawInput"].as_object().is_some_and(|input| !input.is_empty()) {
            self.input = update["rawInput"].clone();
        }
        if let Some(locations) = update["locations"].as_array().filter(|it| !it.is_empty()) {
            self.locations.clone_from(locations);
        }
    }

    /// The call that a request for permission is about, completed from this one if it is the same.
    pub(super) fn as_asked(&self, asked: &Value) -> Self {
        let mut call = self.clone();
        call.update(asked);
        call.content = parse(&asked["content"]).unwrap_or_default();
        // OpenCode's request has an input of its own, which lacks the command's folder.
        if call.id == self.id && !self.input["workdir"].is_null() {
            call.input["workdir"] = self.input["workdir"].clone();
        }
        call
    }

    /// The equivalent calls of Claude Code's tools, one for each path that this call names.
    /// `servers` are the granted MCP servers.
    pub(super) fn translate(&self, servers: &[&str]) -> Vec<ToolCall> {
        let (input, title) = (&self.input, self.title.as_str());
        let as_tool = |name: &str, input| ToolCall { name: name.to_owned(), input, id: None };
        let listed = self.locations.iter().chain(&self.content).map(|entry| &entry["path"]);
        let named = ["filePath", "filepath", "file_path", "path"].map(|key| &input[key]);
        let mut paths: Vec<_> = listed.chain(named).filter_map(Value::as_str).collect();
        paths.dedup();
        if paths.is_empty() {
            paths.push(".");
        }
        let on_paths = |name| paths.iter().map(|it| as_tool(name, json!({"path": it}))).collect();
        match self.kind {
            // Gemini CLI has the command only in the title.
            ToolKind::Execute => {
                let command = input.get("command").cloned().unwrap_or_else(|| json!(title));
                vec![as_tool("Bash", json!({ "command": command }))]
            }
            ToolKind::Read | ToolKind::Search => on_paths("Read"),
            ToolKind::Edit | ToolKind::Move => on_paths("Write"),
            ToolKind::Delete => on_paths("delete"),
            ToolKind::Fetch => {
                vec![as_tool("WebFetch", json!({"url": input["url"].as_str().unwrap_or(title)}))]
            }
            ToolKind::Think => Vec::new(),
            _ if HARMLESS.contains(&title) || input.get("subagent_type").is_some() => Vec::new(),
            // OpenCode asks this before it leaves its folder, and then asks about the action itself.
            _ if input.get("parentDir").is_some() || input.get("directories").is_some() => {
                on_paths("Read")
            }
            _ => vec![as_tool(&format!("mcp__{}__{title}", self.server(servers)), Value::Null)],
        }
    }

    /// Guesses the MCP server of an unknown tool, which only the call's title or id names.
    fn server<'a>(&'a self, granted: &[&'a str]) -> &'a str {
        let title = &self.title;
        let is_named = |server: &&str| {
            title.starts_with(&format!("{server}_")) || title.contains(&format!("({server} MCP"))
        };
        // Gemini CLI's ids begin with the tool's name.
        let from_id = self.id.as_ref().and_then(|id| Some(id.0.split_once("__")?.0));
        let guess = from_id.or(title.split(['_', ' ']).next()).unwrap_or("");
        granted.iter().copied().find(is_named).unwrap_or(guess)
    }

    /// The folder in which a command runs, relative to the session's. Gemini CLI gives it only in a
    /// description that starts `[in FOLDER]`.
    pub(super) fn folder(&self) -> &str {
        let prose = self.content.first().and_then(|entry| entry["content"]["text"].as_str());
        let named = prose.and_then(|text| Some(text.strip_prefix("[in ")?.split_once(']')?.0));
        self.input["workdir"].as_str().or(named).unwrap_or("")
    }
}
