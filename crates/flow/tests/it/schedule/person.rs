//! A person who answers soon, late, only once the run has stopped, or never.

use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::{Either, select};
use munjigi_flow::Halt;
use munjigi_protocol::{Answer, Choice, Hash, Outcome, Question, Remark, Reply, StepKey, Topic};

use super::case::Case;
use super::log::Event;
use super::sitting::Sitting;

/// Outside the slices everything is answered in the end, or few runs would get far.
pub(super) fn is_ignored(case: &Case, key: &StepKey) -> bool {
    key.slice.is_some() && case.dice.roll(format!("ignored {key}"), 8) == 0
}

impl Sitting<'_> {
    pub(super) fn unheard(&self) -> Vec<Remark> {
        let log = self.log.borrow();
        let said = self.case.remarks.iter().filter(|(at, _)| *at <= log.finished.len());
        said.skip(log.heard).map(|(_, remark)| remark.clone()).collect()
    }

    pub(super) async fn reply(&self, key: &StepKey, question: &Question) -> Result<Reply, Halt> {
        let (digest, scheduler) = (Hash::of_json(question), &self.replay.scheduler);
        if !self.replay.has(key) && !self.log.borrow().open.contains_key(key) {
            self.replay.catch_up().await.unwrap();
            self.log
                .borrow_mut()
                .push(key, Event::Asked(Rc::new(question.clone()), digest.clone()));
        }
        let mut patience = self.patience(key);
        let reply = loop {
            // It may have been withdrawn meanwhile.
            if let Some(Outcome::Reply(reply)) = self.replay.recall(key, &digest).await.unwrap() {
                return Ok(reply);
            }
            assert_eq!(self.log.borrow().open[key], digest, "{key} is asked otherwise");
            if self.is_parking.get() {
                return Err(Halt::Waiting);
            }
            if self.has_lapsed(&question.topic) {
                break Reply::Lapsed;
            }
            if patience == Some(0) {
                break Reply::Answered(Answer::new(self.choose(key, question), None));
            }
            patience = patience.map(|seconds| seconds - 1);
            let is_closed = || !self.log.borrow().open.contains_key(key);
            let (closed, tick) =
                (pin!(scheduler.until(is_closed)), pin!(scheduler.sleep(Duration::from_secs(1))));
            if let Either::Left((_, news)) =
                select(pin!(scheduler.idle()), select(closed, tick)).await
            {
                let is_coming = self.log.borrow().open.keys().any(|it| self.patience(it).is_some());
                self.is_parking.set(!is_coming);
                news.await;
            }
        };
        self.finish(key, digest, Outcome::Reply(reply.clone()));
        Ok(reply)
    }

    pub(super) fn withdraw_all(&self) {
        let open = self.log.borrow().open.clone();
        for (key, digest) in open {
            let place = self.log.borrow().events.len() as u64;
            self.finish(&key, digest.clone(), Outcome::Reply(Reply::Lapsed));
            self.replay.record(key, digest, place, Outcome::Reply(Reply::Lapsed));
        }
    }

    /// The seconds until the answer comes, if it does in this sitting.
    fn patience(&self, key: &StepKey) -> Option<usize> {
        let is_away = key.slice.is_some() && self.timing.roll(format!("away {key}"), 8) == 0;
        (!is_away && !is_ignored(self.case, key)).then(|| *self.timing.pick(key, &[0, 3, 15, 80]))
    }

    fn has_lapsed(&self, topic: &Topic) -> bool {
        self.unheard().iter().any(|remark| match remark {
            Remark::Amend { .. } => self.log.borrow().is_frozen,
            _ => matches!(topic, Topic::Land(_)),
        })
    }

    fn choose(&self, key: &StepKey, question: &Question) -> Choice {
        let is_rare = |choice: &&Choice| match question.topic {
            Topic::Design(_) => false,
            Topic::Land(_) => matches!(choice, Choice::SendBack(_)),
            Topic::BrokenDesign { .. } | Topic::UnsoundChecks { .. } => panic!("{question:?}"),
            // The others need an architect or a tree by hand, or stop short of landing.
            _ => !matches!(choice, Choice::Change | Choice::Hand(_) | Choice::Abort),
        };
        let rare = Vec::from_iter(question.options.iter().filter(is_rare));
        match self.case.dice.roll(format!("rare {key}"), 3) {
            0 if !rare.is_empty() => (*self.case.dice.pick(key, &rare)).clone(),
            _ => question.options[0].clone(),
        }
    }
}
