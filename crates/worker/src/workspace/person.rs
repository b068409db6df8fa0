//! The person's own tree, which `edit`, `try` and `open` all give them.
//!
//! Their edits are whatever differs there from the commit in its assignment. The tree is only ever
//! moved on to another commit with those edits carried along, so they stay until a step takes them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use munjigi_git::Repository;
use munjigi_protocol::step::{OpenTree, Request, TakeTree};
use munjigi_protocol::{Change, Commit, Edits, Hash, OpenedTree, SliceId, StepKey};

use super::command_outputs::command_outputs_in;
use super::unsaved::not_edits;
use super::{ASSIGNMENT, Assignment, GIVEN, HandedOver, SAVING, SET_UP, handed_over};
use crate::check::surroundings::remove_copied_files;
use crate::child::scratch::SHARED_OUTPUT_VARIABLES;
use crate::execution::Activity;
use crate::files::{load, remove, save};
use crate::tree::{CommandOutputs, Purpose, Tree};
use crate::{Caller, Error, Execution, Terms, Worker};

/// Begins the name of the tree, which the slice's id ends.
const PREFIX: &str = "edit-";
/// Held in shares by the programs that the person runs in the tree, so that it is not removed.
pub(super) const IN_USE: &str = "in-use";
/// Holds the set-up's version, and the files that it last passed on.
const READY: &str = "ready.json";

/// A change to put in the tree of `slice`.
pub struct Showing {
    pub slice: SliceId,
    pub base: Commit,
    pub head: Commit,
}

pub struct ShownTree {
    pub dir: PathBuf,
    /// How the variables of a command there differ from the person's. `None` removes one.
    pub variables: BTreeMap<String, Option<OsString>>,
    pub edits: Option<Edits>,
    /// False if the set-up command has failed there.
    pub is_set_up: bool,
    /// Holds `dir`, and what munjigi knows about it.
    pub home: PathBuf,
    /// The tree is not removed while any process has this open.
    pub in_use: File,
}

impl Worker {
    /// Makes the person's tree ready, with the change as its uncommitted work. This is no step: it
    /// may be done at any time, also while another process drives the run.
    pub fn show(
        &self,
        showing: &Showing,
        terms: &Terms,
        caller: &dyn Caller,
    ) -> Result<ShownTree, Error> {
        Execution::new(self, terms, caller).show(showing)
    }

    /// Commits the edits in a released tree, and gives their branch if there are any.
    pub fn keep_edits(
        &self,
        HandedOver { tree, .. }: &HandedOver,
    ) -> Result<Option<String>, Error> {
        let _one_at_a_time = lock(tree)?;
        let Some(held) = assignment_of(tree) else { return Ok(None) };
        let (edited, branch) = self.commit_edits(tree, &held)?;
        Ok((edited != held.start).then_some(branch))
    }

    /// The branch is named after the files, so that later edits never take the place of these.
    fn commit_edits(&self, tree: &Tree, held: &Assignment) -> Result<(Commit, String), Error> {
        let saving = tree.home.join(SAVING);
        save(&saving, &held.key)?;
        tree.stage(&not_edits(tree), &[])?;
        let files = tree.staged_tree()?;
        let branch = format!("{}-{}", held.branch, files.short());
        let edited = self.repository.record(&held.start, files, "Keep your edits", &branch)?;
        remove(&saving).map_err(Error::at(&saving))?;
        Ok((edited, branch))
    }
}

