//! The repositories in which the person has used munjigi, and the ids that addresses give them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{DirBuilderExt, symlink};
use std::path::{Path, PathBuf};

use munjigi_protocol::{Hash, RunId};
use parking_lot::Mutex;

use crate::store::names_in;
use crate::{App, Error, Failure, Listed, RunDir, Store, folders, index};

/// The folder, within the person's own, that has a link to each repository with runs.
const LINKS: &str = "repositories";
/// The file, in a run's folder, that names the linked worktree in which it began.
const WORKTREE_FILE: &str = "worktree";

/// The repository around a folder, if there is one, and all others that are where munjigi last saw
/// them.
pub struct KnownRepositories {
    here: Option<App>,
    pub(crate) links: PathBuf,
    /// By the root that a link leads to. Opening one starts git.
    opened: Mutex<BTreeMap<PathBuf, Store>>,
}

impl KnownRepositories {
    /// `config_file` counts only for the repository around `dir`.
    pub fn around(dir: &Path, config_file: Option<&Path>) -> Result<Self, Failure> {
        let links = folders::state().ok_or(Failure::NoStateFolder)?.join(LINKS);
        Ok(Self { here: App::open(dir, config_file).ok(), links, opened: Mutex::default() })
    }

    /// The one around the folder comes first.
    pub fn stores(&self) -> Result<Vec<Store>, Error> {
        let mut stores = Vec::from_iter(self.here.iter().map(|app| app.store.clone()));
        for name in names_in(&self.links)? {
            // A link that leads nowhere stays, since its disk may only be unplugged.
            stores.extend(self.links.join(name).canonicalize().ok().and_then(|it| self.store(it)));
        }
        let mut seen = BTreeSet::new();
        stores.retain(|store| seen.insert(store.repository.common_dir.clone()));
        Ok(stores)
    }

    fn store(&self, root: PathBuf) -> Option<Store> {
        if let Some(store) = self.opened.lock().get(&root) {
            return Some(store.clone());
        }
        let store = App::open(&root, None).ok()?.store;
        self.opened.lock().insert(root, store.clone());
        Some(store)
    }

    /// Opens the repository afresh, so that what git keeps for it goes away with the result.
    pub fn open(&self, id: &str) -> Result<Option<App>, Failure> {
        self.with_id(id)?.map(|store| self.open_at(&store.repository.root, id)).transpose()
    }

    /// The run of exactly this name, which is only compared and never made into a path. The
    /// application is in the checkout that the run began in, whose files and settings it uses.
    pub fn open_run(&self, id: &str, name: &str) -> Result<Option<(App, RunDir)>, Failure> {
        let Some(store) = self.with_id(id)? else { return Ok(None) };
        let Some(run) = store.ids()?.into_iter().find(|run| run.as_str() == name) else {
            return Ok(None);
        };
        let worktree = fs::read(store.folder_of(&run).join(WORKTREE_FILE)).map(OsString::from_vec);
        let in_worktree = worktree.ok().and_then(|root| self.open_at(root.as_ref(), id).ok());
        let app = match in_worktree.filter(|app| app.store.id() == id) {
            Some(app) => app,
            None => self.open_at(store.main_checkout(), id)?,
        };
        let run = app.store.run(&run);
        Ok(Some((app, run)))
    }

    fn with_id(&self, id: &str) -> Result<Option<Store>, Error> {
        Ok(self.stores()?.into_iter().find(|store| store.id() == id))
    }

    fn open_at(&self, root: &Path, id: &str) -> Result<App, Failure> {
        let here = self.here.as_ref().filter(|app| app.store.id() == id);
        App::open(root, here.and_then(|app| app.config_file.as_deref()))
    }

    /// The runs of them all, the most urgent first.
    pub fn runs(&self) -> Result<Vec<Listed>, Error> {
        let mut runs = Vec::new();
        for store in self.stores()? {
            runs.extend(store.list()?);
        }
        index::sort(&mut runs);
        Ok(runs)
    }
}

impl Store {
    /// What stands for the repository in an address. It is the same in each of its checkouts.
    pub fn id(&self) -> String {
        id_of(&self.repository.common_dir)
    }

    /// It outlasts a linked worktree, whose runs it shares.
    fn main_checkout(&self) -> &Path {
        let git_folder = &self.repository.common_dir;
        let main = git_folder.parent().filter(|_| git_folder.ends_with(".git"));
        main.unwrap_or(&self.repository.root)
    }

    /// Lets [`KnownRepositories::open_run`] find this checkout again.
    pub(crate) fn note_checkout_of(&self, run: &RunDir) -> Result<(), Error> {
        let (file, repository) = (run.dir.join(WORKTREE_FILE), &self.repository);
        if repository.common_dir.starts_with(&repository.root) {
            return Ok(());
        }
        fs::write(&file, repository.root.as_os_str().as_bytes()).map_err(Error::at(&file))
    }

    /// Makes the repository one of the known ones. No command fails for want of that.
    pub(crate) fn register(&self) {
        let (root, links) = (self.main_checkout(), self.state_dir.join(LINKS));
        let link = links.join(id_of(root));
        if !link.is_symlink() && self.runs.exists() {
            let made = fs::DirBuilder::new().recursive(true).mode(0o700).create(&links);
            let _ = made.and_then(|()| symlink(root, link));
        }
    }
}

impl RunDir {
    /// The path of the run's page in the web app.
    pub fn address(&self) -> String {
        let git_folder = self.dir.ancestors().nth(3).unwrap_or(&self.dir);
        address(&id_of(git_folder), &self.id)
    }
}

fn id_of(folder: &Path) -> String {
    Hash::of(folder.as_os_str().as_bytes()).short().to_owned()
}

pub(crate) fn address(repository: &str, run: &RunId) -> String {
    format!("/runs/{repository}/{run}")
}
