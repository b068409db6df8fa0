//! All the facets that there are, and which of them count.

use munjigi_protocol::{Facet, FacetKind, Origin};
use serde::Serialize;

use crate::{Prompt, Scope, builtin};

pub struct Library {
    pub(crate) entries: Vec<Entry>,
}

pub(crate) struct Entry {
    pub(crate) facet: Facet,
    pub(crate) status: FacetStatus,
    pub(crate) scope: Option<Scope>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FacetStatus {
    InForce,
    /// A later facet has the same id.
    Replaced,
    Off,
}

impl Library {
    /// Holds the built-in facets and then `found`. `off` is the configuration's list of facets to
    /// leave out.
    pub fn new(found: Vec<Facet>, off: &[String]) -> Self {
        let mut entries: Vec<Entry> = Vec::new();
        for mut facet in builtin::all().into_iter().chain(found) {
            // A file that is switched off replaces nothing, so the built-in facet stays in force.
            let status = if is_off(&facet, off) { FacetStatus::Off } else { FacetStatus::InForce };
            let (kind, name) = (facet.kind, facet.name.clone());
            for earlier in
                entries.iter_mut().filter(|it| it.facet.kind == kind && it.facet.name == name)
            {
                facet.roles = facet.roles.take().or_else(|| earlier.facet.roles.clone());
                // Work on other files still needs a persona.
                let is_partial = kind == FacetKind::Persona && !facet.paths.is_empty();
                if status == FacetStatus::InForce && !is_partial {
                    earlier.status = FacetStatus::Replaced;
                }
            }
            let scope =
                Some(&facet.paths).filter(|it| !it.is_empty()).and_then(|it| Scope::new(it).ok());
            entries.push(Entry { facet, status, scope });
        }
        Self { entries }
    }

    pub fn all(&self) -> impl Iterator<Item = (&Facet, FacetStatus)> {
        self.entries.iter().map(|entry| (&entry.facet, entry.status))
    }

    /// The skill of this name, if one is in force.
    pub fn skill(&self, name: &str) -> Option<&Facet> {
        let is_it = |(facet, status): &(&Facet, FacetStatus)| {
            *status == FacetStatus::InForce && facet.name.strip_prefix("skills/") == Some(name)
        };
        self.all().find(is_it).map(|(facet, _)| facet)
    }

    /// Whether an entry of `off` names any facet.
    pub fn has(&self, pattern: &str) -> bool {
        self.entries.iter().any(|entry| names(pattern, &entry.facet))
    }
}

impl Default for Library {
    fn default() -> Self {
        Self::new(Vec::new(), &[])
    }
}

/// The task whose instruction it is.
pub(crate) fn prompt_of(facet: &Facet) -> Option<Prompt> {
    Prompt::named(&facet.name).filter(|_| facet.kind == FacetKind::Instruction)
}

/// A built-in instruction cannot be switched off, since no task works without one.
fn is_off(facet: &Facet, off: &[String]) -> bool {
    let is_needed = facet.origin == Origin::BuiltIn && prompt_of(facet).is_some();
    !is_needed && off.iter().any(|pattern| names(pattern, facet))
}

fn names(pattern: &str, facet: &Facet) -> bool {
    let id = facet.id();
    pattern.strip_suffix('*').map_or(id.as_str() == pattern, |start| id.as_str().starts_with(start))
}
