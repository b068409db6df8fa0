//! The report files that a check leaves in its tree.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Take};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use munjigi_protocol::ReportFlaw;
use walkdir::{DirEntry, WalkDir};

use super::collector::Collector;
use super::{junit, tap};
use crate::folder::globs;

/// Where Maven and Gradle write their reports, within a module's folder.
const JVM_REPORTS: [&str; 3] = [
    "**/target/surefire-reports/TEST-*.xml",
    "**/target/failsafe-reports/TEST-*.xml",
    "**/build/test-results/**/TEST-*.xml",
];
/// The folders that are not searched. They are large or hold sample reports, and no build writes
/// its reports there.
const NOT_SEARCHED: [&str; 4] = [".git", "node_modules", "src", "classes"];

pub(super) enum ReportFiles {
    None,
    Jvm,
    /// A file, a folder of them, or a pattern with `*`.
    Named(String),
}

impl ReportFiles {
    /// Removes old reports, so that any that exists afterwards was written by this run.
    pub(super) fn remove(&self, tree: &Path) -> io::Result<()> {
        self.find(tree).into_iter().try_for_each(fs::remove_file)
    }

    /// Reads each report, and says whether there was any.
    pub(super) fn read(&self, tree: &Path, collector: &mut Collector) -> bool {
        let mut has_any = false;
        for path in self.find(tree) {
            let Some(report) = open(&path, collector) else { continue };
            let relative = path.strip_prefix(tree).unwrap_or(&path).to_string_lossy();
            let prefix = if matches!(self, Self::Jvm) { module_of(&relative) } else { "" };
            read_report(report, prefix, collector);
            has_any = true;
        }
        has_any
    }

    /// The report files in `tree`. No symbolic link is followed, since a change could point one at
    /// the person's own files.
    fn find(&self, tree: &Path) -> Vec<PathBuf> {
        let (start, set) = match self {
            Self::None => return Vec::new(),
            Self::Jvm => (PathBuf::new(), globs(JVM_REPORTS)),
            Self::Named(name) => {
                let name = name.trim_end_matches('/');
                let start = name.split('/').take_while(|part| !part.contains('*')).collect();
                let pattern = name.split('*').map(globset::escape).collect::<Vec<_>>().join("*");
                (start, globs([&*format!("{pattern}/**/*.{{xml,tap}}"), &*pattern]))
            }
        };
        let (start, set) = (tree.join(start), set.unwrap_or_default());
        if !start.canonicalize().is_ok_and(|real| real == start) {
            return Vec::new();
        }
        let is_searched = |entry: &DirEntry| {
            entry.depth() == 0 || !NOT_SEARCHED.iter().any(|name| entry.file_name() == *name)
        };
        let entries = WalkDir::new(start).sort_by_file_name().into_iter().filter_entry(is_searched);
        let files =
            entries.flatten().filter(|it| it.file_type().is_file()).map(DirEntry::into_path);
        files.filter(|path| path.strip_prefix(tree).is_ok_and(|it| set.is_match(it))).collect()
    }
}

/// The folder of the module that a report belongs to. It prefixes test names, since two modules may
/// have a class of the same name.
fn module_of(path: &str) -> &str {
    let end = path.rfind("build/test-results/").or_else(|| path.rfind("target/"));
    &path[..end.unwrap_or(0)]
}

/// Opens a report, if it is a regular file that fits within the size limit.
pub(super) fn open(path: &Path, collector: &mut Collector) -> Option<BufReader<Take<File>>> {
    let bytes = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?.len();
    let file = collector.reserve(bytes).then(|| File::open(path).ok())??;
    Some(BufReader::new(file.take(bytes)))
}

/// Reads a report as JUnit XML if it starts with `<`, and otherwise as TAP.
fn read_report(report: impl Read, prefix: &str, collector: &mut Collector) {
    let (mut rest, mut start) = (DecodeReaderBytes::new(report), Vec::new());
    if rest.by_ref().take(1024).read_to_end(&mut start).is_err() {
        return collector.add_flaw(ReportFlaw::CutShort);
    }
    let report = BufReader::new(start.as_slice().chain(rest));
    if start.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<') {
        junit::read(report, prefix, collector);
    } else {
        tap::read(report, prefix, collector);
    }
}
