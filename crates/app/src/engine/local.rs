//! The steps that need the run's log or the person's own checkout, and so go to no worker.

use std::sync::Arc;

use jiff::Timestamp;
use munjigi_durable::Durability;
use munjigi_flow::Halt;
use munjigi_protocol::config::Project;
use munjigi_protocol::step::{
    Apply, FastForward, Land, MakeCommits, MakeRevision, Request, Snapshot, WriteDesign,
};
use munjigi_protocol::{Commit, Landing, Note, ObjectId, Outcome, Revision, StepKey};

use super::{Driver, RunRepo, survey};
use crate::Error;
use crate::commands::steering::other_builders;
use crate::receipt::Sealed;

impl Driver<'_> {
    /// `heard` is how many of the person's remarks the request knows of.
    pub(super) async fn carry_out(
        &self,
        repo: &Arc<RunRepo>,
        key: &StepKey,
        request: Request,
        heard: usize,
    ) -> Result<Outcome, Halt> {
        let engine = self.engine;
        type Effect = Box<dyn FnOnce(&RunRepo) -> Result<Outcome, Error> + Send>;
        let effect: Effect = match request {
            Request::Work(work) => return self.give_to_worker(repo, key, work, heard).await,
            Request::Listen(_) => unreachable!("listening is logged without being started"),
            Request::ReadClock(_) => return Ok(Outcome::ReadClock(Timestamp::now())),
            Request::ListOtherBuilders(it) => {
                let others = other_builders(&engine.summary().config, it.agent);
                return Ok(Outcome::ListOtherBuilders(others));
            }
            Request::WithdrawQuestions(_) => {
                return Ok(Outcome::WithdrawQuestions(self.withdraw_all()?));
            }
            Request::WriteDesign(it) => {
                return Ok(Outcome::WriteDesign(self.write_design(repo, key, *it).await?));
            }
            Request::MakeCommits(it) => {
                return Ok(Outcome::MakeCommits(self.make_commits(repo, *it).await?));
            }
            Request::MakeRevision(it) => {
                return Ok(Outcome::MakeRevision(self.make_revision(repo, *it).await?));
            }
            Request::FastForward(it) => {
                Box::new(move |repo| repo.fast_forward(&it).map(Outcome::FastForward))
            }
            Request::TrustConfig(it) => {
                let store = engine.store.clone();
                Box::new(move |_| store.trust(&it.config).map(Outcome::TrustConfig))
            }
            Request::TakeSurvey(it) => {
                let store = engine.store.clone();
                Box::new(move |repo| survey::take(&store, repo, &it.base).map(Outcome::TakeSurvey))
            }
            Request::Snapshot(it) => {
                let project = engine.terms(repo).config.project;
                Box::new(move |repo| repo.snapshot(&it, &project).map(Outcome::Snapshot))
            }
            Request::Adopt(it) => Box::new(move |repo| {
                Ok(Outcome::Adopt(repo.repository().adopt(&it.branch, &it.commit.id)?))
            }),
            Request::ReadTip(_) => Box::new(|repo| Ok(Outcome::ReadTip(repo.pinned_tip()?))),
            Request::ReadDesign(it) => {
                let last_read = engine.summary().design.clone();
                Box::new(move |repo| repo.read_design(it.file, last_read).map(Outcome::ReadDesign))
            }
            Request::SaveDesign(it) => {
                Box::new(move |repo| repo.save_design(&it.design).map(Outcome::SaveDesign))
            }
            Request::AddDesign(it) => Box::new(move |repo| {
                repo.commit_design(&it.head, &it.design, &it.branch).map(Outcome::AddDesign)
            }),
            Request::WriteBackDesign(it) => {
                Box::new(move |repo| repo.write_back_design(&it).map(Outcome::WriteBackDesign))
            }
            Request::Land(it) => {
                let made = engine.summary().commits.concat();
                Box::new(move |repo| repo.land(&it, &made).map(Outcome::Land))
            }
            Request::Apply(it) => {
                let made = engine.summary().commits.concat();
                Box::new(move |repo| repo.apply(&it, made).map(Outcome::Apply))
            }
        };
        Ok(repo.on_a_thread(effect).await?)
    }

    /// An edit that the person made to the last draft meanwhile is logged before it is written over.
    async fn write_design(
        &self,
        repo: &Arc<RunRepo>,
        key: &StepKey,
        draft: WriteDesign,
    ) -> Result<Revision, Error> {
        let copy = draft.clone();
        if let Some(design) = repo.on_a_thread(move |repo| repo.store_unread_edit(&copy)).await? {
            let note = Note::DraftSetAside { design };
            self.engine.note_once(Durability::Synced, key.join("set-aside"), note)?;
        }
        repo.on_a_thread(move |repo| repo.write_design(&draft)).await
    }

    async fn make_commits(
        &self,
        repo: &Arc<RunRepo>,
        request: MakeCommits,
    ) -> Result<Vec<ObjectId>, Error> {
        let copy = request.clone();
        let design_path = repo.on_a_thread(move |repo| repo.find_design(&copy)).await?;
        let Sealed { commits, note } =
            self.engine.with_receipt(repo, &request, Vec::new(), design_path)?;
        let MakeCommits { parent, branch, .. } = request;
        let commit = move |repo: &RunRepo| {
            let ids = repo.repository().commit(&parent, &commits, &branch)?;
            if let Some((last, note)) = ids.last().zip(note) {
                repo.repository().add_note(last, &note)?;
            }
            Ok(ids)
        };
        repo.on_a_thread(commit).await
    }

    async fn make_revision(
        &self,
        repo: &Arc<RunRepo>,
        MakeRevision { head, base, commit, proof, branch }: MakeRevision,
    ) -> Result<Commit, Error> {
        let tree = commit.tree.clone();
        let whole = MakeCommits { parent: base, commits: vec![commit], proof, branch };
        let (copy, pushed_head) = (whole.clone(), head.clone());
        let look = move |repo: &RunRepo| {
            let pushed = repo.repository().trees_since(&copy.parent.id, &pushed_head)?;
            Ok((pushed, repo.find_design(&copy)?))
        };
        let (pushed, design_path) = repo.on_a_thread(look).await?;
        let Sealed { commits, note } =
            self.engine.with_receipt(repo, &whole, pushed, design_path)?;
        let commit = move |repo: &RunRepo| {
            let parents = [&head, &whole.parent.id];
            let id = repo.repository().commit_merging(parents, &commits[0], &whole.branch)?;
            if let Some(note) = note {
                repo.repository().add_note(&id, &note)?;
            }
            Ok(Commit { id, tree })
        };
        repo.on_a_thread(commit).await
    }
}

