//! Reading chat messages in English, Korean and Japanese.
//!
//! A message grants only when every sentence in it is recognised, as a request or as harmless.
//! There are too many ways to set a condition, take something back or quote to list those.

mod answer;
mod asides;
mod english;
mod japanese;
mod korean;
mod prose;
mod sensors;
mod topic;
mod vocabulary;
mod words;

pub(crate) use answer::approves_anything;
pub use answer::{answer_about, short_answer};
use munjigi_policy::Capability;
pub use sensors::{asks_in_prose, claims_completion};

use prose::Sentence;
use topic::{Reading, Topic};

use self::words::mixed::*;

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
    // A handoff permits nothing, so the reasons given for it need not be recognised.
    let sentences = prose::sentences(message);
    let own = sentences.iter().take_while(|sentence| !sentence.introduces);
    own.filter_map(|sentence| read(sentence, false))
        .any(|it| matches!(it, Reading::Request(asked) if asked.contains(&Topic::Handoff)))
        && !forbidden(&sentences).contains(&Topic::Handoff)
}

fn asked(message: &str) -> Vec<Topic> {
    if !prose::is_finished_prose(message) {
        return Vec::new();
    }
    let sentences = prose::sentences(message);
    let mut topics = Vec::new();
    for (index, sentence) in sentences.iter().enumerate() {
        // Among other lines, a shell command is being shown and not ordered.
        if sentences.len() > 1 && english::is_command(&sentence.text) {
            return Vec::new();
        }
        match read(sentence, !topics.is_empty()) {
            Some(Reading::Request(asked)) => topics.extend(asked),
            Some(Reading::Remark) => {}
            Some(Reading::Report) if topics.is_empty() => {}
            Some(Reading::OtherTask)
                if is_a_step(sentence, sentences.get(index + 1), !topics.is_empty()) => {}
            _ => return Vec::new(),
        }
    }
    let mut refused = forbidden(&sentences);
    if sentences.iter().any(|sentence| prose::has_any(&sentence.text, OWN_PUSH)) {
        refused.push(Topic::Push);
    }
    topics.retain(|topic| !refused.contains(topic));
    topics
}

/// `None` for a sentence that is not recognised.
fn read(sentence: &Sentence, after_request: bool) -> Option<Reading> {
    let text = sentence.text.as_str();
    if sentence.asks || sentence.labels() {
        None
    } else if prose::has_hangul(text) {
        korean::read(text)
    } else if prose::has_japanese(text) {
        japanese::read(text)
    } else {
        english::read(text, after_request)
    }
}

/// Whether the order for another task is one step among others. If nothing ties it to them, it may
/// be about the words around it, as in "Format this. Commit and push."
fn is_a_step(other_task: &Sentence, next: Option<&Sentence>, after_request: bool) -> bool {
    let follows = |sentence: &Sentence| {
        (other_task.in_list && sentence.in_list) || prose::starts_with_any(&sentence.text, SEQUELS)
    };
    let refers_back = |next: &Sentence| {
        !(other_task.ends_line || other_task.introduces)
            && (!next.text.is_ascii() || prose::has_words(&next.text, "it|that|them|everything"))
    };
    if after_request {
        follows(other_task)
    } else {
        next.is_some_and(|next| follows(next) || refers_back(next))
    }
}

fn forbidden(sentences: &[Sentence]) -> Vec<Topic> {
    let mut topics = Vec::new();
    for Sentence { text, .. } in sentences {
        topics.extend(english::forbidden(text));
        topics.extend(words::korean::VOCABULARY.forbidden(text));
        topics.extend(words::japanese::VOCABULARY.forbidden(text));
    }
    topics
}

fn capabilities(topics: &[Topic]) -> Vec<Capability> {
    let mut found: Vec<Capability> = topics.iter().filter_map(|topic| topic.capability()).collect();
    found.sort();
    found.dedup();
    found
}
