//! What the start of a line says.

fn width(c: char) -> usize {
    if c == '\t' { 4 } else { 1 }
}

pub(crate) fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).map(width).sum()
}

/// `line` with up to `columns` less indentation.
pub(crate) fn dedent(line: &str, columns: usize) -> &str {
    let mut removed = 0;
    line.trim_start_matches(|c: char| {
        let remove = c.is_whitespace() && removed < columns;
        removed += width(c);
        remove
    })
}

/// The text of a list item, after its bullet or number and any tick box.
pub(crate) fn list_item(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match line.len() - after_digits.len() {
        0 => line.strip_prefix(['-', '*', '+', '•'])?,
        1..=9 => after_digits.strip_prefix(['.', ')'])?,
        _ => return None,
    };
    let text = rest.strip_prefix(char::is_whitespace)?.trim_start();
    let unticked = ["[ ] ", "[x] "].iter().find_map(|tick| text.strip_prefix(tick));
    Some(unticked.unwrap_or(text).trim_start())
}

/// `line` without indentation or a list marker.
pub(crate) fn content(line: &str) -> &str {
    list_item(line).unwrap_or(line.trim_start())
}

/// The level and text of a `#` heading. `##Slices` counts; `#12` does not.
pub(crate) fn heading(line: &str) -> Option<(usize, &str)> {
    let marked = line.trim_start();
    let text = marked.trim_start_matches('#');
    let level = marked.len() - text.len();
    let is_spaced = text.chars().next().is_none_or(char::is_whitespace);
    let is_heading = indent(line) < 4 && matches!((level, is_spaced), (1, true) | (2..=6, _));
    is_heading.then(|| (level, text.trim()))
}

/// Whether `line` is only `=` or only `-`, which makes a heading of the line above.
pub(crate) fn is_underline(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && ['=', '-'].iter().any(|&mark| line.chars().all(|c| c == mark))
}

/// Whether `line` is a horizontal rule.
pub(crate) fn is_rule(line: &str) -> bool {
    !line.trim().is_empty() && line.chars().all(|c| matches!(c, '-' | '*' | '_' | '=' | ' '))
}
