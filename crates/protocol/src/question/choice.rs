//! The options that questions offer.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::{SliceId, shown_verbatim};

/// An option of a question. Its text is the id that `munjigi answer` takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[serde(into = "String", try_from = "String")]
pub enum Choice {
    Approve,
    Trust,
    Confirm,
    /// One of the interviewer's suggestions, counted from 1.
    Suggested(usize),
    Other,
    Change,
    Edit,
    Retry,
    Accept,
    Allow,
    Refuse,
    Retest,
    Require,
    Waive,
    Rebuild,
    /// Has the builder keep both sides of a conflict.
    Merge,
    Raise,
    Include,
    Leave,
    /// Approves the design, with spare folders in the note.
    Widen,
    /// Turns a fix into a full run.
    Run,
    /// Gives a fix the shell line in the note as its check.
    Check,
    /// Sets a builder's work aside for a new builder, which is played by this agent or the same one.
    Afresh(Option<String>),
    /// Opens a slice's tree for the person. Names it when the design has several.
    Hand(Option<SliceId>),
    Done,
    Discard,
    Apply,
    Commit,
    /// Names its slice when the design has several.
    #[strum(serialize = "back")]
    SendBack(Option<SliceId>),
    Keep,
    Quick,
    Team,
    /// Makes a base design, which is split into tickets.
    Base,
    /// Goes through open issues.
    Decide,
    Discuss,
    Redesign,
    Defer,
    Drop,
    Skip,
    Stop,
    Abort,
}

impl Choice {
    /// Whether it has the design, or the checks of a fix, changed.
    pub fn reopens_design(&self) -> bool {
        matches!(self, Self::Change | Self::Edit | Self::Run | Self::Check)
    }

    /// Whether it passes a gate.
    pub fn approves(&self) -> bool {
        matches!(self, Self::Approve | Self::Widen | Self::Apply | Self::Commit)
    }
}

shown_verbatim!(Choice);

impl Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Suggested(number) => f.pad(&number.to_string()),
            Self::SendBack(Some(slice)) => f.pad(&format!("back-{slice}")),
            Self::Hand(Some(slice)) => f.pad(&format!("hand-{slice}")),
            Self::Afresh(Some(agent)) => f.pad(&format!("afresh-{agent}")),
            _ => f.pad(self.into()),
        }
    }
}

impl TryFrom<String> for Choice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if let Some(slice) = text.strip_prefix("back-") {
            return Ok(Self::SendBack(Some(SliceId::new(slice))));
        }
        if let Some(slice) = text.strip_prefix("hand-") {
            return Ok(Self::Hand(Some(SliceId::new(slice))));
        }
        if let Some(agent) = text.strip_prefix("afresh-") {
            return Ok(Self::Afresh(Some(agent.to_owned())));
        }
        let word = Self::iter().find(|choice| choice.to_string() == text);
        word.or_else(|| text.parse().ok().map(Self::Suggested))
            .ok_or_else(|| format!("`{text}` is not an option"))
    }
}

impl From<Choice> for String {
    fn from(choice: Choice) -> Self {
        choice.to_string()
    }
}
