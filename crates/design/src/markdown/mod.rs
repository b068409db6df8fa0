//! As much Markdown as it takes to tell structure from prose.
//!
//! A CommonMark parser reads people's slips as something else, silently: an open fence ends with
//! its list item, a field above `---` becomes a heading, and a run of fields is one paragraph.
//! Reading by lines keeps each slip where it can be reported.

mod fence;
pub(crate) mod inline;
pub(crate) mod line;
mod scan;

pub(crate) use fence::Fence;
pub(crate) use scan::scan;
use unicode_normalization::UnicodeNormalization;

/// One line, or the several lines of a fence, a comment or front matter.
pub(crate) struct Block {
    pub line: usize,
    pub kind: Kind,
    /// As written.
    pub raw: String,
    /// What shows of a text line, or a heading's text. Empty for other kinds.
    pub text: String,
    /// The comments that were taken out of `text`.
    pub comments: Vec<String>,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Kind {
    Blank,
    Text,
    Heading {
        level: usize,
    },
    Fence {
        info: String,
        code: String,
    },
    /// Comments alone, or front matter.
    Hidden,
    /// The start of a fence or comment that has no end. It is already reported.
    Unclosed,
}

impl Block {
    pub(crate) fn heading_level(&self) -> Option<usize> {
        match self.kind {
            Kind::Heading { level } => Some(level),
            _ => None,
        }
    }

    pub(crate) fn indent(&self) -> usize {
        line::indent(&self.raw)
    }
}

/// `text` without what an editor may change unasked: trailing spaces and decomposed Hangul.
pub(crate) fn tidy(text: &str) -> String {
    let trimmed = Vec::from_iter(text.split('\n').map(str::trim_end)).join("\n");
    let is_jamo = |c: char| matches!(c, '\u{1100}'..='\u{11ff}');
    if trimmed.is_ascii() || !trimmed.contains(is_jamo) {
        return trimmed;
    }
    // Only Hangul is composed. Full normalisation can make a backtick and unmake a `>`.
    let is_hangul = |&c: &char| is_jamo(c) || matches!(c, '\u{ac00}'..='\u{d7a3}');
    let chars: Vec<char> = trimmed.chars().collect();
    let mut out = String::with_capacity(text.len());
    for run in chars.chunk_by(|a, b| is_hangul(a) == is_hangul(b)) {
        if is_hangul(&run[0]) { out.extend(run.iter().copied().nfc()) } else { out.extend(run) }
    }
    out
}
