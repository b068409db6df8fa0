//! The tree of a role that writes: handing it over, and taking back what was written.

use std::fs;
use std::path::Path;

use munjigi_flow::Halt;
use munjigi_model::{Commit, Hash, RepoPath, StepKey, TurnResult};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::store::names_in;
use crate::tree::{Ignored, Tree};
use crate::{Engine, Error};

const ASSIGNMENT: &str = "assignment.json";
const SETUP_PRODUCTS: &str = "setup-products.json";

/// The turn that a tree was last handed over for. Kept beside the tree, to outlast a crash.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Assignment {
    pub(super) key: StepKey,
    pub(super) digest: Hash,
    pub(super) start: Commit,
    pub(super) branch: String,
    pub(super) declared: Vec<RepoPath>,
}

impl Engine<'_> {
    /// A turn that was cut short finds the tree as it left it.
    pub(super) fn hand_over(&self, tree: &Tree, assignment: &Assignment) -> Result<(), Halt> {
        let marker = tree.home.join(ASSIGNMENT);
        if tree.is_intact() && load::<Assignment>(&marker).as_ref() == Some(assignment) {
            return Ok(());
        }
        let products = tree.home.join(SETUP_PRODUCTS);
        let is_set_up = tree.is_intact() && products.exists();
        let reset = || tree.reset(&assignment.start.id, Ignored::Keep, &self.not_its_work(tree));
        if let Some(setup) = self.job.config.project.setup.as_ref().filter(|_| !is_set_up) {
            reset()?;
            self.host.frontend.doing("setting up its tree");
            // A failure may come from the very work that the role is here to mend.
            let passed = self.shell(setup, tree)?.exit.passed();
            if passed {
                save(&products, &tree.untracked()?)?;
            }
        }
        reset()?;
        Ok(save(&marker, assignment)?)
    }

    /// Commits the tree's files. Also gives the nested repositories, which a commit cannot hold.
    pub(super) fn take_back(
        &self,
        tree: &Tree,
        assignment: &Assignment,
    ) -> Result<(Commit, Vec<String>), Error> {
        let Assignment { key, start, branch, declared, .. } = assignment;
        if !tree.is_intact() {
            return Ok((start.clone(), Vec::new()));
        }
        let snapshot = tree.snapshot(&self.not_its_work(tree), declared)?;
        let commit = self.repository().record(start, snapshot.tree, key.as_str(), branch)?;
        Ok((commit, snapshot.nested))
    }

    /// Puts what unfinished turns have written on their branches.
    pub(crate) fn salvage(&self) -> Result<(), Error> {
        for name in names_in(&self.run.trees)? {
            let tree = self.tree(&name);
            let Some(assignment) = load::<Assignment>(&tree.home.join(ASSIGNMENT)) else {
                continue;
            };
            let result =
                self.journal.borrow().result::<TurnResult>(&assignment.key, &assignment.digest);
            if result.is_none() {
                self.take_back(&tree, &assignment)?;
            }
        }
        Ok(())
    }

    /// Patterns for the caches, and for what the set-up command made.
    fn not_its_work(&self, tree: &Tree) -> Vec<String> {
        let products = load(&tree.home.join(SETUP_PRODUCTS)).unwrap_or_default();
        [self.job.config.project.caches.clone(), products].concat()
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn save(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    let save = || fs::write(path, serde_json::to_vec(value)?);
    save().map_err(Error::at(path))
}
