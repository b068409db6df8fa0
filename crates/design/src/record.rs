//! Reproductions, claims and open issues: entries that are a title, fields and notes.

use std::collections::BTreeMap;

use munjigi_protocol::{ClaimId, Language, SliceId};
use munjigi_text::one_line;

use crate::markdown::Fence;
use crate::markdown::inline::{fenced, leading_code_span};
use crate::vocabulary::Named;
use crate::{Field, Prose, Term, escape};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub title: String,
    pub fields: BTreeMap<Field, Value>,
    pub notes: Prose,
}

impl Record {
    pub fn titled(title: &str) -> Self {
        Self { title: escape::inline(title), ..Self::default() }
    }

    /// A blank text is written as a dash.
    pub fn with(mut self, field: Field, text: &str) -> Self {
        let safe = Some(escape::value(text)).filter(|safe| !safe.is_empty());
        self.fields.insert(field, Value::Text(safe.unwrap_or_else(|| "—".to_owned())));
        self
    }

    /// `text`, and below it `code` as it is.
    pub fn with_code(self, field: Field, text: &str, code: &str) -> Self {
        let code = if code.trim().is_empty() { String::new() } else { fenced("", code.trim_end()) };
        self.with(field, &format!("{}\n{code}", escape::inline(text)))
    }

    pub fn with_term(mut self, field: Field, term: Term) -> Self {
        self.fields.insert(field, Value::Term { term, detail: String::new() });
        self
    }

    pub fn text(&self, field: Field) -> Option<&str> {
        match self.fields.get(&field)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// What `with_code` was given. A value that is one code span counts as code too.
    pub fn text_and_code(&self, field: Field) -> Option<(&str, Option<String>)> {
        let text = self.text(field)?.trim();
        let (mut lines, mut lead) = (text.lines(), 0);
        while let Some(line) = lines.next() {
            if let Some(fence) = Fence::opened_by(line) {
                let code: Vec<_> = lines.take_while(|line| !fence.is_closed_by(line)).collect();
                return Some((text.get(..lead)?.trim(), Some(code.join("\n"))));
            }
            lead += line.len() + 1;
        }
        match leading_code_span(text) {
            Some((code, "")) => Some(("", Some(code.to_owned()))),
            _ => Some((text, None)),
        }
    }

    pub fn term(&self, field: Field) -> Option<Term> {
        match self.fields.get(&field)? {
            Value::Term { term, .. } => Some(*term),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    /// One of the field's fixed values, and any remark after it: `during build (phase 2)`.
    Term {
        term: Term,
        detail: String,
    },
    Slices(Vec<SliceId>),
}

impl Value {
    pub(crate) fn to_line(&self, language: Language) -> String {
        match self {
            Self::Text(text) => one_line(text),
            Self::Term { term, detail } => format!("{} {detail}", term.name(language)),
            Self::Slices(ids) => Vec::from_iter(ids.iter().map(SliceId::as_str)).join(", "),
        }
    }
}

/// A verified or a deferred claim.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub id: ClaimId,
    pub record: Record,
}
