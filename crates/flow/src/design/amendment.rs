//! Which slices a new revision of the design has built or reviewed again.

use munjigi_design::{Check, Design, Section, Slice};
use munjigi_policy::names_file;
use munjigi_protocol::{Amendment, CheckId, SliceId};
use similar::TextDiff;

use super::Document;
use crate::shared::checks;

/// The sections that the builders and reviewers of every slice rely on.
const SHARED: [Section; 5] = [
    Section::OutOfScope,
    Section::BaseConstraints,
    Section::Architecture,
    Section::Decisions,
    Section::OpenIssues,
];

/// The revision that was being built.
pub(crate) struct Earlier {
    pub(crate) document: Document,
    /// The slices that could not be built from it.
    pub(crate) at_fault: Vec<SliceId>,
    /// The slices that have landed in some repository, and can no longer change.
    pub(crate) shipped: Vec<SliceId>,
}

impl Earlier {
    /// A slice is rebuilt when its own part has changed. A change in the shared text has it
    /// reviewed again, unless every changed line is about the files of others.
    pub(crate) fn amended_to(&self, document: &Document) -> Amendment {
        let (old, new) = (&self.document.design, &document.design);
        let (before, after) = (shared_lines(old), shared_lines(new));
        let changed = before.iter().filter(|line| !after.contains(line));
        let changed: Vec<_> =
            changed.chain(after.iter().filter(|line| !before.contains(line))).collect();
        let names = |line: &str, slice: &Slice| {
            slice.files.iter().any(|file| names_file(line, file.as_str()))
        };
        let is_general =
            changed.iter().any(|line| !new.slices.iter().any(|slice| names(line, slice)));

        let is_gone = |slice: &&Slice| new.slices.iter().all(|other| other.id != slice.id);
        let mut amendment = Amendment {
            from: self.document.revision.hash.clone(),
            diff: difference(&self.document.text, &document.text),
            rebuilt: Vec::new(),
            reviewed_again: Vec::new(),
            kept: Vec::new(),
            too_late: Vec::new(),
            dropped: old.slices.iter().filter(is_gone).map(|slice| slice.id.clone()).collect(),
        };
        for slice in &new.slices {
            let was = old.slices.iter().find(|was| was.id == slice.id);
            let was = was.filter(|_| !self.at_fault.contains(&slice.id));
            let is_changed = was.is_none_or(|was| meaning(old, was) != meaning(new, slice));
            let list = if self.shipped.contains(&slice.id) {
                if is_changed { &mut amendment.too_late } else { &mut amendment.kept }
            } else if is_changed {
                &mut amendment.rebuilt
            } else if is_general
                || was.is_some_and(|was| was.review != slice.review)
                || changed.iter().any(|line| names(line, slice))
            {
                &mut amendment.reviewed_again
            } else {
                &mut amendment.kept
            };
            list.push(slice.id.clone());
        }
        // The last slice's reviewer also confirms the checks that no slice names, so any change
        // concerns it.
        let is_same = amendment.kept.len() == old.slices.len()
            && unowned_criteria(old) == unowned_criteria(new)
            && last(old) == last(new);
        if !is_same && !unowned_criteria(new).is_empty() {
            let is_last = |id: &mut SliceId| last(new) == Some(id) && !self.shipped.contains(id);
            amendment.reviewed_again.extend(amendment.kept.extract_if(.., is_last));
        }
        amendment
    }
}

/// The Judge checks that no slice names.
fn unowned_criteria(design: &Design) -> Vec<(CheckId, String)> {
    checks::judged(design.unowned_checks())
}

fn last(design: &Design) -> Option<&SliceId> {
    design.build_order().last().map(|slice| &slice.id)
}

pub(crate) fn difference(old: &str, new: &str) -> String {
    TextDiff::from_lines(old, new).unified_diff().context_radius(2).to_string()
}

/// The parts of the design that the slice's builder and tester must act on.
fn meaning<'a>(design: &'a Design, slice: &'a Slice) -> impl PartialEq + use<'a> {
    let checks: Vec<_> =
        design.checks.iter().filter(|check| slice.checks.contains(&check.id)).collect();
    let requirements = design.requirements.iter();
    let requirements: Vec<_> = requirements
        .filter(|it| checks.iter().any(|check| check.proves.contains(&it.id)))
        .collect();
    let is_own = |id| slice.deferred.iter().flatten().any(|own| own == id);
    let claims: Vec<_> = design.deferred_claims.iter().filter(|claim| is_own(&claim.id)).collect();
    let checks: Vec<_> =
        checks.into_iter().map(|Check { id, method, before, .. }| (id, method, before)).collect();
    let Slice { files, tests, notes, after, permissions, skills, repo, .. } = slice;
    (files, tests, notes, after, permissions, skills, repo, checks, requirements, claims)
}

fn shared_lines(design: &Design) -> Vec<&str> {
    let others = design.other_sections.iter().map(|other| &other.text);
    let prose = SHARED.iter().map(|section| design.prose(*section)).chain(others);
    // A table row that names a check only links it to its requirement, and `meaning` compares
    // those.
    let is_trace = |line: &str| {
        line.starts_with('|')
            && design.checks.iter().any(|check| line.contains(&format!(" {}", check.id)))
    };
    let lines = prose.flat_map(|text| text.as_str().lines()).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#') && !is_trace(line)).collect()
}
