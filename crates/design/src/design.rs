//! What a design says, apart from how its document is laid out.

use std::collections::BTreeMap;

use munjigi_protocol::{CheckId, RequirementId};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::graph::Graph;
use crate::{
    Before, Claim, Contract, Field, Prose, Record, Section, Slice, Split, Term, Ticket, escape,
};

/// The contract between the person and the agents.
///
/// Its strings may hold anything: [`render`](crate::render) makes them safe.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Design {
    /// What stands above the title: front matter, mostly.
    pub front_matter: Prose,
    pub title: String,
    /// What stands between the title and the first section.
    pub preamble: Prose,
    pub reproductions: Vec<Record>,
    pub requirements: Vec<Requirement>,
    pub verified_claims: Vec<Claim>,
    /// The issues written as entries. A table of issues is the section's prose.
    pub open_issues: Vec<Record>,
    pub deferred_claims: Vec<Claim>,
    pub checks: Vec<Check>,
    pub slice_count: Option<usize>,
    pub slices: Vec<Slice>,
    pub contracts: Vec<Contract>,
    pub split: Split,
    pub tickets: Vec<Ticket>,
    /// Use [`Design::prose`] and [`Design::set_prose`], which keep empty prose out of it.
    pub section_prose: BTreeMap<Section, Prose>,
    pub other_sections: Vec<OtherSection>,
}

impl Design {
    /// Whether it has both checks and slices, or else tickets.
    pub fn is_complete(&self) -> bool {
        self.is_base() || !self.checks.is_empty() && !self.slices.is_empty()
    }

    pub fn spans_repositories(&self) -> bool {
        let mut repositories = self.slices.iter().filter_map(|slice| slice.repo.as_ref());
        repositories.next().is_some_and(|first| repositories.any(|other| other != first))
    }

    /// Each slice after those in its After and Merge after, in document order otherwise.
    /// Slices that a loop holds up come last.
    pub fn build_order(&self) -> Vec<&Slice> {
        let graph = Graph::of(&self.slices);
        graph.sorted.iter().chain(&graph.stuck).map(|&index| &self.slices[index]).collect()
    }

    /// The checks that no slice names, which hold for the change as a whole.
    pub fn unowned_checks(&self) -> Vec<&Check> {
        let is_owned = |check: &Check| self.slices.iter().any(|it| it.checks.contains(&check.id));
        self.checks.iter().filter(|check| !is_owned(check)).collect()
    }

    /// The text of `section` that belongs to no entry.
    pub fn prose(&self, section: Section) -> &Prose {
        static NONE: Prose = Prose::EMPTY;
        self.section_prose.get(&section).unwrap_or(&NONE)
    }

    pub fn set_prose(&mut self, section: Section, prose: Prose) {
        if prose.is_empty() {
            self.section_prose.remove(&section);
        } else {
            self.section_prose.insert(section, prose);
        }
    }

    /// Replaces the reproductions by one that is graded as a hypothesis.
    pub fn set_hypothesis(&mut self, steps: &str, symptom: &str, cause: &str) {
        let record = Record::default()
            .with(Field::Steps, steps)
            .with(Field::Symptom, symptom)
            .with(Field::RootCause, cause);
        self.reproductions = vec![record.with_term(Field::Evidence, Term::Hypothesis)];
    }

    /// Replaces the section with this heading, or adds it after `after`. An empty body removes it.
    pub fn set_other_section(&mut self, heading: &str, after: Section, body: &Prose) {
        let heading = format!("## {}", escape::inline(heading));
        let is_it = |other: &OtherSection| other.text.as_str().lines().next() == Some(&heading);
        let text = Prose::under(&heading, body);
        match self.other_sections.iter().position(is_it) {
            Some(at) if body.is_empty() => drop(self.other_sections.remove(at)),
            Some(at) => self.other_sections[at].text = text,
            None if body.is_empty() => {}
            None => self.other_sections.push(OtherSection { after: Some(after), text }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Requirement {
    pub id: RequirementId,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub id: CheckId,
    pub title: String,
    pub method: Method,
    pub proves: Vec<RequirementId>,
    pub before: Before,
    /// Something, such as a database, that only one check may use at a time.
    pub resource: Option<String>,
    pub notes: Prose,
}

/// How a check is decided.
#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    /// A shell command, kept byte for byte.
    Run(String),
    /// What the reviewer must confirm.
    Judge(String),
}

/// A section that munjigi does not know.
#[derive(Clone, Debug, PartialEq)]
pub struct OtherSection {
    /// The known section that it follows.
    pub after: Option<Section>,
    /// All of it, from its heading on.
    pub text: Prose,
}
