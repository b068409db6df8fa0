//! Finding the slice with which a check begins to fail.

use munjigi_protocol::CheckId;

use super::LandStage;
use crate::Halt;
use crate::shared::Runnable;

impl LandStage<'_> {
    /// The index of a slice, and the one of the `failing` checks that it breaks.
    pub(super) async fn blame(
        &self,
        failing: &[Runnable],
    ) -> Result<Option<(usize, CheckId)>, Halt> {
        for check in failing {
            if let Some(index) = self.first_to_fail(check).await? {
                return Ok(Some((index, check.id.clone())));
            }
        }
        Ok(None)
    }

    /// Bisects the stacked slices for the index of the first on which `check` fails. `None` if it
    /// is not known to have passed anywhere.
    async fn first_to_fail(&self, check: &Runnable) -> Result<Option<usize>, Halt> {
        let Self { run, plan, works, key, .. } = self;
        let owner = works.iter().position(|work| work.checks.contains(check));
        let passed_before =
            !check.fails_before && plan.suite.failing().iter().all(|it| it.check != check.id);
        let first = if passed_before { Some(0) } else { owner };
        let Some(mut first) = first else { return Ok(None) };
        // A new test of a slice is not there before that slice.
        first = first.max(owner.filter(|_| check.configured_as.is_none()).unwrap_or(0));
        let mut last = works.len() - 1;
        while first < last {
            let middle = first.midpoint(last);
            let key = key.join("blame").join(&works[middle].slice.id);
            match run.checker(key, &works[middle].head).run_on_change(check).await?.holds() {
                true => first = middle + 1,
                false => last = middle,
            }
        }
        Ok(Some(first))
    }
}
