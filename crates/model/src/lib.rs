//! The types that munjigi's crates share. Internal: nothing here is a stable interface.

mod id;
mod language;
mod path;
pub mod text;

pub use id::{CheckId, Hash, ObjectId, QuestionId, RequirementId, RunId, SliceId, StepKey};
pub use language::Language;
pub use path::{PathError, RepoPath};
