//! What a role in a run may do. The sandbox and the diff enforce it; this refuses a call early, and
//! tells the agent why.

use std::path::{Path, PathBuf};

use munjigi_protocol::config::Project;
use munjigi_protocol::{Access, BreachKind, Grants, Permission, RepoPath};

use crate::Capability::{self, *};
use crate::programs::program_name;
use crate::refusal::Action;
use crate::wildcard::{is_pattern, listed};
use crate::{
    Analysis, MunjigiCommand, Need, Refusal, Resolved, agent_prompts, analyse, breach, is_git,
    resolve,
};

/// Everything that one turn's tool calls are judged by. All its paths are absolute.
pub struct RolePolicy {
    pub access: Access,
    pub grants: Grants,
    pub project: Project,
    pub tree: PathBuf,
    pub home: Option<PathBuf>,
    /// Where the role may write outside its tree.
    pub open: Vec<PathBuf>,
    /// The person's checkout, run state and other trees, which it may not even read.
    pub closed: Vec<PathBuf>,
    /// Files that its prompt refers to, which it may read even inside `closed`.
    pub readable: Vec<PathBuf>,
}

/// Whether git tracks or ignores a path in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    Tracked,
    Untracked,
    Ignored,
}

impl RolePolicy {
    /// Judges one call that is made in `cwd`.
    pub fn judge(
        &self,
        call: &Analysis,
        cwd: &Path,
        tracking: &dyn Fn(&str) -> Tracking,
    ) -> Result<(), Refusal> {
        if self.access == Access::Nothing && !(call.needs.is_empty() && call.commands.is_empty()) {
            return Err(Refusal::NoAccess);
        }
        if let Some(why) = call.opaque {
            return Err(Refusal::Unchecked(why));
        }
        let drives = |words: &Vec<String>| {
            MunjigiCommand::of(words).is_some() || agent_prompts(words).next().is_some()
        };
        if call.commands.iter().any(drives) {
            return Err(Refusal::DrivesAgents);
        }
        for need in &call.needs {
            self.judge_need(need, call)?;
            for path in need.paths.iter().filter(|_| need.capability.is_about_files()) {
                let resolved = resolve(&self.tree, cwd, self.home.as_deref(), path);
                let capability = need.capability;
                if capability.reads_file() {
                    self.judge_read(capability, &resolved)?;
                } else if resolved.inside.is_none() || !is_restored(call, path) {
                    let is_temporary = capability == FileDelete || leaves_no_file(call, path);
                    self.judge_write(is_temporary, &resolved, tracking)?;
                }
            }
        }
        Ok(())
    }

    /// The person who grants a server grants all its tools.
    pub fn judge_server(&self, server: &str) -> Result<(), Refusal> {
        // Agent programs respell a server's name in the names of its tools.
        let plain = |name: &str| name.replace(['-', '.'], "_");
        let grants = |p: &Permission| matches!(p, Permission::Mcp(s) if plain(s) == plain(server));
        if self.grants.permissions.iter().any(grants) {
            return Ok(());
        }
        Err(Refusal::not_granted(Action::Tool, &Permission::Mcp(server.to_owned())))
    }

    fn judge_need(&self, need: &Need, call: &Analysis) -> Result<(), Refusal> {
        let has = |permission| self.grants.permissions.contains(&permission);
        let unlisted_host = need.targets.iter().find(|host| !self.has_host(host));
        let reaches_granted = !need.targets.is_empty() && unlisted_host.is_none();
        let refusal = match need.capability {
            GitCommit | GitPush | GitRemoteChange => Refusal::Commits,
            ExecTest | ExecBuild | ExecMutating | ExecDestructive | PackageInstall
            | PackageUpdate
                if self.access != Access::Write =>
            {
                Refusal::OnlyReads
            }
            _ if self.is_approved(need) => return Ok(()),
            PackageInstall | PackageUpdate if !has(Permission::Install) => {
                Refusal::not_granted(Action::Packages, &Permission::Install)
            }
            NetworkPackageRegistry if !has(Permission::Install) && !has(Permission::Web) => {
                Refusal::not_granted(Action::Registry, &Permission::Install)
            }
            NetworkWebResearch if !has(Permission::Web) && !reaches_granted => {
                Refusal::not_granted(Action::Web, &Permission::Web)
            }
            NetworkLiveTarget if let Some(host) = unlisted_host => {
                Refusal::not_granted(Action::Request, &Permission::Host(host.clone()))
            }
            NetworkLiveTarget if need.targets.is_empty() => Refusal::UnknownHost,
            ExecDestructive if !only_touches_files(call) => Refusal::Destroys,
            InstallerInstall | InstallerUpdate | InstallerRepair | InstallerRollback
            | HarnessCoreChange | ProjectPolicyChange | ParallelWrite => {
                Refusal::NoRoleHas(need.capability)
            }
            _ => return Ok(()),
        };
        Err(refusal)
    }

