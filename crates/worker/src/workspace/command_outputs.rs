//! Telling an author's files from what the project's own commands leave in a tree.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use munjigi_protocol::{Grants, LeftOut};

use crate::files::{load, save};
use crate::tree::{CommandOutputs, Tree};
use crate::{Error, Execution, Worker};

const ENTRIES: &str = ".leavings.json";
const FILES: &str = ".leavings-within.json";
/// More files than this are named by their folders.
const NAMED_FILES: usize = 20;

/// What commands were seen to leave in the run whose trees are in `trees`.
pub(crate) fn command_outputs_in(trees: &Path) -> CommandOutputs {
    CommandOutputs {
        entries: load(&trees.join(ENTRIES)).unwrap_or_default(),
        files: load(&trees.join(FILES)).unwrap_or_default(),
    }
}

impl Worker {
    pub fn command_outputs(&self) -> CommandOutputs {
        let _one_at_a_time = self.command_outputs.lock();
        command_outputs_in(&self.trees)
    }

    /// Adds what commands have left in this run's trees, here or on another machine.
    pub fn add_command_outputs(&self, seen: CommandOutputs) -> Result<(), Error> {
        let _one_at_a_time = self.command_outputs.lock();
        let CommandOutputs { entries, files } = command_outputs_in(&self.trees);
        for (name, mut known, seen) in
            [(ENTRIES, entries, seen.entries), (FILES, files, seen.files)]
        {
            let count = known.len();
            known.extend(seen);
            if known.len() > count {
                fs::create_dir_all(&self.trees).map_err(Error::at(&self.trees))?;
                save(&self.trees.join(name), &known)?;
            }
        }
        Ok(())
    }
}

impl Execution<'_> {
    /// Remembers what a check or the set-up command has just left in its tree. An agent that runs the
    /// same command makes the same files, such as a coverage report, whether or not git ignores them.
    pub(crate) fn note_command_outputs(
        &self,
        tree: &Tree,
        untracked: &[String],
    ) -> Result<(), Error> {
        let mut within = Vec::new();
        if untracked.iter().any(|entry| entry.ends_with('/')) {
            let skip = self.never_committed()?;
            within = tree.loose_files(&skip, &[])?;
        }
        let (entries, files) = (untracked.iter().cloned().collect(), within.into_iter().collect());
        self.worker.add_command_outputs(CommandOutputs { entries, files })
    }

    /// What an author has written within its lane, and the tree's snapshot has passed over.
    pub(crate) fn left_out(&self, tree: &Tree, grants: &Grants) -> Result<Vec<LeftOut>, Error> {
        if !tree.is_intact() {
            return Ok(Vec::new());
        }
        let (skip, declared) = (self.never_committed()?, grants.paths());
        let command_outputs = self.worker.command_outputs();
        let mut files = tree.left_out(&skip, &declared, &command_outputs)?;
        let project = &self.terms.first_config.project;
        // Running the tests writes a lock file, which a project that ignores it does not want.
        files.retain(|file| {
            munjigi_policy::breach(grants, project, &file.path, false).is_none()
                && !project.shares(&file.path)
        });
        Ok(grouped_by_folder(files))
    }
}

/// Puts the deepest files together under their folders, until few enough names are left.
fn grouped_by_folder(mut files: Vec<LeftOut>) -> Vec<LeftOut> {
    let mut depth = files.iter().map(|file| file.path.matches('/').count()).max().unwrap_or(0);
    while files.len() > NAMED_FILES && depth > 0 {
        let mut folders: BTreeMap<String, bool> = BTreeMap::new();
        for file in files {
            let path = file.path.split_inclusive('/').take(depth).collect();
            *folders.entry(path).or_default() |= file.is_source;
        }
        files = folders.into_iter().map(|(path, is_source)| LeftOut { path, is_source }).collect();
        depth -= 1;
    }
    files
}
