//! The language in which the hook speaks to the person.

use std::fs;
use std::path::Path;

use munjigi_protocol::Language;

use super::Hook;
use crate::chat::Chat;
use crate::messages::Messages;
use crate::reply::short_answer;
use crate::{Guard, Turns, files};

/// Chooses the language for a chat, from its folder and the language that the person last wrote in.
/// It may be slow, so it is called only when something is shown.
pub type ChooseLanguage = fn(&Path, Option<Language>) -> Language;

/// The file beside the chat's log that holds the language that the person last wrote in.
const WRITTEN_IN: &str = "language";

impl Guard {
    /// The language that the person last wrote in, in whichever chat they spoke last.
    pub fn written_in(&self) -> Option<Language> {
        let began = |chat: &Chat| Some(Turns::of(&chat.peek()).current.first()?.at);
        self.chats().max_by_key(began)?.written_in()
    }
}

impl Chat {
    fn written_in(&self) -> Option<Language> {
        serde_json::from_slice(&fs::read(self.dir.join(WRITTEN_IN)).ok()?).ok()
    }
}

impl Hook<'_> {
    pub(super) fn words(&self) -> Messages {
        Messages((self.choose_language)(&self.event.cwd, self.chat.written_in()))
    }

    /// Remembers the language of the person's message. A short "ok" is said in any language, so it
    /// changes nothing.
    pub(super) fn note_language(&self, message: &str) {
        let path = self.chat.dir.join(WRITTEN_IN);
        // Failing to store the language must not make the message fail.
        match Language::of_text(message) {
            Some(language) => drop(files::write(&path, &serde_json::json!(language).to_string())),
            None if short_answer(message).is_none() => drop(fs::remove_file(path)),
            None => {}
        }
    }
}
