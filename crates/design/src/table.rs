//! Markdown tables, and the open issues that are written as one.

use std::ops::Range;

use munjigi_protocol::{Language, SliceId};

use crate::markdown::{Block, Kind, scan};
use crate::read::values::named_with_remark;
use crate::vocabulary::{Named, Word, exact};
use crate::{Field, Prose, Record, Section, Term, Value, escape};

/// The first column names the issue. A column that is no field is kept, and read as notes.
pub(crate) struct Table {
    lines: Range<usize>,
    header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn all_in(prose: &Prose) -> Vec<Self> {
        let blocks = scan(prose.as_str(), &mut Vec::new());
        let has_cells = |block: &Block| block.kind == Kind::Text && block.raw.contains('|');
        let table = |run: &[Block]| {
            let is_rule =
                |line: &str| line.contains('-') && line.chars().all(|c| "|-: \t".contains(c));
            let rule = run.iter().skip(1).position(|block| is_rule(&block.raw))? + 1;
            let header = cells(&run[rule - 1].raw);
            let rows = run[rule + 1..].iter().map(|block| cells(&block.raw)).collect();
            Some(Self { lines: run[rule - 1].line - 1..run.last()?.line, header, rows })
        };
        blocks.split(|block| !has_cells(block)).filter_map(table).collect()
    }

    pub(crate) fn record(&self, row: usize) -> Record {
        let mut record = Record::titled(self.rows[row].first().map_or("", String::as_str));
        let cells = self.header.iter().zip(&self.rows[row]).skip(1);
        for (name, cell) in cells.filter(|(_, cell)| !cell.is_empty()) {
            match field_of(name) {
                Some(field) => drop(record.fields.insert(field, value(field, cell))),
                None => record.notes.push(Prose::from_agent(&format!("{name} — {cell}"))),
            }
        }
        record
    }

    /// Sets the row's title and fields. A row past the last is new, and gets the notes too.
    pub(crate) fn set(&mut self, row: usize, record: &Record, language: Language) {
        for field in record.fields.keys() {
            if self.header.iter().skip(1).all(|name| field_of(name) != Some(*field)) {
                self.header.push(field.name(language).to_owned());
            }
        }
        let mut notes = (row == self.rows.len()).then(|| record.notes.as_str().to_owned());
        let has_no_room = self.header.iter().skip(1).all(|name| field_of(name).is_some());
        if has_no_room && notes.as_ref().is_some_and(|notes| !notes.is_empty()) {
            self.header.push(Word::Notes.name(language).to_owned());
        }
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        let cells = &mut self.rows[row];
        cells.resize(self.header.len().max(cells.len()).max(1), String::new());
        cells[0].clone_from(&record.title);
        let written = |value: &Value| value.to_line(language);
        for (name, cell) in self.header.iter().zip(cells).skip(1) {
            match field_of(name) {
                Some(field) => *cell = record.fields.get(&field).map(written).unwrap_or_default(),
                None => cell.extend(notes.take()),
            }
        }
    }

    /// A table without rows is removed.
    pub(crate) fn write_into(self, prose: &mut Prose) {
        let header: Vec<_> = self.header.iter().map(String::as_str).collect();
        prose.replace_rows(self.lines, &render_table(&header, self.rows));
    }
}

/// A Markdown table, or nothing if there are no rows.
pub fn render_table(header: &[&str], rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let line = |mut cells: Vec<String>| {
        cells.resize(header.len().max(cells.len()), String::new());
        let safe = cells.iter().map(|cell| escape::inline(cell).replace('|', "\\|"));
        format!("| {} |\n", Vec::from_iter(safe).join(" | "))
    };
    let top = [header.iter().map(ToString::to_string).collect(), vec!["---".into(); header.len()]];
    top.into_iter().chain(rows).map(line).collect()
}

fn field_of(column: &str) -> Option<Field> {
    exact(column, Section::OpenIssues.fields())
}

fn cells(line: &str) -> Vec<String> {
    let line = line.trim().replace("\\|", "\0");
    let line = line.strip_prefix('|').unwrap_or(&line);
    let line = line.strip_suffix('|').unwrap_or(line);
    line.split('|').map(|cell| cell.trim().replace('\0', "|")).collect()
}

fn value(field: Field, cell: &str) -> Value {
    let terms = if field == Field::Reaches { &[Term::AllSlices] } else { field.terms() };
    match named_with_remark(cell, terms) {
        Some((term, detail)) => Value::Term { term, detail: detail.to_owned() },
        None if field == Field::Reaches => {
            let words = cell.split([',', ' ', '`']);
            let words = words.filter(|word| !word.is_empty() && !Word::Slice.is_named(word));
            Value::Slices(words.map(SliceId::new).collect())
        }
        None => Value::Text(cell.to_owned()),
    }
}
