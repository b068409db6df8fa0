//! Reading what one `go test -v` or `go test -json` printed.

use std::collections::BTreeMap;
use std::io::BufRead;

use munjigi_protocol::{ReportFlaw, TestOutcome};
use serde::Deserialize;

use super::collector::{Collector, add_line};

/// The line that the `go` shim, `helpers/go.sh`, writes once `go test` has ended.
const END: &str = "munjigi: end";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct JsonEvent {
    package: String,
    output: String,
}

/// The tests of one package. Go prints the package's name only after them.
#[derive(Default)]
struct Package {
    /// A test has no outcome while it runs.
    tests: BTreeMap<String, (Option<TestOutcome>, String)>,
    /// The test whose output is being read.
    current: String,
    other_output: String,
    has_verdict: bool,
}

pub(super) fn read(output: impl BufRead, collector: &mut Collector) {
    collector.note_runner();
    // JSON output interleaves packages. Plain output has one at a time, which is kept under "".
    let mut packages = BTreeMap::<String, (Package, String)>::new();
    let mut has_ended = false;
    for line in output.split(b'\n').map_while(Result::ok) {
        has_ended = line == END.as_bytes();
        let event = line.starts_with(br#"{"Time":"#).then(|| serde_json::from_slice(&line).ok());
        let JsonEvent { package, output } = event.flatten().unwrap_or_else(|| JsonEvent {
            package: String::new(),
            output: format!("{}\n", String::from_utf8_lossy(&line)),
        });
        let (package, text) = packages.entry(package).or_default();
        text.push_str(&output);
        if output.ends_with('\n') {
            text.lines().for_each(|line| package.line(line, collector));
            text.clear();
        }
    }
    if !has_ended || packages.values().any(|(package, _)| !package.tests.is_empty()) {
        collector.add_flaw(ReportFlaw::CutShort);
    }
}

impl Package {
    fn line(&mut self, line: &str, collector: &mut Collector) {
        if let Some(rest) = line.strip_prefix("ok  \t") {
            std::mem::take(self).end(rest, true, collector);
        } else if let Some(rest) = line.strip_prefix("FAIL\t") {
            std::mem::take(self).end(rest, false, collector);
        } else if let Some((_, name)) = line.split_once("=== RUN   ") {
            // With `-count`, a test that failed once has failed.
            let (outcome, _) = self.tests.entry(name.to_owned()).or_default();
            *outcome = outcome.filter(|it| *it == TestOutcome::Failed);
            self.current = name.to_owned();
        } else if let Some(name) =
            line.strip_prefix("=== ").and_then(|it| it.split(' ').next_back())
        {
            self.current = name.to_owned();
        } else if let Some((name, new)) = result(line)
            && let Some((outcome, _)) = self.tests.get_mut(name)
        {
            *outcome = outcome.filter(|it| *it == TestOutcome::Failed).or(Some(new));
            self.current = name.to_owned();
        } else if line == "PASS" || line == "FAIL" {
            self.has_verdict = true;
        } else {
            let test = self.tests.get_mut(&self.current);
            add_line(test.map_or(&mut self.other_output, |(_, output)| output), line);
        }
    }

    fn end(self, summary: &str, has_passed: bool, collector: &mut Collector) {
        let package = summary.split([' ', '\t']).next().unwrap_or(summary);
        if !has_passed && self.tests.is_empty() {
            return collector.add_unloaded(package, &self.other_output);
        }
        // A panic ends the package too, but it fails the test that raised it.
        let has_failure = self.tests.values().any(|it| it.0 == Some(TestOutcome::Failed));
        if !self.has_verdict && !has_failure {
            let has_tests = !self.tests.is_empty();
            collector.add_flaw(if has_tests { ReportFlaw::CutShort } else { ReportFlaw::Missing });
        }
        for (name, (outcome, output)) in self.tests {
            if let Some(outcome) = outcome {
                collector.add_test(&format!("{package}::{name}"), outcome, &output);
            }
        }
    }
}

/// Parses `--- PASS: NAME (0.00s)`, which may follow output that did not end its line.
fn result(line: &str) -> Option<(&str, TestOutcome)> {
    let (word, rest) = line.rsplit_once("--- ")?.1.split_once(": ")?;
    let outcome = match word {
        "PASS" => TestOutcome::Passed,
        "FAIL" => TestOutcome::Failed,
        "SKIP" => TestOutcome::Skipped,
        _ => return None,
    };
    Some((rest.rsplit_once(" (")?.0, outcome))
}
