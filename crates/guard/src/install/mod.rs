//! Putting the guard into a checkout, and taking it out again.

mod codex_trust;
mod hooks_file;
mod skills;
mod verify;

use std::fs;
use std::path::PathBuf;

use munjigi_agents::hook::Host;
use munjigi_messages::say;
use munjigi_protocol::Language;

pub(crate) use self::codex_trust::CodexTrust;
use self::hooks_file::HooksFile;
pub(crate) use self::hooks_file::ManagedHooks;
pub(crate) use self::skills::Skills;
pub use self::verify::{Depth, Fault, propose, verify};
use crate::checkout::{LOCK_FORMAT, Lock};
use crate::error::refused;
use crate::messages::Messages;
use crate::{Checkout, Error, Guard, Machine, Profile, Settings, files};

const EXCLUDE_FILE: &str = "info/exclude";

/// What the person chose. A choice that is `None` stays as an earlier install made it.
pub struct Choices {
    pub profile: Option<Profile>,
    /// The hosts to guard, besides those of an earlier install.
    pub hosts: Vec<Host>,
    pub trust_in_codex: bool,
    pub skills: Option<bool>,
}

pub struct Installed {
    pub guard: Guard,
    pub hosts: Vec<Host>,
    /// Each thing that was changed, for the person to know.
    pub changes: Vec<String>,
    /// The skills that were not written, since the person has their own there.
    pub own_skills: Vec<String>,
    pub faults: Vec<Fault>,
    /// The file that proposes what to do about hooks that someone has changed.
    pub proposal: Option<PathBuf>,
    pub is_sound: bool,
}

/// Installs or updates the guard, and verifies it. Hooks that the person has changed are left as
/// they are, and reported as a fault.
pub fn install(
    checkout: &Checkout,
    Choices { profile, mut hosts, trust_in_codex, skills }: Choices,
    settings: Settings,
    machine: Machine,
    language: Language,
) -> Result<Installed, Error> {
    let (dir, words) = (checkout.state_dir(), Messages(language));
    if !machine.program.to_string_lossy().contains("munjigi") {
        return Err(refused!(words, "misnamed"));
    }
    let earlier = Lock::read(&dir)?.unwrap_or_default();
    hosts.extend(earlier.hosts.keys());
    if hosts.is_empty() {
        hosts.extend(Host::ALL.into_iter().filter(|host| host.is_on_path()));
        hosts.extend(hosts.is_empty().then_some(Host::Claude));
    }
    hosts.sort();
    hosts.dedup();
    let (version, profile) = (env!("CARGO_PKG_VERSION").into(), profile.unwrap_or(earlier.profile));
    let mut lock = Lock { format: LOCK_FORMAT, version, profile, settings, machine, ..earlier };
    lock.skills.declined = skills.map_or(lock.skills.declined, |wanted| !wanted);
    Guard { checkout: checkout.clone(), dir, lock, words, chosen_task: None }
        .install(hosts, trust_in_codex)
}

/// A file's path, its new text, and what to tell the person.
type Write = (PathBuf, String, String);

impl Guard {
    fn install(mut self, hosts: Vec<Host>, trust_in_codex: bool) -> Result<Installed, Error> {
        // Everything is planned before anything is written, so a file that cannot be read changes
        // nothing.
        let mut writes = Vec::new();
        for &host in &hosts {
            let mut file = HooksFile::read(&self.checkout, host)?;
            writes.extend(self.plan_hooks(host, &mut file)?);
            if host == Host::Codex && trust_in_codex && file.is_as(self.lock.hosts.get(&host)) {
                writes.extend(self.plan_codex_trust(&file)?);
            }
        }
        let declined = self.lock.skills.declined;
        let own_skills = if declined { Vec::new() } else { self.plan_skills(&mut writes) };
        writes.extend(self.plan_exclusions()?);

        let mut changes = if declined { self.remove_skills()? } else { Vec::new() };
        if self.lock.write(&self.dir)? {
            changes.push(say!(self.words, "lock-written", path = Lock::path(&self.dir).display()));
        }
        for (path, text, what) in writes {
            changes.extend(files::write(&path, &text)?.then_some(what));
        }

        let faults = self.faults(None);
        let has_changed_hooks = faults.iter().any(|fault| fault.id == "hooks_changed");
        let proposal = has_changed_hooks.then(|| propose(&self.checkout, &faults, self.words.0));
        let proposal = proposal.transpose()?;
        // Whoever passes --no-trust expects to have that step left to do.
        let is_sound = faults.iter().all(|fault| !trust_in_codex && fault.id == "codex_trust");
        Ok(Installed { guard: self, hosts, changes, own_skills, faults, proposal, is_sound })
    }

