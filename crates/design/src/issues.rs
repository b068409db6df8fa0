//! Open issues in either form, and the slices that they hold back.

use munjigi_protocol::{Language, SliceId};

use crate::table::Table;
use crate::vocabulary::Named;
use crate::{Design, Field, Record, Section, Term, Value};

impl Record {
    /// Whether this issue is open. It is, unless its Status closes it, or it has none and a part of
    /// its title says so, as in `Speed (resolved)`.
    pub fn is_open(&self) -> bool {
        if self.fields.contains_key(&Field::Status) {
            return !matches!(self.term(Field::Status), Some(Term::Resolved | Term::Dropped));
        }
        let title = self.title.trim_start_matches(|c: char| !c.is_alphabetic());
        !title.split(['(', ')', '[', ']', '—']).any(|part| Term::Resolved.is_named(part))
    }

    /// Whether this issue must be decided before building. An open issue whose disposition is
    /// missing, unknown or incomplete must be.
    pub fn must_be_decided(&self) -> bool {
        self.is_open()
            && match self.term(Field::Disposition) {
                Some(Term::Unrelated) => false,
                Some(Term::Discretion) => self.text(Field::DiscretionRule).is_none(),
                _ => true,
            }
    }
}

impl Design {
    /// Every issue: the rows of tables first, then the entries. The other methods take an index
    /// into this list.
    pub fn issues(&self) -> Vec<Record> {
        let tables = self.tables();
        let rows =
            tables.iter().flat_map(|table| (0..table.rows.len()).map(|row| table.record(row)));
        rows.chain(self.open_issues.iter().cloned()).collect()
    }

    pub fn set_issue(&mut self, index: usize, issue: Record, language: Language) {
        match self.locate(index) {
            (Some(mut table), row) => {
                table.set(row, &issue, language);
                self.write(table);
            }
            (None, entry) => self.open_issues[entry] = issue,
        }
    }

    /// Adds the issue as a table row if the section has only tables, and otherwise as an entry.
    pub fn add_issue(&mut self, issue: Record, language: Language) {
        match self.tables().pop().filter(|_| self.open_issues.is_empty()) {
            Some(mut table) => {
                table.set(table.rows.len(), &issue, language);
                self.write(table);
            }
            None => self.open_issues.push(issue),
        }
    }

    pub fn remove_issue(&mut self, index: usize) {
        match self.locate(index) {
            (Some(mut table), row) => {
                table.rows.remove(row);
                self.write(table);
            }
            (None, entry) => drop(self.open_issues.remove(entry)),
        }
    }

    /// The slices that must wait for `issue`. Whatever is missing or unknown means all of them.
    pub fn reached_by(&self, issue: &Record) -> Vec<SliceId> {
        let all: Vec<_> = self.slices.iter().map(|slice| slice.id.clone()).collect();
        match (issue.term(Field::Disposition), issue.fields.get(&Field::Reaches)) {
            _ if !issue.must_be_decided() => Vec::new(),
            (Some(Term::DecideFirst), Some(Value::Slices(ids)))
                if !ids.is_empty() && ids.iter().all(|id| all.contains(id)) =>
            {
                ids.clone()
            }
            _ => all,
        }
    }

    /// The titles of the issues that must be decided first.
    pub fn undecided(&self) -> Vec<String> {
        self.issues().into_iter().filter(Record::must_be_decided).map(|issue| issue.title).collect()
    }

    /// The slices that an open issue holds back, and the slices that wait for those.
    pub fn held_slices(&self) -> Vec<SliceId> {
        let reached: Vec<_> =
            self.issues().iter().flat_map(|issue| self.reached_by(issue)).collect();
        let mut held = Vec::new();
        for slice in self.build_order() {
            let mut earlier = slice.after.iter().chain(slice.merge_after.iter().flatten());
            if reached.contains(&slice.id) || earlier.any(|id| held.contains(id)) {
                held.push(slice.id.clone());
            }
        }
        held
    }

    fn tables(&self) -> Vec<Table> {
        Table::all_in(self.prose(Section::OpenIssues))
    }

    fn locate(&self, mut index: usize) -> (Option<Table>, usize) {
        for table in self.tables() {
            match index.checked_sub(table.rows.len()) {
                Some(later) => index = later,
                None => return (Some(table), index),
            }
        }
        (None, index)
    }

    fn write(&mut self, table: Table) {
        let mut prose = self.prose(Section::OpenIssues).clone();
        table.write_into(&mut prose);
        self.set_prose(Section::OpenIssues, prose);
    }
}
