//! Which slices may work now. Every change here is made right after a step, so replay makes the same.

use munjigi_model::{RepoPath, SliceId, StepKey};

use crate::run::Run;
use crate::{Halt, Steps};

/// Empty unless slices are running side by side.
#[derive(Default)]
pub(crate) struct Board {
    entries: Vec<Entry>,
    limit: usize,
    /// How many have begun and have neither finished nor halted.
    live: usize,
    is_closed: bool,
    has_failed: bool,
}

pub(super) struct Entry {
    pub(super) id: SliceId,
    /// The entries that must have finished first.
    pub(super) needs: Vec<usize>,
    pub(super) paths: Vec<RepoPath>,
    pub(super) place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Queued,
    Working,
    /// It waits for the person, and meanwhile holds neither a place nor its files.
    Aside,
    /// Queued once more.
    Back,
    Finished,
}

/// A slice's position on the board.
#[derive(Clone, Copy)]
pub(crate) struct Seat(pub(super) usize);

impl Board {
    pub(super) fn new(entries: Vec<Entry>, limit: usize) -> Self {
        let mut board = Self { entries, limit, ..Self::default() };
        board.admit();
        board
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.limit > 1 && self.entries.len() > 1
    }

    pub(crate) fn close(&mut self) {
        self.is_closed = true;
    }

    /// For the slice whose step this is, if it is at work.
    pub(crate) fn step_aside(&mut self, key: &StepKey) -> Option<Seat> {
        let id = key.slice()?;
        let index = self
            .entries
            .iter()
            .position(|entry| entry.id == id && entry.place == Place::Working)?;
        self.put(Seat(index), Place::Aside);
        Some(Seat(index))
    }

    /// Says whether the slice must now make way for another that holds one of them.
    pub(super) fn add_paths(&mut self, id: &SliceId, paths: &[RepoPath]) -> bool {
        let Some(index) = self.entries.iter().position(|entry| entry.id == *id) else {
            return false;
        };
        self.entries[index].paths.extend_from_slice(paths);
        let mut others =
            self.entries.iter().filter(|it| it.place == Place::Working && it.id != *id);
        others.any(|other| clash(other, &self.entries[index]))
    }

    pub(super) fn finish(&mut self, seat: Seat) {
        self.live -= 1;
        self.put(seat, Place::Finished);
    }

    /// A halt is in no log, so it frees nothing.
    pub(super) fn halt(&mut self, halt: &Halt) {
        self.live -= 1;
        self.has_failed |= !matches!(halt, Halt::Waiting | Halt::Recalled);
    }

    fn put(&mut self, seat: Seat, place: Place) {
        self.entries[seat.0].place = place;
        self.admit();
    }

    fn admit(&mut self) {
        let all = 0..self.entries.len();
        let mut working: Vec<_> =
            all.clone().filter(|&at| self.entries[at].place == Place::Working).collect();
        for index in all {
            if self.is_closed || working.len() >= self.limit {
                return;
            }
            let (entries, entry) = (&self.entries, &self.entries[index]);
            let is_ready = matches!(entry.place, Place::Queued | Place::Back)
                && entry.needs.iter().rev().all(|&need| entries[need].place == Place::Finished)
                && !working.iter().any(|&other| clash(&entries[other], entry));
            if is_ready {
                self.live += 1;
                self.entries[index].place = Place::Working;
                working.push(index);
            }
        }
    }
}

fn clash(one: &Entry, other: &Entry) -> bool {
    one.paths.iter().any(|own| other.paths.iter().any(|path| path.overlaps(own)))
}

impl<S: Steps> Run<'_, S> {
    /// Returns when it is the slice's turn. It halts if that can no longer come.
    pub(super) async fn take_seat(&self, seat: Seat, key: StepKey) -> Result<(), Halt> {
        let is_admitted = |board: &Board| board.entries[seat.0].place == Place::Working;
        let is_decided = |board: &Board| is_admitted(board) || board.live == 0 || board.has_failed;
        self.steps.until(|| is_decided(&self.board.borrow())).await;
        if !is_admitted(&self.board.borrow()) || self.board.borrow().has_failed {
            // Whoever catches the halt takes it off the count again.
            self.board.borrow_mut().live += 1;
            return self.heed_recall().and(Err(Halt::Waiting));
        }
        self.steps.now(key).await?;
        self.heed_recall()
    }

    /// After `step_aside`.
    pub(crate) async fn come_back(&self, seat: Option<Seat>, key: StepKey) -> Result<(), Halt> {
        let Some(seat) = seat else { return Ok(()) };
        self.board.borrow_mut().live -= 1;
        self.board.borrow_mut().put(seat, Place::Back);
        self.take_seat(seat, key).await
    }
}
