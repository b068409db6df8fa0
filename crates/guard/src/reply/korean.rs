//! Korean requests: the verb's ending tells an order from a report, a question or a condition.

use super::prose::{after_all, after_any, ends_with_any, has_any, starts_with_any};
use super::topic::{Reading, Topic};
use super::vocabulary::Mention;
use super::words::korean::*;

pub(super) fn read(sentence: &str) -> Option<Reading> {
    let respell = |text: String, (old, new): &(&str, &str)| text.replace(old, new);
    let sentence = RESPELLINGS.iter().fold(sentence.to_owned(), respell);
    let trimmed = sentence.trim_end_matches(|c: char| !is_syllable_or_latin(c));
    let asked = VOCABULARY.asked(trimmed, is_ordered);
    VOCABULARY.read(&sentence, asked).filter(|_| !is_doubtful(&sentence))
}

fn is_syllable_or_latin(c: char) -> bool {
    matches!(c, '\u{ac00}'..='\u{d7a3}') || c.is_ascii_alphanumeric()
}

/// The past tense closes a syllable with ㅆ, the twentieth of the 28 finals.
fn is_past(c: char) -> bool {
    matches!(c, '\u{ac00}'..='\u{d7a3}') && (u32::from(c) - 0xac00) % 28 == 20
}

fn is_doubtful(sentence: &str) -> bool {
    let is_condition = |word: &str| {
        ends_with_any(word, CONDITION_ENDINGS) && !ends_with_any(word, NOUNS_LIKE_CONDITIONS)
            || TIME_WORDS.contains(&word)
    };
    has_any(&AS_IT_IS.iter().fold(sentence.to_owned(), |text, word| text.replace(word, "")), DOUBTS)
        || sentence.split([' ', ',']).any(is_condition)
}

fn is_ordered(mention: &Mention<'_>) -> bool {
    // A comma ends the verb, so what follows it does not matter.
    let (own, _) = mention.after.split_once(',').unwrap_or((mention.after, ""));
    let tight = own.replace(' ', "");
    let rest = after_all(&tight, BEFORE_VERB);
    let verb = VOCABULARY.after_verb(mention.topic, rest);
    let is_whole = |text: &str, list: &str| after_any(text, list) == Some("");
    if let Some(ending) = verb.filter(|ending| ending.is_empty() || is_whole(ending, PLEASE)) {
        // A bare 해 is also a statement, as in "내가 커밋해".
        return !(matches!(ending, "" | POLITE) && has_any(mention.before, SIGNS_OF_STATEMENT));
    }
    if is_whole(rest, ORDERS) {
        return mention.topic != Topic::Remote;
    }
    // "커밋 푸시 해줘": the first noun shares the verb of the second.
    let second = after_any(rest, AND).unwrap_or(rest);
    if let (Topic::Commit, Some(after)) = (mention.topic, after_any(second, PUSH)) {
        return is_ordered(&Mention { after, ..*mention });
    }
    // "커밋하고 푸시해줘": the first verb takes the mood of the last.
    let whole = mention.after.replace(' ', "");
    let is_joined = starts_with_any(rest, DO_AND) && !starts_with_any(rest, NOT_DO_AND);
    let ends_in_order = ends_with_any(&whole, ORDER_ENDINGS) || ends_with_any(&whole, BARE_ORDERS);
    let is_about_words = has_any(&whole, ABOUT_WORDS);
    let is_own_work =
        has_any(mention.before, WRITER) || whole.contains(is_past) || has_any(&whole, INTENTIONS);
    // Without the contrast of 는, "커밋하고 푸시하지 마" may forbid both.
    let shares_negation = has_any(&whole, DO_NOT) && !has_any(&whole, CONTRAST);
    is_joined && ends_in_order && !is_about_words && !is_own_work && !shares_negation
}
