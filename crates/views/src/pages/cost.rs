//! What a run has spent, against its budgets and by role.

use std::collections::BTreeMap;

use munjigi_app::{Spending, Summary, TimedStep};
use munjigi_protocol::{Action, Measure, Outcome, Role, Span};
use serde_json::{Value, json};

use crate::{Messages, duration, known_cost, questions, say, spent};

/// The facts for `cost` in `run-parts.html`.
pub(crate) fn of(summary: &Summary, steps: &[TimedStep<'_>]) -> Value {
    let words = Messages(summary.job.language);
    let budgets = summary.run_budgets().into_iter().map(|(measure, used, most)| {
        let amount = |n| questions::amount(measure, Span::Run, n, words);
        // The limit names the unit of a count.
        let is_count = matches!(measure, Measure::Calls | Measure::Tokens);
        let (spent, limit) = (if is_count { used.to_string() } else { amount(used) }, amount(most));
        json!({"text": say!(words, "budget-used", spent, limit), "used": used, "limit": most})
    });
    json!({
        "total": spent(summary.spending, words),
        "budgets": Vec::from_iter(budgets),
        "roles": by_role(steps, words),
    })
}

/// A role's cost is null unless that of every call is known.
fn by_role(steps: &[TimedStep<'_>], words: Messages) -> Vec<Value> {
    let mut roles = BTreeMap::<Role, Spending>::new();
    for step in steps {
        let Action::Turn { role, .. } = step.action else { continue };
        let spending = roles.entry(*role).or_default();
        spending.calls += 1;
        if let Some((_, Outcome::Turn(turn))) = step.ended {
            spending.add(turn);
        }
    }
    let row = |(role, it): (Role, Spending)| {
        let cost = known_cost(it).filter(|_| it.priced_calls == it.calls);
        let (role, time) = (words.name(&role), duration(it.millis));
        json!({"role": role, "calls": it.calls, "tokens": it.tokens, "cost": cost, "time": time})
    };
    roles.into_iter().map(row).collect()
}