impl RunRepo {
    fn snapshot(&self, request: &Snapshot, project: &Project) -> Result<Commit, Error> {
        if self.repository().current_branch()?.as_ref() != Some(&self.job.branch) {
            return Err(Error::Elsewhere(self.job.branch.clone()));
        }
        Ok(self.repository().snapshot(&request.tip, project, &request.branch)?)
    }

    /// `made` are the commits of each try at landing, whose branches are spent too.
    fn land(&self, Land { from, to, spent }: &Land, made: &[ObjectId]) -> Result<Landing, Error> {
        let _one_at_a_time = self.repository().landing_lock()?;
        let landing = self.repository().land(&self.job.branch, from, to)?;
        if landing == Landing::Landed {
            self.repository().delete_branches(spent, made)?;
        }
        Ok(landing)
    }

    fn fast_forward(&self, request: &FastForward) -> Result<(), Error> {
        let (FastForward { branch, from, to, spent }, repository) = (request, self.repository());
        let _one_at_a_time = repository.landing_lock()?;
        if repository.tip(branch)?.is_some()
            && repository.land(branch, from, to)? == Landing::Landed
        {
            repository.delete_branch_at(spent, &to.id)?;
        }
        Ok(())
    }

    /// The branch of the commits that are applied stays, since only they carry the receipt.
    fn apply(&self, request: &Apply, mut made: Vec<ObjectId>) -> Result<Landing, Error> {
        let Apply { tip, change } = request;
        let _one_at_a_time = self.repository().landing_lock()?;
        let landing = self.repository().apply(&self.job.branch, tip, &change.from, &change.to)?;
        if landing == Landing::Landed {
            made.retain(|id| *id != change.to.id);
            self.repository().delete_branches(&change.spent, &made)?;
        }
        Ok(landing)
    }
}
