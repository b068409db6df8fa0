//! Runs that land on one branch take turns.
//!
//! A run takes the turn when it tries to land. If the branch has moved, it keeps the turn while it
//! proves its change on the new tip, so no other run can move the branch under it again. The turn is
//! a lock on a file, which the system frees when a process dies. Replay does not restore it, and
//! need not, since landing itself refuses a branch that has moved.

use std::fs::{self, File, TryLockError};

use munjigi_durable::Durability;
use munjigi_flow::Halt;
use munjigi_protocol::{Hash, Note, StepKey};

use super::driver::TICK;
use super::{Driver, RunRepo};
use crate::Error;

impl Driver<'_> {
    /// Returns once it is this run's turn to land in `repo`.
    pub(super) async fn take_landing_turn(
        &self,
        repo: &RunRepo,
        key: &StepKey,
    ) -> Result<(), Halt> {
        if self.landing_turn.borrow().is_some() {
            return Ok(());
        }
        let (branch, folder) =
            (&repo.job.branch, repo.repository().common_dir.join("munjigi/turns"));
        let path = folder.join(Hash::of(branch).short());
        let file = fs::create_dir_all(&folder).and_then(|()| File::create(&path));
        let file = file.map_err(Error::at(&path))?;
        while let Err(refusal) = file.try_lock() {
            if let TryLockError::Error(error) = refusal {
                return Err(Error::at(&path)(error).into());
            }
            let note = Note::AwaitsTurn { branch: branch.clone() };
            self.engine.note_once(Durability::Deferred, key.join("turn"), note)?;
            self.replay.scheduler.sleep(TICK).await;
            self.engine.heed_person()?;
        }
        self.landing_turn.replace(Some(file));
        Ok(())
    }

    /// For a run that has landed, or is about to wait for the person or for an agent's quota.
    pub(super) fn give_up_landing_turn(&self) {
        self.landing_turn.take();
    }
}
