//! Whether what the person has installed is what a tree needs.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::Tree;
use crate::Install;
use crate::detect::Package;
use crate::folder::{entry_names, read_text};

/// The parts of `package.json` and of `pyproject.toml` that affect what is installed, as JSON
/// pointers. Any other manifest is compared whole.
const PACKAGE_PARTS: &str = "/bin /dependencies /devDependencies /optionalDependencies /overrides \
    /peerDependencies /pnpm /resolutions /workspaces";
const PYPROJECT_PARTS: &str = "/build-system /dependency-groups /project/dependencies \
    /project/entry-points /project/name /project/optional-dependencies /project/scripts \
    /project/version /tool/poetry /tool/setuptools /tool/uv";

impl Tree<'_> {
    /// The install that must run before checks can work. It covers the packages whose manifests
    /// differ from the checkout's, or for which the checkout has nothing installed.
    pub fn needed_install(&self) -> Option<Install> {
        self.project.install_of(|it| it.commands.lacks_dependencies || self.differs(it))
    }

    /// The install to try after a check has failed for a missing tool or module. Cargo and Go are
    /// left out if unchanged, since their checks fetch what they need.
    pub fn install_for_missing(&self) -> Option<Install> {
        let installs_in_tree = |package: &Package| !matches!(package.commands.tool, "Cargo" | "Go");
        self.project.install_of(|package| installs_in_tree(package) || self.differs(package))
    }

    pub(super) fn has_other_manifests(&self) -> bool {
        self.project.packages.iter().any(|package| self.differs(package))
    }

    /// Whether the tree's manifests differ from the checkout's. An untracked lock file of the
    /// checkout does not count, since no tree has it.
    fn differs(&self, package: &Package) -> bool {
        let Package { prefix, ecosystem: Some(ecosystem), .. } = package else { return false };
        let tracked = self.project.folder(prefix);
        let in_tree = entry_names(&self.dir.join(prefix));
        let files = tracked.files().chain(in_tree.iter().map(String::as_str));
        files.filter(|file| ecosystem.is_manifest(file)).any(|file| {
            let [in_checkout, tree_file] =
                [&self.project.root, &self.dir].map(|dir| dir.join(prefix).join(file));
            // A sparse checkout lacks some tracked files, and has installed nothing for them.
            let is_left_out =
                !in_checkout.exists() && self.project.files.contains(&format!("{prefix}{file}"));
            !is_left_out
                && fs::read(&in_checkout).ok() != fs::read(&tree_file).ok()
                && dependencies(&in_checkout).is_none_or(|it| Some(it) != dependencies(&tree_file))
        })
    }
}

/// The parts of a manifest that affect what is installed, or `None` if they cannot be told.
fn dependencies(manifest: &Path) -> Option<Vec<Option<Value>>> {
    let (parts, whole): (_, Value) = match manifest.file_name()?.to_str()? {
        "package.json" => (PACKAGE_PARTS, read_text(manifest).parse().ok()?),
        "pyproject.toml" => (PYPROJECT_PARTS, toml::from_str(&read_text(manifest)).ok()?),
        _ => return None,
    };
    Some(parts.split(' ').map(|part| whole.pointer(part).cloned()).collect())
}
