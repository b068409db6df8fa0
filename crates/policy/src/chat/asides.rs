//! The English clauses that may stand beside a request without changing what it means.

use super::english::{BARE_VERBS, PREDICATES};
use super::prose::QUOTED;
use super::topic::Reading;
use crate::wildcard::listed;

/// `None` unless the clause is known to be harmless.
pub(super) fn read(words: &[&str], after_request: bool) -> Option<Reading> {
    let has = |list| words.iter().any(|word| listed(list, word));
    let is_plain = words
        .iter()
        .all(|word| listed(FILLERS, word) || listed(PRAISE, word) || listed(FINISHED, word));
    match words {
        [] | ["do", "this" | "these" | "it"] | ["do", "the", "following"] => Some(Reading::Remark),
        // What a host adds to a message, in tags.
        [only] if only.chars().all(|c| c == QUOTED) => Some(Reading::Remark),
        ["i'll", "push", rest @ ..] | ["i", "will", "push", rest @ ..] => {
            rest.iter().all(|word| listed("it myself", word)).then_some(Reading::Remark)
        }
        ["tell" | "give" | "send", "me", "the", "hash" | "sha" | "link"] => Some(Reading::Remark),
        _ if has("thanks thank thx ty") && words.iter().all(|word| listed(THANKS, word)) => {
            Some(Reading::Remark)
        }
        // After a request, "tests green" is a condition and "I pushed" takes it back.
        _ if is_plain && after_request => None,
        // "The tests have to pass".
        _ if is_plain && has("to") && !words.ends_with(&["to", "me"]) => None,
        _ if is_plain && has(FINISHED) => Some(Reading::Report),
        // "Push works" is news about pushing, not praise.
        _ if is_plain && has(PRAISE) => (!has(BARE_VERBS)).then_some(Reading::Remark),
        ["have", "a" | "an", _, errand @ ..] | errand => {
            is_errand(errand).then_some(Reading::Errand)
        }
    }
}

/// A refusal and nothing more: "don't push without my OK" may be meant for the commit too.
pub(super) fn is_refusal(words: &[&str]) -> bool {
    let known = "don't dont do not no never need to skip hold off on the a any it this that them \
        anything yet for now though commit commits committing push pushing install new add \
        dependencies packages run tests build remote origin main please";
    words.iter().all(|word| listed(known, word))
}

/// Whether the clause is an order for ordinary work, after which "and commit" is one too.
fn is_errand(words: &[&str]) -> bool {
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
            let is_loaded = |word: &&str| {
                [EMBEDS, TEXTS, PEOPLE, DATA].into_iter().any(|list| listed(list, word))
            };
            listed(ERRANDS, verb) && rest.len() <= MAX_OBJECT_WORDS && !rest.iter().any(is_loaded)
        }
        [] => false,
    }
}

const MAX_OBJECT_WORDS: usize = 6;
const ERRANDS: &str = "fix stage add run rerun format lint clean tidy finish save squash rebase \
    merge amend bump rename remove delete update apply refactor implement resolve tag pull \
    regenerate wrap test build";
const EMBEDS: &str = "to that should will can must says say it's they users where which who how \
    not no nothing is are was";
/// With these, the words nearby are content to be written and not orders.
const TEXTS: &str = "text sentence line lines comment message label button buttons docs readme \
    step steps command commands script words following support option options below above \
    grammar spelling wording phrase instruction instructions request list checklist alias";
/// With these, the errand may be something to wait for, or to do instead.
const PEOPLE: &str = "me my i i'll i've we us our with by past first instead review reviewer";
/// With these, it may be a database that commits or a stack that is pushed.
const DATA: &str = "transaction row rows record records offset offsets stack array queue image";
const PRAISE: &str = "good great nice perfect lgtm thanks thank thx ty cool fine awesome excellent \
    approved right correct green pass passes passed passing works worked fixed ready love happy \
    better reviewed checked tested clean wanted";
const THANKS: &str = "thanks thank thx ty you very much a lot";
const FINISHED: &str = "made done committed pushed installed staged merged finished already";
const FILLERS: &str = "that this it that's it's everything all the these those looks look looking \
    sounds seems is are was were has have been to me you i i've i'm we we're work job stuff very \
    really much now tests test ci diff change changes fix code commit with locally a lot for what";
