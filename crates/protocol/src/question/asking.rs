//! A question as it is put to the person, and their answer.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::{Choice, Topic};
use crate::{GateComment, Reason, RepoPath, SliceId};

/// A topic with those of its options that apply now. It starts out with all that the topic
/// declares, and its methods only narrow them, so it offers nothing that lacks a label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub topic: Topic,
    /// The recommended one comes first.
    pub options: Vec<Choice>,
}

/// What an option does with the person's own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoteUse {
    Ignored,
    /// They are passed on if the person gives any.
    Allowed,
    /// The terminal asks for them too, and the person may give none.
    Prompted,
    /// The option means nothing without them.
    Required,
}

impl From<Topic> for Question {
    fn from(topic: Topic) -> Self {
        let declared = topic.declared_options().iter().map(|(choice, _)| choice.clone());
        let options = declared.chain([Choice::Abort]).collect();
        let suggested = topic.suggestions().map_or(1, <[_]>::len);
        Self { topic, options }.numbered(suggested)
    }
}

impl Question {
    pub fn only_if(mut self, choice: Choice, applies: bool) -> Self {
        self.options.retain(|option| applies || *option != choice);
        self
    }

    /// Leaves only `choices`, the numbered suggestions and `abort`.
    pub fn among(mut self, choices: &[Choice]) -> Self {
        self.options.retain(|option| {
            matches!(option, Choice::Suggested(_) | Choice::Abort) || choices.contains(option)
        });
        self
    }

    /// Offers the suggestions from 1 to `count`.
    pub fn numbered(self, count: usize) -> Self {
        self.replace(Choice::Suggested(1), (1..=count).map(Choice::Suggested).collect())
    }

    /// Offers `option`, such as `back`, once for each of `slices`.
    pub fn for_slices(self, option: fn(Option<SliceId>) -> Choice, slices: &[SliceId]) -> Self {
        self.replace(option(None), slices.iter().cloned().map(Some).map(option).collect())
    }

    /// Offers to start afresh with each of `agents`, and then with the same one.
    pub fn for_agents(self, agents: Vec<String>) -> Self {
        let agents = agents.into_iter().map(Some).chain([None]);
        self.replace(Choice::Afresh(None), agents.map(Choice::Afresh).collect())
    }

    fn replace(mut self, declared: Choice, offered: Vec<Choice>) -> Self {
        if let Some(at) = self.options.iter().position(|option| *option == declared) {
            self.options.splice(at..=at, offered);
        }
        self
    }

    pub fn note_use(&self, choice: &Choice) -> NoteUse {
        let mut declared = self.topic.declared_options().iter();
        let own = declared.find(|(option, _)| discriminant(option) == discriminant(choice));
        own.map_or(NoteUse::Ignored, |(_, note_use)| *note_use)
    }

    pub fn needs_note(&self, choice: &Choice) -> bool {
        self.note_use(choice) == NoteUse::Required
    }

    /// Whether `choice` passes comments on, to a builder or to the architect.
    pub fn takes_comments(&self, choice: &Choice) -> bool {
        matches!(
            (&self.topic, choice),
            (Topic::Land(_), Choice::SendBack(_))
                | (Topic::Design(_) | Topic::Refine { .. }, Choice::Change)
        )
    }

    /// Comments can take the place of a note.
    pub fn admits(&self, answer: &Answer) -> bool {
        let has_words = answer.note.is_some() || !answer.comments.is_empty();
        self.options.contains(&answer.choice)
            && (has_words || !self.needs_note(&answer.choice))
            && answer.folders().is_ok()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub choice: Choice,
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<GateComment>,
}

impl Answer {
    pub fn new(choice: Choice, note: Option<String>) -> Self {
        Self { choice, note, comments: Vec::new() }
    }

    /// The spare folders that the answer opens.
    pub fn folders(&self) -> Result<Vec<RepoPath>, Reason> {
        let note = self.note.as_deref().filter(|_| self.choice == Choice::Widen).unwrap_or("");
        let names = note.split([',', ' ', '\n']).filter(|name| !name.is_empty());
        names.map(|name| RepoPath::try_from(format!("{name}/"))).collect()
    }
}

/// How a question closed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Answered(Answer),
    /// What it showed is no longer so, and no answer to it counts.
    Lapsed,
}
