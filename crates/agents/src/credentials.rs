//! Where the agent programs keep their keys.

use std::{env, fs};

use munjigi_model::text::assignments;
use serde_json::Value;

use crate::{claude, codex, folder, json_file};

const VARIABLES: [&str; 11] = [
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "CLAUDE_CODE_OAUTH_TOKEN",
    "AWS_BEARER_TOKEN_BEDROCK",
    "OPENAI_API_KEY",
    "CODEX_API_KEY",
    "GEMINI_API_KEY",
    "GOOGLE_API_KEY",
    "OPENROUTER_API_KEY",
    "OPENCODE_API_KEY",
    "OPENCODE_CONFIG_CONTENT",
];

/// Variables that hold an agent's credentials, which checks have no use for.
pub fn credential_variables() -> Vec<String> {
    let config = codex::user_config();
    let providers = config["model_providers"].as_object().into_iter().flat_map(|all| all.values());
    let named = providers.filter_map(|provider| provider["env_key"].as_str());
    VARIABLES.into_iter().chain(named).map(Into::into).collect()
}

/// Each text in the files that hold logins, with the name that it has there.
pub fn stored_settings() -> Vec<(String, String)> {
    let files = [
        claude::config_dir().join("settings.json"),
        claude::config_dir().join(".credentials.json"),
        claude::state_file(),
        codex::home().join("auth.json"),
        folder("XDG_CONFIG_HOME", ".config").join("opencode/opencode.json"),
        folder("XDG_DATA_HOME", ".local/share").join("opencode/auth.json"),
        folder("HOME", "").join(".gemini/oauth_creds.json"),
    ];
    let mut pending = Vec::from(files.map(|file| json_file(&file)));
    pending.push(codex::user_config());
    pending.extend(env::var("OPENCODE_CONFIG_CONTENT").ok().and_then(|text| text.parse().ok()));
    let gemini = fs::read_to_string(folder("HOME", "").join(".gemini/.env"));
    let mut found = assignments(&gemini.unwrap_or_default());
    while let Some(next) = pending.pop() {
        let Value::Object(table) = next else { continue };
        for (name, value) in table {
            match value {
                // It names a variable.
                Value::String(_) if name == "env_key" => {}
                // Claude Code keeps feature flags here, with names such as `key`.
                _ if name.starts_with("cached") => {}
                Value::String(text) => found.push((name, text)),
                other => pending.push(other),
            }
        }
    }
    found
}
