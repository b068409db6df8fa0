//! Taking a change back from a branch and from its checkout.
//!
//! The branch's tip, the index and the files are three trees. The reverse of the change is merged
//! into each of them first, away from the checkout, so a conflict changes nothing. A tree that lacks
//! the change comes out as it is, so an undo that was cut short can simply be done again.

use std::collections::BTreeSet;
use std::path::PathBuf;

use munjigi_protocol::step::NewCommit;
use munjigi_protocol::{Commit, ObjectId, Reversed};

use crate::{Error, Git, Repository, listed, scratch_dir};

/// The commits that a run made for one landing, oldest first.
pub struct MadeChange {
    pub commits: Vec<ObjectId>,
    /// Set if one of the commits has merged a newer base than the first one's parent.
    pub base: Option<Commit>,
    pub delivered: Delivered,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Delivered {
    Landed,
    /// Pushed by the run, and landed too or merged on the remote.
    Published,
    /// Written into the checkout's files. The person may have staged or committed it since.
    Applied {
        on_snapshot: bool,
    },
}

/// All that an undo will do in one repository.
pub struct UndoPlan {
    repository: Repository,
    pub branch: String,
    tip: Commit,
    /// The tip's tree without the change.
    tree: ObjectId,
    /// Where the branch goes back to, if the change is at its tip and nobody else can have it.
    below: Option<Commit>,
    checkout: Option<CheckoutPlan>,
    /// Newest first.
    spans: Vec<Span>,
}

/// The trees of a checkout, each as it is and as it will be.
struct CheckoutPlan {
    checkout: Repository,
    index: [ObjectId; 2],
    files: [ObjectId; 2],
}

/// One change, by its two ends.
struct Span {
    commits: Vec<ObjectId>,
    base: Commit,
    result: Commit,
    /// For a change that was only applied, the branch's tip at that time.
    applied_at: Option<Commit>,
}

/// The files in which the change cannot be taken back.
type Conflicts = Vec<String>;

impl Repository {
    /// `changes` were made for `branch`, oldest first. Changes nothing.
    pub fn plan_undo(
        &self,
        branch: &str,
        changes: &[MadeChange],
    ) -> Result<Result<UndoPlan, Conflicts>, Error> {
        let spans =
            changes.iter().rev().map(|it| self.span_of(it)).collect::<Result<Vec<_>, _>>()?;
        let (branch, tip, checkout) = self.place_of(branch, &spans)?;
        let tree = match self.without(&spans, &tip.tree, Holding::OnlyIfAdded)? {
            Ok(tree) => tree,
            Err(conflicts) => return Ok(Err(conflicts)),
        };
        let checkout =
            checkout.map(|it| it.plan_checkout(&spans, [&tip.tree, &tree])).transpose()?;
        let is_published = changes.iter().any(|it| it.delivered == Delivered::Published);
        let count = changes.iter().map(|it| it.commits.len()).sum();
        let below =
            self.below_unpublished(&tip, count)?.filter(|it| it.tree == tree && !is_published);
        let repository = self.clone();
        Ok(checkout.transpose().map(|checkout| UndoPlan {
            repository,
            branch,
            tip,
            tree,
            below,
            checkout,
            spans,
        }))
    }

    fn span_of(&self, change: &MadeChange) -> Result<Span, Error> {
        let MadeChange { commits, base, delivered } = change;
        let named = |commit: Option<&ObjectId>, back| {
            self.commit_named(&format!("{}{back}", commit.map_or("", ObjectId::as_str)))
        };
        let base = base.clone().map_or_else(|| named(commits.first(), "~"), Ok)?;
        let result = named(commits.last(), "")?;
        let applied_at = match delivered {
            Delivered::Applied { on_snapshot: true } => Some(named(commits.first(), "~2")?),
            Delivered::Applied { on_snapshot: false } => Some(base.clone()),
            Delivered::Landed | Delivered::Published => None,
        };
        Ok(Span { commits: commits.clone(), base, result, applied_at })
    }

    /// The branch that has the change now, its tip and its checkout. That is the current branch if
    /// `branch` has been deleted, or if the person has left it and taken uncommitted files along.
    fn place_of(
        &self,
        branch: &str,
        spans: &[Span],
    ) -> Result<(String, Commit, Option<Self>), Error> {
        if self.is_being_rebased(branch) {
            return Err(Error::Busy("rebase"));
        }
        let checkout = self.checkout_of(branch)?;
        if let Some(operation) = checkout.as_ref().and_then(Self::operation) {
            return Err(Error::Busy(operation));
        }
        let is_left = checkout.is_none() && spans.iter().any(|it| it.applied_at.is_some());
        Ok(match self.tip(branch)?.filter(|_| !is_left) {
            Some(tip) => (branch.to_owned(), tip, checkout),
            None => self.starting_point().map(|(branch, tip)| (branch, tip, Some(self.clone())))?,
        })
    }

