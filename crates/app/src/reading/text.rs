//! The two texts of a file, as rows that put each old line beside its new one.

use munjigi_git::Edit;
use munjigi_policy::{MASK, Scrubber};

/// The indexes of the old text and the new one, in whatever holds something of each.
pub const OLD: usize = 0;
pub const NEW: usize = 1;

pub struct FileText {
    texts: [Vec<u8>; 2],
    /// Where each line ends in its text.
    ends: [Vec<usize>; 2],
    pub rows: Vec<Row>,
}

/// An old line and a new one, counted from 0. A changed row may lack either.
#[derive(Clone, Copy)]
pub struct Row {
    pub lines: [Option<usize>; 2],
    pub is_changed: bool,
}

impl FileText {
    /// Secrets are masked after the comparison, so a line in which only a secret changed still
    /// shows as changed.
    pub(super) fn new(texts: [Vec<u8>; 2], edits: &[Edit], keys: &Scrubber) -> Self {
        let texts = texts.map(|text| masked(text, keys));
        let ends = texts.each_ref().map(|text| {
            let lengths = text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::len);
            Vec::from_iter(lengths.scan(0, |end, length| {
                *end += length;
                Some(*end)
            }))
        });
        let [old_end, new_end] = ends.each_ref().map(Vec::len);
        let last = Edit { old: old_end..old_end, new: new_end..new_end };
        let (mut rows, mut next) = (Vec::new(), [0, 0]);
        for Edit { old, new } in edits.iter().chain([&last]) {
            let same = (next[OLD]..old.start).zip(next[NEW]..new.start);
            rows.extend(same.map(|(a, b)| Row { lines: [Some(a), Some(b)], is_changed: false }));
            rows.extend((0..old.len().max(new.len())).map(|offset| Row {
                lines: [old, new].map(|it| it.clone().nth(offset)),
                is_changed: true,
            }));
            next = [old.end, new.end];
        }
        Self { texts, ends, rows }
    }

    /// A line with its ending.
    pub fn line(&self, side: usize, index: usize) -> &[u8] {
        let ends = &self.ends[side];
        let start = index.checked_sub(1).and_then(|before| ends.get(before)).unwrap_or(&0);
        ends.get(index).map_or(&[], |end| &self.texts[side][*start..*end])
    }

    pub fn lines(&self, side: usize) -> impl Iterator<Item = &[u8]> + Clone {
        (0..self.ends[side].len()).map(move |index| self.line(side, index))
    }

    /// The new line that is in the place of an old one, or else the last before that place. Also
    /// says whether the line has changed.
    pub(super) fn follow(&self, old_line: usize) -> (Option<usize>, bool) {
        let Some(at) = self.rows.iter().position(|row| row.lines[OLD] == Some(old_line)) else {
            return (None, true);
        };
        let (before, after) = self.rows.split_at(at + 1);
        (before.iter().rev().chain(after).find_map(|row| row.lines[NEW]), self.rows[at].is_changed)
    }
}

/// Keeps the line feeds within a secret, so that each line keeps its number.
fn masked(text: Vec<u8>, keys: &Scrubber) -> Vec<u8> {
    let (mut masked, mut done) = (Vec::new(), 0);
    for secret in keys.find(&text) {
        masked.extend(text[done..secret.range.start].iter().chain(MASK.as_bytes()));
        done = secret.range.end;
        for _ in text[secret.range].iter().filter(|&&byte| byte == b'\n') {
            masked.extend(b"\n".iter().chain(MASK.as_bytes()));
        }
    }
    if done == 0 { text } else { [&masked, &text[done..]].concat() }
}
