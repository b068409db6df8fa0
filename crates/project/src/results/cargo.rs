//! Reading what `cargo test` prints, a line at a time.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use munjigi_protocol::{ReportFlaw, TestOutcome};

use super::collector::{Collector, MAX_TESTS, add_line};

#[derive(Default)]
pub(super) struct Cargo {
    /// The name of the binary that cargo said it would run next.
    announced: Option<String>,
    binary: Option<Binary>,
    compiler_errors: String,
    /// Each crate that did not compile, with the errors.
    pub(super) uncompiled: BTreeMap<String, String>,
}

#[derive(Default)]
struct Binary {
    name: String,
    /// A test has no outcome if its own output came between its name and its result.
    tests: BTreeMap<String, Option<TestOutcome>>,
    /// The tests named in the `failures:` list at the end of a failed run.
    listed_failures: BTreeSet<String>,
    is_in_list: bool,
    outputs: HashMap<String, String>,
    /// The failed test whose output is being read.
    current: Option<String>,
    /// How many nested test runs, started by the tests themselves, have not ended yet.
    nested: usize,
}

impl Cargo {
    pub(super) fn is_running(&self) -> bool {
        self.binary.is_some()
    }

    pub(super) fn line(&mut self, line: &str, collector: &mut Collector) {
        let is_start = line.strip_prefix("running ").is_some_and(|rest| {
            matches!(rest.split_once(' '), Some((n, "test" | "tests")) if n.parse::<u64>().is_ok())
        });
        let Some(binary) = &mut self.binary else {
            if is_start {
                let name = self.announced.clone().unwrap_or_default();
                self.binary = Some(Binary { name, ..Binary::default() });
            } else if let Some(name) = announced(line) {
                self.announced = Some(name);
            } else {
                self.compiler_line(line);
            }
            return;
        };
        let summary = line.strip_prefix("test result: ");
        if is_start {
            binary.nested += 1;
        } else if summary.is_some() && binary.nested > 0 {
            binary.nested -= 1;
        } else if summary.is_some() {
            self.end_binary(summary, collector);
        } else if binary.nested == 0 {
            binary.line(line);
        }
    }

    /// Ends the current binary, if any. One that exits early prints no `summary`, so all later
    /// output looks nested in it.
    pub(super) fn end_binary(&mut self, summary: Option<&str>, collector: &mut Collector) {
        if let Some(binary) = self.binary.take() {
            binary.end(summary, collector);
        }
    }

    fn compiler_line(&mut self, line: &str) {
        if let Some(rest) = line.strip_prefix("error: could not compile `") {
            let name = rest.split('`').next().unwrap_or(rest).to_owned();
            self.uncompiled.entry(name).or_insert(std::mem::take(&mut self.compiler_errors));
        } else if line.starts_with("error") || !self.compiler_errors.is_empty() {
            add_line(&mut self.compiler_errors, line);
        }
    }
}

/// The binary's name in `Running tests/it.rs (target/debug/deps/it-0123abcd)` or `Doc-tests calc`.
fn announced(line: &str) -> Option<String> {
    let line = line.strip_prefix("   ")?.trim_start();
    if let Some(name) = line.strip_prefix("Doc-tests ") {
        return Some(format!("{name} doctest"));
    }
    let rest = line.strip_prefix("Running ")?;
    // With `--verbose`, cargo prints the command instead, and also those of rustc and rustdoc.
    let (source, path) = match rest.strip_prefix('`') {
        Some(command) if command.contains(" --crate-name ") => return None,
        Some(command) => ("", command.split([' ', '`']).find(|word| word.contains("/deps/"))?),
        None => rest.rsplit_once(" (")?,
    };
    let (name, _hash) = path.rsplit('/').next()?.rsplit_once('-')?;
    // A package's library and its program have the same name.
    Some(if source.ends_with("src/main.rs") { format!("{name} bin") } else { name.to_owned() })
}

