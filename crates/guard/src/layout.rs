//! What a path is to the guard.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use munjigi_policy::wildcard::{self, file_name, listed};
use munjigi_policy::{Content, is_secret, resolve};
use munjigi_protocol::RepoPath;

use crate::files;

pub(crate) const ACTIVE_TASKS: &str = "harness/docs/tasks/active";
pub(crate) const ARCHIVE: &str = "harness/docs/tasks/archive";
pub(crate) const ARCHIVE_INDEX: &str = "harness/docs/tasks/index.md";
pub(crate) const PROPOSALS: &str = "proposals/active";
const CORE_FOLDERS: &str =
    "harness/rules harness/contracts .claude .codex .agents/skills .munjigi .git";
/// What munjigi itself writes in a task's folder.
const TASK_RECORDS: &str = "events.jsonl head lock blobs task.yaml gate-ledger.md planning-pack.md";

/// Top-level folders that hold product code wherever they are found, or as soon as they are made.
const USUAL_MODULES: &str = "modules src lib app apps packages crates services libs cmd internal \
    pkg test tests spec";
const NEVER_MODULES: &str = "harness proposals docs doc scripts tools examples node_modules vendor \
    third_party target build dist";
/// Any other top-level folder holds product code if it has one of these.
const MODULE_MARKS: &str = "__init__.py src package.json Cargo.toml pyproject.toml go.mod pom.xml \
    build.gradle build.gradle.kts";

/// The repository as the guard sees it. All its paths are absolute, with links resolved.
#[derive(Default)]
pub struct Layout {
    pub root: PathBuf,
    pub cwd: PathBuf,
    pub home: Option<PathBuf>,
    /// The folders of product code. If there are none, the project's own are recognised.
    pub modules: Vec<RepoPath>,
    /// Folders of logs, which only munjigi writes.
    pub records: Vec<PathBuf>,
    /// Files that turn the guard on and set it up.
    pub settings: Vec<RealPath>,
    /// Where an agent program keeps its own plans, which are none of the guard's business.
    pub notes: Option<RealPath>,
}

/// A path whose links are resolved when it is first needed, which for most calls is never.
pub struct RealPath {
    written: PathBuf,
    real: OnceCell<PathBuf>,
}

impl RealPath {
    pub(crate) fn new(written: PathBuf) -> Self {
        Self { written, real: OnceCell::new() }
    }

    pub(crate) fn get(&self) -> &PathBuf {
        self.real.get_or_init(|| self.written.canonicalize().unwrap_or(self.written.clone()))
    }
}

#[derive(Clone)]
pub struct ZonedPath {
    /// From the root when it is inside, and otherwise absolute.
    pub path: String,
    pub zone: Zone,
    pub secret: bool,
    /// A folder or a pattern that has one of the guard's own files in it.
    pub(crate) holds_guard_file: bool,
}

#[derive(Clone, PartialEq)]
pub enum Zone {
    Records,
    Settings,
    Outside,
    /// Instructions and rules for agents.
    Core,
    /// `file` is from the task's own folder.
    Task {
        task: String,
        file: String,
    },
    Archive,
    Proposal,
    Handoff,
    Module,
    Elsewhere,
}

impl Layout {
    pub fn locate(&self, written: &str) -> ZonedPath {
        let resolved = resolve(&self.root, &self.cwd, self.home.as_deref(), written);
        let absolute = &resolved.absolute;
        let zone = match &resolved.inside {
            _ if self.records.iter().any(|dir| absolute.starts_with(dir)) => Zone::Records,
            _ if self.settings.iter().any(|file| file.get() == absolute) => Zone::Settings,
            Some(path) => self.zone_of(path),
            None => Zone::Outside,
        };
        ZonedPath {
            zone,
            secret: is_secret(written) || is_secret(&absolute.to_string_lossy()),
            holds_guard_file: self.holds_guard_file(absolute),
            path: resolved.inside.unwrap_or_else(|| absolute.to_string_lossy().into_owned()),
        }
    }

    /// The folder of the call: from the root when it is inside, and otherwise absolute.
    pub(crate) fn folder(&self) -> String {
        let resolved = resolve(&self.root, &self.cwd, None, ".");
        resolved.inside.unwrap_or_else(|| resolved.absolute.to_string_lossy().into_owned())
    }

