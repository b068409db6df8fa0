//! munjigi's own download caches, which take the place of the person's.
//!
//! A command may have left symbolic links in these caches, so nothing here writes through one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use super::Tree;
use crate::ecosystem::{Cache, Ecosystem, HOOK_CACHES, OLD_MAVEN, Seed, ToolHome, YARN_CLASSIC};
use crate::folder::{file_name, read_text};
use crate::seeds::{CachePicker, Seeding};

impl Tree<'_> {
    /// The folder of munjigi's that the cache's tool is to use, ready for a build.
    pub(super) fn prepare_cache(&self, cache: &Cache) -> io::Result<PathBuf> {
        let shared = self.shared_cache.join(cache.name);
        let folder = match &cache.home {
            Some(home) => self.make_tool_home(cache, home, &shared)?,
            None => shared,
        };
        if !cache.is_for_installs {
            self.seed(cache);
        }
        Ok(folder)
    }

    /// Fills the caches that only an install reads.
    pub fn seed_for_install(&self) {
        let caches = self.caches(&self.ecosystems()).into_iter();
        caches.filter(|cache| cache.is_for_installs).for_each(|cache| self.seed(cache));
    }

    /// Copies from the download cache `other` what builds read and this tree's cache lacks.
    pub(super) fn copy_downloads(&self, other: &Path) {
        let caches = self.caches(&self.ecosystems()).into_iter().filter(|it| !it.is_for_installs);
        let walk =
            |cache: &Cache| walkdir::WalkDir::new(other.join(cache.name)).follow_root_links(false);
        for file in caches.flat_map(walk).flatten().filter(|it| it.file_type().is_file()) {
            let Ok(relative) = file.path().strip_prefix(other) else { continue };
            let copy = self.shared_cache.join(relative);
            if !copy.exists() {
                let _ = copy_within(&self.shared_cache, file.path(), &copy);
            }
        }
    }

    pub(super) fn caches(&self, ecosystems: &[&'static Ecosystem]) -> Vec<&'static Cache> {
        let mut caches: Vec<_> = ecosystems.iter().flat_map(|it| it.caches).collect();
        let is_configured = |cache: &&Cache| matches!(cache.seed, Seed::Locked(file, _) if self.project.tracks(file));
        caches.extend(HOOK_CACHES.iter().filter(is_configured));
        if ecosystems.iter().any(|it| it.is_manifest("pom.xml")) && self.may_use_old_maven() {
            caches.push(&OLD_MAVEN);
        }
        if self.project.folder("").read("yarn.lock").contains("# yarn lockfile v1") {
            caches.push(&YARN_CLASSIC);
        }
        caches
    }

    /// Seeding costs as much as the person's repository is large, which a newer Maven is spared.
    fn may_use_old_maven(&self) -> bool {
        let wrapper = self.project.folder("").read(".mvn/wrapper/maven-wrapper.properties");
        if wrapper.is_empty() {
            // `MAVEN_ARGS` came with 3.9.
            self.project.program("mvn").is_some_and(|it| !read_text(&it).contains("MAVEN_ARGS"))
        } else {
            (0..9).any(|minor| wrapper.contains(&format!("apache-maven-3.{minor}.")))
        }
    }

    fn make_tool_home(&self, cache: &Cache, home: &ToolHome, shared: &Path) -> io::Result<PathBuf> {
        let private_cache = self.home.join("cache");
        let folder = private_cache.join(cache.name);
        for entry in home.shared.split(' ') {
            let target = shared.join(entry.trim_end_matches('/'));
            if entry.ends_with('/') {
                make_folder_within(&self.shared_cache, &target)?;
            } else if make_folder_within(&self.shared_cache, shared)? {
                let _ = File::create_new(&target);
            }
            link_within(&private_cache, &folder.join(entry.trim_end_matches('/')), &target)?;
        }
        let Some(original) = self.original_location(cache) else { return Ok(folder) };
        // Cargo also finds `.cargo/config.toml` above the tree, and would apply it twice.
        let is_in_ancestor = |entry: &str| {
            entry.starts_with("config")
                && original.parent().is_some_and(|it| self.dir.starts_with(it))
                && original.ends_with(cache.default_path)
        };
        for entry in home.from_original.split(' ') {
            if original.join(entry).exists() && !is_in_ancestor(entry) {
                let target = self.readable_version(&original.join(entry))?;
                link_within(&private_cache, &folder.join(entry), &target)?;
            }
        }
        Ok(folder)
    }

    /// Where the person's own cache is.
    fn original_location(&self, cache: &Cache) -> Option<PathBuf> {
        let inherited = &self.project.variables;
        let moved = inherited.path(cache.variable).or(inherited.moved(cache.default_path));
        moved.or_else(|| Some(inherited.path("HOME")?.join(cache.default_path)))
    }

    /// Fills munjigi's cache from the person's. Errors are ignored, since the tool downloads whatever
    /// is missing.
    fn seed(&self, cache: &Cache) {
        let Some(root) = self.original_location(cache).filter(|it| it.is_dir()) else { return };
        let mut picker = CachePicker::new(root.clone());
        match cache.seed {
            Seed::Nothing => {}
            Seed::Locked(name, pick) => {
                self.lock_files(name).for_each(|file| pick(&read_text(&file), &mut picker));
            }
            Seed::Whole(pick) => pick(&mut picker),
        }
        let own = self.shared_cache.join(cache.name);
        for (file, seeding) in picker.into_files() {
            let Ok(relative) = file.strip_prefix(&root) else { continue };
            let _ = match seeding {
                Seeding::Copy => copy_within(&self.shared_cache, &file, &own.join(relative)),
                Seeding::Link => link_within(&self.shared_cache, &own.join(relative), &file),
            };
        }
    }

    fn lock_files(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let tracked = self.project.files.iter().filter(|file| file_name(file) == name).cloned();
        let beside =
            self.project.packages.iter().map(|package| format!("{}{name}", package.prefix));
        let paths: BTreeSet<_> = tracked.chain(beside).chain([name.to_owned()]).collect();
        paths.into_iter().filter_map(|path| {
            // A library's lock file is often ignored, and so only in the checkout.
            let copies = [self.dir.join(&path), self.project.root.join(&path)];
            copies.into_iter().find(|it| it.is_file() && !it.is_symlink())
        })
    }
}

/// Creates `folder` and returns true, unless a link or a file is in the way between it and `root`.
fn make_folder_within(root: &Path, folder: &Path) -> io::Result<bool> {
    let is_real_folder = |part: &Path| part.symlink_metadata().map_or(true, |it| it.is_dir());
    if !folder.ancestors().take_while(|part| *part != root).all(is_real_folder) {
        return Ok(false);
    }
    fs::create_dir_all(folder).map(|()| true)
}

fn link_within(root: &Path, link: &Path, target: &Path) -> io::Result<()> {
    let is_right = fs::read_link(link).is_ok_and(|it| it == target);
    let is_folder = link.is_dir() && !link.is_symlink();
    if !is_right && !is_folder && make_folder_within(root, link.parent().unwrap_or(root))? {
        let _ = fs::remove_file(link);
        symlink(target, link)?;
    }
    Ok(())
}

/// Copies a file to below `root`, unless the copy exists and is no older than the original.
fn copy_within(root: &Path, from: &Path, to: &Path) -> io::Result<()> {
    let modified = |path: &Path| path.symlink_metadata()?.modified();
    let folder = to.parent().unwrap_or(root);
    if modified(to).ok() >= Some(modified(from)?) || !make_folder_within(root, folder)? {
        return Ok(());
    }
    // Another run may read the cache meanwhile, and must not find half a file.
    let copy =
        tempfile::Builder::new().make_in(folder, |it| reflink_copy::reflink_or_copy(from, it))?;
    Ok(copy.persist(to).map(drop)?)
}
