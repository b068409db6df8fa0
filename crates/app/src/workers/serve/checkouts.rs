//! A worker's checkouts. Each stands in for the person's: a run's trees borrow its objects, and stay
//! warm for the next run on the same project.
//!
//! ```text
//! <state folder>/workers/<worker>/<remote and project>/
//!   .git.lock   held while the checkout is written, and touched whenever a run opens it
//!   <project>/  the files of the latest run's base
//! ```

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use munjigi_git::Transport;
use munjigi_policy::Scrubber;
use munjigi_protocol::Hash;
use munjigi_protocol::config::{Config, Project};
use munjigi_worker::{Machine, WarmTrees, Withheld, Worker};
use parking_lot::Mutex;

use super::Server;
use super::admit::require_well_formed;
use crate::keys::scrubber_at_head;
use crate::store::{make_private_folder, names_in};
use crate::workers::messages::{Fault, Source};
use crate::workers::{Refusal, login, remote};
use crate::{Error, ReadyAgents, Repository, Store};

pub(super) const CHILDREN_LOCK: &str = ".children";
/// The folder, in the state folder, for the worker's own copies of the files of `project.copy`.
const FILES: &str = "worker-files";
/// No project has this name.
const LOCK: &str = ".git.lock";
/// A file among a run's trees, which is touched whenever the run is opened.
const OPENED: &str = ".opened";
/// A run or a checkout that has not been opened for this long is removed.
const LONGEST_UNUSED: Duration = Duration::from_hours(14 * 24);

/// What a worker keeps in memory between the steps of one run.
pub(super) struct OpenRun {
    pub(super) source: Source,
    pub(super) transport: Transport,
    pub(super) worker: Worker,
    pub(super) keys: Arc<Scrubber>,
    pub(super) store: Store,
    pub(super) trees: PathBuf,
}

/// Locked while its run is being opened, so that other runs need not wait for that.
#[derive(Default)]
struct Slot {
    run: Option<Arc<OpenRun>>,
    /// Whether a step has come since the last tidying.
    is_recent: bool,
}

impl Slot {
    fn is_in_use(&self) -> bool {
        self.run.as_ref().is_some_and(|run| Arc::strong_count(run) > 1)
    }
}

/// By their scopes.
#[derive(Default)]
pub(super) struct OpenRuns(Mutex<HashMap<String, Arc<Mutex<Slot>>>>);

impl OpenRuns {
    fn slot(&self, scope: &str) -> Arc<Mutex<Slot>> {
        Arc::clone(self.0.lock().entry(scope.to_owned()).or_default())
    }

    pub(super) fn close_all(&self) {
        self.0.lock().clear();
    }

    fn close_idle(&self) {
        self.0.lock().retain(|_, slot| {
            let is_needed =
                |slot: &mut Slot| std::mem::take(&mut slot.is_recent) || slot.is_in_use();
            Arc::strong_count(slot) > 1 || is_needed(&mut slot.lock())
        });
    }
}

impl Server {
    /// A run that another process now drives is opened anew, as `resume` does on one machine.
    pub(super) fn run_of(&self, source: Source) -> Result<Arc<OpenRun>, Fault> {
        require_well_formed(&source)?;
        let slot = self.runs.slot(&source.scope);
        let mut slot = slot.lock();
        slot.is_recent = true;
        match &slot.run {
            Some(run) if run.source == source || slot.is_in_use() => Ok(Arc::clone(run)),
            _ => Ok(Arc::clone(slot.run.insert(self.open(source)?.into()))),
        }
    }

    fn open(&self, source: Source) -> Result<OpenRun, Fault> {
        let url = remote::admit(&source.remote, &self.config, &self.state_dir)?;
        let (root, children_lock) = (self.checkout_of(&source), self.folder.join(CHILDREN_LOCK));
        let _lock = lock(&root.with_file_name(LOCK))?;
        let mirror = |dir: &Path, commit, objects: &[_], refs: &[_]| {
            let repository = Repository::made_in(dir, commit)?.in_run(children_lock.clone());
            let transport = Transport::new(&repository, &url, &source.scope);
            transport.receive(objects)?;
            repository.mirror(commit, refs)?;
            Ok::<_, Error>((repository, transport))
        };
        let branch = (format!("refs/heads/{}", source.branch), source.base.clone());
        let refs = [vec![branch], source.refs.clone()].concat();
        let (repository, transport) = mirror(&root, &source.base, &source.objects(), &refs)?;
        for (path, commit) in &source.submodules {
            mirror(&root.join(path.as_str()), commit, std::slice::from_ref(commit), &[])?;
        }
        self.bring_copied_files(&source, &root)?;

        // The passes that later runs may reuse are kept there.
        make_private_folder(&repository.common_dir.join("munjigi"))?;
        let store = self.store_of(repository.clone());
        let trees = store.trees.join(&source.scope);
        touch(&trees.join(OPENED))?;
        let project = Project { copy: source.copy.clone(), ..Project::default() };
        let keys =
            Arc::new(scrubber_at_head(&repository, &Config { project, ..Config::default() }));
        let machine = Machine {
            program: self.program.clone(),
            state_dir: self.state_dir.clone(),
            protected: store.protected.to_vec(),
            checkouts: vec![root],
            children_lock,
            // The project's own files say which logins an install needs, and an order brings those.
            withheld: Withheld { registry_logins: true, ..login::withheld() },
        };
        let (repository, agents) =
            (repository.building_for(&source.branch), ReadyAgents::default());
        let worker = Worker::new(machine, repository, trees.clone(), Arc::clone(&keys), agents);
        Ok(OpenRun { source, transport, worker, keys, store, trees })
    }

