//! The files that a line would stage or commit. Only git knows them, so this is asked only of a
//! call that needs an approval.

use std::collections::BTreeSet;

use munjigi_git::Git;
use munjigi_policy::{Analysis, Staging, is_git, is_secret};

use crate::Layout;

/// Each file from the root. One that git cannot tell of, as in another repository, is left out.
pub(crate) fn files(analysis: &Analysis, layout: &Layout) -> BTreeSet<String> {
    let git = Git::at(&layout.cwd);
    let mut files = BTreeSet::new();
    if analysis.commands.iter().any(|words| is_git(words, "commit")) {
        let staged = ["diff", "--cached", "--name-only", "--no-renames", "--no-relative", "-z"];
        files.extend(git.run(staged).names().unwrap_or_default());
    }
    for Staging { pathspecs, takes_untracked, takes_ignored } in &analysis.stagings {
        let mut arguments = vec!["ls-files", "-z", "--full-name", "--modified"];
        arguments.extend(takes_untracked.then_some("--others"));
        arguments.extend((!takes_ignored).then_some("--exclude-standard"));
        files.extend(git.run(arguments).args(["--"]).args(pathspecs).names().unwrap_or_default());
    }
    files
}

/// The secret files among them, and those that the line names. Removing one from git is no leak.
pub(crate) fn secrets(analysis: &Analysis, layout: &Layout) -> BTreeSet<String> {
    let mut secrets = files(analysis, layout);
    secrets.retain(|file| is_secret(file) && layout.root.join(file).exists());
    let named = analysis.stagings.iter().flat_map(|staging| &staging.pathspecs);
    let named = named.filter(|path| !path.starts_with(':') && is_secret(path));
    secrets.extend(named.map(|path| layout.locate(path).path));
    secrets
}
