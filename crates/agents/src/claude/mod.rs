//! Claude Code, in print mode.

mod home;
mod probe;
mod stream;

use std::path::{Path, PathBuf};
use std::{env, io};

use munjigi_policy::is_secret_name;
use munjigi_protocol::config::Agent;
use munjigi_protocol::{Access, Limitation, Permission};
use serde_json::{Map, Value, json};

pub use self::home::Home;
use crate::fault::{Fault, Remedy};
use crate::login::Cloud;
use crate::program::{self, command_line};
use crate::{
    Adapter, Attached, Footprint, Invocation, Login, Ready, Request, Trial, TrialInput,
    Unavailable, folder, hook, json_file, paths_in, servers,
};

/// The first version that reports `terminal_reason`, the only reliable sign that a turn succeeded.
const MIN_VERSION: &str = "2.1.91";

/// Loads only the person's user settings, which hold their login and provider. A project's settings
/// could run hooks that nobody approved.
const SETTING_SOURCES: [&str; 2] = ["--setting-sources", "user"];

/// The flags that a turn and the trial share. In the `default` permission mode only the hook can
/// allow a call, so a hook that fails to load allows nothing.
const PRINT_MODE: &str = "-p --verbose --strict-mcp-config --permission-mode default \
    --input-format stream-json --output-format stream-json";

pub(crate) struct Claude<'a>(pub(crate) &'a Agent);

pub(crate) fn config_dir() -> PathBuf {
    folder("CLAUDE_CONFIG_DIR", ".claude")
}

fn user_settings() -> Value {
    json_file(&config_dir().join("settings.json"))
}

pub(crate) fn state_file() -> PathBuf {
    folder("CLAUDE_CONFIG_DIR", "").join(".claude.json")
}

/// On macOS, Claude Code keeps its login in the Keychain, under a name derived from its
/// configuration folder. So there it must use the person's own folder, and be able to save a
/// renewed token.
const USES_KEYCHAIN: bool = cfg!(target_os = "macos");

fn footprint(uses_keychain: bool) -> Footprint {
    let mut footprint = Footprint { hooks: Some(hook::Host::Claude), ..Footprint::default() };
    if uses_keychain {
        let settings = "settings.json CLAUDE.md agents commands hooks rules skills \
            plugins/installed_plugins.json";
        footprint.settings = paths_in(&config_dir(), settings);
        footprint.own_files = vec![config_dir(), folder("HOME", "").join("Library/Keychains")];
    }
    footprint
}

impl Adapter for Claude<'_> {
    fn footprint(&self) -> Footprint {
        footprint(USES_KEYCHAIN)
    }

    fn login(&self, servers: &[&str], checkout: &Path) -> Login {
        let mut login = Login::of("ANTHROPIC_* CLAUDE_*");
        let settings = user_settings();
        for (switch, cloud) in [
            ("CLAUDE_CODE_USE_BEDROCK", Cloud::Bedrock),
            ("CLAUDE_CODE_USE_VERTEX", Cloud::Vertex),
            ("CLAUDE_CODE_USE_FOUNDRY", Cloud::Foundry),
        ] {
            let value = settings["env"].get(switch).map(Value::to_string).or(env::var(switch).ok());
            if value.is_some_and(|it| !matches!(it.trim_matches('"'), "" | "0" | "false")) {
                login.add_cloud(cloud);
            }
        }
        let google_key = settings["env"]["GOOGLE_APPLICATION_CREDENTIALS"].as_str();
        login.reads.extend(google_key.map(Into::into));
        login.reads.extend(USES_KEYCHAIN.then(state_file));
        login.add_mentioned(&settings["apiKeyHelper"]);
        login.add_mentioned(&servers.iter().filter_map(|name| server(name, checkout)).collect());
        login
    }

    fn make_home(&self, folder: &Path, conversations: &Path) -> io::Result<Option<Home>> {
        if USES_KEYCHAIN { Ok(None) } else { Home::make(folder, conversations).map(Some) }
    }

    fn examine(&self, trial: &Trial<'_>) -> Result<Ready, Unavailable> {
        program::require(self.0, Remedy::InstallClaude)?;
        let version = program::require_version(self.0, MIN_VERSION, trial)?;
        let arguments = [&SETTING_SOURCES[..], &["auth", "status", "--json"]].concat();
        let status = trial.run(command_line(self.0, &arguments), TrialInput::Nothing).stdout;
        // Older versions do not report `loggedIn`, and get the benefit of the doubt.
        if status.parse().is_ok_and(|status: Value| status["loggedIn"] == false) {
            return Err(Unavailable::new(Fault::LoggedOut("Claude Code"), Remedy::LogInToClaude));
        }
        if version.as_ref().is_some_and(|version| !program::is_older(version, probe::MIN_VERSION)) {
            probe::shell(self.0, trial)?;
        }
        Ok(Ready { version, ..Ready::default() })
    }

    fn invoke<'a>(&self, request: &Request<'a>) -> Invocation<'a> {
        let (schema, tools) = (request.schema.to_string(), tools(request));
        // Claude Code asks again about files such as `.npmrc`, whatever the first hook has said.
        let events = ["PreToolUse", "PermissionRequest"];
        let settings = settings(&events, request.hook, request.is_confined);
        let granted = granted_servers(request);
        let missing = request.servers().filter(|name| !granted.contains_key(*name));
        let missing = missing.map(|name| Limitation::ServerMissing(name.into())).collect();
        // The servers are passed in a file, since their settings may hold a key.
        let servers = request.private.join("servers.json");
        let servers_path = servers.to_string_lossy().into_owned();
        let dollars = request.dollars.map(|dollars| dollars.to_string());

        let mut flags = Vec::from_iter(PRINT_MODE.split(' '));
        // Without this flag a long reply prints nothing until it ends, and looks like a hang.
        flags.push("--include-partial-messages");
        flags.extend(["--mcp-config", &servers_path, "--settings", &settings]);
        flags.extend(["--tools", &tools, "--json-schema", &schema]);
        flags.extend(SETTING_SOURCES);
        for (flag, value) in [
            ("--model", self.0.model.as_deref()),
            ("--effort", self.0.effort.as_deref()),
            ("--max-budget-usd", dollars.as_deref()),
            ("--resume", request.session().map(|session| session.id.as_str())),
        ] {
            flags.extend(value.into_iter().flat_map(|value| [flag, value]));
        }

        let script = request.private.join("before-commands.sh");
        let reader = stream::Stream::new(request.session(), Some(request.judge), missing);
        Invocation {
            command: command_line(self.0, &flags),
            env: vec![
                ("CLAUDE_ENV_FILE", script.clone().into()),
                ("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1".into()),
                // A reviewer that remembered earlier turns would not be fresh.
                ("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "1".into()),
            ],
            files: vec![
                (servers, json!({"mcpServers": granted}).to_string()),
                (script, before_commands(self.0, request)),
            ],
            prompt: input_line(request.message(), []),
            input: Some(input_line(request.message(), request.images())),
            reader: Box::new(reader),
        }
    }
}

