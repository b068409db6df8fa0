//! The temporary folders of one child.

use std::cell::Cell;
use std::env;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use munjigi_agents::STEP_VARIABLE;
use munjigi_agents::hook::CHAT_VARIABLES;
use tempfile::TempDir;

use crate::Error;
use crate::git::LOCATION_VARIABLES;

/// A socket's path may have about a hundred bytes, and agent programs make theirs in `$TMPDIR`.
const LONGEST_PARENT: usize = 50;

/// One shared build folder would let a builder's output stand in for a check's.
const SHARED_OUTPUT_VARIABLES: [&str; 2] = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"];

pub(crate) struct Scratch {
    _dir: TempDir,
    /// For what munjigi hands to the child, which cannot write here.
    pub(crate) private: PathBuf,
    /// The child's `$TMPDIR`.
    pub(crate) open: PathBuf,
}

/// Removes one folder while the next step goes on, and the last before it is dropped itself.
#[derive(Default)]
pub(crate) struct Sweeper(Cell<Option<JoinHandle<()>>>);

impl Sweeper {
    pub(crate) fn sweep(&self, scratch: Scratch) {
        let earlier = self.0.replace(Some(thread::spawn(move || drop(scratch))));
        let _ = earlier.map(JoinHandle::join);
    }
}

impl Drop for Sweeper {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl Scratch {
    pub(crate) fn new() -> Result<Self, Error> {
        let usual = Some(env::temp_dir()).filter(|dir| dir.as_os_str().len() <= LONGEST_PARENT);
        let parent = usual.unwrap_or_else(|| "/tmp".into());
        let make = || {
            let mut builder = tempfile::Builder::new();
            let dir = builder
                .prefix("munjigi-")
                .permissions(Permissions::from_mode(0o700))
                .tempdir_in(&parent)?;
            let private = dir.path().canonicalize()?;
            let open = private.join("t");
            fs::create_dir(&open)?;
            Ok(Self { _dir: dir, private, open })
        };
        make().map_err(Error::at(&parent))
    }

    /// How the environment of any child that is started in `dir` differs from munjigi's.
    pub(crate) fn environment(&self, dir: &Path) -> Vec<(String, Option<OsString>)> {
        let unset =
            LOCATION_VARIABLES.into_iter().chain(SHARED_OUTPUT_VARIABLES).chain(CHAT_VARIABLES);
        // Without the last, nyc makes a folder with a random name in the home folder.
        let set =
            [(STEP_VARIABLE, dir), ("TMPDIR", &self.open), ("SPAWN_WRAP_SHIM_ROOT", &self.open)];
        let set = set.map(|(name, path)| (name.to_owned(), Some(path.into())));
        unset.map(|name| (name.to_owned(), None)).chain(set).collect()
    }
}
