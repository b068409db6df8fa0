//! Which lenses a change needs, and whose concern a later change to it touches.

use munjigi_policy::Content;
use munjigi_protocol::config::Project;
use munjigi_protocol::{Change, Diff, Lens, Risk};

use crate::shared::patch;

/// Changed lines from which a diff gets a reviewer for its design, and one for edge cases.
const SIZEABLE: usize = 150;
const LARGE: usize = 400;
/// Changed lines from which a change is no small mend, and touches every concern.
const REWORK: usize = 50;
const SENSITIVE_NAMES: [&str; 10] = [
    "auth",
    "login",
    "session",
    "token",
    "secret",
    "password",
    "crypt",
    "permission",
    "sandbox",
    ".github/",
];

/// Parts of the names with which code takes input in, or hands it to something that acts on it.
const EXPOSING_WORDS: &str = "exec eval shell spawn subprocess system sql query html url http \
    request cookie header path open escape sanit valid verif serial pickle hash random admin role";
const TIMING_WORDS: &str = "lock mutex thread async await atomic spawn retry timeout transaction";
/// The words with which a line begins to declare something that other code may use.
const DECLARING_WORDS: &str = "pub public protected export fn def func function class struct enum \
    trait interface type";

pub(crate) fn by_risks(risks: &[Risk]) -> impl Iterator<Item = Lens> {
    risks.iter().map(|risk| match risk {
        Risk::Auth | Risk::OutsideService => Lens::Security,
        Risk::SharedContract | Risk::PublicApi | Risk::DatabaseSchema => Lens::Design,
        Risk::Concurrency => Lens::EdgeCases,
    })
}

pub(crate) fn by_diff(project: &Project, diff: &Diff, patch: &str) -> Vec<Lens> {
    let lines = patch::changed_lines(patch).filter(|(path, ..)| !project.shares(path)).count();
    let lenses = [
        (Lens::Correctness, true),
        (Lens::Security, diff.paths().any(is_sensitive)),
        (Lens::Design, lines >= SIZEABLE),
        (Lens::EdgeCases, lines >= LARGE),
    ];
    lenses.into_iter().filter(|(_, is_due)| *is_due).map(|(lens, _)| lens).collect()
}

/// Whether `diff`, made after a review through `lens`, has the signs of that lens's concern. They
/// can miss one, so whoever does read the diff is asked to report faults of any kind.
pub(crate) fn is_touched(lens: Lens, project: &Project, diff: &Diff, patch: &str) -> bool {
    let is_code = |path: &str| !project.shares(path) && Content::of(path) == Content::Code;
    let lines = patch::changed_lines(patch).filter(|(path, ..)| is_code(path));
    let lines = Vec::from_iter(lines.map(|(.., line)| line.to_lowercase()));
    let has_any =
        |words: &str| lines.iter().any(|it| words.split(' ').any(|word| it.contains(word)));
    let declares = |line: &String| {
        let first = line.trim_start().split([' ', '(']).find(|word| *word != "async");
        DECLARING_WORDS.split(' ').any(|word| first == Some(word))
    };
    let is_added_or_deleted =
        |it: &Change| is_code(&it.path) && it.old.is_some() != it.new.is_some();
    lines.len() >= REWORK
        || match lens {
            Lens::Security => {
                // A lock file changes with the dependencies.
                diff.paths().any(|path| is_sensitive(path) || project.shares(path))
                    || lines.iter().any(|line| is_sensitive(line))
                    || has_any(EXPOSING_WORDS)
            }
            Lens::Design => {
                diff.changes.iter().any(is_added_or_deleted) || lines.iter().any(declares)
            }
            Lens::EdgeCases => has_any(TIMING_WORDS),
            Lens::Correctness | Lens::Fundamentals => false,
        }
}

fn is_sensitive(text: &str) -> bool {
    SENSITIVE_NAMES.iter().any(|name| text.to_lowercase().contains(name))
}

pub(crate) fn reviewer(lens: Lens) -> String {
    format!("{lens}-reviewer")
}
