//! The catalogues, held against each other and against the source.

use std::collections::BTreeSet;

use super::source::{files, fixed_parts, literals, messages};

/// A message that is missing does not compile. This finds those that are left over.
#[test]
fn every_message_is_used() {
    let source =
        ["cli/src", "views/src", "views/templates", "guard/src", "protocol/src"].map(files);
    let texts = source.iter().flatten().flat_map(|(_, text)| text.split('"'));
    let quoted = BTreeSet::from_iter(texts.map(|text| text.trim_end_matches('-')));
    // An id may be put together, from a family and a variant or from a message and `-hint`.
    let is_used = |id: &str| {
        let mut families = id.match_indices('-').map(|(at, _)| &id[..at]);
        quoted.contains(id) || families.any(|it| quoted.contains(it))
    };
    let ids = ["views/messages/en", "guard/messages/en"].map(|it| messages(it).into_keys());
    let unused = Vec::from_iter(ids.into_iter().flatten().filter(|id| !is_used(id)));
    assert!(unused.is_empty(), "{unused:?}");
}

/// Whether it has two words in a row, outside its variables and its code.
fn is_english(text: &str) -> bool {
    let prose = fixed_parts(text).join("_").split('`').step_by(2).collect::<Vec<_>>().join("_");
    let words =
        Vec::from_iter(prose.split(' ').map(|it| it.trim_matches(['.', ',', ':', '?', '\n'])));
    let is_word = |word: &&str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic());
    words.windows(2).any(|pair| pair.iter().all(is_word))
}

/// An error with English of its own could not be translated. It belongs in a `reasons!` enum.
#[test]
fn every_error_is_a_reason() {
    let places = ["app/src", "git/src", "worker/src", "guard/src", "durable/src"];
    let errors = places.into_iter().flat_map(literals).filter(|it| it.before.ends_with("#[error("));
    let english = Vec::from_iter(errors.map(|it| it.text).filter(|text| is_english(text)));
    assert!(english.is_empty(), "{english:#?}");
}

/// Files with text for agents, for git or for files that munjigi writes, and the scripted demo.
const ENGLISH_FILES: &[&str] = &[
    "guard/src/decide/",
    "guard/src/demand.rs",
    "guard/src/disposable.rs",
    "guard/src/error.rs",
    "guard/src/layout.rs",
    "guard/src/reply/",
    "guard/src/tasks/workflow.rs",
    "cli/src/commands/demo/",
    "guard/src/hook/",
    "guard/src/tasks/archive.rs",
    "guard/src/tasks/projections.rs",
    "views/src/patch.rs",
    // These name CSS classes, and head the licences in the release archive.
    "views/src/pages/diff/lines.rs",
    "views/src/pages/diff/syntax.rs",
];

/// How the other English literals start: commands, text for agents, and what no person is told.
const ENGLISH_LITERALS: &[&str] = &[
    "munjigi ",
    "git ",
    "{}munjigi answer",
    "munjigi: ",
    "munjigi's guard could not",
    "Do not look for another way",
    "no label for",
    "the catalogue has",
    "the page and its facts",
    "diff --git",
    "JSON values",
    "todo tbd",
];

#[test]
fn what_words_things_for_the_person_has_no_english_of_its_own() {
    let places = ["cli/src/terminal", "cli/src/commands", "guard/src", "views/src"].into_iter();
    let english = places.flat_map(literals).filter(|it| {
        is_english(&it.text)
            && !ENGLISH_FILES.iter().any(|file| it.file.starts_with(file))
            && !ENGLISH_LITERALS.iter().any(|start| it.text.starts_with(start))
    });
    let english = Vec::from_iter(english.map(|it| (it.file, it.text)));
    assert!(english.is_empty(), "these belong in a catalogue: {english:#?}");
}
