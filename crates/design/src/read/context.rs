//! What reading one part needs to know about the rest of the document.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use munjigi_protocol::SliceId;

use crate::problem::quoted;
use crate::{Field, Hint, Mistake, Problem, Rule, Section, Severity};

/// The limit for errors, and separately for warnings. All are printed or put in a prompt, and more
/// would help nobody.
const MOST_PROBLEMS: usize = 1000;
/// One line can cause half a million problems. Past this limit warnings are dropped, and an error
/// is kept only if the last problem was a warning.
const MOST_COLLECTED: usize = 20_000;

#[derive(Default)]
pub(crate) struct Context {
    pub problems: Vec<Problem>,
    /// Each id as written, and its line. Case does not tell ids apart: they name branches.
    ids: BTreeMap<Section, HashMap<String, (String, usize)>>,
    damaged: BTreeSet<Section>,
    /// The line of each field of each slice.
    pub slice_lines: HashMap<SliceId, BTreeMap<Field, usize>>,
    pub slice_count_line: Option<usize>,
    pub has_duplicate_slice: bool,
}

impl Context {
    /// Sorted by line. A last one says that some were left out.
    pub(crate) fn into_problems(self) -> Vec<Problem> {
        let mut problems = self.problems;
        problems.sort_by_key(|problem| problem.line);
        let (found, line) = (problems.len(), problems.last().map_or(1, |last| last.line));
        let (mut errors, mut warnings) = (0, 0);
        problems.retain(|problem| {
            let count =
                if problem.severity == Severity::Error { &mut errors } else { &mut warnings };
            *count += 1;
            *count <= MOST_PROBLEMS
        });
        if problems.len() < found {
            let mistake = Mistake::TooManyProblems(MOST_PROBLEMS);
            let last = Problem::error(Rule::Size, line, mistake, Hint::MendEarlierFirst);
            problems.push(last.lowered_to_warning());
        }
        problems
    }

    pub(crate) fn error(&mut self, rule: Rule, line: usize, mistake: Mistake, hint: Hint) {
        let follows_error = self.problems.last().is_some_and(|it| it.severity == Severity::Error);
        if self.problems.len() < MOST_COLLECTED || !follows_error {
            self.problems.push(Problem::error(rule, line, mistake, hint));
        }
    }

    pub(crate) fn warn(&mut self, rule: Rule, line: usize, mistake: Mistake, hint: Hint) {
        if self.problems.len() < MOST_COLLECTED {
            self.problems.push(Problem::error(rule, line, mistake, hint).lowered_to_warning());
        }
    }

    /// Warns of a slip whose only effect is that the text is not read as structure.
    pub(crate) fn kept_as_prose(&mut self, line: usize, mistake: Mistake, hint: Hint) {
        self.warn(Rule::Syntax, line, Mistake::KeptAsProse(mistake.into()), hint);
    }

    /// Records an id, or reports it and returns false if it is taken.
    pub(crate) fn declare(&mut self, section: Section, id: &str, line: usize) -> bool {
        if let Some(&(_, first)) = self.declared(section, id) {
            let mistake = Mistake::IdTwice { name: &format!("{} {id}", section.noun()), first };
            self.error(Rule::Syntax, line, mistake, Hint::ChangeId);
            return false;
        }
        self.ids.entry(section).or_default().insert(id.to_ascii_lowercase(), (id.to_owned(), line));
        true
    }

    /// The id as its entry writes it, and its line.
    pub(crate) fn declared(&self, section: Section, id: &str) -> Option<&(String, usize)> {
        self.ids.get(&section)?.get(&id.to_ascii_lowercase())
    }

    /// The line on which an id is declared.
    pub(crate) fn line_of(&self, section: Section, id: &str) -> usize {
        self.declared(section, id).map_or(1, |&(_, line)| line)
    }

    pub(crate) fn field_line(&self, slice: &SliceId, field: Field) -> usize {
        self.slice_lines.get(slice).and_then(|lines| lines.get(&field)).copied().unwrap_or(1)
    }

    pub(crate) fn count(&self, section: Section) -> usize {
        self.ids.get(&section).map_or(0, HashMap::len)
    }

    /// Notes that an entry was lost to an error, so that what follows from the loss is not
    /// reported as well.
    pub(crate) fn mark_damaged(&mut self, section: Section) {
        self.damaged.insert(section);
    }

    pub(crate) fn is_damaged(&self, section: Section) -> bool {
        self.damaged.contains(&section)
    }

    pub(crate) fn unknown_id(&mut self, section: Section, id: &str, line: usize) {
        let noun = section.noun();
        let mistake = Mistake::UnknownId(&format!("{noun} {}", quoted(id)));
        let hint = Hint::NameEntry { noun, section };
        // The id may belong to an entry that an earlier error kept from being read.
        if self.is_damaged(section) {
            self.warn(Rule::UnknownId, line, mistake, hint);
        } else {
            self.error(Rule::UnknownId, line, mistake, hint);
        }
    }
}
