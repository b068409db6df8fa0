//! Where a child may write.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use munjigi_model::config::{Config, SandboxMode};
use munjigi_model::{BLOCKED_WRITE, Confinement, Event};

use crate::{Engine, Error, Store};

/// The confinement that `config` asks for and this machine gives, or why no run can go on.
pub fn confinement(store: &Store, program: &Path, config: &Config) -> Result<Confinement, Error> {
    let sandbox = &config.sandbox;
    if sandbox.mode == SandboxMode::Off {
        return Ok(Confinement::Off);
    }
    for path in sandbox.write.iter().chain(config.agents.values().flat_map(|agent| &agent.write)) {
        if expanded(path).is_none_or(|real| store.protects(&real)) {
            return Err(Error::NeverWritable(path.clone()));
        }
    }
    // The kernel does not change under a process.
    static PROBED: OnceLock<Result<(), String>> = OnceLock::new();
    match PROBED.get_or_init(|| munjigi_sandbox::probe(program)).clone() {
        Ok(()) => Ok(Confinement::Enforced(munjigi_sandbox::MECHANISM.to_owned())),
        Err(why) if sandbox.mode == SandboxMode::Require => Err(Error::NoSandbox(why)),
        Err(why) => Ok(Confinement::Unavailable(why)),
    }
}

impl Store {
    /// The sandbox can only grant, so neither these nor any folder around them may be writable.
    fn protects(&self, path: &Path) -> bool {
        self.protected.iter().any(|dir| dir.starts_with(path) || path.starts_with(dir))
    }
}

impl Engine<'_> {
    /// Probes anew in each process, since a run may be resumed on another kernel.
    pub(crate) fn establish_confinement(&self) -> Result<(), Error> {
        let level = confinement(self.store, &self.host.program, &self.summary().config)?;
        if self.summary().confinement.as_ref() != Some(&level) {
            self.append(Event::Confined { level })?;
        }
        Ok(())
    }

    pub(crate) fn fence(&self) -> Fence<'_> {
        let summary = self.summary();
        Fence::new(
            self.store,
            &summary.config,
            summary.confinement.as_ref().unwrap_or(&Confinement::Off),
        )
    }
}

pub struct Fence<'a> {
    store: &'a Store,
    configured: Vec<PathBuf>,
    pub(crate) is_enforced: bool,
}

impl<'a> Fence<'a> {
    pub fn new(store: &'a Store, config: &Config, level: &Confinement) -> Self {
        let is_enforced = matches!(level, Confinement::Enforced(_));
        Self { store, configured: config.sandbox.write.clone(), is_enforced }
    }

    /// `own`, which is the child's alone, with whatever of `shared` is safe.
    pub(crate) fn writable(&self, own: &[PathBuf], shared: &[PathBuf]) -> Vec<PathBuf> {
        let shared = shared.iter().chain(&self.configured).filter_map(|path| expanded(path));
        let shared: Vec<_> = shared.filter(|path| !self.store.protects(path)).collect();
        // A rule needs something to hold on to.
        for folder in shared.iter().filter(|path| !path.exists() && path.extension().is_none()) {
            let _ = fs::create_dir_all(folder);
        }
        own.iter().map(|path| real(path)).chain(shared).collect()
    }

    /// A line for the person when `output` complains of a path that the sandbox keeps closed.
    pub(crate) fn blocked_write(&self, output: &str, writable: &[PathBuf]) -> Option<String> {
        const REFUSALS: [&str; 4] =
            ["ermission denied", "EACCES", "not permitted", "Read-only file"];
        let refused = REFUSALS.iter().filter_map(|words| output.find(words)).min();
        let refused = refused.filter(|_| self.is_enforced)?;
        let end = output[refused..].find('\n').map_or(output.len(), |rest| refused + rest);
        // Some tools name the path a few lines before the cause.
        let near = output[..end].lines().rev().take(4);
        let words = near.flat_map(|line| line.rsplit([' ', '\'', '"', '`', '‘', '’', ':', ',']));
        let is_closed = |path: &&Path| {
            let is_program = ["/bin", "/usr/bin"].iter().any(|dir| path.starts_with(dir));
            path.is_absolute() && !is_program && !writable.iter().any(|open| path.starts_with(open))
        };
        let path = words.map(Path::new).find(is_closed)?;
        let folder = path
            .parent()
            .filter(|parent| !self.store.protects(parent) && path.extension().is_some());
        let way = match folder.unwrap_or(path) {
            // A name with a number in it, straight in the home folder, will be another next time.
            open if self.store.protects(open)
                || (is_numbered(open) && open.parent().is_some_and(|p| self.store.protects(p))) =>
            {
                "only `mode = \"off\"` under [sandbox] allows that".to_owned()
            }
            open => {
                format!(
                    "to allow it, set under [sandbox]: write = [{:?}], or mode = \"off\"",
                    open.to_string_lossy()
                )
            }
        };
        Some(format!("{BLOCKED_WRITE} {}; {way}", path.display()))
    }
}

