//! Keeping the warm trees within their bound, and deleting what has been discarded.

use std::cmp::Reverse;
use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::{IDLE, Idle, WarmTrees, holder_of};
use crate::Error;
use crate::files::{entries, load, remove, save};

/// Idle trees may take one part in this many of their disk.
const DISK_SHARE: u64 = 10;
const LONGEST_IDLE: Duration = Duration::from_hours(14 * 24);

/// The warm trees that a sweep has removed.
#[derive(Default)]
pub struct Freed {
    pub trees: usize,
    pub bytes: u64,
    /// The most that idle trees may take.
    pub limit: u64,
}

impl WarmTrees {
    /// Removes the idle trees that are too old or do not fit, and keeps those that were used last.
    pub fn sweep(&self) -> Result<Freed, Error> {
        self.sweep_keeping(true).map_err(Error::at(&self.folder))
    }

    /// Removes every idle tree.
    pub fn free(&self) -> Result<Freed, Error> {
        self.sweep_keeping(false).map_err(Error::at(&self.folder))
    }

    fn sweep_keeping(&self, keeps_any: bool) -> io::Result<Freed> {
        let mut freed = Freed { limit: self.limit(0), ..Freed::default() };
        let Ok(sweeping) = File::create(self.bin.with_file_name(".sweeping")) else {
            return Ok(freed);
        };
        sweeping.lock()?;
        if self.folder.exists() {
            let mut idle = self.measured()?;
            idle.sort_by_key(|(_, idle)| Reverse(idle.since));
            freed.limit = self.limit(idle.iter().filter_map(|(_, it)| it.bytes).sum());
            let mut room = if keeps_any { freed.limit } else { 0 };
            let _lock = self.lock()?;
            for (home, idle) in idle {
                let bytes = idle.bytes.unwrap_or_default();
                if bytes <= room && !idle.since.elapsed().is_ok_and(|it| it > LONGEST_IDLE) {
                    room -= bytes;
                } else if load(&home.join(IDLE)) == Some(idle) {
                    self.discard(&home)?;
                    (freed.trees, freed.bytes) = (freed.trees + 1, freed.bytes + bytes);
                }
            }
            let is_lost = |home: &PathBuf| {
                load::<Idle>(&home.join(IDLE)).is_none() && holder_of(home).is_none()
            };
            self.homes().filter(is_lost).try_for_each(|home| self.discard(&home))?;
            entries(&self.folder).for_each(|checkout| drop(fs::remove_dir(checkout)));
        }
        // What cannot be deleted must not keep the rest from going.
        Vec::from_iter(entries(&self.bin).map(|path| remove(&path)))
            .into_iter()
            .collect::<io::Result<()>>()?;
        Ok(freed)
    }

    fn homes(&self) -> impl Iterator<Item = PathBuf> {
        entries(&self.folder).flat_map(|checkout| entries(&checkout))
    }

    /// The idle trees, each with its size.
    fn measured(&self) -> io::Result<Vec<(PathBuf, Idle)>> {
        let mut all = Vec::new();
        for home in self.homes() {
            let file = home.join(IDLE);
            let Some(idle) = load::<Idle>(&file) else { continue };
            let bytes = idle.bytes.or_else(|| Some(size_of(&home)));
            let measured = Idle { bytes, ..idle };
            let _lock = self.lock()?;
            // A run may have taken the tree while it was measured.
            if idle != measured && load(&file) == Some(idle) {
                save(&file, &measured).map_err(io::Error::other)?;
            }
            all.push((home, measured));
        }
        Ok(all)
    }

    /// A share of the disk. On a disk that is nearly full, the trees, which now take `taken` bytes,
    /// also leave as much free as they take.
    fn limit(&self, taken: u64) -> u64 {
        let disk = self.folder.ancestors().find_map(|folder| rustix::fs::statvfs(folder).ok());
        disk.map_or(0, |disk| {
            let [all, free] =
                [disk.f_blocks, disk.f_bavail].map(|it| it.saturating_mul(disk.f_frsize));
            (all / DISK_SHARE).min(free.saturating_add(taken) / 2)
        })
    }
}

fn size_of(folder: &Path) -> u64 {
    let size = |it: Metadata| {
        it.len().max(it.blocks() * 512) / if it.is_file() { it.nlink().max(1) } else { 1 }
    };
    WalkDir::new(folder).into_iter().filter_map(|it| it.ok()?.metadata().ok()).map(size).sum()
}
