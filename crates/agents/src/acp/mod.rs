//! Any program that speaks version 1 of the Agent Client Protocol.

mod client;
mod tools;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use munjigi_protocol::Permission;
use munjigi_protocol::config::Agent;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::client::{Client, PROTOCOL};
use crate::fault::{Fault, Remedy};
use crate::login::Cloud;
use crate::{
    Adapter, Footprint, Invocation, Login, Ready, Request, Trial, TrialInput, Unavailable, folder,
    lines, paths_in, program, servers, shell,
};

const OPENCODE_SETTINGS: &str = "opencode.json opencode.jsonc AGENTS.md agent agents command \
    commands plugin plugins skill skills tool tools";
const GEMINI_SETTINGS: &str =
    "settings.json GEMINI.md .env agents commands extensions hooks policies skills";

pub(crate) struct Acp<'a>(pub(crate) &'a Agent);

/// One part of a message, or `None` if it does not fit the schema.
fn parse<T: DeserializeOwned>(part: &Value) -> Option<T> {
    T::deserialize(part).ok()
}

/// The items of a list that fit the schema.
fn parse_each<T: DeserializeOwned>(list: &Value) -> Vec<T> {
    list.as_array().into_iter().flatten().filter_map(parse).collect()
}

/// OpenCode's folders for its settings, data, cache and state.
pub(crate) fn opencode_dirs() -> [PathBuf; 4] {
    let dirs = [
        folder("XDG_CONFIG_HOME", ".config"),
        folder("XDG_DATA_HOME", ".local/share"),
        folder("XDG_CACHE_HOME", ".cache"),
        folder("XDG_STATE_HOME", ".local/state"),
    ];
    dirs.map(|dir| dir.join("opencode"))
}

pub(crate) fn gemini_dir() -> PathBuf {
    folder("GEMINI_CLI_HOME", "").join(".gemini")
}

impl Acp<'_> {
    /// Whether the agent's command runs `program`, directly or through `npx` or the like.
    fn is(&self, program: &str) -> bool {
        let names = self.0.command.iter().map(|word| Path::new(word).file_name()?.to_str());
        names.flatten().any(|name| name.starts_with(program))
    }

    fn command(&self) -> Vec<OsString> {
        self.0.command.iter().map(Into::into).collect()
    }
}

impl Adapter for Acp<'_> {
    fn footprint(&self) -> Footprint {
        let (own_files, settings) = if self.is("opencode") {
            (opencode_dirs().into(), OPENCODE_SETTINGS)
        } else if self.is("gemini") {
            (vec![gemini_dir()], GEMINI_SETTINGS)
        } else {
            return Footprint::default();
        };
        Footprint { settings: paths_in(&own_files[0], settings), own_files, ..Footprint::default() }
    }

    /// Finds further credentials in OpenCode's settings, which name the provider and refer to
    /// variables as `{env:NAME}`.
    fn login(&self, _: &[&str], _: &Path) -> Login {
        let mut login = Login::of_any_provider();
        let files = self.footprint().settings.into_iter().filter(|it| it.is_file());
        let settings: String = files.filter_map(|file| fs::read_to_string(file).ok()).collect();
        let names = settings.split("{env:").skip(1).filter_map(|rest| rest.split('}').next());
        login.add_mentioned(&names.collect());
        if settings.contains("amazon-bedrock") {
            login.add_cloud(Cloud::Bedrock);
        }
        if settings.contains("vertex") || env::var_os("GOOGLE_GENAI_USE_VERTEXAI").is_some() {
            login.add_cloud(Cloud::Vertex);
        }
        login
    }

    fn examine(&self, trial: &Trial<'_>) -> Result<Ready, Unavailable> {
        program::require(self.0, Remedy::CorrectCommand)?;
        let name = &format!("`{}`", self.0.command.join(" "));
        let output =
            trial.run(self.command(), TrialInput::Handshake(&client::initialize_request()));
        let reply = output.stdout.lines().filter_map(lines::json).find(|reply| reply["id"] == 1);
        let Some(reply) = reply else {
            let problem = Fault::DoesNotStart { name, why: output.failure() };
            return Err(Unavailable::new(problem, Remedy::AcpMode));
        };
        if parse(&reply["result"]["protocolVersion"]) != Some(PROTOCOL) {
            let problem = Fault::AcpVersion { name, version: &PROTOCOL.to_string() };
            return Err(Unavailable::new(problem, Remedy::OtherVersion));
        }
        // The protocol cannot have the agent run a command, so the shell is tried by itself.
        let script = vec![shell::program(), "-c".into(), shell::script(trial).into()];
        let output = trial.run(script, TrialInput::Nothing);
        if !shell::has_worked(trial) {
            return Err(shell::broken(output.failure()));
        }
        let version = reply["result"]["agentInfo"]["version"].as_str().map(Into::into);
        Ok(Ready { version, ..Ready::default() })
    }

    fn invoke<'a>(&self, request: &Request<'a>) -> Invocation<'a> {
        let (mut command, mut env, mut files) = (self.command(), Vec::new(), Vec::new());
        if request.servers().next().is_some() {
            // The agent starts its servers itself, and they inherit its environment.
            let variables = servers::variables(request.server_cache);
            env.extend(variables.map(|(name, folder)| (name, folder.into())));
        }
        if self.is("opencode") {
            // By default OpenCode asks permission for nothing, and loads the project's plugins.
            env.push(("OPENCODE_PERMISSION", json!({"*": "ask"}).to_string().into()));
            env.push(("OPENCODE_DISABLE_PROJECT_CONFIG", "1".into()));
        }
        if self.is("gemini") && !request.permissions.contains(&Permission::Web) {
            // Gemini CLI searches the web without asking permission, so a policy file forbids it.
            let path = request.private.join("policy.toml");
            let rule =
                "[[rule]]\ntoolName = 'google_web_search'\ndecision = 'deny'\npriority = 999\n";
            command.extend(["--admin-policy".into(), path.clone().into()]);
            files.push((path, rule.to_owned()));
        }
        Invocation {
            command,
            env,
            files,
            input: None,
            prompt: client::prompt(request),
            reader: Box::new(Client::new(self.0, *request)),
        }
    }
}

#[cfg(test)]
mod tests;
