//! Writing the architect's proposal into a design.

use munjigi_design::{Before, Check, Design, Method, Phrases, Prose, Section, Slice};
use munjigi_protocol::Language;
use munjigi_text::one_line;

use super::Fault;
use crate::shared::answers::given;
use crate::shared::answers::proposal::{self, Proposal};

/// `design` as the proposal revises it. What it leaves empty or has no field for stays as written.
pub(crate) fn apply(proposal: &Proposal, mut design: Design, language: Language) -> Design {
    if !proposal.title.trim().is_empty() {
        design.title.clone_from(&proposal.title);
    }
    if let Some(bug) = &proposal.reproduction {
        design.set_hypothesis(&format!("{} ({})", bug.steps, bug.check), &bug.symptom, &bug.cause);
    }
    let words = Phrases::of(language);
    for (section, text) in [
        (Section::OutOfScope, list(&proposal.out_of_scope)),
        (Section::Architecture, approach(proposal, words)),
        (Section::Decisions, decisions(proposal, words)),
    ] {
        if !text.trim().is_empty() {
            design.set_prose(section, Prose::from_agent(&text));
        }
    }
    if !proposal.requirements.is_empty() {
        design.requirements.clone_from(&proposal.requirements);
    }
    if !proposal.checks.is_empty() {
        design.checks = proposal.checks.iter().map(|new| check(new, &design)).collect();
    }
    if !proposal.slices.is_empty() {
        let is_same =
            design.slices.iter().map(|it| &it.id).eq(proposal.slices.iter().map(|it| &it.id));
        design.slice_count = design.slice_count.filter(|_| is_same);
        design.slices = proposal.slices.iter().map(|new| slice(new, &design)).collect();
    }
    design
}

/// Puts back what the person had written, where the architect was only to add what is missing.
pub(super) fn keep_prose(design: &mut Design, written: Design) {
    design.section_prose.extend(written.section_prose);
    if !written.title.is_empty() {
        design.title = written.title;
    }
    if !written.reproductions.is_empty() {
        design.reproductions = written.reproductions;
    }
}

/// The rules that hold for an architect's design beyond those of `lint`.
pub(crate) fn broken_promises(proposal: &Proposal, design: &Design) -> Vec<Fault> {
    let of_tickets = || design.tickets.iter().flat_map(|ticket| &ticket.files);
    let declared = || design.slices.iter().flat_map(|slice| &slice.files).chain(of_tickets());
    let docs = proposal.docs.iter().map(|doc| &doc.path);
    let mut problems: Vec<_> = docs
        .filter(|doc| !declared().any(|file| file.covers(doc.as_str())))
        .map(|doc| Fault::UndeclaredDoc(doc.clone()))
        .collect();
    if let Some(bug) = proposal.reproduction.as_ref().filter(|_| !design.is_base()) {
        let reproduces = |check: &Check| {
            check.id == bug.check
                && matches!(check.method, Method::Run(_))
                && check.before == Before::Fails
        };
        if !design.checks.iter().any(reproduces) {
            problems.push(Fault::NoFailingCheck);
        }
    }
    problems
}

fn check(new: &proposal::Check, design: &Design) -> Check {
    let old = design.checks.iter().find(|old| old.id == new.id);
    Check {
        id: new.id.clone(),
        title: new.title.clone(),
        method: match given(&new.run) {
            Some(command) => Method::Run(command.to_owned()),
            None => Method::Judge(new.judge.clone().unwrap_or_default()),
        },
        proves: new.proves.clone(),
        before: if given(&new.run).is_some() { new.before } else { Before::Fails },
        resource: old.and_then(|old| old.resource.clone()),
        notes: old.map(|old| old.notes.clone()).unwrap_or_default(),
    }
}

fn slice(new: &proposal::Slice, design: &Design) -> Slice {
    let old = design.slices.iter().find(|old| old.id == new.id);
    let old = old.cloned().unwrap_or_else(|| Slice::new(new.id.clone()));
    Slice {
        title: new.title.clone(),
        files: new.files.clone(),
        tests: new.tests.clone(),
        checks: new.checks.clone(),
        permissions: new.permissions.clone(),
        skills: if new.skills.is_empty() { old.skills } else { new.skills.clone() },
        after: new.after.clone(),
        after_reason: given(&new.after_reason).map(String::from).or(old.after_reason),
        // After orders the commits too, and no slice may be in both lists.
        merge_after: old
            .merge_after
            .map(|ids| ids.into_iter().filter(|id| !new.after.contains(id)).collect()),
        size_reason: new.size_reason.clone().filter(|r| !r.trim().is_empty()).or(old.size_reason),
        ..old
    }
}

pub(crate) fn list(items: &[String]) -> String {
    items.iter().map(|item| format!("- {}\n", one_line(item))).collect()
}

fn approach(proposal: &Proposal, words: &Phrases) -> String {
    let docs: Vec<_> =
        proposal.docs.iter().map(|d| format!("`{}`: {}", d.path, d.change)).collect();
    if docs.is_empty() || proposal.approach.trim().is_empty() {
        return proposal.approach.clone();
    }
    format!("{}\n\n{}\n{}", proposal.approach.trim_end(), words.docs, list(&docs))
}

fn decisions(proposal: &Proposal, words: &Phrases) -> String {
    let pair = |first: &str, second: &str| {
        format!("{} — {}", one_line(first).trim_end_matches('.'), one_line(second))
    };
    let mut text = String::new();
    for decision in &proposal.decisions {
        text += &format!("- {}\n", pair(&decision.choice, &decision.why));
        for other in &decision.rejected {
            text +=
                &format!("  - {} {}\n", words.rejected, pair(&other.alternative, &other.why_not));
        }
    }
    text
}
