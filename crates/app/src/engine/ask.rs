//! Putting questions to the person.

use std::pin::pin;

use futures_util::future::{Either, select};
use munjigi_durable::{Diverged, Durability};
use munjigi_flow::Halt;
use munjigi_protocol::{
    Answer, Channel, Choice, Event, Gate, Hash, Obstacle, Outcome, Question, QuestionId, Remark,
    Reply, Span, StepKey, Topic,
};

use super::driver::TICK;
use super::{Driver, design_has_changed};
use crate::{Asked, Engine, Error, Summary};

impl Driver<'_> {
    pub(super) async fn ask_all(
        &self,
        questions: Vec<(StepKey, Question)>,
    ) -> Result<Vec<Reply>, Halt> {
        let is_new = |key: &StepKey| !self.replay.has(key) && self.engine.pending(key).is_none();
        if questions.iter().any(|(key, _)| is_new(key)) {
            self.replay.catch_up().await.map_err(|diverged| self.diverged(diverged))?;
        }
        for (key, question) in questions.iter().filter(|(key, _)| is_new(key)) {
            self.engine.open(key, question)?;
        }
        let mut replies = Vec::new();
        for (key, question) in &questions {
            replies.push(self.reply(key, question).await?);
        }
        Ok(replies)
    }

    /// The branches that are waiting take these replies as they would in replay.
    pub(super) fn withdraw_all(&self) -> Result<(), Error> {
        let pending = self.engine.summary().pending.clone();
        for Asked { key, digest, .. } in pending {
            let lapsed = Outcome::Reply(Reply::Lapsed);
            self.engine.finish(Durability::Synced, key.clone(), digest.clone(), lapsed.clone())?;
            self.replay.record(key, digest, self.engine.journal.borrow().head().0, lapsed);
        }
        Ok(())
    }

    async fn reply(&self, key: &StepKey, question: &Question) -> Result<Reply, Halt> {
        let (engine, digest) = (self.engine, Hash::of_json(question));
        let mut is_announced = false;
        loop {
            if let Some(Outcome::Reply(reply)) = self.recall(key, &digest).await? {
                return Ok(reply);
            }
            engine.heed_person()?;
            engine.heed_abort_answers()?;
            // Several turns may wait for one question about a budget, which the first of them closes.
            let Some(asked) = engine.pending(key) else { return Ok(Reply::Lapsed) };
            if asked.digest != digest {
                return Err(self.diverged(Diverged(key.clone())).into());
            }
            match engine.reply_to(&asked)? {
                // Another branch has stopped at its question. Replay would take that one further
                // than it came, if this one went on.
                Some(_) if self.is_parking.get() => return Err(Halt::Waiting),
                Some(reply) => {
                    let outcome = Outcome::Reply(reply.clone());
                    engine.finish(Durability::Synced, key.clone(), digest, outcome)?;
                    return Ok(reply);
                }
                None if engine.summary().is_approved_in_advance(&asked) => {}
                None => self.give_up_landing_turn(),
            }
            // Asking holds the thread, so it waits until no step needs attending to.
            if self.await_idle_or_news(key).await? {
                engine.seek_answers(key).inspect_err(|_| self.is_parking.set(true))?;
            } else if !is_announced && engine.summary().under_way.iter().any(|it| it.1.takes_time())
            {
                is_announced = true;
                engine.host.frontend.postponed(&asked, &engine.summary());
            }
        }
    }

    /// Says whether the run is idle. If not, the question may have been answered or have lapsed.
    async fn await_idle_or_news(&self, key: &StepKey) -> Result<bool, Error> {
        let scheduler = &self.replay.scheduler;
        let is_settled = || self.engine.summary().open_questions().all(|it| it.key != *key);
        let (settled, tick) = (pin!(scheduler.until(is_settled)), pin!(scheduler.sleep(TICK)));
        match select(pin!(self.idle()), select(settled, tick)).await {
            Either::Left((synced, _)) => synced.map(|()| true),
            Either::Right(_) => Ok(false),
        }
    }
}

