//! What the queue's runs share: one budget, a number of places, and the agents' rate limits.
//!
//! Each run has a process of its own, which may outlive `queue run` or be the person's `resume`. So
//! it is the runs that keep this ledger. A turn begins only with an allowance from it, and the
//! allowances together never exceed what is left.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use jiff::{SignedDuration, Timestamp};
use munjigi_protocol::config::Limits;
use munjigi_protocol::{Measure, Overrun, RunId, Span};
use serde::{Deserialize, Serialize};

use super::QueueDir;
use crate::spending::Tally;
use crate::{Error, Store, Summary};

const FILE: &str = "night.json";
/// A `queue run` that starts within this time of the night's first goes on with the same budget.
/// The next evening is later than that, and the next morning is not.
pub(super) const NIGHT: SignedDuration = SignedDuration::from_hours(16);
/// A queue that never stops gets a new budget this often.
pub(super) const DAY: SignedDuration = SignedDuration::from_hours(24);
/// An allowance is at least this part of the budget, since a turn achieves nothing with a crumb.
const SMALLEST_PART: u64 = 50;

#[derive(Clone, Serialize, Deserialize)]
pub struct Night {
    pub began: Timestamp,
    /// How many runs may have agents at work.
    pub places: NonZeroU32,
    /// What `--budget` last said.
    dollars: Option<f64>,
    limits: Tally,
    /// The limits that the person has raised, at a run's question.
    raised: Tally,
    runs: BTreeMap<RunId, Share>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Share {
    /// What the run had spent when it came into this night, and what it has spent by now.
    before: Tally,
    now: Tally,
    /// The allowances of its turns that are under way.
    allowances: Vec<Tally>,
    /// When each agent that has turned it away is worth another try.
    quotas: BTreeMap<String, Timestamp>,
}

/// Whether a turn may begin.
pub(crate) enum Admission {
    /// It must be paused once it has used this much.
    Allowed(Tally),
    /// Its agent is at a rate limit until then.
    Paused(Timestamp),
    /// Turns that are under way hold every place, or all that is left of the budget.
    Crowded,
    UsedUp(Overrun),
}

impl Night {
    /// For each limit, how much is spent and what the limit is.
    pub fn budgets(&self) -> Vec<(Measure, u64, u64)> {
        let budget = |(&measure, &limit): (&Measure, &u64)| {
            let of = |tally: &Tally| tally.get(&measure).copied().unwrap_or(0);
            let each = self.runs.values().map(|it| of(&it.now).saturating_sub(of(&it.before)));
            (measure, each.fold(0, u64::saturating_add), limit.max(of(&self.raised)))
        };
        self.limits.iter().map(budget).collect()
    }

    pub fn overrun(&self) -> Option<Overrun> {
        let (measure, spent, limit) = self.budgets().into_iter().find(|it| it.1 >= it.2)?;
        let raised = spent.saturating_add(limit);
        Some(Overrun { span: Span::Night, measure, limit, spent, raised })
    }

    /// Whether the next `queue run` would go on with its budget.
    pub fn is_current(&self) -> bool {
        !self.is_older_than(NIGHT)
    }

    fn is_older_than(&self, age: SignedDuration) -> bool {
        Timestamp::now().duration_since(self.began) >= age
    }

    fn record(&mut self, summary: &Summary, allowances: Vec<Tally>) {
        let now = summary.spending.tally();
        let first = || Share { before: now.clone(), ..Share::default() };
        let share = self.runs.entry(summary.run.id.clone()).or_insert_with(first);
        let quotas = summary.quotas.iter().map(|(agent, (until, _))| (agent.clone(), *until));
        (share.now, share.allowances, share.quotas) = (now, allowances, quotas.collect());
    }

    /// A run that was killed could not give its allowances back. Its log says what it has spent.
    fn settle_stopped_runs(&mut self, store: &Store) {
        let holds = |share: &Share| !share.allowances.is_empty() || !share.quotas.is_empty();
        for (id, share) in self.runs.iter_mut().filter(|(_, share)| holds(share)) {
            let run = store.run(id);
            if !run.is_live() {
                (share.allowances, share.quotas) = Default::default();
                if let Ok(summary) = run.summary() {
                    share.now = summary.spending.tally();
                }
            }
        }
    }

    fn admit(&mut self, run: &RunId, agent: &str) -> Admission {
        if let Some(overrun) = self.overrun() {
            return Admission::UsedUp(overrun);
        }
        let until = self.runs.values().filter_map(|it| it.quotas.get(agent)).max();
        if let Some(until) = until.filter(|until| **until > Timestamp::now()) {
            return Admission::Paused(*until);
        }
        let (places, mut allowance) = (u64::from(self.places.get()), Tally::new());
        for (measure, spent, limit) in self.budgets() {
            let given = self.runs.values().flat_map(|it| &it.allowances);
            let given: u64 = given.filter_map(|it| it.get(&measure)).sum();
            let free = (limit - spent).saturating_sub(given);
            if free == 0 {
                return Admission::Crowded;
            }
            let part = (free / places).max(limit.div_ceil(SMALLEST_PART)).min(free);
            allowance.insert(measure, if measure == Measure::Calls { 1 } else { part });
        }
        self.give_place(run, allowance)
    }

