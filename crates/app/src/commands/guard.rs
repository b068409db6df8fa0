//! Finding, installing and checking the guard, with the settings that the configuration gives it.
//! The guard words its own faults, so these take the language to hand on.

use std::path::{Path, PathBuf};

use munjigi_guard::install::{self, Fault, Installed, Options};
use munjigi_guard::{Checkout, Error, Guard, Host, Profile, Settings};
use munjigi_protocol::Language;

use crate::config::guard_settings;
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

/// A choice that is `None` or empty stays as an earlier install made it.
pub struct InstallChoices {
    pub profile: Option<Profile>,
    pub hosts: Vec<Host>,
    pub trust_in_codex: bool,
    pub skills: Option<bool>,
}

pub struct Installation {
    pub installed: Installed,
    pub settings: Settings,
    pub faults: Vec<Fault>,
    /// The file that proposes what to do about hooks that someone has changed.
    pub proposal: Option<PathBuf>,
    pub is_sound: bool,
}

pub fn install(
    checkout: &Checkout,
    InstallChoices { profile, hosts, trust_in_codex, skills }: InstallChoices,
    config_file: Option<&Path>,
    language: Language,
) -> Result<Installation, Failure> {
    let settings = guard_settings(&checkout.root, config_file)?;
    let on_path = Host::ALL.into_iter().filter(|host| which::which(host.name()).is_ok());
    let mut default_hosts = Vec::from_iter(on_path);
    default_hosts.extend(default_hosts.is_empty().then_some(Host::Claude));
    let options = Options {
        profile,
        hosts,
        default_hosts,
        settings: settings.clone(),
        machine: folders::machine()?,
        trust_in_codex,
        skills,
    };
    let installed = install::install(checkout, options, language)?;
    let faults = install::verify(checkout, Some(&settings), language).unwrap_or_default();
    let has_changed_hooks = faults.iter().any(|fault| fault.id == "hooks_changed");
    let proposal = has_changed_hooks.then(|| install::propose(checkout, &faults, language));
    // Whoever passes --no-trust expects to have that step left to do.
    let is_sound = faults.iter().all(|fault| !trust_in_codex && fault.id == "codex_trust");
    Ok(Installation { installed, settings, faults, proposal: proposal.transpose()?, is_sound })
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

/// How closely a guard is checked.
pub enum Depth {
    Files,
    /// Also tries whether the hooks answer.
    Hooks,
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
    let configured = settings.as_ref().ok();
    let faults = match (install::verify(&checkout, configured, language), depth) {
        (None, _) if target.is_none() => return Ok(None),
        (_, Depth::Hooks) => install::diagnose(&checkout, configured, language),
        (Some(faults), Depth::Files) => faults,
        (None, Depth::Files) => vec![Fault::not_installed(&checkout, language)],
    };
    Ok(Some(GuardCheck { faults, bad_config: settings.err() }))
}
