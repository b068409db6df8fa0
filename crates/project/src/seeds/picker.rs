//! Choosing files from one of the person's caches.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::folder::entries;

/// How a file gets into munjigi's cache.
#[derive(Clone, Copy)]
pub(crate) enum Seeding {
    Copy,
    /// Only for a file that its tool never writes in place.
    Link,
}

/// One of the person's caches, and what has been picked from it.
pub(crate) struct CachePicker {
    root: PathBuf,
    listings: BTreeMap<PathBuf, BTreeSet<OsString>>,
    picked: BTreeMap<PathBuf, Seeding>,
}

impl CachePicker {
    pub(crate) fn new(root: PathBuf) -> Self {
        Self { root, listings: BTreeMap::new(), picked: BTreeMap::new() }
    }

    /// The files and folders that match `pattern`. Each part of the pattern may end in `*`.
    pub(super) fn find(&mut self, pattern: &str) -> Vec<PathBuf> {
        let mut paths = vec![self.root.clone()];
        for part in pattern.split('/') {
            paths = paths.into_iter().flat_map(|folder| self.matching(folder, part)).collect();
        }
        paths
    }

    /// Every file in the folders that match `pattern`.
    pub(super) fn files_in(&mut self, pattern: &str) -> impl Iterator<Item = PathBuf> + use<> {
        self.find(pattern).into_iter().flat_map(|folder| files_at(&folder))
    }

    /// Has whatever matches `pattern` copied, and returns it.
    pub(super) fn pick(&mut self, pattern: &str) -> Vec<PathBuf> {
        let paths = self.find(pattern);
        paths.iter().for_each(|path| self.take(path.clone(), Seeding::Copy));
        paths
    }

    pub(super) fn take(&mut self, path: PathBuf, seeding: Seeding) {
        self.picked.insert(path, seeding);
    }

    pub(crate) fn into_files(self) -> impl Iterator<Item = (PathBuf, Seeding)> {
        let files = |(path, seeding): (PathBuf, _)| files_at(&path).map(move |it| (it, seeding));
        self.picked.into_iter().flat_map(files)
    }

    fn matching(&mut self, folder: PathBuf, part: &str) -> Vec<PathBuf> {
        let Some(start) = part.strip_suffix('*') else {
            let path = folder.join(part);
            let exists = !matches!(part, "" | "." | "..") && path.exists();
            return Vec::from_iter(exists.then_some(path));
        };
        let list = |folder: &PathBuf| entries(folder).map(|it| it.file_name()).collect();
        let listing = self.listings.entry(folder.clone()).or_insert_with_key(list);
        let names = listing.range(OsString::from(start)..);
        let names = names.take_while(|name| name.as_encoded_bytes().starts_with(start.as_bytes()));
        names.map(|name| folder.join(name)).collect()
    }
}

/// The file at `path`, or the files below it. Links are left out.
fn files_at(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let all = WalkDir::new(path).follow_root_links(false).into_iter().flatten();
    all.filter(|it| it.file_type().is_file()).map(walkdir::DirEntry::into_path)
}
