//! How one text differs from another, in the form of the diff.

use std::time::Duration;

use similar::TextDiff;

use super::diff;

const CONTEXT_LINES: usize = 2;

/// Texts that take longer to compare get a coarser difference, which is still a true one.
const PATIENCE: Duration = Duration::from_millis(200);

pub(crate) fn of(old: &str, new: &str) -> String {
    let lines = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    let mut patch = lines.unified_diff();
    diff::patch(&patch.context_radius(CONTEXT_LINES).missing_newline_hint(false).to_string())
}
