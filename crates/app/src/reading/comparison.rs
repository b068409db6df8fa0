//! Two commits that a page compares.
//!
//! A page loads a diff in pieces, over minutes, while the run goes on. So each comparison is kept
//! with the run under an id, and a request can name nothing but such an id and a file's number.

use std::path::Path;

use munjigi_git::{Content, FilePair};
use munjigi_policy::Scrubber;
use munjigi_protocol::config::Folder;
use munjigi_protocol::{Commit, Event, Hash, Topic};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::FileText;
use crate::store::{read_json, write_whole};
use crate::{App, Error, Failure, Record, Repository, RunDir, Summary};

/// How many of the comparisons that the person has looked at are remembered.
const LOOKS: usize = 20;

pub struct Comparison {
    pub id: Hash,
    /// The checkout's name, or `None` for the run's own repository.
    pub name: Option<String>,
    pub from: Commit,
    pub to: Commit,
    repository: Repository,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    name: Option<String>,
    from: Commit,
    to: Commit,
}

pub enum FileContent {
    Text(FileText),
    /// The old size and the new one, in bytes.
    Binary([u64; 2]),
    TooLarge([u64; 2]),
}

impl App {
    pub fn compare(
        &self,
        summary: &Summary,
        name: Option<&str>,
        [from, to]: [&Commit; 2],
    ) -> Result<Comparison, Failure> {
        // Work in progress gets a new commit each time that it is read, but its tree is the same.
        let id = Hash::of_json(&(name, &from.tree, &to.tree));
        let file = summary.run.reading().join(id.as_str());
        if !file.exists() {
            let stored =
                Stored { name: name.map(String::from), from: from.clone(), to: to.clone() };
            write_whole(&file, &json!(stored).to_string())?;
        }
        self.comparison(summary, id.as_str())
    }

    /// One that `compare` has given for this run.
    pub fn comparison(&self, summary: &Summary, id: &str) -> Result<Comparison, Failure> {
        let is_id = id.bytes().all(|byte| byte.is_ascii_hexdigit());
        let stored = is_id.then(|| read_json(&summary.run.reading().join(id))).flatten();
        let Stored { name, from, to } = stored.ok_or(Failure::NoSuchDiff)?;
        let repository = self.store.repository_named(summary, name.as_deref())?;
        Ok(Comparison { id: Hash::new(id), name, from, to, repository })
    }

    /// From the change as the person last saw it, to `now`. Someone who has not looked at it in a
    /// browser saw it at the last gate. `None` if there is no such change, or nothing differs.
    pub fn since_last_look(
        &self,
        summary: &Summary,
        records: &[Record<Event>],
        now: &Comparison,
    ) -> Option<Comparison> {
        let looks = summary.run.looks().into_iter().rev();
        let looks = looks.filter_map(|id| read_json(&summary.run.reading().join(id.as_str())));
        let gates = records.iter().rev().filter_map(|record| {
            let Event::Asked { key, question, .. } = &record.event else { return None };
            let Topic::Land(gate) = &question.topic else { return None };
            let (from, to) = (gate.base.clone(), gate.commit.clone());
            Some(Stored { name: key.repository.clone(), from, to })
        });
        let seen =
            looks.chain(gates).find(|it| it.name == now.name && it.to.tree != now.to.tree)?;
        // What the branch has gained meanwhile is not the run's doing, so it goes on both sides.
        let seen = match seen.from.tree == now.from.tree {
            true => seen.to,
            false => now.repository.combine(&seen.from, &seen.to, &now.from).ok()?,
        };
        let is_news = seen.tree != now.to.tree && seen.tree != now.from.tree;
        is_news.then(|| self.compare(summary, now.name.as_deref(), [&seen, &now.to]).ok())?
    }

    /// Gives `each` the index and the content of each of `files`, with secrets masked.
    pub fn read_files(
        &self,
        summary: &Summary,
        comparison: &Comparison,
        files: &[&FilePair],
        each: impl FnMut(usize, FileContent),
    ) -> Result<(), Failure> {
        let keys = self.store.keys_of(summary);
        comparison.read(files, &keys, each)
    }
}

impl Comparison {
    pub fn files(&self) -> Result<Vec<FilePair>, Failure> {
        Ok(self.repository.file_pairs([&self.from, &self.to])?)
    }

    /// How many lines each of `files` adds and removes. `None` for one that is no text.
    pub fn line_counts(&self, files: &[FilePair]) -> Result<Vec<Option<[usize; 2]>>, Failure> {
        Ok(self.repository.line_counts([&self.from, &self.to], files)?)
    }

    /// The one of `files` that adds the run's design, and holds nothing else.
    pub fn design_among<'a>(
        &self,
        files: &'a [FilePair],
        summary: &Summary,
    ) -> Result<Option<&'a Path>, Failure> {
        let Folder::Inside(folder) = &summary.job.config.project.designs else { return Ok(None) };
        let is_new_there =
            |it: &&FilePair| it.old.is_none() && it.path().starts_with(folder.as_str());
        let (added, mut found) = (Vec::from_iter(files.iter().filter(is_new_there)), None);
        self.repository.read_pairs([&self.from, &self.to], &added, |index, content| {
            if matches!(content, Content::Text([_, text], _) if summary.design == Some(Hash::of(&text))) {
                found = Some(added[index].path());
            }
        })?;
        Ok(found)
    }

    pub(super) fn read(
        &self,
        files: &[&FilePair],
        keys: &Scrubber,
        mut each: impl FnMut(usize, FileContent),
    ) -> Result<(), Failure> {
        let convert = |content| match content {
            Content::Text(texts, edits) => FileContent::Text(FileText::new(texts, &edits, keys)),
            Content::Binary(sizes) => FileContent::Binary(sizes),
            Content::TooLarge(sizes) => FileContent::TooLarge(sizes),
        };
        let ends = [&self.from, &self.to];
        Ok(self
            .repository
            .read_pairs(ends, files, |index, content| each(index, convert(content)))?)
    }
}

impl RunDir {
    /// The person has had `comparison` on their screen.
    pub fn note_look(&self, comparison: &Comparison) -> Result<(), Error> {
        let mut looks = self.looks();
        looks.retain(|id| *id != comparison.id);
        looks.push(comparison.id.clone());
        let recent = &looks[looks.len().saturating_sub(LOOKS)..];
        write_whole(&self.reading().join("looks.json"), &json!(recent).to_string())
    }

    /// The latest is last.
    fn looks(&self) -> Vec<Hash> {
        read_json(&self.reading().join("looks.json")).unwrap_or_default()
    }
}
