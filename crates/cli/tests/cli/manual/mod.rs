//! The manual is true: its examples are run, and what it names exists.

mod examples;
mod references;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each page's path from the repository's root, and its text.
pub(crate) fn pages() -> Vec<(String, String)> {
    let names = fs::read_dir(root().join("docs")).unwrap().map(|it| it.unwrap().file_name());
    let mut paths = Vec::from_iter(names.map(|name| format!("docs/{}", name.display())));
    paths.retain(|path| path.ends_with(".md"));
    paths.sort();
    paths.insert(0, "README.md".into());
    paths.into_iter().map(|path| (path.clone(), page(&path))).collect()
}

fn page(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

pub(crate) fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}
