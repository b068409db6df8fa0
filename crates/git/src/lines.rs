//! Single lines of a file: what stands there, and what has become of them in a later commit.

use std::ops::Range;

use munjigi_protocol::{LineTrace, ObjectId, ShownLine, Side};
use munjigi_text::shorten;

use crate::{Error, Repository, lossy};

/// How many lines are quoted on each side of one.
const NEIGHBOURS: u32 = 3;
const LINE_CHARS: usize = 300;
const HUNK_LINES: usize = 40;

impl Repository {
    /// The line after a `>`, between its neighbours. `None` if `commit` has no such line.
    pub fn quote(&self, commit: &ObjectId, path: &str, line: u32) -> Option<String> {
        let wanted = line.saturating_sub(NEIGHBOURS)..=line.saturating_add(NEIGHBOURS);
        let (mut number, mut bytes) = (1, Vec::new());
        let read =
            self.git.run(["cat-file", "blob", &format!("{commit}:{path}")]).stream(|piece| {
                for part in piece.split_inclusive(|byte| *byte == b'\n') {
                    if wanted.contains(&number) {
                        bytes.extend_from_slice(part);
                    }
                    number += u32::from(part.ends_with(b"\n"));
                }
            });
        read.ok()?;
        let text = lossy(&bytes);
        let lines = Vec::from_iter((1.max(*wanted.start())..).zip(text.lines()));
        let numbered = |(number, text): &(u32, &str)| {
            let mark = if *number == line { '>' } else { ' ' };
            format!("{mark} {number:>4}  {}\n", shorten(text, LINE_CHARS))
        };
        lines.iter().any(|it| it.0 == line).then(|| lines.iter().map(numbered).collect())
    }

    /// What has become of `place` in `now`.
    pub fn trace(&self, place: &ShownLine, now: &ObjectId) -> Result<LineTrace, Error> {
        let (path, mut line) = (&place.line.path, place.line.line);
        if place.line.side == Side::Old {
            line = moved(line, &self.file_patch([&place.base, &place.commit], path)?);
        }
        let patch = self.file_patch([&place.commit, now], path)?;
        let is_there = self.git.run(["rev-parse", "-q", "--verify", &format!("{now}:{path}")]);
        Ok(LineTrace {
            line: is_there.optional()?.map(|_| moved(line, &patch)),
            hunks: hunks(&patch)
                .iter()
                .find(|it| it.old.contains(&line))
                .map_or_else(String::new, |hunk| hunk.around(line)),
            has_file_changed: !patch.is_empty(),
        })
    }

    fn file_patch(&self, [from, to]: [&ObjectId; 2], path: &str) -> Result<String, Error> {
        let diff = ["diff-tree", "-r", "-p", "-U3", from.as_str(), to.as_str(), "--"];
        Ok(lossy(&self.git.run(diff).args([format!(":(top,literal){path}")]).bytes()?))
    }
}

struct Hunk<'a> {
    header: &'a str,
    old: Range<u32>,
    new: Range<u32>,
    lines: Vec<&'a str>,
}

impl Hunk<'_> {
    /// The index in `lines` of the old file's `line`.
    fn index_of(&self, line: u32) -> usize {
        let mut of_old = self.lines.iter().enumerate().filter(|(_, it)| it.starts_with([' ', '-']));
        of_old.nth((line - self.old.start) as usize).map_or(0, |(index, _)| index)
    }

    /// Its text. Of a long one, only what is near the old file's `line`.
    fn around(&self, line: u32) -> String {
        let latest_start = self.lines.len().saturating_sub(HUNK_LINES);
        let start = self.index_of(line).saturating_sub(HUNK_LINES / 4).min(latest_start);
        let shown = self.lines[start..].iter().take(HUNK_LINES).copied();
        let [before, after] = [start > 0, start < latest_start].map(|is_cut| is_cut.then_some("…"));
        let all = [self.header].into_iter().chain(before).chain(shown).chain(after);
        all.map(|line| shorten(line, LINE_CHARS) + "\n").collect()
    }
}

/// The hunks in the patch of one file.
fn hunks(patch: &str) -> Vec<Hunk<'_>> {
    let span = |text: &str| {
        let (start, count) = text.split_once(',').unwrap_or((text, "1"));
        let start: u32 = start.parse().ok()?;
        Some(start..start.saturating_add(count.parse().ok()?))
    };
    let spans = |header: &str| {
        let (old, rest) = header.strip_prefix("@@ -")?.split_once(" +")?;
        span(old).zip(span(rest.split_once(' ')?.0))
    };
    let mut all: Vec<Hunk> = Vec::new();
    for line in patch.lines() {
        match spans(line) {
            Some((old, new)) => all.push(Hunk { header: line, old, new, lines: Vec::new() }),
            None => all.last_mut().into_iter().for_each(|hunk| hunk.lines.push(line)),
        }
    }
    all
}

/// The number that `line` has after `patch`, or that of the line which took its place.
fn moved(line: u32, patch: &str) -> u32 {
    let all = hunks(patch);
    let Some(hunk) = all.iter().rfind(|it| it.old.start <= line) else { return line };
    let number = if hunk.old.contains(&line) {
        let before = &hunk.lines[..hunk.index_of(line)];
        let kept = before.iter().filter(|it| it.starts_with([' ', '+'])).count() as u32;
        (hunk.new.start + kept).min(hunk.new.end.saturating_sub(1))
    } else {
        hunk.new.end + (line - hunk.old.end)
    };
    number.max(1)
}

#[cfg(test)]
mod tests {
    use super::moved;

    #[test]
    fn a_line_is_followed_through_a_patch() {
        let patch = "--- a/f\n+++ b/f\n@@ -4,4 +4,6 @@\n a\n-b\n+B\n+B\n+B\n c\n-d\n+D\n";
        assert_eq!([2, 4, 5, 6, 7, 20].map(|line| moved(line, patch)), [2, 4, 5, 8, 9, 22]);
    }
}
