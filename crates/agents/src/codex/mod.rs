//! Codex, through `codex exec`.

mod schema;
mod stream;

use std::path::PathBuf;
use std::{env, fs};

use munjigi_model::config::Agent;
use munjigi_model::{Access, Permission};
use serde_json::{Map, Value, json};

use crate::{
    Adapter, Bench, Footprint, Invocation, Request, Unavailable, command_line, died, find, folder,
    hook, version,
};

const PROGRAM: &str = "codex";
const INSTALL: &str = "install Codex (`npm install -g @openai/codex`), or correct [roles]";
const LOG_IN: &str = "run `codex login`, or set your provider's key";

/// Where Codex files the trust of a hook that is given on its command line.
const HOOK_KEY: &str = "/<session-flags>/config.toml:pre_tool_use:0:0";

/// Each reaches beyond the role's grants, or keeps a failing turn from ever ending.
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
    /// `codex login status` knows nothing of other providers or of keys in the environment.
    fn needs_login(&self) -> bool {
        self.0.command.len() <= 1
            && user_config()["model_provider"].as_str().is_none_or(|name| name == "openai")
            && ["CODEX_API_KEY", "OPENAI_API_KEY"].iter().all(|key| env::var_os(key).is_none())
    }

    /// When its sandbox cannot start, Codex fails each command and still reports success.
    fn probe_sandbox(&self, bench: &dyn Bench) -> Result<(), Unavailable> {
        let open = bench.dir().join("open");
        let _ = fs::create_dir(&open);
        let mut arguments = vec!["sandbox".to_owned()];
        arguments.extend(flags(sandbox(std::slice::from_ref(&open))));
        arguments.extend(["--", "sh", "-c", "echo >open/allowed; echo >forbidden"].map(Into::into));
        let said = bench.run(command_line(self.0, PROGRAM, arguments), None);
        let why = match (open.join("allowed").exists(), bench.dir().join("forbidden").exists()) {
            (true, false) => return Ok(()),
            (_, true) => "a forbidden write went through".to_owned(),
            (false, false) => died(said.exit, &said.stderr).reason,
        };
        let remedy = "update Codex until `codex sandbox true` works (on Linux it needs user \
            namespaces), or use another agent";
        Err(Unavailable::new(format!("Codex's own sandbox does not work: {why}"), remedy))
    }
}

impl Adapter for Codex<'_> {
    fn footprint(&self) -> Footprint {
        let settings = ["config.toml", "hooks.json", "AGENTS.md"].map(|file| home().join(file));
        Footprint {
            own_files: Vec::new(),
            settings: settings.into(),
            confines_itself: true,
            hooks: Some(hook::Host::Codex),
        }
    }

    fn examine(&self, bench: &dyn Bench) -> Result<Option<String>, Unavailable> {
        find(self.0, PROGRAM, INSTALL)?;
        let version = version(self.0, PROGRAM, bench)?;
        let status = || bench.run(command_line(self.0, PROGRAM, ["login", "status"]), None);
        if self.needs_login() && status().stderr.contains("Not logged in") {
            return Err(Unavailable::new("Codex is not logged in", LOG_IN));
        }
        self.probe_sandbox(bench).map(|()| version)
    }

    fn invoke<'a>(&self, request: &Request<'a>) -> Invocation<'a> {
        let (config, schema) = (user_config(), request.private.join("schema.json"));
        let hook = hook::entry("PreToolUse", request.hook);
        let trust = hook::codex_trust_hash("pre_tool_use", &hook);
        let mut settings = sandbox(request.writable);
        settings.extend([
            ("approval_policy", json!("never")),
            ("features.hooks", json!(true)),
            ("hooks.PreToolUse", json!([{"hooks": [hook]}])),
            ("hooks.state", json!({HOOK_KEY: {"trusted_hash": trust}})),
            ("mcp_servers", servers(&config, request)),
            ("agents.enabled", json!(false)),
            // The prompt has the project's instructions already.
            ("project_doc_max_bytes", json!(0)),
        ]);
        // The model's server does the searching, so no hook is asked.
        if !request.permissions.contains(&Permission::Web) {
            settings.push(("web_search", json!("disabled")));
        }
        if request.access == Access::Nothing {
            settings.push(("features.shell_tool", json!(false)));
        }
        settings.extend(self.0.model.iter().map(|model| ("model", json!(model))));
        settings
            .extend(self.0.effort.iter().map(|effort| ("model_reasoning_effort", json!(effort))));

        // A rule that allows a command also takes it out of the sandbox.
        let start =
            ["exec", "--json", "--skip-git-repo-check", "--ignore-rules", "--output-schema"];
        let mut arguments = Vec::from(start.map(String::from));
        arguments.push(schema.to_string_lossy().into_owned());
        arguments.extend(flags(settings));
        arguments.extend(FEATURES_OFF.map(|name| format!("--config=features.{name}=false")));
        let session = request.resume.map(|(session, _)| session);
        arguments.extend(session.iter().flat_map(|s| ["resume".to_owned(), s.id.clone()]));
        arguments.push("-".to_owned());

        let model = self.0.model.as_deref().or(config["model"].as_str());
        Invocation {
            command: command_line(self.0, PROGRAM, arguments),
            env: Vec::new(),
            files: vec![(schema, schema::strict(request.schema.clone()).to_string())],
            prompt: request.message().to_owned(),
            is_dialogue: false,
            reader: Box::new(stream::Stream::new(session, model)),
        }
    }
}

/// A profile outranks the person's `sandbox_mode`. A single file in it would break the sandbox.
/// The network stays open, as it does under munjigi's own sandbox.
fn sandbox(writable: &[PathBuf]) -> Vec<(&'static str, Value)> {
    let mut filesystem = json!({":root": "read"});
    for folder in writable.iter().filter(|path| path.is_dir()) {
        filesystem[&*folder.to_string_lossy()] = json!("write");
    }
    vec![
        ("default_permissions", json!("munjigi")),
        ("permissions.munjigi", json!({"filesystem": filesystem, "network": {"enabled": true}})),
    ]
}

/// Codex would want each call of a granted server approved, and has nobody to ask.
fn servers(config: &Value, request: &Request<'_>) -> Value {
    let setting = |name: &String| match request.servers().any(|granted| granted == name) {
        true => (name.clone(), json!({"default_tools_approval_mode": "approve"})),
        false => (name.clone(), json!({"enabled": false})),
    };
    config["mcp_servers"].as_object().into_iter().flat_map(Map::keys).map(setting).collect()
}

fn flags(settings: Vec<(&str, Value)>) -> impl Iterator<Item = String> {
    settings.into_iter().map(|(key, value)| {
        let value = toml::Value::try_from(value).expect("no setting is null");
        format!("--config={key}={value}")
    })
}
