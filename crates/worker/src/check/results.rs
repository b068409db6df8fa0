//! Recording a check's test results.

use munjigi_project::{Environment, Recorded, Recorder};
use munjigi_protocol::{TestOutcome, TestReport};
use munjigi_sandbox::Launch;

use crate::child::scratch::Scratch;
use crate::files::real;
use crate::tree::Tree;
use crate::{Error, Execution};

impl Execution<'_> {
    /// Adds to `launch` the variables that make test runners report.
    pub(crate) fn recorder(
        &self,
        command: &str,
        tree: &Tree,
        scratch: &Scratch,
        launch: &mut Launch<'_>,
    ) -> Result<Recorder, Error> {
        let (dir, failed) = (real(&tree.dir), Error::at(&tree.dir));
        if let Some(report) = self.report_of(command) {
            return Recorder::of_report(&dir, &scratch.open, &report).map_err(failed);
        }
        let variables = std::mem::take(&mut launch.env);
        let mut environment = Environment { variables, ..Environment::default() };
        let (project, helpers) = (&self.scanned()?.project, real(&tree.home).join("results"));
        let recorder =
            Recorder::of_runners(project, &dir, &scratch.open, &helpers, &mut environment);
        launch.env = environment.variables;
        recorder.map_err(failed)
    }

    /// The setting of a project's check holds for any check with the same command.
    pub(crate) fn report_of(&self, command: &str) -> Option<String> {
        let config = self.config();
        let mut alike = config.checks.values().filter(|check| check.run == command);
        alike.find_map(|check| Some(check.report.as_ref()?.as_str().to_owned()))
    }

    pub(crate) fn store_report(&self, mut recorded: Recorded) -> Result<TestReport, Error> {
        let masked = |text: String| self.worker.keys.mask(&text);
        let results = &mut recorded.results;
        results.tests =
            results.tests.iter().map(|(name, it)| (masked(name.clone()), *it)).collect();
        results.unloaded = results.unloaded.drain(..).map(masked).collect();
        let outputs = std::mem::take(&mut results.failure_output).into_iter();
        results.failure_output = outputs.map(|(name, text)| (masked(name), masked(text))).collect();
        let json = serde_json::to_vec(results).expect("texts and names are valid JSON");
        Ok(TestReport {
            passed: recorded.count(TestOutcome::Passed),
            failed: recorded.count(TestOutcome::Failed),
            skipped: recorded.count(TestOutcome::Skipped),
            results: self.put_blob(&json)?,
            flaw: recorded.flaw,
        })
    }
}
