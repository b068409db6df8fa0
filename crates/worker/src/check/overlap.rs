//! Knowing whether a check ran beside another or beside an agent, and letting one run alone.

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

#[derive(Default)]
pub(crate) struct RunningChecks {
    /// Shared by the checks that run side by side. One that waits to be alone holds new ones back.
    running: RwLock<()>,
    started: AtomicU64,
}

/// A running check, which can tell afterwards whether another ran beside it.
pub(crate) struct Slot<'a> {
    all: &'a RunningChecks,
    /// How many checks had started with this one, if it started with no other running.
    alone_since: Option<u64>,
    _share: RwLockReadGuard<'a, ()>,
}

impl RunningChecks {
    pub(crate) fn join(&self) -> Slot<'_> {
        let count = || self.started.fetch_add(1, Ordering::SeqCst) + 1;
        if let Some(alone) = self.running.try_write() {
            let alone_since = Some(count());
            return Slot { all: self, alone_since, _share: RwLockWriteGuard::downgrade(alone) };
        }
        let share = self.running.read();
        count();
        Slot { all: self, alone_since: None, _share: share }
    }

    /// Waits for the running checks to end, and holds new ones back.
    pub(crate) fn reserve(&self) -> RwLockWriteGuard<'_, ()> {
        self.running.write()
    }
}

impl Slot<'_> {
    pub(crate) fn was_alone(&self) -> bool {
        self.alone_since == Some(self.all.started.load(Ordering::SeqCst))
    }
}

/// Counts the turns of agents that may run commands.
#[derive(Default)]
pub(crate) struct RunningTurns {
    started: AtomicU64,
    ended: AtomicU64,
}

impl RunningTurns {
    pub(crate) fn count<T>(&self, turn: impl FnOnce() -> T) -> T {
        self.started.fetch_add(1, Ordering::SeqCst);
        let result = turn();
        self.ended.fetch_add(1, Ordering::SeqCst);
        result
    }

    /// How many turns there have been, or `None` while one is running.
    pub(crate) fn past(&self) -> Option<u64> {
        let ended = self.ended.load(Ordering::SeqCst);
        (self.started.load(Ordering::SeqCst) == ended).then_some(ended)
    }
}
