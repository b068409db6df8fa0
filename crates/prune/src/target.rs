//! Which folder the person means, and which file in it.

use std::path::{Path, PathBuf};

use crate::Error;
use crate::layout::{AGENT_FOLDERS, name_of};

/// The folder under audit. The paths are absolute, and free of links.
#[derive(Clone)]
pub struct Target {
    /// The repository or agent folder. Any file in it may refer to an instruction.
    pub root: PathBuf,
    /// The part of `root` that is reported on.
    pub(crate) focus: PathBuf,
    /// Whether `root` is a person's own agent folder, such as `~/.claude`.
    pub(crate) is_personal: bool,
    /// The person's home, if `root` is their agent folder on this machine and not a copy.
    pub(crate) home: Option<PathBuf>,
}

impl Target {
    /// The focus is `dir`, as seen from the `current` folder. Without `dir` it is the whole root.
    /// `own_folders` are the person's agent folders.
    pub fn around(
        current: &Path,
        dir: Option<&Path>,
        home: Option<PathBuf>,
        own_folders: &[PathBuf],
    ) -> Result<Self, Error> {
        let named = current.join(dir.unwrap_or("".as_ref()));
        let start = named.canonicalize().ok().filter(|dir| dir.is_dir());
        let start = start.ok_or_else(|| Error::NotAFolder(dir.unwrap_or(&named).to_owned()))?;
        let home = home.and_then(|home| home.canonicalize().ok());
        let own_folders = Vec::from_iter(own_folders.iter().flat_map(|it| it.canonicalize()));
        let at = |root: &Path, is_personal, home| Self {
            root: root.to_owned(),
            focus: if dir.is_some() { start.clone() } else { root.to_owned() },
            is_personal,
            home,
        };
        let is_agents = |dir: &Path| AGENT_FOLDERS.iter().any(|name| dir.ends_with(name));
        for above in start.ancestors() {
            if own_folders.iter().any(|own| own == above) {
                let is_plugin = start.starts_with(above.join("plugins"));
                return Ok(if is_plugin { at(&start, false, None) } else { at(above, true, home) });
            }
            // People keep their home in git, which does not make one project of all that is in it.
            if above.join(".git").exists() && (above == start || home.as_deref() != Some(above)) {
                return Ok(at(above, is_agents(above), None));
            }
        }
        if dir.is_none() && home.as_ref() == Some(&start) {
            return Err(Error::InHomeFolder);
        }
        let Some(agents) = start.ancestors().find(|dir| is_agents(dir)) else {
            return Ok(at(&start, false, None));
        };
        let has_memory =
            |dir: &&Path| ["CLAUDE.md", "AGENTS.md"].iter().any(|it| dir.join(it).exists());
        let project = agents.parent().filter(has_memory);
        Ok(at(project.unwrap_or(agents), project.is_none(), None))
    }

    /// The existing file or folder that the person means by `path`, from the root.
    pub fn find(&self, current: &Path, path: &Path) -> Result<PathBuf, Error> {
        let found = self.meanings(current, path).into_iter().find(|it| self.root.join(it).exists());
        found.ok_or_else(|| Error::NoSuchPath { path: path.to_owned(), root: self.root.clone() })
    }

    /// What `path` may mean, from the root: first as reports print paths, then as a shell reads it.
    pub(crate) fn meanings(&self, current: &Path, path: &Path) -> Vec<PathBuf> {
        let is_explicit = path.is_absolute() || path.starts_with(".") || path.starts_with("..");
        let as_printed = (!is_explicit).then(|| self.root.join(path));
        // Links are resolved on the way to the root, but not below it.
        let from_root = |path: PathBuf| {
            let is_root = |dir: &&Path| dir.canonicalize().is_ok_and(|dir| dir == self.root);
            Some(path.strip_prefix(path.ancestors().find(is_root)?).ok()?.components().collect())
        };
        as_printed.into_iter().chain([current.join(path)]).filter_map(from_root).collect()
    }

    /// Whether the root is what `~/name` stands for. A copy or a clone goes by its folder's name.
    pub(crate) fn is_in_home_as(&self, name: &str) -> bool {
        match &self.home {
            Some(home) => home.join(name).canonicalize().is_ok_and(|dir| dir == self.root),
            None if AGENT_FOLDERS.contains(&name_of(&self.root)) => name == name_of(&self.root),
            None => name == ".claude",
        }
    }
}
