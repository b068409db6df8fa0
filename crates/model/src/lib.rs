//! The types that munjigi's crates share. Internal: nothing here is a stable interface.

mod audit;
mod budget;
mod build;
mod choice;
pub mod config;
mod event;
mod id;
mod job;
mod language;
mod path;
mod permission;
mod question;
mod receipt;
mod remark;
mod shipping;
mod step;
mod team;
pub mod text;
mod verdict;

pub use audit::*;
pub use budget::*;
pub use build::*;
pub use choice::*;
pub use event::*;
pub use id::*;
pub use job::*;
pub use language::*;
pub use path::*;
pub use permission::*;
pub use question::*;
pub use receipt::*;
pub use remark::*;
pub use shipping::*;
pub use step::*;
pub use team::*;
pub use verdict::*;
