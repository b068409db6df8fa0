//! Reading the value of one field.

use std::collections::HashSet;

use munjigi_protocol::{Language, PathError, RepoPath};

use super::context::Context;
use super::extent::Extent;
use super::items::{self, Item};
use crate::heading::numbered;
use crate::markdown::inline::leading_code_span;
use crate::markdown::{Kind, tidy};
use crate::problem::quoted;
use crate::vocabulary::{Named, Word, exact};
use crate::{Field, Hint, Mistake, Prose, Rule, Section, command, escape};

/// Paths are limited in depth because the overlap rule compares each with every folder above it.
const DEEPEST_PATH: usize = 64;

/// Each method reports a bad value itself, and then returns `None` or leaves the item out.
pub(super) struct ValueReader<'r, 'a> {
    pub field: Field,
    pub extent: &'r Extent<'a>,
    pub notes: &'r mut Prose,
    pub context: &'r mut Context,
}

impl<'a> ValueReader<'_, 'a> {
    pub(super) fn text(&mut self) -> Option<String> {
        Some(self.extent.text()).filter(|text| !text.is_empty())
    }

    /// The value as one line.
    pub(super) fn line(&self) -> String {
        let lines: Vec<_> = self.extent.lines().into_iter().map(|(text, _)| text).collect();
        escape::inline(&lines.join(" "))
    }

    pub(super) fn is_none(&self) -> bool {
        let line = self.line();
        !line.contains('`') && Word::None.is_named(&line)
    }

    pub(super) fn named<T: Named>(&mut self) -> Option<T> {
        let line = self.line();
        let Some((value, remark)) = named_with_remark(&line, T::ALL) else {
            return self.reject(Hint::OneOf(&spellings_of(T::ALL)));
        };
        if !remark.is_empty() {
            self.keep_remark(&line);
        }
        Some(value)
    }

    pub(super) fn command(&mut self) -> Option<String> {
        let command = match self.extent.below.last().map(|block| &block.kind) {
            Some(Kind::Fence { info, code }) => command::from_fence(info, code),
            _ => self.extent.lines().first().and_then(|(text, _)| sole_code_span(text)),
        };
        command
            .filter(|command| !command.trim().is_empty())
            .or_else(|| self.reject(Hint::QuoteCommand))
    }

    pub(super) fn paths(&mut self) -> Option<Vec<RepoPath>> {
        let items = self.items();
        if matches!(&items[..], [only] if !only.is_code && Word::None.is_named(only.text)) {
            return Some(Vec::new());
        }
        let is_markup = |item: &Item| item.text.contains(['`', '"']) || item.text.contains("](");
        if items.iter().any(|item| item.is_run_on || !item.is_code && is_markup(item)) {
            return self.reject(Hint::QuotePaths);
        }
        let paths: Vec<_> = items.iter().filter_map(|item| self.path(item.text)).collect();
        // If every path was bad the value is bad, which differs from a list that is empty on
        // purpose.
        (items.is_empty() || !paths.is_empty()).then(|| without_repeats(paths))
    }

    fn path(&mut self, written: &str) -> Option<RepoPath> {
        let text = &quoted(written);
        let (rule, mistake, hint) = match RepoPath::parse(written) {
            Ok(_) if written.contains('*') => {
                (Rule::BadValue, Mistake::PathIsPattern(text), Hint::NameFiles)
            }
            Ok(path) if path.as_str().matches('/').count() > DEEPEST_PATH => {
                (Rule::Path, Mistake::DeepPath { text, most: DEEPEST_PATH }, Hint::NameFolderAbove)
            }
            Ok(path) => return Some(path),
            Err(why @ PathError::Control) => {
                (Rule::BadValue, Mistake::BadPath { text, why }, Hint::Retype)
            }
            Err(why) => (Rule::Path, Mistake::BadPath { text, why }, Hint::PathFromRoot),
        };
        self.context.error(rule, self.extent.head.line, mistake, hint);
        None
    }

    /// The entries of `section` that the value names.
    pub(super) fn ids<T>(&mut self, section: Section, id: fn(String) -> T) -> Option<Vec<T>> {
        let items = self.items();
        let words: Vec<_> = items.iter().map(|item| tidy(item.text)).collect();
        if matches!(&words[..], [only] if Word::None.is_named(only)) {
            return Some(Vec::new());
        }
        let mut ids = Vec::new();
        let mut follows_noun = false;
        for word in words.iter().flat_map(|word| word.split_whitespace()) {
            if !follows_noun && Word::Slice.is_named(word) {
                follows_noun = true;
                continue;
            }
            let id = bare_id(word, section);
            let is_id = !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric());
            if !is_id || !follows_noun && Word::None.is_named(&id) {
                ids.clear();
                break;
            }
            ids.push(id);
            follows_noun = false;
        }
        let unknown = ids.iter().filter(|id| self.context.declared(section, id).is_none()).count();
        let is_sentence = unknown > 1 && !self.line().contains(items::COMMAS);
        if ids.is_empty() || is_sentence && self.extent.below.is_empty() {
            return self.reject(Hint::ListIds(section.noun()));
        }
        Some(self.resolve(section, ids).into_iter().map(id).collect())
    }

    pub(super) fn resolve(&mut self, section: Section, ids: Vec<String>) -> Vec<String> {
        let mut known = Vec::new();
        for id in without_repeats(ids) {
            match self.context.declared(section, &id) {
                Some((id, _)) => known.push(id.clone()),
                None => self.context.unknown_id(section, &id, self.extent.head.line),
            }
        }
        without_repeats(known)
    }

    /// Names with commas between them, or none.
    pub(super) fn names(&mut self, is_name: fn(&str) -> bool, hint: Hint) -> Option<Vec<String>> {
        if self.is_none() {
            return Some(Vec::new());
        }
        let lines = self.extent.lines();
        let names: Vec<_> = lines
            .iter()
            .flat_map(|(text, _)| text.strip_suffix(',').unwrap_or(text).split(','))
            .map(|name| escape::inline(&name.replace('`', "")))
            .collect();
        let is_good =
            |name: &String| !name.is_empty() && is_name(name) && !Word::None.is_named(name);
        if names.is_empty() || !names.iter().all(is_good) {
            return self.reject(hint);
        }
        Some(names)
    }

    pub(super) fn reject<T>(&mut self, hint: Hint) -> Option<T> {
        let (field, value) = (self.field, self.line());
        let text = &quoted(&value);
        let mistake = if value.is_empty() {
            Mistake::EmptyField(field)
        } else {
            Mistake::BadValue { field, text }
        };
        self.context.error(Rule::BadValue, self.extent.head.line, mistake, hint);
        None
    }

    fn items(&mut self) -> Vec<Item<'a>> {
        let lines = self.extent.lines();
        let items: Vec<_> =
            lines.into_iter().flat_map(|(text, is_item)| items::split(text, is_item)).collect();
        for remark in items.iter().filter_map(|item| item.with_remark) {
            self.keep_remark(remark);
        }
        items
    }

    fn keep_remark(&mut self, remark: &str) {
        self.notes.push(Prose::from_agent(&format!("- {remark}")));
    }
}

