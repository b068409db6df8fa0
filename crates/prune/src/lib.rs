//! Finds what is stale in a folder of instructions for agents, and keeps or deletes it as the
//! person says. Internal: not a stable interface.
//!
//! Start at `inventory`. A false alarm costs more than a miss, so whatever cannot be told from the
//! files is not reported.

mod chats;
mod error;
mod finding;
mod folder;
mod history;
mod hooks;
mod inventory;
mod keep;
mod layout;
mod references;
mod search;
mod size;
mod target;
#[cfg(test)]
mod tests;
mod trash;
mod unused;

pub use self::error::Error;
pub use self::finding::{Finding, Problem};
pub use self::inventory::{Inventory, Sources};
pub use self::keep::{KEEP_FILE, KeepList, KeepReason};
pub use self::target::Target;
pub use self::trash::Trash;
