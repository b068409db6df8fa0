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
        let texts = block.iter().map(|(_, text)| *text);
        let quoted = || escaped(&Vec::from_iter(texts.clone()).join("\n"));
        let each = |element: &str| {
            let wrapped = |text| format!("<{element}>{}</{element}>", with_code(text));
            String::from_iter(texts.clone().map(wrapped))
        };
        match block[0].0 {
            Kind::Own => each("p"),
            Kind::Item => format!("<ul>{}</ul>", each("li")),
            Kind::Quoted if texts.clone().all(is_prose) => {
                format!(r#"<blockquote class="lines">{}</blockquote>"#, quoted())
            }
            Kind::Quoted => format!(r#"<pre class="code">{}</pre>"#, quoted()),
        }
    });
    blocks.collect()
}

/// One line, with what stands between backticks as code. The backticks stay, since they may be part
/// of a command that is to be approved.
pub(super) fn with_code(line: &str) -> String {
    let pieces = Vec::from_iter(line.split('`').map(escaped));
    let pairs = pieces[1..].chunks(2).map(|pair| match pair {
        [code, after] => format!("<code><i>`</i>{code}<i>`</i></code>{after}"),
        rest => format!("`{}", rest.concat()),
    });
    pieces[0].clone() + &String::from_iter(pairs)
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
