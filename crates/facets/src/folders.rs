//! Where facets are looked for: munjigi's own folders, and those that people keep for their agents.

use std::fs;
use std::path::{Path, PathBuf};

use munjigi_protocol::{FacetKind, Origin};

use crate::Loaded;

/// Where a checkout keeps the facets that are written for munjigi.
pub const OWN_FOLDER: &str = ".munjigi/facets";

/// The most files that are read from one folder.
pub(crate) const MOST_FILES: usize = 1000;
const MOST_DEPTH: usize = 6;

/// The person's folders, outside any checkout.
#[derive(Clone, Debug, Default)]
pub struct UserFolders {
    /// The facets that the person wrote for munjigi.
    pub own: Option<PathBuf>,
    /// The person's facets for this repository alone, kept outside its checkout.
    pub outside: Option<PathBuf>,
    pub claude: Option<PathBuf>,
    /// The folders of other agent programs, each of which may have a folder `skills`.
    pub others: Vec<PathBuf>,
}

impl UserFolders {
    /// Loads these folders and those of the checkout at `root`. A later facet replaces an earlier
    /// one.
    pub fn load(&self, root: Option<&Path>) -> Loaded {
        let mut loaded = Loaded::default();
        let mut load = |dir: &Path, formats: &[Format], origin, checkout| {
            for &format in formats {
                let dir = dir.join(format.folder());
                FacetFolder { dir, origin, format, checkout }.load_into(&mut loaded);
            }
        };
        let own = FacetKind::ALL.map(Format::Own);
        let claude = [Format::Rules, Format::Agents, Format::Skills];
        self.others.iter().for_each(|dir| load(dir, &[Format::Skills], Origin::User, None));
        self.claude.iter().for_each(|dir| load(dir, &claude, Origin::User, None));
        self.own.iter().for_each(|dir| load(dir, &own, Origin::User, None));
        if let Some(dir) = root {
            load(&dir.join(".codex"), &[Format::Skills], Origin::Repository, root);
            load(&dir.join(".agents"), &[Format::Skills], Origin::Repository, root);
            load(&dir.join(".claude"), &claude, Origin::Repository, root);
            load(&dir.join(OWN_FOLDER), &own, Origin::Repository, root);
        }
        self.outside.iter().for_each(|dir| load(dir, &own, Origin::Repository, None));
        loaded
    }
}

/// A folder that may hold facets.
pub(crate) struct FacetFolder<'a> {
    pub(crate) dir: PathBuf,
    pub(crate) origin: Origin,
    pub(crate) format: Format,
    /// The checkout that the folder is in. It may come from anybody, so its links may not lead out
    /// of it.
    pub(crate) checkout: Option<&'a Path>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Own(FacetKind),
    Rules,
    Agents,
    Skills,
}

impl Format {
    fn folder(self) -> &'static str {
        match self {
            Self::Own(kind) => kind.folder(),
            Self::Rules => "rules",
            Self::Agents => "agents",
            Self::Skills => "skills",
        }
    }
}

impl FacetFolder<'_> {
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let holds_skills = self.format == Format::Skills;
        let (mut files, mut folders, mut seen) = (Vec::new(), vec![(self.dir.clone(), 0)], 0);
        while let Some((folder, depth)) = folders.pop().filter(|_| seen < MOST_FILES * 10) {
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
            seen += paths.len();
            paths.retain(|path| !name_of(path).starts_with('.') && name_of(path) != "node_modules");
            let is_skill = |path: &&PathBuf| name_of(path).eq_ignore_ascii_case("SKILL.md");
            if holds_skills && let Some(skill) = paths.iter().find(is_skill) {
                files.push(skill.clone());
                continue;
            }
            for path in paths {
                let name = name_of(&path).to_lowercase();
                if path.is_dir() {
                    // A link to a folder above it would go round for ever.
                    let target = path.canonicalize().unwrap_or_default();
                    let is_loop = folder.canonicalize().is_ok_and(|it| it.starts_with(target));
                    folders.extend((depth < MOST_DEPTH && !is_loop).then_some((path, depth + 1)));
                } else if !holds_skills && name.ends_with(".md") && name != "readme.md" {
                    files.push(path);
                }
            }
        }
        files.sort();
        files
    }
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