    /// The folders of product code that are set, or else those that the project has now.
    pub(crate) fn module_roots(&self) -> Vec<String> {
        if !self.modules.is_empty() {
            return self.modules.iter().map(|root| root.as_str().to_owned()).collect();
        }
        let mut found = files::folders_in(&self.root);
        found.retain(|name| self.looks_like_module_root(name));
        found.extend(found.is_empty().then(|| "modules".to_owned()));
        found.into_iter().map(|name| name + "/").collect()
    }

    fn is_in_module(&self, path: &str) -> bool {
        if self.modules.is_empty() {
            return self.looks_like_module_root(path.split('/').next().unwrap_or(path));
        }
        self.modules.iter().any(|root| Path::new(path).starts_with(root.as_str()))
    }

    fn looks_like_module_root(&self, name: &str) -> bool {
        let folder = self.root.join(name);
        // In a Go module, every folder is a package.
        let has_code = || {
            self.root.join("go.mod").exists()
                || MODULE_MARKS.split(' ').any(|mark| folder.join(mark).exists())
        };
        let is_ruled_out = name.is_empty() || name.starts_with('.') || listed(NEVER_MODULES, name);
        listed(USUAL_MODULES, name) || (!is_ruled_out && folder.is_dir() && has_code())
    }

    fn zone_of(&self, path: &str) -> Zone {
        let below = |folder: &str| Path::new(path).strip_prefix(folder).ok()?.to_str();
        if let Some(rest) = below(ACTIVE_TASKS) {
            let (task, file) = rest.split_once('/').unwrap_or((rest, ""));
            if file.is_empty() || listed(TASK_RECORDS, file.split('/').next().unwrap_or(file)) {
                return Zone::Records;
            }
            return Zone::Task { task: task.to_owned(), file: file.to_owned() };
        }
        match path {
            ARCHIVE_INDEX => Zone::Records,
            "handoff.md" => Zone::Handoff,
            _ if below(ARCHIVE).is_some() => Zone::Archive,
            _ if below(PROPOSALS).is_some() => Zone::Proposal,
            _ if listed("AGENTS.md CLAUDE.md CLAUDE.local.md", file_name(path)) => Zone::Core,
            _ if CORE_FOLDERS.split(' ').any(|folder| below(folder).is_some()) => Zone::Core,
            _ if self.is_in_module(path) => Zone::Module,
            _ => Zone::Elsewhere,
        }
    }

    /// Whether the folder or pattern covers one of the guard's own files. The root and the home
    /// folder cover them all, but are named too often to count.
    fn holds_guard_file(&self, pattern: &Path) -> bool {
        if [&self.root].into_iter().chain(&self.home).any(|dir| dir.starts_with(pattern)) {
            return false;
        }
        let fits = |(pattern, name): (&OsStr, &OsStr)| {
            let (pattern, name) = (pattern.to_string_lossy(), name.to_string_lossy());
            let shows = !name.starts_with('.') || pattern.starts_with('.');
            pattern == name || (shows && wildcard::matches(&pattern, &name))
        };
        let tasks = self.root.join(ACTIVE_TASKS);
        self.records.iter().chain(self.settings.iter().map(RealPath::get)).chain([&tasks]).any(
            |own| {
                pattern.iter().count() <= own.iter().count()
                    && pattern.iter().zip(own).all(fits)
                    && own.exists()
            },
        )
    }
}

impl ZonedPath {
    pub fn name(&self) -> &str {
        file_name(&self.path)
    }

    pub(crate) fn content(&self) -> Content {
        Content::of(&self.path)
    }

    /// Whether it is a manifest or a lock file. Editing one changes the dependencies just as
    /// installing does.
    pub(crate) fn is_package_file(&self) -> bool {
        const NAMES: &str = "package.json package-lock.json pnpm-lock.yaml yarn.lock Cargo.toml \
            Cargo.lock pyproject.toml uv.lock poetry.lock go.mod go.sum Gemfile \
            Gemfile.lock composer.json pom.xml Pipfile Pipfile.lock setup.py build.gradle \
            build.gradle.kts mix.exs Package.swift pubspec.yaml bun.lock";
        listed(NAMES, self.name()) || wildcard::matches("requirements*.txt", self.name())
    }
}
