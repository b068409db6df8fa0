//! Writing a receipt, and holding one against its commit.

mod phrases;
mod test_trailers;
mod trailers;
mod verify;

use munjigi_git::{fields, lossy};
use munjigi_protocol::config::Folder;
use munjigi_protocol::step::{MakeCommits, NewCommit};
use munjigi_protocol::{Confinement, Event, Gate, Hash, ObjectId, ProvedCheck, Reason, Receipt};

pub use self::verify::Verification;
use crate::engine::RunRepo;
use crate::{Engine, Error, Repository, project_of};

/// The commits of a change, with their receipt at the end of the last message or else in `note`.
pub(crate) struct Sealed {
    pub(crate) commits: Vec<NewCommit>,
    pub(crate) note: Option<String>,
}

impl Engine<'_> {
    /// `pushed` are the trees of the change's commits that exist already.
    pub(crate) fn with_receipt(
        &self,
        repo: &RunRepo,
        MakeCommits { parent, commits, proof, .. }: &MakeCommits,
        pushed: Vec<ObjectId>,
        design_path: Option<String>,
    ) -> Result<Sealed, Error> {
        let mut commits = commits.to_vec();
        // The messages are masked, as the land gate showed them.
        commits.iter_mut().for_each(|commit| commit.message = self.keys.mask(&commit.message));
        let Some((last, earlier)) = commits.split_last_mut() else {
            return Ok(Sealed { commits, note: None });
        };
        let setup = self.terms(repo).setup;
        let is_install_unneeded =
            setup.as_ref().map_or(Ok(false), |it| self.is_unneeded_install(repo, it))?;
        let summary = self.summary();
        let worker_of = |ProvedCheck { id, command, .. }: &ProvedCheck| {
            let worker = summary.placements.checks.get(&(repo.name.clone(), id.clone()));
            command.as_ref().and(worker).map(|worker| (id.clone(), worker.clone()))
        };
        let receipt = Receipt {
            run: self.run.id.clone(),
            base: parent.id.clone(),
            earlier: pushed.into_iter().chain(earlier.iter().map(|it| it.tree.clone())).collect(),
            tree: last.tree.clone(),
            proof: proof.clone(),
            design_path,
            setup: setup.filter(|_| !is_install_unneeded),
            is_install_unneeded,
            approvals: summary.approvals.range(..=Gate::Land).map(|(it, by)| (*it, *by)).collect(),
            agents: summary.players.iter().cloned().collect(),
            workers: proof.checks.iter().filter_map(worker_of).collect(),
            sandbox: match &summary.confinement {
                Some(Confinement::Enforced(by)) if !summary.was_unconfined => Reason::verbatim(by),
                _ => phrases::Phrase::NoSandbox.into(),
            },
            cost: phrases::cost(summary.spending),
            log: self.journal.borrow().head(),
        };
        drop(summary);
        let (trailers, seal) = trailers::render(&receipt, |line| self.keys.mask(line));
        self.append(Event::Sealed { seal })?;
        if repo.job.config.delivery.upstream {
            return Ok(Sealed { commits, note: Some(trailers) });
        }
        // Git reads trailers from the last paragraph only, and a hook may have added some.
        let is_trailer = |line: &str| {
            let is_key = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            line.split_once(": ").is_some_and(|(key, _)| is_key(key))
        };
        let has_trailers =
            last.message.rsplit_once("\n\n").is_some_and(|(_, end)| end.lines().all(is_trailer));
        last.message =
            format!("{}{}{trailers}", last.message, if has_trailers { "" } else { "\n" });
        Ok(Sealed { commits, note: None })
    }

    /// Whether `setup` is the project's usual install command, and the run did without it. Any other
    /// command has always run, if only for an earlier run on this commit.
    fn is_unneeded_install(&self, repo: &RunRepo, setup: &String) -> Result<bool, Error> {
        if self.summary().outline.setups.contains(setup) {
            return Ok(false);
        }
        let is_found =
            repo.job.found.setup && repo.job.config.project.setup.as_ref() == Some(setup);
        Ok(is_found
            || project_of(repo.repository())?
                .install()
                .is_some_and(|it| it.command == *setup && !it.runs_scripts))
    }
}

impl RunRepo {
    /// The design's path, among the files that the change adds or alters and the one that was given to `build`.
    pub(crate) fn find_design(&self, request: &MakeCommits) -> Result<Option<String>, Error> {
        let MakeCommits { parent, commits, proof, .. } = request;
        let Some(NewCommit { tree, .. }) = commits.last() else { return Ok(None) };
        let list = ["diff-tree", "-r", "-z", "--name-only", parent.tree.as_str(), tree.as_str()];
        let Folder::Inside(folder) = &self.job.config.project.designs else { return Ok(None) };
        let changed = self.repository().git.run(list).args(["--", folder.as_str()]).bytes()?;
        let mut paths = self.given_file().into_iter().chain(fields(&changed).map(lossy));
        Ok(paths
            .find(|path| hash_of(self.repository(), tree, path).as_ref() == Some(&proof.design)))
    }
}

fn hash_of(repository: &Repository, tree: &ObjectId, path: &str) -> Option<Hash> {
    let file = repository.git.run(["cat-file", "blob", &format!("{tree}:{path}")]);
    file.capped(8 << 20).ok().map(Hash::of)
}
