//! Markdown that munjigi keeps but does not interpret.

use std::ops::Range;

use serde::{Deserialize, Deserializer};

use crate::escape;
use crate::markdown::{Block, Kind, tidy};

/// Text that adds no structure to a document and hides none: it was either read as prose, or
/// made so by [`Prose::from_agent`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose(String);

impl<'de> Deserialize<'de> for Prose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::from_agent(&text))
    }
}

impl Prose {
    pub(crate) const EMPTY: Self = Self(String::new());

    /// Any text, with its headings demoted, its fences closed, and what would read as a field or
    /// a comment escaped.
    pub fn from_agent(text: &str) -> Self {
        Self(escape::prose(text))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The blocks as they were written, without blank lines at either end.
    pub(crate) fn of_blocks(blocks: &[Block]) -> Self {
        let lines: Vec<_> = blocks
            .iter()
            .map(|block| match block.kind {
                Kind::Fence { .. } => block.raw.clone(),
                _ => tidy(&block.raw),
            })
            .collect();
        Self(lines.join("\n").trim_start_matches('\n').trim_end().to_owned())
    }

    pub(crate) fn under(heading: &str, body: &Self) -> Self {
        Self(format!("{heading}\n{}", body.0))
    }

    /// Replaces lines of a table by others, which must be rows too.
    pub(crate) fn replace_rows(&mut self, lines: Range<usize>, rows: &str) {
        let mut all: Vec<_> = self.0.lines().collect();
        all.splice(lines, rows.lines());
        self.0 = all.join("\n").trim_matches('\n').to_owned();
    }

    pub(crate) fn push_comments(&mut self, block: &Block) {
        self.push(Self(tidy(&block.comments.join("\n"))));
    }

    /// Adds a paragraph. The blank line keeps the two parts from reading as something new.
    pub fn push(&mut self, more: Self) {
        if !self.is_empty() && !more.is_empty() {
            self.0.push_str("\n\n");
        }
        self.0.push_str(&more.0);
    }
}
