//! Moving the person's branch, the one place where a run changes their checkout.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use munjigi_protocol::{Change, Commit, Landing, ObjectId, Obstacle, Reason};

use crate::error::Detail;
use crate::objects::RawChange;
use crate::{Error, Repository};

/// What landing would take at this moment.
enum LandingPlan {
    Settled(Landing),
    /// No checkout has the branch.
    MoveRef,
    /// Fast-forward the checkout. `adopt` lists the files that already have the new content, but
    /// are not staged, and `dirty` those with changes of the person's.
    FastForward {
        checkout: Box<Repository>,
        adopt: Vec<PathBuf>,
        dirty: Vec<PathBuf>,
    },
}

impl Repository {
    pub fn land(&self, branch: &str, from: &Commit, to: &Commit) -> Result<Landing, Error> {
        let attempt = match self.landing_plan(branch, from, to)? {
            LandingPlan::Settled(landing) => return Ok(landing),
            LandingPlan::MoveRef => {
                let name = format!("refs/heads/{branch}");
                let update = ["update-ref", "-m", "munjigi: land", &name];
                self.git.run(update).args([to.id.as_str(), from.id.as_str()]).done()
            }
            LandingPlan::FastForward { checkout, adopt, dirty } => {
                checkout.fast_forward(branch, from, to, &adopt, &dirty)
            }
        };
        if attempt.is_ok() && self.has_landed(branch, &to.id)? {
            return Ok(Landing::Landed);
        }
        let why = match (attempt, self.landing_plan(branch, from, to)?) {
            (_, LandingPlan::Settled(landing)) => return Ok(landing),
            (Err(Error::Git { stderr, .. }), _) => Reason::Verbatim(stderr),
            (Err(error), _) => return Err(error),
            (Ok(()), _) => Detail::NotMoved.into(),
        };
        Ok(Landing::Obstructed(Obstacle::Refused(why)))
    }

    pub fn obstacle(
        &self,
        branch: &str,
        from: &Commit,
        to: &Commit,
    ) -> Result<Option<Obstacle>, Error> {
        Ok(match self.landing_plan(branch, from, to)? {
            LandingPlan::Settled(Landing::Obstructed(obstacle)) => Some(obstacle),
            _ => None,
        })
    }

    /// Runs land one at a time, since two merges at once would spoil the index.
    pub fn landing_lock(&self) -> Result<File, Error> {
        let folder = self.common_dir.join("munjigi");
        let path = folder.join("landing");
        fs::create_dir_all(&folder)
            .and_then(|()| File::create(&path))
            .and_then(|file| file.lock().map(|()| file))
            .map_err(Error::at(&path))
    }

    pub fn has_landed(&self, branch: &str, commit: &ObjectId) -> Result<bool, Error> {
        let contains =
            ["merge-base", "--is-ancestor", commit.as_str(), &format!("refs/heads/{branch}")];
        Ok(self.git.run(contains).optional()?.is_some())
    }

    fn landing_plan(&self, branch: &str, from: &Commit, to: &Commit) -> Result<LandingPlan, Error> {
        let obstructed = |obstacle| Ok(LandingPlan::Settled(Landing::Obstructed(obstacle)));
        let tip = self.tip(branch)?.ok_or_else(|| Error::BranchGone(branch.to_owned()))?;
        if tip.id != from.id {
            // An earlier attempt may have landed and been killed before it could log that.
            let has_landed = self.has_landed(branch, &to.id)?;
            let landing = if has_landed { Landing::Landed } else { Landing::BranchMoved };
            return Ok(LandingPlan::Settled(landing));
        }
        if self.is_being_rebased(branch) {
            return obstructed(Obstacle::Busy("rebase".into()));
        }
        let Some(checkout) = self.checkout_of(branch)? else { return Ok(LandingPlan::MoveRef) };
        if let Some(operation) = checkout.operation() {
            return obstructed(Obstacle::Busy(operation.into()));
        }
        let dirty = checkout.status(&["--untracked-files=no"])?;
        let (in_the_way, adopt) = checkout.overlap(&self.raw_changes(from, to)?, &dirty)?;
        if !in_the_way.is_empty() {
            return obstructed(Obstacle::Uncommitted(in_the_way));
        }
        let dirty = dirty.into_iter().map(|(path, _)| path).collect();
        Ok(LandingPlan::FastForward { checkout: checkout.into(), adopt, dirty })
    }

    pub(crate) fn checkout_of(&self, branch: &str) -> Result<Option<Self>, Error> {
        let places = self.branches_with(branch, "%(HEAD)%(worktreepath)")?;
        let place = places.iter().find(|(name, _)| name == branch);
        match place.and_then(|(_, place)| place.split_at_checked(1)) {
            // Git's own path is wrong for a checkout whose git folder is elsewhere.
            Some(("*", _)) => Ok(Some(self.clone())),
            Some((_, "")) | None => Ok(None),
            Some((_, other)) => self.related(other.as_ref()).map(Some),
        }
    }

