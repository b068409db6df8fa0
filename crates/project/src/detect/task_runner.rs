//! A Makefile or a justfile with a test target.

use super::Commands;
use super::rewriting::rewrites_or_watches;
use crate::folder::Folder;
use crate::task_file::{TASK_RUNNERS, TaskFile};

pub(super) fn commands(folder: &Folder<'_>) -> Option<Commands> {
    TASK_RUNNERS.into_iter().find_map(|(tool, files)| {
        let text = folder.read(files.iter().find(|file| folder.has(file))?);
        let file = TaskFile::read(&text);
        let is_usable = |goal: &&str| {
            let targets = file.reached(goal);
            let mut lines = targets.iter().flat_map(|target| file.lines(target));
            !targets.is_empty() && !lines.any(rewrites_or_watches)
        };
        let test = ["test", "tests", "check"].into_iter().find(is_usable)?;
        let mut checks = vec![("test", format!("{tool} {test}"))];
        if is_usable(&"lint") && !file.reached(test).contains(&"lint") {
            checks.push(("lint", format!("{tool} lint")));
        }
        Some(Commands { tool, checks, ..Commands::default() })
    })
}
