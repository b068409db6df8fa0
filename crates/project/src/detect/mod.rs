//! Finding the commands that a project already uses.

mod compiled;
mod node;
mod python;
mod rewriting;
mod ruby;
mod task_runner;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ptr;

use munjigi_policy::wildcard::listed;

pub(crate) use self::compiled::{cargo, go, jvm};
pub(crate) use self::node::{node, package_script};
pub(crate) use self::python::{poetry_environment, python};
pub(crate) use self::ruby::bundler;
use crate::Project;
use crate::ecosystem::{ECOSYSTEMS, Ecosystem};
use crate::folder::{Folder, quoted};

/// Subfolders that are not packages of the project, even when they have a manifest.
const AUXILIARY_FOLDERS: &str = "bench benches benchmarks demo doc docs e2e example examples \
    fixtures fuzz node_modules samples templates test tests third_party vendor";

/// One ecosystem's commands in one folder.
#[derive(Default)]
pub(crate) struct Commands {
    /// The tool's usual name, such as `pnpm`.
    pub(crate) tool: &'static str,
    pub(crate) install: Option<String>,
    /// Whether the checks cannot work until `install` has run.
    pub(crate) lacks_dependencies: bool,
    /// Whether `install` also runs scripts of the project, which may generate code from its sources.
    pub(crate) has_install_scripts: bool,
    /// Whether its commands cover the packages below the folder.
    pub(crate) is_workspace: bool,
    /// The kind of each check, such as `test` or `lint`, and its command.
    pub(crate) checks: Vec<(&'static str, String)>,
}

/// A folder of the project that has commands of its own.
pub(crate) struct Package {
    /// The folder's path from the root, with a trailing slash. It is empty for the root.
    pub(crate) prefix: String,
    /// `None` for a Makefile or a justfile.
    pub(crate) ecosystem: Option<&'static Ecosystem>,
    pub(crate) commands: Commands,
}

pub struct Check {
    pub name: String,
    /// A shell line, to be run from the root.
    pub command: String,
}

/// The install commands of some of a project's packages.
#[derive(PartialEq)]
pub struct Install {
    /// A shell line, to be run from the root.
    pub command: String,
    /// Whether it also runs scripts of the project, which may generate code from its sources.
    pub runs_scripts: bool,
}

/// The packages at the root and one folder down.
pub(crate) fn packages(project: &Project) -> Vec<Package> {
    let mut all = in_folder(&project.folder(""), |_| true);
    let has_task_runner = all.iter().any(|package| package.ecosystem.is_none());
    let is_covered = |ecosystem: &Ecosystem| {
        let mut same =
            all.iter().filter(|it| it.ecosystem.is_some_and(|own| ptr::eq(own, ecosystem)));
        same.any(|it| it.commands.is_workspace || it.commands.has_test())
    };
    let mut subfolders: BTreeSet<_> =
        project.files.iter().filter_map(|file| Some(file.split_once('/')?.0)).collect();
    subfolders.retain(|name| !name.starts_with('.') && !listed(AUXILIARY_FOLDERS, name));
    let mut below = Vec::new();
    for name in subfolders {
        let mut found = in_folder(&project.folder(name), |ecosystem| !is_covered(ecosystem));
        // A Makefile in a subfolder is most often a part of the build above it.
        let is_project = found.iter().any(|package| package.ecosystem.is_some());
        found.retain(|_| is_project);
        // A Makefile or justfile at the root is assumed to run the subfolders' checks.
        found.iter_mut().filter(|_| has_task_runner).for_each(|it| it.commands.checks.clear());
        below.extend(found);
    }
    all.extend(below);
    all
}

fn in_folder(folder: &Folder<'_>, is_wanted: impl Fn(&Ecosystem) -> bool) -> Vec<Package> {
    let package =
        |ecosystem, commands| Package { prefix: folder.prefix.clone(), ecosystem, commands };
    let wanted = ECOSYSTEMS.iter().filter(|ecosystem| is_wanted(ecosystem));
    let mut found: Vec<_> =
        wanted.filter_map(|it| Some(package(Some(it), (it.commands)(folder)?))).collect();
    if !found.iter().any(|package| package.commands.has_test()) {
        found.extend(task_runner::commands(folder).map(|commands| package(None, commands)));
    }
    found
}

impl Commands {
    fn has_test(&self) -> bool {
        self.checks.iter().any(|(name, _)| *name == "test")
    }
}

impl Package {
    fn folder(&self) -> &str {
        self.prefix.trim_end_matches('/')
    }

    fn run_from_root(&self, command: &str) -> String {
        match self.folder() {
            "" => command.to_owned(),
            folder if folder.starts_with('-') => {
                format!("cd {} && {command}", quoted(&format!("./{folder}")))
            }
            folder => format!("cd {} && {command}", quoted(folder)),
        }
    }
}

impl Project {
    /// The names of the tools that the project uses, such as `Cargo` and `pnpm`.
    pub fn tools(&self) -> Vec<&'static str> {
        let mut tools = Vec::new();
        for package in &self.packages {
            if !tools.contains(&package.commands.tool) {
                tools.push(package.commands.tool);
            }
        }
        tools
    }

    /// The project's test and lint commands. None of them rewrites files.
    pub fn checks(&self) -> Vec<Check> {
        let mut checks: Vec<Check> = Vec::new();
        for package in &self.packages {
            let shares_folder =
                self.packages.iter().filter(|it| it.prefix == package.prefix).count() > 1;
            let tool = if shares_folder { package.commands.tool } else { "" };
            for (kind, command) in &package.commands.checks {
                let words = format!("{} {tool} {kind}", package.folder()).to_lowercase();
                let words =
                    words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
                let mut name = words.collect::<Vec<_>>().join("-");
                if checks.iter().any(|check| check.name == name) {
                    name = format!("{name}-{}", checks.len() + 1);
                }
                checks.push(Check { name, command: package.run_from_root(command) });
            }
        }
        checks
    }

    /// The command that installs all dependencies in a fresh tree.
    pub fn install(&self) -> Option<Install> {
        self.install_of(|_| true)
    }

    pub(crate) fn install_of(&self, is_wanted: impl Fn(&Package) -> bool) -> Option<Install> {
        let wanted: Vec<_> = self.packages.iter().filter(|package| is_wanted(package)).collect();
        let line = |package: &&Package| {
            let line = package.run_from_root(package.commands.install.as_ref()?);
            Some(if package.prefix.is_empty() { line } else { format!("({line})") })
        };
        let lines: Vec<_> = wanted.iter().filter_map(line).collect();
        let runs_scripts = wanted.iter().any(|package| package.commands.has_install_scripts);
        (!lines.is_empty()).then(|| Install { command: lines.join(" && "), runs_scripts })
    }
}
