//! The permission profile that sets up Codex's own sandbox.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::zsh_prefix;

pub(super) struct Profile {
    filesystem: Value,
    /// Whether a closed path stays readable, because a profile cannot express its name.
    pub(super) has_gaps: bool,
}

impl Profile {
    pub(super) fn new(writable: &[PathBuf], closed: &[PathBuf], readable: &[PathBuf]) -> Self {
        let (mut filesystem, mut has_gaps) = (json!({":root": "read"}), false);
        // Only folders are listed, since a writable entry for a file breaks Codex's sandbox.
        for folder in writable.iter().filter(|path| path.is_dir()) {
            filesystem[&*folder.to_string_lossy()] = json!("write");
        }
        for path in denied(closed, &[writable, readable].concat()) {
            // Codex would treat a path with these characters as a glob.
            match path.to_str().filter(|path| !path.contains(['*', '?', '[', ']'])) {
                Some(path) => filesystem[path] = json!("none"),
                None => has_gaps = true,
            }
        }
        Self { filesystem, has_gaps }
    }

    /// The settings that select this profile, which overrides the person's `sandbox_mode`. The
    /// network stays open, as in munjigi's own sandbox. `temp` is the commands' `$TMPDIR`.
    pub(super) fn settings(&self, temp: &Path) -> Vec<(&'static str, Value)> {
        let profile = json!({"filesystem": self.filesystem, "network": {"enabled": true}});
        vec![
            ("default_permissions", json!("munjigi")),
            ("permissions.munjigi", profile),
            // The person's settings may keep commands from inheriting this variable.
            ("shell_environment_policy.set.TMPPREFIX", json!(zsh_prefix(temp).to_string_lossy())),
        ]
    }
}

/// The paths to deny so that `closed` is blocked except for `open`. On Linux, nothing within a
/// denied folder can be made readable again, and a second denial within it breaks the sandbox. So a
/// folder that holds an open path is denied entry by entry.
fn denied(closed: &[PathBuf], open: &[PathBuf]) -> BTreeSet<PathBuf> {
    let open = Vec::from_iter(open.iter().filter(|path| path.exists()));
    let is_within = |inner: &Path, outer: &Path| inner != outer && inner.starts_with(outer);
    let is_outermost = |path: &&PathBuf| !closed.iter().any(|outer| is_within(path, outer));
    let mut pending = Vec::from_iter(closed.iter().filter(is_outermost).cloned());
    let mut denied = BTreeSet::new();
    while let Some(path) = pending.pop() {
        // A symbolic link is skipped, since the rule for its target applies.
        if path.is_symlink() || !path.exists() || open.contains(&&path) {
            continue;
        }
        if open.iter().any(|inner| inner.starts_with(&path)) {
            pending.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|it| it.path()));
        } else {
            denied.insert(path);
        }
    }
    denied
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_beside_the_way_to_what_is_open_is_denied() {
        let dir = tempfile::tempdir().unwrap();
        let at = |paths: &str| Vec::from_iter(paths.split(' ').map(|it| dir.path().join(it)));
        for file in at("app/src/a app/.git/config app/.git/objects/o app/rule app/x other/.git/y") {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        std::os::unix::fs::symlink("/usr", dir.path().join("app/link")).unwrap();
        let closed = at("app app/.git other other/.git gone");
        let open = at("app/.git/objects app/rule app/src/absent");
        let expected = at("app/.git/config app/src app/x other");
        assert_eq!(Vec::from_iter(denied(&closed, &open)), expected);

        assert!(!Profile::new(&[], &closed, &open).has_gaps);
        fs::write(dir.path().join("app/[id].js"), "").unwrap();
        assert!(Profile::new(&[], &closed, &open).has_gaps);
    }
}
