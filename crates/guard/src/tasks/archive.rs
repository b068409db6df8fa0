//! Finished tasks: putting one away, and finding one again.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use jiff::ZonedDateTime;
use munjigi_text::{one_line, word};

use super::{OpenTask, document};
use crate::chat::quote;
use crate::layout::{ARCHIVE, ARCHIVE_INDEX};
use crate::{Closing, Error, Event, Gate, Guard, files};

const SUMMARY: &str = "archive-summary.md";
pub(super) const LESSONS: &str = "learning-capture.md";
const UNAPPROVED_LESSONS: &str = "learning-capture.unapproved.md";
const SOURCES: &str = "## Sources";
const INDEX_HEADING: &str =
    "# Archived tasks\n\n| task | type | status | summary |\n| --- | --- | --- | --- |\n";
const BEST_MATCHES: usize = 3;

impl Guard {
    /// The person ends a task that was not accepted. Gives its place in the archive.
    pub fn close_task(&self, status: Closing, words: &str) -> Result<String, Error> {
        self.require_open()?.close(status, words)
    }

    /// The summaries and lessons of the few archived tasks that share most words with `query`.
    pub fn recall(&self, query: &str) -> Result<Vec<String>, Error> {
        let mut open = self.require_open()?;
        let words = |text: &str| -> BTreeSet<String> {
            let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 2);
            words.map(str::to_lowercase).collect()
        };
        let (wanted, mut matches) = (words(query), Vec::new());
        for folder in self.archived() {
            let (mut paths, mut known) = (Vec::new(), BTreeSet::new());
            for path in [SUMMARY, LESSONS].map(|file| format!("{folder}/{file}")) {
                let Ok(text) = fs::read_to_string(self.checkout.root.join(&path)) else { continue };
                let text = text.split(SOURCES).next().unwrap_or_default();
                // The first line has the task's title. The other headings are in every document.
                known.extend(text.lines().take(1).chain(document::own_lines(text)).flat_map(words));
                paths.push(path);
            }
            matches.push((known.intersection(&wanted).count(), paths));
        }
        matches.retain(|(shared, _)| *shared > 0);
        // Among equals the newest comes first, since the paths hold the date.
        matches.sort_by(|a, b| b.cmp(a));
        let paths: Vec<_> =
            matches.into_iter().take(BEST_MATCHES).flat_map(|(_, paths)| paths).collect();
        open.append(Event::Recalled { paths: paths.clone() })?;
        Ok(paths)
    }

    /// Each archived task's folder, from the repository's root.
    pub(crate) fn archived(&self) -> Vec<String> {
        let below = |folder: String| {
            let names = files::folders_in(&self.checkout.root.join(&folder));
            names.into_iter().map(move |name| format!("{folder}/{name}"))
        };
        below(ARCHIVE.to_owned()).flat_map(below).flat_map(below).collect()
    }
}

impl OpenTask<'_> {
    pub(super) fn close(mut self, status: Closing, words: &str) -> Result<String, Error> {
        self.append(Event::TaskClosed { status, words: quote(words) })?;
        self.move_to_archive()
    }

    /// Archives the task. Each step can be repeated after a crash, and the move comes last because
    /// it ends the task.
    pub(super) fn move_to_archive(self) -> Result<String, Error> {
        let (root, task) = (&self.guard.checkout.root, &self.task);
        let month = format!("{ARCHIVE}/{}", ZonedDateTime::now().strftime("%Y/%m"));
        let (from, mut to) = (self.guard.task_dir(&task.name), format!("{month}/{}", task.name));
        let mut copy = 1;
        while root.join(&to).exists() {
            copy += 1;
            to = format!("{month}/{}-{copy}", task.name);
        }
        self.add_sources(&from.join(SUMMARY))?;
        // Lessons that the person has not approved are kept where `recall` does not look.
        if task.passed(Gate::CompoundCapture).is_none() && from.join(LESSONS).exists() {
            fs::rename(from.join(LESSONS), from.join(UNAPPROVED_LESSONS))
                .map_err(Error::at(&from))?;
        }

        let (title, status) = (one_line(&task.title).replace('|', "/"), word(&task.closed));
        let row = format!("| {title} | {} | {status} | {to}/{SUMMARY} |\n", task.kind);
        let index =
            files::read(&root.join(ARCHIVE_INDEX))?.unwrap_or_else(|| INDEX_HEADING.to_owned());
        if !index.contains(&row) {
            files::write(&root.join(ARCHIVE_INDEX), &(index + &row))?;
        }
        let moved =
            fs::create_dir_all(root.join(month)).and_then(|()| fs::rename(&from, root.join(&to)));
        moved.map_err(Error::at(&from))?;
        // An agent's sandbox may keep `.git` read-only.
        let _ = fs::remove_file(self.guard.parallel_witness(&task.name));
        Ok(to)
    }

    /// Adds the hash of each document to the summary, which later tasks read in place of those
    /// documents.
    fn add_sources(&self, summary: &Path) -> Result<(), Error> {
        let unfinished =
            || format!("# {}\n\nClosed before it was accepted.\n", one_line(&self.task.title));
        let written = files::read(summary)?.filter(|text| document::says_something(text));
        let written = written.unwrap_or_else(unfinished);
        let documents = self.task.passes.iter().flat_map(|pass| &pass.documents);
        let mut sources = format!("{SOURCES}\n\n");
        for (path, hash) in documents.filter(|(path, _)| !path.ends_with(SUMMARY)) {
            let file = path.trim_start_matches(&self.task.folder()).trim_start_matches('/');
            sources += &format!("- {file}: {hash}\n");
        }
        if !written.ends_with(&sources) {
            files::write(summary, &format!("{}\n\n{sources}", written.trim_end()))?;
        }
        Ok(())
    }
}
