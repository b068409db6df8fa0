//! Reproductions, claims and open issues.

use std::ops::Range;

use munjigi_protocol::{ClaimId, SliceId};

use super::fields::Fields;
use super::values::{ValueReader, named_with_remark, spellings_of};
use crate::problem::quoted;
use crate::vocabulary::{Named, Shape};
use crate::{Claim, Design, Field, Hint, Mistake, Prose, Record, Rule, Section, Term, Value};

pub(super) fn add(fields: Fields, design: &mut Design) {
    let (section, id) = (fields.entry.section, ClaimId::new(&fields.entry.id));
    let record = read(fields);
    match section {
        Section::VerifiedClaims => design.verified_claims.push(Claim { id, record }),
        Section::DeferredClaims => design.deferred_claims.push(Claim { id, record }),
        Section::OpenIssues => design.open_issues.push(record),
        _ => design.reproductions.push(record),
    }
}

/// A lone reproduction needs no heading. Adds it to `design` and returns the section's prose.
pub(super) fn loose(fields: Fields, design: &mut Design) -> Prose {
    let mut record = read(fields);
    let prose = std::mem::take(&mut record.notes);
    if !record.fields.is_empty() {
        design.reproductions.push(record);
    }
    prose
}

fn read(mut fields: Fields) -> Record {
    let section = fields.entry.section;
    let mut record = Record { title: fields.entry.title.clone(), ..Record::default() };
    for &field in section.fields() {
        if fields.has_value(field) {
            let value = fields.read(field, |reader| value(reader, section));
            record.fields.extend(value.map(|value| (field, value)));
        }
    }
    for field in required(section, &record) {
        match field.terms() {
            [] => fields.require(field, Hint::AddField { field, example: "…" }),
            terms => fields.require(field, Hint::AddOneOf { field, values: &spellings_of(terms) }),
        }
    }
    let field = Field::Disposition;
    if section == Section::OpenIssues && record.is_open() && !fields.has_value(field) {
        let hint = Hint::AddOneOf { field, values: &spellings_of(field.terms()) };
        fields.context.warn(Rule::MissingField, fields.entry.line, Mistake::NoDisposition, hint);
    }
    Record { notes: fields.notes, ..record }
}

fn required(section: Section, record: &Record) -> Vec<Field> {
    use Field::*;
    match section {
        Section::Reproduction if record.fields.is_empty() => vec![],
        Section::Reproduction => vec![Steps, Symptom, RootCause, Evidence],
        Section::VerifiedClaims => {
            vec![Claim, Kind, Procedure, Expected, Observed, ObservedAt, Grade, Affects]
        }
        Section::DeferredClaims => {
            let mut fields =
                vec![Claim, Kind, DeferredBecause, BlockedBy, Recipe, Expected, IfFalse, Grade];
            if matches!(record.term(Grade), Some(Term::Verified | Term::Refuted | Term::Drifted)) {
                fields.push(BuildRecord);
            }
            fields
        }
        _ if !record.is_open() => vec![],
        _ => match record.term(Disposition) {
            Some(Term::Discretion) => vec![DiscretionRule],
            Some(Term::DecideFirst) => vec![Reaches],
            _ => vec![],
        },
    }
}

fn value(reader: &mut ValueReader, section: Section) -> Option<Value> {
    if !reader.field.terms().is_empty() {
        return term(reader, section);
    }
    match reader.field.shape() {
        Shape::List if Term::AllSlices.is_named(&reader.line()) => {
            Some(Value::Term { term: Term::AllSlices, detail: String::new() })
        }
        Shape::List => reader.ids(Section::Slices, SliceId::new).map(Value::Slices),
        Shape::Line => Some(reader.line()).filter(|line| !line.is_empty()).map(Value::Text),
        Shape::Text | Shape::Command => {
            let text = reader.text()?;
            let is_for_later =
                section == Section::DeferredClaims && reader.field != Field::BuildRecord;
            if is_for_later && !temporary_paths(&text).is_empty() {
                let (line, mistake) = (reader.extent.head.line, Mistake::UsesTmp(reader.field));
                reader.context.error(Rule::BadValue, line, mistake, Hint::InlineScript);
            }
            Some(Value::Text(text))
        }
    }
}

fn term(reader: &mut ValueReader, section: Section) -> Option<Value> {
    let (line, terms) = (reader.line(), reader.field.terms());
    let allowed: &[Term] = match (reader.field, section) {
        (Field::Grade, Section::VerifiedClaims) => &[Term::Verified, Term::Refuted],
        (Field::Grade, _) => &[Term::Deferred, Term::Verified, Term::Refuted, Term::Drifted],
        _ => terms,
    };
    let hint = Hint::OneOf(&spellings_of(allowed));
    match named_with_remark(&line, terms) {
        // An unverified grade has a rule of its own.
        Some((term, detail)) if allowed.contains(&term) || term == Term::Unverified => {
            Some(Value::Term { term, detail: detail.to_owned() })
        }
        None if reader.field == Field::Status => {
            let mistake = Mistake::UnknownStatus(&quoted(&line));
            reader.context.warn(Rule::BadValue, reader.extent.head.line, mistake, hint);
            Some(Value::Text(line))
        }
        _ => reader.reject(hint),
    }
}

/// Where `text` names the shared temporary folder.
pub fn temporary_paths(text: &str) -> Vec<Range<usize>> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_.".contains(c);
    let found = text.match_indices("/tmp").map(|(at, found)| at..at + found.len());
    let is_path = |at: &Range<usize>| {
        !text[..at.start].ends_with(is_name) && !text[at.end..].starts_with(char::is_alphabetic)
    };
    found.filter(is_path).collect()
}
