//! Commit messages.

use munjigi_policy::{inert_message, without_closing};
use munjigi_protocol::Survey;
use munjigi_text::{one_line, printable, shorten};

use crate::build::{Plan, SliceWork};

const SUBJECT_CHARS: usize = 100;
const BODY_COLUMNS: usize = 72;

/// Recent subjects for a builder to imitate. A history this short shows no convention.
pub(crate) fn examples_of_convention(survey: &Survey) -> &[String] {
    if survey.subjects.len() < 3 { &[] } else { &survey.subjects[..survey.subjects.len().min(8)] }
}

pub(crate) fn of_slice(plan: &Plan<'_>, work: &SliceWork) -> String {
    let (design, survey) = (plan.design(), &plan.run.survey);
    let own_title = (plan.order.len() > 1 || plan.is_of_slice()) && !work.slice.title.is_empty();
    let title =
        if own_title || design.title.is_empty() { &work.slice.title } else { &design.title };
    let is_fix = plan.frozen.is_fix
        || !design.reproductions.is_empty()
        || title.to_lowercase().starts_with("fix");
    let mut requirements = plan.requirements_of(&work.slice);
    if requirements.is_empty() {
        requirements = design.requirements.iter().map(|r| r.text.as_str()).collect();
    }
    // A fix's one requirement only repeats the title.
    requirements.retain(|_| !plan.frozen.is_fix);
    let fallback = Fallback { title, is_fix, requirements };
    let message = compose(&work.builder.commit_message, examples_of_convention(survey), &fallback);
    // This comes last, since wrapping can move any word to the start of a line.
    let conventions = String::from_iter(survey.instructions.iter().map(|it| it.text.as_str()));
    let mut asked = asked(plan);
    // No commit of a stack closes an issue, since it may be merged without the rest.
    if !plan.stack.is_empty() {
        asked = without_closing(&asked, "");
    }
    inert_message(&message, &asked, &conventions)
}

/// The message of a commit that no builder has described.
pub(super) fn of_chore(plan: &Plan<'_>, subject: &str) -> String {
    match are_conventional(examples_of_convention(&plan.run.survey)) {
        true => format!("chore: {}\n", decapitalised(subject)),
        false => format!("{subject}\n"),
    }
}

/// The person's own words. Only those may close an issue or skip CI, so the text of an issue or a
/// pull request is left out, since anyone can write that.
pub(crate) fn asked(plan: &Plan<'_>) -> String {
    let (run, route) = (plan.run, &plan.run.job.route);
    let is_own = route.issue.is_none() && route.pull_request.is_none();
    let mut words = Vec::from_iter(route.issue.map(|number| format!("Closes #{number}")));
    words.extend(run.job.task.request().filter(|_| is_own).map(str::to_owned));
    if plan.is_by_person() {
        words.push(plan.frozen.text.clone());
    }
    words.extend(plan.order.iter().flat_map(|it| run.steering.borrow().words_for(Some(&it.id))));
    words.join("\n")
}

/// What the design says of a slice, for the parts that the builder left out.
struct Fallback<'a> {
    title: &'a str,
    is_fix: bool,
    requirements: Vec<&'a str>,
}

fn compose(proposed: &str, examples: &[String], fallback: &Fallback<'_>) -> String {
    let proposed = printable(proposed);
    let mut lines = proposed.trim().lines().filter(|line| !is_credit(line));
    let subject = [lines.next().unwrap_or(""), fallback.title, "Build the approved design"];
    let mut subject = subject.map(one_line).into_iter().find(|s| !s.is_empty()).unwrap_or_default();

    if are_conventional(examples) && !is_conventional(&subject) {
        let kind = if fallback.is_fix { "fix" } else { "feat" };
        subject = format!("{kind}: {}", decapitalised(subject.trim_start_matches("Fix ")));
    }
    let mut body: Vec<_> = lines.map(str::to_owned).collect();
    if body.iter().all(|line| line.trim().is_empty()) {
        body = fallback.requirements.iter().map(|text| format!("- {}", one_line(text))).collect();
        body.splice(..0, (!body.is_empty()).then(|| "So that these hold:".to_owned()));
    }
    let body: Vec<_> = body.iter().map(|line| wrapped(line)).collect();
    let message = format!("{}\n\n{}", shorten(&subject, SUBJECT_CHARS), body.join("\n").trim());
    format!("{}\n", message.trim_end())
}

/// A line that names an author or a tool, or would pass for one of munjigi's own trailers.
fn is_credit(line: &str) -> bool {
    let line = line.to_lowercase();
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let key = line.split_once(':').map_or("", |(key, _)| key.trim_end());
    key.ends_with("-by") || key.starts_with("munjigi-") || line.starts_with("generated with")
}

fn are_conventional(examples: &[String]) -> bool {
    examples.iter().filter(|example| is_conventional(example)).count() * 2 >= examples.len()
}

fn is_conventional(subject: &str) -> bool {
    const KINDS: [&str; 11] = [
        "feat", "fix", "docs", "style", "refactor", "perf", "test", "build", "ci", "chore",
        "revert",
    ];
    let kind = subject.split_once(": ").and_then(|(head, _)| head.split(['(', '!']).next());
    kind.is_some_and(|kind| KINDS.contains(&kind))
}

/// Leaves a first word such as `URL` or `JsonValue` alone.
fn decapitalised(text: &str) -> String {
    let (word, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
    let plain = word.chars().skip(1).all(char::is_lowercase);
    if plain { word.to_lowercase() + rest } else { text.to_owned() }
}

/// Indented lines are code or output, and stay as they are.
fn wrapped(line: &str) -> String {
    if line.starts_with([' ', '\t']) {
        return line.trim_end().to_owned();
    }
    let indent = if line.starts_with("- ") { "  " } else { "" };
    let options = textwrap::Options::new(BODY_COLUMNS).subsequent_indent(indent).break_words(false);
    textwrap::fill(line.trim_end(), options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(proposed: &str, examples: &[&str]) -> String {
        let examples: Vec<_> = examples.iter().map(|example| example.to_string()).collect();
        let fallback =
            Fallback { title: "Add sums", is_fix: false, requirements: vec!["2 + 3 is 5."] };
        compose(proposed, &examples, &fallback)
    }

    #[test]
    fn without_a_proposal_the_design_says_what_and_why() {
        assert_eq!(message("", &[]), "feat: add sums\n\nSo that these hold:\n- 2 + 3 is 5.\n");
    }

    #[test]
    fn the_repositorys_convention_wins() {
        assert!(message("", &["Tidy", "net: retry", "fix: x"]).starts_with("Add sums\n"));
        assert!(
            message("Sum up", &["fix(a): x", "feat!: y", "Tidy"]).starts_with("feat: sum up\n")
        );
    }

    #[test]
    fn credits_and_trailers_are_removed() {
        let proposed = "fix: sum\n\nIt gave 0.\n\n🤖 Generated with a tool\n\
            Co-Authored-By: A <a@example.com>\nMunjigi-Check: passed";
        assert_eq!(message(proposed, &[]), "fix: sum\n\nIt gave 0.\n");
    }
}
