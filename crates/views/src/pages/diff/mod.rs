//! A change, to be read: its list of files at once, and their lines as the reader comes to them.

mod code;
mod excerpt;
mod lines;
mod pieces;
pub mod process;
pub mod syntax;
mod words;

use std::collections::BTreeSet;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use minijinja::HtmlEscape;
use munjigi_app::reading::{Comparison, FilePair};
use munjigi_app::{App, Failure, Record, Summary};
use munjigi_protocol::{Event, Hash, Mode};
use serde::Serialize;
use serde_json::{Value, json};

pub use self::excerpt::patch;
pub use self::pieces::Request;
use super::{render, run};
use crate::{Messages, id, say};

/// The run's change so far, or as it landed, in each repository.
pub fn page(
    app: &App,
    summary: &Summary,
    records: &[Record<Event>],
    base: &str,
) -> Result<String, Failure> {
    let (changes, mut diffs) = (app.changes(&summary.run)?, Vec::new());
    for (index, change) in changes.iter().enumerate() {
        let whole = app.compare(summary, change.name.as_deref(), [&change.base, &change.head])?;
        // Only the last of them can still be changing.
        let is_last = index + 1 == changes.len();
        let since = is_last.then(|| app.since_last_look(summary, records, &whole)).flatten();
        diffs.push(facts(&whole, since.as_ref(), summary)?);
    }
    let unsent = summary.run.drafts()?.into_iter().filter(|_| summary.ending.is_some());
    let facts = json!({
        "base": base,
        "head": run::head(app, summary, base, "diff"),
        "is_at_gate": summary.is_at_land_gate(),
        "has_ended": summary.ending.is_some(),
        "diffs": diffs,
        "unsent": Vec::from_iter(unsent.map(|draft| draft.comment)),
    });
    Ok(render("change.html", &facts, Messages(summary.job.language)))
}

/// What the macro `diff` takes: the whole change, and what is new in it to the reader.
pub(super) fn facts(
    whole: &Comparison,
    since: Option<&Comparison>,
    summary: &Summary,
) -> Result<Value, Failure> {
    let (files, news) = (whole.files()?, since.map(Comparison::files).transpose()?);
    let changed = BTreeSet::from_iter(news.iter().flatten().map(FilePair::path));
    let since =
        since.zip(news.as_ref()).map(|(it, news)| view(it, news, &BTreeSet::new(), summary));
    Ok(json!({
        "repository": whole.name,
        "from": whole.from.id.short(),
        "to": whole.to.id.short(),
        "whole": view(whole, &files, &changed, summary)?,
        "since": since.transpose()?,
    }))
}

/// `value` as JSON in an attribute. A template would spell out the hidden characters of a path,
/// which would then name no file.
pub(super) fn attribute(value: &impl Serialize) -> String {
    HtmlEscape(&json!(value).to_string()).to_string()
}

fn view(
    comparison: &Comparison,
    files: &[FilePair],
    changed: &BTreeSet<&Path>,
    summary: &Summary,
) -> Result<Value, Failure> {
    let (counts, words) = (comparison.line_counts(files)?, Messages(summary.job.language));
    // The person has read the design at its own gate, so its file starts folded.
    let design = comparison.design_among(files, summary)?;
    let one = |(file, lines): (&FilePair, &Option<[usize; 2]>)| {
        let (status, label) = match file.versions() {
            [None, _] => ("added", id!("file-added")),
            [_, None] => ("deleted", id!("file-deleted")),
            [Some(old), Some(new)] if old.path != new.path => ("renamed", id!("diff-renamed")),
            _ => ("changed", id!("file-changed")),
        };
        let (path, former) = (file.path(), file.old.as_ref().filter(|_| status == "renamed"));
        let versions =
            file.versions().map(|it| it.map(|it| (it.path.to_string_lossy(), &it.entry)));
        json!({
            "status": status,
            "label": words.get(label),
            "folder": path.parent().map(name),
            "name": path.file_name().map(|it| name(it.as_ref())),
            "former": former.map(|it| name(&it.path)),
            "paths": attribute(&versions.each_ref().map(|it| it.as_ref().map(|(path, _)| path))),
            "version": Hash::of_json(&versions).short(),
            "kind": kind(file, words),
            "lines": lines,
            "is_design": design == Some(path),
            "is_news": changed.contains(path),
        })
    };
    let total = [0, 1].map(|at| counts.iter().flatten().map(|lines| lines[at]).sum::<usize>());
    let files = Vec::from_iter(files.iter().zip(&counts).map(one));
    Ok(json!({"id": comparison.id, "lines": total, "files": files}))
}

fn name(path: &Path) -> String {
    code::html(path.as_os_str().as_bytes(), &[], &[])
}

/// What the file is, unless it is and was an ordinary one.
fn kind(file: &FilePair, words: Messages) -> Option<String> {
    let mut modes = Vec::from_iter(file.versions().into_iter().flatten().map(|it| it.entry.mode));
    modes.dedup();
    let word = |mode: &Mode| match mode {
        Mode::File => say!(words, "diff-mode-file"),
        Mode::Executable => say!(words, "diff-mode-executable"),
        Mode::Symlink => say!(words, "diff-mode-link"),
        Mode::Submodule => say!(words, "diff-mode-submodule"),
    };
    (modes != [Mode::File]).then(|| Vec::from_iter(modes.iter().map(word)).join(" → "))
}
