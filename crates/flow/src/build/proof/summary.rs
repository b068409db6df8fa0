//! What the land gate and the receipt say of the tests.

use std::collections::BTreeSet;

use munjigi_protocol::{Evidence, TestOutcome, TestProof, Weakening};

use super::old_tests::Assessment;
use crate::Halt;
use crate::shared::Run;

/// `evidence` is from the tree that would land. `has_red` says whether any check was seen to fail
/// before the change.
pub(crate) fn summarise(
    run: &Run<'_>,
    evidence: &[Evidence],
    assessment: &Assessment,
    has_red: bool,
) -> Result<TestProof, Halt> {
    // Two checks may well run the same test.
    let (mut passed, mut failed) = (BTreeSet::new(), BTreeSet::new());
    for evidence in evidence {
        let results = run.results(evidence)?;
        failed.extend(results.unloaded);
        for (name, outcome) in results.tests {
            match outcome {
                TestOutcome::Passed => passed.insert(name),
                TestOutcome::Failed => failed.insert(name),
                TestOutcome::Skipped => false,
            };
        }
    }
    let flaky: BTreeSet<_> = evidence.iter().flat_map(|it| &it.flaky.first).collect();
    let fixed: Vec<_> = assessment.fixed.intersection(&passed).collect();
    let mut weakened: Vec<Weakening> = Vec::new();
    for weakening in &assessment.weakened {
        let is_same = |other: &Weakening| {
            (other.kind, &other.tests, other.is_expected)
                == (weakening.kind, &weakening.tests, weakening.is_expected)
                && !other.tests.is_empty()
        };
        if !weakened.iter().any(is_same) {
            weakened.push(weakening.clone());
        }
    }
    let by_exit_code = evidence.iter().filter(|it| it.tests.is_none());
    Ok(TestProof {
        passing: passed.len() - fixed.len(),
        is_unproved: fixed.is_empty() && !has_red,
        fixed: fixed.into_iter().collect(),
        old_failures: failed.iter().filter(|name| !flaky.contains(name)).collect(),
        flaky: flaky.into_iter().collect(),
        weakened,
        why_no_test: None,
        by_exit_code: by_exit_code.map(|it| it.check.clone()).collect(),
    })
}
