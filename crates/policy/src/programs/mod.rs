//! What is known about programs: a built-in table, and the rows that a user adds.

mod arguments;
mod row;
mod table;

use std::collections::BTreeMap;

pub(crate) use arguments::Arguments;
pub use row::{Operands, Row};

use crate::Capability;
use crate::shell::{Word, first_command};
use crate::wildcard::file_name;

/// Decides what a tool call needs. A run uses the default, and the guard adds `[guard]` to it.
#[derive(Default)]
pub struct ToolRules {
    /// Fetching a page from these hosts is live access and not research.
    pub live_hosts: Vec<String>,
    /// What each tool needs, by its name.
    pub tools: BTreeMap<String, Vec<Capability>>,
    /// The user's rows. The first row that fits a command decides, and these come first.
    pub programs: Vec<Row>,
}

pub(crate) fn users_row(rows: &[Row], words: &[Word]) -> Option<(Row, Arguments)> {
    rows.iter().find_map(|row| row.fit(words).map(|found| (row.clone(), found)))
}

pub(crate) fn builtin_row(words: &[Word]) -> Option<(Row, Arguments)> {
    table::candidates(words).find_map(|row| row.fit(words).map(|found| (row, found)))
}

/// One message for each example in the user's rows that does not hold.
pub fn failed_examples(users_rows: &[Row]) -> Vec<String> {
    users_rows.iter().flat_map(|row| failed_examples_of(row, users_rows)).collect()
}

fn failed_examples_of(row: &Row, users_rows: &[Row]) -> Vec<String> {
    let decides = |example: &str| {
        let words = first_command(example).unwrap_or_default();
        let found = users_row(users_rows, &words).or_else(|| builtin_row(&words));
        found.is_some_and(|(found, _)| found == *row)
    };
    let name = row.names.join(", ");
    let missed = row.must_match.iter().filter(|example| !decides(example));
    let caught = row.must_not_match.iter().filter(|example| decides(example));
    missed
        .map(|example| format!("the row for {name} must match `{example}`, but does not"))
        .chain(caught.map(|example| format!("the row for {name} must not match `{example}`")))
        .collect()
}

/// A program is known by its file name, without a version as in `npx vitest@3`.
pub fn program_name(word: &str) -> &str {
    // A project's own `bin/test` is not the shell's `test`.
    if word.ends_with("/test") && !matches!(word, "/bin/test" | "/usr/bin/test") {
        return "runtests";
    }
    let name = file_name(word);
    let name = name.split_once('@').filter(|_| !name.contains('$')).map_or(name, |(name, _)| name);
    name.strip_suffix(".exe").unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_row_has_examples_and_they_hold() {
        let mut faults = Vec::new();
        for row in table::all() {
            let row = row.expect("the row is well formed");
            let is_conditional = !row.subcommands.is_empty() || !row.flags.is_empty();
            assert!(!row.must_match.is_empty(), "{row:?}");
            assert!(!is_conditional || !row.must_not_match.is_empty(), "{row:?}");
            faults.extend(failed_examples_of(&row, &[]));
        }
        assert!(faults.is_empty(), "{faults:#?}");
    }
}
