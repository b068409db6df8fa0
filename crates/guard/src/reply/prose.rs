//! The writer's own sentences in a message, without code, quotations or pasted output.

use std::borrow::Cow;

use munjigi_policy::wildcard::listed;
use unicode_normalization::UnicodeNormalization;

use super::words::mixed::COMMIT;

/// In lower case, with [`QUOTED`] where a quotation or inline code stood.
pub(super) struct Sentence {
    pub text: String,
    /// It ends in a question mark.
    pub asks: bool,
    /// It ends its line with a colon, or quotes somebody after one.
    pub introduces: bool,
    /// It is on a line of a list.
    pub in_list: bool,
    pub ends_line: bool,
}

pub(super) const QUOTED: char = '\u{fffc}';

/// Longer sentences are pasted data, and would make reading slow.
const MAX_SENTENCE_BYTES: usize = 2000;
/// A longer message is mostly pasted too. It grants nothing, and only its two ends are read.
const MAX_MESSAGE_BYTES: usize = 64 << 10;

impl Sentence {
    /// As in `error: commit your changes` or `TODO: push`.
    pub(super) fn labels(&self) -> bool {
        let Some((label, _)) = self.text.split_once(": ") else { return false };
        !has_any(label, COMMIT) || label.starts_with("commit message")
    }
}

pub(super) fn sentences(message: &str) -> Vec<Sentence> {
    let mut found = Vec::new();
    for line in without_quotations(&own_lines(&normal(&ends(message)))).lines() {
        let item = list_item(line.trim());
        let mut rest = item.unwrap_or(line);
        while !rest.is_empty() {
            let (text, marks, later) = first_sentence(rest);
            let text = text.trim().trim_matches(['*', '~', ' ']);
            if !text.is_empty() && text.len() <= MAX_SENTENCE_BYTES {
                found.push(Sentence {
                    text: text.trim_end_matches(':').to_owned(),
                    asks: marks.contains('?'),
                    introduces: text.ends_with(':') || text.contains(": "),
                    in_list: item.is_some(),
                    ends_line: later.trim().is_empty(),
                });
            }
            rest = later;
        }
    }
    found
}

fn ends(message: &str) -> Cow<'_, str> {
    if message.len() <= MAX_MESSAGE_BYTES {
        return message.into();
    }
    let start = &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES / 2)];
    let end = &message[message.ceil_char_boundary(message.len() - MAX_MESSAGE_BYTES / 2)..];
    format!("{start}\n{end}").into()
}

/// Whether [`sentences`] leaves no line out, and the message does not trail off.
pub(super) fn is_finished_prose(message: &str) -> bool {
    if message.len() > MAX_MESSAGE_BYTES {
        return false;
    }
    let text = normal(message);
    let filled = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).count();
    filled(&own_lines(&text)) == filled(&text)
        && text.lines().all(|line| line.len() <= MAX_SENTENCE_BYTES)
        && !text.trim_end().ends_with("..")
}

/// Composed, in lower case, and with full-width letters and curly apostrophes made plain.
pub(super) fn normal(message: &str) -> String {
    message.nfkc().collect::<String>().to_lowercase().replace('’', "'")
}

fn own_lines(message: &str) -> String {
    let mut fence: Option<&str> = None;
    let mut kept = String::new();
    for line in message.lines() {
        let start = line.trim_start();
        let mark = start.chars().next().filter(|c| matches!(c, '`' | '~'));
        let run = &start[..start.len() - start.trim_start_matches(|c| Some(c) == mark).len()];
        match fence {
            Some(open) if run.starts_with(open) => fence = None,
            Some(_) => {}
            None if run.len() >= 3 && !start[run.len()..].contains(run) => fence = Some(run),
            None if line.starts_with("    ") || line.starts_with('\t') => {}
            None if starts_with_any(start, ">|$ |% |#|//|+|@@|[") || start.starts_with('|') => {}
            None => kept.extend([line, "\n"]),
        }
    }
    kept
}

