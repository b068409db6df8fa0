//! Two commits, file by file: both texts of each file, and which of their lines differ.
//!
//! As in the patch, text is shown even where git would call it binary, and a file that has a filter
//! is shown as a checkout would hold it.

use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use munjigi_protocol::{Commit, Entry, Mode};

use crate::objects::entry;
use crate::patch::{Side, is_text};
use crate::{Error, Git, Repository, lossy, path_of, scratch_dir};

/// A file with more bytes or lines than these is not compared.
const FILE_BYTES: u64 = 8 << 20;
const FILE_LINES: usize = 250_000;
/// About so much is in memory at a time.
const BATCH_BYTES: u64 = 16 << 20;

/// A binary file gives itself away within so many bytes, or is read whole.
const SNIFFED_BYTES: usize = 8 << 10;

const LIST: [&str; 5] = ["diff-tree", "-r", "-z", "--find-renames", "--ignore-submodules=none"];

/// Compares two folders byte for byte, whatever the person's settings.
const COMPARE: [&str; 16] = [
    "-c",
    "core.autocrlf=false",
    "-c",
    "core.attributesFile=/dev/null",
    "diff",
    "--no-index",
    "--text",
    "--unified=0",
    "--diff-algorithm=myers",
    "--no-renames",
    "--no-prefix",
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
    "a",
    "b",
];

/// A file before and after. It has at least one of the two.
#[derive(Clone)]
pub struct FilePair {
    pub old: Option<Version>,
    pub new: Option<Version>,
}

#[derive(Clone)]
pub struct Version {
    pub path: PathBuf,
    pub entry: Entry,
}

pub enum Content {
    /// The old text and the new one. That of a link is its target, and that of a submodule its commit.
    Text([Vec<u8>; 2], Vec<Edit>),
    /// The old size and the new one, in bytes.
    Binary([u64; 2]),
    TooLarge([u64; 2]),
}

/// Old lines, and the new ones in their place. Lines count from 0.
#[derive(Clone)]
pub struct Edit {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// Where the bytes of one version are.
enum Source<'a> {
    Blob(&'a Entry, u64),
    File(PathBuf, u64),
    Text(String),
}

impl FilePair {
    pub fn versions(&self) -> [Option<&Version>; 2] {
        [self.old.as_ref(), self.new.as_ref()]
    }

    /// Its last name.
    pub fn path(&self) -> &Path {
        self.new.as_ref().or(self.old.as_ref()).map_or(Path::new(""), |it| &it.path)
    }
}

impl Repository {
    pub fn file_pairs(&self, ends: [&Commit; 2]) -> Result<Vec<FilePair>, Error> {
        let output = self.git.run(LIST).args(ends.map(|it| it.tree.as_str())).bytes()?;
        let (mut fields, mut pairs) = (crate::fields(&output), Vec::new());
        while let Some(header) = fields.next().map(lossy) {
            let header = Vec::from_iter(header.trim_start_matches(':').split(' '));
            let [old_mode, new_mode, old_id, new_id, status] = header[..] else {
                return Err(odd_output("diff-tree"));
            };
            let old_path = fields.next();
            let new_path = if status.starts_with('R') { fields.next() } else { old_path };
            let version = |path: Option<&[u8]>, mode, id| {
                Some(Version { path: path_of(path?).to_owned(), entry: entry(mode, id)? })
            };
            let old = version(old_path, old_mode, old_id);
            pairs.push(FilePair { old, new: version(new_path, new_mode, new_id) });
        }
        // Git puts a folder among the files beside it, which would part those in a list by folder.
        pairs.sort_by(|a, b| a.path().parent().cmp(&b.path().parent()));
        Ok(pairs)
    }

    /// How many lines each of `file_pairs` adds and removes. `None` for one that is no text.
    pub fn line_counts(
        &self,
        ends: [&Commit; 2],
        pairs: &[FilePair],
    ) -> Result<Vec<Option<[usize; 2]>>, Error> {
        let call = self.git.run(LIST).args(["--numstat"]).args(ends.map(|it| it.tree.as_str()));
        let output = call.bytes()?;
        let (mut fields, mut by_path) = (crate::fields(&output), HashMap::new());
        while let Some(line) = fields.next() {
            let [added, removed, path] = Vec::from_iter(line.splitn(3, |&byte| byte == b'\t'))[..]
            else {
                return Err(odd_output("diff-tree"));
            };
            // Both names of a renamed file follow in fields of their own.
            let path = if path.is_empty() { fields.nth(1).unwrap_or_default() } else { path };
            let [added, removed] = [added, removed].map(|count| lossy(count).parse().ok());
            by_path.insert(path_of(path), added.zip(removed).map(<[usize; 2]>::from));
        }
        let counts = pairs.iter().map(|pair| by_path.get(pair.path()).copied());
        let mut counts =
            counts.collect::<Option<Vec<_>>>().ok_or_else(|| odd_output("diff-tree"))?;
        let (scratch, all) = (scratch_dir()?, Vec::from_iter(pairs));
        let sides = self.filtering_sides(ends, scratch.path(), &all)?;
        let is_filtered =
            |pair: &FilePair| sides.iter().flatten().any(|it| it.filters(pair.path()));
        let doubtful = (0..pairs.len()).filter(|&at| counts[at].is_none() || is_filtered(all[at]));
        let doubtful = Vec::from_iter(doubtful);
        let to_read = Vec::from_iter(doubtful.iter().map(|&at| all[at]));
        self.read_pairs(ends, &to_read, |index, content| {
            counts[doubtful[index]] = match content {
                Content::Text(_, edits) => Some([
                    edits.iter().map(|edit| edit.new.len()).sum(),
                    edits.iter().map(|edit| edit.old.len()).sum(),
                ]),
                Content::Binary(_) | Content::TooLarge(_) => None,
            }
        })?;
        Ok(counts)
    }