fn input_line<'a>(text: &str, images: impl IntoIterator<Item = &'a Attached>) -> String {
    let block = |image: &Attached| {
        let source = json!({"type": "base64", "media_type": image.kind.media_type(), "data": image.base64()});
        json!({"type": "image", "source": source})
    };
    let mut content = Vec::from_iter(images.into_iter().map(block));
    content.push(json!({"type": "text", "text": text}));
    let message = json!({"role": "user", "content": content});
    // Without `client_composed`, a leading `/` runs a command and `@path` inlines any file.
    format!("{}\n", json!({"type": "user", "client_composed": true, "message": message}))
}

/// The script that Claude Code sources before each command. It unsets the login variables, which
/// commands have no use for, and then sources the person's own script.
fn before_commands(agent: &Agent, request: &Request<'_>) -> String {
    let settings = user_settings();
    let names = settings["env"].as_object().into_iter().flat_map(Map::keys);
    let secret_names = names.filter(|name| is_secret_name(name) && !agent.env.contains(name));
    let hidden = request.login_variables.iter().chain(secret_names);
    let own = env::var("CLAUDE_ENV_FILE").map(|file| format!(". {}\n", hook::quoted(&file)));
    hidden.map(|name| format!("unset {}\n", hook::quoted(name))).chain(own).collect()
}

/// The JSON for `--settings`, which overrides the person's own settings. It runs the shell command
/// `hook` at each of `events`.
fn settings(events: &[&str], hook: &str, is_confined: bool) -> String {
    let mut settings = json!({"disableAllHooks": false, "hooks": hook::table(events, hook)});
    // The person's `ask` rules become `deny` rules, so that the hook cannot approve for them.
    if let Some(rules) = user_settings()["permissions"]["ask"].as_array() {
        let rules = Vec::from_iter(rules.iter().filter_map(Value::as_str));
        settings["permissions"] = json!({"deny": rules});
    }
    // Claude Code's own sandbox cannot start inside munjigi's, and every command would fail.
    if is_confined {
        settings["sandbox"] = json!({"enabled": false});
    }
    settings.to_string()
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

/// The definition of an MCP server that the person has added, for this project or for all.
fn server(name: &str, checkout: &Path) -> Option<Value> {
    let state = json_file(&state_file());
    let project = &state["projects"][&*checkout.to_string_lossy()];
    let found = project["mcpServers"].get(name).or(state["mcpServers"].get(name));
    found.filter(|it| it.is_object()).cloned()
}

fn granted_servers(request: &Request<'_>) -> Map<String, Value> {
    let definition = |name: &str| {
        let mut found = server(name, request.checkout)?;
        let mut env = found["env"].as_object().cloned().unwrap_or_default();
        env.extend(servers::added_variables(&found, request.server_cache));
        if !env.is_empty() {
            found["env"] = env.into();
        }
        Some((name.to_owned(), found))
    };
    request.servers().filter_map(definition).collect()
}

#[cfg(test)]
mod tests {
    use super::footprint;

    #[test]
    fn the_keychain_is_opened_on_macos_alone() {
        let has_keychain = |is_macos| {
            footprint(is_macos).own_files.iter().any(|path| path.ends_with("Library/Keychains"))
        };
        assert!(has_keychain(true) && !has_keychain(false));
    }
}
