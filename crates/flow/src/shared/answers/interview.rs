//! The interviewer's answer.

use munjigi_protocol::{Risk, Sizing, Suggestion};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Round {
    /// One of those that the prompt offers.
    pub(crate) status: Status,
    #[serde(default)]
    pub(crate) questions: Vec<Inquiry>,
    /// With `read_back`.
    #[serde(default)]
    pub(crate) to_do: Vec<String>,
    /// With `read_back`.
    #[serde(default)]
    pub(crate) not_changing: Vec<String>,
    /// With `read_back`.
    #[serde(default)]
    pub(crate) done_when: Vec<String>,
    /// With `blocked`.
    #[serde(default)]
    reason: String,
    /// With `clear` and `read_back`, if the prompt asks for it.
    pub(crate) size: Option<Size>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Size {
    /// The parts that change and have an interface of their own, in a word or two each.
    surfaces: Vec<String>,
    /// How many it changes. 1 unless the person speaks of others.
    repositories: u32,
    risks: Vec<Risk>,
    /// Whether something that exists misbehaves.
    pub(crate) is_bug: bool,
    several_pull_requests: bool,
    /// Only if it splits into pieces that each need a design of their own: their names.
    pub(crate) pieces: Vec<String>,
}

impl Size {
    pub(crate) fn sizing(&self) -> Sizing {
        let (surfaces, risks) = (self.surfaces.clone(), self.risks.clone());
        Sizing { surfaces, repositories: self.repositories.max(1), risks }
    }

    pub(crate) fn lands_in_parts(&self) -> bool {
        self.several_pull_requests || self.repositories > 1
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Clear,
    Questions,
    ReadBack,
    Blocked,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Inquiry {
    pub(crate) text: String,
    /// The recommended one first, not marked as such.
    pub(crate) options: Vec<Offer>,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub(crate) struct Offer {
    /// A few words.
    pub(crate) label: String,
    /// What choosing it means, in one line.
    #[serde(default)]
    pub(crate) detail: String,
}

impl From<&Offer> for Suggestion {
    fn from(offer: &Offer) -> Self {
        Self { label: offer.label.clone(), detail: offer.detail.clone() }
    }
}

impl Answer for Round {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        require(self.questions.len() <= 4, Unfit::OverFourQuestions)?;
        for question in &self.questions {
            require(has_text(&question.text), Unfit::EmptyQuestion)?;
            require((2..=4).contains(&question.options.len()), Unfit::OptionCount)?;
        }
        match self.status {
            Status::Clear | Status::Questions => Ok(()),
            Status::ReadBack => {
                require(!self.to_do.is_empty() && !self.done_when.is_empty(), Unfit::ReadBackFields)
            }
            Status::Blocked => require(has_text(&self.reason), Unfit::BlockedWithoutReason),
        }
    }

    fn blocked(&self) -> Option<&str> {
        (self.status == Status::Blocked).then_some(&self.reason)
    }
}
