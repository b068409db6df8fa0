//! Putting the guard into a checkout, and taking it out again.

mod codex_trust;
mod hooks_file;
mod skills;
mod verify;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use munjigi_agents::hook::Host;
use munjigi_messages::say;
use munjigi_policy::{Profile, Settings};

pub(crate) use self::codex_trust::Trusted;
use self::hooks_file::HooksFile;
pub(crate) use self::hooks_file::Managed;
pub(crate) use self::skills::Skills;
pub use self::verify::{Fault, diagnose, propose, verify};
use crate::messages::spoken;
use crate::site::{LOCK_FORMAT, Lock};
use crate::{Error, Machine, Site, files};

pub struct Options {
    /// `None` keeps that of an earlier install.
    pub profile: Option<Profile>,
    /// These are added to those of an earlier install.
    pub hosts: Vec<Host>,
    /// The hosts for a first install that names none.
    pub default_hosts: Vec<Host>,
    pub settings: Settings,
    pub machine: Machine,
    pub trust_in_codex: bool,
    /// `None` keeps the choice of an earlier install, and a first one has them.
    pub skills: Option<bool>,
}

pub struct Installed {
    pub profile: Profile,
    pub hosts: Vec<Host>,
    /// Each thing that was changed, for the person to know.
    pub changes: Vec<String>,
    /// The skills that were not written, since the person has their own there.
    pub own_skills: Vec<String>,
}

/// Hooks that the person has changed are left as they are, and `verify` then reports them.
pub fn install(site: &Site, options: Options) -> Result<Installed, Error> {
    let dir = site.state_dir();
    if !options.machine.program.to_string_lossy().contains("munjigi") {
        let problem = say!(spoken(), "misnamed");
        return Err(Error::refused(problem, say!(spoken(), "misnamed-remedy")));
    }
    let earlier = Lock::read(&dir)?;
    let mut hosts = options.hosts;
    hosts.extend(earlier.iter().flat_map(|lock| lock.hosts.keys()));
    if hosts.is_empty() {
        hosts = options.default_hosts;
    }
    hosts.sort();
    hosts.dedup();
    let profile = options.profile.or(earlier.as_ref().map(|lock| lock.profile)).unwrap_or_default();
    let (managed, codex_trust, excluded, mut skills) = earlier
        .map_or_else(Default::default, |lock| {
            (lock.hosts, lock.codex_trust, lock.excluded, lock.skills)
        });
    skills.declined = options.skills.map_or(skills.declined, |wanted| !wanted);
    let version = env!("CARGO_PKG_VERSION").to_owned();
    let (settings, machine) = (options.settings, options.machine);
    let mut lock = Lock {
        format: LOCK_FORMAT,
        version,
        profile,
        settings,
        machine,
        hosts: managed,
        codex_trust,
        excluded,
        skills,
    };

    // Everything is worked out before anything is written, so a file that cannot be read changes nothing.
    let (mut writes, mut changes) = (Vec::new(), Vec::new());
    let mut planned = BTreeMap::new();
    for &host in &hosts {
        let mut file = HooksFile::read(site, host)?;
        if let Some(managed) = file.add_ours(&lock.machine.program, lock.hosts.get(&host))? {
            let theirs = managed
                .original
                .as_ref()
                .map_or(String::new(), |_| say!(spoken(), "hooks-not-to-commit"));
            lock.hosts.insert(host, managed);
            writes.push((
                file.path.clone(),
                file.text(),
                say!(spoken(), "hooks-set", file = host.hooks_file(), theirs),
            ));
        }
        planned.insert(host, file);
    }
    if let Some(file) = planned
        .get(&Host::Codex)
        .filter(|file| options.trust_in_codex && file.is_as(lock.hosts.get(&Host::Codex)))
    {
        writes.extend(codex_trust::grant(site, file, &mut lock)?);
    }
    let (skills, own_skills) = match lock.skills.declined {
        true => Default::default(),
        false => lock.skills.plan(site, &hosts, &lock.machine.program),
    };
    writes.extend(skills);
    writes.extend(exclude(site, &mut lock)?);

    if lock.skills.declined {
        changes.extend(lock.skills.remove(site)?);
    }
    if lock.write(&dir)? {
        changes.push(say!(spoken(), "lock-written", path = Lock::path(&dir).display()));
    }
    for (path, text, what) in writes {
        changes.extend(files::write(&path, &text)?.then_some(what));
    }
    Ok(Installed { profile, hosts, changes, own_skills })
}

/// A file's path, its new text, and what to tell the person.
type Write = (PathBuf, String, String);

fn exclude_file(site: &Site) -> PathBuf {
    site.common_dir.join("info/exclude")
}

/// A hooks file or a skill that munjigi made names a path on this machine, so it is kept out of commits.
fn exclude(site: &Site, lock: &mut Lock) -> Result<Option<Write>, Error> {
    let path = exclude_file(site);
    let mut text = files::read(&path)?.unwrap_or_default();
    let made = lock.hosts.iter().filter(|(_, managed)| managed.original.is_none());
    let skills = lock.skills.written.keys().filter(|_| !lock.skills.declined);
    let made = made.map(|(host, _)| host.hooks_file()).chain(skills.map(String::as_str));
    let lines = made.map(|file| format!("/{file}"));
    let new: Vec<_> = lines.filter(|line| !text.lines().any(|there| there == line)).collect();
    for line in &new {
        text +=
            &format!("{}{line}\n", if text.is_empty() || text.ends_with('\n') { "" } else { "\n" });
    }
    lock.excluded.extend(new.iter().cloned());
    Ok((!new.is_empty()).then(|| (path, text, say!(spoken(), "excluded"))))
}

/// Gives what was changed. It works without a lock too, since a broken guard must be removable.
pub fn uninstall(site: &Site) -> Result<Vec<String>, Error> {
    let dir = site.state_dir();
    let mut lock = Lock::read(&dir).ok().flatten();
    let mut changes = Vec::new();
    if let Some(lock) = &mut lock {
        changes.extend(lock.skills.remove(site)?);
    }
    for host in Host::ALL.into_iter().filter(|&host| site.has_hook(host)) {
        HooksFile::read(site, host)?
            .remove_ours(lock.as_ref().and_then(|lock| lock.hosts.get(&host)))?;
        changes.push(say!(spoken(), "hooks-removed", file = host.hooks_file()));
        if lock.is_none() && host == Host::Codex {
            changes.push(say!(spoken(), "trust-left"));
        }
    }
    if let Some(lock) = &lock {
        changes.extend(lock.codex_trust.as_ref().map(Trusted::revoke).transpose()?);
        let path = exclude_file(site);
        if let Some(text) = files::read(&path)?.filter(|_| !lock.excluded.is_empty()) {
            // A file that stays, with settings added since, stays out of commits too.
            let is_gone = |line: &str| !site.root.join(line.trim_start_matches('/')).exists();
            let is_theirs = |line: &&str| {
                !lock.excluded.iter().any(|ours| ours == line.trim_end() && is_gone(ours))
            };
            files::write(&path, &text.split_inclusive('\n').filter(is_theirs).collect::<String>())?;
        }
    }
    if Lock::path(&dir).exists() {
        fs::remove_file(Lock::path(&dir)).map_err(Error::at(&dir))?;
        changes.push(match fs::remove_dir(&dir) {
            Ok(()) => say!(spoken(), "lock-removed"),
            Err(_) => say!(spoken(), "lock-removed-logs-kept", dir = dir.display()),
        });
        let _ = dir.parent().map(fs::remove_dir);
    }
    Ok(changes)
}
