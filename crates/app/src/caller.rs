//! Whether the person or an agent started this process, and which language they are answered in.

use std::env;
use std::path::Path;

use munjigi_guard::{Guard, STEP_VARIABLE, is_agents_command};
use munjigi_protocol::Language;
use rustix::fs::Access;

use crate::{Failure, Repository, config, folders};

/// The guard's hook stops an agent that runs one of the person's commands openly. This stops an
/// agent that runs it from a script.
pub fn require_person() -> Result<(), Failure> {
    if env::var_os(STEP_VARIABLE).is_some() || is_in_guarded_chat() {
        return Err(Failure::NotThePerson);
    }
    Ok(())
}

/// Whether an agent in the person's chat started this process, in a checkout that has a guard.
pub fn is_in_guarded_chat() -> bool {
    let has_guard = |dir: &Path| !matches!(Guard::around(dir, Language::English), Ok(None));
    is_agents_command()
        && env::var_os(STEP_VARIABLE).is_none()
        && folders::current().is_ok_and(|dir| has_guard(&dir))
}

/// A chat's sandbox may close the git folder. Any later error would then name the wrong cause.
pub fn require_no_chat_sandbox(repository: &Repository) -> Result<(), Failure> {
    let dir = &repository.common_dir;
    if is_agents_command() && rustix::fs::access(dir, Access::WRITE_OK).is_err() {
        return Err(Failure::ChatSandbox(dir.clone()));
    }
    Ok(())
}

/// The language of a command that is about no run. An agent is answered in English.
pub fn language(config_file: Option<&Path>) -> Language {
    if is_agents_command() {
        return Language::English;
    }
    config::language(".".as_ref(), config_file).unwrap_or_else(locale_language)
}

/// The language that the person has set. English is also what a locale that says nothing gives.
pub fn chosen_language(config_file: Option<&Path>) -> Option<Language> {
    let of_locale = || Some(locale_language()).filter(|it| *it != Language::English);
    config::language(".".as_ref(), config_file).or_else(of_locale)
}

/// The language of a chat in `dir`, where the person last wrote in `written`.
pub fn chat_language(dir: &Path, written: Option<Language>) -> Language {
    config::language(dir, None).or(written).unwrap_or_else(locale_language)
}

pub(crate) fn locale_language() -> Language {
    let set = |name| env::var(name).ok().filter(|locale| !locale.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    Language::of_locale(&locale.unwrap_or_default())
}
