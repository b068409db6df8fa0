//! Documents in, designs and problems out.

mod forms;
mod issues;
mod properties;
mod rules;
mod sizes;
mod slips;
mod strategies;
mod tickets;
mod writing;

use munjigi_design::{Design, Problem, read};

const ENGLISH: &str = include_str!("documents/english.md");
const KOREAN: &str = include_str!("documents/korean.md");
const ANNOTATED: &str = include_str!("documents/annotated.md");

/// `document` with the first `old` replaced, which has to be there.
#[track_caller]
fn edit(document: &str, old: &str, new: &str) -> String {
    assert!(document.contains(old), "no {old:?} in the document");
    document.replacen(old, new, 1)
}

/// Every problem but `incomplete`, as text.
fn lint(document: impl AsRef<[u8]>) -> String {
    describe(&read(document.as_ref()).problems)
}

fn describe(problems: &[Problem]) -> String {
    let shown = problems.iter().filter(|problem| problem.rule != munjigi_design::Rule::Incomplete);
    shown
        .map(|p| format!("{} {} {}: {}\n  {}\n", p.line, p.severity, p.rule, p.message, p.hint))
        .collect()
}

/// The problems that each edit makes, under the text that it puts in.
#[track_caller]
fn lint_edits(document: &str, edits: &[(&str, &str)]) -> String {
    let report = |&(old, new)| format!("{new:?}\n{}", lint(edit(document, old, new)));
    edits.iter().map(report).collect::<Vec<_>>().join("\n")
}

/// The design in a document that has nothing wrong with it.
#[track_caller]
fn design(document: impl AsRef<[u8]>) -> Design {
    let document = document.as_ref();
    let reading = read(document);
    assert_eq!(describe(&reading.problems), "", "in\n{}", String::from_utf8_lossy(document));
    reading.design
}
