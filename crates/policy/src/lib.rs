//! Reading what an agent is about to do, and what a person has asked for.
//!
//! This crate is internal to munjigi and its interface may change in any release. It runs
//! nothing, and only [`resolve`] looks at the file system.

mod capability;
mod chat;
mod programs;
mod resolve;
mod secret;
mod shell;
mod wildcard;

pub use capability::{Capability, UnknownCapability};
pub use chat::{
    asks_for_handoff, asks_in_prose, claims_completion, requested, short_answer, withdrawn,
};
pub use programs::{Operands, Programs, Row};
pub use resolve::{Resolved, resolve};
pub use secret::is_secret;
pub use shell::{Analysis, Need, analyse};
