//! Each kind of step: its digest, and the effect behind it.
//!
//! A digest is made of ids and hashes alone, so that no later field or wording changes it.

mod admit;
mod ask;
mod check;
mod design;
mod hooks;
mod idle;
mod listen;
mod surroundings;
mod survey;
mod turn;
mod watch;
mod workspace;

use std::path::PathBuf;

use munjigi_flow::{
    CheckRun, Halt, HandOver, HookRun, NamedDesign, NewCommit, Overlay, Rebase, Steps, Turn,
    Workspace,
};
use munjigi_model::{
    Action, CommandResult, Commit, DesignFile, Diff, Event, Hash, Hooked, Landing, Leak, Note,
    ObjectId, Outcome, Proof, Question, Rebased, Remark, Reply, RepoPath, StepKey, Survey,
    TurnResult,
};
use serde::Serialize;

pub(crate) use self::check::CheckTree;
pub(crate) use self::design::design_has_changed;
use crate::{Engine, Error};

impl Steps for Engine<'_> {
    async fn turn(&self, key: StepKey, turn: Turn) -> Result<TurnResult, Halt> {
        let tree = match &turn.workspace {
            Workspace::Empty => None,
            Workspace::Read(start) | Workspace::Write { start, .. } => Some(&start.tree),
        };
        let digest = Hash::of_json(&(turn.role, &turn.basis, tree));
        let action = Action::Turn { role: turn.role, slice: turn.slice.clone() };
        if self.journal.borrow().result::<Box<TurnResult>>(&key, &digest).is_none() {
            self.await_agent(&turn)?;
        }
        let result = self.durable(key.clone(), digest.clone(), action, || {
            self.take_turn(&key, &digest, &turn).map(Box::new)
        })?;
        // The turn is recorded first, since the person may have changed the file themselves.
        self.changed_settings
            .take()
            .map_or(Ok(*result), |file| Err(Error::SettingsChanged(file).into()))
    }

    async fn check(&self, key: StepKey, run: CheckRun<'_>) -> Result<CommandResult, Halt> {
        let CheckRun { check, command, commit, expected, .. } = run;
        let digest = Hash::of_json(&(command, &commit.tree));
        let (check, id) = (check.clone(), commit.id.clone());
        let action = Action::Check { check, command: command.into(), commit: id, expected };
        self.durable(key, digest, action, || self.run_check(&run))
    }

    async fn setup(&self, key: StepKey, command: &str, on: &Commit) -> Result<CommandResult, Halt> {
        let action = Action::Setup { command: command.into() };
        let digest = Hash::of_json(&(command, &on.tree));
        self.durable(key, digest, action, || self.set_up_check_tree(command, on))
    }

    async fn ask(&self, questions: Vec<(StepKey, Question)>) -> Result<Vec<Reply>, Halt> {
        self.ask_all(&questions)
    }

    async fn listen(&self, key: StepKey) -> Result<Vec<Remark>, Halt> {
        self.take_remarks(key)
    }

    async fn hooks(&self, key: StepKey, commit: HookRun<'_>) -> Result<Hooked, Halt> {
        let digest = Hash::of_json(&(&commit.base.id, &commit.head.id));
        self.durable(key, digest, Action::Hooks, || self.run_hooks(&commit))
    }

    async fn open_tree(&self, key: StepKey, edit: &HandOver<'_>) -> Result<PathBuf, Halt> {
        let (tree, assignment) = self.tree_for_person(&key, edit);
        self.durable(key.join("open"), assignment.digest.clone(), Action::OpenTree, || {
            self.hand_over(&tree, &assignment).map(|()| tree.dir.clone())
        })
    }

    async fn take_tree(&self, key: StepKey, edit: &HandOver<'_>) -> Result<Commit, Halt> {
        let (tree, assignment) = self.tree_for_person(&key, edit);
        self.durable(assignment.key.clone(), assignment.digest.clone(), Action::TakeTree, || {
            Ok(self.take_back(&tree, &assignment)?.0)
        })
    }

    async fn snapshot(&self, key: StepKey, tip: &Commit, branch: &str) -> Result<Commit, Halt> {
        self.step(key, &tip.id, Action::Snapshot, || {
            if !self.repository.is_on(&self.job.branch)? {
                return Err(Error::Elsewhere(self.job.branch.clone()));
            }
            let paths = self.repository.uncommitted_work(&self.summary().config.project)?;
            self.repository.snapshot(tip, &paths, branch)
        })
    }

    async fn note(&self, key: StepKey, note: Note) -> Result<(), Halt> {
        let is_new = !self.journal.borrow().has_noted(&key);
        if is_new {
            self.append(Event::Noted { key, note })?;
        }
        Ok(())
    }

    async fn blob(&self, hash: &Hash) -> Result<Vec<u8>, Halt> {
        Ok(self.get_blob(hash)?)
    }

    async fn trust_config(&self, key: StepKey, config: &Hash) -> Result<(), Halt> {
        self.step(key, config, Action::TrustConfig, || self.store.trust.add(config))
    }

    async fn survey(&self, key: StepKey, base: &Commit) -> Result<Survey, Halt> {
        self.step(key, &base.id, Action::Survey, || survey::of(&self.repository, base, &self.keys))
    }

    async fn read_design(&self, key: StepKey, file: DesignFile) -> Result<Hash, Halt> {
        self.step(key, file, Action::ReadDesign, || self.read_design_file(file))
    }

    async fn write_draft(&self, key: StepKey, text: &str) -> Result<Hash, Halt> {
        // The key alone: a later release may render the same answer otherwise, and what was
        // written and approved must stay what it was.
        self.step(key.clone(), (), Action::WriteDesign, || self.write_draft_file(&key, text))
    }

    async fn save_design(&self, key: StepKey, design: NamedDesign<'_>) -> Result<String, Halt> {
        self.step(key, &design.revision.hash, Action::SaveDesign, || self.save_design_file(&design))
    }

    async fn diff(&self, key: StepKey, from: &Commit, to: &Commit) -> Result<Diff, Halt> {
        self.step(key, (&from.tree, &to.tree), Action::Diff, || {
            let (changes, patch) = self.repository.diff(from, to)?;
            Ok(Diff { changes, patch: self.put_blob(&self.keys.mask_bytes(patch))? })
        })
    }

    async fn missing(
        &self,
        key: StepKey,
        commit: &Commit,
        paths: &[RepoPath],
    ) -> Result<Vec<RepoPath>, Halt> {
        self.step(key, (&commit.tree, paths), Action::FindMissing, || {
            let mut missing = Vec::new();
            for path in paths {
                if self.repository.find(commit, path.as_str())?.is_none() {
                    missing.push(path.clone());
                }
            }
            Ok(missing)
        })
    }

    async fn overlay(&self, key: StepKey, overlay: Overlay<'_>) -> Result<Commit, Halt> {
        let inputs = (&overlay.onto.id, &overlay.from.id, &overlay.paths);
        self.step(key, inputs, Action::Overlay, || self.repository.overlay(&overlay))
    }

    async fn rebase(&self, key: StepKey, rebase: Rebase<'_>) -> Result<Rebased, Halt> {
        let inputs = (&rebase.base.id, &rebase.head.id, &rebase.onto.id);
        self.step(key, inputs, Action::Rebase, || self.repository.rebase(&rebase))
    }

    async fn tip(&self, key: StepKey) -> Result<Commit, Halt> {
        let branch = &self.job.branch;
        self.step(key, branch, Action::ReadTip, || {
            self.repository.tip(branch)?.ok_or_else(|| Error::BranchGone(branch.clone()))
        })
    }

    async fn add_design(
        &self,
        key: StepKey,
        head: &Commit,
        design: NamedDesign<'_>,
        branch: &str,
    ) -> Result<Commit, Halt> {
        let inputs = (&head.id, &design.revision.hash);
        self.step(key, inputs, Action::AddDesign, || self.commit_design(head, &design, branch))
    }

    async fn leaks(
        &self,
        key: StepKey,
        parent: &Commit,
        commits: &[NewCommit],
    ) -> Result<Vec<Leak>, Halt> {
        let trees: Vec<_> =
            [&parent.tree].into_iter().chain(commits.iter().map(|c| &c.tree)).collect();
        let messages: Vec<_> = commits.iter().map(|commit| commit.message.as_str()).collect();
        self.step(key, &trees, Action::FindLeaks, || {
            self.repository.leaks(&trees, &messages, &self.keys)
        })
    }

    async fn commit(
        &self,
        key: StepKey,
        parent: &Commit,
        commits: &[NewCommit],
        proof: &Proof,
        branch: &str,
    ) -> Result<Vec<ObjectId>, Halt> {
        let inputs = (&parent.id, commits.iter().map(|commit| &commit.tree).collect::<Vec<_>>());
        self.step(key, inputs, Action::Commit, || {
            self.repository.commit(parent, &self.with_receipt(parent, commits, proof)?, branch)
        })
    }

    async fn land(
        &self,
        key: StepKey,
        from: &Commit,
        to: &Commit,
        spent: &[String],
    ) -> Result<Landing, Halt> {
        self.step(key, (&from.id, &to.id), Action::Land, || {
            let _one_at_a_time = self.repository.landing_lock()?;
            let landing = self.repository.land(&self.job.branch, from, to)?;
            if landing == Landing::Landed {
                self.repository.delete_branches(spent, &self.summary().commits.concat())?;
            }
            Ok(landing)
        })
    }

    async fn apply(
        &self,
        key: StepKey,
        tip: &Commit,
        from: &Commit,
        to: &Commit,
        spent: &[String],
    ) -> Result<Landing, Halt> {
        self.step(key, (&from.id, &to.id), Action::Apply, || {
            let _one_at_a_time = self.repository.landing_lock()?;
            let landing = self.repository.apply(&self.job.branch, tip, from, to)?;
            if landing == Landing::Landed {
                let mut earlier = self.summary().commits.concat();
                earlier.retain(|id| *id != to.id);
                self.repository.delete_branches(spent, &earlier)?;
            }
            Ok(landing)
        })
    }
}

impl Engine<'_> {
    /// A durable step that starts no child and so cannot be interrupted.
    fn step<T: Into<Outcome> + TryFrom<Outcome> + Clone>(
        &self,
        key: StepKey,
        inputs: impl Serialize,
        action: Action,
        effect: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Halt> {
        self.durable(key, Hash::of_json(&inputs), action, || Ok(effect()?))
    }

    fn put_blob(&self, bytes: &[u8]) -> Result<Hash, Error> {
        Ok(self.run.blobs().put(bytes)?)
    }

    pub(crate) fn get_blob(&self, hash: &Hash) -> Result<Vec<u8>, Error> {
        Ok(self.run.blobs().get(hash)?)
    }
}
