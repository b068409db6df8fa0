//! Codex, through `codex exec`.

mod probe;
mod profile;
mod schema;
mod stream;

use std::path::{Path, PathBuf};
use std::{env, fs};

use munjigi_protocol::config::Agent;
use munjigi_protocol::{Access, Limitation, Permission};
use serde_json::{Value, json};

use self::profile::Profile;
use crate::fault::{Fault, Remedy};
use crate::program::{self, command_line};
use crate::{
    Adapter, Footprint, Invocation, Login, Ready, Request, Trial, TrialInput, Unavailable, folder,
    hook, paths_in, servers,
};

/// The first version that has `--ignore-rules`.
const MIN_VERSION: &str = "0.122.0";

/// How long an MCP server may take to start. Its first start in a run may have to download it.
const SERVER_START_SECONDS: u32 = 120;

/// Codex takes a hook that is given on its command line to come from this file.
const COMMAND_LINE_FILE: &str = "/<session-flags>/config.toml";

/// The Codex features that are turned off. Each reaches beyond the role's grants, or keeps a
/// failing turn from ever ending.
const FEATURES_OFF: [&str; 4] = ["apps", "plugins", "memories", "unbounded_connection_retries"];

pub(crate) struct Codex<'a>(pub(crate) &'a Agent);

pub(crate) fn home() -> PathBuf {
    folder("CODEX_HOME", ".codex")
}

pub(crate) fn user_config() -> Value {
    let text = fs::read_to_string(home().join("config.toml")).unwrap_or_default();
    toml::from_str(&text).unwrap_or_default()
}

impl Codex<'_> {
    /// Whether Codex depends on `codex login`, whose status ignores other providers and keys in the
    /// environment. `OPENAI_API_KEY` does not count, since `codex exec` does not send it.
    fn needs_login(&self) -> bool {
        self.0.command.len() <= 1
            && user_config()["model_provider"].as_str().is_none_or(|name| name == "openai")
            && env::var_os("CODEX_API_KEY").is_none_or(|key| key.is_empty())
    }
}

