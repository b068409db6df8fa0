//! Making Python import the tree's code, whichever environment it runs in.
//!
//! A virtual environment inside the checkout is copied like any dependency folder. Any other is used
//! where it is, read-only, and `sitecustomize.py` redirects its editable install to the tree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::{Value, json};

use super::{Dependencies, Environment, Tree};
use crate::Project;
use crate::detect::{Package, poetry_environment};
use crate::folder::{Folder, entries, entry_names, split};

pub(crate) const SITECUSTOMIZE: &str = include_str!("sitecustomize.py");
/// The variables that name a Python environment for tools to install into.
const ENVIRONMENT_VARIABLES: [&str; 3] = ["VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT", "CONDA_PREFIX"];
/// What build back ends write into a package when it is installed.
const GENERATED_MODULES: [&str; 3] = ["_version.py", "version.py", "__version__.py"];

/// The environment that the person has activated. Conda's `base` is active in every shell, and says
/// nothing about a project.
pub(crate) fn active_environment(project: &Project) -> Option<PathBuf> {
    let is_base = project.variables.get("CONDA_DEFAULT_ENV").is_some_and(|name| name == "base");
    let conda = project.variables.path("CONDA_PREFIX").filter(|_| !is_base);
    project.variables.path("VIRTUAL_ENV").or(conda)?.canonicalize().ok()
}

/// The virtual environments in `folder`, relative to it. If one of them is active, only that one.
pub(crate) fn virtual_environments(folder: &Folder<'_>) -> Vec<String> {
    let active = active_environment(folder.project).filter(|path| path.starts_with(folder.path()));
    let all = || entries(&folder.path()).map(|entry| entry.path()).collect();
    let mut paths: Vec<PathBuf> = active.map_or_else(all, |active| vec![active]);
    paths.retain(|path| path.join("pyvenv.cfg").exists());
    paths.sort();
    let relative =
        |path: &PathBuf| Some(path.strip_prefix(folder.path()).ok()?.to_str()?.to_owned());
    paths.iter().filter_map(relative).collect()
}

/// The Python environments that are used in place and not copied. Conda's programs hold their own
/// path, so a copy of its environment would not work.
pub(super) fn environments_in_place(project: &Project) -> Vec<PathBuf> {
    let named = ENVIRONMENT_VARIABLES.map(|name| project.variables.path(name)?.canonicalize().ok());
    let is_copied =
        |path: &PathBuf| path.starts_with(&project.root) && path.join("pyvenv.cfg").exists();
    let named = named.into_iter().flatten();
    named.filter(|it| !is_copied(it) && !project.root.starts_with(it)).collect()
}

/// The paths, relative to the root, that Python installs may have left in the checkout.
pub(super) fn installed(project: &Project) -> Vec<String> {
    let mut found = Vec::new();
    for prefix in packages(project).map(|package| package.prefix.as_str()).chain([""]) {
        let folder = project.folder(prefix);
        let usual = folder.has(".venv/pyvenv.cfg").then(|| ".venv".to_owned());
        let environments = virtual_environments(&folder).into_iter().chain(usual);
        found.extend(environments.map(|path| format!("{prefix}{path}")));
    }
    for (name, parent) in top_level_packages(project) {
        found.extend(GENERATED_MODULES.map(|file| format!("{parent}{name}/{file}")));
        let beside = entry_names(&project.root.join(&parent)).into_iter();
        let metadata = beside.filter(|it| it.ends_with(".egg-info"));
        found.extend(metadata.map(|it| format!("{parent}{it}")));
    }
    found
}

fn packages(project: &Project) -> impl Iterator<Item = &Package> {
    project.packages.iter().filter(|package| package.commands.tool == "Python")
}

fn has_virtualenv(project: &Project, package: &Package) -> bool {
    !virtual_environments(&project.folder(&package.prefix)).is_empty()
}

