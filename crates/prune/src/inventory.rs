//! Gathering the evidence, and auditing the folder with it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use munjigi_protocol::config::Prune;
use munjigi_protocol::{Reason, reasons};

use crate::chats::Chats;
use crate::folder::Folder;
use crate::history::NoHistory;
use crate::unused::Evidence;
use crate::{
    Error, Finding, KeepList, KeepReason, Target, history, hooks, references, size, unused,
};

/// Where evidence of use comes from, beside the folder itself.
pub struct Sources {
    /// The folders in which Claude Code and Codex keep their transcripts.
    pub agent_folders: Vec<PathBuf>,
    /// When one of munjigi's runs last used each facet.
    pub used_by_runs: BTreeMap<PathBuf, Timestamp>,
}

pub struct Inventory {
    /// How many instruction files were examined.
    pub files: usize,
    pub findings: Vec<Finding>,
    pub unchecked: Vec<Reason>,
    pub reasons: KeepList,
}

reasons! {
    /// Why something could not be checked.
    enum Unchecked<'a>: "prune" {
        NoHistory(cause: NoHistory) = "unused files were not looked for: {cause}",
        FewChats = "too few chats or runs are recorded here to tell what is started by name, so \
            what is marked with ? fails no check",
        NoInstructions(dir: &'a Path) = "no instructions were found in {dir}",
    }
}

impl Inventory {
    pub fn take(target: &Target, mut limits: Prune, sources: Sources) -> Result<Self, Error> {
        let reasons = KeepList::read(&target.root)?;
        let (mut evidence, mut unchecked) = (Evidence::default(), Vec::new());
        if limits.days > 0 {
            match gather(target, limits.days, sources) {
                Ok(gathered) => evidence = gathered,
                Err(why) => {
                    unchecked.push(Unchecked::NoHistory(why).into());
                    limits.days = 0;
                }
            }
        }
        let folder = Folder::read(target.clone());
        let files = folder.instructions.iter().filter(|it| folder.is_in_focus(&it.path)).count();
        let findings = audit(&folder, &evidence, &limits);
        if findings.iter().any(|finding| !finding.problem.is_certain()) {
            unchecked.push(Unchecked::FewChats.into());
        }
        if files == 0 {
            unchecked.push(Unchecked::NoInstructions(&target.focus).into());
        }
        Ok(Self { files, findings, unchecked, reasons })
    }

    /// The findings that have no remembered reason.
    pub fn open(&self) -> Vec<&Finding> {
        self.findings.iter().filter(|finding| self.reasons.of(finding).is_none()).collect()
    }

    pub fn is_sound(&self) -> bool {
        !self.open().iter().any(|finding| finding.problem.is_certain())
    }

    /// Remembers `reason` for what is reported at or under `path`, and gives those findings.
    pub fn keep(&mut self, path: &Path, reason: &str) -> Result<Vec<Finding>, Error> {
        let reason = KeepReason::new(reason).ok_or(Error::NotAReason)?;
        let mut findings = self.findings_at(path)?;
        // A reason for a whole folder does not replace those that were given for single files.
        if findings.iter().any(|it| it.path != path && self.reasons.of(it).is_none()) {
            findings.retain(|finding| self.reasons.of(finding).is_none());
        }
        self.reasons.remember(&findings, &reason).map(|()| findings)
    }

    /// What deleting `path` removes: the file, or a skill's whole folder. It must be unused.
    pub fn removable(&self, path: &Path) -> Result<PathBuf, Error> {
        let findings = self.findings_at(path)?;
        let mut named =
            findings.iter().filter(|it| it.path == path || it.removable() == Some(path));
        let whole = named.find_map(|finding| finding.removable());
        whole.map(Path::to_owned).ok_or_else(|| Error::NotUnused(path.to_owned()))
    }

    fn findings_at(&self, path: &Path) -> Result<Vec<Finding>, Error> {
        let found =
            Vec::from_iter(self.findings.iter().filter(|it| it.path.starts_with(path)).cloned());
        if found.is_empty() { Err(Error::NotReported(path.to_owned())) } else { Ok(found) }
    }
}

fn gather(target: &Target, days: u16, sources: Sources) -> Result<Evidence, NoHistory> {
    let now = Timestamp::now();
    let since = now - SignedDuration::from_hours(24 * i64::from(days));
    let history = history::since(&target.root, since.max(Timestamp::UNIX_EPOCH))?;
    // A person's own instructions serve all their chats, and a project's serve those held in it.
    // A copy of an agent folder brings its own transcripts.
    let chats = match (target.is_personal, &target.home) {
        (true, None) => Chats::read(std::slice::from_ref(&target.root), None, since..now),
        (true, Some(_)) => Chats::read(&sources.agent_folders, None, since..now),
        (false, _) => Chats::read(&sources.agent_folders, Some(&target.root), since..now),
    };
    let used = sources.used_by_runs.into_iter();
    let used = used.map(|(file, at)| (file.canonicalize().unwrap_or(file), at)).collect();
    Ok(Evidence { since, history, chats, used })
}

/// Every finding, in the order of files and lines.
pub(crate) fn audit(folder: &Folder, evidence: &Evidence, limits: &Prune) -> Vec<Finding> {
    let mut findings = Vec::from_iter(folder.instructions.iter().filter_map(|instruction| {
        Some(Finding::unreadable(&instruction.path, instruction.page.as_ref().err()?))
    }));
    findings.extend(size::check(folder, limits));
    findings.extend(references::check(folder));
    findings.extend(hooks::check(folder));
    if limits.days > 0 {
        findings.extend(unused::check(folder, evidence, limits.days));
    }
    findings.retain(|finding| folder.is_in_focus(&finding.path));
    findings.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    findings
}
