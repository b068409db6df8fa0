//! Code spans and comment openers within one line.

use std::collections::BTreeSet;

/// A line, with its backtick runs indexed so that finding a span's end never rescans it.
pub(crate) struct Inline<'a> {
    text: &'a str,
    /// The length and start of each run.
    runs: BTreeSet<(usize, usize)>,
}

impl<'a> Inline<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut runs = BTreeSet::new();
        let mut at = 0;
        for run in text.as_bytes().chunk_by(|a, b| a == b) {
            if run[0] == b'`' {
                runs.insert((run.len(), at));
            }
            at += run.len();
        }
        Self { text, runs }
    }

    /// The code and the end of the span that starts at `start`.
    pub(crate) fn code_span(&self, start: usize) -> Option<(&'a str, usize)> {
        let length = self.backticks(start);
        let &(_, close) = self.runs.range((length, start + length)..(length + 1, 0)).next()?;
        let code = &self.text[start + length..close];
        let unpadded = code.strip_prefix(' ').and_then(|code| code.strip_suffix(' '));
        Some((unpadded.unwrap_or(code), close + length))
    }

    /// Where `needle` next starts, outside code spans and not after a backslash.
    pub(crate) fn find(&self, needle: &str, from: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut at = from;
        while at < bytes.len() {
            at = match bytes[at] {
                b'\\' => at + 2,
                b'`' => self.code_span(at).map_or(at + self.backticks(at), |(_, end)| end),
                _ if bytes[at..].starts_with(needle.as_bytes()) => return Some(at),
                _ => at + 1,
            };
        }
        None
    }

    fn backticks(&self, start: usize) -> usize {
        self.text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'`').count()
    }
}

/// The code of the span that `text` starts with, and what follows the span.
pub(crate) fn leading_code_span(text: &str) -> Option<(&str, &str)> {
    let (code, end) = Inline::new(text).code_span(0)?;
    Some((code, &text[end..]))
}

/// `code`, which is one line with no space at either end, as a code span.
pub(crate) fn code_span(code: &str) -> String {
    let marker = "`".repeat(longest_backtick_run(code) + 1);
    let pad = if marker.len() > 1 { " " } else { "" };
    format!("{marker}{pad}{code}{pad}{marker}")
}

pub(crate) fn fenced(info: &str, code: &str) -> String {
    let marker = "`".repeat(longest_backtick_run(code).max(2) + 1);
    format!("{marker}{info}\n{code}\n{marker}")
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
