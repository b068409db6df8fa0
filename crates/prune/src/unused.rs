//! Files that nothing has changed, referred to or used for a while.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use munjigi_facets::{Page, Scope};
use munjigi_protocol::Role;

use crate::chats::Chats;
use crate::folder::{Folder, modified};
use crate::history::History;
use crate::layout::{self, Instruction, Kind, Owner, dir_of, name_of};
use crate::search::Search;
use crate::{Finding, Problem};

/// The start of 2000. Archives and package managers give files a fixed time before this.
const EARLIEST_REAL_SECOND: i64 = 946_684_800;

/// What is known about use, beside what the files say.
#[derive(Default)]
pub(crate) struct Evidence {
    /// What happened before this does not count.
    pub(crate) since: Timestamp,
    pub(crate) history: History,
    pub(crate) chats: Chats,
    /// When one of munjigi's runs last used each facet, by its whole path.
    pub(crate) used: BTreeMap<PathBuf, Timestamp>,
}

/// What makes an agent read an instruction that is not always loaded.
#[derive(Clone, Copy, PartialEq)]
enum Trigger {
    Reference,
    Chat,
    Run,
}

pub(crate) fn check(folder: &Folder, evidence: &Evidence, days: u16) -> Vec<Finding> {
    let is_used = |path: &Path| {
        evidence.used.get(&folder.on_disk(path)).is_some_and(|at| *at >= evidence.since)
    };
    let old = folder.instructions.iter().filter(|instruction| {
        let path = &instruction.path;
        folder.is_in_focus(path) && !is_used(path) && is_old(folder, evidence, path)
    });
    let suspects: Vec<_> = old.filter_map(|it| Some((it, trigger(folder, it)?))).collect();
    let named = named(folder, evidence, &suspects);
    let unnamed = suspects.iter().filter(|(it, _)| !named.contains(it.path.as_path()));
    let findings = unnamed.map(|(instruction, trigger)| {
        let is_known = match trigger {
            Trigger::Reference => true,
            Trigger::Chat => evidence.chats.reach_back,
            Trigger::Run => !evidence.used.is_empty(),
        };
        let problem =
            if is_known { Problem::Unused { days } } else { Problem::PerhapsUnused { days } };
        Finding::new(&instruction.path, None, problem)
    });
    findings.collect()
}

fn is_old(folder: &Folder, Evidence { since, history, .. }: &Evidence, path: &Path) -> bool {
    folder.files_in(layout::whole(path)).all(|file| {
        let real = folder.real(file);
        let known_as = real.strip_prefix(&folder.target.root).unwrap_or(file);
        if history.tracked.contains(known_as) {
            return !history.changed.contains(known_as);
        }
        modified(&real).is_some_and(|at| at < *since && at.as_second() > EARLIEST_REAL_SECOND)
    })
}

/// `None` for an instruction that is always loaded, and so is never unused.
fn trigger(folder: &Folder, instruction: &Instruction) -> Option<Trigger> {
    let page = instruction.page()?;
    let collection = folder.collection_of(&instruction.path);
    let is_knowledge =
        collection.is_some_and(|it| instruction.path.starts_with(it.dir.join("knowledge")));
    let plays_a_role = Role::named(instruction.name()).is_some() || page.list("roles").is_some();
    match (instruction.kind, collection.map(|collection| collection.owner)) {
        (Kind::Memory | Kind::Companion, _) | (_, Some(Owner::BuiltIn)) => None,
        // The audited folder is itself one skill, and whatever uses it lies outside.
        _ if instruction.path == Path::new("SKILL.md") => None,
        (Kind::Persona, _) if plays_a_role => None,
        (kind, Some(Owner::Runs)) if kind == Kind::Persona || is_knowledge => Some(Trigger::Run),
        (Kind::Policy, _) | (_, Some(Owner::Runs)) => {
            let project = collection?.project()?;
            (!applies_in(folder, project, page)).then_some(Trigger::Reference)
        }
        (Kind::Reference, _) => Some(Trigger::Reference),
        // An agent program offers no persona that lacks a description.
        (Kind::Persona, _) if page.text("description").is_none() => Some(Trigger::Reference),
        (Kind::Persona | Kind::Procedure, _) => Some(Trigger::Chat),
    }
}

fn applies_in(folder: &Folder, project: &Path, rule: &Page) -> bool {
    let Some(Ok(scope)) = rule.list("paths").map(|patterns| Scope::new(&patterns)) else {
        return true;
    };
    let mut files = folder.files_in(project).filter_map(|file| file.strip_prefix(project).ok());
    files.any(|file| scope.matches(&file.to_string_lossy()))
}

/// The suspects that a file, a recent commit or a recent chat names. A suspect is an old
/// instruction that may be unused.
fn named<'a>(
    folder: &Folder,
    evidence: &Evidence,
    suspects: &[(&'a Instruction, Trigger)],
) -> BTreeSet<&'a Path> {
    let mut named = BTreeSet::new();
    if suspects.is_empty() {
        return named;
    }
    let search = Search::new(suspects.iter().flat_map(|&(suspect, _)| {
        names(folder, suspect).into_iter().map(|name| (name, suspect.path.as_path()))
    }));
    // A plain word such as `deploy` names one only among the instructions and their settings.
    let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric());
    for record in [&evidence.history.text, &evidence.chats.calls] {
        let found = search.found_in(record).filter(|(name, _)| !is_plain(name));
        named.extend(found.map(|(_, suspect)| suspect));
    }
    for (file, text) in folder.texts() {
        let (is_for_agents, real) = (is_for_agents(folder, file), folder.real(file));
        for (name, suspect) in search.found_in(&text) {
            let whole = layout::whole(suspect);
            let is_itself = file.starts_with(whole) || real.starts_with(folder.on_disk(whole));
            if !is_itself && (is_for_agents || !is_plain(name)) {
                named.insert(suspect);
            }
        }
        if named.len() == suspects.len() {
            break;
        }
    }
    named
}

fn is_for_agents(folder: &Folder, file: &Path) -> bool {
    layout::MEMORY_FILES.contains(&name_of(file))
        || name_of(file) == "munjigi.toml"
        || file.starts_with(".munjigi")
        || folder.collection_of(file).is_some()
}

fn names(folder: &Folder, instruction: &Instruction) -> Vec<String> {
    let path = &instruction.path;
    let declared = instruction.page().and_then(|page| page.text("name"));
    let mut names = Vec::new();
    for name in declared.as_deref().into_iter().chain([instruction.name()]) {
        names.extend([name.to_owned(), format!("/{name}"), format!("${name}")]);
        names.extend([format!("{name}.md"), format!("skills/{name}")]);
    }
    // A command in a subfolder is called by the two names joined, as in `git:commit`.
    let group = name_of(dir_of(layout::whole(path)));
    names.extend([':', '-'].map(|joint| format!("{group}{joint}{}", instruction.name())));
    // Whoever is sent to a folder, or to a pattern in it, may read any page there.
    if let (Kind::Reference, Some(collection)) = (instruction.kind, folder.collection_of(path)) {
        for dir in dir_of(path).ancestors().take_while(|dir| *dir != collection.dir) {
            let ends = ['`', '*', '{', '<', '$', ')', ' ', '\n'];
            names.extend(ends.map(|end| format!("{}/{end}", name_of(dir))));
        }
    }
    names
}
