//! The patch that reviewers and the person read.
//!
//! Git's own would hide text in a file that has a NUL, that attributes mark as binary, or that a
//! filter such as LFS or git-crypt stores in another form. Those files are compared apart.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use memchr::memmem;
use munjigi_protocol::{Change, Commit, Entry, Mode};
use munjigi_sandbox::Capture;

use crate::objects::RawChange;
use crate::{Call, Error, Git, Repository, fields, listed, scratch_dir, side_by_side};

const PATCH_BYTES: usize = 4 << 20;
const PATCH_OPTIONS: [&str; 3] = ["-p", "--find-renames", "--ignore-submodules=none"];
const PATCH: [&str; 6] =
    ["diff-tree", "-r", PATCH_OPTIONS[0], PATCH_OPTIONS[1], PATCH_OPTIONS[2], "--stdin"];
/// A command line has a limited length, so paths are passed in batches.
const PATHS_AT_ONCE: usize = 1000;

impl Repository {
    pub fn diff(&self, from: &Commit, to: &Commit) -> Result<(Vec<Change>, Vec<u8>), Error> {
        let span = Span { repository: self, from, to };
        let (changes, mut stored) = (self.raw_changes(from, to)?, Capture::new(PATCH_BYTES));
        self.compare_trees(&PATCH, &from.tree, &to.tree, |piece| stored.push(piece))?;
        let patch = span.with_hidden_text(stored.into_bytes(), &changes)?;
        Ok((self.with_links(changes)?, patch))
    }

    pub(crate) fn has_filters(&self) -> Result<bool, Error> {
        Ok(self.metadata()?.settings.iter().any(|it| it.parts().0 == "filter"))
    }
}

/// The two commits that a patch leads between.
struct Span<'a> {
    repository: &'a Repository,
    from: &'a Commit,
    to: &'a Commit,
}

impl Span<'_> {
    fn diff_tree(&self, options: [&str; 3]) -> Call {
        let ends = [self.from.id.as_str(), self.to.id.as_str()];
        self.repository.git.run(["diff-tree", "-r"]).args(options).args(ends)
    }

    fn patch(&self) -> Call {
        self.diff_tree(PATCH_OPTIONS)
    }

    /// Adds the hidden text to `stored`, which is git's own patch. In most changes there is nothing
    /// to add.
    fn with_hidden_text(&self, stored: Vec<u8>, changes: &[RawChange]) -> Result<Vec<u8>, Error> {
        let (filtered, filtered_patch) = self.filtered_patch(changes)?;
        let mut texts = Vec::new();
        if memmem::find(&stored, b"\nBinary files ").is_some() {
            texts = self.text_called_binary(changes)?;
            texts.retain(|path| !filtered.contains(path));
        }
        if filtered.is_empty() && texts.is_empty() {
            return Ok(stored);
        }
        let mut patch = Capture::new(PATCH_BYTES);
        let apart = filtered.iter().chain(&texts).take(PATHS_AT_ONCE);
        let others = apart.map(|path| pathspec(":(exclude,literal)", path));
        self.patch().args(["--"]).args(others).stream(|piece| patch.push(piece))?;
        for paths in texts.chunks(PATHS_AT_ONCE) {
            let paths = paths.iter().map(|path| pathspec(":(literal)", path));
            let as_text = self.patch().args(["--text", "--"]).args(paths);
            as_text.stream(|piece| patch.push(piece))?;
        }
        patch.push(&filtered_patch);
        Ok(patch.into_bytes())
    }

    fn text_called_binary<'a>(&self, changes: &'a [RawChange]) -> Result<Vec<&'a Path>, Error> {
        let counts = self.diff_tree(["-z", "--numstat", "--no-renames"]).bytes()?;
        let binary: BTreeSet<_> =
            fields(&counts).filter_map(|line| line.strip_prefix(b"-\t-\t")).collect();
        let mut texts = Vec::new();
        for raw in changes.iter().filter(|raw| binary.contains(raw.path_bytes())) {
            let Change { old, new, .. } = &raw.change;
            let Some(blob) = [new, old].into_iter().flatten().find(|it| it.mode != Mode::Submodule)
            else {
                continue;
            };
            if is_text(&self.repository.blob(&blob.id).capped(PATCH_BYTES)?) {
                texts.push(raw.path.as_path());
            }
        }
        Ok(texts)
    }

    /// The changed files that have a filter, and their patch as a checkout would hold them.
    fn filtered_patch<'a>(
        &self,
        changes: &'a [RawChange],
    ) -> Result<(Vec<&'a Path>, Vec<u8>), Error> {
        let Self { repository, from, to } = self;
        if !repository.has_filters()? || changes.is_empty() {
            return Ok(Default::default());
        }
        let scratch = scratch_dir()?;
        let changed = Vec::from_iter(changes.iter().map(|raw| raw.path.as_path()));
        let [old, new] = Side::both(repository, [from, to], scratch.path(), &changed)?;
        let (mut paths, mut patch) = (Vec::new(), Capture::new(PATCH_BYTES));
        for RawChange { change, path } in changes {
            let is_filtered = old.filters(path) || new.filters(path);
            // A filter that fails, for want of a key or a download, leaves what is stored to be shown.
            if is_filtered && old.check_out(path, &change.old) && new.check_out(path, &change.new) {
                let compared = compare(scratch.path(), path, change)?;
                if !compared.is_empty() {
                    patch.push(&compared);
                    paths.push(path.as_path());
                }
            }
        }
        Ok((paths, patch.into_bytes()))
    }
}

