//! Which files are instructions, and of what kind, by where they lie.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use munjigi_facets::{Flaw, Page};

use crate::finding::{Hint, Unreadable};
use crate::folder::Folder;

pub(crate) const AGENT_FOLDERS: [&str; 3] = [".claude", ".codex", ".agents"];
pub(crate) const MEMORY_FILES: [&str; 4] =
    ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "AGENTS.override.md"];

const SECTIONS: [(&str, Kind); 10] = [
    ("rules", Kind::Policy),
    ("policies", Kind::Policy),
    ("agents", Kind::Persona),
    ("personas", Kind::Persona),
    ("commands", Kind::Procedure),
    ("prompts", Kind::Procedure),
    ("instructions", Kind::Procedure),
    ("knowledge", Kind::Reference),
    ("contracts", Kind::Reference),
    ("output-contracts", Kind::Reference),
];

/// A folder whose subfolders hold instructions by kind, as `.claude` does.
pub(crate) struct Collection {
    pub(crate) dir: PathBuf,
    pub(crate) owner: Owner,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    /// The project whose root holds the collection.
    Project,
    /// A person, who uses it in any project.
    Person,
    /// A plugin or another collection, which is used in other people's projects.
    Package,
    /// munjigi's runs, which read it as facets.
    Runs,
    /// munjigi's own source, whose facets are compiled in.
    BuiltIn,
}

pub(crate) struct Instruction {
    pub(crate) path: PathBuf,
    pub(crate) kind: Kind,
    pub(crate) page: Result<Page, Flaw>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// `CLAUDE.md` and its like.
    Memory,
    Policy,
    Persona,
    /// A skill, a command or an instruction.
    Procedure,
    /// Knowledge or a contract, read when something points to it.
    Reference,
    /// A page that is judged only together with another, such as a skill's further reading.
    Companion,
}

impl Collection {
    /// The root of the one project that the collection serves, if that is under audit too.
    pub(crate) fn project(&self) -> Option<&Path> {
        match self.owner {
            Owner::Project => self.dir.parent(),
            Owner::Runs if self.dir.ends_with(".munjigi/facets") => self.dir.parent()?.parent(),
            _ => None,
        }
    }
}

impl Instruction {
    pub(crate) fn page(&self) -> Option<&Page> {
        self.page.as_ref().ok()
    }

    /// The name by which it is started or mentioned: the file's stem, or a skill's folder.
    pub(crate) fn name(&self) -> &str {
        let whole = whole(&self.path);
        if whole == self.path { stem_of(whole) } else { name_of(whole) }
    }
}

pub(crate) fn name_of(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or("")
}

pub(crate) fn stem_of(path: &Path) -> &str {
    path.file_stem().and_then(OsStr::to_str).unwrap_or("")
}

pub(crate) fn dir_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// All that belongs to an instruction: a skill's folder for its `SKILL.md`, and otherwise the file.
pub(crate) fn whole(path: &Path) -> &Path {
    let is_skill = name_of(path) == "SKILL.md" && !name_of(dir_of(path)).is_empty();
    if is_skill { dir_of(path) } else { path }
}

pub(crate) fn skill_around<'a>(folder: &Folder, path: &'a Path) -> Option<&'a Path> {
    path.ancestors().skip(1).find(|dir| folder.files.contains(&dir.join("SKILL.md")))
}

pub(crate) fn is_section(name: &str) -> bool {
    matches!(name, "skills" | "hooks") || SECTIONS.iter().any(|(section, _)| *section == name)
}

/// An outer collection comes before those inside it.
pub(crate) fn collections(folder: &Folder) -> Vec<Collection> {
    let dirs: BTreeSet<_> = folder.files.iter().flat_map(|file| file.ancestors().skip(1)).collect();
    let collection = |dir: &Path| Some(Collection { dir: dir.into(), owner: owner(folder, dir)? });
    dirs.into_iter().filter_map(collection).collect()
}

