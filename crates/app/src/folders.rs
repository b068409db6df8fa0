//! The person's own folders, as the environment names them.

use std::env;
use std::path::{Path, PathBuf};

use munjigi_facets::UserFolders;
use munjigi_guard::Machine;
use munjigi_protocol::Hash;

use crate::{Failure, Repository};

/// `demo --ui` gives this to the commands that it starts. It names a folder whose `config` and `state`
/// take the place of the person's. XDG's variables would reach their browser too.
pub const DEMO_VARIABLE: &str = "MUNJIGI_DEMO";

pub fn current() -> Result<PathBuf, Failure> {
    env::current_dir().map_err(Failure::NoCurrentFolder)
}

/// The munjigi binary.
pub fn program() -> Result<PathBuf, Failure> {
    env::current_exe().map_err(Failure::NoOwnBinary)
}

pub fn machine() -> Result<Machine, Failure> {
    let (home, claude_home, codex_home) = (absolute("HOME"), claude_home(), codex_home());
    Ok(Machine { program: program()?, home, claude_home, codex_home, user_config: user_config() })
}

/// The folders outside `repository` that facets are read from.
pub(crate) fn of_facets(repository: Option<&Repository>) -> UserFolders {
    let outside = repository.and_then(outside).filter(|dir| dir.exists());
    let shared = absolute("HOME").map(|home| home.join(".agents"));
    UserFolders {
        own: config().map(|dir| dir.join("facets")),
        outside: outside.map(|dir| dir.join("facets")),
        claude: claude_home(),
        others: codex_home().into_iter().chain(shared).collect(),
    }
}

pub(crate) fn user_config() -> Option<PathBuf> {
    Some(config()?.join("config.toml"))
}

/// Where `init --outside` keeps the configuration, designs and facets of `repository`.
pub(crate) fn outside(repository: &Repository) -> Option<PathBuf> {
    let dir = &repository.common_dir;
    let named = if dir.ends_with(".git") { dir.parent()? } else { dir };
    Some(config()?.join(format!("projects/{}-{}", named.file_name()?.display(), hash(dir).short())))
}

/// Where `prune` keeps what it has deleted from the folder `root`.
pub(crate) fn trash(root: &Path) -> Option<PathBuf> {
    let name = root.file_name().unwrap_or_default().display();
    Some(state()?.join(format!("trash/{name}-{}", hash(root).short())))
}

/// Holds the trees of runs, the confirmed configurations and the trash.
pub(crate) fn state() -> Option<PathBuf> {
    own("state", "XDG_STATE_HOME", ".local/state")
}

fn config() -> Option<PathBuf> {
    own("config", "XDG_CONFIG_HOME", ".config")
}

fn own(in_demo: &str, variable: &str, default: &str) -> Option<PathBuf> {
    let of_person = || Some(variable_or_in_home(variable, default)?.join("munjigi"));
    absolute(DEMO_VARIABLE).map(|demo| demo.join(in_demo)).or_else(of_person)
}

fn claude_home() -> Option<PathBuf> {
    variable_or_in_home("CLAUDE_CONFIG_DIR", ".claude")
}

fn codex_home() -> Option<PathBuf> {
    variable_or_in_home("CODEX_HOME", ".codex")
}

fn variable_or_in_home(variable: &str, default: &str) -> Option<PathBuf> {
    absolute(variable).or_else(|| Some(absolute("HOME")?.join(default)))
}

fn absolute(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

fn hash(path: &Path) -> Hash {
    Hash::of(path.as_os_str().as_encoded_bytes())
}
