//! The facets that are compiled in.

use munjigi_protocol::{Facet, FacetId, FacetKind, Origin, Role};

use crate::{Page, Prompt};

macro_rules! files {
    ($kind:ident in $folder:literal: $($name:literal)*) => {
        &[$((FacetKind::$kind, $name, include_str!(concat!("../builtin/", $folder, "/", $name, ".md")))),*]
    };
}

type File = (FacetKind, &'static str, &'static str);

const FILES: [&[File]; 3] = [
    files!(Persona in "personas": "interviewer" "architect" "plan-reviewer" "tester" "builder"
        "reviewer" "lead" "explorer" "seat" "auditor" "critic" "test-designer" "test-reviewer"
        "arbiter" "brainstormer" "qa"),
    files!(Policy in "policies": "fact-check" "search-before-coding" "spec-discipline"
        "verification" "git" "handoff"),
    files!(Contract in "contracts": "verdict" "answer"),
];

fn files() -> impl Iterator<Item = File> {
    let instruction = |prompt: &Prompt| (FacetKind::Instruction, prompt.name(), prompt.template());
    FILES.into_iter().flatten().copied().chain(Prompt::ALL.iter().map(instruction))
}

/// The file of a built-in facet, whole.
pub fn source(id: &FacetId) -> Option<&'static str> {
    files().find(|(kind, name, _)| id.as_str() == format!("{kind}/{name}")).map(|(.., text)| text)
}

pub(crate) fn all() -> Vec<Facet> {
    files().map(facet).collect()
}

fn facet((kind, name, source): File) -> Facet {
    let (title, roles, text) = match (kind, Prompt::named(name)) {
        (FacetKind::Instruction, Some(prompt)) => (None, vec![prompt.role()], source.to_owned()),
        _ => {
            let page = Page::read(source.as_bytes()).expect("a built-in facet can be read");
            let names =
                page.list("roles").or((kind == FacetKind::Persona).then(|| vec![name.into()]));
            let roles = names.map(|all| all.iter().filter_map(|it| Role::named(it)).collect());
            (page.title(), roles.unwrap_or_else(|| Role::ALL.into()), page.body)
        }
    };
    Facet {
        kind,
        name: name.to_owned(),
        origin: Origin::BuiltIn,
        file: None,
        title: title.unwrap_or_else(|| name.to_owned()),
        roles: Some(roles),
        paths: Vec::new(),
        text: Some(text),
    }
}