/// The download caches of the ecosystems that `tree` uses, and none of their configuration.
pub(crate) fn download_caches(tree: &Path) -> Vec<PathBuf> {
    let folders = fs::read_dir(tree).into_iter().flatten().flatten();
    let folders = folders.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()));
    let folders: Vec<_> = folders.map(|entry| entry.path()).chain([tree.to_owned()]).collect();
    let uses =
        |files: &[&str]| folders.iter().any(|dir| files.iter().any(|f| dir.join(f).exists()));
    let cache = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let mut caches = Vec::new();
    if uses(&["Cargo.toml"]) {
        caches.extend(below("CARGO_HOME", ".cargo", &["registry", "git"]));
        let locks = below("CARGO_HOME", ".cargo", &[".package-cache", ".package-cache-mutate"]);
        caches.extend(
            locks
                .into_iter()
                .filter(|lock| fs::File::options().append(true).create(true).open(lock).is_ok()),
        );
    }
    if uses(&["package.json"]) {
        caches.extend(below("HOME", "", &[".npm"]));
    }
    if uses(&["pnpm-lock.yaml", "pnpm-workspace.yaml"]) {
        caches.extend(below("XDG_DATA_HOME", ".local/share", &["pnpm/store"]));
        caches.extend(below("XDG_CACHE_HOME", cache, &["pnpm"]));
    }
    if uses(&["yarn.lock"]) {
        caches.extend(
            [below("XDG_CACHE_HOME", cache, &["yarn"]), below("HOME", "", &[".yarn/berry"])]
                .concat(),
        );
    }
    if uses(&["pyproject.toml", "setup.py", "requirements.txt"]) {
        caches.extend(below("XDG_CACHE_HOME", cache, &["pip", "pypoetry"]));
        caches.extend(below("XDG_CACHE_HOME", ".cache", &["uv"]));
    }
    if uses(&["go.mod"]) {
        caches.extend(below("GOPATH", "go", &["pkg/mod", "pkg/sumdb"]));
    }
    caches
}

/// Where the pre-commit framework and its kin keep the tools that they fetch.
pub(crate) fn hook_caches() -> Vec<PathBuf> {
    let usual = below("XDG_CACHE_HOME", ".cache", &["pre-commit", "prek"]);
    let moved = env::var_os("PRE_COMMIT_HOME").map(PathBuf::from);
    usual.into_iter().chain(moved).filter(|dir| dir.exists()).collect()
}

fn below(variable: &str, default: &str, names: &[&str]) -> Vec<PathBuf> {
    let base =
        env::var_os(variable).map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(default)));
    base.iter().flat_map(|base| names.iter().map(|name| base.join(name))).collect()
}

fn is_numbered(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().iter().any(u8::is_ascii_digit))
}

/// `None` for a relative path, which would mean something else in each tree.
pub(crate) fn expanded(path: &Path) -> Option<PathBuf> {
    let path = match path.strip_prefix("~") {
        Ok(rest) => env::home_dir()?.join(rest),
        Err(_) => path.to_owned(),
    };
    path.is_absolute().then(|| real(&path))
}

/// With links resolved, as far as the path exists.
pub(crate) fn real(path: &Path) -> PathBuf {
    let resolve = |known: &Path| {
        let rest = path.strip_prefix(known).ok()?;
        Some(known.canonicalize().ok()?.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.to_owned())
}