/// The value of `among` that `text` starts with, and any remark after it in brackets or after a
/// dash.
pub(crate) fn named_with_remark<'t, T: Named>(text: &'t str, among: &[T]) -> Option<(T, &'t str)> {
    let starts_remark = |&at: &usize| {
        text[at..].starts_with(['(', '—', '–'])
            || text[..at].ends_with(' ') && text[at..].starts_with("- ")
    };
    let mut ends: Vec<_> =
        text.char_indices().take(40).map(|(at, _)| at).filter(starts_remark).collect();
    ends.push(text.len());
    ends.into_iter().rev().find_map(|end| Some((exact(&text[..end], among)?, &text[end..])))
}

/// The English and Korean names of `values`, for a hint.
pub(super) fn spellings_of<T: Named>(values: &[T]) -> String {
    let both = |value: &T| match value.spellings() {
        [english, korean, ..] if english != korean => format!("{english} ({korean})"),
        names => names[0].to_owned(),
    };
    values.iter().map(both).collect::<Vec<_>>().join(", ")
}

fn sole_code_span(text: &str) -> Option<String> {
    let (code, rest) = leading_code_span(text)?;
    matches!(rest, "" | ".").then(|| code.to_owned())
}

fn bare_id(word: &str, section: Section) -> String {
    let word = word.trim_matches('*');
    let word = word.strip_prefix(Word::Slice.name(Language::Korean)).unwrap_or(word);
    match numbered(word, section.id_prefix()) {
        Some((id, "")) => id,
        _ => word.to_owned(),
    }
}

fn without_repeats<T: Clone + Eq + std::hash::Hash>(mut items: Vec<T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.clone()));
    items
}
