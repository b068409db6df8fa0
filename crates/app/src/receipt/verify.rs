//! Holding a receipt against its commit.

use munjigi_protocol::{Commit, Event, ObjectId, Reason, Receipt, RunId, reasons};

use super::{hash_of, trailers};
use crate::{Error, Repository, RunDir, Store};

pub struct Verification {
    pub commit: Commit,
    pub receipt: Option<Receipt>,
    pub problems: Vec<Reason>,
    /// Whether the run's log is in this repository, and so was compared too.
    pub has_log: bool,
    /// Whether the commit has a signature. Whose it is, is for `git verify-commit` to say.
    pub is_signed: bool,
}

impl Store {
    pub fn verify_receipt(&self, revision: &str) -> Result<Verification, Error> {
        let repository = &self.repository;
        let commit = repository.commit_named(revision)?;
        let stored = stored(repository, &commit.id)?;
        let is_signed = stored.header("gpgsig").or(stored.header("gpgsig-sha256")).is_some();
        let parsed = match trailers::parse(&stored.message) {
            Err(Misfit::Absent) => {
                trailers::parse(&repository.note(&commit.id)?.unwrap_or_default())
            }
            parsed => parsed,
        };
        let (receipt, problems, has_log) = match parsed {
            Err(problem) => (None, vec![problem.into()], false),
            Ok((receipt, seal)) => {
                let run = self.all()?.into_iter().find(|run| run.id == receipt.run);
                let mut problems = misfits(repository, &receipt, &commit);
                problems.extend(run.as_ref().and_then(|run| run.disowns(&receipt, &seal)));
                (Some(receipt), problems, run.is_some())
            }
        };
        Ok(Verification { commit, receipt, problems, has_log, is_signed })
    }
}

struct StoredCommit {
    headers: String,
    message: String,
}

impl StoredCommit {
    fn only_parent(&self) -> Option<ObjectId> {
        let is_merge = self.headers.matches("\nparent ").count() > 1;
        self.header("parent").filter(|_| !is_merge).map(ObjectId::new)
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '))
    }
}

/// Reads the commit's raw object, which neither `git replace` nor a shallow clone alters.
fn stored(repository: &Repository, id: &ObjectId) -> Result<StoredCommit, Error> {
    let text =
        repository.git.run(["--no-replace-objects", "cat-file", "commit", id.as_str()]).text()?;
    let (headers, message) = text.split_once("\n\n").unwrap_or((&text, ""));
    Ok(StoredCommit { headers: headers.to_owned(), message: message.to_owned() })
}

/// Whether only the change's own commits, or fewer after a squash, lie between `commit` and the base.
fn leads_to_base(repository: &Repository, receipt: &Receipt, commit: &ObjectId) -> bool {
    let mut at = stored(repository, commit).ok();
    for _ in 0..=receipt.earlier.len() {
        let Some(parent) = at.as_ref().and_then(StoredCommit::only_parent) else { break };
        if parent == receipt.base {
            return true;
        }
        at = stored(repository, &parent).ok().filter(|next| {
            receipt.earlier.iter().any(|tree| next.header("tree") == Some(tree.as_str()))
        });
    }
    false
}

/// Whether `commit` has the base, and beyond that only commits whose trees the receipt names. So it
/// is once a pull request has been brought up to date by a merge.
fn has_merged_base(repository: &Repository, receipt: &Receipt, commit: &ObjectId) -> bool {
    let are_named = |trees: Vec<ObjectId>| {
        trees
            .split_last()
            .is_some_and(|(_, rest)| rest.iter().all(|it| receipt.earlier.contains(it)))
    };
    // A receipt may say anything, and git must not take that for an option or a branch.
    receipt.base.as_str().len() == commit.as_str().len()
        && receipt.base.as_str().bytes().all(|it| it.is_ascii_hexdigit())
        && repository.contains(commit, &receipt.base).unwrap_or(false)
        && repository.trees_since(&receipt.base, commit).is_ok_and(are_named)
}

fn misfits(repository: &Repository, receipt: &Receipt, commit: &Commit) -> Vec<Reason> {
    let mut problems = Vec::new();
    if receipt.tree != commit.tree {
        let (theirs, own) = (receipt.tree.short(), commit.tree.short());
        problems.push(Misfit::Tree { theirs: theirs.into(), own: own.into() }.into());
    }
    if !leads_to_base(repository, receipt, &commit.id)
        && !has_merged_base(repository, receipt, &commit.id)
    {
        problems.push(Misfit::Base(receipt.base.short().into()).into());
    }
    if let Some(path) = &receipt.design_path
        && hash_of(repository, &commit.tree, path).as_ref() != Some(&receipt.proof.design)
    {
        problems.push(Misfit::Design(path.clone()).into());
    }
    problems
}

impl RunDir {
    /// Why this run's log does not bear the receipt out.
    fn disowns(&self, receipt: &Receipt, seal: &str) -> Option<Reason> {
        let records = match self.verify().and_then(|_| self.records()) {
            Ok(records) => records,
            Err(error) => return Some(error.into()),
        };
        let next = records.iter().find(|record| record.seq.checked_sub(1) == Some(receipt.log.0));
        let is_sealed =
            next.is_some_and(|record| record.event == Event::Sealed { seal: seal.into() });
        (!is_sealed).then(|| Misfit::Unlogged(self.id.clone()).into())
    }
}

reasons! {
    /// Why a commit does not bear out its receipt.
    pub(super) enum Misfit: "receipt" {
        Absent = "it has no receipt",
        Newer = "its receipt is of a kind that a newer munjigi writes",
        Edited = "its receipt has been edited",
        Malformed = "its receipt is malformed",
        Tree { theirs: String, own: String } =
            "the receipt is for the tree {theirs}, and the commit has {own}",
        Base(base: String) =
            "the change was made on {base}, and is on another commit here, or is mixed with \
            others, or the clone is too shallow",
        Design(path: String) = "{path} is not the design that was approved",
        Unlogged(run: RunId) = "the log of {run} holds no such receipt",
    }
}
