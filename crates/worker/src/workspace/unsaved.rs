//! Whether a tree holds work that is nowhere else.
//!
//! This reads only what lies beside the tree, since its run may be gone or in another repository.

use std::path::{Path, PathBuf};

use munjigi_git::{Error, Repository};

use crate::files::load;
use crate::tree::{Purpose, Tree, pattern_for};
use crate::workspace::command_outputs::command_outputs_in;
use crate::workspace::{ASSIGNMENT, Assignment, GIVEN, NEVER_COMMITTED, SAVING, TAKEN};

/// The folder of the tree at `home`, if that must not be removed.
pub fn holds_unsaved_work(repository: &Repository, home: &Path) -> Option<PathBuf> {
    let tree = Tree::new(repository, home.to_owned(), Purpose::Agent);
    // A tree that cannot be read is not known to hold nothing.
    holds_unsaved(&tree).unwrap_or(true).then_some(tree.dir)
}

fn holds_unsaved(tree: &Tree) -> Result<bool, Error> {
    let beside = |name| tree.home.join(name);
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
    let given: Vec<String> = load(&beside(GIVEN)).unwrap_or_default();
    let mut skip: Vec<String> = load(&beside(NEVER_COMMITTED)).unwrap_or_default();
    skip.extend(given.iter().map(|path| pattern_for(path)));
    if !tree.left_out(&skip, &[], &command_outputs)?.is_empty() {
        return Ok(true);
    }
    if !is_for_person {
        skip.extend(command_outputs.entries.iter().map(|path| pattern_for(path)));
    }
    tree.has_edits(&skip)
}
