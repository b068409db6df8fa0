//! Commits and lists of changes, made without any checkout.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use munjigi_protocol::step::{NewCommit, Overlay, Rebase};
use munjigi_protocol::{Change, Commit, Entry, Extent, Mode, ObjectId, Rebased, RepoPath};
use tempfile::NamedTempFile;

use crate::{Call, Error, Git, OWN_EMAIL, Repository, fields, lossy, path_of, scratch_dir};

const DIFF: [&str; 4] = ["diff-tree", "-r", "--no-renames", "--ignore-submodules=none"];
const LIST: [&str; 6] = [DIFF[0], DIFF[1], DIFF[2], DIFF[3], "-z", "--stdin"];
const MODES: [(Mode, &str); 4] = [
    (Mode::File, "100644"),
    (Mode::Executable, "100755"),
    (Mode::Symlink, "120000"),
    (Mode::Submodule, "160000"),
];

/// A change, with its path exactly as git has it.
#[derive(Clone, Debug)]
pub struct RawChange {
    pub change: Change,
    pub path: PathBuf,
}

impl RawChange {
    pub(crate) fn path_bytes(&self) -> &[u8] {
        self.path.as_os_str().as_bytes()
    }

    /// The change as a line for `update-index --index-info`.
    fn index_line(&self) -> Vec<u8> {
        let Change { old, new, .. } = &self.change;
        let mode = MODES.iter().find(|(mode, _)| new.as_ref().is_some_and(|new| new.mode == *mode));
        let mode = mode.map_or("0", |(_, octal)| octal);
        let id = new.as_ref().or(old.as_ref()).map_or("", |entry| entry.id.as_str());
        [format!("{mode} {id}\t").as_bytes(), self.path_bytes(), b"\0"].concat()
    }
}

impl Repository {
    pub fn changes(&self, from: &Commit, to: &Commit) -> Result<Vec<Change>, Error> {
        self.with_links(self.raw_changes(from, to)?)
    }

    pub(crate) fn with_links(&self, changes: Vec<RawChange>) -> Result<Vec<Change>, Error> {
        let with_link = |RawChange { mut change, .. }| {
            if let Some(Entry { mode: Mode::Symlink, id }) = &change.new {
                change.link = Some(self.blob(id).text()?);
            }
            Ok(change)
        };
        changes.into_iter().map(with_link).collect()
    }

    pub fn raw_changes(&self, from: &Commit, to: &Commit) -> Result<Vec<RawChange>, Error> {
        self.changes_of_trees(&from.tree, &to.tree)
    }

    pub fn changes_of_trees(
        &self,
        from: &ObjectId,
        to: &ObjectId,
    ) -> Result<Vec<RawChange>, Error> {
        let known = self.known_diffs.lock().between(from, to);
        let changes = known.map_or_else(|| self.list_changes(from, to), Ok)?;
        self.known_diffs.lock().add(from, to, &changes);
        Ok(changes)
    }

    fn list_changes(&self, from: &ObjectId, to: &ObjectId) -> Result<Vec<RawChange>, Error> {
        let mut output = Vec::new();
        self.compare_trees(&LIST, from, to, |piece| output.extend(piece))?;
        let fields: Vec<_> = fields(&output).collect();
        let parse = |pair: &[&[u8]]| {
            let (header, path) = (lossy(pair.first()?), *pair.get(1)?);
            let header: Vec<_> = header.strip_prefix(':')?.split(' ').collect();
            let [old_mode, new_mode, old_id, new_id, _] = header[..] else { return None };
            let (old, new) = (entry(old_mode, old_id), entry(new_mode, new_id));
            let change = Change { path: lossy(path), old, new, link: None };
            Some(RawChange { change, path: path_of(path).to_owned() })
        };
        // Output that cannot be parsed is an error, since a change that was skipped would go
        // unchecked.
        let unread = || Error::Git { command: "diff-tree".into(), stderr: "odd output".into() };
        fields.chunks(2).map(|pair| parse(pair).ok_or_else(unread)).collect()
    }

