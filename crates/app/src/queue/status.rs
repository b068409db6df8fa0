//! Where the queue stands, as data.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use munjigi_protocol::{Reach, RunId, ToReason};
use serde::Serialize;

use super::night::DAY;
use super::{Entry, Hold, Night};
use crate::{Error, KnownRepositories, Listed, Overview, Spending, State, Store};

pub struct QueueStatus {
    pub repository: PathBuf,
    pub items: Vec<Item>,
    /// The latest one.
    pub night: Option<Night>,
    /// Whether a `queue run` is at work.
    pub is_running: bool,
}

/// An entry, with its run if it has one.
pub struct Item {
    pub id: RunId,
    pub added: Timestamp,
    pub title: String,
    pub issue: Option<u64>,
    pub hold: Option<Hold>,
    pub run: Option<Overview>,
}

/// In the order in which they are told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Merged,
    Landed,
    PullRequest,
    /// In any other way, as on a branch of its own.
    Done,
    Aborted,
    /// Its run has a question, or has stopped.
    Waiting,
    Held,
    Running,
    Queued,
}

impl Item {
    pub(super) fn of(entry: &Entry, run: Option<Result<&Overview, &Error>>) -> Self {
        let damage = run.and_then(Result::err).map(|it| Hold::Failed { why: it.to_reason() });
        let run = run.and_then(Result::ok).cloned();
        let is_past_holding =
            run.as_ref().is_some_and(|it| it.has_ended() || it.state == State::Running);
        let hold = damage.or(entry.hold.clone()).filter(|_| !is_past_holding);
        let Entry { id, added, title, issue, .. } = entry;
        Self { id: id.clone(), added: *added, title: title.clone(), issue: *issue, hold, run }
    }

    pub fn standing(&self) -> Standing {
        match &self.run {
            _ if self.hold.is_some() => Standing::Held,
            None => Standing::Queued,
            Some(run) => match (run.state, run.reached.filter(|_| !run.is_undone)) {
                (State::Running, _) => Standing::Running,
                (State::Waiting | State::Interrupted | State::Failed, _) => Standing::Waiting,
                (State::Aborted, _) => Standing::Aborted,
                (State::Done, Some(Reach::Merge)) => Standing::Merged,
                (State::Done, Some(Reach::PullRequest)) => Standing::PullRequest,
                (State::Done, Some(Reach::Commit)) => Standing::Landed,
                (State::Done, _) => Standing::Done,
            },
        }
    }

    pub fn is_over(&self) -> bool {
        self.standing() < Standing::Waiting
    }
}

impl QueueStatus {
    pub fn spending(&self) -> Spending {
        let each = self.items.iter().filter_map(|it| Some(it.run.as_ref()?.spending));
        each.fold(Spending::default(), Spending::plus)
    }

    /// Whether it is worth a place beside the runs: work is left, or ended within a day.
    pub fn is_news(&self) -> bool {
        let is_recent = |run: &Overview| Timestamp::now().duration_since(run.updated) < DAY;
        self.items.iter().any(|it| !it.is_over() || it.run.as_ref().is_some_and(is_recent))
    }
}

impl Store {
    /// `runs` hold at least those of this repository.
    pub fn queue_status(&self, runs: &[Listed]) -> Result<QueueStatus, Error> {
        let (queue, repository) = (self.queue_dir(), self.repository.root.clone());
        let own = runs.iter().filter(|it| it.repository == repository);
        let own = BTreeMap::from_iter(own.map(|it| (&it.run, &it.overview)));
        let item = |entry: &Entry| {
            let run = own.get(&entry.id).map(|it| it.as_ref());
            // With neither, `clean` has deleted the run.
            (run.is_some() || !entry.is_started).then(|| Item::of(entry, run))
        };
        let items = queue.entries()?.all.iter().filter_map(item).collect();
        Ok(QueueStatus { items, night: queue.night()?, is_running: queue.is_running(), repository })
    }

    /// The queue as it is shown beside `runs`. One that cannot be read must not hide those, and
    /// `queue list` says what is wrong with it.
    pub fn queue_news(&self, runs: &[Listed]) -> Option<QueueStatus> {
        self.queue_status(runs).ok().filter(QueueStatus::is_news)
    }
}

impl KnownRepositories {
    pub fn queue_news(&self, runs: &[Listed]) -> Result<Vec<QueueStatus>, Error> {
        Ok(self.stores()?.iter().filter_map(|store| store.queue_news(runs)).collect())
    }
}
