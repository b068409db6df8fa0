//! What a run, or one turn in it, may spend.

use std::num::NonZeroU64;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cost;

/// Limits on spending. Each that is left out is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Budget {
    /// Known cost. Calls of unknown cost do not count.
    pub dollars: Option<f64>,
    /// Input, cached and output tokens together.
    pub tokens: Option<NonZeroU64>,
    /// For a run, the calls to agents. For a step, the agent's calls to tools.
    pub calls: Option<NonZeroU64>,
    /// Time at work, without waiting for you or for quota.
    pub seconds: Option<NonZeroU64>,
}

impl Budget {
    /// The limits that are set.
    pub fn limits(&self) -> impl Iterator<Item = (Measure, u64)> + use<> {
        let all = [
            (Measure::Cost, self.dollars.map(|dollars| Cost::from_dollars(dollars).0.max(1))),
            (Measure::Tokens, self.tokens.map(NonZeroU64::get)),
            (Measure::Calls, self.calls.map(NonZeroU64::get)),
            (Measure::Seconds, self.seconds.map(NonZeroU64::get)),
        ];
        all.into_iter().filter_map(|(measure, limit)| Some((measure, limit?)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// In the unit of [`Cost`].
    Cost,
    Tokens,
    Calls,
    Seconds,
}

/// What a budget is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    Run,
    Step,
    /// All the runs of the queue together.
    Night,
}

/// A budget that is used up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overrun {
    pub span: Span,
    pub measure: Measure,
    pub limit: u64,
    pub spent: u64,
    /// The limit from here on, if the person raises it.
    pub raised: u64,
}
