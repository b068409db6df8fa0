//! The English clauses that may stand beside a request without changing what it means.

use munjigi_policy::wildcard::listed;

use super::prose::{QUOTED, all_in, any_in};
use super::topic::Reading;
use super::words::english::*;

/// `None` unless the clause is known to be harmless.
pub(super) fn read(words: &[&str], after_request: bool) -> Option<Reading> {
    let has = |list| any_in(words, list);
    let is_plain =
        words.iter().all(|it| listed(FILLERS, it) || listed(PRAISE, it) || listed(FINISHED, it));
    match words {
        [] | ["do", "this" | "these" | "it"] | ["do", "the", "following"] => Some(Reading::Remark),
        // What a host adds to a message, in tags.
        [only] if only.chars().all(|c| c == QUOTED) => Some(Reading::Remark),
        ["i'll", "push", rest @ ..] | ["i", "will", "push", rest @ ..] => {
            all_in(rest, "it myself").then_some(Reading::Remark)
        }
        ["tell" | "give" | "send", "me", "the", "hash" | "sha" | "link"] => Some(Reading::Remark),
        _ if has("thanks thank thx ty") && all_in(words, THANKS) => Some(Reading::Remark),
        // After a request, "tests green" is a condition and "I pushed" takes it back.
        _ if is_plain && after_request => None,
        // "The tests have to pass".
        _ if is_plain && has("to") && !words.ends_with(&["to", "me"]) => None,
        _ if is_plain && has(FINISHED) => Some(Reading::Report),
        // "Push works" is news about pushing, not praise.
        _ if is_plain && has(PRAISE) => (!has(BARE_VERBS)).then_some(Reading::Remark),
        ["have", "a" | "an", _, other_task @ ..] | other_task => {
            is_other_task(other_task).then_some(Reading::OtherTask)
        }
    }
}

/// Whether the clause is an order for ordinary work, after which "and commit" is one too.
fn is_other_task(words: &[&str]) -> bool {
    match words {
        ["update" | "fix", "the", "readme" | "docs"]
        | ["open" | "create" | "make", "a" | "the", "pr" | "branch"]
        | ["open" | "create" | "make", "a" | "the", "pull" | "new", "request" | "branch"]
        | ["continue"]
        | ["move" | "carry", "on"]
        | ["keep", "going"] => true,
        // In "fix commit and push" both are nouns.
        [.., last] if listed(BARE_VERBS, last) => false,
        // "Commit and push are broken" starts like a request.
        [_, second, ..] if listed(PREDICATES, second) => false,
        [verb, rest @ ..] => {
            let is_loaded =
                [EMBEDS, TEXTS, PEOPLE, DATA].into_iter().any(|list| any_in(rest, list));
            listed(OTHER_TASKS, verb) && rest.len() <= MAX_OBJECT_WORDS && !is_loaded
        }
        [] => false,
    }
}

const MAX_OBJECT_WORDS: usize = 6;
