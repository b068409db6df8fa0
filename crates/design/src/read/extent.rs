//! How far below its first line a value goes on.

use super::items::{self, Item};
use crate::label::{Label, Style};
use crate::markdown::{Block, Kind, line};
use crate::vocabulary::{Named, Shape, Word};
use crate::{Prose, escape};

/// A value as written.
pub(crate) struct Extent<'a> {
    /// The field's or requirement's own line.
    pub head: &'a Block,
    /// What follows the name on that line.
    pub first: &'a str,
    pub below: &'a [Block],
}

impl<'a> Extent<'a> {
    /// `rest` is what follows `head`, up to the next field or requirement.
    pub(crate) fn measure(
        head: &'a Block,
        first: &'a str,
        rest: &'a [Block],
        shape: Shape,
    ) -> Self {
        let mut extent = Self { head, first, below: &[] };
        let mut previous = None;
        let mut after_gap = false;
        for (at, block) in rest.iter().enumerate() {
            match block.kind {
                Kind::Blank => after_gap = true,
                Kind::Hidden => {}
                _ if extent.goes_on(block, previous, after_gap, shape) => {
                    extent.below = &rest[..=at];
                    (previous, after_gap) = (Some(block), false);
                }
                _ => break,
            }
        }
        extent
    }

    fn goes_on(&self, block: &Block, previous: Option<&Block>, gap: bool, shape: Shape) -> bool {
        let is_deeper = block.indent() > self.head.indent();
        if shape == Shape::Text && is_deeper {
            return true;
        }
        let is_item = line::list_item(&block.text).is_some();
        let is_sibling = is_item && !is_deeper && line::list_item(&self.head.text).is_some();
        let is_note =
            !is_item && Label::of_block(block).is_some_and(|label| label.style == Style::Bold);
        if is_sibling || is_note || block.heading_level().is_some() || line::is_rule(&block.text) {
            return false;
        }
        if self.first.is_empty() && previous.is_none() {
            return true;
        }
        let last = previous.map_or(self.first, |previous| previous.text.as_str());
        let last_item = previous.filter(|_| line::list_item(last).is_some());
        let continues_list =
            is_item && last_item.is_some_and(|item| item.indent() == block.indent());
        match shape {
            Shape::Line | Shape::Command => false,
            Shape::Text => !gap || last.ends_with(':') || continues_list,
            Shape::List if block.kind != Kind::Text => false,
            Shape::List if gap => continues_list && lists_values(block, true, true),
            Shape::List => {
                last.ends_with(items::COMMAS)
                    || self.first.is_empty() && is_item
                    || lists_values(block, is_deeper, continues_list)
            }
        }
    }

    /// The value as safe text, without the indentation that ties it to its first line.
    pub(super) fn text(&self) -> String {
        let margin = self.head.indent() + 2;
        let mut lines = vec![self.first];
        for block in self.below.iter().filter(|block| block.kind != Kind::Hidden) {
            let written = if block.kind == Kind::Text { &block.text } else { &block.raw };
            let columns = margin.min(block.indent());
            lines.extend(written.split('\n').map(|text| line::dedent(text, columns)));
        }
        escape::value(&lines.join("\n"))
    }

    /// Each line that has something on it, without its list marker, and whether it had one.
    pub(super) fn lines(&self) -> Vec<(&'a str, bool)> {
        let mut lines = vec![(self.first, false)];
        for block in self.below {
            let text = match &block.kind {
                Kind::Fence { code, .. } => code,
                _ => &block.text,
            };
            let unmarked = |text| (line::content(text).trim(), line::list_item(text).is_some());
            lines.extend(text.split('\n').map(unmarked));
        }
        lines.retain(|(text, _)| !text.is_empty());
        lines
    }

    /// Whether it runs into a fence or comment that has no end, and so cannot be judged.
    pub(super) fn is_cut_off(&self) -> bool {
        self.below.iter().any(|block| block.kind == Kind::Unclosed)
    }

    /// A value is written anew when the design is, so its comments become notes.
    pub(super) fn move_comments(&self, notes: &mut Prose) {
        for block in [self.head].into_iter().chain(self.below) {
            notes.push_comments(block);
        }
    }
}

/// Whether the line is paths or ids and not a note. A lone word counts only if it is set off, and
/// an item with a remark only in a list that has begun.
fn lists_values(block: &Block, is_set_off: bool, continues_list: bool) -> bool {
    let is_value = |item: &Item| {
        let text = item.text;
        let is_id = text.len() <= 2 || text.ends_with(|c: char| c.is_ascii_digit());
        let is_path = item.is_code || text.contains(['.', '/']);
        is_set_off || is_id || is_path || Word::Slice.is_named(text)
    };
    let items = items::split(line::content(&block.text), continues_list);
    let is_sentence = |pair: &[Item]| pair[1].is_run_on && !Word::Slice.is_named(pair[0].text);
    items.iter().all(is_value) && !items.windows(2).any(is_sentence)
}
