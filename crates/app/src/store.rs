//! Where runs, their trees and the person's confirmations are kept.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use munjigi_durable::{Blobs, Lock, Record};
use munjigi_facets::UserFolders;
use munjigi_protocol::config::Config;
use munjigi_protocol::{Confinement, DesignFile, Event, Hash, Job, RunId, Task};
use munjigi_text::slug;
use munjigi_worker::{WritePolicy, real};
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use crate::formats::RunLog;
use crate::ownership::trees_of;
use crate::{Error, Listed, Repository, Summary};

const TRUSTED: &str = "trusted";
pub(crate) const DRAFT_FILE: &str = "design.md";

/// The runs of one repository.
#[derive(Clone)]
pub struct Store {
    pub repository: Repository,
    pub facet_folders: UserFolders,
    pub(crate) state_dir: PathBuf,
    /// The checkout, its git folder and `state_dir`, with links resolved.
    pub(crate) protected: [PathBuf; 3],
    pub(crate) runs: PathBuf,
    pub(crate) trees: PathBuf,
}

impl Store {
    /// `state_dir` is the person's own, outside any repository.
    pub fn new(repository: Repository, state_dir: &Path, facet_folders: UserFolders) -> Self {
        let name = Hash::of(repository.common_dir.as_os_str().as_bytes());
        Self {
            protected: [&repository.root, &repository.common_dir, state_dir].map(real),
            runs: repository.common_dir.join("munjigi/runs"),
            trees: state_dir.join("trees").join(name.short()),
            state_dir: state_dir.to_owned(),
            facet_folders,
            repository,
        }
    }

    /// Runs hold the person's code, prompts and output, which other users have no business reading.
    pub(crate) fn make_private(&self) -> Result<(), Error> {
        make_private_folder(&self.state_dir)?;
        make_private_folder(&self.repository.common_dir.join("munjigi"))?;
        self.register();
        Ok(())
    }

    /// The confinement that `config` asks for and this machine gives, or why no run can go on.
    pub fn confinement(&self, program: &Path, config: &Config) -> Result<Confinement, Error> {
        Ok(munjigi_worker::confinement(&self.protected, program, config)?)
    }

    pub fn write_policy(&self, config: &Config, level: &Confinement) -> WritePolicy<'_> {
        WritePolicy::new(&self.protected, config, matches!(level, Confinement::Enforced(_)))
    }

    /// Whether the person has confirmed a configuration file with this content.
    pub(crate) fn is_trusted(&self, config: &Hash) -> bool {
        self.state_dir.join(TRUSTED).join(config.as_str()).exists()
    }

    pub(crate) fn trust(&self, config: &Hash) -> Result<(), Error> {
        write_whole(&self.state_dir.join(TRUSTED).join(config.as_str()), "")
    }

    /// An id that no run has, made of the first words of `about`.
    pub fn new_id(&self, about: &str) -> RunId {
        let words = slug(&about.replace(|c: char| !c.is_ascii(), " "), 20);
        let words = if words.is_empty() { "run" } else { &words };
        loop {
            let id = RunId::new(format!("{words}-{:04x}", RandomState::new().hash_one(0) as u16));
            if !self.run(&id).dir.exists() {
                return id;
            }
        }
    }

    pub(crate) fn folder_of(&self, id: &RunId) -> PathBuf {
        self.runs.join(id.as_str())
    }

    pub(crate) fn run(&self, id: &RunId) -> RunDir {
        let dir = self.folder_of(id);
        let trees = trees_of(&dir, self.trees.join(id.as_str()));
        RunDir { id: id.clone(), dir, trees }
    }

    pub(crate) fn ids(&self) -> Result<Vec<RunId>, Error> {
        Ok(names_in(&self.runs)?.into_iter().map(RunId::new).collect())
    }

    pub fn all(&self) -> Result<Vec<RunDir>, Error> {
        Ok(self.ids()?.iter().map(|id| self.run(id)).collect())
    }

    /// The runs that a command is about if it names none: the unfinished ones, else the latest.
    pub fn current(&self) -> Result<Vec<Listed>, Error> {
        let mut runs = self.list()?;
        // Unfinished runs are listed first, and then the others from the newest down.
        runs.truncate(runs.iter().filter(|run| run.is_unfinished()).count().max(1));
        Ok(runs)
    }

    /// The run that `name` is, or is the start or end of. Without a name, the only current one.
    pub fn choose(&self, name: Option<&str>) -> Result<RunDir, Error> {
        let candidates = match name {
            Some(name) => named(self.ids()?, name),
            None => self.current()?.into_iter().map(|listed| listed.run).collect(),
        };
        match (&candidates[..], name) {
            ([only], _) => Ok(self.run(only)),
            ([], None) => Err(Error::NoRuns),
            ([], Some(name)) => Err(Error::NoSuchRun { name: name.to_owned(), known: self.ids()? }),
            _ => Err(Error::WhichRun(candidates)),
        }
    }
}

