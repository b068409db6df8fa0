//! Finding the keys that must stay out of what a run records.

use std::path::Path;
use std::{env, fs};

use munjigi_agents::{credential_variables, stored_settings};
use munjigi_model::config::Config;
use munjigi_model::text::assignments;
use munjigi_policy::KnownKeys;

/// Those in the environment, in the agent programs' own files, and in the files that checks are given.
pub fn known_keys(checkout: &Path, config: &Config) -> KnownKeys {
    let credentials = credential_variables();
    let variables = env::vars_os().filter_map(|(name, value)| {
        let (name, value) = (name.into_string().ok()?, value.into_string().ok()?);
        let is_agents = credentials.contains(&name) && !value.starts_with('{');
        Some((if is_agents { format!("{name}, which is an agent's key") } else { name }, value))
    });
    let copied = config
        .project
        .copy
        .iter()
        .filter_map(|file| fs::read_to_string(checkout.join(file.as_str())).ok());
    let settings =
        variables.chain(stored_settings()).chain(copied.flat_map(|text| assignments(&text)));
    // A setting such as `SIGNING_KEY` often names a file.
    let is_file = |value: &str| {
        value.starts_with("~/") || (value.contains('/') && checkout.join(value).exists())
    };
    KnownKeys::among(settings.filter(|(_, value)| !is_file(value)))
}
