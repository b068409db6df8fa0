//! Private keys, told by the `BEGIN` and `END` lines around them.
//!
//! A key is found as its lines of base64, whatever stands between them: line feeds, their escapes,
//! quotes, the marks of a patch or the prefixes of a log. So masking it leaves JSON and patches whole.

use std::ops::Range;

use memchr::memmem;

pub(super) const LABEL: &str = "PRIVATE KEY";

/// Room for a key of 16,384 bits with a long prefix on each line.
pub const PRIVATE_KEY_BYTES: usize = 32 << 10;
/// The most that lies between two lines of a key, or before its first, as the headers of an encrypted one do.
const GAP_BYTES: usize = 200;

/// The lines of each key in `text`. One of its two armour lines is enough, since a patch or a cut may lack the other.
pub(super) fn lines(text: &[u8]) -> Vec<Range<usize>> {
    let marks = Vec::from_iter(memmem::find_iter(text, LABEL).filter_map(|at| mark(text, at)));
    let mut found = Vec::new();
    for (index, (armour, begins)) in marks.iter().enumerate() {
        let earlier = index.checked_sub(1).map_or(0, |index| marks[index].0.end);
        let later = marks.get(index + 1).map_or(text.len(), |(next, _)| next.start);
        if *begins {
            let runs = runs(text, armour.end..later.min(armour.end + PRIVATE_KEY_BYTES));
            let long = runs.into_iter().filter(|run| is_line(&text[run.clone()]));
            found.extend(chain(armour, long));
        } else {
            let from = earlier.max(armour.start.saturating_sub(PRIVATE_KEY_BYTES));
            let runs = runs(text, from..armour.start);
            let long = runs.iter().rev().filter(|run| is_line(&text[run.start..run.end]));
            let body = chain(armour, long.cloned());
            // The last line is shorter than the others, and OpenPGP adds a checksum.
            let is_rest = |run: &Range<usize>| {
                body.first().is_some_and(|last| run.start > last.end)
                    && run.len() >= 3
                    && text[run.clone()].iter().any(|b| b.is_ascii_uppercase() || *b == b'=')
            };
            found.extend(runs.into_iter().filter(is_rest));
            found.extend(body);
        }
    }
    found
}

/// The armour line around the label at `at`, and whether it begins a key.
fn mark(text: &[u8], at: usize) -> Option<(Range<usize>, bool)> {
    let (from, after) = (at.saturating_sub(32), at + LABEL.len());
    let start = from + memmem::rfind(&text[from..at], b"-----")?;
    let end = after + memmem::find(&text[after..text.len().min(after + 12)], b"-----")? + 5;
    let begins = text[start..].starts_with(b"-----BEGIN ");
    (begins || text[start..].starts_with(b"-----END ")).then_some((start..end, begins))
}

/// Those of `lines` that follow closely on `mark` and on each other, in either direction.
fn chain(mark: &Range<usize>, lines: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut last = mark.clone();
    let is_close = |line: &Range<usize>| {
        let gap = line.start.max(last.start).saturating_sub(line.end.min(last.end));
        last = line.clone();
        gap <= GAP_BYTES
    };
    lines.take_while(is_close).collect()
}

/// The runs of base64 in a part of `text`.
pub(super) fn runs(text: &[u8], part: Range<usize>) -> Vec<Range<usize>> {
    let mut all: Vec<Range<usize>> = Vec::new();
    let mut is_escaped = false;
    for at in part {
        let (byte, before) = (text[at], at.checked_sub(1).map(|at| text[at]));
        // JSON may write a slash with a backslash before it. A plus that starts a line is a patch's.
        let is_slash = byte == b'\\' && !is_escaped && text.get(at + 1) == Some(&b'/');
        let is_patch = byte == b'+' && before.is_none_or(|before| before == b'\n');
        let is_base64 = byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
        if is_slash || (is_base64 && !is_patch && (!is_escaped || byte == b'/')) {
            match all.last_mut().filter(|run| run.end == at) {
                Some(run) => run.end += 1,
                None => all.push(at..at + 1),
            }
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    all
}

/// Whether a run of base64 looks like a line of a key, and not like a name or a path in code that
/// mentions one.
pub(super) fn is_line(run: &[u8]) -> bool {
    let is_mixed = || run.iter().any(u8::is_ascii_digit) || run.len() >= 60;
    run.len() >= 32 && run.iter().any(u8::is_ascii_uppercase) && is_mixed()
}