pub(crate) fn make_private_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    // Some file systems have no modes.
    let _ = fs::set_permissions(folder, fs::Permissions::from_mode(0o700));
    Ok(())
}

pub(crate) fn named(mut ids: Vec<RunId>, name: &str) -> Vec<RunId> {
    let exact = ids.iter().any(|id| id.as_str() == name);
    let fits = |id: &str| id == name || (!exact && (id.starts_with(name) || id.ends_with(name)));
    ids.retain(|id| fits(id.as_str()));
    ids
}

/// The sorted names in a folder, which may be absent, less hidden ones.
pub(crate) fn names_in(dir: &Path) -> Result<Vec<String>, Error> {
    if !dir.exists() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(dir).map_err(Error::at(dir))?.flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    Ok(names)
}

/// `None` for a file that is missing or damaged.
pub(crate) fn read_json<T: DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

/// Writes `file` and its folder, so that neither a reader nor a crash finds half of it.
pub(crate) fn write_whole(file: &Path, text: &str) -> Result<(), Error> {
    let write = || {
        let folder = file.parent().unwrap_or(file);
        fs::create_dir_all(folder)?;
        let mut new = NamedTempFile::new_in(folder)?;
        new.write_all(text.as_bytes())?;
        new.as_file().sync_data()?;
        Ok(new.persist(file).map(drop)?)
    };
    write().map_err(Error::at(file))
}

/// One run's state on disk.
#[derive(Clone)]
pub struct RunDir {
    pub id: RunId,
    pub dir: PathBuf,
    pub trees: PathBuf,
}

impl RunDir {
    pub fn log(&self) -> PathBuf {
        self.dir.join(munjigi_durable::FILE_NAME)
    }

    pub fn records(&self) -> Result<Vec<Record<Event>>, Error> {
        Ok(munjigi_durable::read_as(&self.dir, RunLog::default())?)
    }

    pub fn summary(&self) -> Result<Summary, Error> {
        Ok(self.read()?.0)
    }

    /// The log, and what it adds up to.
    pub fn read(&self) -> Result<(Summary, Vec<Record<Event>>), Error> {
        // Asked first: a run that ends in between would otherwise look interrupted.
        let (live, records) = (self.is_live(), self.records()?);
        Ok((Summary { live, ..Summary::of(self, &records)? }, records))
    }

    /// Whether a process is driving the run.
    pub fn is_live(&self) -> bool {
        Lock::is_held(&self.dir)
    }

    /// `None` for a blob that is missing or damaged.
    pub fn text_of(&self, hash: &Hash) -> Option<String> {
        Some(String::from_utf8_lossy(&self.blobs().get(hash).ok()?).into_owned())
    }

    pub fn blob_path(&self, hash: &Hash) -> PathBuf {
        self.blobs().path(hash)
    }

    /// Where its folder is put together.
    pub(crate) fn hidden_dir(&self) -> PathBuf {
        self.dir.with_file_name(format!(".{}", self.id))
    }

    pub(crate) fn children_lock(&self) -> PathBuf {
        self.dir.join("children")
    }

    pub(crate) fn blobs(&self) -> Blobs {
        Blobs::of_log(&self.dir)
    }

    pub fn design_path(&self, job: &Job, file: DesignFile) -> PathBuf {
        match (file, &job.task, &job.ticket) {
            (DesignFile::Given, Task::Build { file } | Task::Audit { file }, _) => file.clone(),
            (DesignFile::Base, _, Some(ticket)) => ticket.base.clone(),
            (DesignFile::AsBuilt, ..) => self.dir.join("as-built.md"),
            (DesignFile::Roster, ..) => self.dir.join("roster.toml"),
            _ => self.dir.join(DRAFT_FILE),
        }
    }
}
