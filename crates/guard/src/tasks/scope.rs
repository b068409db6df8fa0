//! What an agent asks to be allowed when it submits a gate.

use munjigi_messages::say;
use munjigi_policy::Capability::{self, *};
use munjigi_policy::Content;
use munjigi_protocol::RepoPath;

use crate::chat::quote;
use crate::decide::may_change_rules;
use crate::error::refused;
use crate::messages::Messages;
use crate::{Demand, Error, Gate, Grant, Guard, Scope, Task, TaskKind, Zone};

#[derive(Default, PartialEq)]
pub struct Request {
    pub skeleton: Vec<RepoPath>,
    pub code: Vec<RepoPath>,
    pub tests: Vec<RepoPath>,
    pub fixtures: Vec<RepoPath>,
    /// Exact files that are in no module.
    pub outside: Vec<RepoPath>,
    pub allow: Vec<Capability>,
    pub reason: Option<String>,
}

impl Request {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn scope(&self, guard: &Guard, task: &Task) -> Result<Scope, Error> {
        let (layout, words) = (guard.layout(&guard.checkout.root), guard.words);
        // The person is not asked to approve a file that no approval would let this task write.
        let never_written =
            |path: &RepoPath| refused!(words, "never-written", path, kind = task.kind);
        let in_module = |path: &RepoPath, subject: Capability, content| {
            let target = layout.locate(path.as_str());
            if target.zone != Zone::Module {
                let roots = layout.module_roots().join(&format!(" {} ", say!(words, "or")));
                return Err(refused!(words, "not-in-module", path, roots));
            }
            let is_folder = path.is_folder()
                || subject == FileWriteFolderSkeleton
                || layout.root.join(&target.path).is_dir();
            if !is_folder && (target.secret || !task.kind.changes_product()) {
                return Err(never_written(path));
            }
            let path = Some(target.path + if is_folder { "/" } else { "" });
            Ok(Grant { path, content, ..Grant::any(subject) })
        };
        let outside = |path: &RepoPath| {
            let target = layout.locate(path.as_str());
            let on_rules = Demand::of(FileWriteHarnessCore, Some(target.clone()));
            let subject = match target.zone {
                _ if path.is_folder() || layout.root.join(&target.path).is_dir() => {
                    Err(refused!(words, "outside-folder", path))
                }
                _ if self.reason.is_none() => Err(refused!(words, "outside-no-reason", path)),
                _ if target.secret => Err(never_written(path)),
                Zone::Module if task.kind.changes_product() => Ok(FileWriteModule),
                Zone::Archive if task.kind == TaskKind::ArchiveMaintenance => {
                    Ok(FileWriteOutsideModules)
                }
                Zone::Module | Zone::Archive => Err(never_written(path)),
                Zone::Core | Zone::Settings if may_change_rules(task.kind, &on_rules) => {
                    Ok(FileWriteHarnessCore)
                }
                Zone::Core | Zone::Settings => Err(refused!(words, "outside-rules", path)),
                Zone::Elsewhere => Ok(FileWriteOutsideModules),
                _ => Err(refused!(words, "outside-unfit", path)),
            }?;
            Ok(Grant { path: Some(target.path), ..Grant::any(subject) })
        };

        let mut grants = Vec::new();
        for (paths, content) in [
            (&self.code, Content::Code),
            (&self.tests, Content::Tests),
            (&self.fixtures, Content::Fixtures),
        ] {
            grants.extend(paths.iter().map(|path| in_module(path, FileWriteModule, Some(content))));
        }
        grants.extend(self.outside.iter().map(outside));
        grants.extend(self.allow.iter().map(|&capability| allowed(capability, words)));
        let skeleton =
            self.skeleton.iter().map(|path| in_module(path, FileWriteFolderSkeleton, None));
        let gate = task.gate();
        if (gate != Gate::Implementation && !grants.is_empty())
            || (gate != Gate::FolderSkeleton && !self.skeleton.is_empty())
        {
            return Err(refused!(words, "cannot-grant", gate));
        }
        let grants = grants.into_iter().chain(skeleton).collect::<Result<_, _>>()?;
        Ok(Scope { grants, reason: self.reason.as_deref().map(quote), ..Scope::default() })
    }
}

fn allowed(capability: Capability, words: Messages) -> Result<Grant, Error> {
    let on_files = [FileDelete, FileMove, FileSymlink, FileReadArchive, FileReadRawArtifact];
    if (ExecReadonlyInfo..=GitRemoteChange).contains(&capability) || on_files.contains(&capability)
    {
        return Ok(Grant::any(capability));
    }
    Err(refused!(words, "cannot-allow", name = capability))
}
