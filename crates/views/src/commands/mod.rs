//! What each command reports when it is done, as text and as JSON.

pub mod facets;
pub mod guard;
pub mod learn;
pub mod lint;
pub mod list;
pub mod look;
pub mod prune;
pub mod queue;
pub mod rewind;
pub mod runs;
pub mod setup;
pub mod verify;

use serde_json::{Value, json};

use crate::Explanation;

/// How a command ended. Each value is its exit code.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Exit {
    #[default]
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Waiting = 3,
    Interrupted = 130,
}

/// The default is empty, for a command that has printed its own protocol.
#[derive(Default)]
pub struct View {
    pub text: String,
    /// The same facts for scripts. Its keys are stable, and the same in every language.
    pub json: Value,
    pub exit: Exit,
    /// A remark that follows the text, and is no part of it.
    pub note: Option<String>,
    pub error: Option<Explanation>,
}

impl View {
    pub fn new(text: impl Into<String>, json: Value) -> Self {
        Self { text: text.into(), json, ..Self::default() }
    }

    pub fn of_error(error: Explanation) -> Self {
        let exit = if error.is_bad_input { Exit::BadInput } else { Exit::Failed };
        let json = json!({"error": error.message, "hints": error.hints});
        Self { json, exit, error: Some(error), ..Self::default() }
    }

    fn of_lines(lines: &[String], json: Value) -> Self {
        Self::new(lines.join("\n"), json)
    }

    /// The command fails unless it found all to be well.
    pub fn ok_if(self, is_ok: bool) -> Self {
        Self { exit: if is_ok { Exit::Done } else { Exit::Failed }, ..self }
    }
}
