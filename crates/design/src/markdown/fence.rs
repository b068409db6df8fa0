//! Where a fenced block starts and ends.

use super::line;

pub(crate) struct Fence<'a> {
    /// The run of backticks or tildes.
    pub marker: &'a str,
    pub info: &'a str,
    /// The column of the marker.
    pub indent: usize,
}

impl<'a> Fence<'a> {
    pub(crate) fn opened_by(text: &'a str) -> Option<Self> {
        let content = line::content(text);
        let mark = content.chars().next().filter(|c| matches!(c, '`' | '~'))?;
        let info = content.trim_start_matches(mark);
        let marker = &content[..content.len() - info.len()];
        let bullet = &text.trim_start()[..text.trim_start().len() - content.len()];
        let indent = line::indent(text) + bullet.chars().count();
        let is_code_span = mark == '`' && info.contains('`');
        (marker.len() >= 3 && !is_code_span).then(|| Self { marker, info: info.trim(), indent })
    }

    pub(crate) fn is_closed_by(&self, text: &str) -> bool {
        let extra = text.trim().strip_prefix(self.marker);
        extra.is_some_and(|extra| extra.chars().all(|c| self.marker.starts_with(c)))
            && line::indent(text) < self.indent + 4
    }
}