    /// The commit beneath the last `count`, unless a remote or a tag has one of those, or one of them
    /// is a merge.
    fn below_unpublished(&self, tip: &Commit, count: usize) -> Result<Option<Commit>, Error> {
        let Ok(below) = self.commit_named(&format!("{}~{count}", tip.id)) else { return Ok(None) };
        let list =
            ["rev-list", "--count", "--no-merges", "--first-parent", tip.id.as_str(), "--not"];
        let own = self.git.run(list).args([below.id.as_str(), "--remotes", "--tags"]).text()?;
        Ok((own == count.to_string()).then_some(below))
    }

    fn plan_checkout(
        self,
        spans: &[Span],
        [tip, new_tip]: [&ObjectId; 2],
    ) -> Result<Result<CheckoutPlan, Conflicts>, Error> {
        // The tip's own changes add the files that have been renamed since.
        let mut paths = self.paths_between(tip, new_tip)?;
        for Span { base, result, .. } in spans {
            paths.extend(self.paths_between(&base.tree, &result.tree)?);
        }
        let index = self.git.run(["write-tree"]).id()?;
        let files = self.with_files(&index, &paths)?;
        let new_index = self.without(spans, &index, Holding::OnlyIfAdded)?;
        let (new_index, new_files) =
            match (new_index, self.without(spans, &files, Holding::Surely)?) {
                (Ok(index), Ok(files)) => (index, files),
                (Err(conflicts), _) | (_, Err(conflicts)) => return Ok(Err(conflicts)),
            };
        let in_the_way = self.in_the_way_of(&self.changes_of_trees(&files, &new_files)?)?;
        let plan =
            CheckoutPlan { checkout: self, index: [index, new_index], files: [files, new_files] };
        Ok(if in_the_way.is_empty() { Ok(plan) } else { Err(in_the_way) })
    }

    fn paths_between(&self, from: &ObjectId, to: &ObjectId) -> Result<BTreeSet<PathBuf>, Error> {
        Ok(self.changes_of_trees(from, to)?.into_iter().map(|raw| raw.path).collect())
    }

    /// The tree `index`, with `paths` as the checkout has them.
    fn with_files(&self, index: &ObjectId, paths: &BTreeSet<PathBuf>) -> Result<ObjectId, Error> {
        // A file that a sparse checkout leaves out is missing too, but git does not call it deleted.
        let dirty = self.status(&["--untracked-files=no"])?.into_iter();
        let deleted = BTreeSet::from_iter(dirty.filter(|it| it.1.ends_with("D ")).map(|it| it.0));
        let own = paths.iter().filter(|path| deleted.contains(*path) || self.has_file_at(path));
        let (git, _index) = self.with_own_index(index)?;
        let update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
        git.run(update).input(listed(own)).done()?;
        git.run(["write-tree"]).id()
    }

    /// `tree` with each change taken back.
    fn without(
        &self,
        spans: &[Span],
        tree: &ObjectId,
        holding: Holding,
    ) -> Result<Result<ObjectId, Conflicts>, Error> {
        let mut tree = tree.clone();
        for span in spans {
            let applied_at = span.applied_at.as_ref().filter(|_| holding == Holding::OnlyIfAdded);
            if let Some(then) = applied_at {
                let own = self.paths_between(&span.base.tree, &span.result.tree)?;
                if own.is_disjoint(&self.paths_between(&then.tree, &tree)?) {
                    continue;
                }
            }
            match self.reversed(span, &tree)? {
                Ok(reversed) => tree = reversed,
                // Only other work on those files was added. If it were the change, the files would
                // conflict too.
                Err(_) if applied_at.is_some() => {}
                Err(conflicts) => return Ok(Err(conflicts)),
            }
        }
        Ok(Ok(tree))
    }

