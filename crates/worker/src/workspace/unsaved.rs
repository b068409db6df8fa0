//! Whether a tree holds work that is nowhere else.
//!
//! This reads only what lies beside the tree, since its run may be gone or in another repository.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use munjigi_git::{Error, Repository};
use munjigi_protocol::Commit;

use crate::check::surroundings::edited_copies;
use crate::files::load;
use crate::tree::{Purpose, Tree, pattern_for};
use crate::workspace::command_outputs::command_outputs_in;
use crate::workspace::person::IN_USE;
use crate::workspace::{
    ASSIGNMENT, Assignment, GIVEN, HandedOver, NEVER_COMMITTED, SAVING, TAKEN, handed_over,
};

/// The folder of the tree at `home`, if that must not be removed.
pub fn holds_unsaved_work(repository: &Repository, home: &Path) -> Option<PathBuf> {
    let tree = Tree::new(repository, home.to_owned(), Purpose::Agent);
    // A tree that cannot be read is not known to hold nothing.
    holds_unsaved(&tree).unwrap_or(true).then_some(tree.dir)
}

/// What an author has written so far in the turn whose key is shown as `step`, on no branch. `None`
/// if that turn has no tree among `trees`.
pub fn written_so_far(
    repository: &Repository,
    trees: &Path,
    step: &str,
) -> Result<Option<Commit>, Error> {
    let is_it = |it: &HandedOver| it.assignment.key == step && it.tree.is_intact();
    let Some(HandedOver { tree, assignment }) = handed_over(repository, trees).find(is_it) else {
        return Ok(None);
    };
    let mut skip = not_edits(&tree);
    skip.extend(command_outputs_in(trees).entries.iter().map(|path| pattern_for(path)));
    repository.loose_commit(&assignment.start, tree.peek(&skip)?).map(Some)
}

/// Patterns for what munjigi has put in the tree: caches, dependencies and copied files.
pub(super) fn not_edits(tree: &Tree) -> Vec<String> {
    let [never_committed, given]: [Vec<String>; 2] =
        [NEVER_COMMITTED, GIVEN].map(|name| load(&tree.home.join(name)).unwrap_or_default());
    never_committed.into_iter().chain(given.iter().map(|path| pattern_for(path))).collect()
}

fn holds_unsaved(tree: &Tree) -> Result<bool, Error> {
    let beside = |name| tree.home.join(name);
    let is_locked = |file: File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if File::open(beside(IN_USE)).is_ok_and(is_locked) {
        return Ok(true);
    }
    if !tree.is_intact() || !beside(ASSIGNMENT).exists() {
        return Ok(false);
    }
    if beside(SAVING).exists() {
        return Ok(true);
    }
    // A finished turn's work is on its branch, and the files that it left out have been reported.
    if beside(TAKEN).exists() {
        return Ok(false);
    }
    let is_for_person = load::<Assignment>(&beside(ASSIGNMENT)).is_none_or(|it| it.is_for_person);
    let command_outputs = command_outputs_in(tree.home.parent().unwrap_or(&tree.home));
    let mut skip = not_edits(tree);
    if !tree.left_out(&skip, &[], &command_outputs)?.is_empty() {
        return Ok(true);
    }
    if !is_for_person {
        skip.extend(command_outputs.entries.iter().map(|path| pattern_for(path)));
    }
    let has_own = is_for_person && (tree.has_own_refs() || !edited_copies(tree).is_empty());
    Ok(has_own || tree.has_edits(&skip)?)
}
