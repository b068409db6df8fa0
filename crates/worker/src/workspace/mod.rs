//! The tree of a role that writes: handing it over, and taking back what was written.

pub(crate) mod command_outputs;
pub(crate) mod lease;
pub(crate) mod person;
pub(crate) mod unsaved;

use std::path::Path;

use munjigi_git::{Repository, side_by_side};
use munjigi_protocol::{Commit, Hash, RepoPath};
use serde::{Deserialize, Serialize};

use crate::files::{entries, load, remove, save};
use crate::tree::{Ignored, Purpose, Tree, pattern_for};
use crate::{Caller, Error, Execution, Terms, Worker};

pub(crate) const ASSIGNMENT: &str = "assignment.json";
/// Holds the commit that the tree's files were last seen to be, until it is handed over again.
pub(crate) const TAKEN: &str = "taken.json";
/// What was untracked in the person's tree when they got it. All else there is their work.
pub(crate) const GIVEN: &str = "given.json";
/// The patterns of [`Execution::never_committed`], for whoever judges the tree without its run.
pub(crate) const NEVER_COMMITTED: &str = "never-committed.json";
/// A marker file that exists while the tree's index may hold edits that no branch has yet.
pub(crate) const SAVING: &str = "saving";
const SET_UP: &str = "set-up";
/// All that is known about one run's use of a tree, and must not reach the next run.
pub(crate) const HAND_OVER_FILES: [&str; 5] = [ASSIGNMENT, TAKEN, NEVER_COMMITTED, SAVING, SET_UP];

/// A tree's files as a commit, and the paths that a commit cannot hold.
type Taken = (Commit, Vec<String>);

/// The turn that a tree was last handed over for. Kept beside the tree, to outlast a crash.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    /// The step that takes the work back, as its key is shown.
    pub(crate) key: String,
    pub(crate) digest: Hash,
    pub(crate) start: Commit,
    pub(crate) branch: String,
    pub(crate) declared: Vec<RepoPath>,
    pub(crate) is_for_person: bool,
    /// No step will take the tree back. What differs from `start` there is the person's own, and is
    /// offered to them at the land gate.
    #[serde(default)]
    pub(crate) is_released: bool,
}

impl Assignment {
    /// A crash must leave one or the other whole, since a tree without an assignment is reset.
    fn replace_that_of(&self, tree: &Tree) -> Result<(), Error> {
        let marker = tree.home.join(ASSIGNMENT);
        let new = marker.with_added_extension("new");
        save(&new, self)?;
        std::fs::rename(new, &marker).map_err(Error::at(&marker))
    }
}

/// A tree that a role or the person has been given to write in.
pub struct HandedOver {
    tree: Tree,
    assignment: Assignment,
}

impl HandedOver {
    /// The key, as it is shown, of the step that takes the work back, and the digest of its request.
    pub fn step(&self) -> (&str, &Hash) {
        (&self.assignment.key, &self.assignment.digest)
    }

    pub fn dir(&self) -> &Path {
        &self.tree.dir
    }

    /// The commit that the tree's files were when it was handed over.
    pub fn start(&self) -> &Commit {
        &self.assignment.start
    }

    /// From now on, whatever differs from `start` is committed on `branch`.
    pub fn redirect(&mut self, start: Commit, branch: String) -> Result<(), Error> {
        let marker = self.tree.home.join(ASSIGNMENT);
        let _one_at_a_time =
            self.assignment.is_for_person.then(|| person::lock(&self.tree)).transpose()?;
        // A `try` in another process may have done this already, and moved the tree on.
        if load(&marker).as_ref() == Some(&self.assignment) {
            let is_released = self.assignment.is_for_person;
            self.assignment = Assignment { start, branch, is_released, ..self.assignment.clone() };
            self.assignment.replace_that_of(&self.tree)?;
        }
        Ok(())
    }

    /// Whether it is the person's, and no step will take it back.
    pub fn is_released(&self) -> bool {
        self.assignment.is_released
    }
}

fn handed_over(repository: &Repository, trees: &Path) -> impl Iterator<Item = HandedOver> {
    entries(trees).filter_map(|home| {
        let assignment = load(&home.join(ASSIGNMENT))?;
        Some(HandedOver { tree: Tree::new(repository, home, Purpose::Agent), assignment })
    })
}

impl Assignment {
    pub(crate) fn has_begun_in(&self, tree: &Tree) -> bool {
        tree.is_intact() && load::<Self>(&tree.home.join(ASSIGNMENT)).as_ref() == Some(self)
    }
}

impl Worker {
    pub fn handed_over(&self) -> Vec<HandedOver> {
        handed_over(&self.repository, &self.trees).collect()
    }

