//! Putting on branches what was written in a tree and never taken back.

use std::path::PathBuf;
use std::sync::Arc;

use munjigi_durable::Durability;
use munjigi_protocol::{Commit, Note, StepKey};
use munjigi_worker::HandedOver;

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
            self.keep_late_edits(&repo)?;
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
                tree.redirect(commit, self.late_branch(&tree))?;
            }
        }
        Ok(all)
    }

    /// An editor may still be open when the person says that they are done.
    pub(super) fn keep_late_edits(&self, repo: &Arc<RunRepo>) -> Result<(), Error> {
        for mut tree in repo.worker.handed_over() {
            let Some(Some(taken)) = self.journal.borrow().taken_back(tree.step()) else { continue };
            let branch = self.late_branch(&tree);
            tree.redirect(taken.clone(), branch.clone())?;
            if self.commit_files(repo, &tree)? != taken && self.summary().ending.is_none() {
                let key = StepKey::new("late").join(tree.step().0);
                self.note_once(Durability::Synced, key, Note::LateEdits { branch })?;
            }
        }
        Ok(())
    }

    fn repos_with_trees(&self) -> Result<Vec<Arc<RunRepo>>, Error> {
        let names = self.repo_names().filter(|name| self.trees_of(*name).exists());
        names.map(|name| self.repo(name)).collect()
    }

    fn unfinished_trees(&self, repo: &RunRepo) -> Vec<HandedOver> {
        let mut trees = repo.worker.handed_over();
        trees.retain(|tree| self.journal.borrow().taken_back(tree.step()).is_none());
        trees
    }

    fn commit_files(&self, repo: &Arc<RunRepo>, tree: &HandedOver) -> Result<Commit, Error> {
        Ok(repo.worker.salvage(tree, &self.terms(repo), &Link::unattended(repo))?)
    }

    fn late_branch(&self, tree: &HandedOver) -> String {
        format!("munjigi/{}/{}", self.run.id, tree.step().0.replace('/', "-"))
    }
}
