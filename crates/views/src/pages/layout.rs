//! Text that is worded for a terminal, as HTML. So a page says the same as the terminal does.

use super::escaped;
use crate::QUOTE;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Own,
    Item,
    /// Someone else's words.
    Quoted,
}

pub(super) fn to_html(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().filter(|line| !line.is_empty()).map(classified));
    let blocks = lines.chunk_by(|a, b| a.0 == b.0).map(|block| {
        let texts = Vec::from_iter(block.iter().map(|(_, text)| escaped(text)));
        match block[0].0 {
            Kind::Own => texts.iter().map(|text| format!("<p>{text}</p>")).collect(),
            Kind::Item => format!("<ul><li>{}</li></ul>", texts.join("</li><li>")),
            Kind::Quoted if block.iter().all(|(_, text)| is_prose(text)) => {
                format!(r#"<blockquote class="lines">{}</blockquote>"#, texts.join("\n"))
            }
            Kind::Quoted => format!(r#"<pre class="code">{}</pre>"#, texts.join("\n")),
        }
    });
    blocks.collect()
}

fn classified(line: &str) -> (Kind, &str) {
    let Some(rest) = line.strip_prefix("  ").map(str::trim_start) else { return (Kind::Own, line) };
    match rest.strip_prefix(QUOTE.trim()) {
        Some(quoted) => (Kind::Quoted, quoted.strip_prefix(' ').unwrap_or(quoted)),
        None => (Kind::Item, rest.strip_prefix("- ").unwrap_or(rest)),
    }
}

/// Sentences read better in the page's own type, and anything else may depend on its columns.
fn is_prose(line: &str) -> bool {
    line.is_empty()
        || (line.starts_with(char::is_alphabetic) && line.ends_with(['.', '?', '。', '？']))
}
