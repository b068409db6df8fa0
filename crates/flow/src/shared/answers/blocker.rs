//! The answers of those who look for a way past a blocker.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Ideas {
    /// A sentence or two each.
    #[serde(default)]
    pub(crate) ideas: Vec<String>,
}

impl Answer for Ideas {
    fn validate(&self) -> Validity {
        require((1..=20).contains(&self.ideas.len()), Unfit::IdeaCount)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Pick {
    /// The number of the best idea that works. Null if none does.
    pub(crate) best: Option<usize>,
    /// With `best`: what the builder is to do. Without: why none works, and what the person could do.
    pub(crate) advice: String,
}

impl Answer for Pick {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        require(has_text(&self.advice), Unfit::EmptyField("advice"))
    }
}
