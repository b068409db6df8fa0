//! Codex skips, without a word, a hook that its user's configuration does not list as trusted, and
//! all hooks of a project that is not trusted itself.

use std::path::{Path, PathBuf};

use munjigi_messages::say;
use munjigi_protocol::Hash;
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use super::hooks_file::HooksFile;
use super::{Write, with_line_ends_of};
use crate::error::Unreadable;
use crate::messages::Messages;
use crate::{Error, Guard, files};

const PROJECT_CONFIG: &str = ".codex/config.toml";

/// What was added to that configuration, so that it can be taken out again.
#[derive(Serialize, Deserialize)]
pub(crate) struct CodexTrust {
    config: PathBuf,
    hooks: Vec<String>,
    project: Option<String>,
    /// The file before anything was added, for as long as it still has the hash `written`.
    original: Option<String>,
    written: Hash,
}

impl Guard {
    pub(super) fn plan_codex_trust(&mut self, file: &HooksFile) -> Result<Option<Write>, Error> {
        let Some(mut config) = self.users_codex_config()? else { return Ok(None) };
        let (earlier, words) = (self.lock.codex_trust.take(), self.words);
        let (hooks, hashes): (Vec<_>, Vec<_>) = trust_entries(file).into_iter().unzip();
        for stale in earlier.iter().flat_map(|it| &it.hooks).filter(|key| !hooks.contains(key)) {
            remove(config.toml.as_table_mut(), &["hooks", "state", stale, "trusted_hash"]);
        }
        for (key, hash) in hooks.iter().zip(&hashes) {
            config.set(&["hooks", "state", key], "trusted_hash", hash)?;
        }
        let mut project = earlier.as_ref().and_then(|earlier| earlier.project.clone());
        // Trusting the folder would also turn on a configuration that came with it.
        let root = &self.checkout.root;
        if config.project_trust(root).is_none() && !root.join(PROJECT_CONFIG).exists() {
            let root = project.insert(root.to_string_lossy().into_owned());
            config.set(&["projects", root], "trust_level", "trusted")?;
        }
        let and_project = project.as_ref().map_or(String::new(), |_| say!(words, "trust-folder"));
        let (text, CodexConfig { path, found, .. }) = (config.text(), config);
        let told = say!(words, "trust-granted", path = path.display(), and_project);
        let (original, written) = match earlier {
            None => (found, Hash::of(&text)),
            Some(earlier) if earlier.wrote(&found) => (earlier.original, Hash::of(&text)),
            Some(earlier) => (earlier.original, earlier.written),
        };
        let config = path.clone();
        self.lock.codex_trust = Some(CodexTrust { config, hooks, project, original, written });
        Ok(Some((path, text, told)))
    }

    /// The file whose `features.hooks = false` is in force. The project's goes before the user's.
    pub(super) fn codex_hooks_switched_off(&self) -> Result<Option<PathBuf>, Error> {
        let own = CodexConfig::read(self.checkout.root.join(PROJECT_CONFIG))?;
        let switch = |it: CodexConfig| Some((it.get(&["features", "hooks"])?.as_bool()?, it.path));
        let set = [own].into_iter().chain(self.users_codex_config()?).find_map(switch);
        Ok(set.filter(|(is_on, _)| !is_on).map(|(_, path)| path))
    }

    /// Why Codex would not run the guard's hooks.
    pub(super) fn codex_distrust(&self, file: &HooksFile) -> Result<Option<String>, Error> {
        let (root, words) = (&self.checkout.root, self.words);
        let config = self.users_codex_config()?.unwrap_or_default();
        let is_trusted = |(key, hash): &(String, String)| {
            let state = |name| config.get(&["hooks", "state", key, name]);
            state("trusted_hash").and_then(Item::as_str) == Some(hash)
                && state("enabled").and_then(Item::as_bool) != Some(false)
        };
        Ok(if config.project_trust(root) != Some("trusted") {
            Some(say!(words, "codex-distrusts-folder"))
        } else {
            (!trust_entries(file).iter().all(is_trusted))
                .then(|| say!(words, "codex-distrusts-hooks"))
        })
    }

