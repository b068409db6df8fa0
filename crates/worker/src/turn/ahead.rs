//! Copying the dependencies into the trees that will be needed next, while something else is under way.
//!
//! A failure is ignored here. The step that needs the tree tries again, and reports it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use munjigi_protocol::{Commit, SliceId};

use crate::tree::{Ignored, Tree};
use crate::warm::Kind;
use crate::{Error, Execution};

/// Which trees have been made ahead. Each is made once.
#[derive(Default)]
pub(crate) struct MadeAhead {
    writer: AtomicBool,
    reviewer: AtomicBool,
}

impl Execution<'_> {
    /// Does `work`, and meanwhile readies the tree that the run's first writer will take.
    pub(crate) fn with_writer_ahead<T>(&self, base: &Commit, work: impl FnOnce() -> T) -> T {
        let prepare = || {
            let name = "next-writer";
            self.copy_ahead(&self.warm_tree(name, Kind::Writer)?, base)?;
            // A writer takes the tree that was given back last.
            self.warm_trees().give_back(self.repository(), &self.trees().join(name))
        };
        self.ahead(&self.worker.made_ahead.writer, prepare, work)
    }

    /// Does `work`, and meanwhile readies the tree for the reviewer of `slice`.
    pub(crate) fn with_reviewer_ahead<T>(
        &self,
        slice: Option<&SliceId>,
        start: &Commit,
        work: impl FnOnce() -> T,
    ) -> T {
        let prepare = || {
            let tree = &self.lease_throwaway(slice, 1)?.tree;
            self.worker.ready_to_read.lock().remove(&tree.home);
            self.copy_ahead(tree, start)
        };
        self.ahead(&self.worker.made_ahead.reviewer, prepare, work)
    }

    fn ahead<T>(
        &self,
        is_made: &AtomicBool,
        prepare: impl FnOnce() -> Result<(), Error> + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        let has_dependencies =
            self.scanned().is_ok_and(|it| !it.project.dependency_folders().is_empty());
        thread::scope(|scope| {
            if has_dependencies
                && !self.terms.is_for_stranger
                && !is_made.swap(true, Ordering::Relaxed)
            {
                scope.spawn(prepare);
            }
            work()
        })
    }

    fn copy_ahead(&self, tree: &Tree, commit: &Commit) -> Result<(), Error> {
        if self.has_fresh_dependencies(tree)? {
            return Ok(());
        }
        let is_new = !tree.is_intact();
        tree.reset(commit, Ignored::Remove, &self.kept_between_commits()?)?;
        // A warm tree is closer to what a set-up command makes than the person's folders are.
        if is_new || !self.needs_set_up_command(tree)? {
            self.copy_dependencies(tree)?;
        }
        Ok(())
    }
}
