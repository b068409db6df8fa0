//! Copies of the person's settings without their credentials, for tools that cannot read the originals.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::{Map, json};

use super::{Environment, Tree};
use crate::credentials::SecretSettings;

impl Tree<'_> {
    /// Points each tool whose settings file is blocked at a redacted copy.
    pub fn stand_in_for_settings(&self, environment: &mut Environment) -> io::Result<()> {
        let mut copies = Map::new();
        for settings in self.blocked_settings() {
            let copy = self.write_copy(settings)?;
            let copy = copy.to_string_lossy();
            if let Some((name, value)) = settings.variable.split_once('=') {
                environment.set(name, value.replace("{}", &copy));
            }
            copies.insert(settings.location.to_string_lossy().into_owned(), json!(copy));
        }
        let needs_preload = |tool: &&str| matches!(*tool, "yarn" | "pnpm");
        if !copies.is_empty() && self.project.tools().iter().any(needs_preload) {
            let preload = self.home.join("settings/redirect.cjs");
            let script =
                format!("{}\nredirect({});\n", include_str!("redirect.cjs"), json!(copies));
            fs::write(&preload, script)?;
            environment.preload_in_node(&preload, &self.project.variables);
        }
        Ok(())
    }

    /// The file that a command may read in place of the person's `file`.
    pub(super) fn readable_version(&self, file: &Path) -> io::Result<PathBuf> {
        let closed = self.blocked_settings().find(|settings| settings.location == file);
        closed.map_or_else(|| Ok(file.to_owned()), |settings| self.write_copy(settings))
    }

    fn blocked_settings(&self) -> impl Iterator<Item = &SecretSettings> {
        let all = self.project.credentials().settings.iter();
        all.filter(|settings| !self.opened.iter().any(|open| settings.path.starts_with(open)))
    }

    fn write_copy(&self, settings: &SecretSettings) -> io::Result<PathBuf> {
        let folder = self.home.join("settings");
        let copy = folder.join(settings.location.to_string_lossy().replace(['/', ' '], "-"));
        fs::create_dir_all(&folder)?;
        fs::write(&copy, &settings.redacted)?;
        Ok(copy)
    }
}
