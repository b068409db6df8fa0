//! The person's repository, through the `git` and `gh` programs. Internal: not a stable interface.

mod batch;
mod branches;
mod error;
mod file_pairs;
pub mod forge;
mod known_diffs;
mod land;
mod leaks;
mod lines;
mod merge;
mod metadata;
mod notes;
mod objects;
mod patch;
mod pins;
mod program;
mod range;
mod remotes;
mod repository;
mod transport;
mod uncommitted;
mod undo;
mod viewing;

pub use error::Error;
pub use file_pairs::{Content, Edit, FilePair, Version};
pub use metadata::{Ref, Scope, Setting, split_key};
pub use objects::RawChange;
pub use pins::Pin;
pub use program::*;
pub use repository::Repository;
pub use transport::Transport;
pub use undo::{Delivered, MadeChange, UndoPlan};
pub use viewing::Viewer;
