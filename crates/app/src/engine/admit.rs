//! What may hold a turn back: a budget that is used up, or an agent at its rate limit.

use std::sync::Arc;

use jiff::Timestamp;
use munjigi_flow::Halt;
use munjigi_protocol::step::Turn;
use munjigi_protocol::{Event, Limitation, Question, StepKey, Topic};

use super::driver::TICK;
use super::{Driver, RunRepo};
use crate::{Error, WorkerError};

impl Driver<'_> {
    /// Returns once the turn's agent is known to work and nothing holds it back. A turn that has
    /// its result is never held back, so replay does not come here.
    pub(super) async fn admit(&self, repo: &Arc<RunRepo>, turn: &Turn) -> Result<(), Halt> {
        let engine = self.engine;
        let agent = self.examine_agent(repo, turn).await?;
        while let Some(question) = self.budget_question() {
            self.ask_all(vec![question]).await?;
        }
        let until = engine.summary().quotas.get(&agent).map(|(until, _)| *until);
        let Some(until) = until.filter(|until| *until > Timestamp::now()) else { return Ok(()) };
        self.give_up_landing_turn();
        engine.append(Event::Parked { agent, until })?;
        // By the wall clock, since quota comes back while the machine sleeps.
        while Timestamp::now() < until {
            engine.heed_person()?;
            self.replay.scheduler.sleep(TICK).await;
        }
        Ok(())
    }

    /// Gives the agent's name. An agent that cannot work is then no call, and costs no retries.
    async fn examine_agent(&self, repo: &Arc<RunRepo>, turn: &Turn) -> Result<String, Error> {
        let agent = self.engine.summary().config.agent_of(turn.role, turn.player.as_ref());
        let (name, agent) = agent.map_err(WorkerError::UnknownAgent)?;
        // Turns that begin together wait for the first one's trial, and then go on in their order.
        let is_being_tried = || self.examined.borrow().get(&name) == Some(&false);
        self.replay.scheduler.until(|| !is_being_tried()).await;
        if self.examined.borrow().contains_key(&name) {
            return Ok(name);
        }
        self.examined.borrow_mut().insert(name.clone(), false);
        let (terms, own) = (self.engine.terms(repo), name.clone());
        let trial = repo.on_a_thread(move |repo| Ok(repo.worker.examine(&own, &agent, &terms)?));
        let ready = self.replay.scheduler.perform(trial).await;
        self.examined.borrow_mut().remove(&name);
        if ready?.can_read_checkout {
            self.engine.log_limitation(name.clone(), Limitation::ReadsCheckout)?;
        }
        self.examined.borrow_mut().insert(name.clone(), true);
        Ok(name)
    }

    /// One that is open already comes first, even if its answer has been given.
    fn budget_question(&self) -> Option<(StepKey, Question)> {
        let summary = self.engine.summary();
        let open = summary.pending.iter().find(|a| matches!(a.question.topic, Topic::Budget(_)));
        open.map(|asked| (asked.key.clone(), asked.question.clone())).or_else(|| {
            let topic = Topic::Budget(summary.budgets.overrun(summary.spending)?);
            let key = StepKey::new("budget").join(summary.questions_asked + 1);
            Some((key, topic.into()))
        })
    }
}
