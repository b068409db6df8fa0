//! `list --all`: the runs of every repository in which the person has used munjigi.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, symlink};
use std::path::Path;

use munjigi_protocol::Hash;

use crate::store::names_in;
use crate::{App, Failure, Listed, Store, folders, index};

/// The folder, within the person's own, that has a link to each repository with runs.
const REPOSITORIES: &str = "repositories";

/// The runs of the repository around `dir`, if there is one, and of all others that are where
/// munjigi last saw them. The most urgent come first.
pub fn everywhere(dir: &Path) -> Result<Vec<Listed>, Failure> {
    let links = folders::state().ok_or(Failure::NoStateFolder)?.join(REPOSITORIES);
    // A link that leads nowhere stays, since its disk may only be unplugged.
    let known = names_in(&links)?.into_iter().filter_map(|it| links.join(it).canonicalize().ok());
    let (mut seen, mut runs) = (BTreeSet::new(), Vec::new());
    for root in known.chain([dir.to_owned()]) {
        let Ok(App { store, .. }) = App::open(&root, None) else { continue };
        if seen.insert(store.repository.common_dir.clone()) {
            runs.extend(store.list()?);
        }
    }
    index::sort(&mut runs);
    Ok(runs)
}

impl Store {
    /// Lets [`everywhere`] find the repository. No command fails for want of that.
    pub(crate) fn register(&self) {
        let (git_folder, links) = (&self.repository.common_dir, self.state_dir.join(REPOSITORIES));
        // The main checkout outlasts a linked worktree, whose runs it shares.
        let main = git_folder.parent().filter(|_| git_folder.ends_with(".git"));
        let root = main.unwrap_or(&self.repository.root);
        let link = links.join(Hash::of(root.as_os_str().as_bytes()).short());
        if !link.is_symlink() && git_folder.join("munjigi/runs").exists() {
            let made = fs::DirBuilder::new().recursive(true).mode(0o700).create(&links);
            let _ = made.and_then(|()| symlink(root, link));
        }
    }
}