impl Binary {
    fn line(&mut self, line: &str) {
        let heading = line.strip_prefix("---- ").and_then(|it| it.strip_suffix(" stdout ----"));
        if let Some(name) = heading {
            (self.current, self.is_in_list) = (Some(name.to_owned()), false);
        } else if line == "failures:" || line == "successes:" {
            self.listed_failures.clear();
            (self.current, self.is_in_list) = (None, line == "failures:");
        } else if let Some(name) = line.strip_prefix("    ").filter(|_| self.is_in_list) {
            self.listed_failures.insert(name.to_owned());
        } else if let Some(name) = &self.current {
            add_line(self.outputs.entry(name.clone()).or_default(), line);
        } else if let Some((name, rest)) = named(line).filter(|_| self.tests.len() <= MAX_TESTS) {
            let outcome = match rest.split([' ', ',']).next() {
                Some("ok") => Some(TestOutcome::Passed),
                Some("FAILED") => Some(TestOutcome::Failed),
                Some("ignored") => Some(TestOutcome::Skipped),
                _ => None,
            };
            self.tests.insert(name.to_owned(), outcome);
        }
    }

    fn end(mut self, summary: Option<&str>, collector: &mut Collector) {
        if let Some(summary) = summary {
            let [passed, failed, ignored, measured] =
                ["passed", "failed", "ignored", "measured"].map(|word| count(summary, word));
            // The terse format prints dots and no names, so only the exit code can be used.
            if self.tests.is_empty() && (passed, failed, ignored) != (0, 0, 0) {
                return;
            }
            collector.note_runner();
            for (name, outcome) in &mut self.tests {
                if self.listed_failures.contains(name) {
                    *outcome = Some(TestOutcome::Failed);
                } else if outcome.is_none() && measured == 0 {
                    *outcome = Some(TestOutcome::Passed);
                }
            }
            let named = |outcome| self.tests.values().filter(|it| **it == Some(outcome)).count();
            if (named(TestOutcome::Passed), named(TestOutcome::Failed)) != (passed, failed) {
                collector.add_flaw(ReportFlaw::CutShort);
            }
        } else {
            collector.add_flaw(ReportFlaw::CutShort);
        }
        let mut tests: Vec<_> = self.tests.iter().collect();
        // One item's doctests share a name, and are numbered in the order that they have in the file.
        tests.sort_by_cached_key(|(name, _)| without_line(name));
        for (name, outcome) in tests {
            let Some(outcome) = outcome else { continue };
            let output = self.outputs.get(name).map_or("", String::as_str);
            let separator = if self.name.is_empty() { "" } else { "::" };
            let name = format!("{}{separator}{}", self.name, without_line(name).0);
            collector.add_test(&name, *outcome, output);
        }
    }
}

/// The name in `test NAME ... REST`, which may follow output that did not end its line.
fn named(line: &str) -> Option<(&str, &str)> {
    let (start, rest) =
        line.split_once(" ... ").or_else(|| Some((line.strip_suffix(" ...")?, "")))?;
    let is_result = matches!(rest, "ok" | "FAILED" | "ignored");
    let after_output = || Some(start.rsplit_once("test ").filter(|_| is_result)?.1);
    let name = start.strip_prefix("test ").or_else(after_output)?;
    let modes = [" - should panic", " - compile fail", " - compile"];
    Some((modes.iter().find_map(|mode| name.strip_suffix(mode)).unwrap_or(name).trim_end(), rest))
}

/// Splits a doctest's name from the `(line N)` that ends it.
fn without_line(name: &str) -> (&str, u64) {
    let split = name.strip_suffix(')').and_then(|it| it.rsplit_once("(line "));
    let split = split.and_then(|(name, line)| Some((name, line.parse().ok()?)));
    split.map_or((name, 0), |(name, line)| (name.trim_end_matches([' ', '-']), line))
}

/// The number before `word` in a summary such as `3 passed; 1 failed`.
pub(super) fn count(summary: &str, word: &str) -> usize {
    let before = summary.split_once(&format!(" {word}")).map(|(before, _)| before);
    before.and_then(|it| it.rsplit(' ').next()?.parse().ok()).unwrap_or(0)
}
