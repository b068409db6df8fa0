//! Matching what a person typed to a name.

use strsim::osa_distance;
use unicode_normalization::UnicodeNormalization;

use super::Named;

/// Text longer than this is no name. It bounds the cost of comparing.
const LONGEST_NAME_BYTES: usize = 128;

/// The value of `among` that `text` names, whatever its case, spacing and punctuation.
pub(crate) fn exact<T: Named>(text: &str, among: &[T]) -> Option<T> {
    if text.len() > LONGEST_NAME_BYTES {
        return None;
    }
    let text = folded(text);
    among.iter().copied().find(|candidate| candidate.folded_spellings().contains(&text))
}

/// The value of `among` whose name is a typo or two away from `text`, ignoring a remark in
/// brackets.
pub(crate) fn nearest<T: Named>(text: &str, among: &[T]) -> Option<T> {
    if text.len() > LONGEST_NAME_BYTES {
        return None;
    }
    let text = folded(text.split(['(', '（']).next().unwrap_or(text));
    let best = |candidate: T| {
        let slips =
            candidate.folded_spellings().iter().filter_map(|name| slips(&text, name)).min()?;
        Some((slips, candidate))
    };
    let closest = among.iter().copied().filter_map(best).min_by_key(|&(slips, _)| slips);
    closest.map(|(_, candidate)| candidate)
}

/// The letters and digits of `text`, composed and in lower case.
pub(crate) fn folded(text: &str) -> String {
    let mut letters = text.to_owned();
    letters.retain(char::is_alphanumeric);
    let letters = letters.to_lowercase();
    if letters.is_ascii() { letters } else { letters.nfc().collect() }
}

/// The number of typos between two folded words, if they are few enough for the name's length.
fn slips(text: &str, name: &str) -> Option<usize> {
    let length = name.chars().count();
    if text.chars().count().abs_diff(length) > 2 || text.is_ascii() != name.is_ascii() {
        return None;
    }
    // A Hangul syllable is several keystrokes, so slips are counted in those.
    let keys = |word: &str| word.nfd().collect::<String>();
    let slips = if name.is_ascii() {
        osa_distance(text, name)
    } else {
        osa_distance(&keys(text), &keys(name))
    };
    let is_near = match (name.is_ascii(), length) {
        (true, ..=5) | (false, ..=2) => slips <= 1,
        (true, _) | (false, 3) => slips <= 2,
        (false, _) => slips <= 2 || osa_distance(text, name) <= 1,
    };
    is_near.then_some(slips)
}
