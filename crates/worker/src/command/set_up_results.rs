//! Set-up runs once for a commit, in the checks' tree. The trees of agents get a copy of its result.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{fs, io};

use munjigi_project::Listing;
use munjigi_protocol::{Commit, Hash};
use serde::{Deserialize, Serialize};

use crate::check::surroundings::gets_copied_files;
use crate::execution::Activity;
use crate::files::load;
use crate::tree::{Purpose, Tree};
use crate::{Error, Execution};

const FOLDER: &str = ".set-up";

/// What the set-up command has made for one commit. It is kept among the run's trees, where `try`
/// and a resumed run find it too.
#[derive(Serialize, Deserialize)]
struct SetUpResult {
    /// `None` if the files work only in the tree in which they were made.
    files: Option<Listing>,
    is_installed: bool,
}

impl Execution<'_> {
    /// Keeps the paths that set-up has `made` in a tree in which nothing is running. Files that are
    /// as in the result for the key `earlier` are not stored again.
    pub(crate) fn keep_set_up_result(
        &self,
        tree: &Tree,
        key: &Hash,
        earlier: Option<&Hash>,
        made: &BTreeSet<String>,
    ) -> Result<(), Error> {
        let file = self.set_up_result_file(key);
        if !self.may_share_set_up(Purpose::Agent) || file.exists() {
            return Ok(());
        }
        let (folder, source) = (self.trees().join(FOLDER), self.project_tree(tree)?);
        let earlier = earlier.and_then(|key| self.set_up_result(key)?.files);
        let keep = || -> io::Result<()> {
            fs::create_dir_all(&folder)?;
            let store = tempfile::tempdir_in(&folder)?.keep();
            let files = source.keep_set_up_result(made, earlier.as_ref(), &store).ok().flatten();
            let result = SetUpResult { files, is_installed: self.is_installed(tree) };
            let new = store.join("result.json");
            fs::write(&new, serde_json::to_vec(&result)?).and_then(|()| fs::rename(new, &file))
        };
        // Without a result, other trees run the command themselves.
        let _ = keep();
        Ok(())
    }

    /// Readies a tree of `commit` for an agent or the person. Says whether that has worked.
    pub(crate) fn set_up_like_checks(&self, tree: &Tree, commit: &Commit) -> Result<bool, Error> {
        let key = self.set_up_key(commit)?.filter(|_| self.may_share_set_up(tree.purpose));
        let result = key.and_then(|key| self.set_up_result(&key));
        if let Some(SetUpResult { files: Some(files), is_installed }) = result {
            self.show_activity(&Activity::Copying);
            self.note_dependencies(tree, None)?;
            if self.project_tree(tree)?.take_set_up_result(&files).is_ok() {
                return self.note_dependencies(tree, Some(is_installed)).map(|()| true);
            }
        }
        self.show_activity(&Activity::SettingUp);
        Ok(self.set_up_tree(tree, None)?.is_none_or(|result| result.exit.passed()))
    }

    fn set_up_result(&self, key: &Hash) -> Option<SetUpResult> {
        load(&self.set_up_result_file(key))
    }

    fn set_up_result_file(&self, key: &Hash) -> PathBuf {
        self.trees().join(FOLDER).join(format!("{key}.json"))
    }

    /// Set-up may have put the secrets of the copied files into what it has made.
    fn may_share_set_up(&self, purpose: Purpose) -> bool {
        let project = &self.config().project;
        !self.terms.is_for_stranger
            && (project.copy.is_empty() || gets_copied_files(project, purpose))
    }
}
