//! Splitting one line of a list into its items.

use crate::markdown::inline::Inline;
use crate::vocabulary::{Named, Word};

pub(super) const COMMAS: [char; 4] = [',', '，', '、', ';'];

pub(super) struct Item<'a> {
    pub text: &'a str,
    pub is_code: bool,
    /// Only a space separates it from the item before, and one of the two has no backticks.
    pub is_run_on: bool,
    /// The item with the remark that follows it, if one does: `` `a.rs` (new) ``.
    pub with_remark: Option<&'a str>,
}

/// A list item may end in a remark after a dash or a colon; any item may have one in brackets.
pub(super) fn split(line: &str, is_list_item: bool) -> Vec<Item<'_>> {
    let inline = Inline::new(line);
    let mut items: Vec<Item> = Vec::new();
    let (mut at, mut item_start, mut is_parted) = (0, 0, true);
    while let Some(next) = line[at..].chars().next() {
        let rest = &line[at..];
        if next.is_whitespace() || COMMAS.contains(&next) {
            is_parted |= !next.is_whitespace();
            at += next.len_utf8();
            continue;
        }
        let has_dash =
            is_list_item && (rest.starts_with(['—', '–', ':']) || rest.starts_with("- "));
        if let Some(item) = items.last_mut().filter(|_| !is_parted && (has_dash || next == '(')) {
            let end =
                if has_dash { Some(line.len()) } else { inline.find(")", at).map(|end| end + 1) };
            let Some(end) = end else {
                items.push(Item { text: rest, is_code: false, is_run_on: true, with_remark: None });
                break;
            };
            item.with_remark = Some(&line[item_start..end]);
            at = end;
            continue;
        }
        let span = inline.code_span(at);
        let (text, end) = span.unwrap_or_else(|| word(line, at));
        let is_code = span.is_some();
        if !is_code && (["&", "."].contains(&text) || Word::And.is_named(text)) {
            is_parted = true;
        } else {
            let is_run_on =
                !is_parted && items.last().is_some_and(|last| !(last.is_code && is_code));
            items.push(Item { text, is_code, is_run_on, with_remark: None });
            (item_start, is_parted) = (at, false);
        }
        at = end;
    }
    items
}

/// The word at `start`, less a sentence's full stop, and where it ends.
fn word(line: &str, start: usize) -> (&str, usize) {
    let rest = &line[start..];
    let whole =
        rest.split(|c: char| c.is_whitespace() || COMMAS.contains(&c)).next().unwrap_or(rest);
    let follows_letter = |word: &&str| word.ends_with(char::is_alphanumeric);
    if let Some(word) = whole.strip_suffix(':').filter(follows_letter) {
        return (word, start + word.len());
    }
    (whole.strip_suffix('.').filter(follows_letter).unwrap_or(whole), start + whole.len())
}
