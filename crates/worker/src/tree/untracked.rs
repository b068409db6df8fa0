//! Listing a tree's untracked files, and knowing when the last list still holds.
//!
//! No file comes or goes without a change to its folder, so git is asked again only after one.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use munjigi_git::{Call, Error, fields, lossy, path_of};

use super::{FEW_PATHS, Tree};
use crate::files::save;

/// What git has listed as untracked. It holds while the folders have these stamps.
pub(super) struct Untracked {
    /// Each untracked file, and each folder that holds nothing else.
    paths: Vec<Vec<u8>>,
    /// Each folder that holds tracked files.
    folders: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

#[derive(PartialEq)]
struct Stamp {
    changed: ChangeTime,
    inode: u64,
}

/// An inode's time of change, in seconds and nanoseconds.
type ChangeTime = (i64, i64);

impl Tree {
    /// Each untracked file, and each folder that holds nothing else.
    pub(crate) fn untracked(&self) -> Result<Vec<String>, Error> {
        Ok(self.list_untracked()?.iter().map(|path| lossy(path)).collect())
    }

    /// As `untracked`, with the submodules' too, and as whole paths that keep every byte.
    pub(crate) fn untracked_with_submodules(&self) -> Result<Vec<PathBuf>, Error> {
        let whole = |name: &Vec<u8>| self.dir.join(path_of(name)).components().collect();
        let mut paths = Vec::from_iter(self.list_untracked()?.iter().map(whole));
        for (_, _, submodule) in self.submodules()?.iter().filter(|it| it.2.is_intact()) {
            paths.extend(submodule.untracked_with_submodules()?);
        }
        Ok(paths)
    }

    /// Runs a command that concerns only untracked files, on just those.
    pub(super) fn on_untracked(&self, call: Call) -> Result<Vec<u8>, Error> {
        let paths = self.list_untracked()?;
        let literally = |path: &Vec<u8>| path_of(&[b":(literal)", &path[..]].concat()).to_owned();
        match paths.len() {
            0 => Ok(Vec::new()),
            1..=FEW_PATHS => call.args(["--"]).args(paths.iter().map(literally)).bytes(),
            _ => call.bytes(),
        }
    }

    fn list_untracked(&self) -> Result<Vec<Vec<u8>>, Error> {
        if let Some(known) = self.known.lock().untracked.as_ref().filter(|it| it.holds()) {
            return Ok(known.paths.clone());
        }
        let began = self.file_system_time();
        let list = ["ls-files", "-z", "-t", "--cached", "--others", "--directory"];
        let listed = self.git.run(list).bytes()?;
        let tagged =
            |tag: &'static [u8]| fields(&listed).filter_map(move |it| it.strip_prefix(tag));
        let paths = Vec::from_iter(tagged(b"? ").map(<[u8]>::to_vec));

        let mut parents = Vec::from_iter(tagged(b"H ").filter_map(|it| path_of(it).parent()));
        parents.dedup_by_key(|parent| parent.as_os_str());
        parents.push(Path::new(""));
        let folders = BTreeSet::from_iter(parents.into_iter().flat_map(Path::ancestors));
        let folders = folders.into_iter().map(|it| self.dir.join(it).components().collect());
        self.known.lock().untracked = Untracked::as_of(began, paths.clone(), folders.collect());
        Ok(paths)
    }

    /// Runs `write`, which replaces tracked files and so changes their folders, but neither adds
    /// nor removes any.
    pub(super) fn keeping_untracked(
        &self,
        write: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let known = self.known.lock().untracked.take().filter(Untracked::holds);
        write()?;
        self.known.lock().untracked =
            known.and_then(|old| Untracked::as_of(self.file_system_time(), old.paths, old.folders));
        Ok(())
    }

    /// The index has gained or lost the files `staged`, without any change to their folders.
    pub(super) fn note_staged(&self, staged: &[u8]) {
        let mut known = self.known.lock();
        known.tree = None;
        known.untracked.take_if(|untracked| {
            let is_new = |path: &[u8]| untracked.paths.iter().any(|it| path.starts_with(it));
            fields(staged).count() > FEW_PATHS
                || fields(staged).any(|it| is_new(it) || !self.dir.join(path_of(it)).is_file())
        });
    }

    /// The file system's clock may be coarser than the machine's.
    fn file_system_time(&self) -> Option<ChangeTime> {
        let clock = self.home.join("clock");
        save(&clock, &true).ok()?;
        fs::metadata(clock).ok().map(|it| (it.ctime(), it.ctime_nsec()))
    }
}

impl Untracked {
    /// `None` if a folder is missing, or has not been left alone since before `time`. A change in
    /// the same tick of the clock would leave it the same stamp.
    fn as_of(time: Option<ChangeTime>, paths: Vec<Vec<u8>>, folders: Vec<PathBuf>) -> Option<Self> {
        let settled = |folder: &PathBuf| Stamp::of(folder).filter(|it| Some(it.changed) < time);
        let stamps = folders.iter().map(settled).collect::<Option<_>>()?;
        Some(Self { paths, folders, stamps })
    }

    fn holds(&self) -> bool {
        let mut stamped = self.folders.iter().zip(&self.stamps);
        stamped.all(|(folder, stamp)| Stamp::of(folder).as_ref() == Some(stamp))
    }
}

impl Stamp {
    fn of(folder: &Path) -> Option<Self> {
        let found = fs::symlink_metadata(folder).ok().filter(fs::Metadata::is_dir)?;
        Some(Self { changed: (found.ctime(), found.ctime_nsec()), inode: found.ino() })
    }
}
