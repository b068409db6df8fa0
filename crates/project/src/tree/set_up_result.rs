//! Keeping what the set-up command has made in one tree, so that other trees can have a copy.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use memchr::memmem;
use walkdir::WalkDir;

use super::listing::{Entry, ListedFile, Listing};
use super::{Relocation, Tree};

/// A larger file is taken for data, and is not searched for paths.
const MAX_SEARCHED_BYTES: u64 = 256 << 20;

impl Tree<'_> {
    /// Lists the dependency folders and `made`, the other paths that set-up has made. Files that are
    /// neither the person's nor in an `earlier` result are copied to the empty folder `store`.
    ///
    /// Gives `None` if the files would work only in this tree, as a program does that has been
    /// compiled with the tree's path in it.
    pub fn keep_set_up_result(
        &self,
        made: &BTreeSet<String>,
        earlier: Option<&Listing>,
        store: &Path,
    ) -> io::Result<Option<Listing>> {
        let (installed, made_in) =
            (self.project.installed()?, [self.home.clone(), self.shared_cache.clone()]);
        let earlier = earlier.filter(|it| it.made_in.as_ref() == Some(&made_in));
        let made = made.iter().map(|path| PathBuf::from(path.trim_end_matches('/')));
        let mut roots = Vec::from_iter(made.chain(installed.roots.iter().cloned()));
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        let own_paths = OwnPaths::of(&made_in);
        let mut listing = Listing::default();
        // A link on the way could lead to files that no agent may read.
        let is_in_tree = |top: &PathBuf| {
            top.symlink_metadata().is_ok()
                && top.parent().is_some_and(|it| it.canonicalize().is_ok_and(|real| real == it))
        };
        let tops = roots.iter().map(|root| self.dir.join(root)).filter(is_in_tree);
        for found in tops.flat_map(|top| WalkDir::new(top).follow_root_links(false)) {
            let found = found?;
            let path = found.path().strip_prefix(&self.dir).map_err(io::Error::other)?.as_os_str();
            let metadata = found.metadata()?;
            let mut known =
                [&installed].into_iter().chain(earlier).filter_map(|it| it.entries.get(path));
            let is_same =
                |entry: &&Entry| matches!(entry, Entry::File(it) if it.is_copied_by(&metadata));
            let entry = if metadata.is_dir() {
                Entry::Folder
            } else if metadata.is_symlink() {
                Entry::Link(fs::read_link(found.path())?)
            } else if let Some(same) = known.find(is_same) {
                same.clone()
            } else if metadata.is_file() {
                // Python corrects the paths in its compiled files as it loads them.
                let is_searched = metadata.len() <= MAX_SEARCHED_BYTES
                    && found.path().extension() != Some(OsStr::new("pyc"));
                let text = if is_searched { fs::read(found.path())? } else { Vec::new() };
                let has_paths = own_paths.are_in(&text);
                if has_paths && !own_paths.can_be_rewritten_in(&text) {
                    return Ok(None);
                }
                let source = store.join(listing.entries.len().to_string());
                reflink_copy::reflink_or_copy(found.path(), &source)?;
                Entry::File(ListedFile::new(source, &metadata, has_paths)?)
            } else {
                continue;
            };
            listing.entries.insert(path.to_owned(), entry);
        }
        Ok(Some(Listing { roots, made_in: Some(made_in), ..listing }))
    }

    /// Makes the tree as if the set-up command that gave `result` had run there.
    pub fn take_set_up_result(&self, result: &Listing) -> io::Result<()> {
        if let Some([_, downloads]) = &result.made_in {
            self.copy_downloads(downloads);
        }
        self.mirror(result)
    }
}

/// Finds the paths of one tree's folders in a file.
struct OwnPaths {
    /// The last two names of each folder, which a relative path to it holds too.
    endings: Vec<memmem::Finder<'static>>,
    elsewhere: Relocation,
}

impl OwnPaths {
    fn of(folders: &[PathBuf]) -> Self {
        let mut own = Self { endings: Vec::new(), elsewhere: Relocation::default() };
        for folder in folders {
            let above = folder.ancestors().nth(2).unwrap_or(Path::new(""));
            let ending = folder.strip_prefix(above).unwrap_or(folder);
            own.endings.push(memmem::Finder::new(ending.as_os_str().as_bytes()).into_owned());
            own.elsewhere.add(folder, Path::new("/"));
        }
        own
    }

    fn are_in(&self, text: &[u8]) -> bool {
        self.endings.iter().any(|ending| ending.find(text).is_some())
    }

    fn can_be_rewritten_in(&self, text: &[u8]) -> bool {
        !text.contains(&0) && !self.are_in(&self.elsewhere.apply(text))
    }
}
