//! Escaping text so that it adds no structure to a document. Escaping twice changes nothing, so the
//! reader escapes what it reads too, and that text can then be written back unchanged.

use munjigi_text::{one_line, printable};

use crate::heading::EntryHeading;
use crate::label::{Label, RequirementLine};
use crate::markdown::inline::Inline;
use crate::markdown::{Fence, line, tidy};
use crate::vocabulary::Named;
use crate::{Field, Section};

/// Escapes text that must stay on one line, after a heading's marks or a field's name.
pub(crate) fn inline(text: &str) -> String {
    escape_comments(&tidy(&one_line(text)))
}

/// Escapes text that stands on lines of its own.
pub(crate) fn prose(text: &str) -> String {
    lines(&printable(text), Vec::new()).trim_start_matches('\n').to_owned()
}

/// Escapes a field's value, which starts after the field's name and may go on below it.
pub(crate) fn value(text: &str) -> String {
    let text = printable(text);
    let text = text.trim();
    if starts_below(text) {
        return lines(text, Vec::new());
    }
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    lines(rest, vec![escape_comments(&tidy(first))])
}

/// Whether a value starts with a fence or a list, which cannot share the field's line.
pub(crate) fn starts_below(value: &str) -> bool {
    let (first, rest) = value.split_once('\n').unwrap_or((value, ""));
    Fence::opened_by(first).is_some() || line::list_item(first).is_some() && !rest.is_empty()
}

fn lines(text: &str, mut out: Vec<String>) -> String {
    let mut rest = text.trim_end().split('\n');
    while let Some(current) = rest.next() {
        if let Some(fence) = Fence::opened_by(current) {
            let margin = " ".repeat(fence.indent);
            out.push(current.trim_end().to_owned());
            // Other Markdown readers end a list's fence at a line that is less indented.
            for code in rest.by_ref().take_while(|code| !fence.is_closed_by(code)) {
                let missing = fence.indent.saturating_sub(line::indent(code));
                let padding = if code.is_empty() { "" } else { &margin[..missing] };
                out.push(format!("{padding}{code}"));
            }
            out.push(format!("{margin}{}", fence.marker));
            continue;
        }
        if line::is_underline(current) && out.last().is_some_and(|above| !above.is_empty()) {
            out.push(String::new());
        }
        out.push(prose_line(current));
    }
    out.join("\n").trim_end().to_owned()
}

fn prose_line(text: &str) -> String {
    let mut text = escape_comments(&tidy(text));
    if let Some((level, title)) = line::heading(&text) {
        let mut sections = EntryHeading::SECTIONS.into_iter().chain([Section::Requirements]);
        if sections.any(|section| EntryHeading::of(title, section).is_some()) {
            return format!("\\{}", text.trim_start());
        }
        return format!("{} {title}", "#".repeat(level.max(4))).trim_end().to_owned();
    }
    // Escaping one reading can leave another, as in `**REQ1**: x`, which has two.
    while let Some(at) = escape_point(&text) {
        text.insert(at, '\\');
    }
    text
}

fn escape_point(text: &str) -> Option<usize> {
    let content = line::content(text);
    // An HTML block hides what follows it from people who read the document rendered.
    let tag = content.strip_prefix('<').and_then(|tag| tag.split([' ', '>']).next());
    if tag.is_some_and(|name| !name.is_empty() && !name.contains([':', '@', '=', '-'])) {
        return Some(text.len() - content.len());
    }
    let is_read =
        |label: &Label| label.field(Field::ALL).is_some() || label.resembles_requirement();
    let requirement = RequirementLine::of(text).map(|requirement| requirement.escape_at);
    requirement.or_else(|| Label::of(text).filter(is_read).map(|label| label.escape_at))
}

fn escape_comments(text: &str) -> String {
    let inline = Inline::new(text);
    let mut out = String::with_capacity(text.len());
    let (mut copied, mut from) = (0, 0);
    while let Some(start) = inline.find("<!--", from) {
        out.push_str(&text[copied..start]);
        out.push('\\');
        (copied, from) = (start, start + 1);
    }
    out + &text[copied..]
}
