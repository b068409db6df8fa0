//! A log of questions and answers, held open for one hook call or command.

use std::path::{Path, PathBuf};

use munjigi_durable::{Record, Writer};
use munjigi_policy::Scrubber;
use munjigi_protocol::Hash;
use munjigi_text::shorten;

use crate::{Channel, Error, Event, Guard, Question, Scope, Turns, files};

/// How much of the person's message is stored. Only a message that answers, grants or withdraws is
/// stored at all.
const WORDS_CHARS: usize = 2000;

/// The log of a chat or a task, open for writing. Other processes wait until it is dropped.
pub(crate) struct ApprovalLog {
    writer: Writer,
    pub(crate) records: Vec<Record<Event>>,
}

impl ApprovalLog {
    pub(crate) fn of_task(dir: &Path) -> Result<Self, Error> {
        let (writer, records) = Writer::open_shared(dir, |_| false)?;
        Ok(Self { writer, records })
    }

    pub(crate) fn turns(&self) -> Turns<'_> {
        Turns::of(&self.records)
    }

    /// Gives the event's number.
    pub(crate) fn append(&mut self, event: Event) -> Result<u64, Error> {
        let record = self.writer.append(event)?;
        let seq = record.seq;
        self.records.push(record);
        Ok(seq)
    }

    /// Raises a question, unless it is the same as the latest open one, as when a call is tried
    /// again.
    pub(crate) fn ask(&mut self, scope: Scope) -> Result<(), Error> {
        if self.turns().open_questions().next_back().is_none_or(|latest| latest.scope != scope) {
            self.append(Event::Asked { scope })?;
        }
        Ok(())
    }

    /// Records the person's words and what they decide. Gives the event that holds the words.
    pub(crate) fn answer(
        &mut self,
        question: &Question,
        Reply { words, by, approves }: Reply<'_>,
    ) -> Result<&Record<Event>, Error> {
        let (question, scope, words) =
            (question.number, Hash::of_json(&question.scope), quote(words));
        let answer = self.append(Event::Answered { question, scope, words, by })?;
        self.append(Event::Decided { question, answer, approved: approves })?;
        Ok(&self.records[self.records.len() - 2])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Reply<'a> {
    pub(crate) words: &'a str,
    pub(crate) by: Channel,
    pub(crate) approves: bool,
}

/// The host does not report what the person chose in its prompt, but a call that ran was allowed.
pub(crate) const ALLOWED_IN_PROMPT: Reply<'_> =
    Reply { words: "Yes", by: Channel::HostPrompt, approves: true };

pub(crate) fn quote(words: &str) -> String {
    brief(words.trim(), WORDS_CHARS)
}

/// The start of `text`, with secrets masked. The hook must start fast, so it knows secrets only by
/// their shapes and reads no file of keys.
pub(crate) fn brief(text: &str, chars: usize) -> String {
    Scrubber::default().mask(&shorten(text, chars))
}

/// One conversation, subagents included.
pub(crate) struct Chat {
    pub(crate) name: String,
    pub(crate) dir: PathBuf,
}

impl Chat {
    /// Opens the log for writing. Only its last two turns are read and checked.
    pub(crate) fn log(&self) -> Result<ApprovalLog, Error> {
        let (writer, records) = Writer::open_shared(&self.dir, Turns::are_in)?;
        Ok(ApprovalLog { writer, records })
    }

    /// The last two turns, read without taking the lock. A damaged log has none.
    pub(crate) fn peek(&self) -> Vec<Record<Event>> {
        munjigi_durable::read_tail(&self.dir, Turns::are_in).unwrap_or_default()
    }
}

impl Guard {
    pub(crate) fn chats(&self) -> impl Iterator<Item = Chat> {
        let dir = self.dir.join("chats");
        files::folders_in(&dir).into_iter().map(move |name| Chat { dir: dir.join(&name), name })
    }

    /// The host's id is outside input, so only its hash becomes a path.
    pub(crate) fn chat(&self, id: &str) -> Chat {
        let name = Hash::of(id).short().to_owned();
        Chat { dir: self.dir.join("chats").join(&name), name }
    }
}
