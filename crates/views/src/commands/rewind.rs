//! A run's checkpoints, and where a rewound run comes from.

use munjigi_app::{Point, PointKind, Summary};
use munjigi_protocol::{Gate, PastAct, PastDelivery, RunId, RunOrigin};
use serde_json::json;

use crate::{Messages, View, brief, id, literal, local_time, padded, preceded, say};

pub fn checkpoints(summary: &Summary, points: &[Point]) -> View {
    let (run, words) = (&summary.run.id, Messages(summary.job.language));
    let width = points.iter().map(|point| point.name.len()).max().unwrap_or(0);
    let row = |point: &Point| {
        let (name, at) = (padded(&point.name, width), local_time(point.at, words));
        format!("  {name}  {at}  {}", what(point, summary))
    };
    let mut lines = vec![say!(words, "checkpoints", run)];
    lines.extend(points.iter().map(row));
    lines.push(say!(words, "checkpoints-next", run));
    View::of_lines(&lines, json!({"run": run, "checkpoints": points}))
}

/// What a run that starts from `point` is given.
pub(crate) fn what(point: &Point, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let what = words.get(match point.kind {
        PointKind::Start => id!("checkpoint-start"),
        PointKind::Interview => id!("checkpoint-interview"),
        PointKind::Draft => id!("checkpoint-draft"),
        PointKind::Design => id!("checkpoint-design"),
        PointKind::Tests => id!("checkpoint-tests"),
        PointKind::Round => id!("checkpoint-round"),
        PointKind::Land => id!("checkpoint-land"),
        PointKind::Latest => id!("checkpoint-latest"),
    });
    let slice = point.slice.as_ref().filter(|_| summary.slices.len() > 1);
    let slice = slice.map_or(String::new(), |slice| format!("[{slice}] "));
    let said = preceded(": ", point.summary.as_deref().map(brief));
    format!("{slice}{what}{said}")
}

/// Where `run` starts, and what has gone out since then.
pub(crate) fn origin(run: &RunId, origin: &RunOrigin, words: Messages) -> String {
    let heading = say!(words, "rewound", run, old = origin.run, checkpoint = origin.checkpoint);
    format!("{heading}\n{}", delivered(&origin.delivered, words)).trim_end().to_owned()
}

/// One line for each.
pub(crate) fn delivered(acts: &[PastDelivery], words: Messages) -> String {
    let line = |PastDelivery { run, act }: &PastDelivery| match act {
        PastAct::Landed { branch, .. } => say!(words, "past-landed", run, branch = literal(branch)),
        PastAct::Applied => say!(words, "past-applied", run),
        PastAct::Published { gate: Gate::Push, place } => {
            say!(words, "past-pushed", run, place = brief(place))
        }
        PastAct::Published { gate: Gate::Merge, place } => {
            say!(words, "past-merged", run, place = brief(place))
        }
        PastAct::Published { place, .. } => say!(words, "past-posted", run, place = brief(place)),
        PastAct::Deployed { slice } => say!(words, "past-deployed", run, slice),
    };
    acts.iter().map(|past| line(past) + "\n").collect()
}
