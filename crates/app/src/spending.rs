//! What a run has spent, and what it still may.

use std::collections::BTreeMap;

use munjigi_protocol::config::Limits;
use munjigi_protocol::{Cost, Measure, Overrun, Pause, Span, TurnResult, Usage};
use munjigi_worker::Amounts;
use serde::{Deserialize, Serialize};

/// An amount of each of some measures.
pub(crate) type Tally = BTreeMap<Measure, u64>;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Spending {
    /// Calls that were started, whether or not they finished.
    pub calls: u32,
    /// The calls whose cost is known, and which `cost` covers.
    pub priced_calls: u32,
    pub cost: Cost,
    pub tokens: Option<u64>,
    /// The calls that `tokens` covers.
    pub(crate) counted_calls: u32,
    /// Calls that met a rate limit, which use up no budget of calls.
    turned_away: u32,
    /// Time in turns and commands. Waiting for the person or for quota, and sleep, are left out.
    pub millis: u64,
}

impl Spending {
    pub fn add(&mut self, turn: &TurnResult) {
        if let Some(cost) = turn.usage.cost {
            self.priced_calls += 1;
            self.cost.0 = self.cost.0.saturating_add(cost.0);
        }
        self.tokens = self.tokens.into_iter().chain(turn.usage.tokens).reduce(u64::saturating_add);
        self.counted_calls += u32::from(turn.usage.tokens.is_some());
        self.millis += turn.millis;
        let pause = turn.answer.as_ref().err().and_then(|failure| failure.pause);
        self.turned_away += u32::from(matches!(pause, Some(Pause::Quota { .. })));
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            calls: self.calls + other.calls,
            priced_calls: self.priced_calls + other.priced_calls,
            cost: Cost(self.cost.0.saturating_add(other.cost.0)),
            tokens: self.tokens.into_iter().chain(other.tokens).reduce(u64::saturating_add),
            counted_calls: self.counted_calls + other.counted_calls,
            turned_away: self.turned_away + other.turned_away,
            millis: self.millis + other.millis,
        }
    }

    pub(crate) fn tally(self) -> Tally {
        let all = [Measure::Cost, Measure::Tokens, Measure::Calls, Measure::Seconds];
        all.map(|measure| (measure, amount(self.amounts(), measure))).into()
    }

    fn amounts(self) -> Amounts {
        let usage = Usage { tokens: self.tokens, cost: Some(self.cost) };
        let calls = self.calls.saturating_sub(self.turned_away).into();
        Amounts { usage, calls, millis: self.millis }
    }
}

pub(crate) fn amount(amounts: Amounts, measure: Measure) -> u64 {
    match measure {
        Measure::Cost => amounts.usage.cost.unwrap_or_default().0,
        Measure::Tokens => amounts.usage.tokens.unwrap_or(0),
        Measure::Calls => amounts.calls,
        Measure::Seconds => amounts.millis / 1000,
    }
}

/// The limits of one turn. Its calls are tool calls.
#[derive(Serialize, Deserialize)]
pub(crate) struct TurnLimits(Vec<(Measure, u64)>);

impl TurnLimits {
    /// Whether a turn that has used this much so far must be paused.
    pub(crate) fn are_reached(&self, turn: Amounts) -> bool {
        self.0.iter().any(|&(it, limit)| is_used_up(Span::Step, it, amount(turn, it), limit))
    }
}

/// The limits in force.
pub(crate) struct Budgets {
    limits: BTreeMap<(Span, Measure), u64>,
    last_turn: Amounts,
}

impl Budgets {
    pub(crate) fn of(limits: &Limits) -> Self {
        let mut all = BTreeMap::from([((Span::Step, Measure::Seconds), Limits::STEP_SECONDS)]);
        for (span, budget) in [(Span::Run, limits.run), (Span::Step, limits.step)] {
            all.extend(budget.limits().map(|(measure, limit)| ((span, measure), limit)));
        }
        Self { limits: all, last_turn: Amounts::default() }
    }

    pub(crate) fn saw(&mut self, turn: &TurnResult) {
        self.last_turn = Amounts { usage: turn.usage, calls: turn.tool_calls, millis: turn.millis };
    }

    pub(crate) fn raise(&mut self, overrun: &Overrun) {
        self.limits.insert((overrun.span, overrun.measure), overrun.raised);
    }

    /// What stands in the way of another turn. Some programs say only afterwards what one used.
    pub(crate) fn overrun(&self, spending: Spending) -> Option<Overrun> {
        self.limits.iter().find_map(|(&(span, measure), &limit)| {
            let spent = if span == Span::Run { spending.amounts() } else { self.last_turn };
            let spent = amount(spent, measure);
            let raised = spent.max(limit).saturating_add(limit);
            let overrun = Overrun { span, measure, limit, spent, raised };
            is_used_up(span, measure, spent, limit).then_some(overrun)
        })
    }

    /// What a turn may use, once the run has spent this much.
    pub(crate) fn for_turn(&self, spending: Spending) -> TurnLimits {
        let left = |(&(span, measure), &limit): (_, &u64)| match (span, measure) {
            (Span::Run, Measure::Calls) => None,
            (Span::Run | Span::Night, _) => {
                Some((measure, limit.saturating_sub(amount(spending.amounts(), measure))))
            }
            (Span::Step, _) => Some((measure, limit)),
        };
        TurnLimits(self.limits.iter().filter_map(left).collect())
    }

    pub(crate) fn of_run(&self, spending: Spending) -> Vec<(Measure, u64, u64)> {
        let own = self.limits.iter().filter(|((span, _), _)| *span == Span::Run);
        own.map(|(&(_, measure), &limit)| (measure, amount(spending.amounts(), measure), limit))
            .collect()
    }

    /// What the next turn may cost.
    pub(crate) fn dollars_left(&self, spending: Spending) -> Option<f64> {
        let limit = |span| self.limits.get(&(span, Measure::Cost)).copied();
        let of_run = limit(Span::Run).map(|limit| limit.saturating_sub(spending.cost.0));
        of_run.into_iter().chain(limit(Span::Step)).min().map(|left| Cost(left).dollars())
    }
}

/// A turn may make its last tool call and still answer.
fn is_used_up(span: Span, measure: Measure, spent: u64, limit: u64) -> bool {
    spent > limit || (spent == limit && (span, measure) != (Span::Step, Measure::Calls))
}
