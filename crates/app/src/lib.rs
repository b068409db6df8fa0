//! Carries out the steps of a run, journals them and replays them. Internal: not a stable
//! interface.

mod activity;
pub mod attachments;
pub mod caller;
mod change;
mod checkpoint;
mod cleaning;
pub mod commands;
pub mod config;
mod control;

mod engine;
mod error;
mod failure;
pub mod folders;
mod formats;
mod inbox;
mod index;
pub mod input;
mod keys;
mod known;
mod learning;
mod outline;
mod ownership;

mod progress;
pub mod queue;

pub mod reading;
mod receipt;

mod scrub;
mod shown;

mod spending;
mod store;
mod summary;
mod timeline;

mod trial;
mod watcher;
mod workers;

pub use munjigi_agents::{Ready, is_older, transcript};
pub use munjigi_durable::{Error as LogError, Record};
pub use munjigi_flow::{Halt, gist};
pub use munjigi_git::forge::{Destination, Forge, ForgeError, PullRequest};
pub use munjigi_git::{
    Error as GitError, LOCATION_VARIABLES as GIT_LOCATION_VARIABLES, Repository, Viewer,
};
pub use munjigi_sandbox::supervisor;
pub use munjigi_worker::{
    Error as WorkerError, ReadyAgents, ShownTree, WritePolicy, permission_server, project_of,
};

pub use change::RepoChange;
pub use checkpoint::{Point, PointKind};
pub use cleaning::{Cleaned, SWEEP_ARGUMENT, sweep};
pub use commands::App;
pub use control::{Admitted, Arrival};
pub use engine::{Engine, Frontend, Host, Stop};
pub use error::Error;
pub use failure::{DesignPurpose, Failure, Warn, Warning};
pub use formats::LOG_FORMAT;
pub use index::{Listed, Overview, Urgency};
pub use keys::scrubber;
pub use known::KnownRepositories;
pub use learning::{Case, Harvest, ProposedRule, Settled};
pub use outline::Outline;
pub use progress::SliceProgress;
pub use receipt::Verification;
pub use scrub::mask_job;
pub use shown::{Difference, Shown, Stale};
pub use spending::Spending;
pub use store::{RunDir, Store};
pub use summary::{Asked, State, Summary};
pub use timeline::{TimedStep, timeline};
pub use trial::Tried;
pub use watcher::{Changes, Watcher};
pub use workers::{WORK_ARGUMENT, WorkersError, serve};
