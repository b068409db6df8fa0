//! What an agent program was sent and what it printed, read for a person.
//!
//! Each line says by its shape which program wrote it, so a run can be read whatever the
//! configuration has become. A line of no known shape is kept as it is.

use serde::Serialize;
use serde_json::Value;

use crate::lines;

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Entry {
    Said {
        text: String,
    },
    Thought {
        text: String,
    },
    Call(Call),
    /// A line of JSON of no known shape, such as the answer of a command agent.
    Data {
        value: Value,
    },
    Printed {
        text: String,
    },
}

/// A use of a tool.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Call {
    #[serde(skip)]
    id: String,
    pub tool: String,
    pub input: Value,
    pub output: String,
    pub has_failed: bool,
}

/// The prompt within what was sent to a program.
pub fn prompt(sent: &str) -> String {
    let request = lines::json(sent.trim()).unwrap_or_default();
    match (&request["prompt"], &request["message"]["content"]) {
        (Value::String(prompt), _) => prompt.clone(),
        (_, content @ Value::Array(_)) => text_of(content),
        _ => sent.to_owned(),
    }
}

pub fn read(printed: &str) -> Vec<Entry> {
    let mut entries = Entries::default();
    for line in printed.lines().filter(|line| !line.trim().is_empty()) {
        match lines::json(line).filter(Value::is_object) {
            Some(event) if event["jsonrpc"].is_string() => entries.of_acp(&event),
            Some(event) if event["session_id"].is_string() => entries.of_claude(&event),
            Some(event) if is_of_codex(&event) => entries.of_codex(&event),
            Some(value) => entries.0.push(Entry::Data { value }),
            None => entries.printed(line),
        }
    }
    entries.0
}

fn is_of_codex(event: &Value) -> bool {
    let kinds = ["thread.", "turn.", "item.", "error"];
    event["type"].as_str().is_some_and(|kind| kinds.iter().any(|it| kind.starts_with(it)))
}

/// A string, or the texts in a list of content blocks.
fn text_of(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(blocks) => Vec::from_iter(blocks.iter().map(text_of)).join("\n"),
        Value::Object(block) => {
            block.get("text").or(block.get("content")).map(text_of).unwrap_or_default()
        }
        _ => String::new(),
    }
}

#[derive(Default)]
struct Entries(Vec<Entry>);

impl Entries {
    fn of_claude(&mut self, event: &Value) {
        for block in event["message"]["content"].as_array().into_iter().flatten() {
            match block["type"].as_str() {
                Some("text") if event["type"] == "assistant" => self.said(text_of(block)),
                Some("thinking") => self.thought(text_of(&block["thinking"])),
                Some("tool_use") => self.update_call(&block["id"], |call| {
                    (call.tool, call.input) = (text_of(&block["name"]), block["input"].clone());
                }),
                Some("tool_result") => self.update_call(&block["tool_use_id"], |call| {
                    (call.output, call.has_failed) = (text_of(block), block["is_error"] == true);
                }),
                _ => {}
            }
        }
        if event["type"] == "result" && event["is_error"] == true {
            self.printed(&(text_of(&event["result"]) + &text_of(&event["errors"])));
        }
    }

    fn of_codex(&mut self, event: &Value) {
        let item = &event["item"];
        let (tool, input, output) = match item["type"].as_str() {
            Some("command_execution") => ("shell", &item["command"], &item["aggregated_output"]),
            Some("file_change") => ("apply_patch", &item["changes"], &Value::Null),
            Some("web_search") => ("web_search", &item["query"], &Value::Null),
            Some("mcp_tool_call") => {
                (item["tool"].as_str().unwrap_or_default(), &item["arguments"], &item["result"])
            }
            Some(_) if event["type"] != "item.completed" => return,
            Some("agent_message") => return self.said(text_of(item)),
            Some("reasoning") => return self.thought(text_of(item)),
            _ => {
                let errors = [event, &event["error"], item].map(|it| text_of(&it["message"]));
                return self.printed(&errors.concat());
            }
        };
        self.update_call(&item["id"], |call| {
            (call.tool, call.input, call.output) = (tool.into(), input.clone(), text_of(output));
            call.has_failed = item["status"] == "failed" || item["status"] == "declined";
        });
    }

