//! Why an answer from a page was not taken.

use munjigi_app::Stale;
use munjigi_app::commands::reviewing::BadComments;
use munjigi_protocol::GateComment;

use super::{Explain, Explanation};
use crate::{Messages, explain};

impl Explain for Stale {
    fn explain(&self, words: Messages) -> Explanation {
        explain!(words, "stale-answer")
    }
}

impl Explain for BadComments {
    fn explain(&self, words: Messages) -> Explanation {
        match self {
            Self::TooMany(count) => {
                explain!(words, "comments-too-many", count, limit = GateComment::MOST)
            }
            Self::TooLong(number) => {
                explain!(words, "comments-too-long", number, limit = GateComment::MOST_CHARS)
            }
            Self::Empty(number) => explain!(words, "comments-empty", number),
            Self::NotSentBack => explain!(words, "comments-not-sent-back"),
            Self::NoSuchPlace { number, place } => {
                explain!(words, "comments-no-place", number, place)
            }
        }
    }
}
