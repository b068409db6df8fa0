//! What an agent's call would do, whether a role may do it, and which text holds a secret.
//!
//! This crate is internal to munjigi and its interface may change in any release. It runs and
//! writes nothing, and looks at the file system only to learn what a path means.

mod capability;
mod commands;
mod content;
mod inert;
mod lane;
mod leak;
mod programs;
mod refusal;
mod resolve;
mod role;
mod secret_files;
mod secret_names;
mod shell;
pub mod wildcard;

pub use capability::Capability;
pub use commands::{MunjigiCommand, agent_prompts, is_git};
pub use content::Content;
pub use inert::{inert_comment, inert_json, inert_message, inert_words, without_closing};
pub use lane::{CI_SETTINGS, breach, decides_checks, decides_ci, names_file};
pub use leak::{
    Found, MASK, PRIVATE_KEY_BYTES, Scrubber, Search, SecretKind, secret_in, settings_in,
    settings_in_json,
};
pub use programs::{Operands, Row, ToolRules, failed_examples, program_name};
pub use refusal::Refusal;
pub use resolve::{Resolved, resolve};
pub use role::{RolePolicy, Tracking};
pub use secret_files::is_secret;
pub use secret_names::is_secret_name;
pub use shell::{Analysis, Need, Opaque, Staging, analyse, quoted};
