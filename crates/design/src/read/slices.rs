//! The Slices section.

use munjigi_protocol::{CheckId, ClaimId, Permission, SliceId};

use super::fields::Fields;
use super::values::ValueReader;
use crate::heading::EntryHeading;
use crate::vocabulary::{KOREAN_COUNTER, Named, Word, exact};
use crate::{
    Apply, BlastRadius, Design, Field, Hint, Mistake, Prose, Rule, Section, Slice, Stage, escape,
};

pub(super) fn add(mut fields: Fields, design: &mut Design) {
    slice_count(&mut fields, design);
    let stage = fields.read(Field::Stage, |value| value.named());
    let files = fields.read(Field::Files, |value| value.paths());
    // A slice that only reviews or applies may change nothing, if it says so.
    let needs_files = stage.is_none_or(|stage| stage == Stage::Implement);
    if !fields.has_value(Field::Files) || needs_files && files.as_ref().is_some_and(Vec::is_empty) {
        fields.report_missing(Field::Files, Hint::AddFiles);
    }
    let slice_ids = |value: &mut ValueReader| value.ids(Section::Slices, SliceId::new);
    let checks = |value: &mut ValueReader| value.ids(Section::Checks, CheckId::new);
    let slice = Slice {
        id: SliceId::new(&fields.entry.id),
        title: fields.entry.title.clone(),
        notes: Prose::default(),
        files: files.unwrap_or_default(),
        tests: fields.read(Field::Tests, |value| value.paths()).unwrap_or_default(),
        checks: fields.read(Field::Checks, checks).unwrap_or_default(),
        permissions: fields.read(Field::Permissions, permissions).unwrap_or_default(),
        skills: fields.read(Field::Skills, |value| Some(skills(value))).unwrap_or_default(),
        after: fields.read(Field::After, slice_ids).unwrap_or_default(),
        merge_after: fields.read(Field::MergeAfter, slice_ids),
        after_reason: fields.text(Field::AfterReason),
        merge_reason: fields.text(Field::MergeReason),
        size_reason: fields.text(Field::SizeReason),
        mix_reason: fields.text(Field::MixReason),
        stage,
        repo: fields.read(Field::Repo, repo),
        cutpoint: fields.read(Field::Cutpoint, |value| value.named()),
        review: fields.read(Field::Review, |value| value.named()),
        apply: apply(&mut fields),
        blast_radius: fields.read(Field::BlastRadius, blast_radius),
        deferred: fields.read(Field::Deferred, deferred),
        screens: fields.read(Field::Screens, screens),
        accepted_labels: fields.read(Field::AcceptedLabels, labels).unwrap_or_default(),
    };
    require_ordering(&slice, &mut fields);
    // A second slice of the same id would make every reference to it look wrong.
    if fields.entry.is_duplicate {
        fields.context.has_duplicate_slice = true;
    } else {
        let lines = fields.lines();
        fields.context.slice_lines.insert(slice.id.clone(), lines);
        design.slices.push(Slice { notes: fields.notes, ..slice });
    }
}

/// Reads Slice count from the text outside the slices and returns the rest.
pub(super) fn loose(mut fields: Fields, design: &mut Design) -> Prose {
    slice_count(&mut fields, design);
    fields.notes
}

fn slice_count(fields: &mut Fields, design: &mut Design) {
    let Some(line) = fields.line(Field::SliceCount) else { return };
    if let Some(first) = fields.context.slice_count_line.replace(line) {
        let mistake = Mistake::CountTwice(first);
        return fields.context.error(Rule::Syntax, line, mistake, Hint::RemoveOne);
    }
    design.slice_count = fields.read(Field::SliceCount, |value| {
        let number = value.line().trim_matches(['`', KOREAN_COUNTER]).parse().ok();
        number.or_else(|| value.reject(Hint::NumberOrNothing))
    });
}

