//! What each finished run has taught, kept beside its log so that no later run reads them all.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;
use munjigi_protocol::{Lesson, Recap, RunId};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::harvest::brief;
use crate::store::{names_in, read_json, write_whole};
use crate::{Error, RunDir, State, Store, Summary};

const FILE_NAME: &str = "taught.json";
const FILES: usize = 12;

/// A projection of the log: one that is missing or damaged is made again.
#[derive(Serialize, Deserialize)]
pub(super) struct Taught {
    pub(super) run: RunId,
    pub(super) ended: Timestamp,
    /// `None` for a run that set out to change nothing.
    pub(super) recap: Option<Recap>,
    pub(super) lessons: Vec<Lesson>,
    facet_files: BTreeSet<PathBuf>,
}

impl Taught {
    fn of(summary: &Summary) -> Self {
        let harvest = &summary.harvest;
        let words = harvest.title.iter().map(String::as_str).chain(summary.job.task.request());
        let recap = (!harvest.files.is_empty()).then(|| Recap {
            about: brief(&Vec::from_iter(words).join(": ")),
            files: harvest.files.iter().take(FILES).map(|file| brief(file)).collect(),
            is_done: summary.state() == State::Done,
        });
        Self {
            run: summary.run.id.clone(),
            ended: summary.updated,
            recap,
            lessons: harvest.lessons().cloned().collect(),
            facet_files: harvest.facet_files.clone(),
        }
    }
}

impl RunDir {
    pub(crate) fn archive(&self, summary: &Summary) {
        let _ = fs::write(self.dir.join(FILE_NAME), json!(Taught::of(summary)).to_string());
    }

    fn taught(&self) -> Option<Taught> {
        read_json(&self.dir.join(FILE_NAME)).or_else(|| {
            let summary = self.summary().ok().filter(|summary| summary.ending.is_some())?;
            self.archive(&summary);
            Some(Taught::of(&summary))
        })
    }
}

impl Store {
    /// What each ended run has taught, newest first.
    pub(super) fn taught(&self) -> Vec<Taught> {
        let (runs, folder) = (self.all().unwrap_or_default(), self.kept_lessons());
        let mut all = Vec::from_iter(runs.iter().filter_map(RunDir::taught));
        let names = names_in(&folder).unwrap_or_default();
        let kept = names.iter().filter_map(|name| read_json::<Taught>(&folder.join(name)));
        all.extend(kept.filter(|it| !self.run(&it.run).dir.exists()));
        all.sort_by_key(|taught| std::cmp::Reverse(taught.ended));
        all
    }

    /// Copies what `run` has taught out of its folder, which is about to be deleted.
    pub(crate) fn keep_lessons(&self, run: &RunDir) -> Result<(), Error> {
        let file = self.kept_lessons().join(format!("{}.json", run.id));
        run.taught().map_or(Ok(()), |taught| write_whole(&file, &json!(taught).to_string()))
    }

    fn kept_lessons(&self) -> PathBuf {
        self.repository.common_dir.join("munjigi/taught")
    }

    /// When a run last used each facet's file.
    pub fn facets_used(&self) -> BTreeMap<PathBuf, Timestamp> {
        let oldest_first = self.taught().into_iter().rev();
        oldest_first
            .flat_map(|it| it.facet_files.into_iter().map(move |file| (file, it.ended)))
            .collect()
    }
}
