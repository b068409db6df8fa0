//! Finding out which runs have changed, cheaply enough to be asked ten times a second.
//!
//! It compares what `stat` says of a few files, which works alike on every system and file system,
//! and reads a log only once that has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use munjigi_durable::Lock;

use crate::activity::activity_files;
use crate::index::Stamp;
use crate::known::address;
use crate::queue::QueueDir;
use crate::{Error, KnownRepositories, Urgency};

/// How often the runs that have ended are looked at. Little but `undo` changes one.
const FULL_LOOK_EVERY: Duration = Duration::from_secs(2);

pub struct Watcher {
    repositories: Arc<KnownRepositories>,
    /// The folders that change when a repository or a run comes or goes.
    folders: Vec<(PathBuf, Option<Stamp>)>,
    /// By address.
    runs: BTreeMap<String, Watched>,
    /// The folders of the queues, each with whether its queue is running.
    queues: Vec<(QueueDir, (Option<Stamp>, bool))>,
    last_full_look: Option<Instant>,
    waiting: usize,
}

#[derive(Clone, Default)]
pub struct Changes {
    /// The addresses of the runs that have changed, come or gone.
    pub runs: Vec<String>,
    /// Whether more has changed than what an agent is doing, so that a list of runs may differ.
    pub is_logged: bool,
    /// How many runs need the person now.
    pub waiting: usize,
}

#[derive(Default)]
struct Watched {
    dir: PathBuf,
    has_ended: bool,
    log: Option<Stamp>,
    is_live: bool,
    activity: Vec<Option<Stamp>>,
}

impl Watcher {
    pub fn new(repositories: Arc<KnownRepositories>) -> Self {
        let (folders, runs, queues) = Default::default();
        Self { repositories, folders, runs, queues, last_full_look: None, waiting: 0 }
    }

    /// What has changed since the last look.
    pub fn look(&mut self) -> Result<Changes, Error> {
        let is_full = self.last_full_look.is_none_or(|at| at.elapsed() > FULL_LOOK_EVERY)
            || self.folders.iter().any(|(folder, stamp)| Stamp::of(folder) != *stamp);
        let gone = if is_full { self.find_runs()? } else { Vec::new() };
        let mut changes = Changes { is_logged: !gone.is_empty(), runs: gone, waiting: 0 };
        for (address, run) in self.runs.iter_mut().filter(|(_, run)| is_full || !run.has_ended) {
            let is_logged = run.has_new_state();
            if run.has_new_activity() || is_logged {
                changes.runs.push(address.clone());
                changes.is_logged |= is_logged;
            }
        }
        for (queue, known) in &mut self.queues {
            let now = (Stamp::of(&queue.0), queue.is_running());
            changes.is_logged |= std::mem::replace(known, now) != now;
        }
        if changes.is_logged {
            let listed = self.repositories.runs()?;
            self.waiting = listed.iter().filter(|it| it.urgency() == Urgency::NeedsPerson).count();
            for run in listed {
                let has_ended = !run.is_unfinished();
                self.runs.entry(run.address).and_modify(|it| it.has_ended = has_ended);
            }
        }
        Ok(Changes { waiting: self.waiting, ..changes })
    }

    /// Takes in the runs that are new, and gives the addresses of those that are gone.
    fn find_runs(&mut self) -> Result<Vec<String>, Error> {
        self.last_full_look = Some(Instant::now());
        // A folder is stamped before it is read, so that what comes in between is not missed.
        let stamped = |folder: &Path| (folder.to_owned(), Stamp::of(folder));
        self.folders = vec![stamped(&self.repositories.links)];
        let mut before = std::mem::take(&mut self.runs);
        for store in self.repositories.stores()? {
            self.folders.push(stamped(&store.runs));
            let (repository, queue) = (store.id(), store.queue_dir());
            if self.queues.iter().all(|(known, _)| known.0 != queue.0) {
                self.queues.push((queue, Default::default()));
            }
            for run in store.ids()? {
                let new = || Watched { dir: store.folder_of(&run), ..Watched::default() };
                let address = address(&repository, &run);
                let watched = before.remove(&address).unwrap_or_else(new);
                self.runs.insert(address, watched);
            }
        }
        Ok(before.into_keys().collect())
    }
}

impl Watched {
    fn has_new_state(&mut self) -> bool {
        let (before, log) = ((self.log, self.is_live), Stamp::of_log_in(&self.dir));
        // A process that takes a run up logs that. One that is killed logs nothing.
        self.is_live = (self.is_live || log != self.log) && Lock::is_held(&self.dir);
        self.log = log;
        before != (self.log, self.is_live)
    }

    fn has_new_activity(&mut self) -> bool {
        let files = if self.is_live { activity_files(&self.dir) } else { Vec::new() };
        let now = Vec::from_iter(files.iter().map(|file| Stamp::of(file)));
        std::mem::replace(&mut self.activity, now) != self.activity
    }
}
