//! A tree's own `.git`: the person's objects, and copies of their refs and settings.
//!
//! Whoever works in the tree may read little of the person's git folder, so nothing here includes
//! or links to a file there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use munjigi_git::{Error, Ref, path_of};
use munjigi_protocol::ObjectId;

use super::config::CloneConfig;
use super::{Purpose, Tree};
use crate::files::{entries, remove, write_over};

/// Files in `info` that describe the person's checkout or object store, and not the project.
const OWN_INFO: [&str; 2] = ["sparse-checkout", "refs"];

/// Where a clone keeps the commits and stashes that were made in it. The person's are kept.
const OWN_HISTORY: [&str; 3] = ["objects", "refs", "logs"];

/// Contents by their paths within a clone.
type Files = BTreeMap<PathBuf, Vec<u8>>;

impl Tree {
    /// Writes the tree's `.git` anew, with `commit` checked out.
    pub(crate) fn write_clone(&self, commit: &ObjectId) -> Result<(), Error> {
        let (clone, metadata) = (self.dir.join(".git"), self.source.metadata()?);
        // The person's branch stays where they have it, or a check that compares the files with it
        // would find no change. So HEAD is on a branch of its own, which has the same upstream.
        let head = self.source.run_branch.as_ref().map(|branch| format!("munjigi/{branch}"));
        let config =
            CloneConfig::new(&metadata.settings, &self.source, &self.dir, head.as_deref(), commit);
        let objects = self.source.common_dir.join("objects");
        let mut files = ref_files(&metadata.refs, head.as_deref(), commit);
        files.insert("config".into(), config.text);
        files.insert("objects/info/alternates".into(), objects.into_os_string().into_vec());
        let copies = self.copies(&clone, &config.files);
        for (from, name) in &copies {
            files.insert(name.clone(), fs::read(from).map_err(Error::at(from))?);
        }
        let spared = if self.purpose == Purpose::Person { &OWN_HISTORY[..] } else { &[] };
        let write = || {
            keep_only(&clone, &files, spared)?;
            // A commit in the clone has made a loose ref, which would outdo the packed one.
            if !spared.is_empty() {
                remove(&clone.join("refs/heads/munjigi"))?;
            }
            for (from, name) in &copies {
                fs::set_permissions(clone.join(name), fs::metadata(from)?.permissions())?;
            }
            // Git trusts an entry of the index only if its file is older than the index.
            let index = File::options().write(true).open(clone.join("index"))?;
            index.set_modified(fs::metadata(&self.index)?.modified()?)
        };
        write().or_else(|_| remove(&clone).and_then(|()| write())).map_err(Error::at(&clone))
    }

    /// The files that a clone gets as they are, each with its path there: the index, where a shallow
    /// history ends, excludes, attributes and whatever hooks keep beside them. `named` are files
    /// that the configuration names, each with the place of its copy.
    fn copies(&self, clone: &Path, named: &[(PathBuf, PathBuf)]) -> Vec<(PathBuf, PathBuf)> {
        let source = &self.source.common_dir;
        let info = entries(&source.join("info")).filter_map(|file| {
            let name = file.file_name().filter(|name| OWN_INFO.iter().all(|own| name != own))?;
            Some((file.clone(), Path::new("info").join(name)))
        });
        let named = named
            .iter()
            .filter_map(|(from, to)| Some((from.clone(), to.strip_prefix(clone).ok()?.into())));
        let own =
            [(self.index.clone(), "index".into()), (source.join("shallow"), "shallow".into())];
        info.chain(named).chain(own).filter(|(from, _)| from.is_file()).collect()
    }
}

/// Leaves `files`, the folders that every clone has, and the `spared` ones. Writing over what is
/// there is much quicker than making it again.
fn keep_only(clone: &Path, files: &Files, spared: &[&str]) -> io::Result<()> {
    let folders = ["", "info", "objects", "objects/info", "refs"].map(Path::new);
    for name in folders {
        // A slash at the end would make a link be followed.
        let folder = PathBuf::from_iter(clone.join(name).components());
        if !fs::symlink_metadata(&folder).is_ok_and(|found| found.is_dir()) {
            remove(&folder).and_then(|()| fs::create_dir(&folder))?;
        }
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let name = name.join(entry.file_name());
            // Writing through a link of either kind would change somebody else's file.
            let is_plain = || entry.metadata().is_ok_and(|it| it.is_file() && it.nlink() == 1);
            let is_spared = || {
                spared.iter().any(|folder| name.starts_with(folder))
                    && !files.contains_key(&name)
                    && entry.file_type().is_ok_and(|it| !it.is_symlink())
            };
            if !(folders.contains(&name.as_path())
                || files.contains_key(&name) && is_plain()
                || is_spared())
            {
                remove(&entry.path())?;
            }
        }
    }
    files.iter().try_for_each(|(name, bytes)| {
        let folder = name.parent().filter(|folder| !folders.contains(folder));
        folder.map_or(Ok(()), |folder| fs::create_dir_all(clone.join(folder)))?;
        write_over(&clone.join(name), bytes)
    })
}

/// Without a `branch`, HEAD is detached.
fn ref_files(refs: &[Ref], branch: Option<&str>, at: &ObjectId) -> Files {
    let (head, mut packed) = match branch {
        Some(name) => {
            (format!("ref: refs/heads/{name}\n"), format!("{at} refs/heads/{name}\n").into())
        }
        None => (format!("{at}\n"), Vec::new()),
    };
    let mut files = Files::from([("HEAD".into(), head.into())]);
    for Ref { name, id, target } in refs {
        let Some(target) = target else {
            packed.extend([id.as_bytes(), b" ", name, b"\n"].concat());
            continue;
        };
        // A symbolic ref cannot be packed.
        files.insert(path_of(name).into(), [b"ref: ", target.as_slice(), b"\n"].concat());
    }
    files.insert("packed-refs".into(), packed);
    files
}
