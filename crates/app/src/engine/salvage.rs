//! Putting on branches what was written in a tree and never taken back.

use std::path::PathBuf;
use std::sync::Arc;

use munjigi_durable::Durability;
use munjigi_protocol::{Commit, Hash, Note, RunId, StepKey};
use munjigi_worker::{HandedOver, Worker};

use super::RunRepo;
use super::work::Link;
use crate::{Engine, Error};

/// The files of a turn that was cut short, or of a tree that the person has open.
pub(crate) struct Salvaged {
    /// The key of the step that would have taken them, as it is shown.
    pub(crate) step: String,
    pub(crate) dir: PathBuf,
    pub(crate) commit: Commit,
    pub(crate) changed: Vec<String>,
}

impl Engine<'_> {
    pub(super) fn salvage(&self) -> Result<(), Error> {
        for repo in self.repos_with_trees()? {
            for tree in self.unfinished_trees(&repo) {
                self.commit_files(&repo, &tree)?;
            }
        }
        Ok(())
    }

    /// As `salvage`, for trees whose steps will never be taken again. Whatever is written there
    /// later goes to a branch of its own, and so cannot undo newer work.
    pub(crate) fn salvage_for_good(&self) -> Result<Vec<Salvaged>, Error> {
        let mut all = Vec::new();
        for repo in self.repos_with_trees()? {
            for mut tree in self.unfinished_trees(&repo) {
                let commit = self.commit_files(&repo, &tree)?;
                let changes = repo.repository().changes(tree.start(), &commit)?;
                all.push(Salvaged {
                    step: tree.step().0.to_owned(),
                    dir: tree.dir().to_owned(),
                    commit: commit.clone(),
                    changed: changes.into_iter().map(|change| change.path).collect(),
                });
                tree.redirect(commit, late_branch(&self.run.id, &tree))?;
            }
        }
        Ok(all)
    }

    /// As `salvage`, for a run that ends. The person's edits that no gate has offered go to a branch too.
    pub(super) fn salvage_at_end(&self) -> Result<(), Error> {
        self.salvage()?;
        for repo in self.repos_with_trees()? {
            self.release_taken_trees(&repo)?;
            for tree in repo.worker.handed_over().iter().filter(|tree| tree.is_released()) {
                let branch = repo.worker.keep_edits(tree)?;
                if let Some(branch) = branch.filter(|_| self.summary().ending.is_none()) {
                    let key = StepKey::new("late").join(&branch);
                    self.note_once(Durability::Synced, key, Note::LateEdits { branch })?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn release_taken_trees(&self, repo: &RunRepo) -> Result<(), Error> {
        let taken = |step: (&str, &Hash)| self.journal.borrow().taken_back(step).flatten();
        release_taken_trees(&self.run.id, &repo.worker, &taken)
    }

    fn repos_with_trees(&self) -> Result<Vec<Arc<RunRepo>>, Error> {
        let names = self.repo_names().filter(|name| self.run.trees_in(*name).exists());
        names.map(|name| self.repo(name)).collect()
    }

    fn unfinished_trees(&self, repo: &RunRepo) -> Vec<HandedOver> {
        let mut trees = repo.worker.handed_over();
        trees.retain(|tree| {
            !tree.is_released() && self.journal.borrow().taken_back(tree.step()).is_none()
        });
        trees
    }

    fn commit_files(&self, repo: &Arc<RunRepo>, tree: &HandedOver) -> Result<Commit, Error> {
        Ok(repo.worker.salvage(tree, &self.terms(repo), &Link::unattended(repo))?)
    }
}

/// An editor may still be open when the person says that they are done. Once the log has the commit
/// that a step has `taken` from their tree, whatever they save there is a new edit.
pub(crate) fn release_taken_trees(
    run: &RunId,
    worker: &Worker,
    taken: &dyn Fn((&str, &Hash)) -> Option<Commit>,
) -> Result<(), Error> {
    for mut tree in worker.handed_over().into_iter().filter(|tree| !tree.is_released()) {
        if let Some(commit) = taken(tree.step()) {
            tree.redirect(commit, late_branch(run, &tree))?;
        }
    }
    Ok(())
}

fn late_branch(run: &RunId, tree: &HandedOver) -> String {
    format!("munjigi/{run}/{}", tree.step().0.replace('/', "-"))
}
