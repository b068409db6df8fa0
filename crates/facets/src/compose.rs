//! One role's prompt, from the facets that are for it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use munjigi_protocol::{Facet, FacetKind, Origin, RepoPath, Role, UsedFacet};
use munjigi_text::shorten;

use crate::library::{Entry, prompt_of};
use crate::{Brief, FacetStatus, Flaw, Library, templates};

/// The room in one prompt for the text of people's own facets. Those that do not fit are only
/// listed.
const TEXT_BYTES: usize = 32 << 10;
const LISTED: usize = 40;
const TITLE_CHARS: usize = 200;

#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    pub role: Role,
    /// The files that the work is on. Empty when they are not known.
    pub files: &'a [RepoPath],
    pub sees_project: bool,
}

pub struct Composed {
    pub text: String,
    /// The contracts, which follow whatever else the agent is told.
    pub closing: String,
    pub used: Vec<UsedFacet>,
    /// The file whose template failed, so that the built-in one was used.
    pub set_aside: Option<(PathBuf, Flaw)>,
}

impl Library {
    /// What seldom changes comes first, so that a model's cache can hold it.
    pub fn compose(&self, brief: &Brief, occasion: Occasion<'_>) -> Composed {
        let (whole, mut listed) = self.choose(occasion);
        let named = Vec::from_iter(brief.skills.iter().filter_map(|name| self.skill(name)));
        listed.retain(|facet| named.iter().all(|skill| skill.name != facet.name));
        let has_rules = whole.iter().chain(&listed).chain(&named).any(|facet| facet.file.is_some());
        let (instruction, task, set_aside) = self.instruct(brief.clone(), has_rules);
        let of = |kind| whole.iter().copied().filter(move |facet: &&Facet| facet.kind == kind);

        let mut parts: Vec<_> = of(FacetKind::Persona).map(quoted).collect();
        parts.extend(of(FacetKind::Policy).chain(of(FacetKind::Instruction)).map(quoted));
        parts.extend(list(&listed));
        parts.extend(self.list_skills(&brief.skills));
        if has_rules {
            parts.push("Where those files differ from your task below, the task wins.".to_owned());
        }
        parts.push(task);
        let closing = Vec::from_iter(of(FacetKind::Contract).map(quoted)).join("\n\n");

        let used = |is_listed| {
            move |facet: &Facet| UsedFacet { id: facet.id(), file: facet.file.clone(), is_listed }
        };
        let whole = whole.iter().copied().chain(instruction).map(used(false));
        let used = whole.chain(listed.into_iter().chain(named).map(used(true))).collect();
        Composed { text: parts.join("\n\n"), closing, used, set_aside }
    }

    /// An agent program may have a skill that munjigi has no file for, such as a plugin's.
    fn list_skills(&self, names: &[String]) -> Option<String> {
        let line = |name: &String| match self.skill(name).and_then(|it| it.file.as_ref()) {
            Some(file) => format!("\n- {name}: {}", file.display()),
            None => format!("\n- {name}: load it by name if you can, and otherwise say so"),
        };
        let lines: String = names.iter().map(line).collect();
        let lead = "The design names these skills for this slice, and the work must follow them. \
            Read each before you start:";
        (!lines.is_empty()).then(|| format!("{lead}{lines}"))
    }

    /// The facets whose text goes into the prompt, and the facets that it only lists.
    fn choose(&self, occasion: Occasion<'_>) -> (Vec<&Facet>, Vec<&Facet>) {
        let is_due = |entry: &&Entry| {
            entry.status == FacetStatus::InForce
                && prompt_of(&entry.facet).is_none()
                && entry.is_for(occasion)
        };
        let mut due: Vec<_> = self.entries.iter().filter(is_due).map(|it| &it.facet).collect();
        let is_certain = |facet: &Facet| facet.paths.is_empty() || !occasion.files.is_empty();
        // A prompt has only one persona, so the last that applies wins.
        let personas = due.extract_if(.., |facet| facet.kind == FacetKind::Persona);
        let persona = personas.filter(|facet| is_certain(facet)).last();
        // When room is short, the repository's facets come before the person's, and those written
        // for munjigi before those written for an agent program.
        due.sort_by_key(|facet| {
            (facet.origin != Origin::BuiltIn, Reverse(facet.origin), is_from_agent_program(facet))
        });

        let (mut whole, mut listed, mut room) = (Vec::new(), Vec::new(), TEXT_BYTES);
        for facet in persona.into_iter().chain(due) {
            let size =
                facet.text.as_ref().map(|text| facet.file.as_ref().map_or(0, |_| text.len()));
            match size.filter(|size| is_certain(facet) && *size <= room) {
                Some(size) => {
                    room -= size;
                    let has_text = facet.text.iter().any(|it| !it.trim().is_empty());
                    whole.extend(has_text.then_some(facet));
                }
                None => listed.extend(occasion.sees_project.then_some(facet)),
            }
        }
        listed.sort_by_key(|facet| facet.text.is_none());
        (whole, listed)
    }

