//! A fix proves its own test: the builder's new tests are run on the old code, where one must fail.

use std::collections::BTreeSet;

use munjigi_project::{compare, is_test_file, only_lints};
use munjigi_protocol::{Cause, Evidence, Shortfall, UnsoundCheck};

use super::Candidate;
use crate::Halt;
use crate::build::{Plan, red};
use crate::shared::Runnable;

/// Whether a check that is not red on the base may be waiting for a test that the builder is to
/// write.
pub(crate) fn awaits_test(evidence: &Evidence) -> bool {
    match evidence.obstacle.as_ref().map(|obstacle| &obstacle.cause) {
        Some(Cause::NothingSelected) => true,
        Some(Cause::MissingFile { name }) => is_test_file(name),
        _ => evidence.shortfall == Some(Shortfall::NoTests),
    }
}

/// Whether munjigi can read the results of the project's tests, and so could see a new one fail.
/// While that is being found out, any check but a linter is expected to give results.
pub(crate) fn can_be_seen(plan: &Plan<'_>) -> bool {
    plan.project_checks().iter().any(|check| match plan.run.checks.baselines.of(check) {
        Some(before) => before.is_comparable(),
        None => plan.suite.is_being_tried() && !only_lints(&check.command),
    })
}

impl Candidate<'_> {
    /// Runs each of the `awaited` checks on the old code with the change's tests. Gives their
    /// evidence if all are red there, or else the flaws of those that are not.
    pub(crate) async fn see_red(
        &self,
        awaited: &[Runnable],
    ) -> Result<Result<Vec<Evidence>, Vec<UnsoundCheck>>, Halt> {
        let (run, key) = (self.plan.run, self.key.join("awaited"));
        let old_code = self.mix(&key, self.base, self.head).await?.commit;
        let checker = run.checker(key, &old_code);
        let (mut red, mut flaws) = (Vec::new(), Vec::new());
        for check in awaited {
            let evidence = checker.run_past_obstacles(&check.expected_to_fail()).await?;
            match red::why_not_red(&evidence) {
                Some(flaw) => flaws.push(UnsoundCheck { flaw, evidence }),
                None => {
                    run.checks.baselines.note(&evidence);
                    red.push(evidence);
                }
            }
        }
        Ok(if flaws.is_empty() { Ok(red) } else { Err(flaws) })
    }

    /// The change's tests that pass on the new code but fail on the old, and that failing run.
    pub(crate) async fn failing_on_old_code(
        &self,
        passed: &[(&Runnable, &Evidence)],
    ) -> Result<Option<(BTreeSet<String>, Evidence)>, Halt> {
        let (run, key) = (self.plan.run, self.key.join("new-tests"));
        let old_code = self.mix(&key, self.base, self.head).await?;
        if old_code.files.is_empty() {
            return Ok(None);
        }
        for (check, green) in passed.iter().filter(|(_, green)| green.is_comparable()) {
            let red =
                run.checker(key.clone(), &old_code.commit).run(&check.expected_to_fail()).await?;
            let (then, now) = (run.results(&red)?, run.results(green)?);
            let compared = compare(&then, &now);
            let mut fixed = BTreeSet::from_iter(compared.fixed);
            // A test of something that the old code lacks does not even compile or import there.
            let has_crashed = !red.exit.passed()
                && red.obstacle.is_none()
                && (!red.is_comparable() || then.unloaded != now.unloaded);
            if fixed.is_empty() && has_crashed {
                let baseline = run.checks.baselines.of(check);
                let on_base = run.results(baseline.as_ref().unwrap_or(green))?;
                let new = compare(&on_base, &now).added;
                fixed.extend(compared.added.into_iter().filter(|name| new.contains(name)));
            }
            if !fixed.is_empty() {
                return Ok(Some((fixed, red)));
            }
        }
        Ok(None)
    }
}
