//! The trees of roles that only read.

use std::thread::{self, JoinHandle};

use munjigi_model::{Commit, ObjectId, SliceId};

use super::lease::Lease;
use crate::tree::{Ignored, Tree};
use crate::{Engine, Error};

/// A reviewer's tree that is being made ready on another thread.
pub(super) struct Ahead<'a> {
    engine: &'a Engine<'a>,
    lease: Lease<'a>,
    commit: ObjectId,
    reset: Option<JoinHandle<Result<(), Error>>>,
}

impl Engine<'_> {
    /// A program finds a conversation again only in the folder that it was held in, so a player
    /// gets the same tree each time where that can be.
    pub(super) fn lease_for_reading(&self, slice: Option<&SliceId>, player: usize) -> Lease<'_> {
        match (slice, player) {
            (Some(slice), _) => self.leases.take("review", &format!("{slice}/{player}")),
            (None, 1) => self.leases.take("reading", ""),
            (None, _) => self.leases.take(&format!("reading-{player}"), ""),
        }
    }

    pub(super) async fn tree_for_reading(
        &self,
        lease: &Lease<'_>,
        commit: &Commit,
    ) -> Result<Tree, Error> {
        let tree = self.tree(&lease.name);
        let ready = self.ready_to_read.borrow_mut().remove(&tree.home);
        if ready.as_ref() != Some(&commit.id) {
            self.reset(&tree, commit, self.left_by_readers(), Vec::new()).await?;
        }
        Ok(tree)
    }

    /// A slice whose check passes is reviewed next, so that tree need not wait for the check.
    /// While other slices work, it might go to one of them instead.
    pub(super) fn read_ahead(&self, slice: &SliceId, commit: &Commit) -> Option<Ahead<'_>> {
        let is_alone = self.summary().under_way.len() == 1 && !self.summary().was_unconfined;
        let lease = is_alone.then(|| self.lease_for_reading(Some(slice), 1))?;
        let (tree, id) = (self.tree(&lease.name), commit.id.clone());
        if self.ready_to_read.borrow().get(&tree.home) == Some(&id) {
            return None;
        }
        self.ready_to_read.borrow_mut().remove(&tree.home);
        let reset = Some(thread::spawn(move || tree.reset(&id, Ignored::Absent, &[])));
        Some(Ahead { engine: self, lease, commit: commit.id.clone(), reset })
    }

    fn left_by_readers(&self) -> Ignored {
        if self.summary().was_unconfined { Ignored::Remove } else { Ignored::Absent }
    }
}

impl Drop for Ahead<'_> {
    /// If the reset has failed, the reviewer's turn tries it again and reports that.
    fn drop(&mut self) {
        if let Some(Ok(Ok(()))) = self.reset.take().map(JoinHandle::join) {
            let home = self.engine.tree(&self.lease.name).home;
            self.engine.ready_to_read.borrow_mut().insert(home, self.commit.clone());
        }
    }
}
