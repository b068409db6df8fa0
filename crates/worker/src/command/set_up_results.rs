//! Set-up runs once for a commit, in the checks' tree. The trees of agents get a copy of its result.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use munjigi_project::Listing;
use munjigi_protocol::{Commit, Hash};

use crate::check::surroundings::gets_copied_files;
use crate::execution::Activity;
use crate::tree::{Purpose, Tree};
use crate::{Error, Execution};

/// What the set-up command has made for one commit.
pub(crate) struct SetUpResult {
    key: Hash,
    /// `None` if the files work only in the tree in which they were made.
    files: Option<Listing>,
    is_installed: bool,
}

/// The oldest first.
pub(crate) type SetUpResults = Vec<Arc<SetUpResult>>;

impl Execution<'_> {
    /// Keeps the paths that set-up has `made` in a tree in which nothing is running.
    pub(crate) fn keep_set_up_result(
        &self,
        tree: &Tree,
        key: &Hash,
        made: &BTreeSet<String>,
    ) -> Result<(), Error> {
        let known = self.worker.set_up_results.lock().clone();
        if !self.may_share_set_up(Purpose::Agent) || known.iter().any(|it| it.key == *key) {
            return Ok(());
        }
        let (folder, source) = (self.trees().join(".set-up"), self.project_tree(tree)?);
        let keep = || {
            fs::create_dir_all(&folder)?;
            let earlier = known.last().and_then(|it| it.files.as_ref());
            source.keep_set_up_result(made, earlier, &tempfile::tempdir_in(&folder)?.keep())
        };
        // Without a result, other trees run the command themselves.
        let (files, is_installed) = (keep().ok().flatten(), self.is_installed(tree));
        let result = SetUpResult { key: key.clone(), files, is_installed };
        self.worker.set_up_results.lock().push(result.into());
        Ok(())
    }

    /// Readies a tree of `commit` for an agent or the person. Says whether that has worked.
    pub(crate) fn set_up_like_checks(&self, tree: &Tree, commit: &Commit) -> Result<bool, Error> {
        let key = self.set_up_key(commit)?.filter(|_| self.may_share_set_up(tree.purpose));
        let results = self.worker.set_up_results.lock().clone();
        let result = results.iter().find(|it| Some(&it.key) == key.as_ref());
        if let Some(SetUpResult { files: Some(files), is_installed, .. }) = result.map(Arc::as_ref)
        {
            self.show_activity(&Activity::Copying);
            self.note_dependencies(tree, None)?;
            if self.project_tree(tree)?.take_set_up_result(files).is_ok() {
                return self.note_dependencies(tree, Some(*is_installed)).map(|()| true);
            }
        }
        self.show_activity(&Activity::SettingUp);
        Ok(self.set_up_tree(tree, None)?.is_none_or(|result| result.exit.passed()))
    }

    /// Set-up may have put the secrets of the copied files into what it has made.
    fn may_share_set_up(&self, purpose: Purpose) -> bool {
        let project = &self.config().project;
        !self.terms.is_for_stranger
            && (project.copy.is_empty() || gets_copied_files(project, purpose))
    }
}
