//! Gives `prune` what only the application knows: the person's folders, the configuration, and
//! which facets the runs have used.

use std::path::Path;

use munjigi_prune::{Inventory, Sources, Target, Trash};

use crate::{App, Failure, config, folders};

/// The folder to audit: `dir`, or else the repository or agent folder around the current one.
pub fn target(dir: Option<&Path>) -> Result<Target, Failure> {
    let machine = folders::machine()?;
    let own_folders = [
        machine.claude_home,
        machine.codex_home,
        machine.home.as_ref().map(|home| home.join(".agents")),
        machine.user_config.and_then(|file| Some(file.parent()?.to_owned())),
    ];
    let own_folders = Vec::from_iter(own_folders.into_iter().flatten());
    Ok(Target::around(&folders::current()?, dir, machine.home, &own_folders)?)
}

pub fn inventory(target: &Target, config_file: Option<&Path>) -> Result<Inventory, Failure> {
    let limits = config::section("prune", &target.root, config_file)?;
    let (machine, app) = (folders::machine()?, App::open(&target.root, None));
    let sources = Sources {
        agent_folders: machine.claude_home.into_iter().chain(machine.codex_home).collect(),
        used_by_runs: app.map(|app| app.store.facets_used()).unwrap_or_default(),
    };
    Ok(Inventory::take(target, limits, sources)?)
}

pub fn trash(target: &Target) -> Result<Trash, Failure> {
    let dir = folders::trash(&target.root).ok_or(Failure::NoTrashFolder)?;
    Ok(Trash::new(target.clone(), dir))
}
