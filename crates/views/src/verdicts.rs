//! Evidence, findings and rejections.

use munjigi_protocol::{
    Breach, Evidence, Exit, Finding, Leak, Rejection, Reproduction, UnsoundCheck,
};
use munjigi_text::{one_line, shorten};

use crate::checks::CheckNames;
use crate::{Messages, count, listed, literal, obstacles, preceded, proof, quoted, say};

pub(crate) fn exit(exit: Exit, words: Messages) -> String {
    match exit {
        Exit::Code(0) => say!(words, "exit-passed"),
        Exit::Code(code) => say!(words, "exit-failed", code),
        Exit::TimedOut => say!(words, "exit-timed-out"),
        Exit::SetupFailed => say!(words, "exit-no-setup"),
    }
}

pub(super) fn evidence(evidence: &Evidence, names: CheckNames, words: Messages) -> String {
    let check = names.with_command(&evidence.check, &literal(&evidence.command));
    let heading = format!("  {check} {}", exit(evidence.exit, words));
    let obstacle = evidence.obstacle.as_ref().filter(|obstacle| !obstacle.is_of_change);
    let obstacle =
        obstacle.map_or(String::new(), |it| obstacles::explained(&it.cause, words) + "\n");
    format!("{heading}\n{}{obstacle}", output(evidence, words))
}

pub(super) fn all_evidence(all: &[Evidence], names: CheckNames, words: Messages) -> String {
    all.iter().map(|it| evidence(it, names, words)).collect()
}

/// Why a check's test results fall short, if they do, and the gist of what it printed.
pub(super) fn output(evidence: &Evidence, words: Messages) -> String {
    let shortfall =
        evidence.shortfall.iter().map(|it| format!("  {}\n", proof::shortfall(it, words)));
    shortfall.chain([quoted(&evidence.gist)]).collect()
}

pub(super) fn unsound(checks: &[UnsoundCheck], names: CheckNames, words: Messages) -> String {
    let one = |it: &UnsoundCheck| {
        let check = match names {
            CheckNames::Ids => literal(&it.evidence.check),
            // Its command is on the next line.
            CheckNames::Commands(_) => say!(words, "this-check"),
        };
        let why = say!(words, "unsound", check, why = words.name(&it.flaw));
        why + "\n" + &evidence(&it.evidence, names, words)
    };
    checks.iter().map(one).collect()
}

pub(super) fn finding(finding: &Finding, words: Messages) -> String {
    let (id, severity) = (&finding.id, words.name(&finding.severity));
    let remaining = preceded(", ", finding.remaining.then(|| say!(words, "finding-remaining")));
    let place = finding.file.as_ref().map(|file| one_line(file) + &preceded(":", finding.line));
    let (place, problem) = (preceded(" ", place), one_line(&finding.problem));
    let tried = words.each(finding.reproduction.as_deref(), reproduction);
    format!("  {id} ({severity}{remaining}){place}: {problem}\n{tried}")
}

fn reproduction(tried: &Reproduction, words: Messages) -> String {
    let session = quoted(&format!("$ {}\n{}", shorten(&tried.command, 400), tried.gist));
    format!("    {}\n{session}", words.name(&tried.outcome))
}

pub(super) fn leak(leak: &Leak, words: Messages) -> String {
    let line = preceded(":", leak.line);
    format!("  {}{line}: {}\n", literal(words.reason(&leak.path)), words.reason(&leak.kind))
}

pub(super) fn rejection_in_brief(
    rejection: &Rejection,
    names: CheckNames,
    words: Messages,
) -> String {
    match rejection {
        Rejection::Lint(problems) => {
            say!(words, "rejection-lint", rules = count!(words, "count-rules", problems.len()))
        }
        Rejection::Lane(breaches) => {
            let paths = breaches.iter().map(|breach| &breach.path).collect::<Vec<_>>();
            say!(words, "rejection-lane", paths = words.some_of(&paths))
        }
        Rejection::MissingTests(paths) => {
            say!(words, "rejection-missing-tests", paths = listed(paths))
        }
        Rejection::NotRed(checks) => {
            let checks = names.list(checks.iter().map(|check| &check.evidence.check));
            say!(words, "rejection-not-red", checks)
        }
        Rejection::NeverRed(checks) => {
            let checks = names.list(checks.iter().map(|it| &it.evidence.check));
            say!(words, "rejection-never-red", checks)
        }
        Rejection::EmptyChange => say!(words, "rejection-empty"),
        Rejection::Checks(failed) => {
            say!(words, "rejection-checks", checks = names.list(failed.iter().map(|e| &e.check)))
        }
        Rejection::Markers(files) => say!(words, "rejection-markers", files = listed(files)),
        Rejection::Submission(_) => say!(words, "rejection-submission"),
        Rejection::Unanswered(ids) => say!(words, "rejection-unanswered", ids = words.some_of(ids)),
        Rejection::Hooks(_) => say!(words, "rejection-hooks"),
        Rejection::Findings(findings) => {
            let findings = listed(findings.iter().map(|finding| &finding.id));
            say!(words, "rejection-findings", findings)
        }
    }
}

pub(super) fn rejection_in_full(
    rejection: &Rejection,
    names: CheckNames,
    words: Messages,
) -> String {
    match rejection {
        Rejection::Lint(problems) | Rejection::Submission(problems) => {
            quoted(&words.reasons(problems))
        }
        Rejection::Lane(breaches) => words.each(breaches.iter().take(20), breach),
        Rejection::MissingTests(_)
        | Rejection::Markers(_)
        | Rejection::Unanswered(_)
        | Rejection::EmptyChange => String::new(),
        Rejection::NotRed(checks) | Rejection::NeverRed(checks) => unsound(checks, names, words),
        Rejection::Checks(failed) => all_evidence(failed, names, words),
        Rejection::Hooks(refusal) => evidence(refusal, names, words),
        Rejection::Findings(findings) => words.each(findings, finding),
    }
}

fn breach(Breach { path, kind }: &Breach, words: Messages) -> String {
    format!("  {}\n", say!(words, "breach", path = literal(path), kind = words.name(kind)))
}
