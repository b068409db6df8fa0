//! One commit's code under another's tests.

use std::fs;

use munjigi_git::{Error, RawChange, Repository, listed, lossy, scratch_dir};
use munjigi_project::{Sides, Taken};
use munjigi_protocol::step::Mix;
use munjigi_protocol::{Change, Entry, Mixed, MixedFile, Mode, ObjectId};

pub(crate) fn mix(repository: &Repository, mix: &Mix) -> Result<Mixed, Error> {
    let changes = repository.raw_changes(&mix.code, &mix.tests)?;
    let paths: Vec<_> = changes.iter().map(|raw| raw.change.path.as_str()).collect();
    let mut failure = Ok(());
    let sorted = munjigi_project::mix(&paths, &mix.commands, &mut |paths| {
        texts(repository, mix, paths).unwrap_or_else(|error| {
            failure = Err(error);
            Vec::new()
        })
    });
    failure?;

    let merged = sorted.iter().flatten().filter_map(|(_, taken)| match taken {
        Taken::Whole => None,
        Taken::Parts(text) => Some(text.as_str()),
    });
    let mut blobs = store_all(repository, &merged.collect::<Vec<_>>())?.into_iter();
    let (mut files, mut edits) = (Vec::new(), Vec::new());
    for (RawChange { mut change, path }, sorted) in changes.into_iter().zip(sorted) {
        let Some((kind, taken)) = sorted else { continue };
        let is_removed = change.new.is_none();
        if taken != Taken::Whole {
            let Change { old, new, .. } = &mut change;
            let mode = old.as_ref().map_or(Mode::File, |entry| entry.mode);
            *new = blobs.next().map(|id| Entry { mode, id });
        }
        files.push(MixedFile { path: change.path.clone(), kind, is_removed });
        edits.push(RawChange { change, path });
    }
    if files.is_empty() {
        return Ok(Mixed { commit: mix.code.clone(), files });
    }
    let message = "Take the tests from another commit";
    Ok(Mixed { commit: repository.with_changes(&mix.code, edits, message, &mix.branch)?, files })
}

/// What each commit has at each of `paths`, where that is a file of UTF-8 text.
fn texts(repository: &Repository, mix: &Mix, paths: &[String]) -> Result<Vec<Sides>, Error> {
    // Git reads a name from each line, and an empty path is the root folder, which is no file.
    let names = paths.iter().map(|path| if path.contains('\n') { "" } else { path });
    let names = names.map(|path| format!("{}:{path}\n{}:{path}\n", mix.code.id, mix.tests.id));
    let output =
        repository.git.run(["cat-file", "--batch"]).input(String::from_iter(names)).bytes()?;
    let mut rest = output.as_slice();
    let mut next = || {
        let unread = || Error::Git { command: "cat-file".into(), stderr: "odd output".into() };
        next_text(&mut rest).ok_or_else(unread)
    };
    paths.iter().map(|_| Ok(Sides { code: next()?, tests: next()? })).collect()
}

/// The texts are made of blobs, which have been through the person's filters already.
fn store_all(repository: &Repository, texts: &[&str]) -> Result<Vec<ObjectId>, Error> {
    if texts.is_empty() {
        return Ok(Vec::new());
    }
    let scratch = scratch_dir()?;
    let files: Vec<_> = (0..texts.len()).map(|n| scratch.path().join(n.to_string())).collect();
    for (file, text) in files.iter().zip(texts) {
        fs::write(file, text).map_err(Error::at(file))?;
    }
    let mut lines = listed(&files);
    lines.iter_mut().filter(|byte| **byte == 0).for_each(|byte| *byte = b'\n');
    let store = repository.git.run(["hash-object", "-w", "--no-filters", "--stdin-paths"]);
    Ok(store.input(lines).text()?.lines().map(ObjectId::new).collect())
}

/// Takes one answer off the output of `cat-file --batch`. Gives `None` if it cannot be read.
fn next_text(output: &mut &[u8]) -> Option<Option<String>> {
    let (header, rest) = output.split_at(memchr::memchr(b'\n', output)? + 1);
    *output = rest;
    let header = lossy(header);
    let mut words = header.trim_end().rsplit(' ');
    // The header of an object that is not there ends in a word, such as "missing".
    let Ok(size) = words.next()?.parse::<usize>() else { return Some(None) };
    let content = rest.get(..size)?;
    *output = rest.get(size + 1..)?;
    Some(String::from_utf8(content.to_vec()).ok().filter(|_| words.next() == Some("blob")))
}
