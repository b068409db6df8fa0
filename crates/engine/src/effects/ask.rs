//! Putting questions to the person.

use munjigi_flow::Halt;
use munjigi_model::{
    Answer, Channel, Choice, Event, Hash, Obstacle, Question, QuestionId, Remark, Reply, StepKey,
    Topic,
};

use super::design_has_changed;
use crate::inbox::Inbox;
use crate::{Asked, Engine, Error, executor};

impl Engine<'_> {
    pub(super) async fn ask_all(
        &self,
        questions: &[(StepKey, Question)],
    ) -> Result<Vec<Reply>, Halt> {
        for (key, question) in questions {
            self.open(key, question)?;
        }
        let mut replies = Vec::new();
        for (key, question) in questions {
            replies.push(self.reply(key, question).await?);
        }
        Ok(replies)
    }

    /// It has no effect that could be left half done, so one event is enough.
    pub(super) fn take_remarks(&self, key: StepKey) -> Result<Vec<Remark>, Halt> {
        let digest = Hash::of("");
        if let Some(remarks) = self.journal.borrow().result(&key, &digest) {
            return Ok(remarks);
        }
        self.attend()?;
        let remarks: Vec<_> = self.summary().unheard().cloned().collect();
        self.append(Event::StepFinished {
            key,
            digest,
            outcome: Box::new(remarks.clone().into()),
        })?;
        Ok(remarks)
    }

    fn open(&self, key: &StepKey, question: &Question) -> Result<(), Error> {
        let digest = digest(question);
        let closed = self.journal.borrow().result::<Reply>(key, &digest).is_some();
        if closed || self.pending(key, &digest).is_some() {
            return Ok(());
        }
        let id = QuestionId::numbered(&self.run.id, self.summary().questions_asked + 1);
        self.append(Event::Asked {
            id,
            key: key.clone(),
            digest,
            question: question.clone().into(),
        })
    }

    fn pending(&self, key: &StepKey, digest: &Hash) -> Option<Asked> {
        let summary = self.summary();
        summary.pending.iter().find(|asked| asked.key == *key && asked.digest == *digest).cloned()
    }

    async fn reply(&self, key: &StepKey, question: &Question) -> Result<Reply, Halt> {
        let digest = digest(question);
        loop {
            if let Some(reply) = self.journal.borrow().result(key, &digest) {
                return Ok(reply);
            }
            self.attend()?;
            let asked = self.pending(key, &digest).ok_or(Halt::Waiting)?;
            let aborts = |asked: &Asked| asked.answer.iter().any(|a| a.choice == Choice::Abort);
            if self.summary().pending.iter().any(aborts) {
                return Err(Halt::Aborted);
            }
            // Read afresh at the moment when the answer would be used.
            let reply = match asked.answer.clone() {
                // The person who keeps the branch is no longer asking to land.
                Some(answer) if answer.choice == Choice::Keep => Reply::Answered(answer),
                _ if self.has_lapsed(&question.topic)? => Reply::Lapsed,
                Some(answer) => Reply::Answered(answer),
                // Asking holds the thread, and nobody would watch the children of other branches.
                None if self.under_way.get() > 0 => {
                    executor::wait().await;
                    continue;
                }
                None => {
                    self.seek_answer(&asked)?;
                    continue;
                }
            };
            let outcome = Box::new(reply.into());
            self.append(Event::StepFinished { key: key.clone(), digest: digest.clone(), outcome })?;
        }
    }

    fn seek_answer(&self, asked: &Asked) -> Result<(), Halt> {
        let id = asked.id.clone();
        if asked.question.topic.gate().is_some_and(|gate| self.job.approved.contains(&gate)) {
            let answer = Answer { choice: Choice::Approve, note: None };
            return Ok(self.append(Event::Answered { id, answer, by: Channel::Flag })?);
        }
        let overtaken = || self.is_interrupted() || !Inbox::of(&self.run).messages().is_empty();
        let answer = self.host.frontend.ask(asked, &self.summary(), &overtaken);
        match answer.filter(|answer| asked.question.admits(answer)) {
            Some(answer) => {
                Ok(self.append(Event::Answered { id, answer, by: Channel::Terminal })?)
            }
            None if overtaken() => Ok(()),
            None => Err(Halt::Waiting),
        }
    }

    fn has_lapsed(&self, topic: &Topic) -> Result<bool, Error> {
        if let Topic::Land(_) = topic {
            return Ok(self.summary().unheard().next().is_some());
        }
        let Topic::Obstructed { branch, base, commit, obstacle } = topic else {
            return Ok(design_has_changed(&self.summary(), topic));
        };
        // Only trying again shows whether git would still refuse.
        let foreseeable = matches!(obstacle, Obstacle::Uncommitted(_) | Obstacle::Busy(_));
        Ok(foreseeable && self.repository.obstacle(branch, base, commit)?.is_none())
    }
}

fn digest(question: &Question) -> Hash {
    Hash::of_json(&(question.topic.kind(), question.topic.subject()))
}
