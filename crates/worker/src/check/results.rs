//! Recording a check's test results, and keeping them with a pass that later runs may use.

use std::fs;
use std::path::Path;

use munjigi_project::{Environment, Recorded, Recorder};
use munjigi_protocol::{CommandResult, TestOutcome, TestReport};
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

    /// The file holds the report on its first line, and then the results, since blobs belong to one run.
    pub(crate) fn remember_pass(&self, path: &Path, result: &CommandResult) -> Result<(), Error> {
        let mut bytes = serde_json::to_vec(&result.tests).expect("a report is valid JSON");
        bytes.push(b'\n');
        if let Some(report) = &result.tests {
            if report.flaw.is_some() || report.failed > 0 || report.passed == 0 {
                return Ok(());
            }
            bytes.extend(self.caller.blob(&report.results)?);
        }
        // A pass that could not be written is only run again.
        // The folders above are not made, in case the repository has moved meanwhile.
        let _ = path.parent().map(fs::create_dir);
        let _ = fs::write(path, bytes);
        Ok(())
    }

    /// Reads a remembered pass. A file that is empty or cut short is ignored.
    pub(crate) fn recall_pass(&self, path: &Path) -> Result<Option<CommandResult>, Error> {
        let text = fs::read_to_string(path).unwrap_or_default();
        let Some((report, results)) = text.split_once('\n') else { return Ok(None) };
        let Ok(tests) = serde_json::from_str::<Option<TestReport>>(report) else { return Ok(None) };
        if let Some(report) = &tests
            && self.put_blob(results.as_bytes())? != report.results
        {
            return Ok(None);
        }
        let result = self.not_run("It passed on this tree in an earlier run.")?;
        Ok(Some(CommandResult { tests, ..result }))
    }
}
