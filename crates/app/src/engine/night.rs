//! A queued run's part in the night: each of its turns needs an allowance from the shared budget.

use munjigi_protocol::{Cost, Measure, StepKey};
use munjigi_worker::Amounts;

use super::Driver;
use crate::Error;
use crate::queue::night::Admission;
use crate::spending::{Tally, amount};

/// Gives a turn's allowance back, and reports what the turn has spent, however it ends.
pub(super) struct Allowance<'a> {
    driver: &'a Driver<'a>,
    key: StepKey,
}

impl Drop for Allowance<'_> {
    fn drop(&mut self) {
        let (driver, engine) = (self.driver, self.driver.engine);
        driver.allowances.borrow_mut().remove(&self.key);
        // If this fails, the next turn's report makes up for it, or else the run's log does.
        let _ = engine.store.report_to_night(&engine.summary(), driver.all_allowances());
    }
}

impl<'a> Driver<'a> {
    /// For a turn of `agent`, or else a check. `None` for a run that no night binds.
    pub(super) fn ask_night(&self, agent: Option<&str>) -> Result<Option<Admission>, Error> {
        let engine = self.engine;
        if !engine.job.is_queued {
            return Ok(None);
        }
        engine.store.admit_to_night(&engine.summary(), self.all_allowances(), agent)
    }

    pub(super) fn hold_allowance(&'a self, key: &StepKey, allowed: Tally) -> Allowance<'a> {
        self.allowances.borrow_mut().insert(key.clone(), allowed);
        Allowance { driver: self, key: key.clone() }
    }

    /// What the turn may cost, which is no more than the run's `own` budgets leave.
    pub(super) fn dollars_allowed(&self, key: &StepKey, own: Option<f64>) -> Option<f64> {
        let allowed =
            self.allowances.borrow().get(key).and_then(|it| it.get(&Measure::Cost).copied());
        allowed.map(|it| Cost(it).dollars()).into_iter().chain(own).reduce(f64::min)
    }

    pub(super) fn has_used_allowance(&self, key: &StepKey, used: Amounts) -> bool {
        let allowances = self.allowances.borrow();
        // The calls that a turn counts are those to tools, and the night counts those to agents.
        let mut limits =
            allowances.get(key).into_iter().flatten().filter(|it| *it.0 != Measure::Calls);
        limits.any(|(measure, allowed)| amount(used, *measure) >= *allowed)
    }

    fn all_allowances(&self) -> Vec<Tally> {
        self.allowances.borrow().values().cloned().collect()
    }
}
