//! Code spans and comment openers within one line.

use std::cell::OnceCell;

/// A line, with its backtick runs indexed so that finding a span's end never rescans it.
pub(crate) struct Inline<'a> {
    text: &'a str,
    /// The length and start of each run, sorted. Most lines never need it.
    runs: OnceCell<Vec<(usize, usize)>>,
}

impl<'a> Inline<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, runs: OnceCell::new() }
    }

    /// The code and the end of the span that starts at `start`, if one does.
    pub(crate) fn code_span(&self, start: usize) -> Option<(&'a str, usize)> {
        let length = Some(self.backticks(start)).filter(|&length| length > 0)?;
        let runs = self.runs.get_or_init(|| self.index());
        let next = runs.partition_point(|&run| run < (length, start + length));
        let &(_, close) = runs.get(next).filter(|run| run.0 == length)?;
        let code = &self.text[start + length..close];
        let unpadded = code.strip_prefix(' ').and_then(|code| code.strip_suffix(' '));
        Some((unpadded.unwrap_or(code), close + length))
    }

    /// Where `needle` next starts, outside code spans and not after a backslash.
    pub(crate) fn find(&self, needle: &str, from: usize) -> Option<usize> {
        if !self.text[from..].contains(needle) {
            return None;
        }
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

    fn index(&self) -> Vec<(usize, usize)> {
        let (mut runs, mut at) = (Vec::new(), 0);
        while let Some(gap) = self.text[at..].find('`') {
            let length = self.backticks(at + gap);
            runs.push((length, at + gap));
            at += gap + length;
        }
        runs.sort_unstable();
        runs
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
