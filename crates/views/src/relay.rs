//! An answer that an agent relays from a chat, as the person is asked to confirm it.

use munjigi_app::{Admitted, Store};
use munjigi_guard::{Relay, RunAnswer};
use munjigi_protocol::{Hash, Topic};

use crate::{Explain, Explanation, Messages, QUOTE, explain, options, questions};

/// The note and the question together must fit in what an agent program shows of a hook's message.
const NOTE_CHARS: usize = 2000;

/// Fails if the run would not take `answer`.
pub fn describe(store: &Store, answer: &RunAnswer, words: Messages) -> Result<Relay, Explanation> {
    if answer.note.as_ref().is_some_and(|note| note.chars().count() > NOTE_CHARS) {
        return Err(explain!(words, "relay-long-note", limit = NOTE_CHARS));
    }
    let admitted = store.admit(&answer.question, &answer.option, answer.note.clone());
    let Admitted { summary, question, answer: given, .. } =
        admitted.map_err(|it| it.explain(words))?;
    let topic = &question.topic;
    // A gate begins by quoting a whole design or diff. That is left out, and its path and hash stay.
    let has_document = topic.revision().is_some() || matches!(topic, Topic::Land(_));
    let is_document =
        |line: &&str| has_document && (line.is_empty() || line.starts_with(QUOTE.trim_end()));
    let text = questions::text(topic, &summary);
    Ok(Relay {
        answer: answer.clone(),
        content: Hash::of_json(&question),
        kind: topic.kind().to_owned(),
        text: Vec::from_iter(text.lines().skip_while(is_document)).join("\n"),
        label: options::label(topic, &given.choice, &summary),
    })
}
