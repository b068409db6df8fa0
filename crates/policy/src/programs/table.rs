//! The built-in rows. They are kept as text, which costs nothing until a command is looked up.
//!
//! ```text
//! [names of the program] settings shared by its rows
//! subcommands: settings  ## must match ;; another  ## must not match
//! ```
//!
//! Settings are `key=a,b`. Subcommands are set apart by commas, and may be left out.

use super::{Row, program_name};
use crate::shell::Word;
use crate::wildcard;

/// The rows that may fit a command, in order.
pub(super) fn candidates(words: &[Word]) -> impl Iterator<Item = Row> {
    let name = words.first().map_or("", |word| program_name(&word.text));
    let is_named = move |section: &Section| {
        section.names.split_ascii_whitespace().any(|known| fits(known, name))
    };
    let is_present = |subcommand: &str| {
        let first = subcommand.trim_start().split(' ').next().unwrap_or_default();
        first.is_empty() || words.iter().any(|word| fits(first, &word.text))
    };
    sections().find(is_named).into_iter().flat_map(move |section| {
        let possible = move |line: &&str| {
            line.split(':').take(1).flat_map(|all| all.split(',')).any(is_present)
        };
        section.lines().filter(possible).filter_map(move |line| section.row(line))
    })
}

#[cfg(test)]
pub(super) fn all() -> impl Iterator<Item = Option<Row>> {
    sections().flat_map(|section| section.lines().map(move |line| section.row(line)))
}

/// The most used programs come first, since the search stops at the first section that fits.
const TABLE: &str = concat!(
    "\n",
    include_str!("files.txt"),
    include_str!("git.txt"),
    include_str!("toolchains.txt"),
    include_str!("system.txt"),
);

#[derive(Clone, Copy)]
struct Section {
    names: &'static str,
    shared: &'static str,
    body: &'static str,
}

/// `[` is used for nothing else in the table, and one character is the fastest to search for.
fn sections() -> impl Iterator<Item = Section> {
    TABLE.split('[').filter_map(|section| {
        let (names, rest) = section.split_once(']')?;
        let (shared, body) = rest.split_once('\n')?;
        Some(Section { names, shared, body })
    })
}

fn fits(pattern: &str, text: &str) -> bool {
    pattern == text
        || (pattern.bytes().any(|byte| byte == b'*') && wildcard::matches(pattern, text))
}

fn split<'a>(text: &'a str, mark: &str) -> (&'a str, &'a str) {
    text.split_once(mark).unwrap_or((text, ""))
}

fn list(text: &str, mark: &str) -> Vec<String> {
    text.split(mark).map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect()
}

impl Section {
    fn lines(self) -> impl Iterator<Item = &'static str> {
        self.body.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    }

    fn row(self, line: &str) -> Option<Row> {
        let (rule, examples) = split(line, "##");
        let (subcommands, settings) = rule.split_once(':')?;
        let (must_match, must_not_match) = split(examples, "##");
        let mut row = Row {
            names: list(self.names, " "),
            subcommands: list(subcommands, ","),
            must_match: list(must_match, ";;"),
            must_not_match: list(must_not_match, ";;"),
            ..Row::default()
        };
        for setting in self.shared.split_whitespace().chain(settings.split_whitespace()) {
            let (key, value) = setting.split_once('=')?;
            let values = list(value, ",");
            match key {
                "needs" => row.needs = serde_json::from_value(values.into()).ok()?,
                "operands" => row.operands = serde_json::from_value(value.into()).ok()?,
                "skip" => row.skip = value.parse().ok()?,
                "flags" => row.flags.extend(values),
                "unless" => row.unless_flags.extend(values),
                "value" => row.value_flags.extend(values),
                "read" => row.read_flags.extend(values),
                "secret" => row.secret_flags.extend(values),
                "write" => row.write_flags.extend(values),
                "folder" => row.folder_flags.extend(values),
                "script" => row.script_flags.extend(values),
                _ => return None,
            }
        }
        Some(row)
    }
}
