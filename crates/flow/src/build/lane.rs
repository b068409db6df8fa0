//! The lane of a role: the files that it may change.

use munjigi_design::Slice;
use munjigi_protocol::config::Project;
use munjigi_protocol::{Breach, BreachKind, Change, Grants, Mode, RepoPath};

#[derive(Clone)]
pub(crate) struct Lane(pub(crate) Grants);

impl Lane {
    pub(super) fn of_tester(slice: &Slice, commands: Vec<String>) -> Self {
        let (files, permissions) = (slice.tests.clone(), slice.permissions.clone());
        Self(Grants { files, permissions, commands, ..Grants::default() })
    }

    /// A builder may change no slice's Tests, unless the file is in its own Files and belongs to a
    /// later slice's tester.
    pub(super) fn of_builder(slice: &Slice, order: &[&Slice], commands: Vec<String>) -> Self {
        let later = order.iter().position(|other| other.id == slice.id).map_or(0, |at| at + 1);
        let (written, to_come) = order.split_at(later);
        let to_come = to_come.iter().flat_map(|s| &s.tests).filter(|t| !slice.files.contains(t));
        let others = order.iter().filter(|other| other.id != slice.id);
        Self(Grants {
            files: slice.files.clone(),
            read_only: written.iter().flat_map(|s| &s.tests).chain(to_come).cloned().collect(),
            taken: others.flat_map(|other| other.files.clone()).collect(),
            permissions: slice.permissions.clone(),
            commands,
            ..Grants::default()
        })
    }

    /// Keeps the builder from files that the person gave to the tester.
    pub(super) fn protect(&mut self, files: &[RepoPath]) {
        let Grants { files: declared, read_only, .. } = &mut self.0;
        read_only.extend(files.iter().filter(|file| !declared.contains(file)).cloned());
    }

    /// Opens files with conflicts to the builder. A hook or the person may have changed them
    /// outside its lane.
    pub(super) fn open_for_conflict(&mut self, files: &[RepoPath]) {
        // A fix without files may change any, and naming these would close the rest.
        if self.0.is_fix && self.0.files.is_empty() {
            return;
        }
        let closed: Vec<_> =
            files.iter().filter(|file| !self.holds(file.as_str())).cloned().collect();
        self.0.files.extend(closed);
    }

    /// Takes the lane of a new revision of the design, and keeps the files that the person gave the
    /// role.
    pub(super) fn renew(&mut self, Self(new): Self) {
        let Grants { granted, made, may_add_tests, .. } = std::mem::take(&mut self.0);
        self.0 = Grants { granted, made, may_add_tests, ..new };
    }

    /// Remembers the files that the role has added, so that it may change its own new tests in a
    /// later turn.
    pub(super) fn note_new_files(&mut self, changes: &[Change], breaches: &[Breach]) {
        let is_kept = |change: &&Change| {
            change.old.is_none() && breaches.iter().all(|b| b.path != change.path)
        };
        let made = changes.iter().filter(is_kept);
        self.0.made.extend(made.map(|change| change.path.clone()));
    }

    pub(super) fn is_test(&self, file: &str) -> bool {
        self.0.read_only.iter().any(|test| test.covers(file))
    }

    /// Whether the design or the person gave `file` to the role.
    pub(crate) fn holds(&self, file: &str) -> bool {
        self.0.files.iter().chain(&self.0.granted).any(|path| path.covers(file))
    }

    pub(super) fn breach(&self, change: &Change, project: &Project) -> Option<Breach> {
        let path = &change.path;
        let entries = [&change.old, &change.new];
        let kind = match munjigi_policy::breach(&self.0, project, path, change.old.is_some()) {
            Some(BreachKind::Test) => BreachKind::Test,
            _ if entries.into_iter().flatten().any(|entry| entry.mode == Mode::Submodule) => {
                BreachKind::Unstorable
            }
            Some(kind) => kind,
            None if change.link.as_ref().is_some_and(|target| leaves_repository(path, target)) => {
                BreachKind::LinkLeavesRepository
            }
            None => return None,
        };
        Some(Breach { path: path.clone(), kind })
    }
}

/// Whether a symbolic link points out of the repository. A check could then pass on something that
/// does not land.
fn leaves_repository(link: &str, target: &str) -> bool {
    // After a name, `..` means something else when that name is itself a link.
    let mut after_first_name = target.split('/').skip_while(|part| matches!(*part, ".." | "."));
    let resolved = RepoPath::parse(&format!("{link}/../{target}"));
    target.starts_with('/') || after_first_name.any(|part| part == "..") || resolved.is_err()
}

#[cfg(test)]
mod tests {
    use munjigi_protocol::{Entry, ObjectId, SliceId};

    use super::*;

    fn breach(path: &str, mode: Mode, link: Option<&str>) -> Option<BreachKind> {
        let paths = |texts: &[&str]| texts.iter().map(|t| RepoPath::parse(t).unwrap()).collect();
        let (files, tests) = (paths(&["src/", "a.sh"]), paths(&["src/a_test.rs"]));
        let slice = Slice { files, tests, ..Slice::new(SliceId::new("A")) };
        let new = Some(Entry { mode, id: ObjectId::new("1") });
        let change = Change { path: path.into(), old: None, new, link: link.map(Into::into) };
        Lane::of_builder(&slice, &[&slice], Vec::new())
            .breach(&change, &Project::default())
            .map(|b| b.kind)
    }

    #[test]
    fn a_builder_has_its_files_and_lock_files_but_no_tests() {
        assert_eq!(breach("src/deep/a.rs", Mode::File, None), None);
        assert_eq!(breach("web/package-lock.json", Mode::File, None), None);
        assert_eq!(breach("src/a_test.rs", Mode::Executable, None), Some(BreachKind::Test));
        assert_eq!(breach("a.sh.bak", Mode::File, None), Some(BreachKind::Undeclared));
        assert_eq!(breach("src/vendor", Mode::Submodule, None), Some(BreachKind::Unstorable));
    }

    #[test]
    fn links_must_stay_in_the_repository() {
        assert_eq!(breach("src/l", Mode::Symlink, Some("../a.sh")), None);
        for target in ["/tmp/fixed.sh", "../../fixed.sh", "../.git/config", "up/../../x"] {
            let found = breach("src/l", Mode::Symlink, Some(target));
            assert_eq!(found, Some(BreachKind::LinkLeavesRepository), "{target}");
        }
    }
}
