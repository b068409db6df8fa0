//! Starts a confined child under a supervisor that ends its whole process tree. Internal: not a
//! stable interface.

mod capture;
mod child;
mod confine;
mod descendants;
mod launch;
mod probe;

pub mod supervisor;

pub use capture::Capture;
pub use child::{Child, Output, Stream, Supervisors};
pub use confine::{MECHANISM, Rules};
pub use launch::Launch;
pub use probe::probe;
