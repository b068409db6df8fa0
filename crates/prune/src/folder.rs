//! The files of the folder under audit.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use ignore::WalkBuilder;
use ignore::gitignore::Gitignore;
use jiff::Timestamp;
use munjigi_policy::wildcard::listed;
use munjigi_text::encoding;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::layout::{self, AGENT_FOLDERS, Collection, Instruction, name_of};
use crate::{KEEP_FILE, Target};

/// A larger file is data, not something that a person wrote.
const TEXT_BYTES: u64 = 2 << 20;

/// Folders of other people's files and of test data, which are skipped wherever they are.
const FOREIGN: &str =
    ".git .system .venv __fixtures__ __pycache__ fixtures node_modules testdata vendor";

/// The subfolders in which agent programs keep their own state.
const STATE: &str = ".tmp archived_sessions backups cache debug downloads file-history ide local \
    log logs paste-cache plans plugins projects session-env sessions shell-snapshots \
    shell_snapshots statsig tasks teams telemetry tmp todos worktrees";

/// Every path in it is from the target's root.
pub(crate) struct Folder {
    pub(crate) target: Target,
    pub(crate) files: BTreeSet<PathBuf>,
    pub(crate) collections: Vec<Collection>,
    pub(crate) instructions: Vec<Instruction>,
}

impl Folder {
    pub(crate) fn read(target: Target) -> Self {
        let files = list(&target);
        let mut folder = Self { target, files, collections: Vec::new(), instructions: Vec::new() };
        folder.collections = layout::collections(&folder);
        folder.instructions = layout::instructions(&folder);
        folder
    }

    pub(crate) fn is_in_focus(&self, path: &Path) -> bool {
        self.on_disk(path).starts_with(&self.target.focus)
    }

    pub(crate) fn on_disk(&self, path: &Path) -> PathBuf {
        self.target.root.join(path)
    }

    /// The whole path with its links resolved, or an empty one if the file is gone.
    pub(crate) fn real(&self, path: &Path) -> PathBuf {
        self.on_disk(path).canonicalize().unwrap_or_default()
    }

    /// The innermost collection that holds `path`.
    pub(crate) fn collection_of(&self, path: &Path) -> Option<&Collection> {
        self.collections.iter().rfind(|collection| path.starts_with(&collection.dir))
    }

    pub(crate) fn files_in(&self, dir: &Path) -> impl Iterator<Item = &PathBuf> + use<'_> {
        let dir = dir.to_owned();
        self.files.range(dir.clone()..).take_while(move |file| file.starts_with(&dir))
    }

    /// A file in a legacy encoding is read lossily, since the paths in it are mostly ASCII.
    pub(crate) fn text(&self, path: &Path) -> Option<String> {
        let path = self.on_disk(path);
        path.metadata().ok().filter(|file| file.is_file() && file.len() <= TEXT_BYTES)?;
        let bytes = fs::read(path).ok()?;
        let lossy = || (!bytes.contains(&0)).then(|| String::from_utf8_lossy(&bytes).into_owned());
        let text = encoding::decode(&bytes).ok().or_else(lossy)?;
        Some(if is_nfc(&text) { text } else { text.nfc().collect() })
    }

    /// Every text that could refer to something.
    pub(crate) fn texts(&self) -> impl Iterator<Item = (&Path, String)> {
        let is_record = |file: &Path| {
            file.ends_with(KEEP_FILE) || file.extension().is_some_and(|it| it == "jsonl")
        };
        let files = self.files.iter().filter(move |file| !is_record(file));
        files.filter_map(|file| Some((file.as_path(), self.text(file)?)))
    }

    /// Whether `path` exists, also with its name decomposed as macOS stores it.
    pub(crate) fn has(&self, path: &Path) -> bool {
        let decomposed: String = path.to_string_lossy().nfd().collect();
        self.on_disk(path).exists() || self.on_disk(decomposed.as_ref()).exists()
    }

    /// Whether a checkout may lack `path` though all is well: git ignores it, or it is in a
    /// submodule that was not fetched. `user` is the file that names `path`. If git ignores that
    /// too, both belong to this one checkout, and `path` should be there.
    pub(crate) fn may_lack(&self, path: &Path, user: &Path) -> bool {
        let submodules = self.text(".gitmodules".as_ref()).unwrap_or_default();
        let mut submodules = submodules.lines().filter_map(|line| line.trim().strip_prefix("path"));
        submodules.any(|rest| path.starts_with(rest.trim_start_matches([' ', '\t', '='])))
            || (self.is_ignored(path) && !self.is_ignored(user))
    }

    fn is_ignored(&self, path: &Path) -> bool {
        let verdict = path.ancestors().skip(1).find_map(|dir| {
            let (rules, _) = Gitignore::new(self.on_disk(dir).join(".gitignore"));
            let is_dir = path.extension().is_none();
            let found = rules.matched_path_or_any_parents(path.strip_prefix(dir).ok()?, is_dir);
            (!found.is_none()).then(|| found.is_ignore())
        });
        verdict.unwrap_or(false)
    }
}

pub(crate) fn modified(file: &Path) -> Option<Timestamp> {
    file.metadata().and_then(|file| file.modified()).ok()?.try_into().ok()
}

/// `target` as seen from `dir`, unless it leaves the root.
pub(crate) fn resolve(dir: &Path, target: &str) -> Option<PathBuf> {
    let mut path = dir.to_owned();
    for part in Path::new(target).components() {
        match part {
            Component::Normal(name) => path.push(name),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(path)
}

/// Every file under audit. Agent folders are walked as agents read them: whatever git ignores, and
/// following links.
fn list(target: &Target) -> BTreeSet<PathBuf> {
    let Target { root, focus, is_personal, .. } = target;
    let mut files = BTreeSet::from_iter(walk(target, root, *is_personal));
    for dir in [root, focus] {
        for name in AGENT_FOLDERS.into_iter().chain([".munjigi/facets"]) {
            files.extend(walk(target, &dir.join(name), true));
        }
        let local = dir.join("CLAUDE.local.md");
        files.extend(local.is_file().then_some(local));
    }
    if focus != root {
        files.extend(walk(target, focus, false));
    }
    files.iter().filter_map(|file| Some(file.strip_prefix(root).ok()?.to_owned())).collect()
}

fn walk(target: &Target, dir: &Path, as_agents_do: bool) -> Vec<PathBuf> {
    let personal = target.is_personal.then(|| target.root.clone());
    let is_wanted = move |entry: &ignore::DirEntry| {
        let (path, name) = (entry.path(), name_of(entry.path()));
        let is_agents = path.parent().is_some_and(|parent| {
            AGENT_FOLDERS.contains(&name_of(parent)) || personal.as_deref() == Some(parent)
        });
        let is_state = is_agents && listed(STATE, name);
        let is_checkout = !as_agents_do && path.join(".git").exists();
        !(listed(FOREIGN, name) || is_state || is_checkout)
    };
    let mut walk = WalkBuilder::new(dir);
    walk.standard_filters(false).git_ignore(!as_agents_do).require_git(false);
    let entries = walk.follow_links(as_agents_do).filter_entry(is_wanted).build().flatten();
    entries.map(ignore::DirEntry::into_path).filter(|path| path.is_file()).collect()
}
