//! Carries out a step: trees, turns, checks and confinement. Internal: not a stable interface.
//!
//! A [`Worker`] is given an [`Order`] and a repository that has the commits which the order names.
//! It knows neither the process nor the run's log. It blocks while it works, and carries out any
//! number of orders at once, each on the thread of its caller.

mod caller;
mod check;
mod child;
mod command;
mod error;
mod execution;
mod files;
mod mix;
mod order;
mod project;
mod publish;
mod tree;
mod turn;
mod warm;
mod worker;
mod workspace;

pub use caller::{Amounts, Caller, Report};
pub use check::surroundings::remove_copied_files;
pub use child::write_policy::{WritePolicy, confinement, may_be_written};
pub use command::hooks::commit_hooks;
pub use error::Error;
use execution::Execution;
pub use files::{expanded, real, remove};
pub use order::{Order, Terms};
pub use project::project_of;
pub use tree::CommandOutputs;
pub use turn::listen::cut_short;
pub use turn::permission_server;
pub use turn::readiness::ReadyAgents;
pub use warm::{Freed, WarmTrees};
pub use worker::{Machine, Withheld, Worker};
pub use workspace::HandedOver;
pub use workspace::person::{Showing, ShownTree, edits_by_person, remove_copied_files_after_use};
pub use workspace::unsaved::{holds_unsaved_work, written_so_far};