/// A quotation that is never closed runs to the end.
fn without_quotations(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        let starts_word = !kept.ends_with(|c: char| c.is_ascii_alphanumeric());
        let end = match c {
            '"' | '`' => rest
                .trim_start_matches(c)
                .split_once(c)
                .map(|(_, after)| after.trim_start_matches(c)),
            '“' => rest.split_once('”').map(|(_, after)| after),
            '「' => rest.split_once('」').map(|(_, after)| after),
            '『' => rest.split_once('』').map(|(_, after)| after),
            '«' => rest.split_once('»').map(|(_, after)| after),
            '\'' | '‘' if starts_word => after_single_quote(rest),
            '<' if rest.starts_with(|c: char| c.is_ascii_alphabetic()) => Some(after_element(rest)),
            _ => {
                kept.push(c);
                continue;
            }
        };
        kept.push(QUOTED);
        rest = end.unwrap_or_default();
    }
    kept
}

/// An apostrophe inside a word does not close the quotation.
fn after_single_quote(text: &str) -> Option<&str> {
    let mut ends = text.match_indices('\'').map(|(at, _)| &text[at + 1..]);
    ends.find(|after| !after.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// Hosts wrap what they add to a message in tags. Without a closing tag it is a type or a
/// comparison, and the rest of the line is dropped.
fn after_element(text: &str) -> &str {
    let name = text.split(['>', ' ', '\n']).next().unwrap_or_default();
    let closing = format!("</{name}>");
    let line_end = || &text[text.find('\n').unwrap_or(text.len())..];
    text.split_once(&closing).map_or_else(line_end, |(_, after)| after)
}

fn list_item(line: &str) -> Option<&str> {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[&str] =
        if after_number == line { &["- ", "* ", "• ", "・"] } else { &[". ", ") "] };
    marks.iter().find_map(|mark| after_number.strip_prefix(mark))
}

/// The text, its closing marks and the rest of the line. The dot in `a.rs` ends nothing.
fn first_sentence(line: &str) -> (&str, &str, &str) {
    let is_mark = |c| matches!(c, '.' | '!' | '?' | '。');
    for (at, mark) in line.match_indices(is_mark) {
        let later = line[at..].trim_start_matches(is_mark);
        let trails_off = line[at..].starts_with("..") || line[..at].ends_with('.');
        let goes_on = later.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/')
            || (trails_off && !later.is_empty())
            || ends_with_any(&line[..at], "e.g|i.e");
        if mark != "." || !goes_on {
            return (&line[..at], &line[at..line.len() - later.len()], later);
        }
    }
    (line, "", "")
}

pub(super) fn has_hangul(text: &str) -> bool {
    text.contains(|c| matches!(c, '\u{ac00}'..='\u{d7a3}'))
}

pub(super) fn has_japanese(text: &str) -> bool {
    text.contains(|c| matches!(c, '\u{3041}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}'))
}

pub(super) fn has_any(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.contains(phrase))
}

pub(super) fn starts_with_any(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.starts_with(phrase))
}

pub(super) fn ends_with_any(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.ends_with(phrase))
}

/// `text` after the longest of `phrases` that it starts with.
pub(super) fn after_any<'a>(text: &'a str, phrases: &str) -> Option<&'a str> {
    phrases.split('|').filter_map(|phrase| text.strip_prefix(phrase)).min_by_key(|rest| rest.len())
}

/// `text` without all the `phrases` that it starts with, however many follow each other.
pub(super) fn after_all<'a>(mut text: &'a str, phrases: &str) -> &'a str {
    while let Some(rest) = after_any(text, phrases) {
        text = rest;
    }
    text
}

/// Whether one of `words` is in `list`, which holds single words set apart by spaces.
pub(super) fn any_in(words: &[&str], list: &str) -> bool {
    words.iter().any(|word| listed(list, word))
}

pub(super) fn all_in(words: &[&str], list: &str) -> bool {
    words.iter().all(|word| listed(list, word))
}

/// Like [`has_any`], but a phrase must be made of whole English words.
pub(super) fn has_words(text: &str, phrases: &str) -> bool {
    let in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '\'' | '-' | '_');
    let mut places = phrases.split('|').flat_map(|phrase| text.match_indices(phrase));
    places.any(|(at, phrase)| {
        !text[..at].ends_with(in_word) && !text[at + phrase.len()..].starts_with(in_word)
    })
}
