//! Finding an agent whose program lies in the person's checkout, which is closed to it.

use std::path::{Path, PathBuf};

use munjigi_protocol::config::{Agent, AgentKind};

use crate::files::{entries, real};

/// A program or script that the role's folder lacks, as an empty folder does, is taken from the
/// checkout. Gives what the agent must then be able to read there.
pub(super) fn find_in_checkout(agent: &mut Agent, dir: &Path, checkout: &Path) -> Vec<PathBuf> {
    let checkout = real(checkout);
    let usual = match agent.kind {
        AgentKind::Claude => Some("claude"),
        AgentKind::Codex => Some("codex"),
        AgentKind::Acp | AgentKind::Command => None,
    };
    if agent.command.is_empty() {
        agent.command.extend(usual.map(String::from));
    }
    let mut needed = Vec::new();
    for (index, word) in agent.command.iter_mut().enumerate() {
        let file = match index == 0 && !word.contains('/') {
            true => which::which(&word).ok(),
            false if Path::new(word).is_relative() && dir.join(&word).exists() => None,
            false => Some(checkout.join(&word)),
        };
        let is_in_checkout =
            |file: &PathBuf| file.starts_with(&checkout) || real(file).starts_with(&checkout);
        if let Some(file) = file.filter(|file| file.is_file() && is_in_checkout(file)) {
            *word = file.to_string_lossy().into_owned();
            needed.extend(with_its_modules(&real(&file), dir, &checkout));
        }
    }
    needed
}

/// The script and the files that it may import. For a script at the checkout's root, those are the
/// files with its extension that the role's folder lacks.
fn with_its_modules(script: &Path, dir: &Path, checkout: &Path) -> Vec<PathBuf> {
    let is_in_tree =
        |path: &Path| path.strip_prefix(checkout).is_ok_and(|it| dir.join(it).exists());
    let folder = script.parent().unwrap_or(checkout);
    if folder != checkout && !is_in_tree(folder) {
        return vec![folder.to_owned()];
    }
    let is_module = |file: &PathBuf| {
        file.extension().is_some() && file.extension() == script.extension() && !is_in_tree(file)
    };
    entries(folder).filter(is_module).chain([script.to_owned()]).collect()
}
