//! The lines that `munjigi` and `munjigi-temporal` exchange. Internal: not a stable interface.
//!
//! Temporal's SDK is large, so it is in a program of its own, which carries orders and results
//! without reading them. Each pair of programs talks JSON, one value a line, over standard input
//! and output. The child ends when its input closes.
//!
//! ```text
//! munjigi ── Request ──▶ munjigi-temporal dispatch        the person's machine
//!         ◀── Update ──             │
//!                            Temporal server
//!                                   │
//! munjigi-temporal worker ── Request ──▶ munjigi __work   each worker
//!                         ◀── Reply ───
//! ```

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The most that an order, a progress report or a result may take as JSON. Temporal warns of
/// payloads from twice this size.
pub const PAYLOAD_BYTES: usize = 256 * 1024;

/// Names one step among those of all runs on a server.
pub type StepId = String;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// If a step of this id is under way or done, it is joined and not begun again. So a run that
    /// was killed gets the result that it has paid for.
    Start(Step),
    /// Asks the worker to cut the step short. It still answers, with what it has.
    Stop(StepId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub id: StepId,
    /// Only a worker of this build of munjigi may take it.
    pub build: String,
    /// The worker that has the slice's tree and conversation. It gets the step unless it has gone.
    pub worker: Option<String>,
    pub order: Value,
}

/// From `munjigi __work`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// The first line, once the worker's configuration has been read.
    Ready(WorkerId),
    /// Only the newest is sure to arrive, so each must hold all that the earlier ones did.
    Progress { id: StepId, progress: Value },
    /// A step that failed or was stopped has a result too.
    Done { id: StepId, result: Value },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkerId {
    /// It stays the same when the worker is started again, and no other worker has it.
    pub name: String,
    pub build: String,
}

/// From `munjigi-temporal dispatch`. Each step ends with one `Done` or `Failed`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Update {
    pub id: StepId,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// The server has the step, and will keep it whatever becomes of the dispatcher.
    Accepted,
    /// Every place on the workers is taken.
    Queued,
    Running {
        attempt: Attempt,
        progress: Option<Value>,
    },
    Done {
        attempt: Attempt,
        result: Value,
    },
    /// The step has no result, and may be started again under the same id.
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub worker: String,
    /// The workers that had begun this step and then fell silent. Each may have paid for a turn.
    /// The list only grows, even if the step fails and is started again under its id.
    pub lost: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    /// The server cannot be reached, or refuses. This holds what it or the connection said.
    Server(String),
    NoWorker,
    /// The only workers are these, which have other builds.
    OtherBuilds(Vec<WorkerId>),
    /// Each of these began the step and fell silent, and it is not tried again.
    Lost(Vec<String>),
    /// It was stopped before a worker had a result. These had begun it.
    Stopped(Vec<String>),
}
