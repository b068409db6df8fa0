//! The person's settings and refs, which a tree's clone gets copies of.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Error, Repository, lossy, path_of, side_by_side};

/// The refs that a clone gets. The stash is left out, and so are the refs of one worktree or of a
/// tool.
const COPIED_REFS: [&str; 5] =
    ["refs/heads", "refs/remotes", "refs/tags", "refs/notes", "refs/replace"];
/// The runs' branches are not copied. They move at every turn, and other roles should not read
/// them.
const RUN_BRANCHES: &str = "refs/heads/munjigi/";

pub struct Metadata {
    /// In git's order, so the last value of a key counts.
    pub settings: Vec<Setting>,
    pub refs: Vec<Ref>,
    /// The files and folders that all this was read from, and how they were then.
    sources: Vec<(PathBuf, Vec<Stamp>)>,
}

pub struct Setting {
    /// The section and the variable's name are in lower case.
    pub key: String,
    /// `None` for a name without `=`, which means true.
    pub value: Option<Vec<u8>>,
    pub scope: Scope,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// From the system's or the user's files, which git reads in every repository.
    Global,
    /// From a file that one of those includes under a condition, such as `gitdir:`.
    Conditional,
    Local,
}

pub struct Ref {
    pub name: Vec<u8>,
    pub id: String,
    /// The ref that a symbolic one points to.
    pub target: Option<Vec<u8>>,
}

/// A file's path, inode, size and time of change.
type Stamp = (PathBuf, u64, u64, i64, i64);

impl Repository {
    /// Every reset of a tree needs this, so git is asked again only when a file has changed.
    pub fn metadata(&self) -> Result<Arc<Metadata>, Error> {
        static READ: Mutex<BTreeMap<PathBuf, Arc<Metadata>>> = Mutex::new(BTreeMap::new());
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        let is_current = |known: &&Arc<Metadata>| {
            known.sources.iter().all(|(path, then)| self.stamps(path) == *then)
        };
        if let Some(known) = read.get(&self.git_dir).filter(is_current) {
            return Ok(known.clone());
        }
        let fresh = Arc::new(self.read_metadata()?);
        read.insert(self.git_dir.clone(), fresh.clone());
        Ok(fresh)
    }

    /// Git runs a filter unconfined, in the folder of the files. In a tree, a command such as
    /// `scripts/strip.sh` would be whatever an agent has made of it.
    pub(crate) fn filters_run_in_checkout(&self) -> Vec<OsString> {
        let Ok(metadata) = self.metadata() else { return Vec::new() };
        let root = self.root.to_string_lossy();
        let root = shlex::try_quote(&root).unwrap_or_default().into_owned();
        let moved = |setting: &Setting| {
            let (name, variable) = setting.key.strip_prefix("filter.")?.rsplit_once('.')?;
            let command = lossy(setting.value.as_deref()?);
            // LFS and git-crypt work on the repository, and run nothing from the working folder.
            let is_own_program = matches!(name, "lfs") || name.starts_with("git-crypt");
            // In `clean` and `smudge`, git takes a `%` for a placeholder.
            let root = if variable == "process" { root.clone() } else { root.replace('%', "%%") };
            let is_command =
                matches!(variable, "clean" | "smudge" | "process") && !command.is_empty();
            (is_command && !is_own_program)
                .then(|| format!("{}=cd {root} || exit; {command}", setting.key).into())
        };
        metadata.settings.iter().filter_map(moved).collect()
    }

    fn read_metadata(&self) -> Result<Metadata, Error> {
        let stamped = |path: PathBuf| (path.clone(), self.stamps(&path));
        // The files' stamps are taken first, so that a ref which moves while git reads is read
        // again next time.
        let shared = ["config", "packed-refs", "reftable"].into_iter().chain(COPIED_REFS);
        let own = ["HEAD", "config.worktree"].map(|name| self.git_dir.join(name));
        let mut sources: Vec<_> =
            shared.map(|name| self.common_dir.join(name)).chain(own).map(stamped).collect();
        let (settings, refs) = side_by_side(|| self.read_settings(), || self.read_refs());
        let (settings, files) = settings?;
        sources.extend(files.into_iter().map(stamped));
        Ok(Metadata { settings, refs: refs?, sources })
    }

