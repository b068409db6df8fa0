//! Telling a path that should exist from one that is only spoken of.

use super::scan::{Form, Mention};
use crate::audit::search::words;

/// One of each of these two, as in "if it exists", allows that the file is absent.
const CONDITIONS: &str = "if may might once unless when whether";
const PRESENCE: &str = "absent any available exist exists found missing present";
const ALLOWANCES: [&str; 14] = [
    "optional",
    "e.g.",
    "for example",
    "example:",
    "for instance",
    "such as",
    "예:",
    "예를",
    "있으면",
    "있다면",
    "例えば",
    "例：",
    "あれば",
    "存在",
];
/// The file is yet to be made, is gone and said to be, or only shows a form.
const MAKING: &str = "add append bad copy create created creates creating delete deleted deprecated \
    example examples extracted formerly generate generated generates good install installed legacy \
    like location moved named old output outputs place produce produces put record remove removed \
    rename renamed save saved saves store stored write writes writing written wrong";
const MAKING_ELSEWHERE: [&str; 8] =
    ["생성", "작성", "저장", "만들", "作成", "生成", "保存", "出力"];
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

/// Whether its own sentence does, which then holds wherever the file is named.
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
    let has_any = |phrases: &[&str]| phrases.iter().any(|phrase| all.contains(phrase));
    let last_words = Vec::from_iter(words(&before));
    let is_to_be_read = matches!(form, Form::Link | Form::Import)
        || last_words.iter().rev().take(3).any(|word| is_among(word, READING));
    let has_word = |list| words(&all).any(|word| is_among(&word, list));
    (has_word(CONDITIONS) && has_word(PRESENCE))
        || has_any(&ALLOWANCES)
        || (!is_to_be_read && (has_word(MAKING) || has_any(&MAKING_ELSEWHERE)))
}

/// The words in other paths say nothing about this one.
fn prose(text: &str) -> String {
    let words = text.split_whitespace().filter(|word| !(word.is_ascii() && word.contains('/')));
    Vec::from_iter(words).join(" ").to_lowercase()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
