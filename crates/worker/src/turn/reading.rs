//! The trees of roles whose files are not kept: those that only read, and those that try things.

use std::thread::{self, JoinHandle};

use munjigi_protocol::{Commit, ObjectId, SliceId};

use crate::files::save;
use crate::tree::{Ignored, Tree};
use crate::warm::Kind;
use crate::workspace::lease::Lease;
use crate::{Error, Execution};

/// A reviewer's tree that is being made ready on another thread.
pub(crate) struct TreeInPreparation<'a> {
    execution: &'a Execution<'a>,
    lease: Lease<'a>,
    commit: ObjectId,
    reset: Option<JoinHandle<Result<(), munjigi_git::Error>>>,
}

impl Execution<'_> {
    /// A program finds a conversation again only in the folder that it was held in, so a player
    /// gets the same tree each time where that can be.
    pub(crate) fn lease_for_reading(
        &self,
        slice: Option<&SliceId>,
        player: usize,
    ) -> Result<Lease<'_>, Error> {
        match (slice, player) {
            (Some(slice), _) => self.lease("review", &format!("{slice}/{player}"), Kind::Reader),
            (None, 1) => self.lease("reading", "", Kind::Reader),
            (None, _) => self.lease(&format!("reading-{player}"), "", Kind::Reader),
        }
    }

    /// A reader in a sandbox can have left nothing behind, so its tree needs no cleaning.
    pub(crate) fn make_readable(&self, tree: &Tree, commit: &Commit) -> Result<(), Error> {
        let marker = tree.home.join("was-unconfined");
        let left = if marker.exists() { Ignored::Remove } else { Ignored::Absent };
        tree.reset(commit, left, &[])?;
        if self.terms.was_unconfined {
            save(&marker, &true)?;
        }
        Ok(())
    }

    /// Leases a tree for a role that tries things. Roles that only read never get these trees,
    /// since a reader's tree is not cleaned between turns.
    pub(crate) fn lease_throwaway(
        &self,
        slice: Option<&SliceId>,
        player: usize,
    ) -> Result<Lease<'_>, Error> {
        match slice {
            Some(slice) => self.lease("reviewer", &format!("{slice}/{player}"), Kind::Reviewer),
            None => self.lease("throwaway", "", Kind::Reviewer),
        }
    }

    /// Prepares a tree for a role that may run and change anything, and none of whose files are
    /// kept.
    pub(crate) fn make_throwaway(&self, tree: &Tree, commit: &Commit) -> Result<(), Error> {
        let ready = self.worker.ready_to_read.lock().remove(&tree.home);
        if ready.as_ref() != Some(&commit.id) {
            tree.reset(commit, Ignored::Remove, &self.kept_between_commits()?)?;
        }
        self.copy_extra_files(tree)?;
        if self.setup_version()?.is_some() {
            self.set_up_like_checks(tree, commit)?;
        }
        Ok(())
    }

    /// Starts preparing the reviewer's tree while the check runs, since a slice whose check passes
    /// is reviewed next. This is skipped while other slices work, which might take that tree.
    pub(crate) fn read_ahead(
        &self,
        slice: &SliceId,
        commit: &Commit,
    ) -> Option<TreeInPreparation<'_>> {
        let is_alone = self.terms.is_alone && !self.terms.was_unconfined;
        let lease = is_alone.then(|| self.lease_throwaway(Some(slice), 1))?.ok()?;
        let (tree, wanted) = (lease.tree.clone(), commit.clone());
        if self.worker.ready_to_read.lock().get(&tree.home) == Some(&commit.id) {
            return None;
        }
        let keep = self.kept_between_commits().ok()?;
        self.worker.ready_to_read.lock().remove(&tree.home);
        let reset = Some(thread::spawn(move || tree.reset(&wanted, Ignored::Remove, &keep)));
        Some(TreeInPreparation { execution: self, lease, commit: commit.id.clone(), reset })
    }
}

impl Drop for TreeInPreparation<'_> {
    /// If the reset has failed, the reviewer's turn tries it again and reports that.
    fn drop(&mut self) {
        if let Some(Ok(Ok(()))) = self.reset.take().map(JoinHandle::join) {
            let home = self.lease.tree.home.clone();
            self.execution.worker.ready_to_read.lock().insert(home, self.commit.clone());
        }
    }
}
