//! A lesson that has come up twice, as the person sees it and as a policy file.

use std::path::PathBuf;

use munjigi_engine::{Case, Proposal, Store};
use munjigi_model::text::{slug, word};
use munjigi_model::{FacetKind, LessonSource};

use crate::commands::facets;
use crate::failure::Failure;
use crate::wording::{listed, quoted};

pub(super) fn describe(Proposal { id, rule, roles, cases }: &Proposal) -> String {
    let heading = format!("{id}: this has come up {} times.\n", cases.len());
    let cases: String = cases.iter().map(case).collect();
    format!("{heading}{cases}The rule, for the {}:\n{}", listed(roles), quoted(rule))
}

pub(super) fn case(Case { run, lesson }: &Case) -> String {
    let what = match lesson.source {
        LessonSource::Finding => format!("a finding on the {}'s work", lesson.role),
        LessonSource::Correction => format!("you told the {}", lesson.role),
    };
    let place = lesson.file.as_ref().map_or(String::new(), |file| format!(", in {file}"));
    format!("  {run}, {what}{place}:\n{}", quoted(&lesson.text))
}

/// Gives the file, and what to say of it.
pub(super) fn write(
    store: &Store,
    proposal: &Proposal,
    words: Option<String>,
) -> Result<(PathBuf, String), Failure> {
    let about = words.as_ref().or(proposal.cases.last().map(|case| &case.lesson.text));
    let name = slug(about.map_or("", String::as_str), 40);
    let rule = words.as_ref().unwrap_or(&proposal.rule).trim();
    if rule.is_empty() {
        return Err(Failure::bad_input("the rule is empty", "give its words, or leave out --rule"));
    }
    let file = facets::folder_of(store)
        .join(FacetKind::Policy.folder())
        .join(format!("{name}-{}.md", proposal.id));
    let roles = listed(proposal.roles.iter().map(word));
    facets::create(&file, &format!("---\nroles: [{roles}]\n---\n{rule}\n"))?;
    let text = format!(
        "Runs that start from now on have the rule. It is in {}, for you to edit or delete.",
        facets::shown(&file)
    );
    Ok((file, text))
}
