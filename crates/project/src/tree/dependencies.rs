//! Giving a tree a copy of what the person has installed.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::{Relocation, Tree, python};
use crate::Project;
use crate::ecosystem::ECOSYSTEMS;
use crate::folder::{file_name, globs, quoted, read_text};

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

/// The untracked folders and files that installs have left in the checkout, relative to its root.
pub(crate) fn dependency_folders(project: &Project) -> Vec<String> {
    let mut found = BTreeSet::from_iter(python::installed(project));
    for ecosystem in &ECOSYSTEMS {
        let manifests = project.files.iter().filter(|file| ecosystem.is_manifest(file));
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

impl Tree<'_> {
    /// Copies one of the project's dependency folders to `to`, made to work at its place in the tree.
    /// The copy shares no file with the original, so that no write can reach the person's.
    pub fn copy_dependencies(&self, folder: &str, to: &Path) -> io::Result<()> {
        let (from, mut relocation) = (self.project.root.join(folder), self.relocation());
        // pnpm downloads everything again if it finds packages that came from another store.
        if let Some(store) = pnpm_store(&from) {
            relocation.add(&store, &self.shared_cache.join("pnpm"));
        }
        let files_with_paths = globs(FILES_WITH_PATHS).expect("the patterns are valid");
        let is_build_cache = |entry: &walkdir::DirEntry| {
            entry.depth() == 1 && BUILD_CACHES.iter().any(|name| entry.file_name() == *name)
        };
        for entry in WalkDir::new(&from).into_iter().filter_entry(|entry| !is_build_cache(entry)) {
            let entry = entry?;
            let (source, is_top) = (entry.path(), entry.depth() == 0);
            let relative = source.strip_prefix(&from).map_err(io::Error::other)?;
            let target = if is_top { to.to_owned() } else { to.join(relative) };
            // The folder itself may be a link to a shared install, which is then copied too.
            let kind = if is_top { fs::metadata(source)?.file_type() } else { entry.file_type() };
            if kind.is_dir() {
                fs::create_dir(&target)?;
            } else if kind.is_symlink() {
                symlink(self.link_target(source, &relocation)?, &target)?;
            } else if kind.is_file() {
                let relocation = files_with_paths.is_match(relative).then_some(&relocation);
                copy_file(source, &target, relocation)?;
            }
        }
        Ok(())
    }

    /// The target for the copy of `link`. A relative link that stays inside the checkout is
    /// unchanged, and any other becomes absolute.
    fn link_target(&self, link: &Path, relocation: &Relocation) -> io::Result<PathBuf> {
        let target = fs::read_link(link)?;
        let mut absolute = link.parent().unwrap_or(link).to_owned();
        let mut leaves_checkout = target.is_absolute();
        for part in target.components() {
            match part {
                Component::ParentDir => drop(absolute.pop()),
                _ => absolute.push(part),
            }
            leaves_checkout |= !absolute.starts_with(&self.project.root);
        }
        let relocated =
            || OsStr::from_bytes(&relocation.apply(absolute.as_os_str().as_bytes())).into();
        Ok(if leaves_checkout { relocated() } else { target })
    }
}

fn copy_file(source: &Path, target: &Path, relocation: Option<&Relocation>) -> io::Result<()> {
    let metadata = fs::metadata(source)?;
    if let Some(relocation) = relocation.filter(|_| metadata.len() <= MAX_SCRIPT_BYTES) {
        let text = fs::read(source)?;
        let relocated = relocation.apply(&text);
        if relocated != text && !text.contains(&0) {
            fs::write(target, with_working_shebang(relocated))?;
            return fs::set_permissions(target, metadata.permissions());
        }
    }
    reflink_copy::reflink_or_copy(source, target)?;
    // Python compiles a file again if its time differs from the one in its `.pyc`.
    File::open(target)?.set_modified(metadata.modified()?)
}

/// Rewrites a Python script's `#!` line if the interpreter's path has a space, where the kernel
/// would cut it. The new first lines are valid as both shell and Python, and start the script
/// through the shell.
fn with_working_shebang(script: Vec<u8>) -> Vec<u8> {
    let parts = str::from_utf8(&script).ok().and_then(|it| it.strip_prefix("#!")?.split_once('\n'));
    let (python, rest) = parts.unwrap_or_default();
    let is_python = file_name(python).starts_with("python") && !file_name(python).contains(' ');
    if !is_python || !python.starts_with('/') || !python.contains(' ') {
        return script;
    }
    format!("#!/bin/sh\n'''exec' {} \"$0\" \"$@\"\n' '''\n{rest}", quoted(python)).into_bytes()
}

/// The store that pnpm installed `node_modules` from, without the final version folder.
fn pnpm_store(node_modules: &Path) -> Option<PathBuf> {
    let metadata = read_text(&node_modules.join(".modules.yaml"));
    let (_, path) = metadata.lines().find(|line| line.contains("storeDir"))?.split_once(':')?;
    Path::new(path.trim().trim_matches(['"', '\'', ','])).parent().map(Path::to_owned)
}
