//! Lines that start with a name: fields and requirements.

use crate::heading::numbered;
use crate::markdown::{Block, Kind, line};
use crate::vocabulary::{Field, exact, folded, nearest};

const EMPHASIS: [char; 2] = ['*', '_'];
const COLONS: [char; 2] = [':', '：'];

/// `**key**: value`, in any of the ways that people write it.
pub(crate) struct Label<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub style: Style,
    /// Where a backslash turns the line into prose.
    pub escape_at: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Bold,
    Plain,
    /// Half bold, or bold with no colon.
    Broken,
}

impl<'a> Label<'a> {
    pub(crate) fn of(text: &'a str) -> Option<Self> {
        let content = line::content(text);
        let (open, rest) = emphasis(content);
        let end = rest.find(['*', ':', '：']).into_iter().chain(rest.find("__")).min()?;
        let key = rest[..end].trim_end_matches('_');
        if !key.starts_with(char::is_alphanumeric) || key.contains(['\\', '`']) {
            return None;
        }
        let (close, rest) = emphasis(&rest[key.len()..]);
        let (key, rest) = (key.trim(), rest.trim_start());
        let Some(value) = rest.strip_prefix(COLONS) else {
            // A sentence may start with a bold word, so the rest has to look like a value.
            let value = rest.trim_start_matches(['-', '–', '—', '=', ' ']);
            let is_value = value.starts_with('`') || value.split_whitespace().nth(2).is_none();
            let is_label = open >= 2 && close >= 2 && is_value && !rest.starts_with('\\');
            let escape_at = text.len() - content.len();
            return is_label.then_some(Self { key, value, style: Style::Broken, escape_at });
        };
        let closes_here = close == 0 && (open > 0 || value.starts_with("** "));
        let (close, value) =
            if closes_here { emphasis(value.trim_start()) } else { (close, value) };
        let style = match (open, close) {
            (0, 0) => Style::Plain,
            (2, 2) | (3, 3) => Style::Bold,
            _ => Style::Broken,
        };
        Some(Self { key, value: value.trim(), style, escape_at: text.len() - rest.len() })
    }

    pub(crate) fn of_block(block: &'a Block) -> Option<Self> {
        Self::of(&block.text).filter(|_| block.kind == Kind::Text)
    }

    /// The field that the key names, or else the one that it seems to be a slip for.
    pub(crate) fn field(&self, among: &[Field]) -> Option<Field> {
        if let Some(field) = exact(self.key, among) {
            return Some(field);
        }
        // `test.sh: ...` is about a file, however close to Tests it comes.
        if self.key.contains(['.', '/']) {
            return None;
        }
        let mistaken = Field::mistaken_for(&folded(self.key))
            .filter(|field| self.style == Style::Bold && among.contains(field));
        // Too many words that start a note are close to Skills: `Still`, `Shells`.
        mistaken.or_else(|| nearest(self.key, among).filter(|field| *field != Field::Skills))
    }

    /// Whether the key is like `RQ2`, `R2`, `REQ2a` or a bare `REQ`.
    pub(crate) fn resembles_requirement(&self) -> bool {
        let key = folded(self.key);
        let (word, number) = key.split_at(key.find(|c: char| c.is_numeric()).unwrap_or(key.len()));
        let is_near = word.len() < 5 && strsim::osa_distance(word, "req") <= 1;
        let is_like = is_near || ["r", "requirement"].contains(&word);
        word == "req" && number.len() < 5 || is_like && (1..5).contains(&number.len())
    }
}

/// `- **REQ1**: text`, with the same freedom as a field and with `.` or a dash for the colon.
pub(crate) struct RequirementLine<'a> {
    pub id: String,
    pub text: &'a str,
    pub escape_at: usize,
}

impl<'a> RequirementLine<'a> {
    pub(crate) fn of(line: &'a str) -> Option<Self> {
        let content = line::content(line);
        let (open, rest) = emphasis(content);
        let (id, rest) = numbered(rest, "REQ")?;
        let (close, rest) = emphasis(rest);
        let rest = rest.trim_start();
        let after_mark = rest.strip_prefix(['.', ')', '-', '–', '—']);
        let is_spaced = |text: &&str| text.chars().next().is_none_or(|c| " *_".contains(c));
        if let Some(text) = rest.strip_prefix(COLONS).or(after_mark.filter(is_spaced)) {
            let text = if open > close { text.trim_start_matches(EMPHASIS) } else { text };
            return Some(Self { id, text: text.trim(), escape_at: line.len() - rest.len() });
        }
        let is_item = line::list_item(line).is_some() && close >= 2 && !rest.starts_with('\\');
        is_item.then_some(Self { id, text: rest, escape_at: line.len() - content.len() })
    }
}

/// The number of `*` and `_` that `text` starts with, and what follows them.
fn emphasis(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches(EMPHASIS);
    (text.len() - rest.len(), rest)
}
