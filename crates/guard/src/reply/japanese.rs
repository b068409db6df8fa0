//! Japanese requests: the verb's ending tells an order from a report, a question or a condition.

use super::prose::{after_all, after_any, ends_with_any, has_any, starts_with_any};
use super::topic::{Reading, Topic};
use super::vocabulary::Mention;
use super::words::japanese::*;

pub(super) fn read(sentence: &str) -> Option<Reading> {
    // Almost anything can be "put in", so the verb installs only after these.
    let installs = has_any(sentence, PUT_IN_PACKAGES);
    let sentence = if installs { &sentence.replace(PUT_IN, INSTALL) } else { sentence };
    let tight = sentence.replace(' ', "");
    let trimmed = tight.trim_end_matches(|c: char| !c.is_alphanumeric() || c == 'ー');
    let asked = VOCABULARY.asked(trimmed, is_ordered);
    VOCABULARY.read(sentence, asked).filter(|_| !has_any(sentence, DOUBTS))
}

fn is_ordered(mention: &Mention<'_>) -> bool {
    let rest = after_all(mention.after, BEFORE_VERB);
    let is_whole = |text: &str, list: &str| {
        after_any(text, list)
            .is_some_and(|later| later.is_empty() || later.starts_with(['、', ',']))
    };
    if is_whole(rest, ORDERS) {
        return mention.topic != Topic::Remote;
    }
    let Some(ending) = VOCABULARY.after_verb(mention.topic, rest) else {
        // "コミットとプッシュをお願いします": the first noun shares the verb of the second.
        let second = after_any(rest, AND).and_then(|rest| after_any(rest, PUSH));
        return second.is_some_and(|after| is_ordered(&Mention { after, ..*mention }));
    };
    if ending.is_empty() || is_whole(ending, PLEASE) {
        return true;
    }
    // "コミットしてプッシュして": the first verb takes the mood of the last.
    let goes_on =
        ending.starts_with('、') || rest.starts_with(DO_AND) || starts_with_any(ending, NEXT_STEPS);
    let ends_in_order = ends_with_any(ending, ORDER_ENDINGS);
    let is_about_words = has_any(ending, ABOUT_WORDS);
    let shares_negation = has_any(ending, DO_NOT) && !ending.contains(CONTRAST);
    goes_on
        && ends_in_order
        && !is_about_words
        && !shares_negation
        && !has_any(mention.before, WRITER)
}