/// Each importable name of the project, with the folder that it is in.
fn top_level_packages(project: &Project) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for parent in packages(project).flat_map(|it| [it.prefix.clone(), format!("{}src/", it.prefix)])
    {
        let folder = project.folder(&parent);
        let names = folder.files().filter_map(|file| file.strip_suffix("/__init__.py"));
        let names = names.filter(|name| !name.contains('/') && !matches!(*name, "test" | "tests"));
        found.extend(names.map(|name| (name.to_owned(), parent.clone())));
    }
    found
}

impl Project {
    /// Whether the Python module is one of the project's, and can be imported only once the project
    /// is installed: a whole package, or a part that an install compiles.
    pub fn needs_install_for(&self, module: &str) -> bool {
        let (package, rest) = module.split_once('.').unwrap_or((module, ""));
        let Some(parent) = top_level_packages(self).remove(package) else { return false };
        let path = format!("{parent}{}", module.replace('.', "/"));
        let (folder, name) = split(&path);
        let is_source = |file: &str| file.ends_with(".py") || file.ends_with(".pyi");
        let is_built = |file: &str| file.starts_with(&format!("{name}.")) && !is_source(file);
        rest.is_empty() || entry_names(&self.root.join(folder)).iter().any(|file| is_built(file))
    }
}

impl Tree<'_> {
    pub(super) fn redirect_python(
        &self,
        environment: &mut Environment,
        dependencies: Dependencies,
    ) -> io::Result<()> {
        let (project, inherited) = (self.project, &self.project.variables);
        if !project.files.iter().any(|file| file.ends_with(".py")) {
            return Ok(());
        }
        let startup = self.home.join("python");
        let packages = top_level_packages(project).into_iter();
        let packages: BTreeMap<_, _> =
            packages.map(|(name, parent)| (name, lossy(&self.dir.join(parent)))).collect();
        let [copies, unmoved] = [project.other_copies(), self.unmoved_paths()]
            .map(|paths| Value::from_iter(paths.iter().map(|path| lossy(path))));
        let (tree, packages) = (json!(lossy(&self.dir)), json!(packages));
        // JSON that holds only strings is valid Python too.
        let call = format!("start({copies}, {unmoved}, {tree}, {packages})\n");
        fs::create_dir_all(&startup)?;
        fs::write(startup.join("sitecustomize.py"), format!("{SITECUSTOMIZE}\n\n{call}"))?;
        environment.prepend("PYTHONPATH", &startup, inherited);

        match dependencies {
            Dependencies::Borrowed => self.use_borrowed(environment),
            Dependencies::Installed => self.use_installed(environment),
        }
        Ok(())
    }

    fn use_borrowed(&self, environment: &mut Environment) {
        let project = self.project;
        // uv would take the fresh timestamps of a tree's files for a change, and rebuild.
        if packages(project).any(|it| has_virtualenv(project, it)) && !self.has_other_manifests() {
            environment.set("UV_NO_SYNC", "1");
        }
        if let [only] = packages(project).collect::<Vec<_>>()[..]
            && !has_virtualenv(project, only)
            && active_environment(project).is_none()
            && let Some(poetry) = poetry_environment(&project.folder(&only.prefix))
        {
            environment.set("VIRTUAL_ENV", poetry);
        }
    }

    /// Activates the tree's `.venv` in place of the person's environment, since an install cannot
    /// write outside the tree.
    fn use_installed(&self, environment: &mut Environment) {
        let (project, inherited) = (self.project, &self.project.variables);
        let Some(package) = packages(project).find(|it| !has_virtualenv(project, it)) else {
            return;
        };
        environment.variables.extend(ENVIRONMENT_VARIABLES.map(|name| (name.to_owned(), None)));
        let is_alone = packages(project).count() == 1;
        let fresh = self.dir.join(&package.prefix).join(".venv");
        if fresh.join("pyvenv.cfg").exists() && is_alone {
            environment.set("VIRTUAL_ENV", &fresh);
        }
        // With several packages, a relative `PATH` entry finds the environment of whichever one the
        // command has changed into.
        let bin = if is_alone { fresh.join("bin") } else { ".venv/bin".into() };
        environment.prepend("PATH", &bin, inherited);
    }
}

fn lossy(path: &Path) -> String {
    path.to_string_lossy().trim_end_matches('/').to_owned()
}
