//! Every run in a few facts, without reading every log.
//!
//! The index is only a cache. An entry counts while its log is the very file that it was made from,
//! and whether a process drives the run is asked afresh each time. So nothing has to keep the index
//! up to date, and no crash or other release can leave it wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use munjigi_durable::Lock;
use munjigi_protocol::{BuildId, Ending, QuestionId, Reach, RunId, Shipment, Stage, Task};
use munjigi_text::{one_line, shorten};
use serde::{Deserialize, Serialize};

use crate::engine::this_build;
use crate::known::address;
use crate::store::{read_json, write_whole};
use crate::{Error, Spending, State, Store, Summary};

const REQUEST_CHARS: usize = 200;

/// One run among others.
pub struct Listed {
    pub run: RunId,
    /// The root of a checkout of its repository.
    pub repository: PathBuf,
    /// The path of its page in the web app.
    pub address: String,
    /// An error if its log cannot be read.
    pub overview: Result<Overview, Error>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Overview {
    pub state: State,
    /// The start of the person's words, or else the design's title or file, in one line.
    pub request: String,
    pub branch: String,
    pub stage: Option<Stage>,
    /// The address of the pull request, while the run does nothing but wait for GitHub.
    pub awaited: Option<String>,
    pub is_fix: bool,
    pub is_undone: bool,
    pub started: Timestamp,
    pub updated: Timestamp,
    pub spending: Spending,
    /// The open questions, each with its kind.
    pub questions: Vec<(QuestionId, String)>,
    /// The issue that the run is to settle.
    pub issue: Option<u64>,
    /// How far the change of a run that is done has gone, if it was committed.
    pub reached: Option<Reach>,
    pub pull_requests: Vec<String>,
    /// When its agent's rate limit ends, if that is what it waits for.
    pub parked_until: Option<Timestamp>,
}

/// The groups in which runs are listed, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Nothing happens until the person answers or resumes it.
    NeedsPerson,
    Running,
    Rest,
}

#[derive(Serialize, Deserialize)]
struct Index {
    /// Another build may make other facts of the same log.
    build: BuildId,
    runs: BTreeMap<RunId, (Stamp, Overview)>,
}

/// Differs whenever a file has been written to or replaced.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    inode: u64,
    length: u64,
    changed: (i64, i64),
}

impl Stamp {
    pub(crate) fn of_log_in(dir: &Path) -> Option<Self> {
        Self::of(&dir.join(munjigi_durable::FILE_NAME))
    }

    pub(crate) fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        let changed = (file.ctime(), file.ctime_nsec());
        Some(Self { inode: file.ino(), length: file.len(), changed })
    }
}

impl Overview {
    /// The run as it stands if no process drives it.
    pub(crate) fn of(summary: &Summary) -> Self {
        let title = summary.harvest.title.clone();
        let request = match &summary.job.task {
            Task::Build { file } | Task::Audit { file } => {
                title.unwrap_or_else(|| file.display().to_string())
            }
            Task::Review(inspection) => inspection.description.clone(),
            task => task.request().unwrap_or_default().to_owned(),
        };
        let shipments = summary.shipments();
        let reached = match summary.ending {
            Some(Ending::Landed { .. }) => Some(Reach::Commit),
            Some(Ending::Kept { .. }) => Some(Reach::Branch),
            _ => shipments.iter().map(reach_of).min(),
        };
        let questions =
            summary.open_questions().map(|it| (it.id.clone(), it.question.topic.kind().to_owned()));
        Self {
            state: if summary.state() == State::Running {
                State::Interrupted
            } else {
                summary.state()
            },
            request: title_of(&request),
            questions: questions.collect(),
            awaited: summary.last_awaited().map(String::from),
            issue: summary.job.route.issue.filter(|_| summary.job.task.builds()),
            reached,
            pull_requests: shipments.iter().filter_map(|it| it.pull_request.clone()).collect(),
            parked_until: summary.parked.as_ref().map(|(_, until)| *until),
            branch: summary.job.branch.clone(),
            stage: summary.stage.clone(),
            is_undone: !summary.undone.is_empty(),
            is_fix: summary.outline.is_fix,
            started: summary.started,
            updated: summary.updated,
            spending: summary.spending,
        }
    }

    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.state, State::Done | State::Failed | State::Aborted)
    }
}

