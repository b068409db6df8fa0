//! The option `edit` where there is no editor to open: the text goes to the person, and comes back.

use munjigi_protocol::{Choice, Hash, QuestionId, Topic};
use serde::Deserialize;

use super::reviewing::PageAnswer;
use crate::engine::replace_file;
use crate::{App, Asked, Error, Failure, RunDir, Summary, caller, input};

/// The file that `edit` means, as it is now.
pub struct Editable {
    pub text: String,
    pub hash: Hash,
}

#[derive(Deserialize)]
pub struct PageEdit {
    pub question: QuestionId,
    pub shown: String,
    /// The [`Editable::hash`] of the text that the person began with, so that no other edit is lost.
    pub loaded: String,
    pub text: String,
}

impl Summary {
    pub fn editable(&self, topic: &Topic) -> Result<Editable, Failure> {
        let path = self.file_to_edit(topic);
        let bytes = input::read_file(&path)?;
        let text = input::decode(&bytes, &path.display().to_string())?;
        Ok(Editable { text, hash: Hash::of(bytes) })
    }
}

impl App {
    /// Writes the person's text over the file that the question is about, and answers `edit`.
    pub fn edit_from_page(&self, run: &RunDir, edit: PageEdit) -> Result<(), Failure> {
        caller::require_person()?;
        let PageEdit { question, shown, loaded, text } = edit;
        let summary = run.summary()?;
        let is_it = |it: &&Asked| it.id == question && it.question.options.contains(&Choice::Edit);
        let asked = summary.open_questions().find(is_it);
        let topic = &asked.ok_or_else(|| Error::NoSuchQuestion(question.clone()))?.question.topic;
        let now = summary.editable(topic)?;
        if now.text != text {
            if now.hash.as_str() != loaded {
                return Err(Error::Outdated(question).into());
            }
            let file = input::plain_file(&summary.file_to_edit(topic))?;
            replace_file(&file, text.as_bytes()).map_err(Error::at(&file))?;
        }
        let (option, note, comments) = (Choice::Edit.to_string(), None, Vec::new());
        match self.answer_from_page(run, PageAnswer { question, shown, option, note, comments }) {
            // A run that is live sees the new text by itself, and withdraws its question.
            Ok(_) | Err(Failure::Stale(_)) => Ok(()),
            Err(failure) => Err(failure),
        }
    }
}
