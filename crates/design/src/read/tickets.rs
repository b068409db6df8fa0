//! The Ticket split section.

use munjigi_protocol::{ContractId, TicketId};

use super::fields::Fields;
use super::slices::repo;
use super::values::ValueReader;
use crate::{Design, Field, Hint, Prose, Section, Ticket};

pub(super) fn read(mut fields: Fields) -> Ticket {
    for (field, example) in [(Field::Files, "`path`"), (Field::After, "none")] {
        fields.require(field, Hint::AddField { field, example });
    }
    let contracts = |value: &mut ValueReader| value.ids(Section::Contracts, ContractId::new);
    Ticket {
        id: TicketId::new(&fields.entry.id),
        title: fields.entry.title.clone(),
        files: fields.read(Field::Files, |value| value.paths()).unwrap_or_default(),
        repo: fields.read(Field::Repo, repo),
        after: fields.read(Field::After, tickets).unwrap_or_default(),
        after_reason: fields.text(Field::AfterReason),
        provides: fields.read(Field::Provides, contracts).unwrap_or_default(),
        consumes: fields.read(Field::Consumes, contracts).unwrap_or_default(),
        work: fields.notes,
    }
}

/// Reads the section's own fields from the text outside the tickets, and returns the rest.
pub(super) fn loose(mut fields: Fields, design: &mut Design) -> Prose {
    let number =
        |value: &mut ValueReader| value.line().parse().ok().or_else(|| value.reject(Hint::Number));
    let split = &mut design.split;
    split.count = fields.read(Field::TicketCount, number).or(split.count);
    split.width = fields.read(Field::Width, number).or(split.width);
    split.critical_path = fields.read(Field::CriticalPath, tickets).or(split.critical_path.take());
    split.depth_reason = fields.text(Field::DepthReason).or(split.depth_reason.take());
    fields.notes
}

fn tickets(value: &mut ValueReader) -> Option<Vec<TicketId>> {
    value.ids(Section::Tickets, TicketId::new)
}