    fn of_acp(&mut self, message: &Value) {
        let update = &message["params"]["update"];
        let content = text_of(&update["content"]);
        match (update["sessionUpdate"].as_str(), self.0.last_mut()) {
            (Some("agent_message_chunk"), Some(Entry::Said { text }))
            | (Some("agent_thought_chunk"), Some(Entry::Thought { text })) => *text += &content,
            (Some("agent_message_chunk"), _) => self.said(content),
            (Some("agent_thought_chunk"), _) => self.thought(content),
            (Some("tool_call" | "tool_call_update"), _) => {
                self.update_call(&update["toolCallId"], |call| {
                    if call.tool.is_empty() {
                        call.tool = text_of(&update["title"]);
                    }
                    if update["rawInput"].as_object().is_some_and(|it| !it.is_empty()) {
                        call.input = update["rawInput"].clone();
                    }
                    if !content.is_empty() {
                        call.output = content;
                    }
                    call.has_failed |= update["status"] == "failed";
                });
            }
            _ => self.printed(&text_of(&message["error"]["message"])),
        }
    }

    fn said(&mut self, text: String) {
        self.0.extend((!text.trim().is_empty()).then_some(Entry::Said { text }));
    }

    fn thought(&mut self, text: String) {
        self.0.extend((!text.trim().is_empty()).then_some(Entry::Thought { text }));
    }

    fn printed(&mut self, line: &str) {
        match self.0.last_mut() {
            _ if line.is_empty() => {}
            Some(Entry::Printed { text }) => text.extend(["\n", line]),
            _ => self.0.push(Entry::Printed { text: line.to_owned() }),
        }
    }

    /// A call is told in several lines, which are never far apart.
    fn update_call(&mut self, id: &Value, update: impl FnOnce(&mut Call)) {
        const MOST_BETWEEN: usize = 200;
        let id = text_of(id);
        let known = self.0.iter_mut().rev().take(MOST_BETWEEN).find_map(|entry| match entry {
            Entry::Call(call) if call.id == id => Some(call),
            _ => None,
        });
        if let Some(call) = known {
            return update(call);
        }
        let mut call = Call { id, ..Call::default() };
        update(&mut call);
        self.0.push(Entry::Call(call));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_program_tells_the_same_story() {
        let input = json!({"command": "ls x"});
        let claude =
            |kind, block| json!({"type": kind, "session_id": "s", "message": {"content": [block]}});
        let codex = |kind, item| json!({"type": kind, "item": item});
        let acp = |update| json!({"jsonrpc": "2.0", "params": {"update": update}});
        let chunk =
            |text| acp(json!({"sessionUpdate": "agent_message_chunk", "content": {"text": text}}));
        let transcripts = [
            vec![
                json!({"type": "stream_event", "session_id": "s"}),
                claude("assistant", json!({"type": "text", "text": "I look."})),
                claude(
                    "assistant",
                    json!({"type": "tool_use", "id": "1", "name": "Bash", "input": input}),
                ),
                claude(
                    "user",
                    json!({"type": "tool_result", "tool_use_id": "1", "content": "no x", "is_error": true}),
                ),
            ],
            vec![
                json!({"type": "turn.started"}),
                codex("item.completed", json!({"type": "agent_message", "text": "I look."})),
                codex(
                    "item.started",
                    json!({"type": "command_execution", "id": "1", "command": "ls x"}),
                ),
                codex(
                    "item.completed",
                    json!({"type": "command_execution", "id": "1", "command": "ls x", "aggregated_output": "no x", "status": "failed"}),
                ),
            ],
            vec![
                chunk("I "),
                chunk("look."),
                acp(
                    json!({"sessionUpdate": "tool_call", "toolCallId": "1", "title": "bash", "rawInput": input}),
                ),
                acp(
                    json!({"sessionUpdate": "tool_call_update", "toolCallId": "1", "status": "failed", "content": [{"content": {"text": "no x"}}]}),
                ),
            ],
        ];
        for events in transcripts {
            let printed = String::from_iter(events.iter().map(|it| format!("{it}\n")));
            let entries = read(&format!("{printed}[cut]\n{{\"a\n"));
            let [Entry::Said { text }, Entry::Call(call), Entry::Printed { text: rest }] =
                &entries[..]
            else {
                panic!("{entries:#?}")
            };
            assert_eq!((&**text, &*call.output, call.has_failed), ("I look.", "no x", true));
            assert!(call.input.to_string().contains("ls x") && rest == "[cut]\n{\"a");
        }
    }
}