    /// Gives `each` piece of what `diff-tree`, with `arguments` that have `--stdin`, prints for two
    /// trees.
    pub(crate) fn compare_trees(
        &self,
        arguments: &'static [&'static str],
        from: &ObjectId,
        to: &ObjectId,
        mut each: impl FnMut(&[u8]),
    ) -> Result<(), Error> {
        // Git repeats a line that names no object. No file can hold this one, which is random.
        let end = format!("end {:x}\n", RandomState::new().hash_one(from));
        // It also repeats the two ids before their diff, but only if it could read both trees.
        let trees = format!("{from} {to}\n");
        let mut unseen = trees.len();
        self.ask(arguments, format!("{trees}{end}").as_bytes(), end.as_bytes(), |piece| {
            let heading = unseen.min(piece.len());
            unseen -= heading;
            each(&piece[heading..]);
        })?;
        let stderr = format!("cannot read the trees {from} and {to}");
        if unseen == 0 { Ok(()) } else { Err(Error::Git { command: "diff-tree".into(), stderr }) }
    }

    /// The call that prints a blob.
    pub(crate) fn blob(&self, id: &ObjectId) -> Call {
        self.git.run(["cat-file", "blob", id.as_str()])
    }

    /// The id of what `commit` has at `path`.
    pub fn find(&self, commit: &Commit, path: &str) -> Result<Option<ObjectId>, Error> {
        let name = format!("{}:{path}", commit.id);
        Ok(self.git.run(["rev-parse", "-q", "--verify", &name]).optional()?.map(ObjectId::new))
    }

    pub fn extent(&self, commit: &Commit, path: &RepoPath) -> Result<Extent, Error> {
        // A leading colon would be read as pathspec magic.
        let plain = format!("./{path}");
        let list = ["ls-tree", "-r", "-z", commit.id.as_str(), "--", &plain];
        let entries = self.git.run(list).names()?;
        if entries.is_empty() {
            return Ok(Extent::Absent);
        }
        let blob = entries.iter().find_map(|entry| {
            let (details, _) = entry.split_once('\t').filter(|(_, name)| *name == path.as_str())?;
            Some(ObjectId::new(details.split_once(" blob ")?.1))
        });
        let Some(blob) = blob else { return Ok(Extent::Files(entries.len())) };
        let (mut lines, mut is_open) = (0, false);
        self.blob(&blob).stream(|piece| {
            lines += piece.iter().filter(|&&byte| byte == b'\n').count();
            is_open = piece.last().map_or(is_open, |&last| last != b'\n');
        })?;
        Ok(Extent::Lines(lines + usize::from(is_open)))
    }

    /// Stores `bytes` as git would if the person added them at `path`.
    pub fn store(&self, path: &str, bytes: &[u8]) -> Result<ObjectId, Error> {
        self.git.run(["hash-object", "-w", "--stdin", "--path", path]).input(bytes).id()
    }

    pub fn with_file(
        &self,
        parent: &Commit,
        path: &str,
        blob: &ObjectId,
        branch: &str,
    ) -> Result<Commit, Error> {
        let add = ["update-index", "--add", "--cacheinfo", "100644", blob.as_str(), path];
        let tree = self.edit_tree(parent, &add, Vec::new())?;
        self.record(parent, tree, "Add the design", branch)
    }

    pub fn overlay(&self, overlay: &Overlay) -> Result<Commit, Error> {
        let mut changes = self.raw_changes(&overlay.onto, &overlay.from)?;
        changes.retain(|raw| overlay.paths.contains(&raw.change.path));
        self.with_changes(&overlay.onto, changes, "Take files from another commit", &overlay.branch)
    }

    pub fn with_changes(
        &self,
        onto: &Commit,
        changes: Vec<RawChange>,
        message: &str,
        branch: &str,
    ) -> Result<Commit, Error> {
        self.record(onto, self.tree_with(onto, changes)?, message, branch)
    }

    pub(crate) fn tree_with(
        &self,
        onto: &Commit,
        mut changes: Vec<RawChange>,
    ) -> Result<ObjectId, Error> {
        // Removals go first, since a file may take the place of a folder.
        changes.sort_by_key(|raw| raw.change.new.is_some());
        let lines: Vec<u8> = changes.iter().flat_map(RawChange::index_line).collect();
        self.edit_tree(onto, &["update-index", "-z", "--index-info"], lines)
    }

    pub fn rebase(&self, rebase: &Rebase) -> Result<Rebased, Error> {
        let Rebase { base, head, onto, branch } = rebase;
        if base.tree == head.tree {
            return Ok(Rebased::Clean(onto.clone()));
        }
        let range = [base.id.as_str(), head.id.as_str()];
        let patch = self.git.run(DIFF).args(["--binary", "--full-index"]).args(range).bytes()?;
        let apply = ["apply", "--cached", "--3way", "--whitespace=nowarn"];
        match self.edit_tree(onto, &apply, patch) {
            Ok(tree) => Ok(Rebased::Clean(self.record(onto, tree, "Move the slice", branch)?)),
            Err(Error::Git { command, stderr }) if command == "apply" => {
                Ok(Rebased::Conflict { detail: stderr })
            }
            Err(error) => Err(error),
        }
    }

    /// The tree of `start`, after the git command `edit` has changed it in a scratch index.
    fn edit_tree(&self, start: &Commit, edit: &[&str], input: Vec<u8>) -> Result<ObjectId, Error> {
        let scratch = scratch_dir()?;
        let git = Git::on_tree(self, scratch.path(), &scratch.path().join(".index"));
        git.run(["read-tree", start.id.as_str()]).done()?;
        git.run(edit).input(input).done()?;
        git.run(["write-tree"]).id()
    }

    /// Commits work in progress on one of a run's branches. An unchanged tree gives `parent`.
    pub fn record(
        &self,
        parent: &Commit,
        tree: ObjectId,
        message: &str,
        branch: &str,
    ) -> Result<Commit, Error> {
        if tree == parent.tree {
            return Ok(parent.clone());
        }
        self.record_with(parent, || Ok(tree), message, branch)
    }

    /// As `record`, for a tree that is yet to be written.
    pub fn record_with(
        &self,
        parent: &Commit,
        write: impl FnOnce() -> Result<ObjectId, Error>,
        message: &str,
        branch: &str,
    ) -> Result<Commit, Error> {
        self.advance(branch, parent, || self.store_commit(parent, write()?, message))
    }

    /// Makes a commit in munjigi's name, unless the tree is unchanged. `commit-tree` would take a
    /// process for each.
    fn store_commit(
        &self,
        parent: &Commit,
        tree: ObjectId,
        message: &str,
    ) -> Result<Commit, Error> {
        const STORE: [&str; 6] =
            ["hash-object", "-w", "-t", "commit", "--no-filters", "--stdin-paths"];
        if tree == parent.tree {
            return Ok(parent.clone());
        }
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let who = format!("munjigi <{OWN_EMAIL}> {now} +0000");
        let text = format!(
            "tree {tree}\nparent {}\nauthor {who}\ncommitter {who}\n\n{message}",
            parent.id
        );
        let file =
            NamedTempFile::new().and_then(|mut it| it.write_all(text.as_bytes()).map(|()| it));
        let file = file.map_err(Error::at(&env::temp_dir()))?;
        let (request, mut id) = ([file.path().as_os_str().as_bytes(), b"\n"].concat(), Vec::new());
        self.ask(&STORE, &request, b"\n", |piece| id.extend(piece))?;
        Ok(Commit { id: ObjectId::new(lossy(&id)), tree })
    }

    /// A child of `parent` that is on no branch. An unchanged tree gives `parent`.
    pub fn loose_commit(&self, parent: &Commit, tree: ObjectId) -> Result<Commit, Error> {
        self.store_commit(parent, tree, "Work in progress")
    }

    /// Commits with the person's identity and signing settings.
    pub fn commit(
        &self,
        parent: &Commit,
        commits: &[NewCommit],
        branch: &str,
    ) -> Result<Vec<ObjectId>, Error> {
        let (mut ids, signs) = (Vec::<ObjectId>::new(), self.signs_commits()?);
        for commit in commits {
            ids.push(self.commit_on(&[ids.last().unwrap_or(&parent.id)], commit, signs)?);
        }
        self.point(branch, ids.last().unwrap_or(&parent.id))?;
        Ok(ids)
    }

    /// As `commit`, for one commit on `head` that also merges `base` if `head` lacks that.
    pub fn commit_merging(
        &self,
        [head, base]: [&ObjectId; 2],
        commit: &NewCommit,
        branch: &str,
    ) -> Result<ObjectId, Error> {
        let parents = if self.contains(head, base)? { &[head][..] } else { &[head, base] };
        let id = self.commit_on(parents, commit, self.signs_commits()?)?;
        self.point(branch, &id).map(|()| id)
    }

    /// Unlike `commit`, `commit-tree` does not read this setting.
    fn signs_commits(&self) -> Result<bool, Error> {
        let setting = self.git.run(["config", "--type=bool", "commit.gpgSign"]).optional()?;
        Ok(setting.as_deref() == Some("true"))
    }

    fn commit_on(
        &self,
        parents: &[&ObjectId],
        commit: &NewCommit,
        signs: bool,
    ) -> Result<ObjectId, Error> {
        let sign = signs.then_some("--gpg-sign");
        let parents = parents.iter().flat_map(|parent| ["-p", parent.as_str()]);
        let call = self.git.run(["commit-tree"]).args(parents).args(sign);
        call.args([commit.tree.as_str()]).input(commit.message.as_str()).id()
    }
}

pub(crate) fn entry(octal: &str, id: &str) -> Option<Entry> {
    let mode = MODES.iter().find(|(_, known)| *known == octal).map_or(Mode::File, |it| it.0);
    (octal != "000000").then(|| Entry { mode, id: ObjectId::new(id) })
}