/// One end of a diff, with the attributes that its own commit has.
pub(crate) struct Side {
    git: Git,
    filtered: BTreeSet<Vec<u8>>,
}

impl Side {
    /// Their files go to the folders `a` and `b` of `scratch`.
    pub(crate) fn both(
        repository: &Repository,
        [from, to]: [&Commit; 2],
        scratch: &Path,
        paths: &[&Path],
    ) -> Result<[Self; 2], Error> {
        let (old, new) = side_by_side(
            || Self::new(repository, from, scratch.join("a"), paths),
            || Self::new(repository, to, scratch.join("b"), paths),
        );
        Ok([old?, new?])
    }

    fn new(
        repository: &Repository,
        commit: &Commit,
        dir: PathBuf,
        paths: &[&Path],
    ) -> Result<Self, Error> {
        fs::create_dir(&dir).map_err(Error::at(&dir))?;
        let git = Git::on_tree(repository, &dir, &dir.with_added_extension("index"));
        git.run(["read-tree", commit.id.as_str()]).done()?;
        let ask = git.run(["check-attr", "--cached", "-z", "--stdin", "filter"]);
        let output = ask.input(listed(paths)).bytes()?;
        let answers: Vec<_> = output.split(|&byte| byte == 0).collect();
        let mut filtered = BTreeSet::new();
        for &[path, _, value] in answers.as_chunks().0 {
            if !matches!(value, b"unspecified" | b"unset" | b"set") {
                filtered.insert(path.to_vec());
            }
        }
        Ok(Self { git, filtered })
    }

    pub(crate) fn filters(&self, path: &Path) -> bool {
        self.filtered.contains(path.as_os_str().as_encoded_bytes())
    }

    /// Says whether this side's folder now has what the commit has at `path`.
    pub(crate) fn check_out(&self, path: &Path, entry: &Option<Entry>) -> bool {
        entry.as_ref().is_none_or(|entry| {
            entry.mode != Mode::Submodule
                && self.git.run(["checkout-index", "--"]).args([path]).done().is_ok()
        })
    }
}

/// The patch from `scratch/a/path` to `scratch/b/path`, with the names that git would give them.
fn compare(scratch: &Path, path: &Path, change: &Change) -> Result<Vec<u8>, Error> {
    const NOTHING: &str = "/dev/null";
    let (old, new) = (Path::new("a").join(path), Path::new("b").join(path));
    let prefixed = ["--src-prefix=a/", "--dst-prefix=b/"].as_slice();
    let (dir, prefixes, ends, read) = match (&change.old, &change.new) {
        (None, _) => ("b", prefixed, [NOTHING.as_ref(), path], &new),
        (_, None) => ("a", prefixed, [path, NOTHING.as_ref()], &old),
        _ => ("", ["--no-prefix"].as_slice(), [old.as_path(), &new], &new),
    };
    let (file, mut start) = (scratch.join(read), Vec::new());
    if !file.is_symlink() {
        let opened = File::open(&file).map_err(Error::at(&file))?;
        opened.take(PATCH_BYTES as u64).read_to_end(&mut start).map_err(Error::at(&file))?;
    }
    let diff = ["diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color", "-U3"];
    let call = Git::at(&scratch.join(dir)).run(diff).args(is_text(&start).then_some("--text"));
    let mut patch = Capture::new(PATCH_BYTES);
    call.args(prefixes).args(["--"]).args(ends).answer(|piece| patch.push(piece))?;
    Ok(patch.into_bytes())
}

/// UTF-8 counts even with a NUL, since a shell still runs such a script. Text in an older encoding
/// is told from a binary by having no control characters.
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    let is_control = |byte: &u8| byte.is_ascii_control() && !b"\t\n\x0c\r\x1b".contains(byte);
    str::from_utf8(bytes).is_ok() || !bytes.iter().any(is_control)
}

fn pathspec(magic: &str, path: &Path) -> OsString {
    [magic.as_ref(), path.as_os_str()].join(OsStr::new(""))
}
