//! Carrying commits and large blobs between machines, through private refs on a remote.
//!
//! Each object has a ref that is named after it. So no ref ever moves, and whoever knows an id can
//! fetch it.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;
use std::{fs, mem, thread};

use munjigi_protocol::{Commit, ObjectId, Size};
use parking_lot::Mutex;

use crate::{Call, Error, Git, OWN_EMAIL, Repository, lossy};

/// The waits before a push or a fetch is tried again. A push may carry a turn that has been paid for.
const WAITS: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(2)];
/// The file in a commit that only carries a blob.
const CARRIED: &str = "blob";
/// A transfer that stalls ends, and so is tried again.
const STALLING: [&str; 2] = ["http.lowSpeedLimit=1", "http.lowSpeedTime=120"];
/// How many of the newest tags [`Repository::refs_behind`] gives.
const TAGS: &str = "--count=10";

type Ids = BTreeSet<ObjectId>;

/// One run's refs on a remote, as one repository sees them.
pub struct Transport {
    repository: Repository,
    url: String,
    prefix: String,
    /// What is known to be both here and there, and so needs no git.
    shared: Mutex<Ids>,
    pushes: Queue,
    fetches: Queue,
}

/// Whoever has the turn carries the objects of all who wait, so sixteen slices do not start
/// sixteen gits.
#[derive(Default)]
struct Queue {
    wanted: Mutex<Ids>,
    turn: Mutex<()>,
}

impl Transport {
    /// `scope` tells this run's refs from those of any other.
    pub fn new(repository: &Repository, url: &str, scope: &str) -> Self {
        let mut repository = repository.clone();
        repository.git = repository.git.with_settings(&STALLING);
        let (url, prefix) = (url.to_owned(), format!("refs/munjigi/workers/{scope}"));
        let (shared, pushes, fetches) = Default::default();
        Self { repository, url, prefix, shared, pushes, fetches }
    }

    pub fn send(&self, ids: &[ObjectId]) -> Result<(), Error> {
        self.carry(&self.pushes, ids, |ids| {
            self.push(&[]).args(ids.iter().map(|id| format!("{id}:{}/{id}", self.prefix)))
        })
    }

