//! The two ends of a diff that the person names.

use munjigi_protocol::{Commit, ObjectId, Remote};

use crate::{Error, Repository};

const USUAL_TRUNKS: [&str; 5] = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];

impl Repository {
    /// The commit that `revision` names, in any form that git accepts.
    pub fn commit_named(&self, revision: &str) -> Result<Commit, Error> {
        let resolve = |name: String| {
            self.git.run(["rev-parse", "-q", "--verify", "--end-of-options", &name]).id()
        };
        let id = resolve(format!("{revision}^{{commit}}"));
        let id = id.map_err(|_| Error::NoSuchCommit(revision.to_owned()))?;
        Ok(Commit { tree: resolve(format!("{id}^{{tree}}"))?, id })
    }

    /// Whether `name` is a local or a remote branch. `HEAD` counts as a commit.
    pub fn is_branch(&self, name: &str) -> bool {
        let expand = ["rev-parse", "-q", "--verify", "--symbolic-full-name", "--end-of-options"];
        let whole = self.git.run(expand).args([name]).text().unwrap_or_default();
        !matches!(name, "HEAD" | "@")
            && (whole.starts_with("refs/heads/") || whole.starts_with("refs/remotes/"))
    }

    /// The commit at which `head` branched off `other`.
    pub fn fork_point(&self, other: &Commit, head: &Commit) -> Result<Option<Commit>, Error> {
        let found = self.git.run(["merge-base", other.id.as_str(), head.id.as_str()]).optional()?;
        found.map(|id| self.commit_named(&id)).transpose()
    }

    /// The commit at which `head` branched off the project's main branch, if it has.
    pub fn branch_point(&self, head: &Commit) -> Result<Option<Commit>, Error> {
        let trunk = USUAL_TRUNKS.into_iter().find_map(|name| self.commit_named(name).ok());
        let Some(trunk) = trunk else { return Ok(None) };
        Ok(self.fork_point(&trunk, head)?.filter(|point| point != head))
    }

    /// The messages of the newest commits between the two.
    pub fn messages(&self, from: &Commit, to: &Commit) -> Result<String, Error> {
        let log = ["log", "-20", "--no-merges", "--no-show-signature", "--reverse", "--format=%B"];
        self.git.run(log).args([&format!("{}..{}", from.id, to.id), "--"]).text()
    }

    /// The commit `id`, fetched from `remote` as `name` if need be. No ref is written.
    pub fn fetched(&self, remote: &Remote, name: &str, id: &str) -> Result<Commit, Error> {
        self.commit_named(id).or_else(|_| {
            let fetch = ["fetch", "--quiet", "--no-recurse-submodules"];
            let without_refs = ["--no-tags", "--no-write-fetch-head", "--refmap="];
            self.git.run(fetch).args(without_refs).args(["--", &remote.name, name]).done()?;
            self.commit_named(id)
        })
    }

    /// The tip of `branch` on `remote`, fetched as `git fetch` would. `None` if it has none.
    pub fn fetch_branch(&self, remote: &Remote, branch: &str) -> Result<Option<Commit>, Error> {
        let name = format!("refs/heads/{branch}");
        let listed = self.git.run(["ls-remote", "--", &remote.name, &name]).text()?;
        let own = listed.lines().find_map(|line| line.strip_suffix(&name)?.strip_suffix('\t'));
        let Some(id) = own else { return Ok(None) };
        let fetch = ["fetch", "--quiet", "--no-recurse-submodules", "--no-tags"];
        self.git.run(fetch).args(["--no-write-fetch-head", "--", &remote.name, &name]).done()?;
        self.commit_named(id).map(Some)
    }

    /// The newest of `commit` and its first parents that `is_wanted`.
    pub fn ancestor_where(
        &self,
        commit: &ObjectId,
        is_wanted: impl Fn(&ObjectId) -> bool,
    ) -> Result<Option<Commit>, Error> {
        let list = ["rev-list", "--first-parent", "--max-count=10000", commit.as_str()];
        let found = self.git.run(list).text()?.lines().map(ObjectId::new).find(is_wanted);
        found.map(|id| self.commit_named(id.as_str())).transpose()
    }

    /// How many commits up to `commit` the remote lacked when it was last fetched from.
    pub fn count_unpushed(&self, remote: &Remote, commit: &Commit) -> Result<usize, Error> {
        let theirs = format!("--remotes={}", remote.name);
        let list = ["rev-list", "--count", commit.id.as_str(), "--not", &theirs];
        Ok(self.git.run(list).text()?.parse().unwrap_or_default())
    }
}
