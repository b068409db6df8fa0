//! Starts a child under a supervisor that ends its whole process tree. Internal: not a stable
//! interface.

mod capture;
mod child;
mod descendants;
pub mod supervisor;

pub use capture::Capture;
pub use child::{Child, Launch, Output, Stream, Supervisors};