impl Execution<'_> {
    fn show(&self, Showing { slice, base, head }: &Showing) -> Result<ShownTree, Error> {
        let tree = self.tree_for_person(slice);
        let _one_at_a_time = lock(&tree)?;
        let path = tree.home.join(IN_USE);
        let in_use = File::create(&path).and_then(|file| file.lock_shared().map(|()| file));
        let in_use = in_use.map_err(Error::at(&path))?;
        // While `edit` has the tree open, the run expects it back with the files that it was given.
        let held = match assignment_of(&tree).filter(|held| !held.is_released) {
            Some(open) => open,
            None => {
                let shown = self.assignment_to_show(slice, head);
                let is_new = self.give_to_person(&tree, &shown)?;
                if !is_new {
                    self.set_up_again(&tree, head)?;
                }
                shown
            }
        };
        tree.show_against(&base.id)?;
        let (in_project, failed) = (self.project_tree(&tree)?, Error::at(&tree.home));
        in_project.link_siblings().map_err(&failed)?;
        let environment = in_project.environment(self.dependencies_of(&tree)).map_err(&failed)?;
        let mut variables = environment.variables;
        variables.extend(SHARED_OUTPUT_VARIABLES.map(|name| (name.to_owned(), None)));
        Ok(ShownTree {
            variables,
            edits: self.edits_in(&tree, &held.start)?,
            is_set_up: tree.home.join(READY).exists(),
            dir: tree.dir.clone(),
            home: tree.home.clone(),
            in_use,
        })
    }

    pub(crate) fn find_edits(&self) -> Result<Vec<SliceId>, Error> {
        let mut slices = Vec::new();
        for HandedOver { tree, .. } in
            self.worker.handed_over().iter().filter(|it| it.is_released())
        {
            let _one_at_a_time = lock(tree)?;
            let edit = unasked_edit(self.repository(), tree, &self.worker.command_outputs())?;
            slices.extend(edit.map(|(slice, _)| slice));
        }
        slices.sort();
        Ok(slices)
    }

    pub(crate) fn open_tree(&self, key: &StepKey, open: &OpenTree) -> Result<OpenedTree, Error> {
        let tree = self.tree_for_person(&open.slice);
        let _one_at_a_time = lock(&tree)?;
        let take = TakeTree { opened: open.clone(), dir: tree.dir.clone() };
        let is_new = self.give_to_person(&tree, &assignment_to_edit(key, &take))?;
        let edits = if is_new { None } else { self.edits_in(&tree, &open.start)? };
        Ok(OpenedTree { dir: tree.dir, edits })
    }

    pub(crate) fn take_tree(&self, key: &StepKey, take: &TakeTree) -> Result<Commit, Error> {
        let mut tree = self.tree_for_person(&take.opened.slice);
        let _one_at_a_time = lock(&tree)?;
        // In a copy of the repository that was made while the tree was open, the person has been
        // editing the original's. Its files are then read, and nothing there is changed.
        if take.dir != tree.dir && take.dir.is_dir() {
            let home = self.trees().join("borrowed");
            fs::create_dir_all(&home).map_err(Error::at(&home))?;
            let given: Option<Vec<String>> =
                take.dir.ancestors().nth(2).and_then(|theirs| load(&theirs.join(GIVEN)));
            save(&home.join(GIVEN), &given.unwrap_or_default())?;
            tree =
                Tree::borrowed(self.repository(), take.dir.clone(), home, &take.opened.start.id)?;
        }
        self.take_back(&tree, &assignment_to_edit(key, take))
    }

    /// The person gets a tree of their own, since they will run things there without a sandbox.
    fn tree_for_person(&self, slice: &SliceId) -> Tree {
        self.tree(&format!("{PREFIX}{slice}"), Purpose::Person)
    }

    fn assignment_to_show(&self, slice: &SliceId, head: &Commit) -> Assignment {
        Assignment {
            key: StepKey::of_slice("edit", slice).to_string(),
            digest: Hash::default(),
            start: head.clone(),
            branch: format!("munjigi/{}/{PREFIX}{slice}", self.terms.run),
            declared: Vec::new(),
            is_for_person: true,
            is_released: true,
        }
    }

    /// Says whether the tree had to be made.
    fn give_to_person(&self, tree: &Tree, wanted: &Assignment) -> Result<bool, Error> {
        let Some(held) = assignment_of(tree) else {
            self.hand_over(tree, wanted)?;
            let is_set_up = load::<Hash>(&tree.home.join(SET_UP)) == self.setup_version()?;
            return self.note_set_up(tree, &wanted.start, is_set_up).map(|()| true);
        };
        let mut spent = None;
        if held.start.tree != wanted.start.tree {
            let (edited, branch) = self.worker.commit_edits(tree, &held)?;
            let (files, conflicts) =
                self.repository().carry_edits(&held.start, &edited, &wanted.start)?;
            tree.move_files(&edited.tree, &files, &wanted.start.tree)?;
            // After a conflict, only the branch has the edits as the person made them.
            spent = (edited != held.start && conflicts.is_empty()).then_some(branch);
        }
        if held != *wanted {
            tree.write_clone(&wanted.start.id)?;
            wanted.replace_that_of(tree)?;
        }
        spent.map_or(Ok(()), |branch| self.repository().delete_branches(&[branch], &[]))?;
        self.copy_extra_files(tree).map(|()| false)
    }

    /// A later round may have changed the dependencies, or what the set-up command builds.
    fn set_up_again(&self, tree: &Tree, head: &Commit) -> Result<(), Error> {
        let version = self.setup_version()?;
        if load(&tree.home.join(READY)) == Some((version, head.tree.clone())) {
            return Ok(());
        }
        self.show_activity(&Activity::SettingUp);
        let result = self.set_up_tree(tree, None)?;
        self.note_set_up(tree, head, result.is_none_or(|result| result.exit.passed()))
    }

    fn note_set_up(&self, tree: &Tree, commit: &Commit, has_passed: bool) -> Result<(), Error> {
        let ready = tree.home.join(READY);
        match has_passed {
            true => Ok(save(&ready, &(self.setup_version()?, &commit.tree))?),
            false => remove(&ready).map_err(Error::at(&ready)),
        }
    }

    fn edits_in(&self, tree: &Tree, start: &Commit) -> Result<Option<Edits>, Error> {
        let edited = as_edited(self.repository(), tree, start)?;
        if edited == *start {
            return Ok(None);
        }
        let changes = self.repository().changes(start, &edited)?;
        Ok(Some(Edits {
            conflicts: self.repository().newly_marked(start, &edited)?,
            files: changes.into_iter().map(|change| change.path).collect(),
        }))
    }
}

