//! The types that munjigi's crates share. Internal: nothing here is a stable interface.

pub mod config;
mod event;
mod id;
mod job;
mod language;
mod path;
mod question;
mod step;
pub mod text;
mod verdict;

pub use event::*;
pub use id::*;
pub use job::*;
pub use language::*;
pub use path::*;
pub use question::*;
pub use step::*;
pub use verdict::*;