    /// Commits the files of a tree whose step has not taken them.
    pub fn salvage(
        &self,
        HandedOver { tree, assignment }: &HandedOver,
        terms: &Terms,
        caller: &dyn Caller,
    ) -> Result<Commit, Error> {
        Execution::new(self, terms, caller).take_back(tree, assignment)
    }
}

impl Execution<'_> {
    /// A turn that was cut short finds the tree as it left it.
    pub(crate) fn hand_over(&self, tree: &Tree, assignment: &Assignment) -> Result<(), Error> {
        let marker = tree.home.join(ASSIGNMENT);
        let taken = tree.home.join(TAKEN);
        let is_ready =
            tree.is_intact() && load::<Commit>(&taken).as_ref() == Some(&assignment.start);
        remove(&taken).map_err(Error::at(&taken))?;
        if assignment.has_begun_in(tree) {
            return Ok(());
        }
        if tree.is_intact() && tree.purpose == Purpose::Agent && !marker.exists() {
            // The ignored files of an earlier run's writer would pass for this one's.
            tree.reset(&assignment.start, Ignored::Remove, &self.kept_between_commits()?)?;
        }
        let set_up = tree.home.join(SET_UP);
        let version = self.setup_version()?;
        let is_set_up =
            version.is_none() || (tree.is_intact() && load(&set_up) == Some(version.clone()));
        let reset = |is_ready| {
            match is_ready {
                true => tree.write_clone(&assignment.start.id)?,
                false => {
                    tree.reset(&assignment.start, Ignored::Keep, &self.not_work(assignment)?)?
                }
            }
            self.copy_extra_files(tree)
        };
        if !is_set_up {
            reset(false)?;
            // A failure may come from the very work that the role is here to mend.
            if self.set_up_like_checks(tree, &assignment.start)? {
                self.note_command_outputs(tree, &tree.untracked()?)?;
                save(&set_up, &version)?;
            }
        }
        reset(is_ready && is_set_up)?;
        if assignment.is_for_person {
            save(&tree.home.join(GIVEN), &tree.untracked()?)?;
        }
        save(&tree.home.join(NEVER_COMMITTED), &self.never_committed()?)?;
        Ok(save(&marker, assignment)?)
    }

    /// Commits the tree's files.
    fn take_back(&self, tree: &Tree, assignment: &Assignment) -> Result<Commit, Error> {
        Ok(self.take_back_and(tree, assignment, || ())?.0.0)
    }

    /// `meanwhile` is called once the tree's index has its files, while git makes the commit.
    pub(crate) fn take_back_and<T>(
        &self,
        tree: &Tree,
        assignment: &Assignment,
        meanwhile: impl FnOnce() -> T,
    ) -> Result<(Taken, T), Error> {
        let Assignment { key, start, branch, declared, .. } = assignment;
        if !tree.is_intact() {
            return Ok(((start.clone(), Vec::new()), meanwhile()));
        }
        let copied = &self.config().project.copy;
        let declared = Vec::from_iter(declared.iter().filter(|it| !copied.contains(it)).cloned());
        let skip = if assignment.is_for_person {
            let given: Vec<String> = load(&tree.home.join(GIVEN)).unwrap_or_default();
            let given = given.iter().map(|path| pattern_for(path));
            self.never_committed()?.into_iter().chain(given).collect()
        } else {
            self.not_work(assignment)?
        };
        let saving = tree.home.join(SAVING);
        save(&saving, key)?;
        let unstorable = tree.stage(&skip, &declared)?;
        let record = || self.repository().record_with(start, || tree.staged_tree(), key, branch);
        let (commit, other) = side_by_side(record, meanwhile);
        let commit = commit?;
        remove(&saving).map_err(Error::at(&saving))?;
        Ok(((commit, unstorable), other))
    }

    /// Patterns for the caches and the outputs of commands, less those that the role is meant to write.
    fn not_work(&self, assignment: &Assignment) -> Result<Vec<String>, Error> {
        let command_outputs = self.worker.command_outputs().entries;
        let is_declared = |path: RepoPath| assignment.declared.iter().any(|it| it.overlaps(&path));
        let outputs =
            command_outputs.iter().filter(|it| !RepoPath::parse(it).is_ok_and(is_declared));
        Ok(self.never_committed()?.into_iter().chain(outputs.map(|it| pattern_for(it))).collect())
    }

    /// Patterns for the caches, the dependency folders and the copied files.
    pub(crate) fn never_committed(&self) -> Result<Vec<String>, Error> {
        let project = &self.config().project;
        let copied = project.copy.iter().map(|file| pattern_for(file.as_str()));
        let caches = self.terms.first_config.project.caches.iter().cloned();
        Ok(caches.chain(self.dependency_patterns()?).chain(copied).collect())
    }
}
