//! Claude Code, in print mode.

mod stream;

use std::ffi::OsString;
use std::path::PathBuf;

use munjigi_model::config::Agent;
use munjigi_model::{Access, Permission};
use serde_json::{Map, Value, json};

use crate::{
    Adapter, Bench, Footprint, Invocation, Request, Unavailable, command_line, find, folder, hook,
    json_file, version,
};

const PROGRAM: &str = "claude";
const INSTALL: &str = "install Claude Code (`npm install -g @anthropic-ai/claude-code`) or Codex, \
    or name another agent under [agents] in munjigi.toml; `munjigi demo` needs none";
const LOG_IN: &str = "run `claude auth login`, or set ANTHROPIC_API_KEY";

/// The person's own login and provider are in their user settings. A project's settings could run
/// hooks that nobody approved.
const SETTING_SOURCES: [&str; 2] = ["--setting-sources", "user"];

pub(crate) struct Claude<'a>(pub(crate) &'a Agent);

pub(crate) fn config_dir() -> PathBuf {
    folder("CLAUDE_CONFIG_DIR", ".claude")
}

pub(crate) fn state_file() -> PathBuf {
    folder("CLAUDE_CONFIG_DIR", "").join(".claude.json")
}

impl Adapter for Claude<'_> {
    fn footprint(&self) -> Footprint {
        Footprint {
            own_files: vec![config_dir(), state_file()],
            settings: ["settings.json", "CLAUDE.md"].map(|file| config_dir().join(file)).into(),
            confines_itself: false,
            hooks: Some(hook::Host::Claude),
        }
    }

    fn examine(&self, bench: &dyn Bench) -> Result<Option<String>, Unavailable> {
        find(self.0, PROGRAM, INSTALL)?;
        let version = version(self.0, PROGRAM, bench)?;
        let status = SETTING_SOURCES.into_iter().chain(["auth", "status", "--json"]);
        let said = bench.run(command_line(self.0, PROGRAM, status), None);
        // Older versions do not say.
        if serde_json::from_str(&said.stdout).is_ok_and(|status: Value| status["loggedIn"] == false)
        {
            return Err(Unavailable::new("Claude Code is not logged in", LOG_IN));
        }
        Ok(version)
    }

    fn invoke<'a>(&self, request: &Request<'a>) -> Invocation<'a> {
        let (schema, tools) = (request.schema.to_string(), tools(request));
        let hooks = json!({"PreToolUse": [{"hooks": [hook::entry("PreToolUse", request.hook)]}]});
        let settings = json!({"disableAllHooks": false, "hooks": hooks}).to_string();
        // In a file, since a server's settings may hold a key.
        let servers = request.private.join("servers.json");
        let servers_path = servers.to_string_lossy().into_owned();
        let dollars = request.dollars.map(|dollars| dollars.to_string());

        let mut flags =
            vec!["-p", "--verbose", "--mcp-config", &servers_path, "--strict-mcp-config"];
        flags.extend(["--input-format", "stream-json", "--output-format", "stream-json"]);
        // This mode denies what the hook does not allow, so a hook that fails to load opens nothing.
        flags.extend(["--permission-mode", "dontAsk", "--settings", &settings]);
        flags.extend(["--tools", &tools, "--json-schema", &schema]);
        flags.extend(SETTING_SOURCES);
        for (flag, value) in [
            ("--model", self.0.model.as_deref()),
            ("--effort", self.0.effort.as_deref()),
            ("--max-budget-usd", dollars.as_deref()),
            ("--resume", request.resume.map(|(session, _)| session.id.as_str())),
        ] {
            flags.extend(value.into_iter().flat_map(|value| [flag, value]));
        }

        // Without `client_composed`, a leading `/` runs a command and `@path` inlines any file.
        let message = json!({"role": "user", "content": request.message()});
        let input = json!({"type": "user", "client_composed": true, "message": message});
        let on = || Some(OsString::from("1"));
        Invocation {
            command: command_line(self.0, PROGRAM, flags),
            env: vec![
                ("CLAUDE_CODE_DISABLE_ATTACHMENTS", on()),
                // A reviewer that remembered earlier turns would not be fresh.
                ("CLAUDE_CODE_DISABLE_AUTO_MEMORY", on()),
            ],
            files: vec![(servers, json!({"mcpServers": granted_servers(request)}).to_string())],
            prompt: format!("{input}\n"),
            is_dialogue: false,
            reader: Box::new(stream::Stream::new(request.resume.map(|(session, _)| session))),
        }
    }
}

fn tools(request: &Request<'_>) -> String {
    let mut tools = match request.access {
        Access::Nothing => return String::new(),
        Access::Read => vec!["Read,Grep,Glob"],
        Access::Write => vec!["Bash,Read,Write,Edit,Grep,Glob"],
    };
    let fetches = |p: &Permission| matches!(p, Permission::Web | Permission::Host(_));
    tools.extend(request.permissions.iter().any(fetches).then_some("WebFetch"));
    tools.extend(request.permissions.contains(&Permission::Web).then_some("WebSearch"));
    tools.join(",")
}

/// From those that the person has added, for this project or for all.
fn granted_servers(request: &Request<'_>) -> Map<String, Value> {
    let definition = |name: &str| {
        let state = json_file(&state_file());
        let own = &state["projects"][&*request.checkout.to_string_lossy()];
        let found = own["mcpServers"].get(name).or(state["mcpServers"].get(name))?;
        Some((name.to_owned(), found.clone()))
    };
    request.servers().filter_map(definition).collect()
}
