//! Writing the team architect's answer into a design. What was observed comes from munjigi's own
//! record, never from that answer.

use munjigi_design::{
    Applier, Apply, BlastRadius, Design, Field, Phrases, Prose, Record, Section, Slice, Split,
    Term, Ticket, render_table,
};
use munjigi_protocol::{ClaimId, Language};
use munjigi_text::one_line;

use super::claims::{ClaimRecord, Entry};
use super::reproduce::Reproduction;
use super::{Dossier, slicing};
use crate::design::write;
use crate::shared::answers::claim::{Claim, Kind};
use crate::shared::answers::synthesis::{self, Shared, SlicePlan, Synthesis};
use crate::shared::answers::{given, has_text};
use crate::shared::checks::trial::{Hindrance, Outcome};

pub(super) fn apply(
    answer: &Synthesis,
    earlier: Design,
    dossier: &Dossier,
    language: Language,
) -> Design {
    let (words, recorded) = (Phrases::of(language), earlier.reproductions.clone());
    let mut design = write::apply(&answer.proposal, earlier, language);
    match &dossier.reproduction {
        Some(seen) if recorded.is_empty() => design.reproductions = vec![reproduction(seen, words)],
        _ if !recorded.is_empty() => design.reproductions = recorded,
        _ => {}
    }
    // The observed symptom stays, but the debate may have found a better cause for it.
    let cause = answer.proposal.reproduction.iter().map(|bug| &bug.cause);
    for (record, cause) in design.reproductions.iter_mut().zip(cause.filter(|it| has_text(it))) {
        *record = record.clone().with(Field::RootCause, cause);
    }
    let components = answer.components.iter().map(|it| {
        vec![it.name.clone(), it.purpose.clone(), joined(&it.depends_on), joined(&it.serves)]
    });
    let row = |it: &Shared| vec![it.what.clone(), joined(&it.slices), format!("`{}`", it.place)];
    for (heading, text) in [
        (words.components, render_table(&words.component_columns, components.collect())),
        (words.interfaces, answer.interfaces.clone()),
        (words.security, answer.security.clone()),
        (
            words.shared,
            render_table(&words.shared_columns, answer.shared.iter().map(row).collect()),
        ),
    ] {
        if !text.trim().is_empty() {
            design.set_other_section(heading, Section::Architecture, &Prose::from_agent(&text));
        }
    }
    if !answer.test_design.trim().is_empty() {
        design.set_prose(Section::TestDesign, Prose::from_agent(&answer.test_design));
    }
    let by =
        if dossier.commission.is_applied_by_pipeline { Applier::Pipeline } else { Applier::Person };
    for slice in &mut design.slices {
        if let Some(plan) = answer.slice_plans.iter().find(|plan| plan.id == slice.id) {
            follow(slice, plan, by, words);
        }
    }
    split(answer, &mut design);
    design
}

fn follow(slice: &mut Slice, plan: &SlicePlan, by: Applier, words: &Phrases) {
    let owned = |text| given(text).map(String::from);
    let edits = plan.edits.iter().map(|edit| slicing::edit_line(&edit.path, &edit.change));
    let is_derived =
        |line: &&str| slicing::edited_by(line).is_some() || line.starts_with(words.apart);
    let kept: Vec<_> = slice.notes.as_str().lines().filter(|line| !is_derived(line)).collect();
    let apart = given(&plan.apart_reason).map(|why| format!("{} — {}", words.apart, one_line(why)));
    let mut notes = Prose::default();
    for part in [edits.collect(), kept.join("\n"), apart.unwrap_or_default()] {
        notes.push(Prose::from_agent(&part));
    }
    slice.notes = notes;
    slice.after_reason = owned(&plan.after_reason).filter(|_| !slice.after.is_empty());
    slice.merge_after = (!plan.merge_after.is_empty()).then(|| plan.merge_after.clone());
    slice.merge_reason = owned(&plan.merge_reason).filter(|_| slice.merge_after.is_some());
    slice.mix_reason = owned(&plan.mix_reason);
    slice.repo = owned(&plan.repo);
    slice.apply = owned(&plan.apply).map(|command| Apply { command, by });
    let is_narrowed = slice.apply.is_some() && !plan.blast_radius.is_empty();
    slice.blast_radius = is_narrowed.then(|| BlastRadius::Slices(plan.blast_radius.clone()));
    slice.deferred = (!plan.deferred.is_empty()).then(|| plan.deferred.clone());
}

fn split(answer: &Synthesis, design: &mut Design) {
    let ticket = |new: &Ticket| Ticket {
        repo: given(&new.repo).map(String::from),
        after_reason: given(&new.after_reason).map(String::from),
        ..new.clone()
    };
    if !answer.contracts.is_empty() && (design.is_base() || !answer.tickets.is_empty()) {
        design.contracts.clone_from(&answer.contracts);
    }
    if !answer.tickets.is_empty() {
        design.tickets = answer.tickets.iter().map(ticket).collect();
    }
    if design.is_base() {
        let depth_reason =
            given(&answer.depth_reason).map(String::from).or(design.split.depth_reason.take());
        design.split = Split { depth_reason, ..Split::of(&design.tickets) };
    }
}

