//! Recording the test results of one run of a check.

use std::path::{Path, PathBuf};
use std::{fs, io};

use munjigi_protocol::ReportFlaw;

use super::collector::{Collector, Recorded};
use super::files::{ReportFiles, open};
use super::helpers::{self, PYTEST_REPORT};
use super::output::Output;
use super::{go, journal, junit};
use crate::folder::{entries, file_name};
use crate::{Environment, Project};

pub struct Recorder {
    tree: PathBuf,
    journals: PathBuf,
    reports: ReportFiles,
    output: Output,
    collector: Collector,
    pytest_reports: usize,
}

impl Recorder {
    /// Reads the JUnit XML or TAP at `report`, a path from the tree's root, and nothing else.
    ///
    /// `temporary` is the command's own `$TMPDIR`. Both folders have their links resolved.
    pub fn of_report(tree: &Path, temporary: &Path, report: &str) -> io::Result<Self> {
        Self::new(tree, temporary, ReportFiles::Named(report.to_owned()))
    }

    /// Records the results of any known runner that the command starts. The command must be run
    /// with `environment`, which this changes.
    ///
    /// `private` is a folder that the command can read and cannot write.
    pub fn of_runners(
        project: &Project,
        tree: &Path,
        temporary: &Path,
        private: &Path,
        environment: &mut Environment,
    ) -> io::Result<Self> {
        let is_jvm = |name: &str| name == "pom.xml" || name.contains(".gradle");
        let at_root = fs::read_dir(tree)?.flatten().map(|it| it.file_name());
        let has_jvm = project.manifests.iter().any(|file| is_jvm(file_name(file)))
            || at_root.into_iter().any(|name| is_jvm(&name.to_string_lossy()));
        let reports = if has_jvm { ReportFiles::Jvm } else { ReportFiles::None };
        let recorder = Self::new(tree, temporary, reports)?;
        helpers::install(private, &recorder.journals, environment, &project.variables)?;
        Ok(recorder)
    }

    fn new(tree: &Path, temporary: &Path, reports: ReportFiles) -> io::Result<Self> {
        reports.remove(tree)?;
        Ok(Self {
            tree: tree.to_owned(),
            journals: temporary.join(".munjigi-journals"),
            reports,
            output: Output::default(),
            collector: Collector::new(tree, temporary),
            pytest_reports: 0,
        })
    }

    /// Takes the command's output as it comes, with both streams merged.
    pub fn read(&mut self, bytes: &[u8]) {
        if !matches!(self.reports, ReportFiles::Named(_)) {
            self.output.push(bytes, &mut self.collector);
            self.set_pytest_report_aside();
        }
    }

    /// Renames pytest's report, which a second pytest in the same command would overwrite.
    fn set_pytest_report_aside(&mut self) {
        let aside = self.journals.join(format!("{:06}.xml", self.pytest_reports));
        if fs::rename(self.journals.join(PYTEST_REPORT), aside).is_ok() {
            self.pytest_reports += 1;
        }
    }

    /// The results, or `None` if no test runner took part.
    pub fn finish(mut self, was_killed: bool) -> Option<Recorded> {
        let collector = &mut self.collector;
        let mut journals: Vec<_> = entries(&self.journals).map(|entry| entry.path()).collect();
        // Their names start with the time or a count, so that repeated tests are numbered in order.
        journals.sort();
        for path in &journals {
            let Some(file) = open(path, collector) else { continue };
            match path.extension().and_then(|it| it.to_str()) {
                Some("jsonl") => journal::read(file, collector),
                Some("go") => go::read(file, collector),
                Some("xml") => junit::read(file, "", collector),
                _ => {}
            }
        }
        self.output.finish(self.journals.join("cargo-test").exists(), collector);
        let expects_reports = match self.reports {
            ReportFiles::None => false,
            ReportFiles::Jvm => self.output.expects_reports,
            ReportFiles::Named(_) => true,
        };
        if !self.reports.read(&self.tree, collector) && expects_reports {
            collector.add_flaw(ReportFlaw::Missing);
        }
        if was_killed && collector.has_runner() {
            collector.add_flaw(ReportFlaw::CutShort);
        }
        self.collector.finish()
    }
}
