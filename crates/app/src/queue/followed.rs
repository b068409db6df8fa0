//! One run as `queue run` sees it: whether it holds a place, and whether it is due to be resumed.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use munjigi_protocol::{Event, Span, Topic};

use super::QueueFailure;
use crate::index::Stamp;
use crate::{Asked, Error, Overview, RunDir, State, Summary};

/// A person who answers may mean to resume the run themselves, as with `answer --resume`.
const TIME_TO_RESUME: SignedDuration = SignedDuration::from_secs(2);
/// How often a run is resumed without coming any further.
const TRIES: u32 = 3;

pub(super) struct Followed {
    pub(super) run: RunDir,
    seen: Option<Result<Seen, Error>>,
    /// The log's stamp when it was last read, and whether a process was driving the run.
    mark: (Option<Stamp>, bool),
    /// How far the run had come when it was last resumed, and how often it was resumed from there.
    tries: ((usize, usize), u32),
}

struct Seen {
    summary: Summary,
    overview: Overview,
    /// Whether someone has stopped it while the queue was watching.
    is_stopped: bool,
    is_just_told: bool,
    /// How many steps have finished.
    steps: usize,
}

impl Followed {
    pub(super) fn new(run: RunDir) -> Self {
        Self { run, seen: None, mark: (None, false), tries: Default::default() }
    }

    /// Reads the log only if it has changed.
    pub(super) fn refresh(&mut self) {
        let mark = (Stamp::of_log_in(&self.run.dir), self.run.is_live());
        if self.seen.is_some() && self.mark == mark {
            return;
        }
        let is_news = self.seen.is_some();
        let seen = self.run.read().map(|(summary, records)| {
            let last = records.last().map(|it| &it.event);
            let mut overview = Overview::of(&summary);
            // A gate that is approved in advance is open for a moment too.
            let asks_nobody = summary.open_questions().all(|it| summary.is_approved_in_advance(it));
            if summary.live && summary.ending.is_none() && asks_nobody {
                overview.state = State::Running;
            }
            let is_stopped = is_news && matches!(last, Some(Event::Interrupted { .. }));
            let is_just_told = matches!(last, Some(Event::Answered { .. } | Event::Said { .. }));
            let steps = records.iter().filter(|it| matches!(it.event, Event::StepFinished { .. }));
            Seen { summary, overview, is_stopped, is_just_told, steps: steps.count() }
        });
        let is_live = seen.as_ref().map_or(mark.1, |it| it.summary.live);
        (self.mark, self.seen) = ((mark.0, is_live), Some(seen));
    }

    fn seen(&self) -> Option<&Seen> {
        self.seen.as_ref()?.as_ref().ok()
    }

    fn summary(&self) -> Option<&Summary> {
        self.seen().map(|it| &it.summary)
    }

    pub(super) fn overview(&self) -> Option<Result<&Overview, &Error>> {
        Some(self.seen.as_ref()?.as_ref().map(|it| &it.overview))
    }

    pub(super) fn is_live(&self) -> bool {
        self.summary().is_some_and(|it| it.live)
    }

    pub(super) fn is_unfinished(&self) -> bool {
        self.summary().is_some_and(|it| it.ending.is_none())
    }

    pub(super) fn pull_requests(&self) -> BTreeSet<String> {
        let Some(Seen { summary, overview, .. }) = self.seen() else { return BTreeSet::new() };
        summary.outline.awaited.iter().chain(&overview.pull_requests).cloned().collect()
    }

    /// Not while it only waits, for GitHub or for a person at its terminal.
    pub(super) fn holds_a_place(&self) -> bool {
        self.summary().is_some_and(|it| {
            let awaits_person = it.under_way.is_empty()
                && it.open_questions().any(|asked| !it.is_approved_in_advance(asked));
            it.live && !awaits_person && it.awaited_pull_request().is_none()
        })
    }

    /// Whether it would go on if it were resumed. An error is left to the person, since it may be
    /// a warning that they must see.
    pub(super) fn is_due(&self, has_budget: bool) -> bool {
        let Some(Seen { summary: run, is_stopped, .. }) = self.seen() else { return false };
        let needs_nobody = |asked: &Asked| match &asked.question.topic {
            Topic::Budget(overrun) => overrun.span == Span::Night && has_budget,
            topic => run.has_overtaken(topic) || run.is_approved_in_advance(asked),
        };
        let is_paused = run.ending.is_none() && !run.live && run.error.is_none();
        is_paused && !is_stopped && run.open_questions().all(needs_nobody)
    }

    pub(super) fn is_left_to_the_queue(&self) -> bool {
        let age = |it: &Seen| Timestamp::now().duration_since(it.summary.updated).abs();
        self.seen().is_some_and(|it| !it.is_just_told || age(it) >= TIME_TO_RESUME)
    }

    /// Fails for a run whose process keeps dying in one place.
    pub(super) fn count_try(&mut self) -> Result<(), QueueFailure> {
        let progress = |it: &Seen| (it.steps, it.summary.remarks.len());
        let (now, (before, tries)) = (self.seen().map(progress).unwrap_or_default(), self.tries);
        self.tries = (now, if now == before { tries + 1 } else { 1 });
        if self.tries.1 > TRIES {
            Err(QueueFailure::NoProgress(self.run.id.clone()))
        } else {
            Ok(())
        }
    }
}
