//! Making a tree able to build: a copy of what the person has installed, and then the set-up command.

use std::collections::BTreeSet;
use std::fs;
use std::sync::atomic::Ordering;

use munjigi_project::{Dependencies, Install};
use munjigi_protocol::{Cause, CommandResult, Commit, Exit, Hash, RunId};
use serde::{Deserialize, Serialize};

use crate::check::diagnosis::Context;
use crate::command::Shell;
use crate::execution::Activity;
use crate::files::{load, remove, save};
use crate::tree::{Tree, pattern_for};
use crate::{Error, Execution};

const DEPENDENCY_STATE: &str = "dependencies.json";
const SET_UP_STATE: &str = "set-up.json";
/// A marker file among a run's trees. It exists once the person's installed dependencies are known
/// not to be enough.
const MUST_INSTALL: &str = ".must-install";

/// What a tree's dependency folders hold. Kept beside the tree, to outlast a crash.
#[derive(Serialize, Deserialize)]
struct DependencyState {
    /// The run, and the number of its retries, at which the dependencies were copied. They are copied
    /// again for any other, since the person may have installed something.
    copied_for: (RunId, u32),
    is_installed: bool,
}

/// What set-up has made in a clean checkout. Kept beside the tree, to outlast its run.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SetUpState {
    /// See [`Execution::set_up_key`]. `None` while the tree is not set up.
    pub(crate) key: Option<Hash>,
    /// Whether that took a command, and not only a copy of the dependencies.
    pub(crate) has_run_command: bool,
    /// All that was untracked afterwards.
    pub(crate) products: Vec<String>,
    /// Those of `products` that set-up itself has made, and no check.
    pub(crate) made: BTreeSet<String>,
}

impl SetUpState {
    pub(crate) fn of(tree: &Tree) -> Self {
        load(&tree.home.join(SET_UP_STATE)).filter(|_| tree.is_intact()).unwrap_or_default()
    }

    pub(crate) fn save(&self, tree: &Tree) -> Result<(), Error> {
        Ok(save(&tree.home.join(SET_UP_STATE), self)?)
    }

    /// Records that the tree is not set up.
    pub(crate) fn clear(tree: &Tree) -> Result<(), Error> {
        match Self::of(tree) {
            Self { key: Some(_), made, .. } => Self { made, ..Self::default() }.save(tree),
            _ => Ok(()),
        }
    }
}

/// Has the tree set up again before its next use, starting with the copy of the dependencies.
pub(crate) fn forget_set_up(tree: &Tree) -> Result<(), Error> {
    SetUpState::clear(tree)?;
    let file = tree.home.join(DEPENDENCY_STATE);
    remove(&file).map_err(Error::at(&file))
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

    /// All that set-up depends on, other than the commit.
    pub(crate) fn set_up_inputs(&self) -> Result<Hash, Error> {
        let (project, copied) = (&self.scanned()?.project, Vec::from_iter(self.copied_files()));
        let env = &self.config().project.env;
        Ok(Hash::of_json(&(&self.terms.setup, project.installed_version(), copied, env)))
    }

    /// The same for two trees that set-up would leave alike. `None` if there is nothing to do.
    ///
    /// Set-up runs again for every other commit: what it installs or generates may depend on any file.
    pub(crate) fn set_up_key(&self, commit: &Commit) -> Result<Option<Hash>, Error> {
        let Some(version) = self.setup_version()? else { return Ok(None) };
        // What set-up has put into a service may be gone by the next run.
        let run = (!self.config().project.services.is_empty()).then_some(&self.terms.run);
        Ok(Some(Hash::of_json(&(version, &commit.tree, self.set_up_inputs()?, run))))
    }

    /// Gives the result of the set-up command, if that had to run.
    pub(crate) fn set_up_tree(
        &self,
        tree: &Tree,
        context: Option<Context<'_>>,
    ) -> Result<Option<CommandResult>, Error> {
        let line = self.setup_line(tree)?;
        let installs = line.as_ref().is_some_and(|line| line.is_install);
        if !self.has_fresh_dependencies(tree)? || self.is_installed(tree) && !installs {
            self.copy_dependencies(tree)?;
        }
        self.note_dependencies(tree, Some(installs))?;
        let Some(SetupLine { command, .. }) = line else { return Ok(None) };

        let shell = Shell { context, installs: true, ..Shell::of(&command) };
        let mut result = self.shell(&shell, tree)?;
        let folders = self.scanned()?.project.dependency_folders();
        let may_be_the_copies = matches!(result.exit, Exit::Code(1..)) && result.obstacle.is_none();
        if may_be_the_copies && !folders.is_empty() {
            self.remove_dependencies(tree)?;
            result = self.shell(&shell, tree)?;
        }
        if !result.exit.passed() {
            self.copy_dependencies(tree)?;
        }
        Ok(Some(result))
    }

    pub(crate) fn needs_set_up_command(&self, tree: &Tree) -> Result<bool, Error> {
        Ok(self.setup_line(tree)?.is_some())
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
        if self.is_installed(tree) { Dependencies::Installed } else { Dependencies::Borrowed }
    }

    pub(crate) fn is_installed(&self, tree: &Tree) -> bool {
        load::<DependencyState>(&tree.home.join(DEPENDENCY_STATE)).is_some_and(|it| it.is_installed)
    }

    pub(crate) fn has_fresh_dependencies(&self, tree: &Tree) -> Result<bool, Error> {
        let state = load::<DependencyState>(&tree.home.join(DEPENDENCY_STATE));
        let folders = self.scanned()?.project.dependency_folders();
        Ok(state.is_some_and(|it| it.copied_for == (self.terms.run.clone(), self.terms.retries))
            && folders.iter().all(|folder| tree.dir.join(folder).exists()))
    }

    /// Records whether the tree's dependencies come from an install, or with `None` that they are
    /// being written.
    pub(crate) fn note_dependencies(
        &self,
        tree: &Tree,
        is_installed: Option<bool>,
    ) -> Result<(), Error> {
        let (file, copied_for) =
            (tree.home.join(DEPENDENCY_STATE), (self.terms.run.clone(), self.terms.retries));
        match is_installed {
            Some(is_installed) => Ok(save(&file, &DependencyState { copied_for, is_installed })?),
            None => remove(&file).map_err(Error::at(&file)),
        }
    }

    /// `.gitignore` patterns for the dependency folders.
    pub(crate) fn dependency_patterns(&self) -> Result<Vec<String>, Error> {
        Ok(self.scanned()?.project.dependency_folders().iter().map(|it| pattern_for(it)).collect())
    }

    /// Makes the tree's dependency folders the same as the person's.
    pub(crate) fn copy_dependencies(&self, tree: &Tree) -> Result<(), Error> {
        let target = self.project_tree(tree)?;
        if !target.project.dependency_folders().is_empty() {
            self.show_activity(&Activity::Copying);
        }
        self.note_dependencies(tree, None)?;
        let installed = target.project.installed().map_err(Error::at(&self.repository().root))?;
        // Whatever was left there, such as a folder without write permission, is disposable.
        if target.mirror(&installed).is_err() {
            self.remove_dependencies(tree)?;
            target.mirror(&installed).map_err(Error::at(&tree.dir))?;
        }
        self.note_dependencies(tree, Some(false))
    }

    fn remove_dependencies(&self, tree: &Tree) -> Result<(), Error> {
        let folders = self.scanned()?.project.dependency_folders().iter();
        let mut paths =
            folders.filter(|it| !tree.is_behind_link(it.as_ref())).map(|it| tree.dir.join(it));
        paths.try_for_each(|path| remove(&path).map_err(Error::at(&path)))
    }
}
