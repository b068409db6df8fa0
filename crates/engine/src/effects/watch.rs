//! Watching a child until it ends or must be ended.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use munjigi_agents::STEP_VARIABLE;
use munjigi_flow::Halt;
use munjigi_sandbox::{Child, Launch, Output, Stream};

use super::confine::download_caches;
use crate::git::LOCATION_VARIABLES;
use crate::tree::Tree;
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
    /// Lets `launch` write in `tree`, its build cache and the download caches, beside `shared`.
    pub(super) fn open_tree(&self, launch: &mut Launch<'_>, tree: &Tree, shared: Vec<PathBuf>) {
        // Go keeps its build output outside the tree, where builder and checks would share it.
        let cache = tree.home.join("cache");
        let _ = fs::create_dir_all(&cache);
        launch.env.push(("GOCACHE", Some(cache.join("go").into())));
        let shared = [shared, download_caches(&tree.dir)].concat();
        launch.writable = self.writable(vec![tree.dir.clone(), cache], shared);
    }

    /// The exit code, or `None` if the child was overdue. Its whole tree is gone on any return.
    pub(super) fn watch(
        &self,
        mut launch: Launch<'_>,
        watcher: &mut impl Watcher,
    ) -> Result<Option<i32>, Halt> {
        let unset = LOCATION_VARIABLES.into_iter().chain(SHARED_OUTPUT_VARIABLES);
        launch.env.extend(unset.map(|name| (name, None)));
        launch.env.push((STEP_VARIABLE, Some(launch.dir.into())));
        // Under the system's folder, since a socket's path must be short.
        let scratch = tempfile::Builder::new().prefix("munjigi-").tempdir();
        let scratch = scratch.map_err(Error::at(&std::env::temp_dir()))?;
        // Without the second, nyc makes a folder with a random name in the home folder.
        for name in ["TMPDIR", "SPAWN_WRAP_SHIM_ROOT"] {
            launch.env.push((name, Some(scratch.path().into())));
        }
        launch.writable.iter_mut().for_each(|paths| paths.extend(scratch.path().canonicalize()));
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
