//! Single lines of a file: what stands there, and what has become of them in a later commit. Files
//! are read as the browser's diff reads them, so the numbers are those that the person saw.

use munjigi_protocol::{Commit, DiffLine, LineTrace, ShownLine, Side};
use munjigi_text::shorten;

use crate::{Content, Edit, Error, FilePair, Repository, lossy};

/// So many lines on each side of one are quoted with it, and count as its place.
const NEIGHBOURS: usize = 3;
const LINE_CHARS: usize = 300;
const HUNK_LINES: usize = 40;

/// A file that differs between two commits. One that is no text has no lines.
struct ChangedFile {
    pair: FilePair,
    old: String,
    new: String,
    edits: Vec<Edit>,
}

impl Repository {
    /// The line after a `>`, between its neighbours. `None` if the diff has no such line.
    pub fn quote(&self, ends: [&Commit; 2], at: &DiffLine) -> Result<Option<String>, Error> {
        let Some(file) = self.changed_file(ends, &at.path)? else { return Ok(None) };
        let (text, line) =
            (if at.side == Side::Old { file.old } else { file.new }, at.line as usize);
        let near =
            (1..).zip(text.lines()).filter(|(number, _)| line.abs_diff(*number) <= NEIGHBOURS);
        let numbered = |(number, text): (usize, &str)| {
            let mark = if number == line { '>' } else { ' ' };
            format!("{mark} {number:>4}  {}\n", shorten(text, LINE_CHARS))
        };
        Ok((1..=text.lines().count()).contains(&line).then(|| near.map(numbered).collect()))
    }

    /// What has become of `place` in `now`.
    pub fn trace(&self, place: &ShownLine, now: &Commit) -> Result<LineTrace, Error> {
        let [base, commit] = [&place.base, &place.commit].map(|id| self.commit_named(id.as_str()));
        let (commit, mut path) = (commit?, place.line.path.clone());
        let mut index = Some((place.line.line as usize).saturating_sub(1));
        if place.line.side == Side::Old
            && let Some(file) = self.changed_file([&base?, &commit], &path)?
        {
            index = index.and_then(|index| file.moved(index));
            path = file.pair.path().to_string_lossy().into_owned();
        }
        let (file, at) = (self.changed_file([&commit, now], &path)?, index.unwrap_or(0));
        let index = file.as_ref().map_or(index, |file| file.moved(at));
        Ok(LineTrace {
            line: index.map(|index| index as u32 + 1),
            hunks: file.as_ref().and_then(|file| file.hunk_at(at)).unwrap_or_default(),
            has_file_changed: file.is_some(),
        })
    }

    /// `path` may be its name in either commit.
    fn changed_file(&self, ends: [&Commit; 2], path: &str) -> Result<Option<ChangedFile>, Error> {
        let is_it = |pair: &FilePair| {
            pair.versions().into_iter().flatten().any(|it| it.path.to_string_lossy() == path)
        };
        let Some(pair) = self.file_pairs(ends)?.into_iter().find(is_it) else { return Ok(None) };
        let (mut texts, mut edits) = Default::default();
        self.read_pairs(ends, &[&pair], |_, content| {
            if let Content::Text(both, all) = content {
                (texts, edits) = (both.map(|bytes| lossy(&bytes)), all);
            }
        })?;
        let [old, new]: [String; 2] = texts;
        Ok(Some(ChangedFile { pair, old, new, edits }))
    }
}

impl ChangedFile {
    /// The new index of the old line at `index`, or of what took its place. `None` if the file is gone.
    fn moved(&self, index: usize) -> Option<usize> {
        let moved = match self.edits.iter().rfind(|edit| edit.old.start <= index) {
            None => index,
            Some(edit) if edit.old.contains(&index) => edit.new.start,
            Some(edit) => edit.new.end + (index - edit.old.end),
        };
        self.pair.new.as_ref().map(|_| moved.min(self.new.lines().count().saturating_sub(1)))
    }

    /// The part of the patch around the old line at `index`, if anything has changed near it.
    fn hunk_at(&self, index: usize) -> Option<String> {
        let place = index.saturating_sub(NEIGHBOURS)..=index + NEIGHBOURS;
        let is_near = |it: &&Edit| it.old.start <= *place.end() && it.old.end >= *place.start();
        let near = Vec::from_iter(self.edits.iter().filter(is_near));
        let [old, new] = [&self.old, &self.new].map(|text| Vec::from_iter(text.lines()));
        let (first, last) = (near.first()?, near.last()?);
        let (start, end) = (first.old.start.min(*place.start()), last.old.end.max(place.end() + 1));

        // Each row has its sign, and how many old and new lines come before it.
        let (mut rows, mut at) = (Vec::new(), [start, first.new.start - (first.old.start - start)]);
        let mut add_up_to = |sign: char, side: usize, end: usize| {
            while let Some(text) = [&old, &new][side].get(at[side]).filter(|_| at[side] < end) {
                rows.push((sign, at, *text));
                at = [at[0] + usize::from(sign != '+'), at[1] + usize::from(sign != '-')];
            }
        };
        for edit in &near {
            add_up_to(' ', 0, edit.old.start);
            add_up_to('-', 0, edit.old.end);
            add_up_to('+', 1, edit.new.end);
        }
        add_up_to(' ', 0, end);

        let own = rows.iter().position(|(_, at, _)| at[0] >= index).unwrap_or(0);
        let skipped = own.saturating_sub(HUNK_LINES / 4).min(rows.len().saturating_sub(HUNK_LINES));
        let shown = &rows[skipped..rows.len().min(skipped + HUNK_LINES)];
        let [old, new] = ['+', '-'].map(|other| shown.iter().filter(|row| row.0 != other).count());
        let [old_start, new_start] = shown.first()?.1.map(|index| index + 1);
        let lines =
            shown.iter().map(|(sign, _, text)| format!("{sign}{}\n", shorten(text, LINE_CHARS)));
        let (lines, cut) =
            (String::from_iter(lines), if shown.len() < rows.len() { "…\n" } else { "" });
        Some(format!("@@ -{old_start},{old} +{new_start},{new} @@\n{lines}{cut}"))
    }
}

#[cfg(test)]
mod tests {
    use munjigi_protocol::{Entry, Mode};

    use super::*;
    use crate::Version;

    #[test]
    fn a_line_is_followed_through_edits_and_shown_with_those_near_it() {
        let entry = Entry { mode: Mode::File, id: Default::default() };
        let file = ChangedFile {
            pair: FilePair { old: None, new: Some(Version { path: "f".into(), entry }) },
            old: "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\n".into(),
            new: "a\nB\nB\nc\nd\ne\nf\ng\nh\ni\nj\nk\n".into(),
            edits: vec![Edit { old: 1..2, new: 1..3 }, Edit { old: 11..12, new: 12..12 }],
        };
        assert_eq!([0, 1, 2, 11].map(|index| file.moved(index)), [0, 1, 3, 11].map(Some));
        assert_eq!(file.hunk_at(1).unwrap(), "@@ -1,5 +1,6 @@\n a\n-b\n+B\n+B\n c\n d\n e\n");
        assert_eq!(file.hunk_at(6), None);
        assert_eq!(file.hunk_at(10).unwrap(), "@@ -8,5 +9,4 @@\n h\n i\n j\n k\n-l\n");
    }
}
