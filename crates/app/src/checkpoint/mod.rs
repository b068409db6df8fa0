//! Reading from a run's log what has been paid for and agreed.
//!
//! This relies only on what events mean, and never on the order of the process, which may have
//! been another in the release that wrote them.

mod delivery;
mod design;
mod points;
mod rewinding;
mod slices;

use std::collections::HashMap;

use munjigi_protocol::{
    Action, Answer, Checkpoint, Event, Job, Note, Outcome, Remark, StepKey, Topic,
};

use self::delivery::DeliveryHistory;
use self::design::DesignHistory;
pub(crate) use self::points::points;
pub use self::points::{Point, PointKind};
pub(crate) use self::rewinding::Wishes;
use self::slices::SliceHistory;
use crate::engine::Salvaged;
use crate::{Engine, Error, Record, Repository, Store, Summary};

/// An event, together with the earlier one that it belongs to.
#[derive(Clone, Copy)]
enum Fact<'a> {
    Finished(&'a StepKey, &'a Action, &'a Outcome),
    Noted(&'a StepKey, &'a Note),
    Asked(&'a Topic),
    Answered(&'a StepKey, &'a Topic, &'a Answer),
    Restored,
}

/// A run and its repositories, whether or not this process drives it.
#[derive(Clone, Copy)]
struct Source<'a> {
    job: &'a Job,
    /// Takes the name of one of the job's checkouts, or `None` for the run's own repository.
    repository: &'a dyn Fn(Option<&str>) -> Result<Repository, Error>,
}

/// What some events of a log add up to.
struct History<'a> {
    source: Source<'a>,
    saved: Checkpoint,
    design: DesignHistory<'a>,
    slices: SliceHistory<'a>,
    delivery: DeliveryHistory<'a>,
    under_way: HashMap<&'a StepKey, &'a Action>,
}

impl Engine<'_> {
    /// It also takes in what unfinished steps have left in their trees.
    pub(crate) fn take_checkpoint(&self) -> Result<Checkpoint, Error> {
        let records = self.run.records()?;
        let repository = |name: Option<&str>| Ok(self.repo(name)?.repository().clone());
        let source = Source { job: &self.job, repository: &repository };
        History::of(source, &records).into_checkpoint(self.salvage_for_good()?)
    }
}

impl Store {
    /// The checkpoint as far as `records` alone tell it: without its branches and landings, and
    /// without the bases of its slices.
    pub(crate) fn agreed(&self, run: &Summary, records: &[Record<Event>]) -> Checkpoint {
        let repository = |name: Option<&str>| self.repository_named(run, name);
        History::of(Source { job: &run.job, repository: &repository }, records).saved
    }
}

impl<'a> History<'a> {
    fn of(source: Source<'a>, records: &'a [Record<Event>]) -> Self {
        let (saved, design, delivery, under_way) = Default::default();
        let slices = SliceHistory::new(source);
        let mut history = Self { source, saved, design, slices, delivery, under_way };
        let mut questions = HashMap::new();
        for record in records {
            let fact = match &record.event {
                Event::StepStarted { key, action, .. } => {
                    history.under_way.insert(key, action);
                    continue;
                }
                Event::StepFinished { key, outcome, .. } => {
                    let action = history.under_way.remove(key).unwrap_or(&Action::Bookkeeping);
                    Fact::Finished(key, action, outcome)
                }
                Event::Noted { key, note } => Fact::Noted(key, note),
                Event::Asked { id, key, question, .. } => {
                    questions.insert(id, (key, &question.topic));
                    Fact::Asked(&question.topic)
                }
                Event::Answered { id, answer, .. } => match questions.get(id) {
                    Some((key, topic)) => Fact::Answered(key, topic, answer),
                    None => continue,
                },
                Event::Restored { checkpoint, .. } => {
                    history.saved = (**checkpoint).clone();
                    history.under_way.clear();
                    Fact::Restored
                }
                _ => continue,
            };
            history.take_in(fact);
        }
        history
    }

    fn take_in(&mut self, fact: Fact<'a>) {
        if let Fact::Noted(_, Note::Reviewed { review, .. }) = fact {
            let numbers = review.findings.iter().filter_map(|it| it.id.get(1..)?.parse().ok());
            self.saved.findings = numbers.fold(self.saved.findings, u32::max);
        }
        self.design.take_in(&mut self.saved, fact);
        self.slices.take_in(&mut self.saved, fact);
        self.delivery.take_in(&mut self.saved, fact);
    }

    /// Takes in remarks that the process has not come to.
    fn hear(&mut self, remarks: &[Remark]) {
        for remark in remarks {
            design::take_remark(&mut self.saved, remark);
            self.slices.take_remark(&mut self.saved, remark);
        }
    }

    fn into_checkpoint(self, salvaged: Vec<Salvaged>) -> Result<Checkpoint, Error> {
        let Self { source, mut saved, slices, delivery, under_way, .. } = self;
        for salvaged in salvaged {
            slices.take_salvaged(&mut saved, &under_way, salvaged);
        }
        slices.find_bases(&mut saved)?;
        for repository in source.repositories() {
            saved.branches.extend(repository.branches(&format!("munjigi/{}", source.job.run))?);
        }
        delivery.finish(&mut saved, source)?;
        Ok(saved)
    }
}

impl Source<'_> {
    /// A checkout that has moved is left out. It is reported if the run comes to need it.
    fn repositories(&self) -> impl Iterator<Item = Repository> {
        let others = self.job.route.checkouts.iter().map(|it| Some(it.name.as_str()));
        [None].into_iter().chain(others).filter_map(|name| (self.repository)(name).ok())
    }

    /// The branch that the run lands on in that repository.
    fn branch(&self, name: Option<&str>) -> &str {
        let checkout = name.and_then(|name| self.job.route.checkout(name));
        checkout.map_or(&self.job.branch, |it| &it.branch)
    }
}
