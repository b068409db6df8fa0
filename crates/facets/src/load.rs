//! From a file to a facet, or to why it is left out.

use std::fs;
use std::path::{Path, PathBuf};

use munjigi_protocol::{Facet, FacetKind, Origin, Role};
use munjigi_text::one_line;
use unicode_normalization::UnicodeNormalization;

use crate::flaw::{Hint, Problem};
use crate::folders::{FacetFolder, Format, MOST_FILES, name_of};
use crate::library::prompt_of;
use crate::{Flaw, Page, Scope, templates};

/// The skills that the guard installs. They are for the person's chat, and not for a run's roles.
const OWN_SKILLS: [&str; 3] = ["munjigi-run", "munjigi-design", "munjigi-status"];

const FILE_BYTES: u64 = 1 << 20;
/// The roles that write or review code. A skill seldom helps the others, and listing it costs
/// tokens.
const ROLES_GIVEN_SKILLS: [Role; 4] =
    [Role::Architect, Role::Tester, Role::Builder, Role::Reviewer];

#[derive(Default)]
pub struct Loaded {
    pub facets: Vec<Facet>,
    pub faults: Vec<SkippedFile>,
}

/// A file that is left out.
pub struct SkippedFile {
    pub file: PathBuf,
    pub flaw: Flaw,
    /// It was written for munjigi, and not for another program.
    pub is_own: bool,
}

impl FacetFolder<'_> {
    pub(crate) fn load_into(&self, loaded: &mut Loaded) {
        let is_own = matches!(self.format, Format::Own(_));
        let mut skip = |file, flaw| loaded.faults.push(SkippedFile { file, flaw, is_own });
        if let Format::Own(kind) = self.format {
            // People name a folder in the singular, such as `policy/` for `policies/`.
            let singular = self.dir.with_file_name(kind.to_string());
            if singular != self.dir && singular.is_dir() {
                skip(
                    singular,
                    Flaw::new(1, Problem::MisnamedFolder, Hint::RenameTo(kind.folder())),
                );
            }
        }
        let files = self.files();
        if files.len() > MOST_FILES {
            skip(self.dir.clone(), Flaw::new(1, Problem::TooManyFiles(MOST_FILES), Hint::Prune));
        }
        for file in files.into_iter().take(MOST_FILES) {
            match self.facet(&file) {
                Ok(facet) => loaded.facets.extend(facet),
                Err(flaw) => skip(file, flaw),
            }
        }
    }

    fn read(&self, file: &Path) -> Result<Page, Flaw> {
        let unreadable = |error| Flaw::new(1, Problem::Unreadable(error), Hint::MendOrDelete);
        if file.to_str().is_none() {
            return Err(Flaw::new(1, Problem::PathNotUtf8, Hint::Rename));
        }
        let target = file.canonicalize().map_err(unreadable)?;
        let leaves =
            |root: &Path| !target.starts_with(root) || target.starts_with(root.join(".git"));
        if self.checkout.is_some_and(leaves) {
            return Err(Flaw::new(1, Problem::LinkLeaves, Hint::LinkFromHome));
        }
        let metadata = fs::metadata(&target).map_err(unreadable)?;
        if !metadata.is_file() || metadata.len() > FILE_BYTES {
            return Err(Flaw::new(1, Problem::TooLarge, Hint::Split));
        }
        Page::read(&fs::read(target).map_err(unreadable)?)
    }

    /// `None` for a file that is not meant for a run's roles.
    fn facet(&self, file: &Path) -> Result<Option<Facet>, Flaw> {
        let page = self.read(file)?;
        let within = file.strip_prefix(&self.dir).unwrap_or(file).with_extension("");
        let within: String = one_line(&within.to_string_lossy()).nfc().collect();
        let stem = within.rsplit('/').next().unwrap_or_default().to_owned();
        let named = |fallback: String| page.text("name").unwrap_or(fallback);
        let (kind, name) = match (self.format, self.origin) {
            (Format::Own(kind), _) => (kind, within.to_lowercase()),
            // As in Claude Code, the person's rules and the repository's both hold.
            (Format::Rules, Origin::User) => (FacetKind::Policy, format!("user-rules/{within}")),
            (Format::Rules, _) => (FacetKind::Policy, format!("rules/{within}")),
            (Format::Agents, _) => (FacetKind::Persona, named(stem).to_lowercase()),
            (Format::Skills, _) => {
                let name = named(name_of(file.parent().unwrap_or(file)));
                if page.is_set("disable-model-invocation") || OWN_SKILLS.contains(&name.as_str()) {
                    return Ok(None);
                }
                (FacetKind::Instruction, format!("skills/{name}"))
            }
        };
        if matches!(self.format, Format::Own(_) | Format::Rules) {
            check_keys(&page)?;
        }
        let paths = paths(&page)?;
        let roles = roles(&page)?.or_else(|| match self.format {
            Format::Agents | Format::Own(FacetKind::Persona) => {
                Some(Vec::from_iter(Role::named(&name)))
            }
            Format::Skills => Some(ROLES_GIVEN_SKILLS.into()),
            Format::Rules | Format::Own(_) => None,
        });
        let is_on_demand =
            kind == FacetKind::Knowledge || (self.format == Format::Skills && paths.is_empty());
        let facet = Facet {
            title: page.title().unwrap_or_else(|| name.clone()),
            kind,
            name,
            origin: self.origin,
            file: Some(file.to_owned()),
            roles,
            paths,
            text: (!is_on_demand).then(|| page.body.clone()),
        };
        let Some(prompt) = prompt_of(&facet) else { return Ok(Some(facet)) };
        if facet.roles.is_some() || !facet.paths.is_empty() {
            return Err(Flaw::new(1, Problem::NarrowedInstruction(&facet.name), Hint::OtherName));
        }
        let in_file = |flaw: Flaw| Flaw { line: flaw.line + page.body_line - 1, ..flaw };
        templates::examine(prompt, &page.body).map_err(in_file)?;
        Ok(Some(Facet { roles: Some(vec![prompt.role()]), ..facet }))
    }
}

/// A misspelt `paths` or `roles` would give the file to everybody.
fn check_keys(page: &Page) -> Result<(), Flaw> {
    let is_near =
        |key| ["paths", "roles"].iter().any(|it| strsim::damerau_levenshtein(key, it) == 1);
    let Some(key) = page.keys().find(|&key| key != "rules" && is_near(key)) else { return Ok(()) };
    Err(Flaw::new(page.line_of(key), Problem::MisspeltKey(key), Hint::NarrowingKeys))
}

fn paths(page: &Page) -> Result<Vec<String>, Flaw> {
    let key = if page.list("paths").is_some() { "paths" } else { "globs" };
    let paths = page.list(key).unwrap_or_default();

    Scope::new(&paths)
        .map_err(|why| Flaw::new(page.line_of(key), Problem::BadPattern(&why), Hint::Pattern))?;
    Ok(paths)
}

fn roles(page: &Page) -> Result<Option<Vec<Role>>, Flaw> {
    let role = |name: &String| {
        Role::named(name).ok_or_else(|| {
            let known = Role::ALL.map(|role| munjigi_text::word(&role)).join(", ");
            Flaw::new(page.line_of("roles"), Problem::UnknownRole(name), Hint::Roles(&known))
        })
    };
    page.list("roles").map(|names| names.iter().map(role).collect()).transpose()
}
