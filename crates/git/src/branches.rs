//! A run's own branches. The person may check one out or commit on it, and it is then theirs.

use std::fs;
use std::path::PathBuf;

use munjigi_protocol::{Commit, ObjectId};

use crate::{Call, Error, OWN_EMAIL, Repository};

/// The suffix for a run's branch whose usual name the person has taken over.
const NEXT: &str = "-next";

struct Branch {
    name: String,
    tip: ObjectId,
    is_by_munjigi: bool,
    is_checked_out: bool,
}

impl Repository {
    /// The branch for work in progress: `branch`, or that name with a suffix if the person has
    /// taken it over.
    fn usable_name(&self, branch: &str) -> Result<String, Error> {
        let branches = self.run_branches(&format!("{branch}*"))?;
        let mut name = branch.to_owned();
        while branches.iter().any(|b| b.name == name && (b.is_checked_out || !b.is_by_munjigi)) {
            name += NEXT;
        }
        Ok(name)
    }

    /// Puts a run's branch, or the one that takes its place, at the commit that `make` gives: a
    /// child of `from`, or `from` itself, which changes nothing. Git starts while it is being made.
    pub(crate) fn advance(
        &self,
        branch: &str,
        from: &Commit,
        make: impl FnOnce() -> Result<Commit, Error>,
    ) -> Result<Commit, Error> {
        // Listing branches takes a process, and gets slower with each slice. It is needless for a
        // branch that is new, or that is still at `from` and in no checkout.
        let names_it = |dir: PathBuf| {
            fs::read_to_string(dir.join("HEAD")).is_ok_and(|head| head.trim_end().ends_with(branch))
        };
        let name = format!("refs/heads/{branch}");
        let update = |to: &ObjectId| match fs::read_to_string(self.common_dir.join(&name)) {
            Err(_) => Some(format!("create {name} {to}\n")),
            Ok(tip) => (tip.trim_end() == from.id.as_str() && !self.git_dirs().any(names_it))
                .then(|| format!("update {name} {to} {}\n", from.id)),
        };
        let (mut made, mut line) = (None, None);
        let fed = self.updater_of([name.as_str()]).feed(|| {
            let to = made.insert(make()?);
            line = update(&to.id).filter(|_| to != from);
            Ok(line.clone().unwrap_or_default().into())
        });
        let Some(to) = made else { return fed.map(|()| from.clone()) };
        if to != *from && (line.is_none() || fed.is_err()) {
            self.adopt(branch, &to.id)?;
        }
        Ok(to)
    }

    /// Puts a run's branch at a commit that exists already.
    pub fn adopt(&self, branch: &str, commit: &ObjectId) -> Result<(), Error> {
        self.point(&self.usable_name(branch)?, commit)
    }

    pub(crate) fn point(&self, branch: &str, at: &ObjectId) -> Result<(), Error> {
        self.update_refs(&[format!("update refs/heads/{branch} {at}")])
    }

    /// Deletes the `spent` branches, and any whose tip is one of the run's own `commits`.
    pub fn delete_branches(&self, spent: &[String], commits: &[ObjectId]) -> Result<(), Error> {
        let (branches, mut deletions) = (self.run_branches("munjigi")?, Vec::new());
        for branch in &branches {
            let is_spent = spent.iter().any(|name| name == branch.name.trim_end_matches(NEXT));
            let is_ours = (is_spent && branch.is_by_munjigi) || commits.contains(&branch.tip);
            // A follow-up lands on the branch of the run that it follows.
            let is_landed_on = self.run_branch.as_ref() == Some(&branch.name);
            if is_ours && !branch.is_checked_out && !is_landed_on {
                deletions.push(format!("delete refs/heads/{} {}", branch.name, branch.tip));
            }
        }
        self.update_refs(&deletions)
    }

    /// Deletes one of the run's branches, if it is still at `commit` and in no checkout.
    pub fn delete_branch_at(&self, name: &str, commit: &ObjectId) -> Result<(), Error> {
        let is_spent = |it: &Branch| it.name == name && it.tip == *commit && !it.is_checked_out;
        if self.run_branches(name)?.iter().any(is_spent) {
            self.update_refs(&[format!("delete refs/heads/{name} {commit}")])?;
        }
        Ok(())
    }

    /// Gives `update-ref --stdin` these lines, each of which names one of the run's own refs.
    pub(crate) fn update_refs(&self, updates: &[String]) -> Result<(), Error> {
        let names = updates.iter().filter_map(|update| update.split(' ').nth(1));
        let lines = String::from_iter(updates.iter().map(|update| format!("{update}\n")));
        self.updater_of(names).input(lines).done()
    }

    fn updater_of<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Call {
        for name in names {
            // Only this run writes the ref, so a lock on it was left by a git that was killed.
            let _ = fs::remove_file(self.common_dir.join(format!("{name}.lock")));
        }
        self.git.run(["update-ref", "--stdin"]).by_munjigi().uninterrupted()
    }

    fn run_branches(&self, pattern: &str) -> Result<Vec<Branch>, Error> {
        let found =
            self.branches_with(pattern, "%(objectname) %(committeremail) %(worktreepath)")?;
        let parse = |(name, rest): (String, String)| {
            let (tip, rest) = rest.split_once(" <")?;
            let (email, checkout) = rest.split_once("> ")?;
            let (is_by_munjigi, is_checked_out) = (email == OWN_EMAIL, !checkout.is_empty());
            Some(Branch { name, tip: ObjectId::new(tip), is_by_munjigi, is_checked_out })
        };
        Ok(found.into_iter().filter_map(parse).collect())
    }
}
