//! Comparing one run of a check with its results before the change.

use std::cell::RefCell;
use std::collections::BTreeMap;

use munjigi_project::compare;
use munjigi_protocol::{CheckId, Commit, Evidence, Exit, Shortfall, TestNames, TestResults};

use crate::Halt;
use crate::shared::{Run, Runnable, excerpt};

/// Each check's results before the change. The key includes the command, since an amendment may
/// give an id another one.
#[derive(Default)]
pub(crate) struct Baselines(RefCell<BTreeMap<(CheckId, String), Evidence>>);

impl Baselines {
    pub(crate) fn note(&self, evidence: &Evidence) {
        self.replace(evidence);
    }

    /// As `note`, and gives the result that it takes the place of.
    pub(crate) fn replace(&self, evidence: &Evidence) -> Option<Evidence> {
        let key = (evidence.check.clone(), evidence.command.clone());
        self.0.borrow_mut().insert(key, evidence.clone())
    }

    pub(crate) fn of(&self, check: &Runnable) -> Option<Evidence> {
        self.0.borrow().get(&(check.id.clone(), check.command.clone())).cloned()
    }

    /// What any check with this command gave on the files of `commit`.
    pub(crate) fn of_command(&self, command: &str, commit: &Commit) -> Option<Evidence> {
        self.0.borrow().values().find(|it| it.command == command && it.tree == commit.tree).cloned()
    }
}

/// Why a run that exited with 0 is no pass, judging by its test report alone.
pub(crate) fn flaw_of(evidence: &Evidence) -> Option<Shortfall> {
    let report = evidence.tests.as_ref().filter(|_| evidence.exit.passed())?;
    match report.flaw {
        Some(flaw) => Some(Shortfall::Report { flaw }),
        None => (report.passed + report.failed == 0).then_some(Shortfall::NoTests),
    }
}

/// Compares `evidence` with the baseline, and records which tests broke, still fail, or failed
/// before too.
pub(crate) fn against_baseline(
    run: &Run<'_>,
    check: &Runnable,
    evidence: Evidence,
) -> Result<Evidence, Halt> {
    let mut evidence =
        Evidence { shortfall: flaw_of(&evidence), old_failures: TestNames::default(), ..evidence };
    if evidence.shortfall.is_some() || !matches!(evidence.exit, Exit::Code(_)) {
        return Ok(evidence);
    }
    let (before, now) = (results_before(run, check)?, run.results(&evidence)?);
    let compared = compare(&before, &now);
    let newly_unloaded = now.unloaded.iter().filter(|file| !before.unloaded.contains(file));
    let broken: Vec<_> = compared.broken.iter().chain(newly_unloaded).collect();
    if !broken.is_empty() {
        show_failures(&mut evidence, &now, &broken);
        evidence.shortfall = Some(Shortfall::Broken { tests: broken.into_iter().collect() });
    } else if check.fails_before {
        let mut red: Vec<_> = compared.still_failing.iter().chain(&compared.unresolved).collect();
        // Tests that could not be loaded before had no names to compare, so at least one test must
        // be newly passing.
        if compared.fixed.is_empty() && compared.added.is_empty() {
            red.extend(&before.unloaded);
        }
        evidence.shortfall =
            (!red.is_empty()).then(|| Shortfall::NotPassed { tests: red.into_iter().collect() });
    } else if !evidence.exit.passed()
        && evidence.is_comparable()
        && run.checks.baselines.of(check).is_some_and(|it| it.is_comparable())
    {
        evidence.old_failures = compared.still_failing.iter().chain(&now.unloaded).collect();
    }
    Ok(evidence)
}

/// The result of each test before the change. Empty if the check has no baseline.
fn results_before(run: &Run<'_>, check: &Runnable) -> Result<TestResults, Halt> {
    let baseline = run.checks.baselines.of(check);
    baseline.map_or(Ok(TestResults::default()), |baseline| run.results(&baseline))
}

/// Makes the excerpts those of the failing tests, where the runner has told them from the rest.
pub(crate) fn show_failures(evidence: &mut Evidence, results: &TestResults, names: &[&String]) {
    let outputs = names
        .iter()
        .filter_map(|name| Some((name.as_str(), results.failure_output.get(*name)?.as_str())));
    let outputs: Vec<_> = outputs.filter(|(_, output)| !output.trim().is_empty()).collect();
    if !outputs.is_empty() {
        (evidence.excerpt, evidence.gist) = excerpt::of_failures(&outputs, names.len());
    }
}

/// Combines a failed run with a second one on the same tree. A test that passed in either is flaky,
/// and not broken.
pub(crate) fn either(
    run: &Run<'_>,
    check: &Runnable,
    first: &Evidence,
    second: Evidence,
) -> Result<Evidence, Halt> {
    if !first.is_comparable() || !second.is_comparable() {
        return Ok(Evidence { flaked: second.holds(), ..second });
    }
    let (once, twice) = (run.results(first)?, run.results(&second)?);
    let (forwards, backwards) = (compare(&once, &twice), compare(&twice, &once));
    let flaky: Vec<_> = forwards.fixed.iter().chain(&backwards.fixed).collect();
    let before = results_before(run, check)?;
    let is_excused = matches!(second.shortfall, Some(Shortfall::Broken { .. }))
        && compare(&before, &twice).broken.iter().all(|name| flaky.contains(&name))
        && twice.unloaded.iter().all(|file| before.unloaded.contains(file));
    if second.holds() || is_excused {
        let old_failures = forwards.still_failing.iter().collect();
        let flaky = flaky.into_iter().collect();
        return Ok(Evidence { flaked: true, flaky, shortfall: None, old_failures, ..second });
    }
    Ok(second)
}
