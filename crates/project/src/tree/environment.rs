//! The variables of a command in a tree, and the caches that it may write.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::json;

use super::Tree;
use crate::Variables;
use crate::ecosystem::{ECOSYSTEMS, Ecosystem, manifests_among};
use crate::folder::{entries, entry_names};

#[derive(Default)]
pub struct Environment {
    /// How the variables differ from the person's. `None` removes one.
    pub variables: BTreeMap<String, Option<OsString>>,
    /// The cache folders that munjigi keeps for the command.
    pub caches: Vec<PathBuf>,
}

/// Where a tree's dependencies come from.
pub enum Dependencies {
    /// From what the person has installed.
    Borrowed,
    /// From the project's install command, which has run in the tree or is about to.
    Installed,
}

impl Tree<'_> {
    /// The environment for a role that only reads. Paths into the checkout point into the tree.
    pub fn reading_environment(&self) -> Environment {
        let (relocation, mut environment) = (self.relocation(), Environment::default());
        for (name, value) in self.project.variables.all() {
            let relocated = relocation.apply(value.as_bytes());
            if relocated != value.as_bytes() {
                environment.set(name, OsString::from_vec(relocated));
            }
        }
        environment
    }

    /// The environment for a command that builds or tests the tree.
    pub fn environment(&self, dependencies: Dependencies) -> io::Result<Environment> {
        let (mut environment, inherited) = (self.reading_environment(), &self.project.variables);
        let private_cache = self.home.join("cache");
        environment.caches = vec![private_cache.clone(), self.shared_cache.clone()];
        environment.caches.iter().try_for_each(fs::create_dir_all)?;
        let (ecosystems, home) = (self.ecosystems(), inherited.path("HOME").unwrap_or_default());
        for (name, template) in ecosystems.iter().flat_map(|it| it.variables) {
            let value = template
                .replace('~', &home.to_string_lossy())
                .replace("{shared}", &self.shared_cache.to_string_lossy())
                .replace("{private}", &private_cache.to_string_lossy())
                .replace("{inherited}", &environment.get(name, inherited).to_string_lossy());
            environment.set(name, value.trim_start());
        }
        for cache in self.caches(&ecosystems) {
            environment.set(cache.variable, self.prepare_cache(cache)?);
        }
        self.stand_in_for_settings(&mut environment)?;
        self.redirect_python(&mut environment, dependencies)?;
        self.extend_trust(&mut environment)?;
        self.find_installed_programs(&mut environment);
        Ok(environment)
    }

    /// Lets a check say `pytest` or `vitest` for what the project has installed. These folders end
    /// the `PATH`, so whatever the person's own shell would find still comes first.
    fn find_installed_programs(&self, environment: &mut Environment) {
        let mut path = environment.get("PATH", &self.project.variables);
        let at_root = self.project.dependency_folders().iter().filter(|it| !it.contains('/'));
        let folders = at_root.flat_map(|it| ["bin", ".bin"].map(|bin| self.dir.join(it).join(bin)));
        for folder in folders.filter(|it| it.is_dir()) {
            path.push(if path.is_empty() { "" } else { ":" });
            path.push(folder);
            environment.set("PATH", &path);
        }
    }

    /// The ecosystems of the checkout, and any that the change adds at the root or one folder down.
    pub(super) fn ecosystems(&self) -> Vec<&'static Ecosystem> {
        let mut shallow_names = entry_names(&self.dir);
        shallow_names.extend(entries(&self.dir).flat_map(|entry| entry_names(&entry.path())));
        // `package.json` may name pnpm in a project that has none of pnpm's own files.
        let implied = self.project.tools().contains(&"pnpm").then(|| "pnpm-lock.yaml".to_owned());
        shallow_names.extend(implied);
        let all = self.project.manifests.iter().chain(manifests_among(shallow_names.iter()));
        let manifests = Vec::from_iter(all);
        ECOSYSTEMS.iter().filter(|it| manifests.iter().any(|file| it.is_manifest(file))).collect()
    }
}

impl Environment {
    /// The value that the command would see, which is empty if the variable is unset.
    pub(crate) fn get(&self, name: &str, inherited: &Variables) -> OsString {
        let value = self.variables.get(name).map_or(inherited.get(name), Option::as_deref);
        value.unwrap_or_default().to_owned()
    }

    pub(crate) fn set(&mut self, name: &str, value: impl AsRef<OsStr>) {
        self.variables.insert(name.to_owned(), Some(value.as_ref().to_owned()));
    }

    /// Puts `folder` first in a list such as `PATH`.
    pub(crate) fn prepend(&mut self, name: &str, folder: &Path, inherited: &Variables) {
        self.prepend_with(name, folder.as_os_str(), ":", inherited);
    }

    /// Puts `option` first in a variable such as `NODE_OPTIONS`.
    pub(crate) fn prepend_option(&mut self, name: &str, option: &str, inherited: &Variables) {
        self.prepend_with(name, option.as_ref(), " ", inherited);
    }

    /// Makes every Node process load `script` before anything else.
    pub(crate) fn preload_in_node(&mut self, script: &Path, inherited: &Variables) {
        let option = format!("--require {}", json!(script.to_string_lossy()));
        self.prepend_option("NODE_OPTIONS", &option, inherited);
    }

    fn prepend_with(&mut self, name: &str, first: &OsStr, separator: &str, inherited: &Variables) {
        let (mut list, rest) = (first.to_owned(), self.get(name, inherited));
        if !rest.is_empty() {
            list.push(separator);
            list.push(rest);
        }
        self.set(name, list);
    }
}
