//! What the person can ask for, in a terminal or anywhere else. Each command gives data or a
//! [`Failure`], and prints nothing.

pub mod doctor;
pub mod driving;
pub mod editing;
pub mod facets;
pub mod guard;
pub mod init;
pub mod learn;
pub mod looking;
pub mod notify;
pub mod prune;
pub mod reviewing;
pub mod start;
pub mod status;
pub mod steering;
pub mod undo;
pub mod verify;

use std::path::{Path, PathBuf};

use munjigi_protocol::{RepoPath, UnconfirmedConfig};

use crate::config::{self, Loaded};
use crate::{Failure, Repository, Store, caller, folders};

/// The application in one repository. Most commands are its methods.
pub struct App {
    pub store: Store,
    /// The file of `--config`, which takes the place of the repository's own.
    pub config_file: Option<PathBuf>,
}

impl App {
    /// `dir` is any folder of the repository.
    pub fn open(dir: &Path, config_file: Option<&Path>) -> Result<Self, Failure> {
        let repository = Repository::discover(dir)?;
        let state = folders::state().ok_or(Failure::NoStateFolder)?;
        let facets = folders::of_facets(Some(&repository));
        let store = Store::new(repository, &state, facets);
        store.register();
        Ok(Self { store, config_file: config_file.map(Path::to_owned) })
    }

    pub fn config(&self) -> Result<Loaded, Failure> {
        config::load(&self.store, self.config_file.as_deref())
    }

    /// Records that the person has read and confirmed a configuration, outside any run.
    pub fn confirm_config(&self, config: &UnconfirmedConfig) -> Result<(), Failure> {
        caller::require_person()?;
        Ok(self.store.trust(&config.hash)?)
    }

    /// Converts paths as the person typed them, from the current folder.
    pub fn repo_paths(&self, paths: &[PathBuf]) -> Result<Vec<RepoPath>, Failure> {
        let here = folders::current()?;
        // Other flags take lists with commas. A name may hold one too, so this is taken for a list
        // only if it names nothing as a whole, and something in part.
        let split = |path: &PathBuf| {
            let parts = path.to_str().unwrap_or_default().split(',').filter(|it| !it.is_empty());
            let parts = Vec::from_iter(parts.map(PathBuf::from));
            let exists = |path: &PathBuf| here.join(path).exists();
            if !exists(path) && parts.iter().any(exists) { parts } else { vec![path.clone()] }
        };
        let convert = |path: PathBuf| {
            let whole = here.join(&path);
            let is_folder = whole.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/");
            let within = whole.strip_prefix(&self.store.repository.root).unwrap_or(&whole);
            RepoPath::parse(&format!("{}{}", within.display(), if is_folder { "/" } else { "" }))
                .map_err(|why| Failure::BadPath { path, why })
        };
        paths.iter().flat_map(split).map(convert).collect()
    }
}
