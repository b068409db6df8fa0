//! A patch, file by file: how much it changes, and its text without git's bookkeeping.

use std::collections::BTreeMap;

/// The lines of a file's header that say no more than that it is added, deleted or changed.
const BOOKKEEPING: [&str; 7] = [
    "index ",
    "--- ",
    "+++ ",
    "new file mode 100644",
    "deleted file mode ",
    "similarity index ",
    "rename to ",
];

#[derive(Default)]
pub(crate) struct FilePatch<'a> {
    /// What else its header says, such as a new mode, a former name, or that it is binary.
    remarks: Vec<&'a str>,
    /// The lines of its hunks, with the `@@` line that begins each.
    hunks: Vec<&'a str>,
}

/// By each file's name after the change. A name that git had to escape is kept as git wrote it.
pub(crate) fn by_file(patch: &str) -> BTreeMap<&str, FilePatch<'_>> {
    let lines = Vec::from_iter(patch.split_terminator('\n'));
    let mut files = BTreeMap::<_, FilePatch>::new();
    for part in lines.chunk_by(|_, next| !next.starts_with("diff --git ")) {
        let hunks = part.iter().position(|line| line.starts_with("@@")).unwrap_or(part.len());
        let (header, hunks) = part.split_at(hunks);
        let file = files.entry(name_in(header).unwrap_or(part[0])).or_default();
        let is_news = |line: &&&str| !BOOKKEEPING.iter().any(|start| line.starts_with(start));
        file.remarks.extend(header.iter().skip(1).filter(is_news));
        file.hunks.extend(hunks);
    }
    files
}

fn name_in<'a>(header: &[&'a str]) -> Option<&'a str> {
    let renamed = header.iter().find_map(|line| line.strip_prefix("rename to "));
    // Otherwise both names are the same, which tells them apart although they may hold spaces.
    let names = header.first()?.strip_prefix("diff --git a/")?;
    renamed.or_else(|| names.get(..names.len().checked_sub(" b/".len())? / 2))
}

impl<'a> FilePatch<'a> {
    /// How many lines are added, and how many removed.
    pub(crate) fn size(&self) -> [usize; 2] {
        ['+', '-'].map(|sign| self.hunks.iter().filter(|line| line.starts_with(sign)).count())
    }

    /// Every changed line, with up to `context` lines around it. `…` stands between two places.
    pub(crate) fn lines(&self, context: usize) -> Vec<&'a str> {
        let (mut lines, mut has_begun) = (self.remarks.clone(), false);
        for hunk in self.hunks.split(|line| line.starts_with("@@")) {
            let mut is_apart = true;
            for (index, line) in hunk.iter().enumerate() {
                let around =
                    &hunk[index.saturating_sub(context)..hunk.len().min(index + context + 1)];
                let is_shown = around.iter().any(|line| !line.starts_with(' '));
                if is_shown {
                    lines.extend((is_apart && has_begun).then_some("…"));
                    lines.push(line);
                }
                (is_apart, has_begun) = (!is_shown, has_begun || is_shown);
            }
        }
        lines
    }
}
