//! The answer that walks the person through a design or a change.

use schemars::JsonSchema;
use serde::Deserialize;

use super::claim::Citation;
use super::{Answer, Unfit, Validity, all_have_text, has_text, require};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Tour {
    pub(crate) stops: Vec<Stop>,
    pub(crate) questions: Vec<Exercise>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Stop {
    pub(crate) place: Option<Citation>,
    pub(crate) text: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Exercise {
    pub(crate) question: String,
    pub(crate) right: String,
    pub(crate) wrong: Vec<String>,
    /// Why the right answer is right, in a sentence or two.
    pub(crate) why: String,
}

impl Answer for Tour {
    fn validate(&self) -> Validity {
        let has_stops = (1..=5).contains(&self.stops.len());
        require(has_stops && self.stops.iter().all(|it| has_text(&it.text)), Unfit::StopCount)?;
        require((1..=3).contains(&self.questions.len()), Unfit::QuizLength)?;
        let is_whole = |it: &Exercise| {
            (1..=3).contains(&it.wrong.len())
                && all_have_text([&it.question, &it.right, &it.why])
                && all_have_text(&it.wrong)
                && !it.wrong.contains(&it.right)
        };
        require(self.questions.iter().all(is_whole), Unfit::QuizFields)
    }
}
