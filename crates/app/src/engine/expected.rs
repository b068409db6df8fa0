//! Sending the checks that the process is about to ask for along with the one that it asks for now.
//!
//! A trip to a worker takes longer than a quick check does. Each check is still a step of its own in
//! the log, so nothing here matters to replay.

use std::collections::HashMap;
use std::rc::Rc;

use munjigi_protocol::step::{RunCheck, Work};
use munjigi_protocol::{Hash, Outcome};

/// The most checks that go along with another.
const MOST_ALONG: usize = 63;

/// Both tables are by the hash of a check's request.
#[derive(Default)]
pub(super) struct ExpectedChecks {
    /// The series that each check is in, and its place there.
    places: HashMap<Hash, (Rc<[RunCheck]>, usize)>,
    results: HashMap<Hash, EarlyResult>,
}

/// The result of a check that has not been asked for yet.
pub(super) struct EarlyResult {
    pub(super) outcome: Outcome,
    pub(super) worker: String,
    /// The id of the step that it went along with.
    pub(super) id: String,
}

impl ExpectedChecks {
    pub(super) fn expect(&mut self, series: Vec<RunCheck>) {
        let series = Rc::<[RunCheck]>::from(series);
        let place = |(index, check)| (Hash::of_json(check), (Rc::clone(&series), index));
        self.places.extend(series.iter().enumerate().map(place));
    }

    /// The checks that come after `work`. They go along only once.
    pub(super) fn take_following(&mut self, work: &Work) -> Vec<RunCheck> {
        let Work::RunCheck(check) = work else { return Vec::new() };
        let Some((series, index)) = self.places.remove(&Hash::of_json(check)) else {
            return Vec::new();
        };
        series.iter().skip(index + 1).take(MOST_ALONG).cloned().collect()
    }

    pub(super) fn keep(&mut self, check: &RunCheck, result: EarlyResult) {
        self.results.insert(Hash::of_json(check), result);
    }

    /// A result is used once, since a check that is asked for again is to be run again.
    pub(super) fn take_result(&mut self, work: &Work) -> Option<EarlyResult> {
        let Work::RunCheck(check) = work else { return None };
        self.results.remove(&Hash::of_json(check))
    }

    /// The person may mend something while a question is open.
    pub(super) fn forget_results(&mut self) {
        self.results.clear();
    }
}