    /// Reads the settings, and also returns the files that they came from.
    fn read_settings(&self) -> Result<(Vec<Setting>, Vec<PathBuf>), Error> {
        let list = ["config", "-z", "--list", "--show-scope", "--show-origin"];
        let output = self.git.run(list).bytes()?;
        let fields: Vec<_> = output.split(|&byte| byte == 0).collect();
        let (mut settings, mut files) = (Vec::new(), Vec::new());
        // Git lists an included file's settings right after the `includeIf` that names it.
        let mut includer = None;
        for &[scope, origin, entry] in fields.as_chunks().0 {
            let mut parts = entry.splitn(2, |&byte| byte == b'\n');
            let key = lossy(parts.next().unwrap_or_default());
            includer = includer.filter(|&(within, file)| within == scope && file != origin);
            let kind = match scope {
                // munjigi's own `-c`, or the environment, which children inherit.
                b"command" => continue,
                b"local" | b"worktree" => Scope::Local,
                _ if includer.is_some() => Scope::Conditional,
                _ => Scope::Global,
            };
            if key.starts_with("includeif.") {
                includer = includer.or(Some((scope, origin)));
            }
            let file = origin.strip_prefix(b"file:");
            files.extend(file.map(|file| self.root.join(path_of(file))));
            settings.push(Setting { key, value: parts.next().map(Vec::from), scope: kind });
        }
        files.dedup();
        Ok((settings, files))
    }

    fn read_refs(&self) -> Result<Vec<Ref>, Error> {
        let list = ["for-each-ref", "--format=%(objectname) %(refname) %(symref)"];
        let output = self.git.run(list).args(COPIED_REFS).bytes()?;
        let parse = |line: &[u8]| {
            let mut words = line.split(|&byte| byte == b' ');
            let (id, name, target) = (words.next()?, words.next()?, words.next()?);
            let target = (!target.is_empty()).then(|| target.to_vec());
            Some(Ref { name: name.to_vec(), id: lossy(id), target })
        };
        let refs = output.split(|&byte| byte == b'\n').filter_map(parse);
        Ok(refs.filter(|found| !found.name.starts_with(RUN_BRANCHES.as_bytes())).collect())
    }

    /// The stamp of the file at `path`, or those of all files below it.
    fn stamps(&self, path: &Path) -> Vec<Stamp> {
        let run_branches = self.common_dir.join(RUN_BRANCHES);
        let (mut stamps, mut pending) = (Vec::new(), vec![path.to_owned()]);
        while let Some(path) = pending.pop() {
            match fs::metadata(&path) {
                Ok(found) if found.is_dir() => {
                    let entries = fs::read_dir(&path).into_iter().flatten().flatten();
                    pending.extend(entries.map(|it| it.path()).filter(|it| *it != run_branches));
                }
                Ok(file) => {
                    stamps.push((path, file.ino(), file.size(), file.ctime(), file.ctime_nsec()));
                }
                Err(_) => {}
            }
        }
        stamps
    }
}

impl Setting {
    /// The section, the subsection if there is one, and the variable's name.
    pub fn parts(&self) -> (&str, Option<&str>, &str) {
        split_key(&self.key)
    }

    pub fn bytes(&self) -> &[u8] {
        self.value.as_deref().unwrap_or_default()
    }
}

/// Only a subsection may hold dots.
pub fn split_key(key: &str) -> (&str, Option<&str>, &str) {
    let (section, rest) = key.split_once('.').unwrap_or((key, ""));
    match rest.rsplit_once('.') {
        Some((subsection, name)) => (section, Some(subsection), name),
        None => (section, None, rest),
    }
}
