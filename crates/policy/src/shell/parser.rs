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

fn is_in_sum(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b" _$+-*/%".contains(&byte)
}
