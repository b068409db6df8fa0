//! Every finding, and what became of it.

use munjigi_app::Record;
use munjigi_protocol::{
    BuildNote, Event, Finding, LandGate, Note, QaDefect, Role, Severity, SliceId,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Messages;

struct FindingRow {
    role: Role,
    slice: Option<SliceId>,
    finding: Finding,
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
    /// It was too minor to block the change, and was left as it is.
    Left,
}

pub(super) fn of(records: &[Record<Event>], gates: &[&LandGate], words: Messages) -> Vec<Value> {
    let row = |FindingRow { role, slice, finding, fate }| {
        let slice = slice.map_or(String::new(), |it| it.to_string());
        let about = [slice, finding.id.clone(), words.name(&role), words.name(&finding.severity)];
        let about = Vec::from_iter(about.into_iter().filter(|it| !it.is_empty()));
        json!({"about": about, "finding": finding, "fate": fate})
    };
    with_fates(records, gates).into_iter().map(row).collect()
}

fn with_fates(records: &[Record<Event>], gates: &[&LandGate]) -> Vec<FindingRow> {
    let mut all: Vec<FindingRow> = Vec::new();
    for record in records {
        let Event::Noted { key, note } = &record.event else { continue };
        let slice = &key.slice;
        let mut settle = |role: Role, id: &str, fate| {
            let is_it =
                |it: &&mut FindingRow| it.role == role && it.slice == *slice && it.finding.id == id;
            all.iter_mut().rfind(is_it).into_iter().for_each(|it| it.fate = fate);
        };
        match note {
            Note::Build(BuildNote::Ruled { finding, stands: false, .. }) => {
                settle(Role::Reviewer, finding, Fate::Dismissed)
            }
            Note::Reviewed { role, review, .. } => {
                review.resolved.iter().for_each(|id| settle(*role, id, Fate::Resolved));
                for finding in review.findings.iter().filter(|it| !it.remaining).cloned() {
                    let fate = if finding.severity.blocks() { Fate::Open } else { Fate::Left };
                    all.push(FindingRow { role: *role, slice: slice.clone(), finding, fate });
                }
            }
            // QA's new report takes the place of each defect that it repeats, and resolves the others.
            Note::Build(BuildNote::Assured(report)) => {
                let repeats = |old: &str| report.defects.iter().any(|now| now.problem == old);
                all.retain(|it| it.role != Role::Qa || !repeats(&it.finding.problem));
                for earlier in all.iter_mut().filter(|it| it.role == Role::Qa) {
                    earlier.fate = Fate::Resolved;
                }
                all.extend(report.defects.iter().map(of_qa));
            }
            _ => {}
        }
    }
    for open in all.iter_mut().filter(|it| it.fate == Fate::Open) {
        let overrules = |gate: &&LandGate| match open.role {
            Role::Qa => gate.notices.qa.iter().any(|report| !report.defects.is_empty()),
            _ => open.slice.iter().any(|slice| gate.overruled.contains(slice)),
        };
        if gates.iter().any(overrules) {
            open.fate = Fate::Overruled;
        }
    }
    all
}

fn of_qa(defect: &QaDefect) -> FindingRow {
    let (id, file, line, fix, remaining, lens, reproduction) = Default::default();
    let (severity, problem) = (Severity::Major, defect.problem.clone());
    let finding = Finding { id, severity, file, line, problem, fix, remaining, lens, reproduction };
    FindingRow { role: Role::Qa, slice: defect.slice.clone(), finding, fate: Fate::Open }
}
