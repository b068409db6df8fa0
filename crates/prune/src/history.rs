//! What git says about the recent past. Modification times are no guide, since cloning resets them.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use jiff::Timestamp;
use munjigi_git::LOCATION_VARIABLES;
use munjigi_protocol::reasons;

use crate::KEEP_FILE;

/// The kinds of file whose removed lines are searched for references.
const REFERRING: [&str; 5] = ["*.md", "*.json", "*.toml", "*.yaml", "*.yml"];

/// A file that git does not track is as old as its modification time.
#[derive(Default)]
pub(crate) struct History {
    pub(crate) tracked: BTreeSet<PathBuf>,
    /// The files that were changed in the period, in a commit or not.
    pub(crate) changed: BTreeSet<PathBuf>,
    /// The messages of the period's commits, and the lines that they removed.
    pub(crate) text: String,
}

reasons! {
    /// Why the age of files cannot be told.
    pub(crate) enum NoHistory: "prune" {
        ShallowClone = "this clone is shallow; `git fetch --unshallow` completes it",
        NoGit(error: io::Error) = "cannot run git: {error}",
        GitFailed(said: String) = "git says: {said}",
    }
}

pub(crate) fn since(root: &Path, since: Timestamp) -> Result<History, NoHistory> {
    if !root.ancestors().any(|dir| dir.join(".git").exists()) {
        return Ok(History::default());
    }
    let git = |arguments: &[&str]| git(root, arguments);
    let tracked = paths(&git(&["ls-files", "-z"])?);
    if tracked.is_empty() {
        return Ok(History::default());
    }
    let since = format!("--since={} +0000", since.strftime("%Y-%m-%d %H:%M:%S"));
    if git(&["rev-list", "-1", "--ignore-missing", "HEAD", "--"])?.is_empty() {
        return Ok(History { changed: tracked.clone(), tracked, text: String::new() });
    }
    let is_shallow = git(&["rev-parse", "--is-shallow-repository"])?.starts_with(b"true");
    if is_shallow && !git(&["rev-list", "--max-parents=0", &since, "HEAD", "--"])?.is_empty() {
        return Err(NoHistory::ShallowClone);
    }
    let log = ["log", &since, "--no-show-signature", "--no-renames", "--relative", "--no-color"];
    // Along first parents, a file is as new as the merge that brought it.
    let names = ["--first-parent", "--root", "--format=", "--name-only", "-z", "--", "."];
    let mut changed = paths(&git(&[&log[..], &names].concat())?);
    let uncommitted = ["ls-files", "--modified", "-z"];
    let staged = ["diff-index", "--cached", "--name-only", "--relative", "-z", "HEAD", "--"];
    changed.extend(paths(&git(&staged)?));
    changed.extend(paths(&git(&uncommitted)?));

    let not_reasons = format!(":(exclude){KEEP_FILE}");
    let patch = ["--format=", "-U0", "--no-ext-diff", "--no-textconv", "--diff-filter=MD", "--"];
    let patch = git(&[&log[..], &patch, &REFERRING, &[&not_reasons]].concat())?;
    let messages = git(&[&log[..], &["--format=%B"]].concat())?;
    let patch = String::from_utf8_lossy(&patch);
    let removed =
        patch.lines().filter(|it| !it.starts_with("--- ")).filter_map(|it| it.strip_prefix('-'));
    let text = Vec::from_iter(removed).join("\n") + "\n" + &String::from_utf8_lossy(&messages);
    Ok(History { tracked, changed, text })
}

fn git(dir: &Path, arguments: &[&str]) -> Result<Vec<u8>, NoHistory> {
    let mut command = Command::new("git");
    for name in LOCATION_VARIABLES {
        command.env_remove(name);
    }
    command.args(["-c", "core.fsmonitor=false"]).args(arguments).current_dir(dir);
    command.env("GIT_OPTIONAL_LOCKS", "0").env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::null());
    let output = command.output().map_err(NoHistory::NoGit)?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(NoHistory::GitFailed(said.lines().next().unwrap_or("").to_owned()));
    }
    Ok(output.stdout)
}

fn paths(listed: &[u8]) -> BTreeSet<PathBuf> {
    let names = listed.split(|&byte| byte == 0).filter(|name| !name.is_empty());
    names.map(|name| OsStr::from_bytes(name).into()).collect()
}