/// For each of the person's trees among `trees` that has edits which no step has taken: the commit
/// that it was given, and that with the edits. It waits for nobody, and changes nothing there.
pub fn edits_by_person(repository: &Repository, trees: &Path) -> Result<Vec<[Commit; 2]>, Error> {
    let mut edits = Vec::new();
    for HandedOver { tree, .. } in handed_over(repository, trees).filter(HandedOver::is_released) {
        edits.extend(unasked_edit(repository, &tree, &command_outputs_in(trees))?);
    }
    edits.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(edits.into_iter().map(|(_, commits)| commits).collect())
}

fn unasked_edit(
    repository: &Repository,
    tree: &Tree,
    outputs: &CommandOutputs,
) -> Result<Option<(SliceId, [Commit; 2])>, Error> {
    let name = tree.home.file_name().and_then(|name| name.to_str()?.strip_prefix(PREFIX));
    let (Some(slice), Some(held)) = (name, assignment_of(tree)) else { return Ok(None) };
    // Running the tests there is no edit, even if git does not ignore what they leave.
    let is_output = |change: &Change| {
        change.old.is_none()
            && (outputs.entries.contains(&change.path) || outputs.files.contains(&change.path))
    };
    let edited = as_edited(repository, tree, &held.start)?;
    let is_edited = !repository.changes(&held.start, &edited)?.iter().all(is_output);
    Ok(is_edited.then(|| (SliceId::new(slice), [held.start, edited])))
}

fn as_edited(repository: &Repository, tree: &Tree, start: &Commit) -> Result<Commit, Error> {
    Ok(repository.loose_commit(start, tree.peek(&not_edits(tree))?)?)
}

/// Waits until no program of the person's uses the tree at `home`, and takes its copied files out.
pub fn remove_copied_files_after_use(repository: &Repository, home: &Path) -> Result<(), Error> {
    let path = home.join(IN_USE);
    let alone = File::open(&path).and_then(|file| file.lock().map(|()| file));
    let _alone = alone.map_err(Error::at(&path))?;
    remove_copied_files(repository, home, false)
}

/// `key` is that of the step which opens the tree, or of the one which takes it back.
fn assignment_to_edit(key: &StepKey, take: &TakeTree) -> Assignment {
    Assignment {
        key: StepKey { path: vec!["take".to_owned()], ..key.clone() }.to_string(),
        digest: Request::from(take.clone()).digest(),
        start: take.opened.start.clone(),
        branch: take.opened.branch.clone(),
        declared: Vec::new(),
        is_for_person: true,
        is_released: false,
    }
}

/// `None` if the tree is yet to be made.
fn assignment_of(tree: &Tree) -> Option<Assignment> {
    load(&tree.home.join(ASSIGNMENT)).filter(|_| tree.is_intact())
}

/// The run's driver and any number of `try` commands take turns at the tree.
pub(super) fn lock(tree: &Tree) -> Result<File, Error> {
    let take = || {
        fs::create_dir_all(&tree.home)?;
        let file = File::create(tree.home.join("lock"))?;
        file.lock().map(|()| file)
    };
    take().map_err(Error::at(&tree.home))
}
