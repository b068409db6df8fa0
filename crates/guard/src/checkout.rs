//! A checkout, and the guard that is installed in it.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use munjigi_agents::hook::Host;
use munjigi_policy::resolve;
use munjigi_protocol::Language;
use serde::{Deserialize, Serialize};

use crate::error::Unreadable;
use crate::install::{CodexTrust, ManagedHooks, Skills};
use crate::messages::Messages;
use crate::{Error, Layout, Profile, RealPath, Settings, files};

pub(crate) const LOCK_FORMAT: u32 = 1;

/// A git checkout. It is found without starting git, which would take longer than the whole hook.
#[derive(Clone, Debug)]
pub struct Checkout {
    pub root: PathBuf,
    pub(crate) git_dir: PathBuf,
    pub(crate) common_dir: PathBuf,
}

/// Where things are outside the repository.
#[derive(Default, Serialize, Deserialize)]
pub struct Machine {
    /// The munjigi binary.
    pub program: PathBuf,
    pub home: Option<PathBuf>,
    pub claude_home: Option<PathBuf>,
    pub codex_home: Option<PathBuf>,
    pub user_config: Option<PathBuf>,
}

/// What was installed. The hook takes its settings from here, so a change to the configuration,
/// by a pull or by an agent, does nothing until the person installs again.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub(crate) format: u32,
    pub(crate) version: String,
    pub(crate) profile: Profile,
    pub(crate) settings: Settings,
    pub(crate) machine: Machine,
    pub(crate) hosts: BTreeMap<Host, ManagedHooks>,
    pub(crate) codex_trust: Option<CodexTrust>,
    /// The lines added to `.git/info/exclude`.
    pub(crate) excluded: Vec<String>,
    #[serde(default)]
    pub(crate) skills: Skills,
}

pub struct Guard {
    pub checkout: Checkout,
    /// Holds the lock and the logs.
    pub(crate) dir: PathBuf,
    pub(crate) lock: Lock,
    /// For whoever gives the commands, whose questions and refusals are worded with it.
    pub(crate) words: Messages,
    /// The task that is meant, where several are active.
    pub(crate) chosen_task: Option<String>,
}

impl Checkout {
    /// Each checkout that `dir` is in, innermost first.
    pub fn around(dir: &Path) -> impl Iterator<Item = Self> + use<> {
        let dir = resolve("/".as_ref(), dir, None, ".").absolute;
        let roots: Vec<_> = dir.ancestors().map(Path::to_owned).collect();
        roots.into_iter().filter_map(Self::at)
    }

    fn at(root: PathBuf) -> Option<Self> {
        let dot_git = root.join(".git");
        if fs::metadata(&dot_git).ok()?.is_dir() {
            return Some(Self { root, common_dir: dot_git.clone(), git_dir: dot_git });
        }
        let link = fs::read_to_string(&dot_git).ok()?;
        let git_dir = root.join(link.strip_prefix("gitdir:")?.trim()).canonicalize().ok()?;
        let common = fs::read_to_string(git_dir.join("commondir")).unwrap_or_default();
        let common_dir = git_dir.join(common.trim()).canonicalize().ok()?;
        Some(Self { root, git_dir, common_dir })
    }

    pub(crate) fn state_dir(&self) -> PathBuf {
        self.git_dir.join("munjigi/guard")
    }

    /// The guard that is installed here. A linked worktree without one of its own has that of the
    /// main checkout.
    pub fn guard(&self, language: Language) -> Result<Option<Guard>, Error> {
        let words = Messages(language);
        for dir in [self.state_dir(), self.common_dir.join("munjigi/guard")] {
            if let Some(lock) = Lock::read(&dir)? {
                return Ok(Some(Guard {
                    checkout: self.clone(),
                    dir,
                    lock,
                    words,
                    chosen_task: None,
                }));
            }
        }
        Ok(None)
    }

    /// Whether the agent program is set to call a guard here, installed or not.
    pub(crate) fn has_hook(&self, host: Host) -> bool {
        let text = files::read(&self.root.join(host.hooks_file())).ok().flatten();
        text.is_some_and(|text| text.lines().any(|line| host.runs_guard(line)))
    }
}

impl Lock {
    pub(crate) fn path(dir: &Path) -> PathBuf {
        dir.join("lock.json")
    }

    pub(crate) fn read(dir: &Path) -> Result<Option<Self>, Error> {
        let path = Self::path(dir);
        let Some(text) = files::read(&path)? else { return Ok(None) };
        let lock: Self = serde_json::from_str(&text).map_err(Error::malformed(&path))?;
        if lock.format != LOCK_FORMAT {
            return Err(Error::unreadable(&path, Unreadable::NewerFormat));
        }
        Ok(Some(lock))
    }

    pub(crate) fn write(&self, dir: &Path) -> Result<bool, Error> {
        let path = Self::path(dir);
        let text = serde_json::to_string_pretty(self).map_err(Error::malformed(&path))?;
        // It holds copies of the person's settings, which may have keys in them.
        let changed = files::write(&path, &text)?;
        fs::set_permissions(&path, Permissions::from_mode(0o600)).map_err(Error::at(&path))?;
        Ok(changed)
    }
}

impl Guard {
    /// The guard of the innermost checkout around `dir` that has one, so a submodule has its parent's.
    pub fn around(dir: &Path, language: Language) -> Result<Option<Self>, Error> {
        Checkout::around(dir).find_map(|checkout| checkout.guard(language).transpose()).transpose()
    }

    pub fn profile(&self) -> Profile {
        self.lock.profile
    }

    pub fn settings(&self) -> &Settings {
        &self.lock.settings
    }

    pub fn layout(&self, cwd: &Path) -> Layout {
        let (Checkout { root, git_dir, common_dir }, machine) =
            (&self.checkout, &self.lock.machine);
        let in_root = [".claude/settings.json", ".codex/config.toml", "munjigi.toml"].into_iter();
        let in_root = in_root.chain(Host::ALL.map(Host::hooks_file)).map(|file| root.join(file));
        let within = |dir: &Option<PathBuf>, file| dir.as_ref().map(|dir| dir.join(file));
        let elsewhere = [
            Some(machine.program.clone()),
            machine.user_config.clone(),
            within(&machine.claude_home, "settings.json"),
            within(&machine.codex_home, "config.toml"),
            within(&machine.codex_home, "hooks.json"),
        ];
        Layout {
            root: root.clone(),
            cwd: cwd.to_owned(),
            home: machine.home.clone(),
            modules: self.lock.settings.modules.clone(),
            notes: within(&machine.claude_home, "plans").map(RealPath::new),
            records: vec![git_dir.join("munjigi"), common_dir.join("munjigi")],
            settings: in_root.chain(elsewhere.into_iter().flatten()).map(RealPath::new).collect(),
        }
    }
}
