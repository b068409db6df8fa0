//! The headings of entries that have an id: `C1. Title` and `Slice A — Title`.

use munjigi_protocol::Language;

use crate::Section;
use crate::markdown::tidy;
use crate::vocabulary::{Named, Word};

pub(crate) struct EntryHeading {
    pub id: String,
    pub title: String,
    /// False if the heading could also be that of a note, such as `Slice ordering notes`.
    pub is_certain: bool,
}

impl EntryHeading {
    /// The sections whose entries have such headings.
    pub(crate) const SECTIONS: [Section; 4] =
        [Section::Checks, Section::VerifiedClaims, Section::DeferredClaims, Section::Slices];

    pub(crate) fn of(heading: &str, section: Section) -> Option<Self> {
        let heading = tidy(heading);
        let text = heading.trim_start_matches(|c: char| !c.is_alphabetic());
        let (id, rest) = match section {
            Section::Slices => slice_id(after_slice_word(text)?)?,
            _ => numbered(after_word(text, "Check ").unwrap_or(text), section.id_prefix())?,
        };
        let is_all_bold = heading.starts_with("**") && !rest.starts_with('*');
        let rest = if is_all_bold { rest.trim_end_matches('*') } else { rest };
        let (title, is_separated) = title(rest)?;
        let is_word = id.contains(|c: char| c.is_ascii_lowercase());
        let is_certain = is_separated || !is_word;
        Some(Self { id, title: title.to_owned(), is_certain })
    }

    /// `A — Title`, which names a slice only within Slices.
    pub(crate) fn of_bare_slice(heading: &str) -> Option<Self> {
        let (id, rest) = slice_id(heading).filter(|(id, _)| !Word::Slice.is_named(id))?;
        let (title, is_separated) = title(rest)?;
        let is_id = is_separated && (id.len() <= 2 || !title.is_empty());
        is_id.then(|| Self { id, title: title.to_owned(), is_certain: false })
    }
}

/// The id that `text` starts with, made of `prefix` and a number, and the rest of `text`.
pub(crate) fn numbered<'a>(text: &'a str, prefix: &str) -> Option<(String, &'a str)> {
    let text = after_word(text, prefix)?;
    let text = text.strip_prefix(['-', ' ']).unwrap_or(text);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &text[..text.len() - rest.len()];
    let is_whole = !number.is_empty() && !rest.starts_with(|c: char| c.is_ascii_alphabetic());
    is_whole.then(|| (format!("{prefix}{number}"), rest))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

fn after_slice_word(text: &str) -> Option<&str> {
    let english = after_word(text, "Slice").filter(|rest| rest.starts_with(char::is_whitespace));
    english.or_else(|| text.strip_prefix(Word::Slice.name(Language::Korean))).map(str::trim_start)
}

fn slice_id(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start_matches('`');
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let id = &text[..text.len() - rest.len()];
    (!id.is_empty()).then(|| (id.to_owned(), rest.strip_prefix('`').unwrap_or(rest)))
}

/// The title after an id, and whether a mark or the end of the line sets it apart.
fn title(after_id: &str) -> Option<(&str, bool)> {
    let rest = after_id.trim_start_matches('*');
    // In `A-1` and `C1.2` the id goes on, in a form that no id may have.
    let joined = rest.strip_prefix(['-', '.', '_']);
    if joined.is_some_and(|more| more.starts_with(|c: char| c.is_ascii_alphanumeric())) {
        return None;
    }
    let trimmed = rest.trim_start();
    let after_mark = trimmed
        .strip_prefix("--")
        .or_else(|| trimmed.strip_prefix(['—', '–', '―', '-', ':', '：', '.', ')']));
    match after_mark {
        Some(title) => Some((title.trim(), true)),
        None if rest.is_empty() => Some(("", true)),
        None => rest.starts_with([' ', '\t', '(']).then_some((trimmed, false)),
    }
}
