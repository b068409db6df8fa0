//! What an engine and a worker tell each other. Both have the same build, so these types may change
//! freely.

use std::collections::BTreeMap;

use jiff::Timestamp;
use munjigi_protocol::step::{RunCheck, Work, Workspace};
use munjigi_protocol::{
    CommandResult, Commit, Hash, Limitation, ObjectId, Outcome, Reason, Relocked, RepoPath,
};
use munjigi_worker::{Amounts, CommandOutputs, Order};
use serde::{Deserialize, Serialize};

use super::parcel::Parcel;
use crate::spending::TurnLimits;

/// What a worker is asked to do.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    /// The parcel holds a [`Brief`].
    Step { source: Source, parcel: Parcel },
    /// The run has ended, so its trees may serve another.
    Release(Source),
}

/// What a worker answers to a step. The parcel holds a [`Report`].
pub(crate) type Answer = Result<Parcel, Fault>;

/// A run's repository, as far as a worker needs it to make a checkout of its own.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub(crate) remote: String,
    /// Names the run in this repository, among all runs of all people.
    pub(crate) scope: String,
    /// Differs for each process that drives the run. The refs may have been cleared between two.
    pub(crate) opened: Timestamp,
    /// The name of the checkout's folder, which some tools take for the project's.
    pub(crate) name: String,
    pub(crate) branch: String,
    pub(crate) base: ObjectId,
    pub(crate) refs: Vec<(String, ObjectId)>,
    /// Those that the person has checked out, each before the ones inside it.
    pub(crate) submodules: Vec<(RepoPath, ObjectId)>,
    /// The files of `project.copy`. A worker has its own copies.
    pub(crate) copy: Vec<RepoPath>,
}

impl Source {
    /// What a checkout is made from, less its submodules.
    pub(crate) fn objects(&self) -> Vec<ObjectId> {
        self.refs.iter().map(|(_, id)| id).chain([&self.base]).cloned().collect()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Brief {
    pub(crate) order: Order,
    /// The checks to go on with, for as long as each is quick and goes as expected.
    pub(crate) following: Vec<RunCheck>,
    pub(crate) agent: WantedAgent,
    /// The worker that has the conversation which the turn would continue.
    pub(crate) conversation_on: Option<String>,
    pub(crate) limits: TurnLimits,
    /// The blob with the files that the prompt lists.
    pub(crate) facet_files: Option<Hash>,
    /// What commands have left in their trees on any worker.
    pub(crate) command_outputs: CommandOutputs,
}

impl Brief {
    /// The commits that its steps start from, or `None` if it is no work for another machine.
    pub(crate) fn commits(&self) -> Option<Vec<&Commit>> {
        let of_following = self.following.iter().flat_map(|check| [&check.base, &check.commit]);
        Some(commits_of(&self.order.work)?.into_iter().chain(of_following).collect())
    }
}

/// What the run's configuration says of a turn's agent. The program is the worker's own.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct WantedAgent {
    pub(crate) name: Option<String>,
    /// Whether the person chose it for this role. Otherwise a worker that lacks it takes its own.
    pub(crate) is_required: bool,
    pub(crate) model: Option<String>,
    pub(crate) effort: Option<String>,
}

/// All that a step has told so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) is_unconfined: bool,
    pub(crate) activity: Option<Reason>,
    /// `None` until an agent is at work.
    pub(crate) used: Option<Amounts>,
    /// Each refused tool call, with the reason.
    pub(crate) denials: Vec<(String, Reason)>,
    pub(crate) limitations: Vec<(String, Limitation)>,
    /// A settings file of the worker's agent program, which changed during the turn.
    pub(crate) changed_settings: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) progress: Progress,
    /// `None` if the step was stopped before it had one.
    pub(crate) outcome: Result<Option<Outcome>, Fault>,
    /// The outcomes of the [`Brief::following`] checks that have run, by the hash of each request.
    pub(crate) following: BTreeMap<Hash, Outcome>,
    /// Empty unless the worker has learnt of more.
    pub(crate) command_outputs: CommandOutputs,
}

/// Why a worker could not carry a step out.
#[derive(Serialize, Deserialize)]
pub(crate) struct Fault {
    pub(crate) problem: Reason,
    pub(crate) remedy: Option<Reason>,
}

impl<E: Into<Reason>> From<E> for Fault {
    fn from(problem: E) -> Self {
        Self { problem: problem.into(), remedy: None }
    }
}

/// The commits that `work` starts from, or `None` if it is no work for another machine.
///
/// The commit hooks and an Apply are the person's own tools and act in their name, so they stay.
pub(crate) fn commits_of(work: &Work) -> Option<Vec<&Commit>> {
    Some(match work {
        Work::Turn(turn) => match &turn.workspace {
            Workspace::Empty => Vec::new(),
            Workspace::Read(commit)
            | Workspace::Throwaway(commit)
            | Workspace::Write { start: commit, .. } => vec![commit],
        },
        Work::RunCheck(check) => vec![&check.base, &check.commit],
        Work::SetUp(it) => vec![&it.commit],
        Work::RunRecipe(it) => vec![&it.commit],
        Work::Relock(it) => vec![&it.commit],
        _ => return None,
    })
}

/// The names of the blobs in the outcome of such work.
pub(crate) fn blobs_of(outcome: &mut Outcome) -> Vec<&mut Hash> {
    match outcome {
        Outcome::Turn(turn) => vec![&mut turn.prompt, &mut turn.transcript],
        Outcome::RunCheck(result)
        | Outcome::SetUp(result)
        | Outcome::RunRecipe(result)
        | Outcome::Relock(Relocked { result, .. }) => {
            let CommandResult { output, tests, .. } = result;
            tests.iter_mut().map(|it| &mut it.results).chain([output]).collect()
        }
        _ => Vec::new(),
    }
}
