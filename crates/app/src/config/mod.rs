//! Finding and merging the configuration files: the repository's over the person's own, over the
//! defaults. `given` is always the file of `--config`, which takes the place of the repository's.

mod confirmation;
mod file;

use std::fs;
use std::path::{Path, PathBuf};

use munjigi_guard::Settings;
use munjigi_protocol::config::{AgentKind, Config, ProjectCheck};
use munjigi_protocol::{CheckId, Found, Language, Role, UnconfirmedConfig};
use serde::de::DeserializeOwned;
use toml::de::DeTable;
use toml::{Table, Value};

use self::file::ConfigFile;
use crate::{Failure, Repository, Store, folders};

pub(crate) const FILE_NAME: &str = "munjigi.toml";

pub struct Loaded {
    pub config: Config,
    /// What the repository's file runs or opens, if the person has yet to confirm it.
    pub unconfirmed: Option<UnconfirmedConfig>,
    /// Whether any file has a `[checks]` table, even an empty one.
    sets_checks: bool,
}

impl Loaded {
    /// Fills in the project's own commands, unless a file says which checks there are.
    pub(crate) fn find_commands(&mut self, repository: &Repository) -> Result<Found, Failure> {
        if self.sets_checks {
            return Ok(Found::default());
        }
        let (project, config) = (crate::project_of(repository)?, &mut self.config);
        let check = |run| ProjectCheck { run, ..ProjectCheck::default() };
        let checks = project.checks().into_iter();
        config.checks = checks.map(|it| (CheckId::new(it.name), check(it.command))).collect();
        let install = project.install().filter(|_| config.project.setup.is_none());
        let found = Found { checks: true, setup: install.is_some() };
        if let Some(install) = install {
            config.project.setup = Some(install.command);
        }
        Ok(found)
    }
}

pub(crate) fn load(store: &Store, given: Option<&Path>) -> Result<Loaded, Failure> {
    let (own_table, own) = own_file()?.map(|file| (file.table, file.config)).unwrap_or_default();
    let given = given.map(Path::to_owned).or_else(|| outside_file(&store.repository));
    let upper = upper_file(given.clone(), &store.repository.root)?;
    let merged = overlaid(own_table, upper.as_ref());
    let sets_checks = merged.contains_key("checks");
    let mut config: Config = merged.try_into().map_err(clash)?;
    let unconfirmed = upper
        .filter(|_| given.is_none())
        .and_then(|file| confirmation::question(&file, &own, &config))
        .filter(|asked| !store.is_trusted(&asked.hash));
    // A run on workers uses their agents, of which this machine knows nothing.
    if !config.has_workers() {
        settle_agents(&mut config)?;
    }
    validate(&config)?;
    Ok(Loaded { config, unconfirmed, sets_checks })
}

/// A worker's configuration: `given` over the user's own. No repository has a say in it.
pub(crate) fn of_worker(given: Option<&Path>) -> Result<Config, Failure> {
    let own = own_file()?.map(|file| file.table).unwrap_or_default();
    let upper = given.map(|path| ConfigFile::read(path.to_owned())).transpose()?;
    let mut config = overlaid(own, upper.as_ref()).try_into().map_err(clash)?;
    settle_agents(&mut config)?;
    validate(&config).map(|()| config)
}

fn overlaid(mut lower: Table, upper: Option<&ConfigFile>) -> Table {
    if let Some(upper) = upper {
        drop_replaced(&mut lower, &upper.table);
        merge(&mut lower, upper.table.clone());
    }
    lower
}

/// Sees that each role has an agent on this machine.
fn settle_agents(config: &mut Config) -> Result<(), Failure> {
    let lacks_default = config.roles.default.is_none() && config.agents.len() != 1;
    let has_claude = config.agents.contains_key("claude") || which::which("claude").is_ok();
    if lacks_default && !has_claude && which::which("codex").is_ok() {
        config.roles.default = Some("codex".to_owned());
    }
    if let Some(name) = Role::ALL.into_iter().find_map(|role| config.agent_for(role).err()) {
        let built_in = ["claude", "codex"].map(String::from).into_iter();
        let built_in = built_in.filter(|name| !config.agents.contains_key(name));
        let known = config.agents.keys().cloned().chain(built_in).collect();
        return Err(Failure::UndefinedAgent { name, known });
    }
    Ok(())
}

/// The file that holds, or would hold, this repository's configuration.
pub(crate) fn file_of(repository: &Repository, given: Option<&Path>) -> PathBuf {
    let named = given.map(Path::to_owned).or_else(|| outside_file(repository));
    named.unwrap_or_else(|| repository.root.join(FILE_NAME))
}

