//! `diff`, `try` and `open`. They write nothing to the log, so they answer no question and work
//! while another process drives the run.

use std::collections::HashMap;
use std::fs;
use std::sync::{Mutex, PoisonError};

use munjigi_durable::Record;
use munjigi_git::Pin;
use munjigi_protocol::{Commit, Event, Hash, Outcome, Pause, Reason};
use munjigi_worker::{Amounts, Caller, Report, Showing, ShownTree};

use crate::cleaning::start_sweep;
use crate::engine::release_taken_trees;
use crate::{App, Error, Failure, RepoChange, RunDir, WorkerError, caller, folders};

/// Is told what is being done to make a tree ready.
pub type Progress<'a> = &'a (dyn Fn(&Reason) + Sync);

impl App {
    /// The run's change so far: one for each repository that it has written in.
    pub fn changes(&self, run: &RunDir) -> Result<Vec<RepoChange>, Failure> {
        let (summary, records) = run.read()?;
        Ok(self.store.changes(&summary, &records)?)
    }

    /// Makes the person's tree ready, with the change in the repository that the run worked in last.
    pub fn show(&self, run: &RunDir, progress: Progress<'_>) -> Result<ShownTree, Failure> {
        caller::require_person()?;
        let (summary, records) = run.read()?;
        let Some(RepoChange { name, base, head, last_slice: Some(slice), repository }) =
            self.store.changes(&summary, &records)?.pop()
        else {
            return Err(Failure::NothingBuilt);
        };
        self.store.make_private()?;
        if !run.trees.exists() {
            run.claim_trees();
        }
        if summary.ending.is_none() {
            repository.pin(&run.id, Pin::Shown, &head.id)?;
        }
        // `resume` waits for the run's children, and must not wait for these.
        let children = run.dir.join("children-of-person");
        fs::File::options()
            .append(true)
            .create(true)
            .open(&children)
            .map_err(Error::at(&children))?;
        let machine = self.store.machine(&summary.job, folders::program()?, children);
        let keys = self.store.keys_of(&summary).into();
        let name = name.as_deref();
        let worker = self.store.worker(&summary, name, machine, keys, Default::default())?;
        release_taken_trees(&run.id, &worker, &|step| taken_by(step, &records))?;

        let terms = summary.terms(name, &summary.job_in(name));
        let caller = Unlogged { progress, blobs: Mutex::default() };
        let tree = worker.show(&Showing { slice, base, head }, &terms, &caller)?;
        if summary.ending.is_some() {
            // The run's end, at which copied files go, is past.
            start_sweep(&folders::program()?, &[&repository.root, &tree.home]);
        }
        Ok(tree)
    }
}

/// What the step with this key and digest has taken from the person's tree.
fn taken_by(step: (&str, &Hash), records: &[Record<Event>]) -> Option<Commit> {
    records.iter().rev().find_map(|record| {
        let Event::StepFinished { key, digest, outcome } = &record.event else { return None };
        let Outcome::TakeTree(commit) = &**outcome else { return None };
        ((key.to_string().as_str(), digest) == step).then(|| commit.clone())
    })
}

/// The caller of work that is no step. What the set-up command prints is kept only in memory.
struct Unlogged<'a> {
    progress: Progress<'a>,
    blobs: Mutex<HashMap<Hash, Vec<u8>>>,
}

impl Caller for Unlogged<'_> {
    fn put_blob(&self, bytes: &[u8]) -> Result<Hash, WorkerError> {
        let (hash, mut blobs) =
            (Hash::of(bytes), self.blobs.lock().unwrap_or_else(PoisonError::into_inner));
        blobs.insert(hash.clone(), bytes.to_vec());
        Ok(hash)
    }

    fn blob(&self, hash: &Hash) -> Result<Vec<u8>, WorkerError> {
        let blobs = self.blobs.lock().unwrap_or_else(PoisonError::into_inner);
        let missing = || munjigi_durable::Error::Missing(hash.as_str().into()).into();
        blobs.get(hash).cloned().ok_or_else(missing)
    }

    fn report(&self, report: Report) -> Result<(), WorkerError> {
        if let Report::Activity(line) = report {
            (self.progress)(&line);
        }
        Ok(())
    }

    fn pause(&self, _: Amounts) -> Option<Pause> {
        None
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}
