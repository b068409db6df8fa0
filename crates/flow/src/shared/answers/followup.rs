//! The answers that a follow-up begins with.

use munjigi_protocol::FollowupKind;
use schemars::JsonSchema;
use serde::Deserialize;

use super::claim::Citation;
use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Triage {
    #[schemars(with = "String", extend("enum" = ["question", "tweak", "bug", "change", "feature"]))]
    pub(crate) kind: FollowupKind,
    /// One sentence.
    pub(crate) why: String,
}

impl Answer for Triage {
    fn validate(&self) -> Validity {
        require(has_text(&self.why), Unfit::EmptyField("why"))
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Explanation {
    pub(crate) answer: String,
    /// What the answer rests on.
    pub(crate) citations: Vec<Citation>,
}

impl Answer for Explanation {
    fn validate(&self) -> Validity {
        let is_whole = has_text(&self.answer) && !self.citations.is_empty();
        require(is_whole, Unfit::LacksTwo { first: "answer", second: "citations" })
    }
}
