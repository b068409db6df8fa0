//! The line that says what an option of a question does.

use munjigi_app::Summary;
use munjigi_protocol::{Choice, Question, Suggestion, Topic};
use munjigi_text::one_line;

use super::questions::{amount, label_id};
use crate::{Messages, literal, say};

/// The width of the column of options' names. A name may hold an agent's, and so be of any length.
pub fn name_width(question: &Question) -> usize {
    question.options.iter().map(|choice| choice.to_string().len()).fold(8, usize::max)
}

pub fn label(topic: &Topic, choice: &Choice, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let recommended = match topic {
        Topic::Interview { .. } => Some(&Choice::Suggested(1)),
        Topic::Tier(_) => Some(&Choice::Team),
        Topic::Issue(card) => card.recommended.as_ref().map(|(choice, _)| choice),
        _ => None,
    };
    let mark = (recommended == Some(choice)).then(|| format!(" ({})", say!(words, "recommended")));
    let mark = mark.unwrap_or_default();
    if let Choice::Suggested(number) = choice
        && let Some(Suggestion { label, detail }) =
            topic.suggestions().and_then(|all| all.get(number - 1))
    {
        let dash = if detail.is_empty() { "" } else { " — " };
        return one_line(&format!("{label}{mark}{dash}{detail}"));
    }
    if let Choice::Afresh(Some(agent)) = choice {
        return say!(words, "label-afresh-with", agent = literal(agent));
    }
    // Only the log of another release can hold an option that its question does not declare.
    let Some(id) = label_id(topic, choice) else { return choice.to_string() };
    let slice = match choice {
        Choice::SendBack(Some(slice)) | Choice::Hand(Some(slice)) => slice.as_str(),
        _ => "",
    };
    let amount = match topic {
        Topic::Budget(it) => amount(it.measure, it.span, it.raised, words),
        _ => String::new(),
    };
    let path = literal(summary.file_to_edit(topic).display());
    say!(words, id, slice, amount, path) + &mark
}
