//! The settings with which `munjigi-temporal` reaches its server. Whoever has them can give orders
//! to every worker, so no agent or check gets them.

use std::path::PathBuf;
use std::{env, fs};

use munjigi_worker::{Withheld, real};
use toml::{Table, Value};

/// Where Temporal's SDK looks for its file, below the home folder: on Linux, and on macOS.
const SETTINGS_FOLDERS: [&str; 2] = [".config", "Library/Application Support"];
const SETTINGS_FILE: &str = "temporalio/temporal.toml";

pub(crate) fn withheld() -> Withheld {
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let variables = Vec::from_iter(names.filter(|name| name.starts_with("TEMPORAL_")));
    let named = |name| env::var_os(name).map(PathBuf::from);
    let in_home = env::home_dir().into_iter().flat_map(|it| SETTINGS_FOLDERS.map(|f| it.join(f)));
    let usual = in_home.chain(named("XDG_CONFIG_HOME")).map(|it| it.join(SETTINGS_FILE));
    let settings = Vec::from_iter(usual.chain(named("TEMPORAL_CONFIG_FILE")));
    let keys = settings.iter().flat_map(key_files).chain(named("TEMPORAL_TLS_CLIENT_KEY_PATH"));
    let files = keys.chain(settings.clone()).filter(|file| file.is_file());
    let files = files.filter_map(|file| Some(real(&std::path::absolute(file).ok()?))).collect();
    Withheld { variables, files, ..Withheld::default() }
}

/// The private keys that the profiles in `file` name.
fn key_files(file: &PathBuf) -> Vec<PathBuf> {
    let table: Table =
        fs::read_to_string(file).ok().and_then(|it| it.parse().ok()).unwrap_or_default();
    let profiles =
        table.get("profile").and_then(Value::as_table).into_iter().flat_map(Table::values);
    profiles
        .filter_map(|it| Some(it.get("tls")?.get("client_key_path")?.as_str()?.into()))
        .collect()
}