    /// Gives `each` the index and the content of each of `pairs`, in order.
    pub fn read_pairs(
        &self,
        ends: [&Commit; 2],
        pairs: &[&FilePair],
        mut each: impl FnMut(usize, Content),
    ) -> Result<(), Error> {
        if pairs.is_empty() {
            return Ok(());
        }
        let scratch = scratch_dir()?;
        let sources = self.sources(ends, scratch.path(), pairs)?;
        let (mut held, mut index) = (0, 0);
        let fits = |last: &[Source<'_>; 2], _: &_| {
            held += last.iter().map(Source::size).sum::<u64>();
            let fits = held < BATCH_BYTES;
            held = if fits { held } else { 0 };
            fits
        };
        for batch in sources.chunk_by(fits) {
            for content in self.compare_sources(batch)? {
                each(index, content);
                index += 1;
            }
        }
        Ok(())
    }

    fn filtering_sides(
        &self,
        ends: [&Commit; 2],
        scratch: &Path,
        pairs: &[&FilePair],
    ) -> Result<Option<[Side; 2]>, Error> {
        let versions = pairs.iter().flat_map(|pair| pair.versions()).flatten();
        let paths = Vec::from_iter(versions.map(|it| it.path.as_path()));
        let is_needed = !paths.is_empty() && self.has_filters()?;
        is_needed.then(|| Side::both(self, ends, scratch, &paths)).transpose()
    }

    fn sources<'a>(
        &self,
        ends: [&Commit; 2],
        scratch: &Path,
        pairs: &[&'a FilePair],
    ) -> Result<Vec<[Source<'a>; 2]>, Error> {
        let entries = pairs.iter().flat_map(|pair| pair.versions()).flatten().map(|it| &it.entry);
        let ids = lines_of(entries.filter(|entry| entry.mode != Mode::Submodule));
        let sizes = self.git.run(["cat-file", "--batch-check=%(objectsize)"]).input(ids).text()?;
        let mut sizes = sizes.lines();
        let mut stored = |version: Option<&'a Version>| match version.map(|it| &it.entry) {
            None => Ok(Source::Text(String::new())),
            Some(Entry { mode: Mode::Submodule, id }) => Ok(Source::Text(format!("{id}\n"))),
            Some(entry) => {
                let size = sizes.next().and_then(|size| size.parse().ok());
                size.map(|size| Source::Blob(entry, size)).ok_or_else(|| odd_output("cat-file"))
            }
        };
        let sides = self.filtering_sides(ends, scratch, pairs)?;
        let mut sources = Vec::new();
        for pair in pairs {
            let as_stored = [stored(pair.old.as_ref())?, stored(pair.new.as_ref())?];
            // A filter that fails, for want of a key or a download, leaves what is stored to be shown.
            let filtered = sides.as_ref().and_then(|sides| checked_out(sides, scratch, pair));
            sources.push(filtered.unwrap_or(as_stored));
        }
        Ok(sources)
    }

