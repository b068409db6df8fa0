//! What a command prints when it ends, and its exit code.

use std::io::{self, Write};
use std::process::ExitCode;

use console::{Style, StyledObject};
use munjigi_protocol::spell_out_reasons;
use munjigi_text::printable;
use munjigi_views::{Explain, Explanation, Messages, View, say};

use crate::context::Context;

/// An error stays data until `main` has it explained, in the language that the command came to.
pub(crate) type Result<T = View> = std::result::Result<T, Box<dyn Explain>>;

pub(crate) fn print(
    View { text, mut json, exit, note, error }: View,
    context: &Context,
) -> ExitCode {
    let text = if context.json && !json.is_null() {
        spell_out_reasons(&mut json);
        json.to_string()
    } else {
        printable(text.trim_end())
    };
    // A reader that has gone away, as `head` does, is no reason to fail.
    if !text.is_empty() {
        let _ = writeln!(io::stdout(), "{text}");
    }
    note.inspect(|note| warn(note, context.words()));
    if let Some(Explanation { message, hints, .. }) = error {
        let (error, hint) = (Style::new().red().bold(), Style::new().cyan());
        prefixed(error.apply_to(say!(context.words(), "prefix-error")), &message);
        for text in hints {
            prefixed(hint.apply_to(say!(context.words(), "prefix-hint")), &text);
        }
    }
    ExitCode::from(exit as u8)
}

pub(crate) fn warn(message: &str, words: Messages) {
    prefixed(Style::new().yellow().apply_to(say!(words, "prefix-note")), message);
}

fn prefixed(prefix: StyledObject<String>, text: &str) {
    to_stderr(&format!("{} {}", prefix.for_stderr(), printable(text)));
}

/// `line` must be printable already.
pub(crate) fn to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
