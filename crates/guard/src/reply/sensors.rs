//! Habits to notice in what the agent says.

use munjigi_policy::wildcard::listed;

use super::prose::{self, Sentence, ends_with_any, has_any, has_words, starts_with_any};
use super::words::mixed::*;

/// Whether the message ends by asking the person to decide or confirm something.
pub fn asks_in_prose(assistant_message: &str) -> bool {
    let sentences = prose::sentences(assistant_message);
    // A question is often followed by its choices, or by one short remark.
    let choices = sentences.iter().rev().take_while(|sentence| sentence.in_list).count();
    let mut ending = sentences.iter().rev().take(choices + 1);
    let before_remark = match &sentences[..] {
        [.., question, remark] if starts_with_any(&remark.text, AFTERTHOUGHTS) => Some(question),
        _ => None,
    };
    ending.any(asks_to_decide) || before_remark.is_some_and(asks_to_decide)
}

/// Whether the message says, without negation or hedging, that work is done, fixed or passing.
pub fn claims_completion(assistant_message: &str) -> bool {
    prose::sentences(assistant_message).iter().any(|sentence| {
        let text = sentence.text.trim_matches(|c: char| !c.is_alphanumeric());
        let first_word = text.split([' ', ',', ':']).next().unwrap_or_default();
        let claims = listed(CLAIM_OPENINGS, first_word)
            || has_words(text, CLAIMS)
            || has_any(text, CLAIM_VERBS)
            || ends_with_any(text, CLAIM_ENDINGS);
        let is_hedged = has_words(text, HEDGE_WORDS) || has_any(text, HEDGES);
        claims && !is_hedged && !sentence.asks
    })
}

fn asks_to_decide(sentence: &Sentence) -> bool {
    let text = sentence.text.as_str();
    (sentence.asks || has_any(text, REQUESTS) || ends_with_any(text, QUESTION_ENDINGS))
        && !has_any(text, PLEASANTRIES)
}
