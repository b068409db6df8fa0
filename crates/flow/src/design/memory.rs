//! What an architect, alone or of a team, carries from one revision to the next.

use munjigi_protocol::config::Folder;
use munjigi_protocol::{Hash, Session};
use serde_json::{Value, json};

use super::Document;
use crate::shared::{Call, Feedback, Run, Runnable};

#[derive(Default)]
pub(super) struct Memory {
    /// What the person has asked of the design, which its readers must know too.
    pub(super) notes: Vec<String>,
    /// The conversation, and the text that it last produced.
    session: Option<(Session, Hash)>,
}

impl Memory {
    /// What another architect starts with when it takes over: everything but the conversation.
    pub(super) fn handed_over(&self) -> Self {
        Self { notes: self.notes.clone(), session: None }
    }

    /// An object with what each prompt for writing a design needs. The project's checks must have
    /// been tried on the base.
    pub(super) fn facts(&self, run: &Run<'_>, current: Option<&Document>) -> Value {
        let config = &run.job.config;
        let (kept, mut commands) = (Runnable::of_project(run), config.checks.clone());
        commands
            .retain(|name, _| kept.iter().any(|check| check.configured_as.as_ref() == Some(name)));
        json!({
            "design": current.map(|document| &document.text),
            "notes": self.notes,
            "designs": match &config.project.designs {
                Folder::Inside(folder) => Some(folder),
                Folder::Outside(_) => None,
            },
            "setup": config.project.setup,
            "commands": commands,
            "failing": *run.checks.failing.borrow(),
        })
    }

    /// The conversation to continue. `None` after an edit by anyone else, since it knows only an
    /// older text.
    pub(super) fn session_for(&mut self, current: Option<&Document>) -> Option<Session> {
        let (session, hash) = self.session.take()?;
        (current?.revision.hash == hash).then_some(session)
    }

    /// Makes the next turn start afresh, so that it gets the whole prompt with any new research.
    pub(super) fn forget_session(&mut self) {
        self.session = None;
    }

    pub(super) fn keep(&mut self, call: Call, written: &Document) {
        self.notes.extend(call.feedback.into_iter().filter_map(|feedback| match feedback {
            Feedback::Person(note) => Some(note),
            _ => None,
        }));
        self.session = call.session.map(|session| (session, written.revision.hash.clone()));
    }
}
