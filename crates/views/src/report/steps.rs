//! Where a run's time went.

use munjigi_app::{Summary, TimedStep};
use munjigi_protocol::Outcome;
use serde::Serialize;

use crate::{duration, events};

/// Gaps between steps are drawn no longer than this, or a wait for the person would fill the chart.
const LONGEST_GAP_MILLIS: u64 = 1000;

#[derive(Serialize)]
pub(super) struct Bar {
    who: String,
    key: String,
    kind: &'static str,
    /// `start` and `width` are percentages of the chart's width.
    start: f64,
    width: f64,
    /// `None` for a step that has not finished.
    took: Option<String>,
}

pub(super) fn bars(summary: &Summary, steps: &[TimedStep<'_>]) -> Vec<Bar> {
    let since_start = |at: jiff::Timestamp| {
        u64::try_from(at.duration_since(summary.started).as_millis()).unwrap_or(0)
    };
    let (mut bars, mut busy_until, mut skipped) = (Vec::new(), 0_u64, 0);
    for step in steps {
        let Some(who) = events::actor_at(step.key, step.action, summary) else { continue };
        let began = since_start(step.began);
        let millis = step.ended.map(|(at, _)| since_start(at).saturating_sub(began));
        skipped += began.saturating_sub(busy_until).saturating_sub(LONGEST_GAP_MILLIS);
        busy_until = busy_until.max(began + millis.unwrap_or(0));
        let kind = match step.ended {
            Some((_, Outcome::Turn(turn))) if turn.answer.is_ok() => "turn",
            Some((_, Outcome::Turn(_))) => "failed",
            Some((_, Outcome::RunCheck(it) | Outcome::SetUp(it) | Outcome::RunRecipe(it))) => {
                if it.exit.passed() { "passed" } else { "failed" }
            }
            _ => "other",
        };
        let (start, width) = (began.saturating_sub(skipped) as f64, millis.unwrap_or(0) as f64);
        let (key, took) = (step.key.to_string(), millis.map(duration));
        bars.push(Bar { who, key, kind, start, width, took });
    }
    let hundredth = busy_until.saturating_sub(skipped).max(1) as f64 / 100.0;
    let share = |millis: f64| (millis / hundredth * 100.0).round() / 100.0;
    for bar in &mut bars {
        (bar.start, bar.width) = (share(bar.start), share(bar.width));
    }
    bars
}
