//! Parses a check's output as it arrives, since only its start and its end are stored.

use std::io::BufRead;

use munjigi_protocol::ReportFlaw;
use munjigi_text::printable;

use super::cargo::Cargo;
use super::collector::Collector;
use super::nextest::Nextest;

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 16 << 10;
/// How Node and Maven start the line which says that they found no test.
const NO_TESTS: [&str; 3] = ["# tests 0", "ℹ tests 0", "[INFO] No tests to run."];

#[derive(Default)]
pub(super) struct Output {
    unfinished: Vec<u8>,
    cargo: Cargo,
    nextest: Option<Nextest>,
    pub(super) expects_reports: bool,
}

impl Output {
    pub(super) fn push(&mut self, mut bytes: &[u8], collector: &mut Collector) {
        while let Ok(1..) = bytes.read_until(b'\n', &mut self.unfinished) {
            let is_whole = self.unfinished.last() == Some(&b'\n');
            self.unfinished.truncate(MAX_LINE_BYTES);
            if is_whole {
                self.end_line(collector);
            }
        }
    }

    /// `has_cargo_test` says that cargo was asked for tests, and not just to build or lint them.
    pub(super) fn finish(&mut self, has_cargo_test: bool, collector: &mut Collector) {
        self.end_line(collector);
        self.cargo.end_binary(None, collector);
        if let Some(run) = self.nextest.take() {
            run.end(None, collector);
        }
        for (name, errors) in self.cargo.uncompiled.iter().filter(|_| has_cargo_test) {
            collector.add_unloaded(name, errors);
        }
    }

    fn end_line(&mut self, collector: &mut Collector) {
        let bytes = std::mem::take(&mut self.unfinished);
        let mut line = String::from_utf8_lossy(&bytes);
        if line.contains('\x1b') {
            line = printable(&line).into();
        }
        let line = line.trim_end();
        if let Some(run) = self.nextest.take() {
            self.nextest = run.line(line, collector);
            return;
        }
        if !self.cargo.is_running() {
            self.nextest = Nextest::starting_at(line);
            self.read_markers(line, collector);
        }
        self.cargo.line(line, collector);
    }

    /// Notes what a line reveals about a runner whose results come from a journal or a report file.
    fn read_markers(&mut self, line: &str, collector: &mut Collector) {
        let is = |start, more| line.starts_with(start) && line.contains(more);
        // Maven or Gradle is about to run tests, so report files must exist afterwards. Gradle
        // appends a word such as `UP-TO-DATE` if the task ran no tests.
        self.expects_reports |= line.contains(" T E S T S");
        self.expects_reports |= line.starts_with("> Task ") && line.ends_with(":test");
        if NO_TESTS.iter().any(|start| line.starts_with(start)) {
            collector.note_runner();
        } else if is("[ERROR] ", "The forked VM terminated without properly saying goodbye") {
            collector.add_flaw(ReportFlaw::CutShort);
        } else if is("[ERROR] Failed to execute goal ", ":testCompile ")
            || is("> Task ", ":compileTestJava FAILED")
        {
            collector.add_unloaded(module_in(line), line);
        }
    }
}

/// The module's name in Maven's `on project NAME:` or Gradle's `> Task NAME FAILED`.
fn module_in(line: &str) -> &str {
    let rest = line.split_once(" on project ").or_else(|| line.split_once("> Task "));
    rest.and_then(|(_, rest)| rest.split(' ').next()).unwrap_or(line).trim_end_matches(':')
}
