//! The person's repository, as it is found.

use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use munjigi_protocol::{Commit, ObjectId};
use parking_lot::Mutex;

use crate::batch::IdleBatches;
use crate::known_diffs::KnownDiffs;
use crate::{Error, Git, fields, lossy, path_of, side_by_side};

#[derive(Clone, Debug)]
pub struct Repository {
    /// The root of the checkout.
    pub root: PathBuf,
    /// Shared by all the repository's worktrees.
    pub common_dir: PathBuf,
    pub(crate) git_dir: PathBuf,
    pub git: Git,
    /// The branch that a run builds for here. A submodule has none.
    pub run_branch: Option<String>,
    pub(crate) known_diffs: Arc<Mutex<KnownDiffs>>,
    pub(crate) batches: Arc<IdleBatches>,
}

impl Repository {
    pub fn discover(dir: &Path) -> Result<Self, Error> {
        const PLACES: [&str; 3] = ["--show-toplevel", "--git-common-dir", "--git-dir"];
        let locate = |places: &[&str]| {
            let call = Git::at(dir).run(["rev-parse", "--path-format=absolute"]).args(places);
            let mut lines = call.bytes().map_err(|error| match error {
                Error::Git { stderr, .. } => {
                    Error::NotACheckout(stderr.trim_start_matches("fatal: ").to_owned())
                }
                other => other,
            })?;
            lines.pop();
            Ok::<_, Error>(lines)
        };
        let together = locate(&PLACES)?;
        let paths = match Vec::from_iter(together.split(|&byte| byte == b'\n'))[..] {
            [root, common_dir, git_dir] => [root, common_dir, git_dir].map(Vec::from),
            // A path has a line feed in it.
            _ => [locate(&PLACES[..1])?, locate(&PLACES[1..2])?, locate(&PLACES[2..])?],
        };
        let [root, common_dir, git_dir] = paths.map(|path| PathBuf::from(OsString::from_vec(path)));
        let git = Git::at(&root);
        let (known_diffs, batches) = Default::default();
        Ok(Self { git, root, common_dir, git_dir, run_branch: None, known_diffs, batches })
    }

    pub fn building_for(self, branch: &str) -> Self {
        Self { run_branch: Some(branch.to_owned()), ..self }
    }

    /// Makes every git process hold a share of the run's lock at `children` while it lives.
    pub fn in_run(mut self, children: PathBuf) -> Self {
        self.git.children = Some(children);
        Self { batches: Arc::default(), ..self }
    }

    /// Another checkout or a submodule, for the same run.
    pub fn related(&self, dir: &Path) -> Result<Self, Error> {
        let mut found = Self::discover(dir)?;
        found.git.children.clone_from(&self.git.children);
        Ok(found)
    }

    /// The branch and commit that a run would start from.
    pub fn starting_point(&self) -> Result<(String, Commit), Error> {
        if let Some(operation) = self.operation() {
            return Err(Error::Busy(operation));
        }
        let branch = self.current_branch()?.ok_or(Error::DetachedHead)?;
        let (tip, in_the_way) = side_by_side(|| self.tip(&branch), || self.tip("munjigi"));
        let tip = tip?.ok_or(Error::NoCommits)?;
        if in_the_way?.is_some() {
            return Err(Error::BranchInTheWay);
        }
        Ok((branch, tip))
    }

    /// `None` if HEAD is detached.
    pub fn current_branch(&self) -> Result<Option<String>, Error> {
        let head = self.git.run(["symbolic-ref", "-q", "HEAD"]).optional()?;
        Ok(head.and_then(|head| head.strip_prefix("refs/heads/").map(String::from)))
    }

    pub fn check_identity(&self) -> Result<(), Error> {
        let known = |who| self.git.run(["var", who]).done().map_err(|_| Error::NoIdentity);
        let (author, committer) =
            side_by_side(|| known("GIT_AUTHOR_IDENT"), || known("GIT_COMMITTER_IDENT"));
        author.and(committer)
    }

    /// The files with changes that are not committed, each with its two status letters.
    pub(crate) fn status(&self, options: &[&str]) -> Result<Vec<(PathBuf, String)>, Error> {
        let status = ["status", "--porcelain", "-z", "--no-renames"];
        let output = self.git.run(status).args(options).bytes()?;
        let entries = fields(&output).filter_map(|entry| entry.split_at_checked(3));
        Ok(entries.map(|(letters, path)| (path_of(path).to_owned(), lossy(letters))).collect())
    }

    /// Submodules that are not checked out here, and so are empty in a run's trees too.
    pub fn empty_submodules(&self) -> Result<Vec<String>, Error> {
        let submodules = Self::submodules_in(&self.git, &self.root)?.into_iter();
        let paths = submodules.map(|(path, _)| path);
        Ok(paths.filter(|path| !self.root.join(path).join(".git").exists()).collect())
    }

    /// The submodules in the index that `git` uses, whose files are in `tree`.
    pub fn submodules_in(git: &Git, tree: &Path) -> Result<Vec<(String, ObjectId)>, Error> {
        if !tree.join(".gitmodules").exists() {
            return Ok(Vec::new());
        }
        let index = git.run(["ls-files", "--stage", "-z"]).names()?;
        let links = index.iter().filter_map(|entry| {
            let (id_and_stage, path) = entry.strip_prefix("160000 ")?.split_once('\t')?;
            Some((path.to_owned(), ObjectId::new(id_and_stage.split(' ').next()?)))
        });
        Ok(links.collect())
    }

