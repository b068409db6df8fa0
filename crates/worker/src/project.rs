//! The person's checkout as a [`Project`].

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use munjigi_agents::login_files;
use munjigi_git::Repository;
use munjigi_project::{Project, Variables};
use munjigi_protocol::Hash;

use crate::files::{expanded, real};
use crate::tree::{Purpose, Tree};
use crate::{Error, Execution, Machine};

/// The parts of a git folder that a tree's git and the commit hooks read. Its settings, which may
/// hold credentials, are not among them.
const READ_BY_TREES: [&str; 4] = ["objects", "shallow", "hooks", "lfs"];

/// A checkout, as it was when it was last looked at.
pub(crate) struct Scanned {
    pub(crate) project: Project,
    /// What commands in a tree may not read.
    pub(crate) closed: Vec<PathBuf>,
    /// What they need from within that.
    pub(crate) readable: Vec<PathBuf>,
}

/// Scans by the number of retries, since the person may have mended something before each retry.
pub(crate) type Scans = BTreeMap<u32, Arc<Scanned>>;

pub fn project_of(repository: &Repository) -> Result<Project, Error> {
    let files = repository.git.run(["ls-files", "-z"]).names()?.into_iter().collect();
    let root = real(&repository.root);
    Ok(Project::open(&root, other_worktrees(repository), files, Variables::of_process()))
}

fn other_worktrees(repository: &Repository) -> Vec<PathBuf> {
    let git_files = repository
        .git_dirs()
        .filter_map(|dir| Some(dir.join(fs::read_to_string(dir.join("gitdir")).ok()?.trim_end())));
    let git_paths =
        git_files.chain([repository.common_dir.clone()]).filter(|it| it.ends_with(".git"));
    let folders = git_paths.filter_map(|path| path.parent()?.canonicalize().ok());
    folders.filter(|folder| *folder != real(&repository.root)).collect()
}

/// The repository's git folder, and those of the submodules that are checked out.
fn git_folders(repository: &Repository) -> Result<Vec<PathBuf>, Error> {
    let mut folders = vec![real(&repository.common_dir)];
    for (path, _) in Repository::submodules_in(&repository.git, &repository.root)? {
        if repository.root.join(&path).join(".git").exists() {
            folders.extend(git_folders(&repository.related(&repository.root.join(path))?)?);
        }
    }
    Ok(folders)
}

fn scan(repository: &Repository) -> Result<Scanned, Error> {
    let (project, git_folders) = (project_of(repository)?, git_folders(repository)?);
    let mut closed = project.other_copies();
    closed.extend(git_folders.iter().filter(|it| !it.starts_with(real(&repository.root))).cloned());
    closed.extend(project.credentials().files.iter().cloned().chain(login_files()));
    let of_git = git_folders.iter().flat_map(|dir| READ_BY_TREES.map(|name| dir.join(name)));
    let readable = of_git.chain(project.installed_paths()).filter(|it| it.exists());
    Ok(Scanned { readable: readable.map(|path| real(&path)).collect(), closed, project })
}

impl Execution<'_> {
    pub(crate) fn scanned(&self) -> Result<&Scanned, Error> {
        let scanned = match self.worker.scans.lock().entry(self.terms.retries) {
            Entry::Occupied(known) => Arc::clone(known.get()),
            Entry::Vacant(new) => Arc::clone(new.insert(scan(self.repository())?.into())),
        };
        Ok(self.scanned.get_or_init(|| scanned))
    }

    /// What `sandbox.read` names.
    pub(crate) fn opened_by_person(&self) -> Vec<PathBuf> {
        let root = &self.repository().root;
        let resolve = |path: &PathBuf| expanded(path).unwrap_or_else(|| real(&root.join(path)));
        self.config().sandbox.read.iter().map(resolve).collect()
    }

    /// The tree's cache of downloads. What an agent leaves there reaches no check, and no other
    /// repository.
    pub(crate) fn download_cache(&self, tree: &Tree) -> PathBuf {
        if self.terms.is_for_stranger {
            return self.trees().join(".downloads");
        }
        let repository = Hash::of(self.repository().common_dir.as_os_str().as_bytes());
        let user = if tree.purpose == Purpose::Checks { "checks" } else { "agents" };
        self.worker.machine.state_dir.join("caches").join(repository.short()).join(user)
    }

    /// All that is closed to a child, before it is given anything.
    pub(crate) fn closed_paths(&self) -> Result<Vec<PathBuf>, Error> {
        let Machine { checkouts, state_dir, withheld, .. } = &self.worker.machine;
        let others = checkouts.iter().map(|root| real(root)).filter(|root| !holds_home(root));
        let mut closed = self.scanned()?.closed.clone();
        closed.extend(others.chain([real(state_dir)]).chain(withheld.files.clone()));
        closed.sort();
        closed.dedup();
        Ok(closed)
    }

    pub(crate) fn project_tree(&self, tree: &Tree) -> Result<munjigi_project::Tree<'_>, Error> {
        Ok(munjigi_project::Tree {
            project: &self.scanned()?.project,
            dir: real(&tree.dir),
            home: real(&tree.home),
            shared_cache: real(&self.download_cache(tree)),
            opened: self.opened_by_person(),
        })
    }
}

fn holds_home(folder: &Path) -> bool {
    std::env::home_dir().is_some_and(|home| real(&home).starts_with(folder))
}
