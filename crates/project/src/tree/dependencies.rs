//! What the person has installed, of which a tree gets a copy.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::listing::{Entry, ListedFile, Listing};
use super::{Relocation, Tree, python};
use crate::Project;
use crate::ecosystem::ECOSYSTEMS;
use crate::folder::{file_name, globs, read_text};

/// The installed files that may hold the checkout's absolute path, which is rewritten in the copy.
const FILES_WITH_PATHS: [&str; 10] = [
    "**/.bin/*",
    "**/.modules.yaml",
    "**/.pnpm-workspace-state*",
    "**/*.dist-info/direct_url.json",
    "**/site-packages/*.egg-link",
    "**/site-packages/*.pth",
    "**/site-packages/*editable*.py",
    "bin/*",
    "config",
    "pyvenv.cfg",
];
/// The folders in which tools cache builds of the checkout's own code. They are not copied, or the
/// tree would run stale code.
const BUILD_CACHES: [&str; 4] = [".cache", ".tmp", ".vite", ".vite-temp"];
/// A file in `bin` that is larger than this is a binary, and is not rewritten.
const MAX_SCRIPT_BYTES: u64 = 1 << 20;
/// Tools put one of these at the top of an install, and then take all the rest for granted.
const INSTALL_MARKS: [&str; 2] = ["pyvenv.cfg", ".cargo-ok"];

/// The untracked folders and files that installs have left in the checkout, relative to its root.
pub(crate) fn dependency_folders(project: &Project) -> Vec<String> {
    let mut found = BTreeSet::from_iter(python::installed(project));
    for ecosystem in &ECOSYSTEMS {
        let manifests = project.manifests.iter().filter(|file| ecosystem.is_manifest(file));
        let prefixes: BTreeSet<_> =
            manifests.map(|file| &file[..file.len() - file_name(file).len()]).collect();
        for prefix in prefixes {
            let names = ecosystem.installed.split_whitespace();
            found.extend(names.map(|name| format!("{prefix}{name}")));
        }
    }
    found.insert("node_modules".to_owned());
    found.retain(|path| project.root.join(path).exists() && !project.tracks(path));
    Vec::from_iter(found)
}

/// Whether `path` is among the files that tools cache within an install while they run.
pub fn is_build_cache(path: &Path) -> bool {
    path.iter().any(|name| name == "__pycache__") || path.ancestors().any(is_cache_of_own_code)
}

fn is_cache_of_own_code(path: &Path) -> bool {
    BUILD_CACHES.iter().any(|name| path.ends_with(name))
        && path.parent().is_some_and(|parent| parent.ends_with("node_modules"))
}

/// Whether `folder` is an install, which its tool would not mend if one of its files were gone.
pub fn is_install(folder: &Path) -> bool {
    folder.ends_with("node_modules") || INSTALL_MARKS.iter().any(|it| folder.join(it).exists())
}

impl Project {
    /// Lists the dependency folders as they are now.
    pub fn installed(&self) -> io::Result<Listing> {
        let files_with_paths = globs(FILES_WITH_PATHS).expect("the patterns are valid");
        let roots = Vec::from_iter(self.dependency_folders.iter().map(PathBuf::from));
        let mut listing = Listing::default();
        for top in roots.iter().map(|root| self.root.join(root)) {
            let is_copied =
                |it: &walkdir::DirEntry| it.depth() != 1 || !is_cache_of_own_code(it.path());
            for found in WalkDir::new(&top).into_iter().filter_entry(is_copied) {
                let (found, within) = (found?, io::Error::other);
                let source = found.path();
                // The folder itself may be a link to a shared install, which is then copied too.
                let metadata =
                    if found.depth() == 0 { fs::metadata(source)? } else { found.metadata()? };
                let entry = if metadata.is_dir() {
                    Entry::Folder
                } else if metadata.is_symlink() {
                    Entry::Link(self.link_target(source)?)
                } else if metadata.is_file() {
                    let has_paths = metadata.len() <= MAX_SCRIPT_BYTES
                        && files_with_paths.is_match(source.strip_prefix(&top).map_err(within)?);
                    Entry::File(ListedFile::new(source.to_owned(), &metadata, has_paths)?)
                } else {
                    continue;
                };
                listing
                    .entries
                    .insert(source.strip_prefix(&self.root).map_err(within)?.into(), entry);
            }
        }
        Ok(Listing { roots, ..listing })
    }

    /// The target for the copy of `link`. A relative link that stays inside the checkout is
    /// unchanged, and any other becomes absolute.
    fn link_target(&self, link: &Path) -> io::Result<PathBuf> {
        let target = fs::read_link(link)?;
        let mut absolute = link.parent().unwrap_or(link).to_owned();
        let mut leaves_checkout = target.is_absolute();
        for part in target.components() {
            match part {
                Component::ParentDir => drop(absolute.pop()),
                _ => absolute.push(part),
            }
            leaves_checkout |= !absolute.starts_with(&self.root);
        }
        Ok(if leaves_checkout { absolute } else { target })
    }

    /// A number that changes when the person installs something, and not when they run their tests.
    pub fn installed_version(&self) -> u64 {
        *self.installed_version.get_or_init(|| {
            let walk = |root| WalkDir::new(self.root.join(root)).into_iter();
            let is_installed = |it: &walkdir::DirEntry| {
                !it.file_type().is_dir()
                    || it.file_name() != "__pycache__" && !is_cache_of_own_code(it.path())
            };
            let all =
                self.dependency_folders.iter().flat_map(|it| walk(it).filter_entry(is_installed));
            let version = |file: walkdir::DirEntry| {
                let (mut hasher, metadata) = (DefaultHasher::new(), file.metadata().ok());
                let state = metadata.map(|it| (it.ino(), it.len(), it.mtime(), it.mtime_nsec()));
                (file.path().as_os_str(), state).hash(&mut hasher);
                hasher.finish()
            };
            // A sum does not depend on the order in which folders are read.
            all.flatten()
                .filter(|it| !it.file_type().is_dir())
                .map(version)
                .fold(0, u64::wrapping_add)
        })
    }
}

impl Tree<'_> {
    pub(super) fn relocation_of_dependencies(&self) -> Relocation {
        let (project, mut relocation) = (self.project, self.relocation());
        // pnpm downloads everything again if it finds packages that came from another store.
        let folders = project.dependency_folders.iter().map(|folder| project.root.join(folder));
        for store in folders.filter_map(|folder| pnpm_store(&folder)) {
            relocation.add(&store, &self.shared_cache.join("pnpm"));
        }
        relocation
    }
}

/// The store that pnpm installed `node_modules` from, without the final version folder.
fn pnpm_store(node_modules: &Path) -> Option<PathBuf> {
    let metadata = read_text(&node_modules.join(".modules.yaml"));
    let (_, path) = metadata.lines().find(|line| line.contains("storeDir"))?.split_once(':')?;
    Path::new(path.trim().trim_matches(['"', '\'', ','])).parent().map(Path::to_owned)
}
