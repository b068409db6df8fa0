//! Which files a role may change.

use munjigi_design::Slice;
use munjigi_model::config::Project;
use munjigi_model::{Breach, BreachKind, Change, Mode, RepoPath};

pub(super) struct Lane {
    declared: Vec<RepoPath>,
    /// Allowed by the person during the run.
    granted: Vec<RepoPath>,
    /// Read-only, whatever else covers them.
    tests: Vec<RepoPath>,
}

impl Lane {
    pub(super) fn of_tester(slice: &Slice) -> Self {
        Self { declared: slice.tests.clone(), granted: Vec::new(), tests: Vec::new() }
    }

    /// Every slice's Tests are read-only. Only a file that a later tester is yet to write in may
    /// be named in this slice's Files.
    pub(super) fn of_builder(slice: &Slice, order: &[&Slice]) -> Self {
        let later = order.iter().position(|other| other.id == slice.id).map_or(0, |at| at + 1);
        let (written, to_come) = order.split_at(later);
        let to_come = to_come.iter().flat_map(|s| &s.tests).filter(|t| !slice.files.contains(t));
        let tests = written.iter().flat_map(|s| &s.tests).chain(to_come).cloned().collect();
        Self { declared: slice.files.clone(), granted: Vec::new(), tests }
    }

    pub(super) fn tests(&self) -> &[RepoPath] {
        &self.tests
    }

    pub(super) fn paths(&self) -> Vec<RepoPath> {
        [self.declared.clone(), self.granted.clone()].concat()
    }

    pub(super) fn granted(&self) -> &[RepoPath] {
        &self.granted
    }

    pub(super) fn grant(&mut self, files: &[RepoPath]) {
        self.granted.extend_from_slice(files);
    }

    /// Keeps the builder from files that the person gave to the tester.
    pub(super) fn protect(&mut self, files: &[RepoPath]) {
        self.tests.extend(files.iter().filter(|file| !self.declared.contains(file)).cloned());
    }

    pub(super) fn is_test(&self, file: &str) -> bool {
        self.tests.iter().any(|test| test.covers(file))
    }

    pub(super) fn holds(&self, file: &str) -> bool {
        self.declared.iter().chain(&self.granted).any(|path| path.covers(file))
    }

    pub(super) fn breach(&self, change: &Change, project: &Project) -> Option<Breach> {
        let path = &change.path;
        let entries = [&change.old, &change.new];
        let kind = if self.is_test(path) {
            BreachKind::Test
        } else if entries.into_iter().flatten().any(|entry| entry.mode == Mode::Submodule) {
            BreachKind::Unstorable
        } else if !self.holds(path) && !project.shares(path) {
            BreachKind::Undeclared
        } else if change.link.as_ref().is_some_and(|target| leaves_repository(path, target)) {
            BreachKind::LinkLeavesRepository
        } else {
            return None;
        };
        Some(Breach { path: path.clone(), kind })
    }
}

/// Through such a link, a check could pass on something that does not land.
fn leaves_repository(link: &str, target: &str) -> bool {
    // After a name, `..` means something else when that name is itself a link.
    let mut after_first_name = target.split('/').skip_while(|part| matches!(*part, ".." | "."));
    let resolved = RepoPath::parse(&format!("{link}/../{target}"));
    target.starts_with('/') || after_first_name.any(|part| part == "..") || resolved.is_err()
}

#[cfg(test)]
mod tests {
    use munjigi_model::{Entry, ObjectId, SliceId};

    use super::*;

    fn breach(path: &str, mode: Mode, link: Option<&str>) -> Option<BreachKind> {
        let paths = |texts: &[&str]| texts.iter().map(|t| RepoPath::parse(t).unwrap()).collect();
        let (files, tests) = (paths(&["src/", "a.sh"]), paths(&["src/a_test.rs"]));
        let slice = Slice { files, tests, ..Slice::new(SliceId::new("A")) };
        let new = Some(Entry { mode, id: ObjectId::new("1") });
        let change = Change { path: path.into(), old: None, new, link: link.map(Into::into) };
        Lane::of_builder(&slice, &[&slice]).breach(&change, &Project::default()).map(|b| b.kind)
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
