//! Finding the file that a path really means.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// Follows `path` from `cwd` as the operating system would. The file need not exist.
///
/// A path that runs into a loop of links, or starts with a `~` that cannot be expanded, is
/// never inside the root.
pub fn resolve(root: &Path, cwd: &Path, home: Option<&Path>, path: &str) -> Resolved {
    let start = match (path.strip_prefix('~'), home) {
        (None, _) => root.join(cwd).join(path),
        (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with('/') => {
            home.join(rest.trim_start_matches('/'))
        }
        (Some(_), _) => return Resolved { absolute: Path::new("/").join(path), inside: None },
    };
    let Some(absolute) = follow(&start) else { return Resolved { absolute: start, inside: None } };
    let inside = follow(root)
        .and_then(|root| Some(absolute.strip_prefix(root).ok()?.to_string_lossy().into_owned()));
    Resolved { absolute, inside }
}

pub struct Resolved {
    pub absolute: PathBuf,
    /// The path from the root, when it really lies inside it. Empty for the root itself.
    pub inside: Option<String>,
}

/// Linux gives up after this many links too.
const MAX_LINKS: usize = 40;

fn follow(path: &Path) -> Option<PathBuf> {
    let mut pending: Vec<OsString> = path.iter().rev().map(OsString::from).collect();
    let mut reached = PathBuf::new();
    let mut links = 0;
    while let Some(name) = pending.pop() {
        if name == ".." {
            reached.pop();
        } else if let Ok(target) = fs::read_link(reached.join(&name)) {
            links += 1;
            if links > MAX_LINKS {
                return None;
            }
            pending.extend(target.iter().rev().map(OsString::from));
        } else if name != "." {
            reached.push(name_on_disk(&reached, &name).unwrap_or(name));
        }
    }
    Some(reached)
}

/// How `folder` spells `name`, if it is a folder that ignores letter case.
fn name_on_disk(folder: &Path, name: &OsString) -> Option<OsString> {
    let name = name.to_str()?;
    let identity = |name: &str| {
        fs::symlink_metadata(folder.join(name)).ok().map(|file| (file.dev(), file.ino()))
    };
    let upper = name.to_uppercase();
    let other_case = if upper == name { name.to_lowercase() } else { upper };
    if other_case == name || identity(&other_case)? != identity(name)? {
        return None;
    }
    let folded = |name: &str| name.nfc().collect::<String>().to_lowercase();
    let names = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
    // Two hard links may differ only in case, so the exact spelling comes first.
    names
        .filter(|found| found.to_str().is_some_and(|found| folded(found) == folded(name)))
        .max_by_key(|found| found == name)
}