    fn users_codex_config(&self) -> Result<Option<CodexConfig>, Error> {
        let home = self.lock.machine.codex_home.as_ref();
        home.map(|home| CodexConfig::read(home.join("config.toml"))).transpose()
    }
}

impl CodexTrust {
    pub(super) fn revoke(&self, words: Messages) -> Result<String, Error> {
        let mut config = CodexConfig::read(self.config.clone())?;
        for key in &self.hooks {
            remove(config.toml.as_table_mut(), &["hooks", "state", key, "trusted_hash"]);
        }
        if let Some(root) = &self.project {
            remove(config.toml.as_table_mut(), &["projects", root, "trust_level"]);
        }
        if self.wrote(&config.found) {
            files::restore(&self.config, self.original.as_deref())?;
        } else if config.found.is_some() {
            files::write(&self.config, &config.text())?;
        }
        Ok(say!(words, "trust-revoked", path = self.config.display()))
    }

    /// Whether the file is still as munjigi wrote it.
    fn wrote(&self, found: &Option<String>) -> bool {
        found.as_ref().is_some_and(|text| Hash::of(text) == self.written)
    }
}

/// One of Codex's `config.toml` files, which may be absent.
#[derive(Default)]
struct CodexConfig {
    path: PathBuf,
    found: Option<String>,
    toml: DocumentMut,
}

impl CodexConfig {
    fn read(path: PathBuf) -> Result<Self, Error> {
        let found = files::read(&path)?;
        let toml = found.as_deref().unwrap_or("").parse().map_err(Error::malformed(&path))?;
        Ok(Self { path, found, toml })
    }

    fn get(&self, keys: &[&str]) -> Option<&Item> {
        keys.iter().try_fold(self.toml.as_item(), |item, key| item.get(key))
    }

    fn project_trust(&self, root: &Path) -> Option<&str> {
        self.get(&["projects", root.to_str()?, "trust_level"])?.as_str()
    }

    /// Sets `key` in the table that `tables` lead to. A value that is right keeps its layout.
    fn set(&mut self, tables: &[&str], key: &str, text: &str) -> Result<(), Error> {
        let mut table: &mut dyn TableLike = self.toml.as_table_mut();
        for name in tables {
            if !table.contains_key(name) {
                let mut new = Table::new();
                new.set_implicit(true);
                table.insert(name, Item::Table(new));
            }
            let inner = table.get_mut(name).and_then(Item::as_table_like_mut);
            table = inner.ok_or_else(|| Error::unreadable(&self.path, Unreadable::CodexTables))?;
        }
        if table.get(key).and_then(Item::as_str) != Some(text) {
            table.insert(key, value(text));
        }
        Ok(())
    }

    fn text(&self) -> String {
        let found = self.found.as_deref().unwrap_or("");
        with_line_ends_of(found, self.toml.to_string().replace("\r\n", "\n"))
    }
}

/// The key under which Codex lists each of the guard's hooks, and the hash that it expects there.
fn trust_entries(file: &HooksFile) -> Vec<(String, String)> {
    file.ours().iter().map(|entry| entry.codex_trust(&file.path.to_string_lossy())).collect()
}

/// Removes the value, and each table that held nothing else.
fn remove(at: &mut dyn TableLike, keys: &[&str]) {
    let Some((key, rest)) = keys.split_first() else { return };
    let inner = at.get_mut(key).and_then(Item::as_table_like_mut).filter(|_| !rest.is_empty());
    let is_spent = inner.map_or(rest.is_empty(), |inner| {
        remove(inner, rest);
        inner.is_empty()
    });
    if is_spent {
        at.remove(key);
    }
}