    /// The merge that `git revert` makes, which follows renames, in an empty scratch folder.
    fn reversed(&self, span: &Span, tree: &ObjectId) -> Result<Result<ObjectId, Conflicts>, Error> {
        let scratch = scratch_dir()?;
        let git = Git::on_tree(self, scratch.path(), &scratch.path().join(".index"));
        git.run(["read-tree", tree.as_str()]).done()?;
        let merge = ["-c", "merge.directoryRenames=false", "merge-recursive"];
        let sides = [span.result.tree.as_str(), "--", tree.as_str(), span.base.tree.as_str()];
        if git.run(merge).args(sides).optional()?.is_some() {
            return git.run(["write-tree"]).id().map(Ok);
        }
        let unmerged = git.run(["ls-files", "--unmerged", "-z"]).names()?;
        let names = unmerged.iter().filter_map(|entry| Some(entry.split_once('\t')?.1.to_owned()));
        Ok(Err(BTreeSet::from_iter(names).into_iter().collect()))
    }
}

/// Whether a tree holds a change that was only applied.
#[derive(Clone, Copy, PartialEq)]
enum Holding {
    /// The checkout's files.
    Surely,
    /// The index and the branch.
    OnlyIfAdded,
}

impl UndoPlan {
    /// Whether the change is nowhere to be found.
    pub fn is_empty(&self) -> bool {
        let is_same = |it: &CheckoutPlan| it.index[0] == it.index[1] && it.files[0] == it.files[1];
        self.tree == self.tip.tree && self.checkout.iter().all(is_same)
    }

    /// Makes the commit that reverts the change, or else keeps the change on the branch `kept`. The
    /// person's branch and files are not touched yet, so a signature may still fail.
    pub fn prepare(&self, kept: &str) -> Result<Reversed, Error> {
        let Self { repository, tip, tree, spans, .. } = self;
        let (at, how) = match (&self.below, &spans[..]) {
            (_, [newest, ..]) if *tree == tip.tree => {
                let base = spans.last().unwrap_or(newest).base.id.clone();
                (&newest.result.id, Reversed::Unapplied { base, kept: kept.to_owned() })
            }
            (Some(below), _) => {
                (&tip.id, Reversed::Removed { base: below.id.clone(), kept: kept.to_owned() })
            }
            (None, _) => {
                repository.check_identity()?;
                let revert = NewCommit { tree: tree.clone(), message: self.message()? };
                let commit = repository.commit(tip, &[revert], kept)?.remove(0);
                return Ok(Reversed::Reverted { commit });
            }
        };
        repository.point(kept, at).map(|()| how)
    }

    /// In the words of `git revert`, which other tools know.
    fn message(&self) -> Result<String, Error> {
        let commits = Vec::from_iter(self.spans.iter().flat_map(|it| it.commits.iter().rev()));
        let log = ["log", "--no-walk=unsorted", "--no-show-signature", "--format=%s"];
        let subjects =
            self.repository.git.run(log).args(commits.iter().map(|it| it.as_str())).text()?;
        let first = subjects.lines().last().unwrap_or_default();
        let more = if commits.len() > 1 {
            format!(" and {} more", commits.len() - 1)
        } else {
            String::new()
        };
        let body =
            String::from_iter(commits.iter().map(|id| format!("This reverts commit {id}.\n")));
        Ok(format!("Revert \"{first}\"{more}\n\n{body}"))
    }

    /// Does what `prepare` gave. If git fails, the checkout is put back as it was.
    pub fn carry_out(&self, how: &Reversed) -> Result<(), Error> {
        let shift = |from, to| self.checkout.iter().try_for_each(|it| it.shift(from, to));
        let move_branch = |()| {
            let (Reversed::Removed { base: to, .. } | Reversed::Reverted { commit: to }) = how
            else {
                return Ok(());
            };
            let update =
                ["update-ref", "-m", "munjigi: undo", &format!("refs/heads/{}", self.branch)];
            let ends = [to.as_str(), self.tip.id.as_str()];
            self.repository.git.run(update).args(ends).uninterrupted().done()
        };
        shift(0, 1).and_then(move_branch).inspect_err(|_| drop(shift(1, 0)))
    }
}

impl CheckoutPlan {
    fn shift(&self, from: usize, to: usize) -> Result<(), Error> {
        let Self { checkout, index, files } = self;
        let trees = [index[from].as_str(), index[to].as_str()];
        checkout.git.run(["read-tree", "-m", "-i"]).args(trees).uninterrupted().done()?;
        checkout
            .write_changes(&checkout.changes_of_trees(&files[from], &files[to])?, &files[to])?;
        checkout.git.run(["update-index", "-q", "--refresh"]).uninterrupted().optional().map(drop)
    }
}
