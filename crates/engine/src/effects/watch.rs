//! Watching a child until it ends or must be ended.

use std::time::{Duration, Instant};

use munjigi_agents::STEP_VARIABLE;
use munjigi_flow::Halt;
use munjigi_sandbox::{Child, Launch, Output, Stream};

use crate::git::LOCATION_VARIABLES;
use crate::{Engine, Error};

/// Of one child's output. Past it, the middle is dropped.
pub(super) const OUTPUT_BYTES: usize = 4 << 20;

const TICK: Duration = Duration::from_millis(100);

/// One shared build folder would let a builder's output stand in for a check's.
const SHARED_OUTPUT_VARIABLES: [&str; 2] = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"];

pub(super) trait Watcher {
    fn output(&mut self, stream: Stream, bytes: &[u8]);

    /// Asked several times a second.
    fn is_overdue(&mut self, child: &Child) -> bool;
}

impl Engine<'_> {
    /// The exit code, or `None` if the child was overdue. Its whole tree is gone on any return.
    pub(super) fn watch(
        &self,
        mut launch: Launch<'_>,
        watcher: &mut impl Watcher,
    ) -> Result<Option<i32>, Halt> {
        let unset = LOCATION_VARIABLES.into_iter().chain(SHARED_OUTPUT_VARIABLES);
        launch.env.extend(unset.map(|name| (name, None)));
        launch.env.push((STEP_VARIABLE, Some(launch.dir.into())));
        let failed = Error::at(&self.supervisors.program);
        let mut child = self.supervisors.start(launch).map_err(&failed)?;
        let mut attended = Instant::now();
        loop {
            match child.next(TICK).map_err(&failed)? {
                Output::Bytes(stream, bytes) => watcher.output(stream, &bytes),
                Output::Quiet => {}
                // A shutdown signals the child too, and its death is then no result.
                Output::Exited(code) if code != 0 && self.is_interrupted() => {
                    return Err(Halt::Interrupted);
                }
                Output::Exited(code) => return Ok(Some(code)),
            }
            if attended.elapsed() >= TICK {
                self.attend()?;
                if watcher.is_overdue(&child) {
                    return Ok(None);
                }
                attended = Instant::now();
            }
        }
    }
}

pub(super) fn millis_since(began: Instant) -> u64 {
    began.elapsed().as_millis().try_into().unwrap_or(u64::MAX)
}
