//! The places in a run's log that `rewind` can start from.

use std::collections::BTreeMap;

use jiff::Timestamp;
use munjigi_protocol::{BuildNote, Choice, Event, Note, Product, Role, SliceId, Topic};
use munjigi_text::word;
use serde::Serialize;

use crate::Record;

/// A checkpoint as the person knows it: a name for the first events of a log.
#[derive(Clone, Serialize)]
pub struct Point {
    pub name: String,
    pub kind: PointKind,
    pub at: Timestamp,
    pub slice: Option<SliceId>,
    /// What the builder said of its round.
    pub summary: Option<String>,
    /// Counts from 1 for each kind.
    #[serde(skip)]
    number: usize,
    /// How many events it takes in.
    #[serde(skip)]
    pub(super) events: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PointKind {
    Start,
    Interview,
    /// The design as its gate showed it.
    Draft,
    /// The approved design, with nothing built.
    Design,
    Tests,
    /// A builder has said that it is done.
    Round,
    /// The change as the land gate showed it.
    Land,
    Latest,
}

impl Point {
    /// Each point answers to its kind, with or without its number. So `design` is any design, and
    /// the caller takes the last.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        let kind = word(&self.kind);
        name == kind || name == format!("{kind}-{}", self.number)
    }
}

/// Oldest first. `records` is a whole log, and so is not empty.
pub(crate) fn points(records: &[Record<Event>]) -> Vec<Point> {
    let (mut points, mut counts) = (Vec::new(), BTreeMap::new());
    let mut add = |kind, events: usize, slice: Option<&SliceId>, summary: Option<&String>| {
        let number = *counts.entry(kind).and_modify(|count| *count += 1).or_insert(1);
        let (slice, summary, at) = (slice.cloned(), summary.cloned(), records[events - 1].at);
        points.push(Point { name: word(&kind), kind, at, slice, summary, number, events });
    };
    let (mut read_back, mut last_shown) = (None, None);
    for (events, record) in (1..).zip(records) {
        match &record.event {
            Event::RunStarted { .. } => add(PointKind::Start, events, None, None),
            // A rewound run has the design that it took over.
            Event::Restored { checkpoint, .. }
                if events == 2
                    && checkpoint.design.approved.is_some()
                    && !checkpoint.design.is_reopened =>
            {
                add(PointKind::Design, events, None, None)
            }
            Event::Asked { id, question, .. } => {
                let kind = match question.topic {
                    Topic::Design(_) => PointKind::Draft,
                    Topic::Land(_) => PointKind::Land,
                    Topic::ReadBack(_) => {
                        read_back = Some(id);
                        continue;
                    }
                    _ => continue,
                };
                // A gate that shows the same again is no new checkpoint.
                let shown = question.topic.subject();
                if std::mem::replace(&mut last_shown, shown.clone()) != shown {
                    add(kind, events, None, None);
                }
            }
            Event::Answered { id, answer, .. }
                if read_back == Some(id) && answer.choice == Choice::Confirm =>
            {
                add(PointKind::Interview, events, None, None)
            }
            Event::Noted { key, note } => match note {
                Note::Frozen { .. } => add(PointKind::Design, events, None, None),
                Note::Build(BuildNote::Milestone(it)) if it.product == Product::Tests => {
                    add(PointKind::Tests, events, key.slice.as_ref(), None)
                }
                Note::Claimed { role: Role::Builder, summary } => {
                    add(PointKind::Round, events, key.slice.as_ref(), Some(summary))
                }
                _ => {}
            },
            _ => {}
        }
    }
    add(PointKind::Latest, records.len(), None, None);
    for point in points.iter_mut().filter(|it| it.kind == PointKind::Round || counts[&it.kind] > 1)
    {
        point.name += &format!("-{}", point.number);
    }
    points
}
