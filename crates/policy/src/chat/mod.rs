//! Reading chat messages in English, Korean and Japanese.
//!
//! A request is recognised only in forms that are listed, so unfamiliar wording grants nothing.

mod answer;
mod english;
mod japanese;
mod korean;
mod prose;
mod sensors;
mod topic;

pub use answer::short_answer;
pub use sensors::{asks_in_prose, claims_completion};

use crate::Capability;
use prose::Sentence;
use topic::Topic;

/// What a plain request in the person's message grants. When unsure, nothing.
pub fn requested(message: &str) -> Vec<Capability> {
    capabilities(&asked(message))
}

/// What the message plainly forbids, as in "don't push".
pub fn withdrawn(message: &str) -> Vec<Capability> {
    capabilities(&forbidden(&prose::sentences(message)))
}

/// Whether the person asks for the work to be handed to another chat.
pub fn asks_for_handoff(message: &str) -> bool {
    asked(message).contains(&Topic::Handoff)
}

fn asked(message: &str) -> Vec<Topic> {
    let sentences = prose::sentences(message);
    let forbidden = forbidden(&sentences);
    let mut topics = Vec::new();
    // "Here is the log:" or "When I say so:" colours all that follows.
    let is_lead_in =
        |sentence: &Sentence| sentence.introduces && !english::is_errand(&sentence.text);
    let own = sentences.iter().position(is_lead_in).map_or(sentences.len(), |at| at + 1);
    for (index, sentence) in sentences.iter().enumerate() {
        let text = sentence.text.as_str();
        if takes_back(text) {
            topics.clear();
            if index == 0 && sentences.len() > 1 && !defers(text) {
                continue;
            }
            break;
        }
        let inherits_doubt = prose::starts_with_any(text, SEQUELS)
            && sentences[..index].iter().rev().take(5).any(is_doubtful);
        if index >= own || sentence.asks || sentence.labels() || inherits_doubt {
            continue;
        }
        topics.extend(if prose::has_hangul(text) {
            korean::asked(text)
        } else if prose::has_japanese(text) {
            japanese::asked(text)
        } else {
            english::asked(text)
        });
    }
    topics.retain(|topic| !forbidden.contains(topic));
    topics
}

/// Openings that tie a sentence to a condition in the ones before it.
const SEQUELS: &str =
    "then|and then|next|finally|그 다음|그다음|그리고|그러고|그런 다음|それから|そして|その後|次に";

fn is_doubtful(sentence: &Sentence) -> bool {
    let readers = [english::is_doubtful, korean::is_doubtful, japanese::is_doubtful];
    sentence.asks || readers.iter().any(|is_doubtful| is_doubtful(&sentence.text))
}

/// A sentence that cancels or puts off the ones around it.
fn takes_back(sentence: &str) -> bool {
    let phrases = "never mind|nevermind|scratch that|just kidding|ignore that|cancel that|\
        on second thought|forget it|forget that|actually no|actually, no|no wait|no, wait|\
        wait, no|wait, don't|actually don't|actually, don't|actually, wait|hold on|hold off|hang on|\
        취소|농담|아니다|아니야|잠깐|잠시만|やっぱり|やっぱ|冗談|取り消|待って";
    defers(sentence)
        || prose::has_any(sentence, phrases)
        || matches!(sentence, "wait" | "no" | "don't")
}

fn defers(sentence: &str) -> bool {
    let openings = "only |but only|but not|but wait|but first|not yet|not now|not until|not before|\
        wait for|wait until|wait till|단,|단 |다만|ただし|但し";
    let phrases = "지금 말고|지금은 말고|아직은|今ではなく|今じゃなく";
    // A condition with no clause of its own belongs to the sentence before it.
    let is_bare_condition = !sentence.contains([',', '、'])
        && (prose::starts_with_any(
            sentence,
            "if |once |when |after |unless |as soon as |later|tomorrow",
        ) || prose::ends_with_any(sentence, "면|면요|나중에|たら|たらね|あとで|後で"));
    is_bare_condition
        || prose::starts_with_any(sentence, openings)
        || prose::has_any(sentence, phrases)
}

fn forbidden(sentences: &[Sentence]) -> Vec<Topic> {
    let readers = [english::forbidden, korean::forbidden, japanese::forbidden];
    sentences
        .iter()
        .flat_map(|sentence| readers.map(|read| read(&sentence.text)))
        .flatten()
        .collect()
}

fn capabilities(topics: &[Topic]) -> Vec<Capability> {
    let mut found: Vec<Capability> = topics.iter().filter_map(|topic| topic.capability()).collect();
    found.sort();
    found.dedup();
    found
}
