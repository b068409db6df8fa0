//! What a land gate's checks and tests printed, before the change and after it.

use munjigi_protocol::step::CheckPurpose;
use munjigi_protocol::{
    Action, CommandResult, Event, Evidence, Exit, Expected, Hash, LandGate, Outcome, TestOutcome,
    TestReport, TestResults,
};

use crate::{Record, RunDir, gist, timeline};

/// The most lines that are taken from a whole run's output because they name a test.
const NAMING_LINES: usize = 5;

pub struct ProofOutputs<'a> {
    /// Those that the gate names of the tests that failed before and pass now. Tests whose own
    /// failure was kept come first.
    pub tests: Vec<FixedTest<'a>>,
    pub checks: Vec<CheckOutputs<'a>>,
}

/// Neither run is there if it is in the log of the run that this one was rewound from.
pub struct FixedTest<'a> {
    pub name: &'a str,
    pub before: Option<Printed>,
    pub after: Option<Printed>,
    has_own_output: bool,
}

pub struct CheckOutputs<'a> {
    pub evidence: &'a Evidence,
    /// `None` if it was not run before the change.
    pub before: Option<Printed>,
    pub after: Printed,
}

/// The part of one run's output that matters.
pub struct Printed {
    pub exit: Exit,
    pub text: String,
    /// The index in the timeline of the step that has all of it.
    pub step: Option<usize>,
}

/// One run of a check.
struct CheckRun<'a> {
    step: usize,
    command: &'a str,
    is_before: bool,
    result: &'a CommandResult,
}

impl RunDir {
    pub fn proof_outputs<'a>(
        &self,
        gate: &'a LandGate,
        records: &[Record<Event>],
    ) -> ProofOutputs<'a> {
        let runs = latest_first(records);
        let fixed = gate.notices.proof.iter().flat_map(|proof| &proof.fixed.first);
        let test =
            |name: &'a String| FixedTest { name, before: None, after: None, has_own_output: false };
        let mut tests = Vec::from_iter(fixed.map(test));
        for run in runs.iter().filter(|run| run.is_before && !run.result.exit.passed()) {
            if tests.iter().any(|test| test.before.is_none()) {
                self.find_failures(run, &mut tests);
            }
        }
        tests.sort_by_key(|test| !test.has_own_output);

        let mut checks = Vec::new();
        for evidence in &gate.checks {
            let (results, output) = (self.results(&evidence.tests), self.output(&evidence.output));
            let own = || runs.iter().filter(|run| run.command == evidence.command);
            let last = own().find(|run| !run.is_before && run.result.output == evidence.output);
            let after = |text| Printed { exit: evidence.exit, text, step: last.map(|it| it.step) };
            for test in tests.iter_mut().filter(|test| test.after.is_none()) {
                let has_passed = results.tests.get(test.name) == Some(&TestOutcome::Passed);
                test.after = has_passed.then(|| after(about(test.name, &output)));
            }
            // The run with the new tests is the one that failed, whichever came last.
            let before = own().filter(|run| run.is_before).min_by_key(|it| it.result.exit.passed());
            let before = before.map(|run| run.printed(gist(&self.output(&run.result.output))));
            checks.push(CheckOutputs { evidence, before, after: after(gist(&output)) });
        }
        ProofOutputs { tests, checks }
    }

    /// Gives what `run` printed to each test that failed in it, and has no later failure.
    fn find_failures(&self, run: &CheckRun<'_>, tests: &mut [FixedTest<'_>]) {
        let (results, output) = (self.results(&run.result.tests), self.output(&run.result.output));
        for test in tests.iter_mut().filter(|test| test.before.is_none()) {
            let own = results.failure_output.get(test.name).filter(|it| !it.trim().is_empty());
            let text = match results.tests.get(test.name) {
                Some(TestOutcome::Failed) => {
                    own.map_or_else(|| about(test.name, &output), |it| gist(it))
                }
                // A test that could not be compiled or loaded has no result of its own.
                None if !results.unloaded.is_empty() => gist(&output),
                _ => continue,
            };
            (test.before, test.has_own_output) = (Some(run.printed(text)), own.is_some());
        }
    }

    fn output(&self, hash: &Hash) -> String {
        self.text_of(hash).unwrap_or_default()
    }

    fn results(&self, report: &Option<TestReport>) -> TestResults {
        let json = report.as_ref().and_then(|report| self.blobs().get(&report.results).ok());
        json.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }
}

impl CheckRun<'_> {
    fn printed(&self, text: String) -> Printed {
        Printed { exit: self.result.exit, text, step: Some(self.step) }
    }
}

fn latest_first(records: &[Record<Event>]) -> Vec<CheckRun<'_>> {
    let runs = timeline(records).into_iter().enumerate().rev().filter_map(|(step, it)| {
        let (Action::Check { command, expected, purpose, .. }, Outcome::RunCheck(result)) =
            (it.action, it.ended?.1)
        else {
            return None;
        };
        let is_before = matches!(purpose, CheckPurpose::Before | CheckPurpose::Baseline)
            || *expected == Expected::Fail;
        (*purpose != CheckPurpose::Trial).then_some(CheckRun { step, command, is_before, result })
    });
    runs.collect()
}

/// The lines of a run's output that name a test. Where none does, its last line, in which runners
/// sum up. Any other line might be about another test.
fn about(test: &str, output: &str) -> String {
    let name = test.rsplit("::").next().and_then(|it| it.rsplit(" > ").next()).unwrap_or(test);
    let mut lines =
        Vec::from_iter(output.lines().filter(|it| it.contains(name)).take(NAMING_LINES));
    if lines.is_empty() {
        lines.extend(output.lines().rfind(|line| !line.trim().is_empty()));
    }
    gist(&lines.join("\n"))
}
