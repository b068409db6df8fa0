//! Finding, installing and checking the guard, with the settings that the configuration gives it.
//! The guard words its own faults, so these take the language to hand on.

use std::path::Path;

use munjigi_guard::install::{self, Choices, Depth, Fault, Installed};
use munjigi_guard::{Checkout, Error, Guard};
use munjigi_protocol::Language;

use crate::config::{self, guard_settings};
use crate::{Failure, caller, folders};

/// The checkout that holds `target`, or else the current folder.
pub fn checkout(target: Option<&Path>) -> Result<Checkout, Failure> {
    let dir = folders::current()?.join(target.unwrap_or("".as_ref()));
    Checkout::around(&dir).next().filter(|_| dir.is_dir()).ok_or(Failure::NotInCheckout(dir))
}

/// The guard of the current folder.
pub fn installed(language: Language) -> Result<Guard, Failure> {
    let root = checkout(None)?.root;
    Ok(Guard::around(&root, language)?.ok_or(Error::NotInstalled(root))?)
}

/// Writes the template for the task's gate. It is in the person's language, also when an agent asks.
pub fn start_document(guard: &Guard, config_file: Option<&Path>) -> Result<(), Failure> {
    let root = &guard.checkout.root;
    let language = config::language(root, config_file)
        .or_else(|| guard.written_in())
        .unwrap_or_else(caller::locale_language);
    Ok(guard.start_document(language)?)
}

pub fn install(
    checkout: &Checkout,
    choices: Choices,
    config_file: Option<&Path>,
    language: Language,
) -> Result<Installed, Failure> {
    let settings = guard_settings(&checkout.root, config_file)?;
    Ok(install::install(checkout, choices, settings, folders::machine()?, language)?)
}

/// Gives the changes that it made.
pub fn uninstall(checkout: &Checkout, language: Language) -> Result<Vec<String>, Failure> {
    caller::require_person()?;
    Ok(install::uninstall(checkout, language)?)
}

/// What is wrong with a guard.
pub struct GuardCheck {
    pub faults: Vec<Fault>,
    /// Why the guard could not be compared with the configuration.
    pub bad_config: Option<Failure>,
}

/// Checks the guard of the checkout that holds `target`, or else the current folder. `None` when
/// there is no guard and no `target`: whoever names one asks about its guard, so there must be one.
pub fn check(
    target: Option<&Path>,
    depth: Depth,
    config_file: Option<&Path>,
    language: Language,
) -> Result<Option<GuardCheck>, Failure> {
    let checkout = checkout(target)?;
    let settings = guard_settings(&checkout.root, config_file);
    let faults = install::verify(&checkout, settings.as_ref().ok(), depth, language);
    let faults = faults.or_else(|| target.map(|_| vec![Fault::not_installed(&checkout, language)]));
    Ok(faults.map(|faults| GuardCheck { faults, bad_config: settings.err() }))
}
