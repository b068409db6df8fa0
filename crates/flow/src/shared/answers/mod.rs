//! Each role's answer. Doc comments on these types are sent to agents as part of the schema.

pub(crate) mod assurance;
pub(crate) mod audit;
pub(crate) mod blocker;
pub(crate) mod claim;
pub(crate) mod followup;
pub(crate) mod form;
pub(crate) mod interview;
pub(crate) mod issue;
pub(crate) mod lineup;
pub(crate) mod position;
mod problems;
pub(crate) mod proposal;
pub(crate) mod research;
pub(crate) mod review;
pub(crate) mod synthesis;
pub(crate) mod test_plan;
pub(crate) mod tour;
pub(crate) mod work;

use munjigi_protocol::Reason;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

pub(crate) use self::problems::{ByPerson, Unfit, Unfounded};

/// The first rule that an answer breaks, if it breaks any.
pub(crate) type Validity = Result<(), Reason>;

pub(crate) trait Answer: DeserializeOwned + JsonSchema {
    /// Whether the schema gets a `blocked` field, in which the role may give up. Without it, the
    /// type has a status or a verdict that says so.
    const HAS_BLOCKED_FIELD: bool = true;

    /// The rules that a schema cannot state.
    fn validate(&self) -> Validity;

    /// The reason, when the status or the verdict says that the role gives up.
    fn blocked(&self) -> Option<&str> {
        None
    }

    /// Whether it fits the schema and says nothing.
    fn is_empty(&self) -> bool {
        false
    }
}

pub(crate) fn require(holds: bool, otherwise: impl Into<Reason>) -> Validity {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// Models write an empty string where they mean null.
pub(crate) fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

pub(crate) fn has_text(text: &str) -> bool {
    !text.trim().is_empty()
}

pub(crate) fn all_have_text<'a>(texts: impl IntoIterator<Item = &'a String>) -> bool {
    texts.into_iter().all(|text| has_text(text))
}