    /// Uncommitted files that `changes` would overwrite, and unstaged ones that equal the result,
    /// as the design does when it was saved first and built later.
    fn overlap(
        &self,
        changes: &[RawChange],
        dirty: &[(PathBuf, String)],
    ) -> Result<(Vec<String>, Vec<PathBuf>), Error> {
        let (mut in_the_way, mut adopt) = (Vec::new(), Vec::new());
        for RawChange { path, change: Change { path: name, old, new, .. } } in changes {
            let status = dirty.iter().find(|(dirty, _)| dirty == path).map(|(_, s)| s.as_bytes());
            let untracked = old.is_none() && self.has_file_at(path);
            if status.is_none() && !untracked {
                continue;
            }
            let staged = status.is_some_and(|letters| letters[0] != b' ');
            let staged_differently = staged && status.is_some_and(|letters| letters[1] != b' ');
            let content = self.content(path)?;
            let equal = content.is_some() && content.as_ref() == new.as_ref().map(|new| &new.id);
            if !equal || staged_differently {
                in_the_way.push(name.clone());
            } else if !staged {
                adopt.push(path.clone());
            }
        }
        Ok((in_the_way, adopt))
    }

    /// Stages `new` at `path`, if `old` is what is staged there.
    pub fn restage(&self, path: &str, old: &ObjectId, new: &ObjectId) -> Result<(), Error> {
        let staged =
            self.git.run(["ls-files", "--stage", "-z", "--", &format!("./{path}")]).names()?;
        match staged.first().map(|entry| Vec::from_iter(entry.split(' '))).as_deref() {
            Some(&[mode, id, ..]) if id == old.as_str() && old != new => {
                self.git.run(["update-index", "--cacheinfo", mode, new.as_str(), path]).done()
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn content(&self, path: &Path) -> Result<Option<ObjectId>, Error> {
        let is_file = fs::symlink_metadata(self.root.join(path)).is_ok_and(|file| file.is_file());
        is_file.then(|| self.git.run(["hash-object", "--"]).args([path]).id()).transpose()
    }

    fn fast_forward(
        &self,
        branch: &str,
        from: &Commit,
        to: &Commit,
        adopt: &[PathBuf],
        dirty: &[PathBuf],
    ) -> Result<(), Error> {
        if !adopt.is_empty() {
            self.git.run(["update-index", "--add", "--"]).args(adopt).done()?;
        }
        let merge = ["-c", &format!("branch.{branch}.mergeOptions="), "merge", "--quiet"];
        let only_forward = ["--ff-only", "--no-overwrite-ignore", "--no-autostash"];
        // Verifying signatures is meant for other people's commits. These are the person's own, and
        // are signed if they sign.
        let unverified = ["--no-verify-signatures", to.id.as_str()];
        let merged = self.git.run(merge).args(only_forward).args(unverified).uninterrupted().done();
        if merged.is_err() && self.tip(branch)?.as_ref() == Some(from) {
            let mut changes = self.raw_changes(from, to)?;
            changes.retain(|change| !dirty.contains(&change.path) && !adopt.contains(&change.path));
            self.undo_partial_landing(&changes)?;
            adopt.iter().try_for_each(|path| self.unstage(path))?;
        }
        merged
    }

    /// Restores the files after a failed merge. Git writes them before it moves the branch, and may
    /// fail in between.
    fn undo_partial_landing(&self, changes: &[RawChange]) -> Result<(), Error> {
        for RawChange { path, change: Change { old, new, .. } } in changes {
            if self.content(path)?.as_ref() != new.as_ref().map(|new| &new.id) {
                continue;
            }
            self.unstage(path)?;
            let file = self.root.join(path);
            match old {
                Some(_) => self.git.run(["checkout-index", "-fu", "--"]).args([path]).done()?,
                None => fs::remove_file(&file).map_err(Error::at(&file))?,
            }
        }
        Ok(())
    }

    fn unstage(&self, path: &Path) -> Result<(), Error> {
        self.git.run(["--literal-pathspecs", "reset", "--quiet", "--"]).args([path]).done()
    }

    /// A rebase detaches HEAD, so the branch looks free although it is not.
    pub(crate) fn is_being_rebased(&self, branch: &str) -> bool {
        let files = ["rebase-merge/head-name", "rebase-apply/head-name"];
        let files = self.git_dirs().flat_map(|dir| files.map(|file| dir.join(file)));
        let mut names = files.filter_map(|file| fs::read_to_string(file).ok());
        names.any(|name| name.trim_end().strip_prefix("refs/heads/") == Some(branch))
    }
}
