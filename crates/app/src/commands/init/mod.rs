//! `init`: writes a configuration with the commands that the project seems to use, and tries them.

mod needs;

use std::fs::{self, File};
use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use munjigi_project::{Check, Project};
use munjigi_protocol::{CheckId, Exit, Hash};
use toml::Value;

pub use self::needs::Need;
use crate::config::{self, FILE_NAME};
use crate::trial::Commands;
use crate::{App, Failure, Host, Warning, folders};

const TRIAL_SECONDS: NonZeroU64 = NonZeroU64::new(120).unwrap();

/// The configuration file that `init` wrote.
pub struct NewConfig {
    pub path: PathBuf,
    pub text: String,
    /// The package managers and test runners that were found.
    pub tools: Vec<&'static str>,
    pub checks: Vec<(CheckId, String)>,
}

impl App {
    /// `is_needed` asks the person about each thing that the checks might need.
    pub fn init(
        &self,
        outside: bool,
        is_needed: &dyn Fn(Need<'_>) -> bool,
    ) -> Result<NewConfig, Failure> {
        let repository = &self.store.repository;
        let home = outside.then(|| folders::outside(repository).ok_or(Failure::NoConfigFolder));
        let home = home.transpose()?;
        let usual = home.as_ref().unwrap_or(&repository.root).join(FILE_NAME);
        let path = self.config_file.clone().unwrap_or(usual);
        if path.exists() {
            return Err(Failure::ConfigExists(path));
        }
        let project = crate::project_of(repository)?;
        let mut settings = needs::settings(repository, is_needed)?;
        if let Some(home) = &home {
            let designs = Value::from(home.join("designs").display().to_string());
            settings += "# Outside the repository, so designs are not committed.\n";
            settings += &format!("designs = {designs}\n");
        }
        let text = render(&project, &settings);
        let write = || {
            home.iter().try_for_each(fs::create_dir_all)?;
            File::create_new(&path)?.write_all(text.as_bytes())
        };
        write().map_err(|error| Failure::ConfigUnwritable { file: path.clone(), error })?;
        // The person is shown the whole file next, which is all that a confirmation would do.
        self.store.trust(&Hash::of(&text))?;
        let checks = project.checks().into_iter().map(|it| (CheckId::new(it.name), it.command));
        Ok(NewConfig { path, text, tools: project.tools(), checks: checks.collect() })
    }

    /// Gives a warning for each check that could not work in a run. A check that runs out of time
    /// gets none, since it may only be slow.
    pub fn try_out(&self, new: &NewConfig, host: Host<'_>) -> Vec<Warning> {
        let try_all = || {
            let mut config = config::load(&self.store, Some(&new.path))?.config;
            config.limits.check_seconds = TRIAL_SECONDS;
            let head = self.store.repository.commit_named("HEAD")?;
            self.try_checks(host, config, Commands::OfProject, &head, &new.checks)
        };
        let results = match try_all() {
            Ok(results) => results,
            Err(why) => return vec![Warning::ChecksUntried(why)],
        };
        let tried = results.into_iter().zip(new.checks.clone());
        let warnings = tried.filter_map(|(tried, (_, command))| match (tried.cause, tried.exit) {
            (Some(cause), _) => Some(Warning::CheckObstructed { command, cause }),
            (None, Exit::SetupFailed) => Some(Warning::CheckLacksSetup(command)),
            (None, Exit::Code(1..)) => Some(Warning::CheckFails(command)),
            (None, _) => None,
        });
        warnings.collect()
    }
}

/// `settings` are more lines for `[project]`.
fn render(project: &Project, settings: &str) -> String {
    let quoted = |command: &str| Value::from(command).to_string();
    let mut text = String::from("[project]\n# Makes a fresh checkout able to build and test.\n");
    text += &match project.install() {
        None => "# setup = \"make deps\"\n".to_owned(),
        Some(install) => format!("setup = {}\n", quoted(&install.command)),
    };
    text += "# Kept between rounds, and never committed.\n";
    text += "# caches = [\"/target/\", \"node_modules/\", \"/.venv/\"]\n";
    text += settings;
    text += "\n# Every run must keep these passing.\n";
    for Check { name, command } in project.checks() {
        text += &format!("[checks.{name}]\nrun = {}\n\n", quoted(&command));
    }
    if project.checks().is_empty() {
        text += "# [checks.test]\n# run = \"make test\"\n";
    }
    format!("{}\n", text.trim_end())
}
