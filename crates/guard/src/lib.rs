//! The guard for a person's own agent chat: its hook, its tasks and its installation. Internal: not
//! a stable interface.

mod activity;
mod chat;
mod error;
mod files;
pub mod hook;
pub mod install;
mod messages;
mod questions;
mod relay;
mod site;
mod tasks;
mod wording;

pub use activity::Sensor;
pub use error::Error;
pub use munjigi_agents::STEP_VARIABLE;
pub use munjigi_agents::hook::{Host, is_agents_command};
pub use munjigi_policy::QUESTION_PREFIX;
pub use questions::OpenQuestion;
pub use relay::{LookUp, TICKET_VARIABLE};
pub use site::{Guard, Machine, Site};
pub use tasks::{Request, Submitted};
pub use wording::standing;
