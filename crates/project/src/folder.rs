//! One folder of the checkout, as detection looks at it.

use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};

use crate::Project;

pub(crate) struct Folder<'a> {
    pub(crate) project: &'a Project,
    /// The folder's path from the root, with a trailing slash. It is empty for the root.
    pub(crate) prefix: String,
}

impl<'a> Folder<'a> {
    pub(crate) fn path(&self) -> PathBuf {
        self.project.root.join(self.prefix.trim_end_matches('/')).components().collect()
    }

    /// The tracked files at any depth, as paths from this folder.
    pub(crate) fn files(&self) -> impl Iterator<Item = &'a str> {
        let from_here = self.project.files.range(self.prefix.clone()..);
        from_here.map_while(|file| file.strip_prefix(&self.prefix))
    }

    pub(crate) fn has(&self, file: &str) -> bool {
        self.path().join(file).exists()
    }

    pub(crate) fn read(&self, file: &str) -> String {
        read_text(&self.path().join(file))
    }

    pub(crate) fn has_program(&self, name: &str) -> bool {
        self.project.variables.program(name).is_some()
    }
}

/// A file's text without its byte-order mark, or an empty string if the file is missing.
pub(crate) fn read_text(path: &Path) -> String {
    encoding_rs::UTF_8.decode(&fs::read(path).unwrap_or_default()).0.into_owned()
}

/// The entries of a folder, or none if it cannot be read.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// The names of a folder's entries, without those that are not UTF-8.
pub(crate) fn entry_names(folder: &Path) -> Vec<String> {
    entries(folder).filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// A path's folder, which is empty at the root, and its last part.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(crate) fn file_name(path: &str) -> &str {
    split(path).1
}

/// A matcher for any of `patterns`, in which `*` does not match `/`. `None` if one is invalid.
pub(crate) fn globs<'a>(patterns: impl IntoIterator<Item = &'a str>) -> Option<GlobSet> {
    let glob = |pattern| GlobBuilder::new(pattern).literal_separator(true).build().ok();
    GlobSet::new(patterns.into_iter().map(glob).collect::<Option<Vec<_>>>()?).ok()
}

/// `text` as one word of a shell line.
pub(crate) fn quoted(text: &str) -> String {
    // Quoting fails only on a NUL, which no path holds.
    shlex::try_quote(text).unwrap_or_default().into_owned()
}
