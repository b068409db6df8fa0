//! What a patch does to the lines of each file.

use std::collections::BTreeMap;

/// For each file and line, how many more of that line there are afterwards. Indentation is ignored.
#[derive(Debug, Default)]
pub(crate) struct LineCounts(BTreeMap<String, BTreeMap<String, i64>>);

impl LineCounts {
    pub(crate) fn of(patch: &str) -> Self {
        let mut counts = Self::default();
        for (path, change, line) in changed_lines(patch) {
            // A line such as `}` is too common to tell who added it.
            if line.contains(char::is_alphanumeric) {
                *counts.0.entry(path.into()).or_default().entry(line.trim().into()).or_default() +=
                    change;
            }
        }
        counts
    }

    /// Whether `later` takes out of `path` a line that this put in, or puts back one that it took
    /// out.
    pub(crate) fn is_undone_by(&self, later: &Self, path: &str) -> bool {
        let (Some(own), Some(theirs)) = (self.0.get(path), later.0.get(path)) else { return false };
        own.iter().any(|(line, change)| theirs.get(line).is_some_and(|other| change * other < 0))
    }
}

/// Each line that is added (1) or removed (-1), with its file.
pub(crate) fn changed_lines(patch: &str) -> impl Iterator<Item = (&str, i64, &str)> {
    lines_of_hunks(patch).filter_map(|(path, line)| {
        let added = line.strip_prefix('+').map(|text| (path, 1, text));
        added.or(line.strip_prefix('-').map(|text| (path, -1, text)))
    })
}

/// Whether a hunk holds that line of `file` as it is afterwards.
pub(crate) fn shows(patch: &str, file: &str, line: u32) -> bool {
    has_in_hunk(patch, file, line, '+')
}

/// Whether a hunk holds that line of `file` as it was before.
pub(crate) fn touches(patch: &str, file: &str, line: u32) -> bool {
    has_in_hunk(patch, file, line, '-')
}

fn has_in_hunk(patch: &str, file: &str, line: u32, side: char) -> bool {
    let span = |header: &str| {
        let range = header.strip_prefix("@@ ")?.split(' ').find_map(|it| it.strip_prefix(side))?;
        let (start, count) = range.split_once(',').unwrap_or((range, "1"));
        let start: u32 = start.parse().ok()?;
        Some(start..start.saturating_add(count.parse().ok()?))
    };
    let own = lines_of_hunks(patch).filter(|(path, _)| *path == file);
    own.filter_map(|(_, text)| span(text)).any(|span| span.contains(&line))
}

fn lines_of_hunks(patch: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut path, mut in_header) = ("", false);
    patch.lines().filter_map(move |line| {
        in_header = (in_header || line.starts_with("diff --git ")) && !line.starts_with("@@");
        if in_header {
            let named = line.strip_prefix("--- a/").or(line.strip_prefix("+++ b/"));
            path = named.map_or(path, |named| named.trim_end_matches('\t'));
        }
        (!in_header).then_some((path, line))
    })
}

#[cfg(test)]
mod tests {
    use super::LineCounts;

    #[test]
    fn a_line_may_be_moved_or_indented_but_not_taken_back() {
        let counts = |hunk| {
            LineCounts::of(&format!("diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n{hunk}"))
        };
        let person = counts("-old\n+new\n+}");
        for (hunk, undoes) in
            [("-new\n+  new\n-}\n+more", false), ("-new\n+newer", true), ("+old", true)]
        {
            assert_eq!(person.is_undone_by(&counts(hunk), "f"), undoes, "{hunk}");
        }
    }
}
