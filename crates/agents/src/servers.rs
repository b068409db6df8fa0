//! What an MCP server needs in order to start.

use std::path::Path;

use serde_json::{Value, json};

/// The cache variables of `npx`, `bunx` and `uvx`, each with its folder in munjigi's cache.
const CACHE_VARIABLES: [(&str, &str); 4] = [
    ("npm_config_cache", "npm"),
    ("BUN_INSTALL_CACHE_DIR", "bun"),
    ("UV_CACHE_DIR", "uv"),
    ("UV_TOOL_DIR", "uv-tools"),
];

/// The variables that keep a server's downloads in `cache`, and out of the person's own.
pub(crate) fn variables(cache: &Path) -> [(&'static str, String); 4] {
    CACHE_VARIABLES.map(|(name, folder)| (name, cache.join(folder).to_string_lossy().into_owned()))
}

/// The cache variables to add to the `env` of a server's `definition`, in Claude Code or Codex. A
/// remote server gets none, and a variable that the definition sets is left alone.
pub(crate) fn added_variables(definition: &Value, cache: &Path) -> Vec<(String, Value)> {
    let own = Vec::from_iter(definition["env"].as_object().into_iter().flat_map(|env| env.keys()));
    let is_wanted = |name: &str| {
        definition["command"].is_string() && !own.iter().any(|set| set.eq_ignore_ascii_case(name))
    };
    let wanted = variables(cache).into_iter().filter(|(name, _)| is_wanted(name));
    wanted.map(|(name, folder)| (name.to_owned(), json!(folder))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remote_server_and_the_persons_own_choice_are_left_alone() {
        let added = |definition| added_variables(&definition, "/cache".as_ref());
        assert_eq!(added(json!({"url": "https://mcp.example"})), []);
        let added = added(json!({"command": "npx", "env": {"NPM_CONFIG_CACHE": "/own"}}));
        assert!(added.iter().all(|(name, _)| name != "npm_config_cache"));
        assert!(added.contains(&("UV_CACHE_DIR".into(), json!("/cache/uv"))));
    }
}
