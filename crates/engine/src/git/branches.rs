//! A run's own branches. The person may check one out or commit on it, and it is then theirs.

use munjigi_model::ObjectId;

use super::{OWN_EMAIL, Repository};
use crate::{Error, tree};

/// Added to a branch's name while the branch of that name is the person's.
const NEXT: &str = "-next";

struct Branch {
    name: String,
    tip: ObjectId,
    is_by_munjigi: bool,
    is_checked_out: bool,
}

impl Repository {
    /// Puts work in progress on `branch`, or on one beside it if that is the person's.
    pub(super) fn advance(&self, branch: &str, to: &ObjectId) -> Result<(), Error> {
        let branches = self.run_branches(&format!("{branch}*"))?;
        let mut name = branch.to_owned();
        while branches.iter().any(|b| b.name == name && (b.is_checked_out || !b.is_by_munjigi)) {
            name += NEXT;
        }
        self.point(&name, to)
    }

    pub(super) fn point(&self, branch: &str, at: &ObjectId) -> Result<(), Error> {
        self.update_ref(branch, &[], &[at.as_str()])
    }

    /// Deletes the `spent` branches, and any whose tip is one of the run's own `commits`.
    pub(crate) fn delete_branches(
        &self,
        spent: &[String],
        commits: &[ObjectId],
    ) -> Result<(), Error> {
        for branch in self.run_branches("munjigi")? {
            let is_spent = spent.iter().any(|name| name == branch.name.trim_end_matches(NEXT));
            let is_ours = (is_spent && branch.is_by_munjigi) || commits.contains(&branch.tip);
            if is_ours && !branch.is_checked_out {
                self.update_ref(&branch.name, &["-d"], &[branch.tip.as_str()])?;
            }
        }
        Ok(())
    }

    fn update_ref(&self, branch: &str, flags: &[&str], ids: &[&str]) -> Result<(), Error> {
        let name = format!("refs/heads/{branch}");
        // Only this run writes the branch, so a lock on it was left by a git that was killed.
        let lock = self.common_dir.join(format!("{name}.lock"));
        let _ = tree::remove(&lock);
        let update = self.git.run(["update-ref"]).args(flags).args([&name]).args(ids);
        update.by_munjigi().uninterrupted().done()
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
