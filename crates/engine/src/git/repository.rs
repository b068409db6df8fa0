//! The person's repository, as it is found.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use munjigi_model::{Commit, ObjectId, Remote};

use super::{Git, fields, lossy};
use crate::Error;

#[derive(Clone, Debug)]
pub struct Repository {
    /// The root of the checkout.
    pub root: PathBuf,
    /// Shared by all the repository's worktrees.
    pub common_dir: PathBuf,
    pub(super) git_dir: PathBuf,
    pub(crate) git: Git,
}

impl Repository {
    pub fn discover(dir: &Path) -> Result<Self, Error> {
        let locate = |what| {
            let found = Git::at(dir).run(["rev-parse", "--path-format=absolute", what]).bytes();
            let mut path = found.map_err(|error| match error {
                Error::Git { stderr, .. } => {
                    Error::NotACheckout(stderr.trim_start_matches("fatal: ").to_owned())
                }
                other => other,
            })?;
            path.pop();
            Ok::<_, Error>(PathBuf::from(OsString::from_vec(path)))
        };
        let root = locate("--show-toplevel")?;
        let (common_dir, git_dir) = (locate("--git-common-dir")?, locate("--git-dir")?);
        Ok(Self { git: Git::at(&root), root, common_dir, git_dir })
    }

    /// For a run, whose git processes then hold a share of the lock at `children` while they live.
    pub(crate) fn in_run(mut self, children: PathBuf) -> Self {
        self.git.children = Some(children);
        self
    }

    /// Another checkout or a submodule, for the same run.
    pub(crate) fn related(&self, dir: &Path) -> Result<Self, Error> {
        let mut found = Self::discover(dir)?;
        found.git.children.clone_from(&self.git.children);
        Ok(found)
    }

    /// The branch and commit that a run would start from.
    pub fn starting_point(&self) -> Result<(String, Commit), Error> {
        if let Some(operation) = self.operation() {
            return Err(Error::Busy(operation));
        }
        let head = self.git.run(["symbolic-ref", "-q", "HEAD"]).optional()?;
        let branch = head.as_ref().and_then(|head| head.strip_prefix("refs/heads/"));
        let branch = branch.ok_or(Error::DetachedHead)?;
        let tip = self.tip(branch)?.ok_or(Error::NoCommits)?;
        if self.tip("munjigi")?.is_some() {
            return Err(Error::BranchInTheWay);
        }
        Ok((branch.to_owned(), tip))
    }

    /// The one `named`, or else the one that `branch` is pushed to.
    pub fn remote(&self, branch: &str, named: Option<&str>) -> Result<Option<Remote>, Error> {
        let get = |key: String| self.git.run(["config", "--get", &key]).optional();
        let mut name = named.map(String::from);
        for key in [
            format!("branch.{branch}.pushRemote"),
            "remote.pushDefault".into(),
            format!("branch.{branch}.remote"),
        ] {
            if name.is_none() {
                name = get(key)?.filter(|name| name != ".");
            }
        }
        let name = name.unwrap_or_else(|| "origin".into());
        let url = get(format!("remote.{name}.pushurl"))?.or(get(format!("remote.{name}.url"))?);
        Ok(url.map(|url| Remote::new(&name, &url)))
    }

    pub fn check_identity(&self) -> Result<(), Error> {
        let known = |who| self.git.run(["var", who]).done().map_err(|_| Error::NoIdentity);
        known("GIT_AUTHOR_IDENT").and_then(|()| known("GIT_COMMITTER_IDENT"))
    }

    /// Tracked files with changes that are not committed, each with its two status letters.
    pub(super) fn dirty(&self) -> Result<Vec<(String, String)>, Error> {
        let status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no"];
        let output = self.git.run(status).bytes()?;
        let entries = fields(&output).filter_map(|entry| entry.split_at_checked(3));
        Ok(entries.map(|(letters, path)| (lossy(path), lossy(letters))).collect())
    }

    pub fn uncommitted_files(&self) -> Result<Vec<String>, Error> {
        Ok(self.dirty()?.into_iter().map(|(path, _)| path).collect())
    }

    /// Submodules that are not checked out here, and so are empty in a run's trees too.
    pub fn empty_submodules(&self) -> Result<Vec<String>, Error> {
        let submodules = Self::submodules_in(&self.git, &self.root)?.into_iter();
        let paths = submodules.map(|(path, _)| path);
        Ok(paths.filter(|path| !self.root.join(path).join(".git").exists()).collect())
    }

    /// The submodules in the index that `git` uses, whose files are in `tree`.
    pub(crate) fn submodules_in(git: &Git, tree: &Path) -> Result<Vec<(String, ObjectId)>, Error> {
        if !tree.join(".gitmodules").exists() {
            return Ok(Vec::new());
        }
        let index = git.run(["ls-files", "--stage", "-z"]).bytes()?;
        let links = fields(&index).filter_map(|entry| {
            let entry = lossy(entry.strip_prefix(b"160000 ")?);
            let (id_and_stage, path) = entry.split_once('\t')?;
            Some((path.to_owned(), ObjectId::new(id_and_stage.split(' ').next()?)))
        });
        Ok(links.collect())
    }

    pub(super) fn operation(&self) -> Option<&'static str> {
        const MARKERS: [(&str, &str); 6] = [
            ("rebase-merge", "rebase"),
            ("rebase-apply", "rebase"),
            ("MERGE_HEAD", "merge"),
            ("CHERRY_PICK_HEAD", "cherry-pick"),
            ("REVERT_HEAD", "revert"),
            ("BISECT_LOG", "bisect"),
        ];
        MARKERS.iter().find(|(file, _)| self.git_dir.join(file).exists()).map(|(_, name)| *name)
    }

    pub fn tip(&self, branch: &str) -> Result<Option<Commit>, Error> {
        let tips = self.branches_with(branch, "%(objectname) %(tree)")?;
        let ids = tips.iter().find(|(name, _)| name == branch).and_then(|(_, f)| f.split_once(' '));
        Ok(ids.map(|(id, tree)| Commit { id: ObjectId::new(id), tree: ObjectId::new(tree) }))
    }

    /// The branches at or below `prefix`.
    pub fn branches(&self, prefix: &str) -> Result<Vec<String>, Error> {
        Ok(self.branches_with(prefix, "")?.into_iter().map(|(name, _)| name).collect())
    }

    pub(super) fn branches_with(
        &self,
        prefix: &str,
        format: &str,
    ) -> Result<Vec<(String, String)>, Error> {
        let format = format!("--format=%(refname:lstrip=2) {format}");
        let text =
            self.git.run(["for-each-ref", &format, &format!("refs/heads/{prefix}")]).text()?;
        let pairs = text.lines().filter_map(|line| line.split_once(' '));
        Ok(pairs.map(|(name, rest)| (name.to_owned(), rest.to_owned())).collect())
    }

    pub(crate) fn ignores(&self, path: &str) -> Result<bool, Error> {
        Ok(self.git.run(["check-ignore", "-q", "--", path]).optional()?.is_some())
    }
}
