//! Telling a path that should exist from one that is only spoken of.

use munjigi_policy::wildcard::listed;

use super::scan::{Form, Mention};
use crate::search::words;

/// A condition together with a word of presence, as in "if it exists", lets a file be absent.
const CONDITIONS: &str = "if may might once unless when whether";
const PRESENCE: &str = "absent any available exist exists found missing present";
/// Phrases in any language, one a line, that make a path optional or an example.
const ALLOWANCES: &str = include_str!("../../vocabulary/allowing.txt");
/// Words that say that a file is yet to be made, is gone, or is only an example.
const MAKING: &str = "add append bad copy create created creates creating delete deleted deprecated \
    example examples extracted formerly generate generated generates good install installed legacy \
    like location moved named old output outputs place produce produces put record remove removed \
    rename renamed save saved saves store stored write writes writing written wrong";
/// The same in Korean and Japanese, one a line. These are found inside words too.
const MAKING_ELSEWHERE: &str = include_str!("../../vocabulary/making.txt");
/// Right before a path, these outweigh the rest of the sentence.
const READING: &str = "consult follow load read see";
/// Names that stand for one of the reader's choice.
const STAND_INS: &str = "bar baz example file filename foo name path x xxx";

/// Whether it is the name of one file, and no pattern, placeholder, address or marker.
pub(super) fn is_literal(path: &str) -> bool {
    let has_mark = path.contains(|c| "{}<>[]$*%:=…".contains(c)) || path.contains("...");
    let is_private =
        path.contains(".local.") || path.rsplit('/').next().is_some_and(|it| it.starts_with('.'));
    !has_mark && !is_private && !path.split(['/', '.']).any(is_stand_in)
}

fn is_stand_in(name: &str) -> bool {
    let parts: Vec<_> = name.split(['-', '_']).collect();
    STAND_INS.split(' ').any(|stand_in| stand_in.eq_ignore_ascii_case(name))
        || matches!(parts[..], ["my" | "your" | "some" | "another", _, ..] | [_, "name"])
        || parts.iter().any(|part| matches!(*part, "NN" | "NNN" | "NNNN" | "XX" | "XXX" | "YYYY"))
}

/// Whether the words around it allow that the file is not there.
pub(super) fn is_hedged(mention: &Mention) -> bool {
    hedges(mention.form, &mention.before, &mention.after)
}

/// Whether the path's own sentence allows that. The file is then excused wherever it is named.
pub(super) fn is_plainly_hedged(Mention { form, before, after, .. }: &Mention) -> bool {
    let ends = [". ", "; ", " — "];
    let before =
        ends.iter().fold(before.as_str(), |text, end| text.rsplit(end).next().unwrap_or(text));
    let after =
        ends.iter().fold(after.as_str(), |text, end| text.split(end).next().unwrap_or(text));
    hedges(*form, before, after)
}

fn hedges(form: Form, before: &str, after: &str) -> bool {
    let (before, after) = (prose(before), prose(after));
    let all = format!("{before} {after}");
    let has_any = |phrases: &str| phrases.lines().any(|phrase| all.contains(phrase));
    let last_words = Vec::from_iter(words(&before));
    let is_to_be_read = matches!(form, Form::Link | Form::Import)
        || last_words.iter().rev().take(3).any(|word| listed(READING, word));
    let has_word = |list| words(&all).any(|word| listed(list, &word));
    (has_word(CONDITIONS) && has_word(PRESENCE))
        || has_any(ALLOWANCES)
        || (!is_to_be_read && (has_word(MAKING) || has_any(MAKING_ELSEWHERE)))
}

/// `text` in lower case and without its paths, whose words say nothing about the one in question.
fn prose(text: &str) -> String {
    let words = text.split_whitespace().filter(|word| !(word.is_ascii() && word.contains('/')));
    Vec::from_iter(words).join(" ").to_lowercase()
}
