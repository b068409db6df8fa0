//! What every command is given: the global flags, and the language to speak.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use munjigi_app::{App, Failure, RunDir, Warning, caller, folders};
use munjigi_protocol::Language;
use munjigi_views::{Messages, warnings};

use crate::output;

#[derive(clap::Args)]
pub(crate) struct Context {
    /// Print one JSON value on standard output
    #[arg(long, global = true, display_order = 100)]
    pub(crate) json: bool,
    /// Read this file in place of the repository's munjigi.toml
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    config: Option<PathBuf>,
    /// Looked up when first needed, since that starts git and reads the configuration.
    #[arg(skip)]
    language: Cell<Option<Language>>,
}

impl Context {
    pub(crate) fn config_file(&self) -> Option<&Path> {
        self.config.as_deref()
    }

    /// The application in the repository around the current folder.
    pub(crate) fn app(&self) -> Result<App, Failure> {
        App::open(&folders::current()?, self.config_file())
    }

    /// For a command that resumes a run only in passing, and must leave its configuration as it is.
    pub(crate) fn app_without_config_file(&self) -> Result<App, Failure> {
        App::open(&folders::current()?, None)
    }

    /// The language of the run that the command is about, or else the person's usual one.
    pub(crate) fn language(&self) -> Language {
        let language = self.language.get().unwrap_or_else(|| caller::language(self.config_file()));
        self.set_language(language);
        language
    }

    pub(crate) fn set_language(&self, language: Language) {
        self.language.set(Some(language));
    }

    pub(crate) fn words(&self) -> Messages {
        Messages(self.language())
    }

    /// Finds the run that the command is about, and takes on its language.
    pub(crate) fn choose_run(&self, app: &App, name: Option<&str>) -> Result<RunDir, Failure> {
        let run = app.store.choose(name)?;
        if let Ok(summary) = run.summary() {
            self.set_language(summary.job.language);
        }
        Ok(run)
    }

    /// Prints the application's warnings as they come up.
    pub(crate) fn warner(&self) -> impl Fn(Warning) {
        |warning| output::warn(&warnings::text(&warning, self.words()), self.words())
    }
}
