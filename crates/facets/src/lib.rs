//! What agents are told: loading facets, composing prompts from them, and auditing folders of them.
//! Internal: not a stable interface.

pub mod audit;
mod builtin;
mod compose;
mod library;
mod load;
mod page;
mod prompt;
mod scope;
mod shelf;
mod templates;

pub use self::builtin::source as built_in_source;
pub use self::compose::{Composed, Occasion};
pub use self::library::{Library, Standing};
pub use self::load::{Fault, Found};
pub use self::page::{Flaw, Page};
pub use self::prompt::{Brief, Part, Prompt};
pub use self::scope::Scope;
pub use self::shelf::{OWN_FOLDER, Shelves};