    fn compare_sources(&self, batch: &[[Source<'_>; 2]]) -> Result<Vec<Content>, Error> {
        let is_small = |both: &[Source<'_>; 2]| both.iter().all(|it| it.size() <= FILE_BYTES);
        let blobs =
            batch.iter().filter(|both| is_small(both)).flatten().filter_map(|it| match it {
                Source::Blob(entry, size) => Some((*entry, *size as usize)),
                _ => None,
            });
        let mut blobs = self.read_blobs(&Vec::from_iter(blobs))?.into_iter();
        let mut read = |source: &Source<'_>| match source {
            Source::Blob(..) => blobs.next().ok_or_else(|| odd_output("cat-file")),
            Source::File(path, _) => fs::read(path).map_err(Error::at(path)),
            Source::Text(text) => Ok(text.clone().into_bytes()),
        };
        let mut contents = Vec::new();
        for both in batch {
            let sizes = both.each_ref().map(Source::size);
            let texts =
                if is_small(both) { Some([read(&both[0])?, read(&both[1])?]) } else { None };
            let is_short = |text: &Vec<u8>| memchr::memchr_iter(b'\n', text).count() <= FILE_LINES;
            contents.push(match texts {
                Some(texts) if !texts.iter().all(|text| is_text(text)) => Content::Binary(sizes),
                Some(texts) if texts.iter().all(is_short) => Content::Text(texts, Vec::new()),
                _ => Content::TooLarge(sizes),
            });
        }
        find_edits(&mut contents)?;
        Ok(contents)
    }

    /// Each of `blobs` comes with its size. Of one that is plainly no text, only the start is kept.
    fn read_blobs(&self, blobs: &[(&Entry, usize)]) -> Result<Vec<Vec<u8>>, Error> {
        let (mut read, mut bytes, mut seen, mut is_binary) = (Vec::new(), Vec::new(), 0, false);
        let ids = lines_of(blobs.iter().map(|(entry, _)| *entry));
        self.git.run(["cat-file", "--batch="]).input(ids).stream(|mut piece| {
            // Git prints a line feed before each blob and after it.
            while let Some(length) = blobs.get(read.len()).map(|(_, size)| size + 2) {
                let (own, rest) = piece.split_at(piece.len().min(length - seen));
                bytes.extend(if is_binary { &[] } else { own });
                is_binary |= seen < SNIFFED_BYTES && is_start_of_binary(&bytes);
                (piece, seen) = (rest, seen + own.len());
                if seen < length {
                    break;
                }
                bytes.truncate(length - 1);
                read.push(std::mem::take(&mut bytes).split_off(1));
                (seen, is_binary) = (0, false);
            }
        })?;
        Ok(read)
    }
}

impl Source<'_> {
    fn size(&self) -> u64 {
        match self {
            Self::Blob(_, size) | Self::File(_, size) => *size,
            Self::Text(text) => text.len() as u64,
        }
    }
}

/// Whether no bytes that follow could make text of `start`.
fn is_start_of_binary(start: &[u8]) -> bool {
    str::from_utf8(start).is_err_and(|error| error.error_len().is_some()) && !is_text(start)
}

/// `None` for a file that has no filter, or whose filter fails.
fn checked_out<'a>(sides: &[Side; 2], scratch: &Path, pair: &FilePair) -> Option<[Source<'a>; 2]> {
    let one = |side: &Side, folder: &str, version: Option<&Version>| {
        let Some(Version { path, entry }) = version else { return Some(Source::Text("".into())) };
        let file = scratch.join(folder).join(path);
        side.check_out(path, &Some(entry.clone())).then_some(())?;
        // A link is never followed out of the scratch folder.
        let size = file.symlink_metadata().ok().filter(|it| it.is_file())?.len();
        Some(Source::File(file, size))
    };
    let [old, new] = pair.versions();
    sides.iter().any(|side| side.filters(pair.path())).then_some(())?;
    Some([one(&sides[0], "a", old)?, one(&sides[1], "b", new)?])
}

/// Has one git compare all the texts, as files that are named by their index.
fn find_edits(contents: &mut [Content]) -> Result<(), Error> {
    let scratch = scratch_dir()?;
    for (side, folder) in ["a", "b"].map(|name| scratch.path().join(name)).iter().enumerate() {
        fs::create_dir(folder).map_err(Error::at(folder))?;
        for (index, content) in contents.iter().enumerate() {
            if let Content::Text(texts, _) = content {
                fs::write(folder.join(index.to_string()), &texts[side])
                    .map_err(Error::at(folder))?;
            }
        }
    }
    let mut patch = Vec::new();
    Git::at(scratch.path()).run(COMPARE).answer(|piece| patch.extend(piece))?;
    let (mut file, mut next) = (None, None);
    for line in patch.split(|&byte| byte == b'\n') {
        if line.starts_with(b"diff ") {
            (file, next) = (lossy(line).rsplit('/').next().and_then(|it| it.parse().ok()), None);
        } else if line.starts_with(b"@@ ") {
            next = Some(hunk_start(&lossy(line)).ok_or_else(|| odd_output("diff"))?);
        } else if let (Some([old, new]), Some(sign @ (b' ' | b'-' | b'+'))) = (next, line.first()) {
            let Some(Content::Text(_, edits)) = file.and_then(|at: usize| contents.get_mut(at))
            else {
                return Err(odd_output("diff"));
            };
            let ends = [old + usize::from(*sign != b'+'), new + usize::from(*sign != b'-')];
            if *sign != b' ' {
                let joined = edits.pop_if(|last| [last.old.end, last.new.end] == [old, new]);
                let [old, new] = joined.map_or([old, new], |it| [it.old.start, it.new.start]);
                edits.push(Edit { old: old..ends[0], new: new..ends[1] });
            }
            next = Some(ends);
        }
    }
    Ok(())
}

/// From a line such as `@@ -3,2 +4 @@`. An empty range names the line before it.
fn hunk_start(line: &str) -> Option<[usize; 2]> {
    let mut starts = line.split(' ').skip(1).map(|range| {
        let (first, count) = range.get(1..)?.split_once(',').unwrap_or((&range[1..], "1"));
        first.parse::<usize>().ok()?.checked_sub(usize::from(count != "0"))
    });
    Some([starts.next()??, starts.next()??])
}

fn lines_of<'a>(entries: impl Iterator<Item = &'a Entry>) -> String {
    entries.map(|entry| format!("{}\n", entry.id)).collect()
}

fn odd_output(command: &str) -> Error {
    Error::Git { command: command.into(), stderr: "odd output".into() }
}