    /// A run is at work for as long as any of its steps has an allowance. That of a check is empty.
    fn give_place(&mut self, run: &RunId, allowance: Tally) -> Admission {
        let is_at_work =
            |(id, share): &(&RunId, &Share)| *id != run && !share.allowances.is_empty();
        if self.runs.iter().filter(is_at_work).count() >= self.places.get() as usize {
            return Admission::Crowded;
        }
        self.runs.entry(run.clone()).or_default().allowances.push(allowance.clone());
        Admission::Allowed(allowance)
    }
}

impl QueueDir {
    pub(super) fn night(&self) -> Result<Option<Night>, Error> {
        self.read(FILE)
    }

    /// Begins a night, unless one began less than `length` ago, and says whether it did.
    pub(super) fn begin_night(
        &self,
        length: SignedDuration,
        limits: &Limits,
        dollars: Option<f64>,
        places: NonZeroU32,
    ) -> Result<bool, Error> {
        self.edit(FILE, |stored: &mut Option<Night>| {
            let is_new = stored.as_ref().is_none_or(|night| night.is_older_than(length));
            let mut runs = stored.as_ref().map(|it| it.runs.clone()).unwrap_or_default();
            let same = stored.take().filter(|_| !is_new);
            if is_new {
                runs.retain(|_, share| !share.allowances.is_empty() || !share.quotas.is_empty());
                runs.values_mut().for_each(|share| share.before.clone_from(&share.now));
            }
            let began = same.as_ref().map_or_else(Timestamp::now, |it| it.began);
            let dollars = dollars.or(same.as_ref().and_then(|it| it.dollars));
            let raised = same.filter(|it| it.dollars == dollars).map(|it| it.raised);
            let limits = limits.of_night(dollars).limits().collect();
            let raised = raised.unwrap_or_default();
            *stored = Some(Night { began, places, dollars, limits, raised, runs });
            Ok(is_new)
        })
    }

    /// `None` when no night binds the runs, as when the person resumes one some days later.
    fn edit_night<R>(&self, change: impl FnOnce(&mut Night) -> R) -> Result<Option<R>, Error> {
        self.edit(FILE, |stored: &mut Option<Night>| {
            Ok(stored.as_mut().filter(|it| it.is_current() || self.is_running()).map(change))
        })
    }
}

impl Store {
    /// For a turn of `agent`, or else a check. `allowances` are those of the run's other steps.
    pub(crate) fn admit_to_night(
        &self,
        summary: &Summary,
        allowances: Vec<Tally>,
        agent: Option<&str>,
    ) -> Result<Option<Admission>, Error> {
        self.queue_dir().edit_night(|night| {
            night.record(summary, allowances);
            night.settle_stopped_runs(self);
            match agent {
                Some(agent) => night.admit(&summary.run.id, agent),
                None => night.give_place(&summary.run.id, Tally::new()),
            }
        })
    }

    /// Takes in what a turn has spent. `allowances` are those of the turns that are still under way.
    pub(crate) fn report_to_night(
        &self,
        summary: &Summary,
        allowances: Vec<Tally>,
    ) -> Result<(), Error> {
        self.queue_dir().edit_night(|night| night.record(summary, allowances)).map(drop)
    }

    pub(crate) fn raise_night(&self, overrun: &Overrun) -> Result<(), Error> {
        let raise = |night: &mut Night| night.raised.insert(overrun.measure, overrun.raised);
        self.queue_dir().edit_night(raise).map(drop)
    }

    pub(crate) fn is_night_used_up(&self) -> Result<bool, Error> {
        Ok(self.queue_dir().edit_night(|night| night.overrun())?.flatten().is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_under_way_are_never_allowed_more_than_is_left() {
        let cost = |amount| Tally::from([(Measure::Cost, amount)]);
        let spender = Share { before: cost(500), now: cost(900), ..Share::default() };
        let mut night = Night {
            began: Timestamp::now(),
            places: NonZeroU32::new(3).unwrap(),
            dollars: None,
            limits: cost(1000),
            raised: Tally::new(),
            runs: [(RunId::new("spender"), spender)].into(),
        };
        let mut admit = |run| match night.admit(&RunId::new(run), "claude") {
            Admission::Allowed(allowance) => Some(allowance[&Measure::Cost]),
            _ => None,
        };
        assert_eq!(["a", "b", "c", "d"].map(&mut admit), [Some(200), Some(133), Some(89), None]);
        let of_more_slices: u64 = std::iter::from_fn(|| admit("a")).sum();
        assert_eq!(200 + 133 + 89 + of_more_slices, 600);
    }
}
