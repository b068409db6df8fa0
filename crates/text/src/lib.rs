//! Plain text: making it safe to show, shortening it, decoding it and comparing it. Internal: not a
//! stable interface.

pub mod encoding;
mod likeness;

pub use likeness::Terms;

/// `text` without escape sequences, control characters or bidirectional overrides.
/// Line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    if !text.contains(is_unprintable) {
        return text.to_owned();
    }
    // The escape parser drops tabs, and an unfinished sequence would swallow the lines after it.
    let mut out = String::with_capacity(text.len());
    for piece in text.split_inclusive(['\n', '\t']) {
        let body = piece.trim_end_matches(['\n', '\t']);
        let plain = strip_ansi_escapes::strip_str(body);
        out.extend(plain.chars().filter(|&c| !is_unprintable(c)));
        out.push_str(&piece[body.len()..]);
    }
    out
}

/// `text` with each unprintable or invisible character spelled out, for what a person approves:
/// stripping would hide part of a command or a diff.
pub fn revealed(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if is_hidden_after(&out, c) { out.extend(c.escape_unicode()) } else { out.push(c) }
    }
    out
}

/// Whether `revealed` spells `c` out when it follows `before`.
pub fn is_hidden_after(before: &str, c: char) -> bool {
    is_unprintable(c) || is_invisible_after(before, c)
}

/// Whether `c` takes no room and changes nothing that can be seen. Joiners and variation selectors
/// do shape emoji and several scripts, but not ASCII, and not in a row.
fn is_invisible_after(before: &str, c: char) -> bool {
    let joins = |c| matches!(c, '\u{200c}' | '\u{200d}');
    let selects = |c| matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    match c {
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}' => {
            true
        }
        '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}' | '\u{2060}'..='\u{206f}' => true,
        '\u{3164}' | '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e007f}' => true,
        _ if joins(c) || selects(c) => before
            .chars()
            .next_back()
            .is_none_or(|last| last.is_ascii() || joins(last) || (selects(last) && selects(c))),
        _ => false,
    }
}

fn is_unprintable(c: char) -> bool {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (c.is_control() && c != '\n' && c != '\t')
}

/// `text` as one printable line with single spaces.
pub fn one_line(text: &str) -> String {
    printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// At most `limit` characters of `text`, the last of them `…` when it was cut.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

/// The first words of `text` that fit in `limit` characters, in lower case, joined by `-`.
pub fn slug(text: &str, limit: usize) -> String {
    let mut slug = String::new();
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if !slug.is_empty() {
            if slug.chars().count() + 1 + word.chars().count() > limit {
                break;
            }
            slug.push('-');
        }
        slug.extend(word.to_lowercase().chars().take(limit));
    }
    slug
}

/// The name that serde gives a unit variant in JSON.
pub fn word(variant: &impl serde::Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}

/// Like `str::replace`, for bytes that need not be UTF-8.
pub fn replace_bytes(bytes: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    let (mut replaced, mut from) = (Vec::new(), 0);
    for at in memchr::memmem::find_iter(&bytes, old) {
        replaced.extend(bytes[from..at].iter().chain(new.as_bytes()));
        from = at + old.len();
    }
    if from == 0 {
        return bytes;
    }
    replaced.extend(&bytes[from..]);
    replaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_control_is_removed_or_spelled_out() {
        let hostile = "a\u{1b}[2Jb\u{1b}]0;title\u{7}c\r\n\td\u{202e}\u{1b}]unfinished\nnext";
        assert_eq!(printable(hostile), "abc\n\td\nnext");
        assert_eq!(revealed("rm x\rls\r\n"), "rm x\\u{d}ls\n");
    }

    #[test]
    fn invisible_characters_are_spelled_out_unless_they_shape_a_letter() {
        let hidden = "is\u{200b}Admin\u{200d} \u{3164} \u{e0041}";
        assert_eq!(revealed(hidden), r"is\u{200b}Admin\u{200d} \u{3164} \u{e0041}");
        let shaped = "❤\u{fe0f}\u{200d}🔥 葛\u{e0100} می\u{200c}روم";
        assert_eq!(revealed(shaped), shaped);
        assert_eq!(revealed("❤\u{fe0f}\u{fe01}"), "❤\u{fe0f}\\u{fe01}");
    }

    #[test]
    fn slugs_end_at_a_word() {
        assert_eq!(slug("Fix the date-parser, please!", 16), "fix-the-date");
        assert_eq!(slug("주문 내보내기", 16), "주문-내보내기");
        assert_eq!(slug("!!", 16), "");
    }
}