fn owner(folder: &Folder, dir: &Path) -> Option<Owner> {
    let whole = folder.on_disk(dir);
    let (is_root, has) = (whole == folder.target.root, |name| whole.join(name).exists());
    if whole.ends_with("facets/builtin") {
        Some(Owner::BuiltIn)
    } else if whole.ends_with(".munjigi/facets") || whole.ends_with("munjigi/facets") {
        Some(Owner::Runs)
    } else if is_root && folder.target.is_personal {
        Some(Owner::Person)
    } else if AGENT_FOLDERS.contains(&name_of(&whole)) {
        Some(Owner::Project)
    } else if has(".claude-plugin/plugin.json") || has(".codex-plugin/plugin.json") {
        Some(Owner::Package)
    } else if (is_root || whole == folder.target.focus) && looks_like_collection(folder, dir) {
        Some(if is_root && has("settings.json") { Owner::Person } else { Owner::Package })
    } else {
        None
    }
}

fn looks_like_collection(folder: &Folder, dir: &Path) -> bool {
    let has = |name: &str| folder.has(&dir.join(name));
    let says = |file: &Path, part| folder.text(file).is_some_and(|text| text.contains(part));
    let pages_in = |section| folder.files_in(&dir.join(section)).filter(|file| is_markdown(file));
    let settings = ["settings.json", "hooks.json", "hooks/hooks.json"];
    if settings.iter().any(|file| says(&dir.join(file), "\"hooks\"")) {
        true
    } else if AGENT_FOLDERS.into_iter().any(has) {
        false
    } else if has(".git") {
        // A program's source may have `rules`, `commands` or `prompts` too.
        pages_in("agents").chain(pages_in("skills")).any(|page| says(page, "\ndescription:"))
    } else {
        SECTIONS.iter().map(|(name, _)| *name).chain(["skills"]).flat_map(pages_in).next().is_some()
    }
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
}

/// A file that links give several paths is listed once, by its real path if that is among them.
pub(crate) fn instructions(folder: &Folder) -> Vec<Instruction> {
    let pages = folder.files.iter().filter(|path| is_markdown(path));
    let mut found: Vec<_> = pages.filter_map(|path| Some((path, kind(folder, path)?))).collect();
    found.sort_by_cached_key(|(path, _)| folder.real(path) != folder.on_disk(path));
    let mut seen = BTreeSet::new();
    found.retain(|(path, _)| seen.insert(folder.real(path)));
    let read = |(path, kind): (&PathBuf, Kind)| {
        let bytes = fs::read(folder.on_disk(path))
            .map_err(|error| Flaw::new(1, Unreadable::File(error), Hint::CheckPermissions));
        Instruction { path: path.clone(), kind, page: bytes.and_then(|bytes| Page::read(&bytes)) }
    };
    found.into_iter().map(read).collect()
}

fn kind(folder: &Folder, path: &Path) -> Option<Kind> {
    let by_place = kind_by_place(folder, path);
    match skill_around(folder, path) {
        Some(skill) if name_of(skill).starts_with("munjigi") => None,
        Some(_) if name_of(path) == "SKILL.md" => Some(Kind::Procedure),
        // A repository that is one skill has instructions of its own too.
        Some(skill) if name_of(skill).is_empty() => by_place.or(Some(Kind::Companion)),
        Some(_) => Some(Kind::Companion),
        None => by_place,
    }
}

fn kind_by_place(folder: &Folder, path: &Path) -> Option<Kind> {
    if MEMORY_FILES.contains(&name_of(path)) {
        return Some(Kind::Memory);
    }
    let inside = path.strip_prefix(&folder.collection_of(path)?.dir).ok()?;
    let (_, kind) = SECTIONS.iter().find(|(section, _)| inside.starts_with(section))?;
    // By custom a file named in capitals, such as CONTRIBUTING.md, is for people and not agents.
    let stem = stem_of(path);
    let is_shouted = stem.chars().all(|c| c.is_ascii_uppercase() || c == '_') && stem.len() > 3;
    let is_for_people = stem.eq_ignore_ascii_case("readme")
        || (is_shouted && matches!(kind, Kind::Persona | Kind::Procedure));
    Some(if is_for_people { Kind::Companion } else { *kind })
}
