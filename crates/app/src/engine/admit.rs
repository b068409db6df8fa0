//! What may hold a turn back: a budget that is used up, an agent at its rate limit, or the other
//! runs of the queue. Those hold a check back too.

use std::sync::Arc;

use jiff::Timestamp;
use munjigi_durable::Durability;
use munjigi_flow::Halt;
use munjigi_protocol::step::Turn;
use munjigi_protocol::{Event, Limitation, Note, Overrun, Question, Reply, Span, StepKey, Topic};

use super::driver::TICK;
use super::night::Allowance;
use super::{Driver, RunRepo};
use crate::queue::night::Admission;
use crate::workers::orders::wanted_agent;
use crate::{Error, WorkerError};

impl<'a> Driver<'a> {
    /// Returns once the turn's agent is known to work and nothing holds it back. A turn that has
    /// its result is never held back, so replay does not come here.
    pub(super) async fn admit(
        &'a self,
        repo: &Arc<RunRepo>,
        key: &StepKey,
        turn: &Turn,
    ) -> Result<Option<Allowance<'a>>, Halt> {
        let engine = self.engine;
        let has_workers = engine.summary().config.has_workers();
        let agent = match has_workers {
            true => self.agent_on_workers(turn),
            false => self.examine_agent(repo, turn).await?,
        };
        let mut announced = None;
        loop {
            if self.ask_about_budget(None).await? {
                continue;
            }
            // By the wall clock, since quota comes back while the machine sleeps.
            let own = engine.summary().quotas.get(&agent).map(|(until, _)| *until);
            let own = own.filter(|until| *until > Timestamp::now()).map(Admission::Paused);
            match own.map_or_else(|| self.ask_night(Some(&agent)), |own| Ok(Some(own)))? {
                None => return Ok(None),
                Some(Admission::Allowed(it)) => return Ok(Some(self.hold_allowance(key, it))),
                Some(Admission::UsedUp(overrun)) => {
                    self.ask_about_budget(Some(overrun)).await?;
                }
                Some(Admission::Paused(until)) if announced.replace(until) != Some(until) => {
                    self.give_up_landing_turn();
                    engine.append(Event::Parked { agent: agent.clone(), until })?;
                }
                Some(Admission::Paused(_)) => {}
                Some(Admission::Crowded) => {
                    engine.note_once(Durability::Deferred, key.join("place"), Note::AwaitsPlace)?;
                }
            }
            engine.heed_person()?;
            self.replay.scheduler.sleep(TICK).await;
        }
    }

    /// One merge puts all the queue's other pull requests behind, and their runs would then all
    /// take their checks at once.
    pub(super) async fn admit_check(
        &'a self,
        key: &StepKey,
    ) -> Result<Option<Allowance<'a>>, Halt> {
        loop {
            match self.ask_night(None)? {
                None => return Ok(None),
                Some(Admission::Allowed(it)) => return Ok(Some(self.hold_allowance(key, it))),
                Some(_) => {
                    self.engine.note_once(
                        Durability::Deferred,
                        key.join("place"),
                        Note::AwaitsPlace,
                    )?;
                }
            }
            self.engine.heed_person()?;
            self.replay.scheduler.sleep(TICK).await;
        }
    }

    /// Asks about a budget of the run that is used up, or else `of_night`. Says whether it asked.
    async fn ask_about_budget(&self, of_night: Option<Overrun>) -> Result<bool, Halt> {
        let Some((key, question)) = self.budget_question(of_night) else { return Ok(false) };
        let replies = self.ask_all(vec![(key, question.clone())]).await?;
        if let (Topic::Budget(overrun), [Reply::Answered(_)]) = (&question.topic, &replies[..])
            && overrun.span == Span::Night
        {
            self.engine.store.raise_night(overrun)?;
        }
        Ok(true)
    }

    /// Unless the person has chosen one, a worker takes its own, which may be any that is at its limit.
    fn agent_on_workers(&self, turn: &Turn) -> String {
        let summary = self.engine.summary();
        let wanted = wanted_agent(turn, &summary.config);
        let limited = summary.quotas.iter().max_by_key(|(_, (until, _))| *until);
        let limited = limited.filter(|_| !wanted.is_required).map(|(name, _)| name.clone());
        limited.or(wanted.name).unwrap_or_default()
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
    fn budget_question(&self, of_night: Option<Overrun>) -> Option<(StepKey, Question)> {
        let summary = self.engine.summary();
        let open = summary.pending.iter().find(|a| matches!(a.question.topic, Topic::Budget(_)));
        open.map(|asked| (asked.key.clone(), asked.question.clone())).or_else(|| {
            let topic = Topic::Budget(summary.budgets.overrun(summary.spending).or(of_night)?);
            let key = StepKey::new("budget").join(summary.questions_asked + 1);
            Some((key, topic.into()))
        })
    }
}
