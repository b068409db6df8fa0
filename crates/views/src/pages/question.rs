//! The form that answers any question, made from the question's declaration.

use std::collections::HashMap;

use munjigi_app::{Asked, Record, Summary};
use munjigi_protocol::{Choice, Event, NoteUse, Topic};
use serde_json::{Value, json};

use super::{document, render};
use crate::{Messages, brief, gates, id, options, questions, say};

/// A question that has no page of its own. `base` is the address of its run.
pub fn card(asked: &Asked, summary: &Summary, base: &str) -> String {
    let topic = &asked.question.topic;
    let text = questions::in_full(topic, summary);
    let body = text.trim_end().rsplit_once('\n').map_or("", |(body, _)| body);
    let (parts, body) = match topic {
        Topic::Refine { revision, text, .. } => {
            let document = gates::document(text, revision, summary);
            (document::parts(text, None), body.strip_prefix(document.trim_end()).unwrap_or(body))
        }
        _ => (Vec::new(), body),
    };
    let facts = json!({
        "slice": asked.key.slice.as_ref().filter(|_| summary.slices.len() > 1),
        "parts": parts,
        "body": body,
        "is_editing": matches!(topic, Topic::Editing { .. }),
        "run": summary.run.id,
        "form": form(asked, summary, base),
    });
    render("question-card.html", &facts, Messages(summary.job.language))
}

/// The facts for `form` in `question.html`.
pub(crate) fn form(asked: &Asked, summary: &Summary, base: &str) -> Value {
    let (question, topic) = (&asked.question, &asked.question.topic);
    let takes_comments = question.options.iter().any(|it| question.takes_comments(it));
    let offers_edit = question.options.contains(&Choice::Edit);
    let editable = offers_edit.then(|| summary.editable(topic).ok()).flatten();
    let options = question.options.iter().map(|choice| option(asked, choice, summary));
    json!({
        "base": base,
        "id": asked.id,
        "shown": asked.shown(),
        "asks": questions::text(topic, summary).lines().last(),
        "takes_comments": takes_comments,
        "options": Vec::from_iter(options),
        "path": offers_edit.then(|| summary.file_to_edit(topic).display().to_string()),
        "editable": editable.map(|it| json!({"text": it.text, "hash": it.hash})),
    })
}

fn option(asked: &Asked, choice: &Choice, summary: &Summary) -> Value {
    let (question, words) = (&asked.question, Messages(summary.job.language));
    let label = options::label(&question.topic, choice, summary);
    let (label, detail) = match choice {
        Choice::Suggested(_) => match label.split_once(" — ") {
            Some((label, detail)) => (label.to_owned(), Some(detail.to_owned())),
            None => (label, None),
        },
        Choice::Edit => (say!(words, "question-edit-here"), None),
        Choice::Hand(_) => (label, Some(say!(words, "question-hand"))),
        _ => (label, None),
    };
    // Comments can stand in for a note.
    let needs_note = question.needs_note(choice) && !question.takes_comments(choice);
    let note = match (choice, question.note_use(choice)) {
        (_, NoteUse::Ignored) => None,
        (Choice::Widen, _) => Some(id!("type-folders")),
        (Choice::Check, _) => Some(id!("type-check")),
        (_, NoteUse::Required) => Some(id!("type-words")),
        _ => Some(id!("question-note-optional")),
    };
    json!({
        "value": choice,
        "label": label,
        "detail": detail,
        "note": note.map(|id| words.get(id)),
        "needs_note": needs_note,
        "approves": choice.approves(),
    })
}

/// What to call a question once it is no longer on the screen.
pub(super) fn title(topic: &Topic, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    match topic {
        Topic::Design(_) => say!(words, "design"),
        // Its text takes a patch to make.
        Topic::Land(_) => say!(words, "question-land"),
        _ => brief(questions::text(topic, summary).lines().last().unwrap_or_default()),
    }
}

/// What became of the latest questions, for a page that still shows one of them.
pub(super) fn closed(summary: &Summary, records: &[Record<Event>]) -> Vec<Value> {
    const LATEST: usize = 20;
    let words = Messages(summary.job.language);
    let (mut answers, mut closed) = (HashMap::new(), Vec::new());
    for record in records.iter().rev() {
        match &record.event {
            _ if closed.len() == LATEST => break,
            Event::Answered { id, answer, .. } => drop(answers.insert(id, answer)),
            Event::Asked { id, question, .. }
                if summary.open_questions().all(|it| it.id != *id) =>
            {
                let (topic, question) = (&question.topic, title(&question.topic, summary));
                let text = match answers.get(id) {
                    Some(answer) => {
                        let answer = options::label(topic, &answer.choice, summary);
                        say!(words, "question-answered", question, answer)
                    }
                    None => say!(words, "question-withdrawn", question),
                };
                closed.push(json!({"id": id, "text": text}));
            }
            _ => {}
        }
    }
    closed
}