    /// The git folder of each of the repository's worktrees.
    pub fn git_dirs(&self) -> impl Iterator<Item = PathBuf> {
        let linked =
            fs::read_dir(self.common_dir.join("worktrees")).into_iter().flatten().flatten();
        linked.map(|entry| entry.path()).chain([self.common_dir.clone()])
    }

    pub(crate) fn operation(&self) -> Option<&'static str> {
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

    pub(crate) fn branches_with(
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

    pub fn ignores(&self, path: &str) -> Result<bool, Error> {
        Ok(self.git.run(["check-ignore", "-q", "--", path]).optional()?.is_some())
    }
}

#[cfg(test)]
mod tests {
    use munjigi_protocol::Remote;

    use super::{Commit, Git, ObjectId, Repository};

    #[test]
    fn a_checkout_is_found_whatever_its_name() {
        let dir = tempfile::tempdir().unwrap();
        for name in ["plain", "two\nlines\n"] {
            Git::at(dir.path()).run(["init", "-q", name]).done().unwrap();
            let root = dir.path().canonicalize().unwrap().join(name);
            let found = Repository::discover(&root).unwrap();
            assert_eq!([found.common_dir, found.git_dir], [root.join(".git"), root.join(".git")]);
            assert_eq!(found.root, root);
        }
    }

    #[test]
    fn changes_that_follow_from_known_ones_are_those_that_git_lists() {
        let dir = tempfile::tempdir().unwrap();
        Git::at(dir.path()).run(["init", "-q"]).done().unwrap();
        let open = || Repository::discover(dir.path()).unwrap();
        let commit = |files: &str| {
            let script = format!("rm -rf *; {files}; git add -A");
            let mut shell = std::process::Command::new("sh");
            assert!(shell.args(["-c", &script]).current_dir(&dir).status().unwrap().success());
            open().git.run(["commit", "-qm.", "--no-gpg-sign"]).by_munjigi().done().unwrap();
            open().commit_named("HEAD").unwrap()
        };
        let first = commit("echo 1 | tee a a.b back mode");
        let second = commit("mkdir a; echo 2 | tee a/b a-b back brief; echo 1 >mode");
        let third = commit("mkdir a; echo 3 | tee a/b a.b; echo 1 | tee back mode; chmod +x mode");

        let knowing = open();
        knowing.changes(&first, &second).and(knowing.changes(&second, &third)).unwrap();
        let listed = [open().changes(&first, &third), open().changes(&third, &first)];
        std::fs::remove_dir_all(dir.path().join(".git")).unwrap();
        let derived = [knowing.changes(&first, &third), knowing.changes(&third, &first)];
        assert_eq!(derived.map(Result::unwrap), listed.map(Result::unwrap));
    }

    #[test]
    fn one_git_gives_diff_after_diff_and_a_missing_tree_is_no_empty_diff() {
        let dir = tempfile::tempdir().unwrap();
        Git::at(dir.path()).run(["init", "-q"]).done().unwrap();
        let repository = Repository::discover(dir.path()).unwrap();
        let git = |arguments: &[&str]| repository.git.run(arguments).by_munjigi();
        git(&["commit", "-qm.", "--no-gpg-sign", "--allow-empty"]).done().unwrap();
        let first = repository.commit_named("HEAD").unwrap();
        for lines in [1, 100_000, 2] {
            let blob = repository.store("a", "line\n".repeat(lines).as_bytes()).unwrap();
            let made = repository.with_file(&first, "a", &blob, "work").unwrap();
            let patch = git(&["diff-tree", "-p", first.id.as_str(), "work"]).bytes().unwrap();
            assert_eq!(repository.diff(&first, &made).unwrap().1, patch);
        }
        git(&["fsck", "--strict"]).done().unwrap();
        let missing = Commit { tree: ObjectId::new("1".repeat(40)), ..first.clone() };
        assert!(repository.changes(&first, &missing).is_err());
    }

    #[test]
    fn the_remote_is_the_one_that_git_would_push_to() {
        let dir = tempfile::tempdir().unwrap();
        Git::at(dir.path()).run(["init", "-q"]).done().unwrap();
        let repository = Repository::discover(dir.path()).unwrap();
        let set = |key, value| repository.git.run(["config", "--add", key, value]).done().unwrap();
        let remote = |named| repository.remote("Topic", named).unwrap();
        set("branch.Topic.pushRemote", "Fork");
        set("remote.Fork.url", "/read");
        assert_eq!(remote(None), Some(Remote::new("Fork", "/read")));
        set("remote.Fork.pushURL", "/write");
        assert_eq!(remote(None), Some(Remote::new("Fork", "/write")));
        assert_eq!(remote(Some("origin")), None);
        set("branch.Topic.pushRemote", ".");
        set("branch.Topic.remote", "origin");
        set("remote.origin.url", "/origin");
        assert_eq!(remote(None), Some(Remote::new("origin", "/origin")));
        set("remote.pushDefault", "Fork");
        assert_eq!(remote(None), Some(Remote::new("Fork", "/write")));
        set("branch.Topic.pushRemote", "https://hunter2@example.com/guest/app");
        let url = "https://example.com/guest/app";
        assert_eq!(remote(None), Some(Remote::new(url, url)));
    }
}
