//! The HTML of a diff's lines. There are too many of them for a template.
//!
//! One markup serves both layouts. Lines come in runs, each of which has its old lines and then its
//! new ones. The stylesheet puts those side by side, or hides the old copies of unchanged lines.

use std::fmt::Write;
use std::time::{Duration, Instant};

use munjigi_app::reading::{NEW, OLD};

use super::{code, words};

/// The most time that one reply spends on finding changed words.
pub(super) const TIME_FOR_WORDS: Duration = Duration::from_millis(100);

pub(super) struct Line<'a> {
    /// Its number in the old text and in the new, where it is in them.
    pub(super) numbers: [Option<usize>; 2],
    pub(super) text: &'a [u8],
    pub(super) colours: &'a [(usize, &'a str)],
    /// HTML that goes after the text.
    pub(super) end: String,
}

pub(super) fn push_same(html: &mut String, lines: &[Line<'_>]) {
    let codes = Vec::from_iter(lines.iter().map(|it| code::html(it.text, it.colours, &[])));
    *html += "<div class=\"lines-run\">";
    for class in ["old same", "new same"] {
        lines.iter().zip(&codes).for_each(|(line, code)| push_line(html, class, line, code));
    }
    *html += "</div>";
}

pub(super) fn push_changed(html: &mut String, sides: &[Vec<Line<'_>>; 2], deadline: Instant) {
    let texts = sides.each_ref().map(|lines| Vec::from_iter(lines.iter().map(|line| line.text)));
    let marks = words::marks([&texts[OLD], &texts[NEW]], deadline);
    *html += "<div class=\"lines-run changed\">";
    for (side, class) in [(OLD, "old removed"), (NEW, "new added")] {
        for (line, marks) in sides[side].iter().zip(&marks[side]) {
            push_line(html, class, line, &code::html(line.text, line.colours, marks));
        }
    }
    *html += "</div>";
}

fn push_line(html: &mut String, class: &str, line: &Line<'_>, code: &str) {
    let _ = write!(html, "<div class=\"line {class}\"");
    for (name, number) in ["old", "new"].into_iter().zip(line.numbers) {
        let _ = number.map(|number| write!(html, " data-{name}=\"{number}\""));
    }
    let indent = line.text.iter().take_while(|&&byte| byte == b' ').count();
    if indent > 0 {
        let _ = write!(html, " data-indent=\"{indent}\"");
    }
    let _ = write!(html, "><code>{code}{}</code></div>", line.end);
}
