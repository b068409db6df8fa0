//! Reproductions, claims and open issues: entries that munjigi checks and keeps, but that do not
//! shape the build.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use munjigi_model::SliceId;

use crate::{Field, Prose, Term};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub title: String,
    pub fields: BTreeMap<Field, Value>,
    pub notes: Prose,
}

impl Record {
    pub fn text(&self, field: Field) -> Option<&str> {
        match self.fields.get(&field)? {
            Value::Text(text) => Some(text),
            _ => None,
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

/// A verified or a deferred claim.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub id: ClaimId,
    pub record: Record,
}

/// `V1` or `R1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClaimId(String);

impl ClaimId {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for ClaimId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