    fn bring_copied_files(&self, source: &Source, root: &Path) -> Result<(), Fault> {
        for file in source.copy.iter().map(|file| file.as_str()) {
            let (place, to) =
                (self.state_dir.join(FILES).join(&source.name).join(file), root.join(file));
            if !place.is_file() {
                return Err(Refusal::FileNotGiven { file: file.into(), place }.into());
            }
            let copied =
                fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::copy(&place, &to));
            copied.map_err(Error::at(&place))?;
        }
        Ok(())
    }

    /// Gives back the trees of a run that has ended, unless a step of it is still under way.
    pub(super) fn release(&self, source: &Source) -> Result<(), Fault> {
        require_well_formed(source)?;
        let slot = self.runs.slot(&source.scope);
        let (mut slot, root) = (slot.lock(), self.checkout_of(source));
        if !slot.is_in_use() && root.join(".git").exists() {
            slot.run = None;
            self.give_back(&self.store_of(Repository::discover(&root)?), &source.scope)?;
        }
        Ok(())
    }

    /// What is unsaved there is of an attempt that was lost, and has been done again elsewhere.
    fn give_back(&self, store: &Store, scope: &str) -> Result<(), Error> {
        let trees = store.trees.join(scope);
        store.end_use_of_trees(&trees, &self.program);
        munjigi_worker::remove(&trees).map_err(Error::at(&trees))?;
        let branches = store.repository.branches(&format!("munjigi/{scope}"))?;
        Ok(store.repository.delete_branches(&branches, &[])?)
    }

    /// Frees what runs hold that never told of their end. A failure here is met again next time.
    pub(super) fn tidy(&self) {
        self.runs.close_idle();
        for name in names_in(&self.folder).unwrap_or_default() {
            let _ = self.tidy_checkout(&self.folder.join(name));
        }
    }

    fn tidy_checkout(&self, folder: &Path) -> Result<(), Error> {
        let held = File::open(folder.join(LOCK)).and_then(|it| it.lock().map(|()| it));
        let _lock = held.map_err(Error::at(folder))?;
        let is_old = |file: PathBuf| {
            let age = fs::metadata(file).and_then(|it| it.modified()).map(|it| it.elapsed());
            age.map_or(true, |age| age.is_ok_and(|age| age > LONGEST_UNUSED))
        };
        let mut has_runs = false;
        let entries = fs::read_dir(folder).map_err(Error::at(folder))?.flatten();
        for root in entries.map(|it| it.path()).filter(|it| it.join(".git/HEAD").exists()) {
            let store = self.store_of(Repository::discover(&root)?);
            for scope in names_in(&store.trees)? {
                let is_open = self.runs.0.lock().contains_key(&scope);
                match is_open || !is_old(store.trees.join(&scope).join(OPENED)) {
                    true => has_runs = true,
                    false => self.give_back(&store, &scope)?,
                }
            }
            store.repository.collect_garbage()?;
        }
        if !has_runs && is_old(folder.join(LOCK)) {
            WarmTrees::of(&self.state_dir).discard(folder).map_err(Error::at(folder))?;
        }
        Ok(WarmTrees::of(&self.state_dir).sweep().map(drop)?)
    }

    fn checkout_of(&self, Source { remote, name, .. }: &Source) -> PathBuf {
        self.folder.join(Hash::of_json(&(remote, name)).short()).join(name)
    }

    fn store_of(&self, repository: Repository) -> Store {
        Store::new(repository, &self.state_dir, Default::default())
    }
}

fn touch(file: &Path) -> Result<File, Error> {
    let touched = fs::create_dir_all(file.with_file_name("")).and_then(|()| File::create(file));
    touched.map_err(Error::at(file))
}

fn lock(file: &Path) -> Result<File, Error> {
    let held = touch(file)?;
    held.lock().map(|()| held).map_err(Error::at(file))
}
