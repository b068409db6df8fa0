//! Running the shell lines with which reviewers show their findings.

use munjigi_protocol::step::{RunRecipe, VetCommand};
use munjigi_protocol::{
    BuildNote, Commit, Exit, Finding, Reproduction, ReproductionOutcome, StepKey,
};

use super::SliceBuild;
use crate::Halt;
use crate::shared::answers::given;
use crate::shared::answers::review::RaisedFinding;
use crate::shared::{Run, excerpt};

/// How many lines of one answer are run. Each may take minutes.
const MOST_LINES: usize = 10;
const LONGEST_LINE: usize = 16 * 1024;

/// Tries shell lines on one tree.
pub(super) struct Reproducer<'a> {
    run: &'a Run<'a>,
    tree: &'a Commit,
    /// The lines that `try_each` has tried already.
    known: Vec<Reproduction>,
}

impl<'a> Reproducer<'a> {
    pub(super) fn new(run: &'a Run<'a>, tree: &'a Commit) -> Self {
        Self { run, tree, known: Vec::new() }
    }

    /// Gives each finding that has a line the outcome of that line.
    pub(super) async fn try_each(
        &mut self,
        key: &StepKey,
        findings: &mut [RaisedFinding],
    ) -> Result<(), Halt> {
        let mut tried = 0;
        for finding in findings {
            let Some(command) = given(&finding.reproduce) else { continue };
            let reproduction = match self.known.iter().find(|it| it.command == command) {
                Some(earlier) => earlier.clone(),
                None if tried == MOST_LINES => {
                    not_run(command, format!("only {MOST_LINES} lines of one review are run"))
                }
                None => {
                    tried += 1;
                    let key = key.join("reproduce").join(tried);
                    let new = self.outcome_of(&key, command).await?;
                    self.note(&key, &finding.problem, &new, false)?;
                    self.known.push(new.clone());
                    new
                }
            };
            finding.reproduction = Some(Box::new(reproduction));
        }
        Ok(())
    }

    /// The person is not asked about a forbidden line, since the finding stands without it.
    pub(super) async fn outcome_of(&self, key: &StepKey, line: &str) -> Result<Reproduction, Halt> {
        // The system would refuse to start the shell, and that would stop the run.
        if line.len() > LONGEST_LINE || line.contains('\0') {
            return Ok(not_run(line, "it is too long, or holds a NUL".to_owned()));
        }
        let vet = VetCommand { command: line.to_owned() };
        if let Some(objection) = self.run.step(key.join("vet"), vet).await? {
            return Ok(not_run(line, objection));
        }
        let (command, commit) = (line.to_owned(), self.tree.clone());
        let recipe = RunRecipe { command, commit, has_consent: false };
        let result = self.run.step(key.join("recipe"), recipe).await?;
        let outcome = match result.exit {
            Exit::Code(0) => ReproductionOutcome::Passes,
            // A shell exits with these when it cannot find or start a program.
            Exit::Code(126 | 127) => ReproductionOutcome::NotRun,
            Exit::TimedOut | Exit::SetupFailed => ReproductionOutcome::NotRun,
            Exit::Code(_) => ReproductionOutcome::Fails,
        };
        let output = self.run.text(&result.output)?;
        let (excerpt, gist) = (excerpt::of_output(&output), excerpt::gist(&output));
        Ok(Reproduction { command: line.to_owned(), outcome, excerpt, gist })
    }

    fn note(
        &self,
        key: &StepKey,
        problem: &str,
        reproduction: &Reproduction,
        is_rerun: bool,
    ) -> Result<(), Halt> {
        let (problem, reproduction) = (problem.to_owned(), reproduction.clone());
        let note = BuildNote::ReproductionTried { problem, reproduction, is_rerun };
        self.run.note_build(key.join("tried"), note)
    }
}

impl SliceBuild<'_> {
    /// Runs every shell line that has ever shown a blocking fault on the slice's new head. Gives
    /// the findings whose lines still fail.
    pub(super) async fn rerun_findings(&mut self, key: &StepKey) -> Result<Vec<Finding>, Halt> {
        let reproducer = Reproducer::new(self.run, &self.work.head);
        let mut rerun = self.work.reviews.findings.reproduced().to_vec();
        for finding in &mut rerun {
            let Some(last) = &mut finding.reproduction else { continue };
            let key = key.join("reproduce").join(&finding.id);
            **last = reproducer.outcome_of(&key, &last.command).await?;
            reproducer.note(&key, &finding.problem, last, true)?;
        }
        Ok(self.work.reviews.findings.take_in_reruns(rerun))
    }
}

fn not_run(command: &str, why: String) -> Reproduction {
    let (command, outcome) = (command.to_owned(), ReproductionOutcome::NotRun);
    Reproduction { command, outcome, excerpt: why.clone(), gist: why }
}
