//! An answer to a run's question that an agent passes on, and the person's confirmation of it.

use std::path::Path;

use munjigi_policy::{Scrubber, program_name};
use munjigi_protocol::{Hash, QuestionId};
use serde::{Deserialize, Serialize};

use crate::chat::ALLOWED_IN_PROMPT;
use crate::error::refused;
use crate::{Error, Event, Guard, QUESTION_PREFIX, Question, Turns};

/// What `munjigi answer` is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunAnswer {
    pub question: QuestionId,
    pub option: String,
    pub note: Option<String>,
}

/// An answer, with what the run's own records say of it. This is what the person confirms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relay {
    pub answer: RunAnswer,
    /// The hash of the whole question, which covers the design or the diff that it is about.
    pub content: Hash,
    pub kind: String,
    /// The question, ready to be shown.
    pub text: String,
    /// What the option does.
    pub label: String,
}

impl RunAnswer {
    pub fn new(question: &str, option: &str, note: Option<&str>) -> Self {
        let note = note.filter(|note| !note.trim().is_empty());
        let note = note.map(|note| Scrubber::default().mask(note));
        Self { question: QuestionId::new(question), option: option.to_owned(), note }
    }

    /// `None` for any other command, and for an answer to one of the guard's own questions.
    pub fn of_command(words: &[String]) -> Option<Self> {
        let (program, arguments) = words.split_first()?;
        let (mut operands, mut note) = (Vec::new(), None);
        let mut words = arguments.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value))) {
                ("--note", value) => note = Some(value.or_else(|| words.next())?),
                ("--config", None) => drop(words.next()),
                ("--json" | "--config" | "--resume", _) => {}
                _ if word.starts_with('-') => return None,
                _ => operands.push(word),
            }
        }
        let ["answer", question, option] = operands[..] else { return None };
        (program_name(program) == "munjigi" && !question.starts_with(QUESTION_PREFIX))
            .then(|| Self::new(question, option, note))
    }
}

/// Says what an answer means to the runs of the repository around a folder, or why none would take
/// it. The guard knows nothing of runs itself.
pub type LookUp = fn(&Path, &RunAnswer) -> Result<Relay, String>;

/// Claude Code does not report what the person chose in its prompt. So the hook adds a secret in
/// this variable to the call that it asks about, and a process that has the secret was allowed to
/// run.
pub const TICKET_VARIABLE: &str = "MUNJIGI_TICKET";

impl Guard {
    /// Uses up the person's confirmation of exactly `relay`, and fails if there is none.
    pub fn redeem(&self, relay: &Relay, ticket: Option<&str>) -> Result<(), Error> {
        let ticket = ticket.map(Hash::of);
        let has_ticket = |Question { scope, .. }: &Question| {
            scope.relays(relay) && ticket.is_some() && scope.ticket == ticket
        };
        let is_confirmed = |turns: Turns<'_>| {
            turns.open_questions().any(|it| has_ticket(&it))
                || turns.confirmation(relay, None).is_some()
        };
        // Only a chat that seems to hold the confirmation is locked, and then it is read again.
        for chat in self.chats().filter(|chat| is_confirmed(Turns::of(&chat.peek()))) {
            let mut log = chat.log()?;
            let prompted = log.turns().open_questions().find(has_ticket);
            if let Some(question) = &prompted {
                log.answer(question, ALLOWED_IN_PROMPT)?;
            }
            let confirmed = || log.turns().confirmation(relay, None);
            if let Some(question) = prompted.map(|it| it.number).or_else(confirmed) {
                return log.append(Event::Redeemed { question }).map(drop);
            }
        }
        Err(refused!(self.words, "unconfirmed"))
    }
}