fn outside_file(repository: &Repository) -> Option<PathBuf> {
    Some(folders::outside(repository)?.join(FILE_NAME)).filter(|path| path.exists())
}

/// The file that goes over the person's own: the `named` one, or else the one in `root`.
fn upper_file(named: Option<PathBuf>, root: &Path) -> Result<Option<ConfigFile>, Failure> {
    let in_root = || Some(root.join(FILE_NAME)).filter(|path| path.exists());
    named.or_else(in_root).map(ConfigFile::read).transpose()
}

fn own_file() -> Result<Option<ConfigFile>, Failure> {
    folders::user_config().filter(|path| path.exists()).map(ConfigFile::read).transpose()
}

/// Reads `language` even from a file with mistakes, since they are reported in that language.
pub(crate) fn language(dir: &Path, given: Option<&Path>) -> Option<Language> {
    let of_repository = || Some(file_of(&Repository::discover(dir).ok()?, None));
    let files = given.map(Path::to_owned).or_else(of_repository).into_iter();
    files.chain(folders::user_config()).filter(|path| path.is_file()).find_map(|path| {
        let text = munjigi_design::decode(&fs::read(path).ok()?).ok()?;
        let (table, _mistakes) = DeTable::parse_recoverable(&text);
        table.get_ref().get("language")?.get_ref().as_str().map(Language::of_locale)
    })
}

/// The person's own file alone.
pub(crate) fn personal() -> Result<Config, Failure> {
    Ok(own_file()?.map(|file| file.config).unwrap_or_default())
}

pub fn guard_settings(root: &Path, given: Option<&Path>) -> Result<Settings, Failure> {
    let settings: Settings = section("guard", root, given)?;
    match munjigi_policy::failed_examples(&settings.programs).first() {
        Some(problem) => Err(Failure::BadProgramRow(problem.to_string())),
        None => Ok(settings),
    }
}

/// One table of the merged files. `root` need not be a repository.
pub(crate) fn section<T: DeserializeOwned>(
    name: &str,
    root: &Path,
    given: Option<&Path>,
) -> Result<T, Failure> {
    let named =
        given.map(Path::to_owned).or_else(|| outside_file(&Repository::discover(root).ok()?));
    let mut merged = Table::new();
    for mut file in own_file()?.into_iter().chain(upper_file(named, root)?) {
        if let Some(Value::Table(table)) = file.table.remove(name) {
            merge(&mut merged, table);
        }
    }
    merged.try_into().map_err(clash)
}

fn clash(error: toml::de::Error) -> Failure {
    Failure::ConfigsClash(error.message().to_owned())
}

/// Merges key by key, at every depth. A list is replaced whole.
fn merge(lower: &mut Table, upper: Table) {
    for (key, value) in upper {
        match (lower.get_mut(&key), value) {
            (Some(Value::Table(section)), Value::Table(entries)) => merge(section, entries),
            (_, value) => drop(lower.insert(key, value)),
        }
    }
}

/// Forgets each agent or check for which `upper` names another program. The model, credentials and
/// paths that were set for the old program were not meant for the new one.
fn drop_replaced(lower: &mut Table, upper: &Table) {
    for (section, keys) in [("agents", &["kind", "command"][..]), ("checks", &["run"])] {
        let (Some(Value::Table(old)), Some(new)) = (lower.get_mut(section), upper.get(section))
        else {
            continue;
        };
        old.retain(|name, entry| {
            let given = |key: &str| new.get(name).and_then(|new| new.get(key));
            keys.iter().all(|key| given(key).is_none_or(|value| entry.get(key) == Some(value)))
        });
    }
}

fn validate(config: &Config) -> Result<(), Failure> {
    for (name, agent) in &config.agents {
        if matches!(agent.kind, AgentKind::Command | AgentKind::Acp) && agent.command.is_empty() {
            return Err(Failure::AgentWithoutCommand(name.clone()));
        }
    }
    if let Some((name, _)) = config.checks.iter().find(|(_, check)| check.run.trim().is_empty()) {
        return Err(Failure::CheckWithoutCommand(name.clone()));
    }
    let is_address = |service: &str| {
        service.starts_with('/')
            || service.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok())
    };
    if let Some(service) = config.project.services.iter().find(|service| !is_address(service)) {
        return Err(Failure::BadService(service.clone()));
    }
    let budgets = [config.limits.run, config.limits.step, config.limits.night];
    if budgets.iter().filter_map(|budget| budget.dollars).any(|d| d.is_nan() || d <= 0.0) {
        return Err(Failure::BadDollars);
    }
    Ok(())
}
