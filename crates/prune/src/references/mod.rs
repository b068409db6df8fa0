//! References that do not resolve.

mod scan;
mod wording;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use munjigi_policy::wildcard::listed;

use self::scan::{Form, Mention};
use crate::folder::{Folder, resolve};
use crate::layout::{self, Collection, Instruction, Kind, Owner, dir_of};
use crate::{Finding, Problem};

/// The extensions of files that instructions send an agent to read or run. References to data and
/// source files are not checked, since those come and go.
const READABLE: &str = "md mdx txt sh py js mjs cjs";
/// The extensions that make `@path` an import, which `@scope/package` and `@some.one` are not.
const IMPORTABLE: &str = "md mdx txt json toml yaml yml";
const IN_ANY_PROJECT: [&str; 5] =
    ["AGENTS.md", "CHANGELOG.md", "CLAUDE.md", "CONTRIBUTING.md", "README.md"];

pub(crate) fn check(folder: &Folder) -> Vec<Finding> {
    let mut broken = Vec::new();
    // A file that one line says is made later, or may be absent, is excused on every line.
    let mut excused = BTreeSet::new();
    for source in &folder.instructions {
        let resolver = Resolver::of(folder, source);
        for mention in source.page.iter().flat_map(scan::mentions) {
            let Some(missing) = resolver.missing(&mention) else { continue };
            if wording::is_plainly_hedged(&mention) {
                excused.insert(missing);
            } else if !wording::is_hedged(&mention) {
                broken.push((&source.path, mention, missing));
            }
        }
    }
    broken.retain(|(_, _, missing)| !excused.contains(missing));
    let mut seen = BTreeSet::new();
    broken.retain(|(source, _, missing)| seen.insert((*source, missing.clone())));
    let findings = broken.into_iter().map(|(source, Mention { target, line, .. }, _)| {
        Finding::new(source, Some(line), Problem::BrokenReference { target })
    });
    findings.collect()
}

/// Works out which files the paths in one instruction stand for.
struct Resolver<'a> {
    folder: &'a Folder,
    source: &'a Instruction,
    collection: Option<&'a Collection>,
    /// The folder of the skill that the instruction is part of.
    skill: Option<&'a Path>,
    /// The root of the project that the instruction is for, unless it is for any.
    project: Option<&'a Path>,
}

impl<'a> Resolver<'a> {
    fn of(folder: &'a Folder, source: &'a Instruction) -> Self {
        let collection = folder.collection_of(&source.path);
        let project = match collection {
            Some(collection) => collection.project(),
            None => (source.kind == Kind::Memory).then(|| dir_of(&source.path)),
        };
        let skill = layout::skill_around(folder, &source.path);
        Self { folder, source, collection, skill, project }
    }

    /// The path that is referred to, if no file that could be meant by it exists.
    fn missing(&self, Mention { target, form, .. }: &Mention) -> Option<PathBuf> {
        let (path, written) = match self.anchored(target) {
            Some((dir, rest)) => (self.in_own_folder(&dir, rest, *form)?, rest),
            None => (self.relative(target, *form)?, target.as_str()),
        };
        let is_missing = wording::is_literal(written)
            && !self.folder.has(&path)
            && !self.folder.may_lack(&path, &self.source.path);
        is_missing.then_some(path)
    }

