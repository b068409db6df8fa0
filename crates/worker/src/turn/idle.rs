//! Telling an agent that hangs from one that works in silence.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use munjigi_sandbox::Child;
use walkdir::WalkDir;

/// A process counts as busy if it uses more than one part in this many of a core. A waiting program
/// still wakes now and then.
const BUSY_SHARE: u32 = 50;

pub(crate) struct Idleness {
    limit: Duration,
    since: Instant,
    processor_time: Duration,
}

impl Idleness {
    pub(crate) fn new(limit: Duration) -> Self {
        Self { limit, since: Instant::now(), processor_time: Duration::ZERO }
    }

    pub(crate) fn saw_output(&mut self) {
        self.since = Instant::now();
    }

    /// Whether the limit has passed with no output, no change in `tree` and no busy process.
    pub(crate) fn is_idle(&mut self, child: &Child, tree: &Path) -> bool {
        let quiet = self.since.elapsed();
        if quiet < self.limit {
            return false;
        }
        let before = std::mem::replace(&mut self.processor_time, child.processor_time());
        let busy = self.processor_time.abs_diff(before) > quiet / BUSY_SHARE;
        self.since = Instant::now();
        !busy && !changed_since(tree, SystemTime::now() - quiet)
    }
}

fn changed_since(root: &Path, since: SystemTime) -> bool {
    let entries = WalkDir::new(root).min_depth(1).into_iter().flatten();
    let mut times = entries.filter_map(|entry| entry.metadata().ok()?.modified().ok());
    times.any(|at| at > since && at <= SystemTime::now())
}