/// Writes the table of which checks prove each requirement, and which slices make them pass.
pub(super) fn trace(design: &mut Design, language: Language) {
    let words = Phrases::of(language);
    let rows = design.requirements.iter().filter(|_| !design.is_base()).map(|requirement| {
        let checks = design.checks.iter().filter(|check| check.proves.contains(&requirement.id));
        let checks: Vec<_> = checks.map(|check| &check.id).collect();
        let slices =
            design.slices.iter().filter(|slice| slice.checks.iter().any(|id| checks.contains(&id)));
        let slices: Vec<_> = slices.map(|slice| &slice.id).collect();
        vec![requirement.id.to_string(), joined(&checks), joined(&slices)]
    });
    let mut body = Prose::from_agent(&render_table(&words.trace_columns, rows.collect()));
    let heading = format!("## {}\n", words.traceability);
    let earlier =
        design.other_sections.iter().find_map(|it| it.text.as_str().strip_prefix(&heading));
    let remarks: Vec<_> =
        earlier.unwrap_or("").lines().filter(|line| !line.starts_with('|')).collect();
    body.push(Prose::from_agent(&remarks.join("\n")));
    design.set_other_section(words.traceability, Section::Slices, &body);
}

pub(super) fn accuracy_claims(answer: &Synthesis, language: Language) -> Vec<Claim> {
    let words = Phrases::of(language);
    let claim = |point: &synthesis::Classifier| Claim {
        title: point.title.clone(),
        statement: point.accuracy.clone(),
        kind: Kind::Measurement,
        trial: point.trial.clone(),
        affects: format!("{} — {}", words.classifier, point.title),
        needs_build: Some(words.classifier_unbuilt.to_owned()),
    };
    answer.classifiers.iter().map(claim).collect()
}

pub(super) fn record_claims(design: &mut Design, known: &ClaimRecord, language: Language) {
    for entry in &known.entries {
        let claims = match entry.outcome {
            Outcome::Observed { .. } => &mut design.verified_claims,
            Outcome::Deferred { .. } => &mut design.deferred_claims,
        };
        let id = ClaimId::new(&entry.id);
        if claims.iter().all(|claim| claim.id != id) {
            claims.push(munjigi_design::Claim { id, record: record(entry, Phrases::of(language)) });
        }
    }
}

fn record(Entry { claim, outcome, .. }: &Entry, words: &Phrases) -> Record {
    let kind = match claim.kind {
        Kind::StaticFact => Term::StaticFact,
        Kind::Measurement => Term::Measurement,
        Kind::External => Term::External,
        Kind::Behaviour => Term::Behaviour,
        Kind::Prototype => Term::Prototype,
    };
    let (trial, affects) = (&claim.trial, safe(&one_line(&claim.affects)));
    let exit = if trial.succeeds { words.succeeds } else { words.fails };
    let expected =
        given(&trial.output).map_or(exit.to_owned(), |_| format!("{exit}, {}", words.output_has));
    let (record, output) =
        (Record::titled(&safe(&claim.title)), trial.output.as_deref().unwrap_or(""));
    let record =
        record.with(Field::Claim, &safe(&one_line(&claim.statement))).with_term(Field::Kind, kind);
    match outcome {
        Outcome::Observed { holds, exit, output: seen, at, .. } => record
            .with_code(Field::Procedure, "", &trial.recipe)
            .with_code(Field::Expected, &expected, output)
            .with_code(Field::Observed, &format!("{} {exit}", words.exit), seen)
            .with(Field::ObservedAt, &at.strftime("%Y-%m-%d %H:%M UTC").to_string())
            .with_term(Field::Grade, if *holds { Term::Verified } else { Term::Refuted })
            .with(Field::Affects, &affects),
        Outcome::Deferred { hindrance, why } => {
            let (because, lead) = match hindrance {
                Hindrance::NeedsBuild => (Term::NeedsBuild, None),
                Hindrance::NoConsent => (Term::Blocked, Some(words.no_consent)),
                Hindrance::CannotStart => (Term::Blocked, Some(words.cannot_start)),
                Hindrance::TimedOut => (Term::OutOfBudget, Some(words.timed_out)),
            };
            let record = match lead {
                None => record
                    .with(Field::BlockedBy, &safe(&one_line(why)))
                    .with_term(Field::VerifyWhen, Term::DuringBuild),
                Some(lead) => record.with_code(Field::BlockedBy, lead, &safe(why)),
            };
            let record = record
                .with_term(Field::DeferredBecause, because)
                .with_code(Field::Recipe, "", &safe(&trial.recipe))
                .with_code(Field::Expected, &expected, &safe(output))
                .with(Field::IfFalse, &affects)
                .with_term(Field::Grade, Term::Deferred);
            let Some(caution) = given(&trial.caution) else { return record };
            record.with(Field::Caution, &safe(caution))
        }
    }
}

/// Removes anchors and temporary paths. Those break rules of the format, and no revision can mend a
/// claim's fields.
fn safe(text: &str) -> String {
    let mut text = text.replace('§', "");
    for path in munjigi_design::temporary_paths(&text).into_iter().rev() {
        text.replace_range(path, "$TMPDIR");
    }
    text
}

fn reproduction(seen: &Reproduction, words: &Phrases) -> Record {
    let record = Record::default()
        .with_code(Field::Steps, "", seen.recipe.as_deref().unwrap_or(""))
        .with(Field::RootCause, &seen.cause);
    if seen.is_confirmed {
        let record = record.with_code(Field::Symptom, &seen.symptom, &seen.observed);
        return record.with_term(Field::Evidence, Term::Confirmed);
    }
    record
        .with(Field::Symptom, &format!("{} — {}", words.not_observed, seen.symptom))
        .with_term(Field::Evidence, Term::Hypothesis)
        .with_code(Field::Blocker, "", &seen.observed)
}

fn joined(items: &[impl ToString]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    if items.is_empty() { "—".to_owned() } else { items.join(", ") }
}