/// The first paragraph of `request`, in one line.
pub(crate) fn title_of(request: &str) -> String {
    shorten(&one_line(request.trim().split("\n\n").next().unwrap_or_default()), REQUEST_CHARS)
}

fn reach_of(shipment: &Shipment) -> Reach {
    match shipment {
        Shipment { is_merged: true, .. } => Reach::Merge,
        Shipment { pull_request: Some(_), .. } => Reach::PullRequest,
        Shipment { pushed_to: Some(_), .. } => Reach::Push,
        Shipment { is_landed: true, .. } => Reach::Commit,
        _ => Reach::Branch,
    }
}

impl Listed {
    pub fn urgency(&self) -> Urgency {
        match self.overview.as_ref().map(|it| it.state) {
            Ok(State::Waiting | State::Interrupted) => Urgency::NeedsPerson,
            Ok(State::Running) => Urgency::Running,
            _ => Urgency::Rest,
        }
    }

    /// A run whose log cannot be read is not known to have finished.
    pub fn is_unfinished(&self) -> bool {
        !self.overview.as_ref().is_ok_and(Overview::has_ended)
    }
}

/// Puts the most urgent runs first, and among those the newest.
pub(crate) fn sort(runs: &mut [Listed]) {
    let started = |run: &Listed| run.overview.as_ref().map_or(Timestamp::MAX, |it| it.started);
    runs.sort_by_key(|run| (run.urgency(), Reverse(started(run))));
}

impl Store {
    /// The repository's runs, the most urgent first. Only logs that have changed are read.
    pub fn list(&self) -> Result<Vec<Listed>, Error> {
        let file = self.repository.common_dir.join("munjigi/index.json");
        let stored = read_json::<Index>(&file).filter(|index| index.build == this_build());
        let mut known = stored.map(|index| index.runs).unwrap_or_default();
        let mut index = Index { build: this_build(), runs: BTreeMap::new() };
        let (id, mut listed, mut has_news) = (self.id(), Vec::new(), false);
        for run in self.ids()? {
            let (dir, entry) = (self.folder_of(&run), known.remove(&run));
            let is_current = |(stamp, _): &(Stamp, _)| Some(*stamp) == Stamp::of_log_in(&dir);
            let is_over = entry.as_ref().is_some_and(|it| it.1.has_ended() && is_current(it));
            // Asked before the log is looked at: a run that ends in between would look interrupted.
            let is_live = !is_over && Lock::is_held(&dir);
            let (stamp, mut overview) = match entry.filter(|it| is_over || is_current(it)) {
                Some((stamp, overview)) => (Some(stamp), Ok(overview)),
                None => {
                    let stamp = Stamp::of_log_in(&dir);
                    let overview = self.run(&run).summary().map(|it| Overview::of(&it));
                    // The entry of a run that is being driven is soon out of date again.
                    has_news |= overview.is_ok() && !is_live;
                    (stamp, overview)
                }
            };
            if let (Some(stamp), Ok(overview)) = (stamp, &mut overview) {
                index.runs.insert(run.clone(), (stamp, overview.clone()));
                overview.awaited.take_if(|_| !is_live);
                if is_live && overview.state == State::Interrupted {
                    overview.state = State::Running;
                }
            }
            let (repository, address) = (self.repository.root.clone(), address(&id, &run));
            listed.push(Listed { run, repository, address, overview });
        }
        if has_news || !known.is_empty() {
            // Where the index cannot be written, the logs are read again next time.
            let _ = serde_json::to_string(&index).map(|text| write_whole(&file, &text));
        }
        sort(&mut listed);
        Ok(listed)
    }
}