    pub fn receive(&self, ids: &[ObjectId]) -> Result<(), Error> {
        const FETCH: [&str; 6] =
            ["fetch", "-q", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--"];
        self.carry(&self.fetches, ids, |ids| {
            let refs = ids.iter().map(|id| format!("{}/{id}", self.prefix));
            self.repository.git.run(FETCH).args([&self.url]).args(refs)
        })
    }

    /// Deletes all the run's refs on the remote, whoever pushed them. No repository has refs of these
    /// names, so each is pruned.
    pub fn clear(&self) -> Result<(), Error> {
        self.shared.lock().clear();
        let all = format!("{0}:{0}", self.refs());
        let cleared = self.push(&["--prune"]).args([all]).done();
        // Git takes it for an error when there is nothing to prune in a remote without any refs.
        cleared.or_else(|error| self.listed().ok().filter(String::is_empty).map(drop).ok_or(error))
    }

    /// The pattern of all the run's refs.
    pub fn refs(&self) -> String {
        format!("{}/*", self.prefix)
    }

    pub fn is_reachable(&self) -> bool {
        self.listed().is_ok()
    }

    fn listed(&self) -> Result<String, Error> {
        self.repository.git.run(["ls-remote", "--", &self.url, &self.refs()]).text()
    }

    fn push(&self, options: &[&str]) -> Call {
        let push = ["push", "-q", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
        self.repository.git.run(push).args(options).args(["--", &self.url])
    }

    fn carry(
        &self,
        queue: &Queue,
        ids: &[ObjectId],
        git: impl Fn(&Ids) -> Call,
    ) -> Result<(), Error> {
        let unshared = |ids: &Ids| ids - &self.shared.lock();
        let own = unshared(&ids.iter().cloned().collect());
        if own.is_empty() {
            return Ok(());
        }
        queue.wanted.lock().extend(own.clone());
        let _turn = queue.turn.lock();
        let own = unshared(&own);
        if own.is_empty() {
            return Ok(());
        }
        let mut batch = &unshared(&mem::take(&mut queue.wanted.lock())) | &own;
        let mut waits = WAITS.into_iter();
        while let Err(error) = git(&batch).done() {
            // A git that was killed, as by Ctrl-C, gives another kind of error.
            let wait = waits.next().filter(|_| matches!(error, Error::Git { .. }));
            thread::sleep(wait.ok_or(error)?);
            // The fault may lie with an object of somebody else's.
            batch.clone_from(&own);
        }
        self.shared.lock().extend(batch);
        Ok(())
    }

    /// Makes a commit that carries `bytes`, since some hosts take refs only to commits. The same
    /// bytes give the same commit.
    pub fn wrap(&self, bytes: &[u8]) -> Result<ObjectId, Error> {
        let git = &self.repository.git;
        let store = |kind| git.run(["hash-object", "-w", "--stdin", "--no-filters", "-t", kind]);
        let blob = store("blob").input(bytes).id()?;
        let tree = git.run(["mktree"]).input(format!("100644 blob {blob}\t{CARRIED}\n")).id()?;
        let who = format!("munjigi <{OWN_EMAIL}> 1 +0000");
        store("commit")
            .input(format!("tree {tree}\nauthor {who}\ncommitter {who}\n\nA blob\n"))
            .id()
    }

    /// The bytes that a commit from [`Self::wrap`] carries.
    pub fn read(&self, commit: &ObjectId) -> Result<Vec<u8>, Error> {
        let blob = self.repository.git.run(["cat-file", "blob", &format!("{commit}:{CARRIED}")]);
        blob.capped(Size::BLOB.bytes() as usize)
    }
}

impl Repository {
    /// Whether `commit` is here, and really has the tree that it is said to have.
    pub fn bears_out(&self, Commit { id, tree }: &Commit) -> Result<bool, Error> {
        Ok(id.is_well_formed()
            && self.resolve(&format!("{id}^{{commit}}"))? == id.as_str()
            && self.resolve(&format!("{id}^{{tree}}"))? == tree.as_str())
    }

    /// Puts one of a run's branches at `commit`, which another machine has made. It says no, and does
    /// nothing, unless that is `start` or a plain child of it, with the tree that it is said to have.
    pub fn take_child(&self, start: &Commit, commit: &Commit, branch: &str) -> Result<bool, Error> {
        if commit == start {
            return Ok(true);
        }
        let parent = |number: u8| self.resolve(&format!("{}^{number}", commit.id));
        let is_child = self.bears_out(commit)?
            && parent(1)? == start.id.as_str()
            && parent(2)?.ends_with("missing");
        if is_child {
            self.advance(branch, start, || Ok(commit.clone()))?;
        }
        Ok(is_child)
    }

    /// The id that `name` stands for, or else the name and "missing".
    fn resolve(&self, name: &str) -> Result<String, Error> {
        const CHECK: [&str; 2] = ["cat-file", "--batch-check=%(objectname)"];
        let mut line = Vec::new();
        self.ask(&CHECK, format!("{name}\n").as_bytes(), b"\n", |piece| line.extend(piece))?;
        Ok(lossy(&line))
    }

    /// The address that the remote of this name is pushed to.
    pub fn push_url(&self, name: &str) -> Result<Option<String>, Error> {
        self.git.run(["remote", "get-url", "--push", "--", name]).optional()
    }

    /// The refs in the history of `base` that a build may look at: the newest tags, from which it may
    /// take its version, and the remotes' copies of `branch`, with which it may compare.
    pub fn refs_behind(
        &self,
        base: &ObjectId,
        branch: &str,
    ) -> Result<Vec<(String, ObjectId)>, Error> {
        let list = |pattern: &str| {
            let list = ["for-each-ref", "--format=%(refname) %(objectname)", "--sort=-creatordate"];
            self.git.run(list).args([TAGS, "--merged", base.as_str(), pattern]).text()
        };
        let lists = [list("refs/tags")?, list(&format!("refs/remotes/*/{branch}"))?];
        let pairs = lists.iter().flat_map(|it| it.lines()).filter_map(|line| line.split_once(' '));
        Ok(pairs.map(|(name, id)| (name.to_owned(), ObjectId::new(id))).collect())
    }

    /// The repository in `dir`, which is made if there is none, for ids of the same kind as `like`.
    pub fn made_in(dir: &Path, like: &ObjectId) -> Result<Self, Error> {
        if !dir.join(".git/HEAD").exists() {
            fs::create_dir_all(dir).map_err(Error::at(dir))?;
            let format = if like.as_str().len() == 64 { "sha256" } else { "sha1" };
            Git::at(dir).run(["init", "-q", "--template=", "--object-format", format]).done()?;
        }
        Self::discover(dir)
    }

    /// Makes a worker's checkout that of `commit`, with `refs` and no others. Nobody else may be
    /// writing there. Links become plain files, so that none leads munjigi to the worker's own.
    pub fn mirror(&self, commit: &ObjectId, refs: &[(String, ObjectId)]) -> Result<(), Error> {
        for lock in ["index.lock", "HEAD.lock"] {
            let _ = fs::remove_file(self.common_dir.join(lock));
        }
        let git = self.git.clone().with_settings(&["core.symlinks=false"]);
        git.run(["checkout", "-q", "-f", "--detach", commit.as_str()]).done()?;
        let present = self.metadata()?;
        let is_stale = |name: &String| refs.iter().all(|(wanted, _)| wanted != name);
        let stale = present.refs.iter().map(|it| lossy(&it.name)).filter(is_stale);
        let deletions = Vec::from_iter(stale.map(|name| format!("delete {name}")));
        if !deletions.is_empty() {
            self.update_refs(&deletions)?;
        }
        self.update_refs(&Vec::from_iter(
            refs.iter().map(|(name, id)| format!("update {name} {id}")),
        ))
    }

    /// Packs and prunes the objects of a worker's repository, if there are many.
    pub fn collect_garbage(&self) -> Result<(), Error> {
        let git = self.git.clone().with_settings(&["gc.auto=2000", "gc.autoDetach=false"]);
        git.run(["gc", "-q", "--auto"]).in_background().done()
    }
}
