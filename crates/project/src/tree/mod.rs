//! Making another copy of a project's files behave as the checkout would.

mod caches;
mod dependencies;
mod environment;
mod listing;
mod manifests;
mod python;
mod redacted_settings;
mod relocation;
mod set_up_result;
#[cfg(test)]
mod tests;
mod trust;

use std::io;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

pub(crate) use self::dependencies::dependency_folders;
pub use self::dependencies::{is_build_cache, is_install};
pub use self::environment::{Dependencies, Environment};
pub use self::listing::Listing;
pub(crate) use self::python::{SITECUSTOMIZE, active_environment, virtual_environments};
pub use self::relocation::Relocation;
pub(crate) use self::trust::Tool;
use crate::Project;
use crate::folder::entries;

/// A copy of the project's tracked files, in which commands run.
pub struct Tree<'a> {
    pub project: &'a Project,
    pub dir: PathBuf,
    /// A folder that belongs to this tree alone, which its commands can read but not write.
    pub home: PathBuf,
    /// The download cache that is kept between runs. Agents have one, and checks another.
    pub shared_cache: PathBuf,
    /// The normally blocked paths that this command may read. References to those in the checkout
    /// are not redirected to the tree.
    pub opened: Vec<PathBuf>,
}

impl Tree<'_> {
    /// Creates a link beside the tree for each entry beside the checkout, so that `../sibling` leads
    /// to the same place from both. The sandbox keeps their targets read-only.
    pub fn link_siblings(&self) -> io::Result<()> {
        for entry in self.project.root.parent().into_iter().flat_map(entries) {
            let link = self.dir.with_file_name(entry.file_name());
            // A link named `.git` would make git take the tree's parent for a repository.
            if entry.file_name() != ".git" && link != self.dir && !link.is_symlink() {
                symlink(entry.path(), link)?;
            }
        }
        Ok(())
    }

    /// The paths that are not redirected to the tree, even if they are in the checkout.
    fn unmoved_paths(&self) -> Vec<PathBuf> {
        [self.opened.clone(), python::environments_in_place(self.project)].concat()
    }
}

impl Project {
    /// The checkout and the repository's other worktrees, which a command in a tree must not read.
    /// One that holds the home folder is left out, since nothing would work without that.
    pub fn other_copies(&self) -> Vec<PathBuf> {
        let all = [&self.root].into_iter().chain(&self.worktrees);
        all.filter(|copy| !self.variables.holds_home(copy)).cloned().collect()
    }

    /// The dependencies and Python environments that the person has installed. They stay readable,
    /// since they hold none of the project's own code, and hooks and other tools name them by
    /// absolute path.
    pub fn installed_paths(&self) -> Vec<PathBuf> {
        let folders = self.dependency_folders.iter().map(|folder| self.root.join(folder));
        folders.chain(python::environments_in_place(self)).collect()
    }
}
