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

    /// Whether `other` is `commit` or one of its ancestors.
    pub fn contains(&self, commit: &ObjectId, other: &ObjectId) -> Result<bool, Error> {
        let ask = ["--no-replace-objects", "merge-base", "--is-ancestor"];
        Ok(self.git.run(ask).args([other.as_str(), commit.as_str()]).optional()?.is_some())
    }

    /// The trees of the commits that `head` has and `base` lacks, oldest first.
    pub fn trees_since(&self, base: &ObjectId, head: &ObjectId) -> Result<Vec<ObjectId>, Error> {
        let list = ["--no-replace-objects", "rev-list", "--topo-order", "--reverse", "--format=%T"];
        let lines = self.git.run(list).args([&format!("{base}..{head}"), "--"]).text()?;
        Ok(lines.lines().filter(|line| !line.starts_with("commit ")).map(ObjectId::new).collect())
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

    /// How many commits `to` has that `from` lacks.
    pub(crate) fn count_between(&self, from: &Commit, to: &Commit) -> Result<usize, Error> {
        let list = ["rev-list", "--count", to.id.as_str(), "--not", from.id.as_str()];
        Ok(self.git.run(list).text()?.parse().unwrap_or_default())
    }

    /// How many commits up to `commit` neither the remote nor its upstream is known to have.
    pub fn count_unpushed(&self, remote: &Remote, commit: &Commit) -> Result<usize, Error> {
        let list = ["rev-list", "--count", commit.id.as_str()];
        Ok(self.git.run(list).args(not_on(remote)).text()?.parse().unwrap_or_default())
    }
}

/// The arguments with which `rev-list` leaves out what is published already.
pub(crate) fn not_on(remote: &Remote) -> impl Iterator<Item = String> {
    let refs = [remote, remote.asked()].map(|it| format!("--remotes={}", it.name));
    let seen = remote.hosted.as_ref().and_then(|it| it.seen.as_ref()).map(ObjectId::to_string);
    ["--ignore-missing", "--not"].map(String::from).into_iter().chain(refs).chain(seen)
}