    fn has_host(&self, host: &str) -> bool {
        let covers = |granted: &str| format!(".{host}").ends_with(&format!(".{granted}"));
        self.grants.permissions.iter().any(|p| matches!(p, Permission::Host(name) if covers(name)))
    }

    /// Whether a check or the set-up command does as much, such as installing what is declared.
    fn is_approved(&self, need: &Need) -> bool {
        let covers = |approved: &Need| {
            approved.capability == need.capability
                && approved.targets.is_empty() == need.targets.is_empty()
                && need.targets.iter().all(|target| approved.targets.contains(target))
        };
        need.capability != ExecDestructive
            && self.grants.commands.iter().any(|c| analyse(c, &[]).needs.iter().any(covers))
    }

    /// What is in the tree was committed or given, so it is no secret from the role.
    fn judge_read(&self, capability: Capability, resolved: &Resolved) -> Result<(), Refusal> {
        let path = &resolved.absolute;
        let is_secret = capability == FileReadSecret || crate::is_secret(&path.to_string_lossy());
        match resolved.inside {
            None if is_secret => Err(Refusal::MayBeSecret(path.clone())),
            None if self.readable.iter().any(|own| path.starts_with(own)) => Ok(()),
            None if self.closed.iter().any(|dir| path.starts_with(dir)) => {
                Err(Refusal::NotYours(path.clone()))
            }
            _ => Ok(()),
        }
    }

    /// `is_temporary` says that no file of that name will be there afterwards.
    fn judge_write(
        &self,
        is_temporary: bool,
        resolved: &Resolved,
        tracking: &dyn Fn(&str) -> Tracking,
    ) -> Result<(), Refusal> {
        let Some(path) = resolved.inside.as_deref() else {
            let path = &resolved.absolute;
            if path.starts_with("/dev") || self.open.iter().any(|dir| path.starts_with(dir)) {
                return Ok(());
            }
            return Err(Refusal::OutsideFolder(path.clone()));
        };
        if self.access != Access::Write {
            return Err(Refusal::OnlyReads);
        }
        let files = self.grants.paths();
        let judge = |exists| breach(&self.grants, &self.project, path, exists);
        // Only the diff can show which files a pattern or a folder stands for.
        let holds_own = |own: &RepoPath| Path::new(own.as_str()).starts_with(path);
        let is_vague = is_pattern(path) || files.iter().chain(&self.grants.spare).any(holds_own);
        let kind = match judge(true) {
            Some(BreachKind::Test) => Some(BreachKind::Test),
            Some(_) if !is_vague => match (tracking(path), is_temporary) {
                (Tracking::Ignored, _) | (Tracking::Untracked, true) => None,
                (tracking, _) => judge(tracking == Tracking::Tracked),
            },
            _ => None,
        };
        let files: Vec<_> = files.iter().take(20).map(ToString::to_string).collect();
        Err(match kind {
            None => return Ok(()),
            Some(BreachKind::Test) => Refusal::IsTest(path.to_owned()),
            Some(BreachKind::DecidesChecks) => Refusal::DecidesChecks(path.to_owned()),
            Some(_) => Refusal::Undeclared { path: path.to_owned(), files: files.join(", ") },
        })
    }
}

/// Whether every destructive command on the line acts only on files, which the sandbox confines.
fn only_touches_files(call: &Analysis) -> bool {
    call.commands.iter().all(|words| {
        let quoted: Vec<_> = words.iter().map(|w| format!("'{}'", w.replace('\'', ""))).collect();
        let needs = analyse(&quoted.join(" "), &[]).needs;
        words.first().is_some_and(|program| listed("git rm find", program_name(program)))
            || needs.iter().all(|need| need.capability != ExecDestructive)
    })
}

/// Whether git restores `path`, which is how a role undoes a change that it was not allowed to
/// make.
fn is_restored(call: &Analysis, path: &str) -> bool {
    let names = |words: &Vec<String>| words.iter().any(|word| path.ends_with(word.as_str()));
    call.commands.iter().any(|words| is_git(words, "checkout restore") && names(words))
}

/// Whether the line only makes a folder there, or ends by moving or removing the file.
fn leaves_no_file(call: &Analysis, path: &str) -> bool {
    let is_it = |word: &String| path.ends_with(word.trim_start_matches("./"));
    let last = call.commands.iter().rfind(|words| words.iter().skip(1).any(is_it));
    last.is_some_and(|words| match words[0].as_str() {
        "mkdir" | "rm" => true,
        "mv" => !words.last().is_some_and(is_it),
        _ => false,
    })
}
