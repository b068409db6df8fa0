//! munjigi's design document: reading it, checking its rules and writing it. Does no I/O.
//! Internal: nothing here is a stable interface.
//!
//! Bytes become text, blocks (`markdown`), an outline and then a [`Design`] (`read`), on
//! which the rules that span entries run (`rules`). `render` goes the other way, and passes all
//! text through `escape`, so that nothing in it is read back as structure. `rewrite` changes
//! a document that exists.
//!
//! The types that derive `JsonSchema` are also parts of an architect's answer, so their doc comments
//! are sent to agents.

mod command;
mod design;
mod escape;
mod graph;
mod heading;
mod issues;
mod label;
mod markdown;
mod mistake;
mod problem;
mod prose;
mod read;
mod record;
mod render;
mod rewrite;
mod rules;
mod slice;
mod table;
mod ticket;
mod vocabulary;

pub use design::{Check, Design, Method, OtherSection, Requirement};
pub use mistake::{Hint, Mistake};
pub use problem::{Problem, Rule, Severity};
pub use prose::Prose;
pub use read::{Reading, decode, misplaced_sections, read, temporary_paths};
pub use record::{Claim, Record, Value};
pub use render::render;
pub use rewrite::rewrite;
pub use rules::MOST_FILES_WITHOUT_REASON;
pub use slice::{Apply, BlastRadius, Slice};
pub use table::render_table;
pub use ticket::{Contract, Split, Ticket};
pub use vocabulary::phrases::{Phrases, expects_success, hedge, is_security_heading};
pub use vocabulary::{Applier, Before, Cutpoint, Field, ReviewPolicy, Section, Stage, Term};
