//! The files that a line would stage or commit. Only git knows them, so this is asked only of a
//! call that needs an approval.

use std::collections::BTreeSet;

use munjigi_git::Git;
use munjigi_policy::{Analysis, Staging, is_secret, resolve};

use crate::Layout;

/// Each file, from the root of its repository.
pub(crate) fn files(analysis: &Analysis, layout: &Layout) -> BTreeSet<String> {
    analysis.stagings.iter().flat_map(|staging| taken(staging, layout, true)).collect()
}

/// The secret files among them, and those that the line names. Taking one out of git is no leak.
pub(crate) fn secrets(analysis: &Analysis, layout: &Layout) -> BTreeSet<String> {
    let of = |staging: &Staging| {
        let named = staging.pathspecs.iter().filter(|path| !path.starts_with(':')).cloned();
        Vec::from_iter(named.chain(taken(staging, layout, false)).filter(|file| is_secret(file)))
    };
    analysis.stagings.iter().flat_map(of).collect()
}

/// Where git fails, as outside a repository, the agent's own command takes nothing either.
fn taken(staging: &Staging, layout: &Layout, with_removals: bool) -> Vec<String> {
    let Staging { folder, pathspecs, takes_index, takes_untracked, takes_ignored } = staging;
    let git = Git::at(&resolve(&layout.root, &layout.cwd, layout.home.as_deref(), folder).absolute);
    let names = |arguments: Vec<&str>| git.run(arguments).names().unwrap_or_default();
    let diff = || {
        let mut diff = vec!["diff", "--name-only", "--no-renames", "--no-relative", "-z"];
        diff.extend((!with_removals).then_some("--diff-filter=d"));
        diff
    };
    let within = Vec::from_iter(["--"].into_iter().chain(pathspecs.iter().map(String::as_str)));
    let mut files = Vec::new();
    if *takes_index {
        files.extend(names([diff(), vec!["--cached"]].concat()));
    }
    if !pathspecs.is_empty() {
        files.extend(names([diff(), within.clone()].concat()));
    }
    if !pathspecs.is_empty() && *takes_untracked {
        let mut untracked = vec!["ls-files", "--others", "--full-name", "-z"];
        untracked.extend((!takes_ignored).then_some("--exclude-standard"));
        files.extend(names([untracked, within].concat()));
    }
    files
}
