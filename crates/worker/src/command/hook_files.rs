//! Putting the person's commit hooks in a tree.
//!
//! Many hooks find the project from their own path. Run where they lie, they would check the checkout.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::command::hooks::HOOKS;
use crate::files::{entries, real, remove};
use crate::tree::Tree;
use crate::{Error, Execution};

pub(crate) struct LentHooks {
    /// Where the hooks are to be run from.
    pub(crate) folder: PathBuf,
    /// The paths in the tree that now hold the person's files, and are no part of the change.
    pub(crate) files: Vec<String>,
    /// What must be readable where it is.
    pub(crate) in_place: Vec<PathBuf>,
}

impl Execution<'_> {
    pub(crate) fn lend_hooks(&self, folder: &Path, tree: &Tree) -> Result<LentHooks, Error> {
        let (root, git_folder) =
            (real(&self.repository().root), real(&self.repository().common_dir));
        let in_tree = |path: &Path| match path.strip_prefix(&git_folder) {
            Ok(rest) => Some(Path::new(".git").join(rest)),
            Err(_) => path.strip_prefix(&root).ok().map(Path::to_owned),
        };
        // Husky has a stub for each hook, which runs the file of that name one folder up.
        let folders = folder.ancestors().take(if folder.ends_with("_") { 2 } else { 1 });
        let Some(place) = in_tree(folder).filter(|place| !tree.is_behind_link(&place.join("hook")))
        else {
            let in_place = folders.map(Path::to_owned).collect();
            return Ok(LentHooks { folder: folder.to_owned(), files: Vec::new(), in_place });
        };

        let mut lent =
            LentHooks { folder: tree.dir.join(place), files: Vec::new(), in_place: Vec::new() };
        let (project, relocation) =
            (&self.scanned()?.project, self.project_tree(tree)?.relocation());
        let mut pending: Vec<_> = folders.flat_map(entries).collect();
        // What the project tracks beside its hooks is code like any other, and the tree has it.
        pending.retain(|path| {
            let is_hook = HOOKS.iter().any(|name| path.ends_with(name));
            let is_tracked =
                path.strip_prefix(&root).is_ok_and(|it| project.tracks(&it.to_string_lossy()));
            is_hook || !(is_tracked || path.parent() == Some(&root))
        });
        while let Some(source) = pending.pop() {
            let Some(path) = in_tree(&source).filter(|path| !tree.is_behind_link(path)) else {
                continue;
            };
            let (name, target) = (path.to_string_lossy().into_owned(), tree.dir.join(&path));
            if lent.files.contains(&name) || source.extension().is_some_and(|it| it == "sample") {
                continue;
            }
            let mut copy = || {
                fs::create_dir_all(target.parent().unwrap_or(&tree.dir))?;
                if source.is_symlink() {
                    let linked = real(&source);
                    let leads_to =
                        in_tree(&linked).map_or(linked.clone(), |path| tree.dir.join(path));
                    pending.extend(linked.is_file().then_some(linked));
                    remove(&target).and_then(|()| symlink(leads_to, &target))
                } else if source.is_dir() {
                    pending.extend(entries(&source));
                    Ok(())
                } else {
                    let bytes = fs::read(&source)?;
                    let bytes = if bytes.contains(&0) { bytes } else { relocation.apply(&bytes) };
                    remove(&target).and_then(|()| fs::write(&target, bytes))?;
                    fs::set_permissions(&target, fs::metadata(&source)?.permissions())
                }
            };
            copy().map_err(Error::at(&source))?;
            lent.files.push(name);
        }
        Ok(lent)
    }
}
