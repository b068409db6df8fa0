//! What is known about ecosystems. Internal: not a stable interface.
//!
//! A [`Project`] is a person's checkout. It says which commands install, test and lint it. A
//! [`Tree`] is a copy of its files in which a run works, and this crate makes commands behave there
//! as they would in the checkout.

mod classify;
mod credentials;
mod detect;
mod ecosystem;
mod folder;
mod results;
mod seeds;
mod symptom;
mod task_file;
mod tree;
mod variables;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use classify::{Sides, Taken, is_test_file, mix, only_lints};
pub use credentials::Credentials;
pub use detect::{Check, Install};
pub use ecosystem::are_of_one_ecosystem;
pub use results::{Comparison, Recorded, Recorder, compare};
pub use symptom::{Symptom, SymptomKind, symptoms};
pub use tree::{Dependencies, Environment, Listing, Relocation, Tree, is_build_cache, is_install};
pub use variables::Variables;

use crate::detect::Package;
use crate::folder::Folder;

#[derive(Default)]
pub struct Project {
    root: PathBuf,
    /// The repository's other worktrees, which hold other versions of the same code.
    worktrees: Vec<PathBuf>,
    /// The files that git tracks, relative to the root.
    files: BTreeSet<String>,
    /// Those of `files` that are manifests or lock files.
    manifests: Vec<String>,
    variables: Variables,
    packages: Vec<Package>,
    dependency_folders: Vec<String>,
    installed_version: OnceLock<u64>,
    /// Which of mise and direnv trust the checkout. Computed on first use, since it starts them.
    trusted_by: OnceLock<Vec<&'static tree::Tool>>,
    credentials: OnceLock<Credentials>,
}

impl Project {
    /// `root` and `worktrees` have their links resolved. `files` are those that git tracks.
    pub fn open(
        root: &Path,
        worktrees: Vec<PathBuf>,
        files: BTreeSet<String>,
        variables: Variables,
    ) -> Self {
        let root = root.to_owned();
        let manifests = ecosystem::manifests_among(files.iter()).cloned().collect();
        let mut project = Self { root, worktrees, files, manifests, variables, ..Self::default() };
        project.packages = detect::packages(&project);
        project.dependency_folders = tree::dependency_folders(&project);
        project
    }

    pub fn tracks(&self, path: &str) -> bool {
        self.files.contains(path) || self.folder(path).files().next().is_some()
    }

    /// Whether the first part of `module`, as in `calc.sums` or `src/sums`, names code of the project.
    pub fn owns_module(&self, module: &str) -> bool {
        let first = module.split(['.', '/']).next().unwrap_or(module);
        // Only top-level names count. A deeper file such as `adapters/redis.py` is often named
        // after the package that it imports.
        let is_named = |file: &str| file.split(['/', '.']).next() == Some(first) && file != first;
        let mut prefixes = self.packages.iter().map(|it| it.prefix.as_str()).chain([""]);
        prefixes.any(|prefix| {
            let folders = ["", "src", "lib", "tests", "test"].map(|it| format!("{prefix}{it}"));
            folders.iter().any(|folder| self.folder(folder).files().any(is_named))
        })
    }

    /// Whether any manifest or lock file has `name` in it.
    pub fn declares(&self, name: &str) -> bool {
        self.manifests.iter().any(|file| self.folder("").read(file).contains(name))
    }

    /// What installs have left in the checkout, such as `node_modules`, relative to its root.
    pub fn dependency_folders(&self) -> &[String] {
        &self.dependency_folders
    }

    pub fn credentials(&self) -> &Credentials {
        self.credentials.get_or_init(|| Credentials::of(self))
    }

    /// Where the person's own `PATH` finds a program.
    pub fn program(&self, name: &str) -> Option<PathBuf> {
        self.variables.program(name)
    }

    fn folder(&self, path: &str) -> Folder<'_> {
        let path = path.trim_end_matches('/');
        let prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
        Folder { project: self, prefix }
    }
}

#[cfg(test)]
mod testing {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// A checkout at `app` in a scratch folder, which also holds `home` and the only folder on PATH.
    pub(crate) struct Scratch {
        _dir: tempfile::TempDir,
        pub(crate) dir: PathBuf,
        tracked: BTreeSet<String>,
    }

    impl Scratch {
        pub(crate) fn tracking(files: &[(&str, &str)]) -> Self {
            let temporary = tempfile::tempdir().unwrap();
            let dir = temporary.path().canonicalize().unwrap();
            let tracked = files.iter().map(|(path, _)| path.to_string()).collect();
            let scratch = Self { _dir: temporary, dir, tracked };
            scratch.write(files);
            scratch
        }

        /// Paths are from the checkout's root. Every file is executable.
        pub(crate) fn write(&self, files: &[(&str, &str)]) {
            fs::create_dir_all(self.dir.join("app")).unwrap();
            for (path, text) in files {
                let path = self.dir.join("app").join(path);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(&path, text).unwrap();
                fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
            }
        }

        /// In a variable's value, `@` stands for the scratch folder.
        pub(crate) fn project(&self, variables: &[(&str, &str)]) -> Project {
            let variables = [("HOME", "@/home"), ("PATH", "@/bin")].iter().chain(variables);
            let variables = variables.map(|(name, value)| {
                (name.to_string(), value.replace('@', self.dir.to_str().unwrap()).into())
            });
            let root = self.dir.join("app");
            Project::open(&root, Vec::new(), self.tracked.clone(), variables.collect())
        }
    }
}
