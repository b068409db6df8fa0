//! Every finding, and what became of it.

use munjigi_engine::Record;
use munjigi_model::{BuildNote, Event, Finding, LandGate, Note, Role, SliceId};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Followed<'a> {
    role: Role,
    slice: Option<SliceId>,
    finding: &'a Finding,
    fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Fate {
    Open,
    /// A later review no longer had it.
    Resolved,
    Dismissed,
    Overruled,
    /// It did not have to be mended.
    Left,
}

pub(super) fn of<'a>(records: &'a [Record<Event>], gates: &[&LandGate]) -> Vec<Followed<'a>> {
    let mut all: Vec<Followed<'a>> = Vec::new();
    for record in records {
        let Event::Noted { key, note } = &record.event else { continue };
        let slice = key.slice();
        let mut settle = |role: Role, id: &str, fate| {
            let is_it = |it: &&mut Followed<'_>| {
                it.role == role && it.slice == slice && it.finding.id == id
            };
            all.iter_mut().rfind(is_it).into_iter().for_each(|it| it.fate = fate);
        };
        match note {
            Note::Build(BuildNote::Ruled { finding, stands: false, .. }) => {
                settle(Role::Reviewer, finding, Fate::Dismissed)
            }
            Note::Reviewed { role, review, .. } => {
                review.resolved.iter().for_each(|id| settle(*role, id, Fate::Resolved));
                all.extend(review.findings.iter().filter(|it| !it.remaining).map(|finding| {
                    Followed {
                        role: *role,
                        slice: slice.clone(),
                        finding,
                        fate: if finding.severity.blocks() { Fate::Open } else { Fate::Left },
                    }
                }));
            }
            _ => {}
        }
    }
    for open in all.iter_mut().filter(|it| it.fate == Fate::Open) {
        if open.slice.iter().any(|slice| gates.iter().any(|gate| gate.overruled.contains(slice))) {
            open.fate = Fate::Overruled;
        }
    }
    all
}