impl Engine<'_> {
    fn open(&self, key: &StepKey, question: &Question) -> Result<(), Error> {
        let id = QuestionId::numbered(&self.run.id, self.summary().questions_asked + 1);
        let (digest, mut question) = (Hash::of_json(question), Box::new(question.clone()));
        let publications = match &mut question.topic {
            Topic::Publish(only) => std::slice::from_mut(only),
            Topic::PublishEach { publications } => publications,
            _ => &mut [],
        };
        for publication in publications {
            *publication = self.outgoing(&*self.repo(key.repository.as_deref())?, publication)?;
        }
        self.append(Event::Asked { id, key: key.clone(), digest, question })
    }

    /// Whether an answer from another process counts. `shown` is what its page showed, if it had one.
    pub(super) fn takes(&self, id: &QuestionId, answer: &Answer, shown: Option<&str>) -> bool {
        let summary = self.summary();
        let Some(asked) = summary.open_questions().find(|it| it.id == *id) else { return false };
        let is_current = |digest| {
            let now = self.store.shown(&summary, asked);
            now.is_ok_and(|now| now.admits(asked, digest, &answer.choice))
        };
        asked.question.admits(answer) && shown.is_none_or(is_current)
    }

    fn pending(&self, key: &StepKey) -> Option<Asked> {
        self.summary().pending.iter().find(|asked| asked.key == *key).cloned()
    }

    /// What the question rests on is read afresh, at the moment when the answer would be used.
    fn reply_to(&self, asked: &Asked) -> Result<Option<Reply>, Error> {
        Ok(match asked.answer.clone() {
            // The person who keeps the branch is no longer asking to land.
            Some(answer) if answer.choice == Choice::Keep => Some(Reply::Answered(answer)),
            // Comments approve nothing, and would be lost with the question.
            Some(answer) if !answer.comments.is_empty() => Some(Reply::Answered(answer)),
            _ if self.has_lapsed(asked)? => Some(Reply::Lapsed),
            answer => answer.map(Reply::Answered),
        })
    }

    /// The questions of other slices follow at once, since the next chance may be long in coming.
    fn seek_answers(&self, key: &StepKey) -> Result<(), Halt> {
        let mut next = self.pending(key).filter(|asked| asked.answer.is_none());
        while let Some(asked) = next {
            self.seek_answer(&asked)?;
            let answer = self.pending(&asked.key).and_then(|asked| asked.answer);
            let goes_on = answer.is_some_and(|answer| {
                !matches!(answer.choice, Choice::Change | Choice::Edit | Choice::Abort)
            });
            let is_next = |other: &&Asked| goes_on && other.key.slice.is_some();
            next = self.summary().open_questions().find(is_next).cloned();
        }
        Ok(())
    }

    fn seek_answer(&self, asked: &Asked) -> Result<(), Halt> {
        let overtaken = || self.is_interrupted() || !self.run.messages().is_empty();
        let (answer, by) = if self.summary().is_approved_in_advance(asked) {
            (Answer::new(Choice::Approve, None), Channel::Flag)
        } else {
            match self.host.frontend.ask(asked, &self.summary(), &overtaken) {
                Some(answer) if asked.question.admits(&answer) => (answer, Channel::Terminal),
                _ if overtaken() => return Ok(()),
                _ => return Err(Halt::Waiting),
            }
        };
        Ok(self.append(Event::Answered { id: asked.id.clone(), answer, by })?)
    }

    fn has_lapsed(&self, asked: &Asked) -> Result<bool, Error> {
        let topic = &asked.question.topic;
        if self.summary().has_overtaken(topic) {
            return Ok(true);
        }
        if matches!(topic, Topic::Budget(overrun) if overrun.span == Span::Night) {
            return Ok(!self.store.is_night_used_up()?);
        }
        let Topic::Obstructed { branch, base, commit, obstacle } = topic else {
            return Ok(design_has_changed(&self.summary(), topic));
        };
        // Only trying again shows whether git would still refuse.
        let foreseeable = matches!(obstacle, Obstacle::Uncommitted(_) | Obstacle::Busy(_));
        let repo = self.repo(asked.key.repository.as_deref())?;
        Ok(foreseeable && repo.repository().obstacle(branch, base, commit)?.is_none())
    }
}

impl Summary {
    pub(crate) fn is_approved_in_advance(&self, asked: &Asked) -> bool {
        asked.question.topic.gate_open_to_flag().is_some_and(|gate| self.approves_in_advance(gate))
    }

    /// Whether the person has said something, unheard so far, by which a question on `topic` lapses.
    pub(crate) fn has_overtaken(&self, topic: &Topic) -> bool {
        match topic {
            Topic::Budget(_) => false,
            Topic::Land(_) => self.unheard().next().is_some(),
            // After the merge it would be too late for them.
            _ if topic.gate() == Some(Gate::Merge) => self.has_unheard_words(),
            _ => self.frozen.is_some() && self.unheard().any(Remark::is_amendment),
        }
    }
}
