//! The guard for a person's own agent chat: its hook, its tasks and its installation. Internal: not
//! a stable interface.
//!
//! Start at `hook`. It turns a tool call into demands (`demand`), and judges each (`decide`) by
//! the approvals in the chat's log (`approval`), which come from the person's messages (`reply`).

mod activity;
mod approval;
mod changes;
mod chat;
mod checkout;
mod decide;
mod demand;
mod disposable;
mod error;
mod files;
pub mod hook;
pub mod install;
mod layout;
mod messages;
mod questions;
mod relay;
pub mod reply;
mod settings;
mod tasks;
mod wording;

pub use activity::Sensor;
pub use approval::{Approval, Channel, Closing, Documents, Event, Grant, Question, Scope, Turns};
pub use checkout::{Checkout, Guard, Machine};
pub use decide::{Decision, Next, Verdict};
pub use demand::{Call, Demand, Subject, demands};
pub use error::Error;
pub use layout::{Layout, RealPath, Zone, ZonedPath};
pub use munjigi_agents::STEP_VARIABLE;
pub use munjigi_agents::hook::{Host, is_agents_command};
pub use questions::{OpenQuestion, QUESTION_PREFIX};
pub use relay::{LookUp, Relay, RunAnswer, TICKET_VARIABLE};
pub use settings::{Gates, Level, Profile, Rule, Sensors, Settings};
pub use tasks::{Gate, Part, Pass, Request, SeenCommand, Submitted, Task, TaskKind};
pub use wording::task_status;
