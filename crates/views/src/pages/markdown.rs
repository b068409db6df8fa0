//! Markdown as HTML, in which nothing that its author wrote is markup, an address to load, or hidden.

use munjigi_text::revealed;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use super::escaped;

pub(crate) fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

/// A text of which Markdown would drop any words is shown as it was written.
pub(crate) fn to_html(text: &str) -> String {
    let text = revealed(text);
    if drops_words(&text) {
        return format!("<pre>{}</pre>", escaped(&text));
    }
    let mut addresses = Vec::new();
    let lowered = |level: HeadingLevel| {
        HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6)
    };
    // An entity such as `&#x202e;` has become its character by now.
    let plain = |text: &str| Event::Text(revealed(text).into());
    let events = parser(&text).map(|event| match event {
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => plain(&text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::CodeBlock),
        Event::Start(Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. }) => {
            addresses.push(format!("{dest_url} {title}"));
            plain("")
        }
        Event::End(TagEnd::Link | TagEnd::Image) => {
            plain(&format!(" ({})", addresses.pop().unwrap_or_default().trim_end()))
        }
        Event::Start(Tag::CodeBlock(_)) => Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
        Event::Start(Tag::Heading { level, .. }) => {
            let (level, (id, classes, attrs)) = (lowered(level), Default::default());
            Event::Start(Tag::Heading { level, id, classes, attrs })
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lowered(level))),
        // Aligning a column takes a `style` attribute, which the content policy forbids.
        Event::Start(Tag::Table(_)) => Event::Start(Tag::Table(Vec::new())),
        // A design has a field on each line.
        Event::SoftBreak => Event::HardBreak,
        other => other,
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}

/// Markdown shows nothing of a link's definition, of a table's surplus cells, or of what follows the
/// mark that opens a code block. Only the name of a language may go missing.
fn drops_words(text: &str) -> bool {
    const LONGEST_LANGUAGE: usize = 12;
    let has_words = |gap: Option<&str>| gap.is_some_and(|it| it.contains(char::is_alphabetic));
    let mut shown_until = 0;
    for (event, range) in parser(text).into_offset_iter() {
        let end = match event {
            Event::Text(_) | Event::Code(_) | Event::Html(_) | Event::InlineHtml(_) => range.end,
            Event::End(TagEnd::Link | TagEnd::Image) => range.end,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                if language.len() <= LONGEST_LANGUAGE && !language.contains(' ') =>
            {
                range.start + text[range.clone()].find('\n').unwrap_or(0)
            }
            _ => continue,
        };
        if has_words(text.get(shown_until..range.start)) {
            return true;
        }
        shown_until = shown_until.max(end);
    }
    has_words(text.get(shown_until..))
}
