//! Bytes from a repository as HTML in which each of them can be seen.

use std::fmt::Write;
use std::ops::Range;

use munjigi_text::is_hidden_after;

/// `bytes` with its colours and its changed words. Each of `colours` is an end and a class.
pub(super) fn html(bytes: &[u8], colours: &[(usize, &str)], marks: &[Range<usize>]) -> String {
    let (mut html, mut start) = (String::new(), 0);
    let (mut colours, mut marks) = (colours.iter().peekable(), marks.iter().peekable());
    let mut is_marked = false;
    while start < bytes.len() {
        while colours.next_if(|(end, _)| *end <= start).is_some() {}
        let (colour_end, class) = colours.peek().map_or((usize::MAX, ""), |it| **it);
        if marks.peek().is_some_and(|mark| mark.start == start) {
            is_marked = true;
            html += "<mark>";
        }
        let edge = marks.peek().map_or(usize::MAX, |it| if is_marked { it.end } else { it.start });
        let end = colour_end.min(edge).min(bytes.len());
        if class.is_empty() {
            push_visible(&mut html, &bytes[start..end]);
        } else {
            let _ = write!(html, "<span class=\"syntax-{class}\">");
            push_visible(&mut html, &bytes[start..end]);
            html += "</span>";
        }
        if is_marked && (end == edge || end == bytes.len()) {
            (is_marked, _) = (false, marks.next());
            html += "</mark>";
        }
        start = end;
    }
    html
}

fn push_visible(html: &mut String, bytes: &[u8]) {
    for chunk in bytes.utf8_chunks() {
        for (at, c) in chunk.valid().char_indices() {
            // In code, a space of another kind is no space.
            let is_odd_space = c.is_whitespace() && !matches!(c, ' ' | '\t' | '\u{3000}');
            match c {
                '<' => *html += "&lt;",
                '>' => *html += "&gt;",
                '&' => *html += "&amp;",
                _ if is_odd_space || is_hidden_after(&chunk.valid()[..at], c) => {
                    let _ = write!(html, "<span class=\"spelled\">{}</span>", c.escape_unicode());
                }
                _ => html.push(c),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(html, "<span class=\"spelled\">\\x{byte:02x}</span>");
        }
    }
}

/// A line less its ending.
pub(super) fn body(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line)
}

/// `bytes` as text of the same length, with `?` for each byte that is not UTF-8.
pub(super) fn as_text(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|it| it.valid().to_owned() + &"?".repeat(it.invalid().len())).collect()
}

/// The start of `bytes`, up to `limit` of them, cut between two characters.
pub(super) fn start(bytes: &[u8], limit: usize) -> &[u8] {
    let is_start = |at: &usize| bytes.get(*at).is_none_or(|byte| byte & 0b1100_0000 != 0b1000_0000);
    let end = (limit.saturating_sub(3)..=limit).rev().find(is_start).unwrap_or(limit);
    &bytes[..end.min(bytes.len())]
}
