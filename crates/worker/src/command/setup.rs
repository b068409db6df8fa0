//! Making a tree able to build: a copy of what the person has installed, and then the set-up command.

use std::fs;
use std::sync::atomic::Ordering;

use munjigi_project::{Dependencies, Install};
use munjigi_protocol::{Cause, CommandResult, Exit, Hash};
use serde::{Deserialize, Serialize};

use crate::check::diagnosis::Context;
use crate::command::Shell;
use crate::execution::Activity;
use crate::files::{load, remove, save};
use crate::tree::{Tree, pattern_for};
use crate::{Error, Execution};

const DEPENDENCY_STATE: &str = "dependencies.json";
/// A marker file among a run's trees. It exists once the person's installed dependencies are known
/// not to be enough.
const MUST_INSTALL: &str = ".must-install";

/// What a tree's dependency folders hold. Kept beside the tree, to outlast a crash.
#[derive(PartialEq, Serialize, Deserialize)]
struct DependencyState {
    /// The number of retries at which the dependencies were copied. They are copied again after
    /// each retry, since the person may have installed what was missing.
    retries: u32,
    is_installed: bool,
}

struct SetupLine {
    command: String,
    /// Whether the line is the ecosystem's usual install command, and not a command whose purpose
    /// only the person knows.
    is_install: bool,
}

impl Execution<'_> {
    /// Changes whenever a tree that has been set up must be set up again. `None` if there is
    /// nothing to do.
    pub(crate) fn setup_version(&self) -> Result<Option<Hash>, Error> {
        let (command, scanned) = (self.terms.setup.clone(), self.scanned()?);
        let has_work = command.is_some() || !scanned.project.dependency_folders().is_empty();
        Ok(has_work.then(|| Hash::of_json(&(command, self.terms.retries, self.must_install()))))
    }

    /// Gives the result of the set-up command, if that had to run.
    pub(crate) fn set_up_tree(
        &self,
        tree: &Tree,
        context: Option<Context<'_>>,
    ) -> Result<Option<CommandResult>, Error> {
        let line = self.setup_line(tree)?;
        let state = DependencyState {
            retries: self.terms.retries,
            is_installed: line.as_ref().is_some_and(|line| line.is_install),
        };
        let state_file = tree.home.join(DEPENDENCY_STATE);
        let is_stale = load::<DependencyState>(&state_file).is_none_or(|held| {
            held.retries != state.retries || held.is_installed && !state.is_installed
        });
        self.copy_dependencies(tree, is_stale)?;
        save(&state_file, &state)?;
        let Some(SetupLine { command, .. }) = line else { return Ok(None) };

        let shell = Shell { context, installs: true, ..Shell::of(&command) };
        let mut result = self.shell(&shell, tree)?;
        let folders = self.scanned()?.project.dependency_folders();
        let may_be_the_copies = matches!(result.exit, Exit::Code(1..)) && result.obstacle.is_none();
        if may_be_the_copies && !folders.is_empty() {
            for folder in folders.iter().filter(|folder| !tree.is_behind_link(folder.as_ref())) {
                let path = tree.dir.join(folder);
                remove(&path).map_err(Error::at(&path))?;
            }
            result = self.shell(&shell, tree)?;
        }
        if !result.exit.passed() {
            self.copy_dependencies(tree, true)?;
            save(&state_file, &DependencyState { is_installed: false, ..state })?;
        }
        Ok(Some(result))
    }

    /// The project's own install command runs only as far as it is needed. Any other runs always.
    fn setup_line(&self, tree: &Tree) -> Result<Option<SetupLine>, Error> {
        let Some(command) = self.terms.setup.clone() else { return Ok(None) };
        if !self.installs_on_demand()? {
            return Ok(Some(SetupLine { command, is_install: false }));
        }
        let tree = self.project_tree(tree)?;
        let install =
            if self.must_install() { tree.install_for_missing() } else { tree.needed_install() };
        Ok(install.map(|install| SetupLine { command: install.command, is_install: true }))
    }

    /// A person who has written the install command down may count on the scripts that it runs.
    fn installs_on_demand(&self) -> Result<bool, Error> {
        let (command, install) = (self.terms.setup.clone(), self.scanned()?.project.install());
        let is_found = self.terms.found.setup && command == self.terms.first_config.project.setup;
        let is_plain = |install: Install| Some(install.command) == command && !install.runs_scripts;
        Ok(is_found || install.is_some_and(is_plain))
    }

    /// Whether an install that has not been tried might bring what the check `command` misses.
    pub(crate) fn may_install(
        &self,
        cause: &Cause,
        command: &str,
        tree: &Tree,
    ) -> Result<bool, Error> {
        let (Cause::MissingTool { name } | Cause::MissingModule { name }) = cause else {
            return Ok(false);
        };
        if !self.installs_on_demand()?
            || self.must_install()
            || self.worker.has_installed_in_vain.load(Ordering::Relaxed)
        {
            return Ok(false);
        }
        let tree = self.project_tree(tree)?;
        let Some(install) = tree.install_for_missing() else { return Ok(false) };
        // A typo in the check's own command is not worth a download.
        let is_typo = command.contains(name)
            && !install.command.contains(name)
            && !tree.project.declares(name);
        Ok(!is_typo && tree.needed_install() != Some(install))
    }

    fn must_install(&self) -> bool {
        self.trees().join(MUST_INSTALL).exists()
    }

    pub(crate) fn set_must_install(&self, must: bool) -> Result<(), Error> {
        let path = self.trees().join(MUST_INSTALL);
        if must { fs::write(&path, "") } else { remove(&path) }.map_err(Error::at(&path))
    }

    pub(crate) fn dependencies_of(&self, tree: &Tree) -> Dependencies {
        match load::<DependencyState>(&tree.home.join(DEPENDENCY_STATE)) {
            Some(DependencyState { is_installed: true, .. }) => Dependencies::Installed,
            _ => Dependencies::Borrowed,
        }
    }

    /// `.gitignore` patterns for the dependency folders.
    pub(crate) fn dependency_patterns(&self) -> Result<Vec<String>, Error> {
        Ok(self.scanned()?.project.dependency_folders().iter().map(|it| pattern_for(it)).collect())
    }

    /// Copies the folders that the tree lacks, or with `afresh` all of them.
    fn copy_dependencies(&self, tree: &Tree, afresh: bool) -> Result<(), Error> {
        let source = self.project_tree(tree)?;
        let folders = source.project.dependency_folders();
        if !folders.is_empty() {
            self.show_activity(&Activity::Copying);
        }
        for folder in folders {
            let (target, partial) = (tree.dir.join(folder), tree.home.join("copying"));
            if tree.is_behind_link(folder.as_ref()) || (target.exists() && !afresh) {
                continue;
            }
            // The copy is moved into place only when complete, so a crash leaves no partial folder.
            let copy = || {
                remove(&partial)?;
                source.copy_dependencies(folder, &partial)?;
                remove(&target)?;
                fs::create_dir_all(target.parent().unwrap_or(&tree.dir))?;
                fs::rename(&partial, &target)
            };
            copy().map_err(Error::at(&target))?;
        }
        Ok(())
    }
}