    fn plan_hooks(&mut self, host: Host, file: &mut HooksFile) -> Result<Option<Write>, Error> {
        let added = file.add_ours(&self.lock.machine.program, self.lock.hosts.get(&host))?;
        let Some(managed) = added else { return Ok(None) };
        let theirs = managed.original.as_ref().map(|_| say!(self.words, "hooks-not-to-commit"));
        let theirs = theirs.unwrap_or_default();
        self.lock.hosts.insert(host, managed);
        let told = say!(self.words, "hooks-set", file = host.hooks_file(), theirs);
        Ok(Some((file.path.clone(), file.text(), told)))
    }

    /// A hooks file or a skill that munjigi made names a path on this machine, so it is kept out of
    /// commits.
    fn plan_exclusions(&mut self) -> Result<Option<Write>, Error> {
        let (path, lock) = (self.checkout.common_dir.join(EXCLUDE_FILE), &mut self.lock);
        let text = files::read(&path)?.unwrap_or_default();
        let made = lock.hosts.iter().filter(|(_, managed)| managed.original.is_none());
        let skills = lock.skills.written.keys().filter(|_| !lock.skills.declined);
        let made = made.map(|(host, _)| host.hooks_file()).chain(skills.map(String::as_str));
        let lines = made.map(|file| format!("/{file}"));
        let new: Vec<_> = lines.filter(|line| !text.lines().any(|there| there == line)).collect();
        lock.excluded.extend(new.iter().cloned());
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        let text = format!("{text}{line_end}{}\n", new.join("\n"));
        Ok((!new.is_empty()).then(|| (path, text, say!(self.words, "excluded"))))
    }
}

fn with_line_ends_of(original: &str, text: String) -> String {
    if original.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
}

/// Removes the guard and returns what was changed. It works without a lock too, since a broken
/// guard must be removable.
pub fn uninstall(checkout: &Checkout, language: Language) -> Result<Vec<String>, Error> {
    let (dir, words) = (checkout.state_dir(), Messages(language));
    // A linked worktree may have the guard of its main checkout, which must stay.
    let mut guard = checkout.guard(language).ok().flatten().filter(|guard| guard.dir == dir);
    let mut changes = guard.as_mut().map_or(Ok(Vec::new()), Guard::remove_skills)?;
    let lock = guard.map(|guard| guard.lock);
    for host in Host::ALL.into_iter().filter(|&host| checkout.has_hook(host)) {
        HooksFile::read(checkout, host)?
            .remove_ours(lock.as_ref().and_then(|lock| lock.hosts.get(&host)))?;
        changes.push(say!(words, "hooks-removed", file = host.hooks_file()));
        if lock.is_none() && host == Host::Codex {
            changes.push(say!(words, "trust-left"));
        }
    }
    if let Some(lock) = &lock {
        changes.extend(lock.codex_trust.as_ref().map(|trust| trust.revoke(words)).transpose()?);
        let path = checkout.common_dir.join(EXCLUDE_FILE);
        if let Some(text) = files::read(&path)?.filter(|_| !lock.excluded.is_empty()) {
            // A file that stays, with settings added since, stays out of commits too.
            let is_gone = |line: &str| !checkout.root.join(line.trim_start_matches('/')).exists();
            let is_theirs = |line: &&str| {
                !lock.excluded.iter().any(|ours| ours == line.trim_end() && is_gone(ours))
            };
            files::write(&path, &text.split_inclusive('\n').filter(is_theirs).collect::<String>())?;
        }
    }
    if Lock::path(&dir).exists() {
        fs::remove_file(Lock::path(&dir)).map_err(Error::at(&dir))?;
        changes.push(match fs::remove_dir(&dir) {
            Ok(()) => say!(words, "lock-removed"),
            Err(_) => say!(words, "lock-removed-logs-kept", dir = dir.display()),
        });
        let _ = dir.parent().map(fs::remove_dir);
    }
    Ok(changes)
}
