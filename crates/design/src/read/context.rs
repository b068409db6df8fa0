//! What reading one part needs to know about the rest of the document.

use std::collections::{HashMap, HashSet};

use crate::problem::quoted;
use crate::{Problem, Rule, Section, Severity};

/// Of errors, and of warnings. More help nobody, and would all be printed or put in a prompt.
const MOST_PROBLEMS: usize = 1000;
/// One line can hold half a million. Past this, only an error that follows no other is kept.
const MOST_HELD: usize = 20_000;

#[derive(Default)]
pub(crate) struct Context {
    pub problems: Vec<Problem>,
    /// Each id as written, and its line. Case does not tell ids apart: they name branches.
    ids: HashMap<(Section, String), (String, usize)>,
    counts: HashMap<Section, usize>,
    damaged: HashSet<Section>,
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
            let message =
                format!("only {MOST_PROBLEMS} errors and {MOST_PROBLEMS} warnings are shown");
            let hint = "mend those above first";
            problems.push(Problem::error(Rule::Size, line, message, hint).lowered_to_warning());
        }
        problems
    }

    pub(crate) fn error(
        &mut self,
        rule: Rule,
        line: usize,
        message: impl AsRef<str>,
        hint: impl AsRef<str>,
    ) {
        let follows_error = self.problems.last().is_some_and(|it| it.severity == Severity::Error);
        if self.problems.len() < MOST_HELD || !follows_error {
            self.problems.push(Problem::error(rule, line, message, hint));
        }
    }

    pub(crate) fn warn(
        &mut self,
        rule: Rule,
        line: usize,
        message: impl AsRef<str>,
        hint: impl AsRef<str>,
    ) {
        if self.problems.len() < MOST_HELD {
            self.problems.push(Problem::error(rule, line, message, hint).lowered_to_warning());
        }
    }

    /// Records an id, or reports it and returns false if it is taken.
    pub(crate) fn declare(&mut self, section: Section, id: &str, line: usize) -> bool {
        let key = (section, id.to_ascii_lowercase());
        if let Some((_, first)) = self.ids.get(&key) {
            let message = format!("{} {id} appears twice (first on line {first})", section.noun());
            self.error(Rule::Syntax, line, message, "give one of them another id");
            return false;
        }
        self.ids.insert(key, (id.to_owned(), line));
        *self.counts.entry(section).or_default() += 1;
        true
    }

    /// The id as its entry writes it.
    pub(crate) fn resolve(&self, section: Section, id: &str) -> Option<&str> {
        self.ids.get(&(section, id.to_ascii_lowercase())).map(|(id, _)| id.as_str())
    }

    pub(crate) fn count(&self, section: Section) -> usize {
        self.counts.get(&section).copied().unwrap_or(0)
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
        let message = format!("there is no {noun} {}", quoted(id));
        let hint = format!("name a {noun} that is under \"## {section}\", or add it there");
        // It may be the entry that was lost.
        if self.is_damaged(section) {
            self.warn(Rule::UnknownId, line, message, hint);
        } else {
            self.error(Rule::UnknownId, line, message, hint);
        }
    }
}