impl Adapter for Codex<'_> {
    fn footprint(&self) -> Footprint {
        Footprint {
            own_files: Vec::new(),
            settings: paths_in(&home(), "config.toml hooks.json AGENTS.md"),
            confines_itself: true,
            hooks: Some(hook::Host::Codex),
        }
    }

    /// Codex's sandbox covers only the commands that it runs, so its login files need no exception.
    fn login(&self, servers: &[&str], _: &Path) -> Login {
        let (mut login, config) = (Login::of("CODEX_* OPENAI_*"), user_config());
        login.add_mentioned(&config["model_providers"]);
        let definitions = servers.iter().map(|name| config["mcp_servers"][name].clone());
        login.add_mentioned(&definitions.collect());
        if config["model_provider"].as_str().is_some_and(|it| it.contains("bedrock")) {
            login.variables.push("AWS_*".to_owned());
        }
        login
    }

    fn examine(&self, trial: &Trial<'_>) -> Result<Ready, Unavailable> {
        program::require(self.0, Remedy::InstallCodex)?;
        let version = program::require_version(self.0, MIN_VERSION, trial)?;
        let status = || trial.run(command_line(self.0, &["login", "status"]), TrialInput::Nothing);
        if self.needs_login() && status().stderr.contains("Not logged in") {
            return Err(Unavailable::new(Fault::LoggedOut("Codex"), Remedy::LogInToCodex));
        }
        Ok(Ready { version, can_read_checkout: !probe::sandbox(self.0, trial)? })
    }

    fn invoke<'a>(&self, request: &Request<'a>) -> Invocation<'a> {
        let (config, schema) = (user_config(), request.private.join("schema.json"));
        let hooks = hook::table(&["PreToolUse"], request.hook);
        let (key, hash) = hook::entries(&hooks)[0].codex_trust(COMMAND_LINE_FILE);
        let profile = Profile::new(request.writable, request.closed, request.readable);
        let missing = request.servers().filter(|name| !is_enabled(&config["mcp_servers"][name]));
        let mut limitations =
            Vec::from_iter(missing.map(|it| Limitation::ServerMissing(it.into())));
        limitations.extend(profile.has_gaps.then_some(Limitation::ReadsCheckout));
        let mut settings = profile.settings(request.temp);
        settings.extend([
            ("approval_policy", json!("never")),
            ("features.hooks", json!(true)),
            ("hooks.PreToolUse", hooks["PreToolUse"].clone()),
            ("hooks.state", json!({key: {"trusted_hash": hash}})),
            ("mcp_servers", servers(&config, request)),
            ("agents.enabled", json!(false)),
            // The prompt has the project's instructions already.
            ("project_doc_max_bytes", json!(0)),
        ]);
        // Web search runs on the model's server, where the hook cannot deny it.
        if !request.permissions.contains(&Permission::Web) {
            settings.push(("web_search", json!("disabled")));
        }
        if request.access == Access::Nothing {
            settings.push(("features.shell_tool", json!(false)));
        }
        settings.extend(self.0.model.iter().map(|it| ("model", json!(it))));
        settings.extend(self.0.effort.iter().map(|it| ("model_reasoning_effort", json!(it))));

        // Rules are ignored because one that allows a command also runs it outside the sandbox.
        let start = "exec --json --skip-git-repo-check --ignore-rules --output-schema";
        let mut arguments = Vec::from_iter(start.split(' ').map(String::from));
        arguments.push(schema.to_string_lossy().into_owned());
        arguments.extend(flags(settings));
        let hide = |name| format!("--config=shell_environment_policy.set.{name}=''");
        arguments.extend(request.login_variables.iter().map(hide));
        arguments.extend(FEATURES_OFF.map(|name| format!("--config=features.{name}=false")));
        let session = request.session();
        arguments.extend(session.iter().flat_map(|s| ["resume".to_owned(), s.id.clone()]));
        arguments.extend(request.images().map(|it| format!("--image={}", it.path.display())));
        arguments.push("-".to_owned());

        let model = self.0.model.as_deref().or(config["model"].as_str());
        Invocation {
            command: command_line(self.0, &arguments),
            env: Vec::new(),
            files: vec![(schema, schema::strict(request.schema.clone()).to_string())],
            prompt: request.message().to_owned(),
            input: Some(request.message().to_owned()),
            reader: Box::new(stream::Stream::new(session, model, limitations)),
        }
    }
}

/// The settings for each MCP server that the person has set up. Only the granted ones start.
fn servers(config: &Value, request: &Request<'_>) -> Value {
    let setting = |(name, definition): (&String, &Value)| {
        if !request.servers().any(|granted| granted == name) || !is_enabled(definition) {
            return (name.clone(), json!({"enabled": false}));
        }
        // By default Codex asks for approval of each call, and there is nobody to ask. It also
        // reports a server's failure only if the server is `required`.
        let mut setting = json!({"default_tools_approval_mode": "approve", "required": true});
        for (name, folder) in servers::added_variables(definition, request.server_cache) {
            setting["env"][name] = folder;
        }
        if definition["startup_timeout_sec"].is_null() && definition["startup_timeout_ms"].is_null()
        {
            setting["startup_timeout_sec"] = json!(SERVER_START_SECONDS);
        }
        (name.clone(), setting)
    };
    config["mcp_servers"].as_object().into_iter().flatten().map(setting).collect()
}

fn is_enabled(server: &Value) -> bool {
    server.is_object() && server["enabled"] != false
}

fn flags(settings: Vec<(&str, Value)>) -> impl Iterator<Item = String> {
    settings.into_iter().map(|(key, value)| {
        let value = toml::Value::try_from(value).expect("no setting is null");
        format!("--config={key}={value}")
    })
}
