//! The guard, driven through its hook as the agent programs drive it. No stopped command is run.

mod documents;
mod faults;
mod from_chat;
mod hosts;
mod install;
mod languages;
mod light;
mod regressions;
mod relay;
mod sensors;
mod skills;
mod strict;

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::*;

fn guarded(profile: &str, config: &str) -> World {
    let world = World::new();
    world.configure(config);
    world.cli(&["install", "--profile", profile, "--agent", "claude,codex"]).exits(0);
    world
}

/// The hook's answer, or null for silence. It must exit with 0 whatever it is given.
fn hook(world: &World, host: &str, input: &[u8]) -> Value {
    let mut command = world.program(BINARY);
    command.args(["hook", host]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It stops reading at its limit.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    if output.stdout.is_empty() {
        Value::Null
    } else {
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

struct Chat<'a> {
    world: &'a World,
    host: &'a str,
    /// Sent with every event.
    fields: Value,
}

impl<'a> Chat<'a> {
    fn new(world: &'a World) -> Self {
        Self { world, host: "codex", fields: json!({"session_id": "chat", "cwd": world.repo}) }
    }

    fn with(&self, key: &str, value: &str) -> Self {
        let mut fields = self.fields.clone();
        fields[key] = json!(value);
        Self { fields, ..*self }
    }

    fn send(&self, name: &str, mut event: Value) -> Value {
        event["hook_event_name"] = json!(name);
        event.as_object_mut().unwrap().extend(self.fields.as_object().unwrap().clone());
        hook(self.world, self.host, event.to_string().as_bytes())
    }

    fn says(&self, message: &str) -> &Self {
        self.send("UserPromptSubmit", json!({ "prompt": message }));
        self
    }

    /// Ends the turn, and gives what the person is shown.
    fn stops(&self) -> String {
        let answer = self.send("Stop", json!({"last_assistant_message": "I am waiting."}));
        answer["systemMessage"].as_str().unwrap_or("").to_owned()
    }

    /// The reason, if the call is denied.
    fn calls(&self, tool: &str, input: Value) -> Option<String> {
        let answer = self.send("PreToolUse", json!({"tool_name": tool, "tool_input": input}));
        let answer = answer.get("hookSpecificOutput")?;
        assert_eq!(answer["permissionDecision"], "deny");
        Some(answer["permissionDecisionReason"].as_str().unwrap().to_owned())
    }

    fn runs(&self, command: &str) -> Option<String> {
        self.calls("Bash", json!({ "command": command }))
    }

    /// Reports that a command has run, as Codex does.
    fn ran(&self, command: &str, output: &str) {
        let event = json!({"tool_name": "Bash", "tool_input": {"command": command}, "tool_response": output});
        self.send("PostToolUse", event);
    }

    /// Gives what the person is told about their message.
    fn replies(&self, message: &str) -> String {
        let answer = self.send("UserPromptSubmit", json!({ "prompt": message }));
        answer["systemMessage"].as_str().unwrap_or("").to_owned()
    }

    fn reads(&self, path: &str) -> Option<String> {
        self.calls("Read", json!({ "file_path": path }))
    }

    fn writes(&self, path: &str) -> Option<String> {
        self.calls("Write", json!({"file_path": path, "content": "x"}))
    }
}

#[track_caller]
fn allowed(answer: Option<String>) {
    assert_eq!(answer, None);
}

#[track_caller]
fn denied(answer: Option<String>, why: &str) {
    assert_has(&answer.expect("it was let through"), why);
}

const TABLE: &str = "| command | expected | actual | exit code |\n| --- | --- | --- | --- |\n";
const ASKS: &str = "needs the person's approval";

impl World {
    fn words(&self, line: &str) -> Ran {
        self.cli(&line.split(' ').collect::<Vec<_>>())
    }

    fn task(&self) -> Value {
        self.words("task status --json").exits(0).json()["task"].clone()
    }

    pub(crate) fn in_task(&self, file: &str) -> String {
        format!("{}/{file}", self.task()["folder"].as_str().unwrap())
    }

    /// Writes the current gate's document and submits it, with `flags`.
    fn submit(&self, flags: &str) -> Ran {
        match self.task()["artifact"].as_str() {
            Some(artifact @ "verification.md") => {
                Chat::new(self).ran("sh test.sh; echo exit=$?", "exit=0");
                self.write(&self.in_task(artifact), &format!("{TABLE}| sh test.sh | silence |\n"));
            }
            Some(artifact) => {
                self.write(&self.in_task(artifact), &format!("On {artifact}."));
            }
            None => {}
        }
        self.words(format!("gate submit --json {flags}").trim())
    }

    fn pass(&self, flags: &str) -> &Self {
        if self.submit(flags).exits(0).json()["task"]["waiting"] == true {
            self.words("gate approve").exits(0);
        }
        self
    }

    fn pass_up_to(&self, gate: &str) -> &Self {
        while self.task()["gate"] != gate {
            let is_scoped = self.task()["gate"] == "implementation";
            self.pass(if is_scoped { "--code modules/m/" } else { "" });
        }
        self
    }
}

/// A strict guard with a task of `kind` that has come as far as `gate`.
fn task_at(kind: &str, gate: &str) -> World {
    let world = guarded("strict", "");
    world.words(&format!("task open Sums --type {kind}")).exits(0);
    world.pass_up_to(gate);
    world
}

pub(crate) fn feature_at(gate: &str) -> World {
    task_at("product_feature", gate)
}

/// A feature at its work gate, with this scope approved.
fn working(scope: &str) -> World {
    let world = feature_at("implementation");
    world.pass(scope);
    world
}
