//! Splitting the body of an entry into fields and notes.

use std::collections::BTreeMap;

use munjigi_protocol::Language;

use super::context::Context;
use super::extent::Extent;
use super::outline::Entry;
use super::values::ValueReader;
use crate::label::{Label, Style};
use crate::markdown::Block;
use crate::problem::quoted;
use crate::vocabulary::{Named, exact};
use crate::{Field, Hint, Mistake, Prose, Rule, Section};

pub(super) struct Fields<'a> {
    pub context: &'a mut Context,
    pub notes: Prose,
    pub entry: Entry,
    found: BTreeMap<Field, Found<'a>>,
}

struct Found<'a> {
    extent: Extent<'a>,
    /// The field's name is misspelt, and that has been reported. It is read as the field that it
    /// resembles, so that no "missing field" follows, but its value is not checked.
    is_guess: bool,
}

impl<'a> Fields<'a> {
    /// The fields of an entry, or those that a section has outside its entries.
    pub(super) fn of(entry: Entry, body: &'a [Block], context: &'a mut Context) -> Self {
        use Field::{CriticalPath, DepthReason, SliceCount, TicketCount, Width};
        let known: &[Field] = match entry.section {
            Section::Slices if entry.id.is_empty() => &[SliceCount],
            Section::Tickets if entry.id.is_empty() => {
                &[TicketCount, CriticalPath, Width, DepthReason]
            }
            section => section.fields(),
        };
        let mut fields = Self { context, notes: Prose::default(), entry, found: BTreeMap::new() };
        let mut heads = Vec::new();
        for (at, block) in body.iter().enumerate() {
            let Some(label) = Label::of_block(block) else { continue };
            match label.field(known) {
                Some(field) => heads.push((at, label, field)),
                None => fields.report_misplaced(&label, block.line),
            }
        }
        let start_of = |head: usize| heads.get(head).map_or(body.len(), |&(at, ..)| at);
        fields.notes = Prose::of_blocks(&body[..start_of(0)]);
        for (index, &(at, ref label, field)) in heads.iter().enumerate() {
            let rest = &body[at + 1..start_of(index + 1)];
            let extent = Extent::measure(&body[at], label.value, rest, field.shape());
            extent.move_comments(&mut fields.notes);
            fields.notes.push(Prose::of_blocks(&rest[extent.below.len()..]));
            let is_guess = fields.report_name(label, field, extent.head.line);
            fields.add(field, Found { extent, is_guess });
        }
        fields
    }

    pub(super) fn line(&self, field: Field) -> Option<usize> {
        self.found.get(&field).map(|found| found.extent.head.line)
    }

    pub(super) fn lines(&self) -> BTreeMap<Field, usize> {
        self.found.iter().map(|(&field, found)| (field, found.extent.head.line)).collect()
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.found.contains_key(&field)
    }

    /// Whether the field is there with something in it.
    pub(super) fn has_value(&self, field: Field) -> bool {
        self.found.get(&field).is_some_and(|Found { extent, is_guess }| {
            *is_guess || !extent.first.is_empty() || !extent.below.is_empty()
        })
    }

    /// The value, unless the field is absent or `read` finds and reports it bad.
    pub(super) fn read<T>(
        &mut self,
        field: Field,
        read: impl FnOnce(&mut ValueReader) -> Option<T>,
    ) -> Option<T> {
        let Found { extent, is_guess } = self.found.get(&field)?;
        let reported = self.context.problems.len();
        let notes = &mut self.notes;
        let value = read(&mut ValueReader { field, extent, notes, context: self.context });
        if *is_guess || extent.is_cut_off() {
            self.context.problems.truncate(reported);
        }
        value
    }

    pub(super) fn text(&mut self, field: Field) -> Option<String> {
        self.read(field, |value| value.text())
    }

    pub(super) fn require(&mut self, field: Field, hint: Hint) {
        if !self.has_value(field) {
            self.report_missing(field, hint);
        }
    }

    pub(super) fn report_missing(&mut self, field: Field, hint: Hint) {
        let mistake = Mistake::NoField { name: &self.entry.name(), field };
        let line = self.line(field).unwrap_or(self.entry.line);
        self.context.error(Rule::MissingField, line, mistake, hint);
    }

    fn add(&mut self, field: Field, new: Found<'a>) {
        match self.found.get(&field) {
            Some(_) if new.is_guess => {}
            Some(old) if !old.is_guess => {
                let (name, first) = (self.entry.name(), old.extent.head.line);
                let mistake = Mistake::FieldTwice { name: &name, field, first };
                self.context.error(Rule::Syntax, new.extent.head.line, mistake, Hint::JoinFields);
            }
            _ => drop(self.found.insert(field, new)),
        }
    }

    /// Whether the name is wrong, which is then reported.
    fn report_name(&mut self, label: &Label, field: Field, line: usize) -> bool {
        let is_named = field.is_named(label.key);
        if is_named && label.style != Style::Broken {
            return false;
        }
        let key = quoted(label.key);
        let language = if label.key.is_ascii() { Language::English } else { Language::Korean };
        let (name, noun) = (field.name(language), self.entry.section.noun());
        let (mistake, hint) = if is_named {
            (Mistake::NotAsField(&key), Hint::WriteField(name))
        } else {
            (Mistake::UnknownField { text: &key, noun }, Hint::MeantField(name))
        };
        self.context.error(Rule::UnknownField, line, mistake, hint);
        true
    }

    /// A check's field in a slice, or the other way round, would otherwise pass for a note.
    fn report_misplaced(&mut self, label: &Label, line: usize) {
        let other = match self.entry.section {
            Section::Checks => Section::Slices,
            Section::Slices => Section::Checks,
            _ => return,
        };
        if let Some(field) = exact(label.key, other.fields()).filter(|_| label.style == Style::Bold)
        {
            let (own, noun) = (self.entry.section.noun(), other.noun());
            let mistake = Mistake::ForeignField { field, noun, own };
            let hint = Hint::MoveField { noun, section: other };
            self.context.error(Rule::UnknownField, line, mistake, hint);
        }
    }
}
