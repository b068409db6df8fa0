//! One entry of the Checks section.

use munjigi_protocol::{CheckId, RequirementId};

use super::fields::Fields;
use super::values::ValueReader;
use crate::{Check, Field, Hint, Method, Mistake, Rule, Section};

pub(super) fn read(mut fields: Fields) -> Check {
    let run = fields.read(Field::Run, |value| value.command());
    let judge = fields.text(Field::Judge);
    if let (Some(_), Some(_), Some(line)) = (&run, &judge, fields.line(Field::Judge)) {
        let mistake = Mistake::RunAndJudge(&fields.entry.name());
        fields.context.error(Rule::BadValue, line, mistake, Hint::RunOrJudge);
    }
    if !fields.has(Field::Run) && !fields.has_value(Field::Judge) {
        fields.report_missing(Field::Run, Hint::AddRun);
    }
    if !fields.has(Field::Proves) && fields.context.count(Section::Requirements) > 0 {
        fields.report_missing(Field::Proves, Hint::AddProves);
    }
    let proves =
        fields.read(Field::Proves, |value| value.ids(Section::Requirements, RequirementId::new));
    if proves.is_none() && fields.has(Field::Proves) {
        fields.context.mark_damaged(Section::Checks);
    }
    Check {
        id: CheckId::new(&fields.entry.id),
        title: fields.entry.title.clone(),
        method: run.map_or_else(|| Method::Judge(judge.unwrap_or_default()), Method::Run),
        proves: proves.unwrap_or_default(),
        before: fields.read(Field::Before, |value| value.named()).unwrap_or_default(),
        resource: fields.read(Field::Resource, resource),
        notes: fields.notes,
    }
}

fn resource(value: &mut ValueReader) -> Option<String> {
    let hint = Hint::NameResource;
    let names = value.names(|name| name.chars().all(|c| c.is_alphanumeric() || c == '-'), hint)?;
    if names.len() > 1 { value.reject(hint) } else { names.into_iter().next() }
}
