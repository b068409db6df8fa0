//! How many paths of one call are judged, and how long they may be.

use super::{Analysis, Opaque};

/// Linux opens no longer path.
pub(super) const PATH_BYTES: usize = 4 << 10;
const MOST_PATHS: usize = 10_000;
/// Each name in each path is looked up on disk.
const ALL_PATH_BYTES: usize = 512 << 10;
/// The guard stores the whole command with each path, so a longer command may name fewer paths.
const ALL_COMMAND_BYTES: usize = 32 << 20;

impl Analysis {
    /// The limit that the paths of `command` pass, if any.
    pub fn excess(&self, command: &str) -> Option<Opaque> {
        let lengths = || self.needs.iter().flat_map(|need| &need.paths).map(String::len);
        if lengths().any(|length| length > PATH_BYTES) {
            Some(Opaque::LongPath(PATH_BYTES >> 10))
        } else if lengths().count() > most_paths(command) {
            Some(Opaque::ManyPaths(most_paths(command)))
        } else if lengths().sum::<usize>() > ALL_PATH_BYTES {
            Some(Opaque::LongPaths(ALL_PATH_BYTES >> 10))
        } else {
            None
        }
    }

    /// Past a limit the call counts as opaque, and keeps only the paths that fit.
    pub fn within_limits(mut self, command: &str) -> Self {
        let Some(excess) = self.excess(command) else { return self };
        self.opaque = Some(excess);
        let (mut count, mut bytes) = (0, 0);
        for need in &mut self.needs {
            let before = need.paths.len();
            need.paths.retain(|path| path.len() <= PATH_BYTES);
            need.paths.retain(|path| {
                (count, bytes) = (count + 1, bytes + path.len());
                count <= most_paths(command) && bytes <= ALL_PATH_BYTES
            });
            need.unknown_paths |= need.paths.len() < before;
        }
        // A patch has a need for each of its files.
        self.needs.dedup();
        self
    }
}

fn most_paths(command: &str) -> usize {
    MOST_PATHS.min(ALL_COMMAND_BYTES / command.len().max(1))
}
