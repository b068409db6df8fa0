//! Where the agent programs keep their keys, and which of them each needs in order to log in.

use std::path::PathBuf;
use std::{env, fs};

use munjigi_policy::{settings_in, settings_in_json, wildcard};
use serde_json::Value;

use crate::acp::{gemini_dir, opencode_dirs};
use crate::{claude, codex, folder, json_file, paths_in};

/// The variables that hold an agent program's key.
const KEY_VARIABLES: &str = "ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN CLAUDE_CODE_OAUTH_TOKEN \
    AWS_BEARER_TOKEN_BEDROCK OPENAI_API_KEY CODEX_API_KEY GEMINI_API_KEY GOOGLE_API_KEY \
    OPENROUTER_API_KEY OPENCODE_API_KEY OPENCODE_CONFIG_CONTENT";
/// The variables of the model providers that any agent program may use.
const PROVIDERS: &str = "ANTHROPIC_* OPENAI_* AZURE_OPENAI_* AZURE_API_KEY GEMINI_* GOOGLE_API_KEY \
    GOOGLE_GENERATIVE_AI_API_KEY OPENROUTER_* OPENCODE_* GROQ_API_KEY XAI_API_KEY DEEPSEEK_API_KEY \
    MISTRAL_API_KEY CEREBRAS_API_KEY TOGETHER_API_KEY FIREWORKS_API_KEY MOONSHOT_API_KEY";

/// The variables and files that a program needs in order to log in.
#[derive(Default)]
pub struct Login {
    /// Variable names, which may have wildcards.
    pub(crate) variables: Vec<String>,
    pub reads: Vec<PathBuf>,
    pub writes: Vec<PathBuf>,
}

/// A model provider that uses the person's general login for that cloud.
pub(crate) enum Cloud {
    Bedrock,
    Vertex,
    Foundry,
}

impl Login {
    pub(crate) fn of(variables: &str) -> Self {
        let variables = variables.split_whitespace().map(Into::into).collect();
        Self { variables, ..Self::default() }
    }

    pub(crate) fn of_any_provider() -> Self {
        let mut login = Self::of(PROVIDERS);
        login.variables.extend(credential_variables());
        login
    }

    pub fn needs(&self, variable: &str) -> bool {
        self.variables.iter().any(|pattern| wildcard::matches(pattern, variable))
    }

    pub(crate) fn add_cloud(&mut self, cloud: Cloud) {
        let (variables, home) = match cloud {
            Cloud::Bedrock => ("AWS_*", folder("HOME", "").join(".aws")),
            Cloud::Vertex => ("GOOGLE_* CLOUDSDK_*", folder("CLOUDSDK_CONFIG", ".config/gcloud")),
            Cloud::Foundry => ("AZURE_*", folder("AZURE_CONFIG_DIR", ".azure")),
        };
        self.variables.extend(variables.split(' ').map(Into::into));
        // AWS single sign-on saves its renewed token in this folder.
        self.writes.extend(Some(home.join("sso/cache")).filter(|it| it.exists()));
        self.reads.push(home);
    }

    /// Adds each variable that `settings` refers to, as in `${TOKEN}` or `"env_key": "TOKEN"`.
    pub(crate) fn add_mentioned(&mut self, settings: &Value) {
        let text = settings.to_string();
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        self.variables.extend(words.filter(|word| !word.is_empty()).map(Into::into));
    }
}

/// The files in which the agent programs keep their logins and the person's own chats. The sandbox
/// blocks each one for every process but its own program.
pub fn login_files() -> Vec<PathBuf> {
    let of_claude = ".credentials.json settings.json backups projects history.jsonl file-history \
        paste-cache shell-snapshots session-env debug ide";
    let of_codex =
        "auth.json .credentials.json config.toml .env sessions history.jsonl shell_snapshots";
    let mut files = paths_in(&claude::config_dir(), of_claude);
    files.extend(paths_in(&codex::home(), of_codex));
    let [opencode_config, opencode_data, ..] = opencode_dirs();
    files.extend([opencode_config, opencode_data, gemini_dir()]);
    files.extend([claude::state_file(), claude::state_file().with_extension("json.backup")]);
    files.iter().filter_map(|file| file.canonicalize().ok()).collect()
}

/// Variables that hold an agent's credentials, which checks have no use for.
pub fn credential_variables() -> Vec<String> {
    let config = codex::user_config();
    let providers = config["model_providers"].as_object().into_iter().flat_map(|all| all.values());
    let named = providers.filter_map(|provider| provider["env_key"].as_str());
    KEY_VARIABLES.split_whitespace().chain(named).map(Into::into).collect()
}

/// The name and value of each setting in the agent programs' login files, so that the secrets among
/// them can be masked.
pub fn stored_settings() -> Vec<(String, String)> {
    let [opencode_config, opencode_data, ..] = opencode_dirs();
    let files = [
        claude::config_dir().join("settings.json"),
        claude::config_dir().join(".credentials.json"),
        claude::state_file(),
        codex::home().join("auth.json"),
        opencode_config.join("opencode.json"),
        opencode_data.join("auth.json"),
        gemini_dir().join("oauth_creds.json"),
    ];
    let mut documents = Vec::from(files.map(|file| json_file(&file)));
    documents.push(codex::user_config());
    documents.extend(env::var("OPENCODE_CONFIG_CONTENT").ok().and_then(|text| text.parse().ok()));
    let mut found = settings_in(&fs::read(gemini_dir().join(".env")).unwrap_or_default());
    // `env_key` names a variable, and Claude Code caches feature flags with names such as `key`.
    let is_wanted = |name: &str| name != "env_key" && !name.starts_with("cached");
    found.extend(documents.into_iter().flat_map(|json| settings_in_json(json, is_wanted)));
    found
}