    /// The folder that a prefix such as `~/.claude/` stands for, and the rest.
    fn anchored<'t>(&self, target: &'t str) -> Option<(PathBuf, &'t str)> {
        let (first, rest) = target.trim_start_matches("./").split_once('/')?;
        let owned_by = |owner| Some(self.collection.filter(|it| it.owner == owner)?.dir.clone());
        match first.trim_start_matches('$').trim_matches(['{', '}']) {
            "~" | "HOME" => {
                let (name, rest) = rest.split_once('/')?;
                self.folder.target.is_in_home_as(name).then_some((owned_by(Owner::Person)?, rest))
            }
            "CLAUDE_PLUGIN_ROOT" => Some((owned_by(Owner::Package)?, rest)),
            "CLAUDE_SKILL_DIR" => Some((self.skill?.to_owned(), rest)),
            "CLAUDE_PROJECT_DIR" => Some((self.project?.to_owned(), rest)),
            ".claude" | ".codex" | ".agents" => Some((self.project?.join(first), rest)),
            ".munjigi" => {
                Some((self.project?.join(".munjigi/facets"), rest.strip_prefix("facets/")?))
            }
            _ => None,
        }
    }

    /// Resolves `rest` in an agent folder, unless it may be something that a program creates there.
    fn in_own_folder(&self, dir: &Path, rest: &str, form: Form) -> Option<PathBuf> {
        let section = rest.split_once('/').map(|(section, _)| section);
        let is_expected = matches!(form, Form::Link | Form::Import)
            || section.is_some_and(|it| layout::is_section(it) || self.folder.has(&dir.join(it)));
        let is_meant = is_expected && has_extension(rest, READABLE) && self.folder.has(dir);
        // A skill's further reading often teaches how instructions are laid out, with made-up paths.
        let is_made_up = self.source.kind == Kind::Companion && form != Form::Link;
        resolve(dir, rest).filter(|_| is_meant && !is_made_up)
    }

    fn relative(&self, target: &str, form: Form) -> Option<PathBuf> {
        let Self { folder, source, .. } = self;
        let here = dir_of(&source.path);
        let has_its_folder = |dir: &&Path| {
            let first = target.trim_start_matches("./").split_once('/');
            first.is_some_and(|(first, _)| first != ".." && folder.has(&dir.join(first)))
        };
        let from = match form {
            _ if target.starts_with(['~', '/']) || target.starts_with("www.") => None,
            Form::Link if has_extension(target, READABLE) => {
                // An instruction that serves any project may link to a file of whichever it is used in.
                let is_own = self.project.is_some()
                    || target.starts_with("./")
                    || target.starts_with("../")
                    || has_its_folder(&here)
                    || (self.skill.is_some() && !IN_ANY_PROJECT.contains(&target));
                is_own.then_some(here)
            }
            Form::Import if !has_extension(target, IMPORTABLE) => None,
            Form::Import if source.kind == Kind::Memory => Some(here),
            Form::Import | Form::Quoted if has_extension(target, READABLE) => {
                let is_in_section = target.split('/').next().is_some_and(layout::is_section);
                let is_always_loaded = matches!(source.kind, Kind::Memory | Kind::Policy);
                let is_document = has_extension(target, "md sh");
                // Any project may have a `scripts` of its own, and a skill may mean that.
                let skill = self.skill.filter(|_| has_extension(target, "md"));
                let collection = self.collection.filter(|_| is_in_section && is_document);
                let collection = collection.map(|it| it.dir.as_path());
                let project = self.project.filter(|_| is_always_loaded && is_document);
                [skill, collection, project].into_iter().flatten().find(has_its_folder)
            }
            _ => None,
        };
        let path = resolve(from?, target)?;
        (!self.is_found_nearby(target)).then_some(path)
    }

    /// Whether `target` exists as seen from some other folder. Writers give paths from wherever they
    /// have in mind, and an agent finds the file all the same.
    fn is_found_nearby(&self, target: &str) -> bool {
        let Self { folder, source, .. } = self;
        let mut above = source.path.ancestors().skip(1).filter_map(|dir| resolve(dir, target));
        let tail = Path::new(target.trim_start_matches("./").trim_start_matches("../"));
        // Many skills have a `references/guide.md`. So other skills are searched only if this one
        // lacks the path's first folder.
        let first = tail.iter().next().filter(|_| tail.components().count() > 1);
        let starts_here = |first| self.skill.is_some_and(|skill| folder.has(&skill.join(first)));
        let around = if first.is_none_or(starts_here) { self.skill } else { Some(Path::new("")) };
        above.any(|path| folder.has(&path))
            || around.is_some_and(|dir| folder.files_in(dir).any(|file| file.ends_with(tail)))
    }
}

fn has_extension(path: &str, list: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, found)| listed(list, found))
}
