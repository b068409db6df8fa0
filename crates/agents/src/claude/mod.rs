//! Claude Code, in print mode.

mod stream;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use munjigi_model::config::Agent;
use serde_json::{Value, json};

use crate::{Access, Adapter, Invocation, Request, Unavailable, find};

const INSTALL: &str = "install Claude Code (`npm install -g @anthropic-ai/claude-code`), or name \
    another agent under [agents] in munjigi.toml; `munjigi demo` needs none";
const LOG_IN: &str = "run `claude auth login`, or set ANTHROPIC_API_KEY";

/// The person's own login and provider are in their user settings. A project's settings could run
/// hooks that nobody approved.
const SETTING_SOURCES: [&str; 2] = ["--setting-sources", "user"];

pub(crate) struct Claude {
    program: String,
    arguments: Vec<String>,
    model: Option<String>,
}

impl Claude {
    pub(crate) fn new(agent: &Agent) -> Self {
        let mut command = agent.command.iter().cloned();
        let program = command.next().unwrap_or_else(|| "claude".to_owned());
        Self { program, arguments: command.collect(), model: agent.model.clone() }
    }

    /// `None` when the program does not say, as older versions do not.
    fn is_logged_in(&self) -> Option<bool> {
        let mut child = Command::new(&self.program)
            .args(&self.arguments)
            .args(SETTING_SOURCES)
            .args(["auth", "status", "--json"])
            .current_dir("/")
            .env_remove("CLAUDECODE")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let began = Instant::now();
        while child.try_wait().ok()?.is_none() {
            if began.elapsed() > Duration::from_secs(20) {
                let _ = child.kill().and_then(|()| child.wait());
                return None;
            }
            thread::sleep(Duration::from_millis(10));
        }
        let mut values = serde_json::Deserializer::from_reader(child.stdout?).into_iter::<Value>();
        values.next()?.ok()?["loggedIn"].as_bool()
    }
}

impl Adapter for Claude {
    fn check_ready(&self) -> Result<(), Unavailable> {
        find(&self.program, INSTALL)?;
        if self.is_logged_in() == Some(false) {
            let problem = "Claude Code is not logged in".to_owned();
            return Err(Unavailable { problem, remedy: LOG_IN.to_owned() });
        }
        Ok(())
    }

    fn invoke(&self, request: &Request<'_>) -> Invocation {
        let schema = request.schema.to_string();
        let mut flags = vec!["-p", "--verbose", "--strict-mcp-config"];
        flags.extend(["--input-format", "stream-json", "--output-format", "stream-json"]);
        flags.extend(["--permission-mode", "dontAsk", "--json-schema", &schema]);
        flags.extend(SETTING_SOURCES);
        flags.extend(tool_flags(request.access));
        if let Some(model) = &self.model {
            flags.extend(["--model", model]);
        }
        if let Some((session, _)) = request.resume {
            flags.extend(["--resume", &session.id]);
        }
        let own = [&self.program].into_iter().chain(&self.arguments).map(String::as_str);

        // Without `client_composed`, a leading `/` runs a command and `@path` inlines any file.
        let content = request.resume.map_or(request.prompt, |(_, prompt)| prompt);
        let message = json!({"role": "user", "content": content});
        let input = json!({"type": "user", "client_composed": true, "message": message});
        let home = env::home_dir().unwrap_or_default();
        let moved = env::var_os("CLAUDE_CONFIG_DIR").map(PathBuf::from);
        let config = moved.unwrap_or_else(|| home.join(".claude"));
        let on = || Some(OsString::from("1"));
        Invocation {
            command: own.chain(flags).map(OsString::from).collect(),
            env: vec![
                ("CLAUDE_CODE_DISABLE_ATTACHMENTS", on()),
                // A reviewer that remembered earlier turns would not be fresh.
                ("CLAUDE_CODE_DISABLE_AUTO_MEMORY", on()),
                // Set when munjigi was itself started from a chat.
                ("CLAUDECODE", None),
            ],
            input: format!("{input}\n"),
            settings: ["settings.json", "CLAUDE.md"].map(|file| config.join(file)).into(),
            own_files: vec![config, home.join(".claude.json")],
            reader: Box::new(stream::Stream::new(request.resume.map(|(session, _)| session))),
        }
    }
}

/// `dontAsk` denies whatever is not allowed here, apart from reading inside the tree.
fn tool_flags(access: Access) -> &'static [&'static str] {
    match access {
        Access::Nothing => &["--tools", ""],
        Access::Read => &["--tools", "Read,Grep,Glob"],
        Access::Write => {
            &["--tools", "Bash,Read,Write,Edit,Grep,Glob", "--allowedTools", "Bash,Edit(./**)"]
        }
    }
}