fn require_ordering(slice: &Slice, fields: &mut Fields) {
    if !fields.has(Field::After) && fields.context.count(Section::Slices) > 1 {
        fields.report_missing(Field::After, Hint::AddAfter);
    }
    let Some(merge_after) = &slice.merge_after else { return };
    if !slice.after.is_empty() {
        fields.require(Field::AfterReason, Hint::AddAfterReason);
    }
    if !merge_after.is_empty() {
        fields.require(Field::MergeReason, Hint::AddMergeReason);
    }
}

pub(super) fn repo(value: &mut ValueReader) -> Option<String> {
    let line = value.line();
    let slug = line.trim_matches('`');
    let is_part = |part: &str| {
        part.contains(|c| c != '.')
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    match slug.split_once('/') {
        Some((owner, name)) if is_part(owner) && is_part(name) => Some(slug.to_owned()),
        _ if slug.eq_ignore_ascii_case("this repository") => None,
        _ => value.reject(Hint::NameRepo),
    }
}

fn apply(fields: &mut Fields) -> Option<Apply> {
    let mut is_given = |field| fields.read(field, |value| Some(!value.is_none())) == Some(true);
    let (has_command, has_applier) = (is_given(Field::Apply), is_given(Field::AppliedBy));
    if has_command && !has_applier {
        fields.report_missing(Field::AppliedBy, Hint::AddApplier);
    } else if has_applier && !has_command {
        fields.report_missing(Field::Apply, Hint::AddApply);
    }
    let command = has_command.then(|| fields.read(Field::Apply, |value| value.command()));
    let by = has_applier.then(|| fields.read(Field::AppliedBy, |value| value.named()));
    Some(Apply { command: command??, by: by?? })
}

fn blast_radius(value: &mut ValueReader) -> Option<BlastRadius> {
    match exact(&value.line(), Word::ALL) {
        Some(Word::Repo) => Some(BlastRadius::Repo),
        Some(Word::Run) => Some(BlastRadius::Run),
        _ => value.ids(Section::Slices, SliceId::new).map(BlastRadius::Slices),
    }
}

/// Ids, or whole headings in corner brackets: `「### R4. Title」`.
fn deferred(value: &mut ValueReader) -> Option<Vec<ClaimId>> {
    let line = value.line();
    if !line.starts_with('「') {
        return value.ids(Section::DeferredClaims, ClaimId::new);
    }
    let mut ids = Vec::new();
    for (index, piece) in line.split('「').skip(1).enumerate() {
        let heading = piece.split('」').next().unwrap_or(piece);
        match EntryHeading::of(heading, Section::DeferredClaims) {
            Some(heading) => ids.push(heading.id),
            // A title may have corner brackets of its own.
            None if index > 0 && !piece.starts_with('#') => {}
            None => return value.reject(Hint::ListClaims),
        }
    }
    Some(value.resolve(Section::DeferredClaims, ids).into_iter().map(ClaimId::new).collect())
}

fn permissions(value: &mut ValueReader) -> Option<Vec<Permission>> {
    let hint = Hint::ListPermissions(Permission::FORMS);
    let names = value.names(|name| name.parse::<Permission>().is_ok(), hint)?;
    names.iter().map(|name| name.parse().ok()).collect()
}

/// Any text is taken, since only a run knows which skills there are.
fn skills(value: &ValueReader) -> Vec<String> {
    let lines = value.extent.lines();
    let names = lines.iter().flat_map(|(text, _)| text.split(','));
    let names = names.map(|name| escape::inline(&name.replace('`', "")));
    names.filter(|name| !name.is_empty() && !Word::None.is_named(name)).collect()
}

fn screens(value: &mut ValueReader) -> Option<Vec<String>> {
    let is_id = |id: &str| id.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
    value.names(is_id, Hint::ListScreens)
}

fn labels(value: &mut ValueReader) -> Option<Vec<String>> {
    value.names(|name| !name.contains('|'), Hint::ListLabels)
}
