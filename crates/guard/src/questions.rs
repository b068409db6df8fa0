//! Questions about stopped calls, answered from the person's own terminal.

use jiff::Timestamp;

use crate::chat::{Chat, Reply};
use crate::error::refused;
use crate::{Channel, Error, Guard, Question, Turns, wording};

/// Tells the ids of the guard's own questions from those of a run's.
pub const QUESTION_PREFIX: &str = "guard:";

pub struct OpenQuestion {
    pub id: String,
    pub text: String,
    pub asked: Timestamp,
}

pub(crate) fn id_of(chat: &Chat, question: &Question) -> String {
    format!("{QUESTION_PREFIX}{}.{}", chat.name, question.number)
}

impl Guard {
    /// The open questions of each chat's latest turn, newest first. A chat whose log is damaged has
    /// none.
    pub fn open_questions(&self) -> Vec<OpenQuestion> {
        let mut all = Vec::new();
        for chat in self.chats() {
            let records = chat.peek();
            let turns = Turns::of(&records);
            for record in turns.current {
                let Some(question) = Question::of(record) else { continue };
                if question.scope.host_prompt.is_none() && !turns.is_answered(question.number) {
                    let text = wording::stopped_call(&question.scope, self.words);
                    all.push(OpenQuestion { id: id_of(&chat, &question), text, asked: record.at });
                }
            }
        }
        all.sort_by_key(|question| std::cmp::Reverse(question.asked));
        all
    }

    /// Answers a question about a stopped call, and returns the text of that question.
    pub fn answer(&self, id: &str, approves: bool, words: &str) -> Result<String, Error> {
        let unknown = || refused!(self.words, "no-question", id);
        let name = id.strip_prefix(QUESTION_PREFIX).and_then(|id| Some(id.split_once('.')?.0));
        let chat = self.chats().find(|chat| Some(&*chat.name) == name).ok_or_else(unknown)?;
        let mut log = chat.log()?;
        let turns = log.turns();
        let asked = turns.current.iter().filter_map(Question::of).find(|it| id_of(&chat, it) == id);
        // A denial may take back an earlier approval, so it can name any question of the turn.
        let question =
            asked.filter(|it| !approves || !turns.is_answered(it.number)).ok_or_else(unknown)?;
        log.answer(&question, Reply { words, by: Channel::Terminal, approves })?;
        Ok(wording::stopped_call(&question.scope, self.words))
    }
}
