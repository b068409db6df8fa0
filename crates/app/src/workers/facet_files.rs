//! The files that a prompt lists for an agent to read. They lie on the person's machine, so a worker
//! is given their text, and the prompt is pointed at its copies.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use munjigi_durable::read_plain_file;
use munjigi_policy::{Scrubber, is_secret};
use munjigi_protocol::step::Turn;
use munjigi_protocol::{RepoPath, Size};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

/// The most files that are taken from the folder of one skill.
const FILES_OF_SKILL: usize = 200;

/// By their paths on the person's machine, less the first slash.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FacetFiles(BTreeMap<RepoPath, FacetFile>);

#[derive(Serialize, Deserialize)]
struct FacetFile {
    text: String,
    is_executable: bool,
}

impl FacetFiles {
    /// The listed files of `turn`, and then the texts beside its skills, as far as there is room.
    pub(crate) fn of(turn: &Turn, keys: &Scrubber) -> Option<Self> {
        let listed =
            || turn.facets.iter().filter(|it| it.is_listed).filter_map(|it| it.file.clone());
        let beside = |skill: PathBuf| {
            let all = WalkDir::new(skill.with_file_name("")).sort_by_file_name().into_iter();
            let shown = all.filter_entry(|it| {
                let name = it.file_name().to_string_lossy();
                it.depth() == 0 || !(name.starts_with('.') || is_secret(&name))
            });
            let files = shown.flatten().filter(|it| it.file_type().is_file());
            files.take(FILES_OF_SKILL).map(|it| it.into_path())
        };
        let skills = listed().filter(|file| file.ends_with("SKILL.md"));
        let mut room = Size::ATTACHMENT.bytes();
        let read = |file: PathBuf| {
            let text = String::from_utf8(read_plain_file(&file, Size::INPUT).ok()?).ok()?;
            room = room.checked_sub(text.len() as u64)?;
            let is_executable = fs::metadata(&file).ok()?.permissions().mode() & 0o100 != 0;
            Some((name_of(&file)?, FacetFile { text: keys.mask(&text), is_executable }))
        };
        let files = BTreeMap::from_iter(listed().chain(skills.flat_map(beside)).filter_map(read));
        (!files.is_empty()).then_some(Self(files))
    }

    /// Makes `folder`, whole or not at all, unless another turn has.
    pub(crate) fn write(&self, folder: &Path) -> io::Result<()> {
        if folder.exists() {
            return Ok(());
        }
        let new = tempfile::tempdir_in(folder.with_file_name(""))?;
        for (name, FacetFile { text, is_executable }) in &self.0 {
            let file = new.path().join(name.as_str());
            fs::create_dir_all(file.with_file_name(""))?;
            fs::write(&file, text)?;
            let mode = if *is_executable { 0o700 } else { 0o600 };
            fs::set_permissions(&file, Permissions::from_mode(mode))?;
        }
        fs::rename(&new, folder).or_else(|error| if folder.exists() { Ok(()) } else { Err(error) })
    }

    /// Has `turn` name the copies in `folder`, and no other file, since a role may read what it names.
    /// Gives each copy with the path that it stands for.
    pub(crate) fn redirect(&self, turn: &mut Turn, folder: &Path) -> BTreeMap<PathBuf, PathBuf> {
        let mut originals = BTreeMap::new();
        for facet in &mut turn.facets {
            let Some(original) = facet.file.take() else { continue };
            let Some(name) = name_of(&original).filter(|it| self.0.contains_key(it)) else {
                continue;
            };
            let copy = folder.join(name.as_str());
            let [old, new] = [&original, &copy].map(|path| format!(": {}", path.display()));
            for text in
                [&mut turn.prompt].into_iter().chain(turn.resume.as_mut().map(|it| &mut it.1))
            {
                *text = text.replace(&old, &new);
            }
            facet.file = Some(copy.clone());
            originals.insert(copy, original);
        }
        originals
    }
}

fn name_of(file: &Path) -> Option<RepoPath> {
    RepoPath::parse(file.to_str()?.trim_start_matches('/')).ok()
}
