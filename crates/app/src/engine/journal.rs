//! A run's log in the hands of its one writer, with what replay needs from it.

use std::collections::{HashMap, HashSet};
use std::fs;

use munjigi_durable::{Durability, Lock, Record, Replay, Scheduler, Writer};
use munjigi_protocol::{
    BuildId, Checkpoint, Commit, Ending, Event, Hash, Job, Outcome, Publication, StepKey, Topic,
};

use crate::formats::{LOG_FORMAT, RunLog};
use crate::store::DRAFT_FILE;
use crate::{Error, RunDir, Summary};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn this_build() -> BuildId {
    BuildId::new(env!("MUNJIGI_BUILD_ID"))
}

/// What a new run begins with, besides its job.
#[derive(Default)]
pub(crate) struct Seed {
    /// The contents that the job and the checkpoint name.
    pub(crate) blobs: Vec<Vec<u8>>,
    /// What the file of the design's draft holds.
    pub(crate) draft: Option<Vec<u8>>,
    pub(crate) checkpoint: Option<Checkpoint>,
}

pub(crate) struct Journal {
    pub(super) writer: Writer,
    pub(crate) summary: Summary,
    /// The build that can replay the log. `None` once replay has diverged.
    build: Option<BuildId>,
    /// The results since the process last began from the top, until replay takes them.
    results: Vec<(u64, StepKey, Hash, Outcome)>,
    pub(super) noted: HashSet<StepKey>,
    /// The steps that have taken a tree back, by their key as it is shown and their digest. One that
    /// took the person's tree has the commit that it made.
    taken_back: HashMap<(String, Hash), Option<Commit>>,
    /// What the latest gate of delivery showed.
    pub(crate) last_shown: Vec<Publication>,
}

impl Journal {
    /// The run appears whole or not at all: a folder without a log would count as damaged.
    pub(crate) fn create(
        run: &RunDir,
        job: Job,
        Seed { blobs, draft, checkpoint }: Seed,
    ) -> Result<(Self, Record<Event>), Error> {
        let hidden = run.hidden_dir();
        fs::create_dir_all(&hidden).map_err(Error::at(&hidden))?;
        let lock = Lock::take(&hidden)?.ok_or_else(|| Error::Live(run.id.clone()))?;
        let mut writer = Writer::create(lock, LOG_FORMAT)?;
        for bytes in blobs {
            writer.blobs().put(&bytes)?;
        }
        let (version, build) = (VERSION.into(), this_build());
        let first = writer.append(Event::RunStarted { version, build, job: job.into() })?;
        let mut records = vec![first.clone()];
        if let Some(bytes) = draft {
            let file = hidden.join(DRAFT_FILE);
            fs::write(&file, bytes).map_err(Error::at(&file))?;
        }
        if let Some(checkpoint) = checkpoint.map(Box::new) {
            records.push(writer.append(Event::Restored { build: this_build(), checkpoint })?);
        }
        fs::rename(&hidden, &run.dir).map_err(Error::at(&run.dir))?;
        writer.moved_to(&run.dir);
        Ok((Self::of(run, writer, records)?, first))
    }

    pub(crate) fn open(run: &RunDir) -> Result<Self, Error> {
        let lock = Lock::take(&run.dir)?.ok_or_else(|| Error::Live(run.id.clone()))?;
        let (writer, records) = Writer::open(lock, RunLog::default())?;
        Self::of(run, writer, records)
    }

    fn of(run: &RunDir, writer: Writer, records: Vec<Record<Event>>) -> Result<Self, Error> {
        let mut journal = Self {
            writer,
            summary: Summary { live: true, ..Summary::of(run, &records)? },
            build: None,
            results: Vec::new(),
            noted: HashSet::new(),
            taken_back: HashMap::new(),
            last_shown: Vec::new(),
        };
        let mut of_budgets = HashSet::new();
        for Record { seq, event, .. } in records {
            journal.index(&event);
            match event {
                // The engine asks these by itself, so the process will not ask for their replies.
                Event::Asked { key, question, .. }
                    if matches!(question.topic, Topic::Budget(_)) =>
                {
                    of_budgets.insert(key);
                }
                Event::StepFinished { key, digest, outcome } if !of_budgets.contains(&key) => {
                    journal.results.push((seq, key, digest, *outcome));
                }
                // The last step was the set-up command, which a resumed run tries again.
                Event::RunEnded { ending: Ending::SetupFailed { .. } } => {
                    journal.results.pop();
                }
                _ => {}
            }
        }
        Ok(journal)
    }

    pub(crate) fn append(
        &mut self,
        durability: Durability,
        event: Event,
    ) -> Result<Record<Event>, Error> {
        let record = self.writer.append_with(durability, event)?;
        self.summary.apply(&record);
        self.index(&record.event);
        Ok(record)
    }

    fn index(&mut self, event: &Event) {
        match event {
            Event::RunStarted { build, .. } | Event::Restored { build, .. } => {
                self.build = Some(build.clone());
                self.results.clear();
                self.noted.clear();
            }
            Event::Diverged { .. } => self.build = None,
            Event::StepFinished { key, digest, outcome } => {
                let commit = match &**outcome {
                    Outcome::Turn(_) => None,
                    Outcome::TakeTree(commit) => Some(commit.clone()),
                    _ => return,
                };
                self.taken_back.insert((key.to_string(), digest.clone()), commit);
            }
            Event::Noted { key, .. } => drop(self.noted.insert(key.clone())),
            Event::Asked { question, .. } => {
                if let shown @ [_, ..] = question.topic.publications() {
                    self.last_shown = shown.to_vec();
                }
            }
            _ => {}
        }
    }

    pub(crate) fn can_be_replayed(&self) -> bool {
        self.build == Some(this_build())
    }

    pub(crate) fn begin_replay(&mut self) -> Replay<StepKey, Outcome> {
        let replay = Replay::new(Scheduler::default());
        for (place, key, digest, outcome) in self.results.drain(..) {
            replay.record(key, digest, place, outcome);
        }
        replay
    }

    pub(crate) fn taken_back(&self, (key, digest): (&str, &Hash)) -> Option<Option<Commit>> {
        self.taken_back.get(&(key.to_owned(), digest.clone())).cloned()
    }

    pub(crate) fn head(&self) -> (u64, Hash) {
        self.writer.head().expect("a run's log begins with its start")
    }
}