    /// `has_rules` is whether the prompt holds or lists any of people's own facets.
    fn instruct(
        &self,
        mut brief: Brief,
        has_rules: bool,
    ) -> (Option<&Facet>, String, Option<(PathBuf, Flaw)>) {
        brief.facts["has_rules"] = has_rules.into();
        let Brief { prompt, facts, is_sample, .. } = &brief;
        let mut all = self.entries.iter().filter(|it| prompt_of(&it.facet) == Some(*prompt));
        let built_in = all.next().map(|entry| &entry.facet);
        let own = all.find(|entry| entry.status == FacetStatus::InForce).map(|entry| &entry.facet);
        let mut set_aside = None;
        if let Some(Facet { file: Some(file), text: Some(template), .. }) = own {
            match templates::own(template, facts, *is_sample) {
                Ok(text) => return (own, text, None),
                Err(flaw) => set_aside = Some((file.clone(), flaw)),
            }
        }
        (built_in, templates::built_in(prompt.name(), facts, *is_sample), set_aside)
    }
}

impl Entry {
    fn is_for(&self, Occasion { role, files, sees_project }: Occasion<'_>) -> bool {
        let is_role = self.facet.roles.as_ref().map_or(sees_project, |roles| roles.contains(&role));
        let reaches = |scope: &crate::Scope| files.iter().any(|file| scope.reaches(file));
        is_role && (files.is_empty() || self.scope.as_ref().is_none_or(reaches))
    }
}

/// Whether the facet comes from an agent program's folder, such as `.claude/rules`.
fn is_from_agent_program(facet: &Facet) -> bool {
    ["rules/", "user-rules/", "skills/"].iter().any(|start| facet.name.starts_with(start))
}

/// The folder that holds this facet and others of its kind.
fn folder_of(facet: &Facet) -> Option<&Path> {
    facet.file.as_ref()?.ancestors().nth(if facet.name.starts_with("skills/") { 2 } else { 1 })
}

/// The facet's text. If it comes from a file, it is wrapped in a tag with the file's path, since
/// the text may refer to files beside it.
fn quoted(facet: &Facet) -> String {
    let (kind, text) = (facet.kind, facet.text.as_deref().unwrap_or_default().trim());
    let Some(file) = &facet.file else { return text.to_owned() };
    let paths = match &facet.paths[..] {
        [] => String::new(),
        paths => format!(" for=\"{}\"", paths.join(", ")),
    };
    format!("<{kind} file=\"{}\"{paths}>\n{text}\n</{kind}>", file.display())
}

fn list(facets: &[&Facet]) -> Option<String> {
    let line = |facet: &&Facet| {
        let when = match (&facet.paths[..], &facet.text) {
            ([], None) => String::new(),
            ([], Some(_)) => " (read it first)".to_owned(),
            (paths, _) => format!(" (for work on {})", paths.join(", ")),
        };
        let file = facet.file.as_ref()?.display();
        Some(format!("\n- {}{when}: {file}", shorten(&facet.title, TITLE_CHARS)))
    };
    let mut lines: String = facets.iter().take(LISTED).filter_map(line).collect();
    let folders = BTreeSet::from_iter(facets.iter().skip(LISTED).filter_map(|it| folder_of(it)));
    lines.extend(folders.iter().take(LISTED).map(|it| format!("\n- More, in {}", it.display())));
    (!lines.is_empty()).then(|| format!("Read any of these files that bears on your task:{lines}"))
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::Prompt;

    fn policy(name: &str, text: String) -> Facet {
        Facet {
            kind: FacetKind::Policy,
            name: name.into(),
            origin: Origin::Repository,
            file: Some(name.into()),
            title: name.into(),
            roles: None,
            paths: Vec::new(),
            text: Some(text),
        }
    }

    fn compose(library: &Library, prompt: Prompt, sees_project: bool) -> Composed {
        let occasion = Occasion { role: prompt.role(), files: &[], sees_project };
        library.compose(&prompt.sample(Value::Null), occasion)
    }

    #[test]
    fn every_task_has_a_persona_an_instruction_and_a_contract_and_survives_being_ejected() {
        let library = Library::default();
        for &prompt in Prompt::ALL {
            let used = compose(&library, prompt, true).used;
            for kind in ["persona/", "instruction/", "contract/"] {
                assert!(used.iter().any(|it| it.id.as_str().starts_with(kind)), "{prompt:?}");
            }
            assert_eq!(templates::examine(prompt, prompt.template()), Ok(()), "{prompt:?}");
            assert!(templates::examine(prompt, "Be nice.").is_err(), "{prompt:?}");
        }
    }

    #[test]
    fn what_does_not_fit_is_listed_and_a_role_without_the_project_gets_none_of_it() {
        let long = |name: &str| policy(name, name.repeat(TEXT_BYTES / 6));
        let library = Library::new(vec![long("first"), long("second")], &[]);
        let text = compose(&library, Prompt::Builder, true).text;
        assert!(text.contains("firstfirst") && !text.contains("secondsecond"));
        assert!(text.contains("- second (read it first): second"));
        let blind = compose(&library, Prompt::Interviewer, false).used;
        assert!(blind.iter().all(|facet| facet.file.is_none()));
    }
}
