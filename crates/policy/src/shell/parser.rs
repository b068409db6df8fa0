//! Running tree-sitter-bash on text that may be hostile.

use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

/// The tree of `script`, or nothing when it takes too much work.
pub(super) fn parse(script: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    let bytes = masked(script);
    // Work is counted rather than timed so that a line always gets the same answer.
    let mut rounds = 0;
    let mut progress = |_: &ParseState| {
        rounds += 1;
        if rounds > MAX_ROUNDS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let mut served = 0;
    let mut input = |at: usize, _| {
        let rest = bytes.get(at..).filter(|_| served < MAX_BYTES_SCANNED).unwrap_or_default();
        let chunk = &rest[..rest.len().min(CHUNK)];
        served += chunk.len();
        chunk
    };
    let tree = parser.parse_with_options(&mut input, None, Some(options));
    tree.filter(|_| served < MAX_BYTES_SCANNED)
}

/// A round is a hundred parser operations.
const MAX_ROUNDS: usize = 500;
/// Error recovery scans the same text again and again, which the rounds do not count.
const MAX_BYTES_SCANNED: usize = 8 << 20;
const CHUNK: usize = 256;

/// `script` with what the grammar mishandles replaced, byte for byte. Words are always taken
/// from the original.
fn masked(script: &str) -> Vec<u8> {
    // The scanner passes any code point to `isdigit`, which reads out of bounds.
    let ascii = |byte: u8| if byte.is_ascii() { byte } else { b'g' + byte % 20 };
    let mut bytes: Vec<u8> = script.bytes().map(ascii).collect();
    for (at, _) in script.match_indices("\n\\") {
        // A line that starts with a backslash would be joined to the one before it.
        match bytes.get(at + 2) {
            Some(b'\n') if !script[..at].ends_with('\\') => bytes[at + 1..at + 3].fill(b' '),
            Some(b'\n' | b'\'') | None => {}
            Some(_) => bytes[at + 1..at + 3].fill(b'_'),
        }
    }
    for at in 0..bytes.len().saturating_sub(1) {
        // A `$` that begins no expansion is plain text to bash, and an error to the grammar.
        let is_process_id = at > 0 && bytes[at - 1] == b'$';
        if bytes[at] == b'$' && !is_process_id && b".,/:=+%^~]|&;<>)\\".contains(&bytes[at + 1]) {
            bytes[at] = b'_';
        }
    }
    if let Some(start) = script.find("<<") {
        mask_false_ends(script, &mut bytes);
        // Arithmetic in a here-document is a syntax error to the grammar. Plain sums run nothing.
        for (at, _) in script[start..].match_indices("$((") {
            let inside = &bytes[start + at + 3..];
            let length = inside.iter().take_while(|&&byte| is_in_sum(byte)).count();
            if inside[length..].starts_with(b"))") {
                bytes[start + at + 1..start + at + length + 5].fill(b'_');
            }
        }
    }
    bytes
}

/// The grammar ends a here-document at a line that only begins with its delimiter. Bash does not.
fn mask_false_ends(script: &str, bytes: &mut [u8]) {
    let (mut open, mut end): (Option<(&str, bool)>, _) = (None, 0);
    for line in script.split('\n') {
        end += line.len();
        let (text, without_tabs) = (line.trim_start(), line.trim_start_matches('\t'));
        match open {
            None => open = here_document_of(line),
            Some((delimiter, strips_tabs))
                if line == delimiter || strips_tabs && without_tabs == delimiter =>
            {
                open = None
            }
            // In `$(…)` the delimiter may be followed by the closing parenthesis.
            Some((delimiter, _)) => match text.strip_prefix(delimiter) {
                Some(rest) if rest.starts_with(')') => open = None,
                Some(_) => {
                    bytes[end - text.len()] = if text.starts_with('_') { b'x' } else { b'_' }
                }
                None => {}
            },
        }
        end += 1;
    }
}

/// The delimiter of the here-document that `line` opens, and whether tabs may stand before it.
fn here_document_of(line: &str) -> Option<(&str, bool)> {
    let (_, rest) = line.split_once("<<")?;
    let word = rest.trim_start_matches(['-', ' ', '\'', '"', '\\']);
    let delimiter = word.split([' ', '\t', '\'', '"', ';', '|', '&', '<', '>', ')']).next()?;
    delimiter
        .starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        .then_some((delimiter, rest.starts_with('-')))
}

fn is_in_sum(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b" _$+-*/%".contains(&byte)
}
