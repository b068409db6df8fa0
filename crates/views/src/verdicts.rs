//! Evidence, findings and rejections.

use munjigi_protocol::{
    BreachKind, Evidence, Exit, Finding, Flaw, Leak, Rejection, Reproduction, ReproductionOutcome,
    UnsoundCheck,
};
use munjigi_text::{one_line, shorten};

use crate::{Messages, count, id, listed, literal, obstacles, proof, quoted, say};

pub(crate) fn exit(exit: Exit, words: Messages) -> String {
    match exit {
        Exit::Code(0) => say!(words, "exit-passed"),
        Exit::Code(code) => say!(words, "exit-failed", code),
        Exit::TimedOut => say!(words, "exit-timed-out"),
        Exit::SetupFailed => say!(words, "exit-no-setup"),
    }
}

pub(super) fn evidence(evidence: &Evidence, words: Messages) -> String {
    let Evidence { check, command, .. } = evidence;
    let heading =
        format!("  {} `{}` {}", literal(check), literal(command), exit(evidence.exit, words));
    let obstacle = evidence.obstacle.as_ref().filter(|obstacle| !obstacle.is_of_change);
    let obstacle =
        obstacle.map_or(String::new(), |it| obstacles::explained(&it.cause, words) + "\n");
    format!("{heading}\n{}{obstacle}", output(evidence, words))
}

/// Why a check's test results fall short, if they do, and the gist of what it printed.
pub(super) fn output(evidence: &Evidence, words: Messages) -> String {
    let shortfall =
        evidence.shortfall.iter().map(|it| format!("  {}\n", proof::shortfall(it, words)));
    shortfall.chain([quoted(&evidence.gist)]).collect()
}

pub(super) fn unsound(check: &UnsoundCheck, words: Messages) -> String {
    let why = match check.flaw {
        Flaw::AlreadyPasses => id!("flaw-passes"),
        Flaw::AlreadyFails => id!("flaw-fails"),
        Flaw::CannotStart => id!("flaw-cannot-start"),
        Flaw::TimesOut => id!("flaw-times-out"),
        Flaw::RunsNoTest => id!("flaw-runs-no-test"),
    };
    format!(
        "{}\n{}",
        say!(words, "unsound", check = check.evidence.check, why = words.get(why)),
        evidence(&check.evidence, words)
    )
}

pub(super) fn finding(finding: &Finding, words: Messages) -> String {
    let severity = words.name(&finding.severity);
    let remaining = if finding.remaining {
        format!(", {}", say!(words, "finding-remaining"))
    } else {
        String::new()
    };
    let file = finding.file.as_ref().map_or(String::new(), |file| format!(" {}", one_line(file)));
    let line = finding.line.filter(|_| !file.is_empty()).map_or(String::new(), |n| format!(":{n}"));
    let tried = finding
        .reproduction
        .as_ref()
        .map_or(String::new(), |it| format!("    {}\n{}", reproduced(it, words), reproduction(it)));
    format!(
        "  {} ({severity}{remaining}){file}{line}: {}\n{tried}",
        finding.id,
        one_line(&finding.problem)
    )
}

pub(super) fn reproduced(tried: &Reproduction, words: Messages) -> String {
    match tried.outcome {
        ReproductionOutcome::Fails => say!(words, "finding-reproduced"),
        ReproductionOutcome::Passes => say!(words, "finding-not-reproduced"),
        ReproductionOutcome::NotRun => say!(words, "finding-not-tried"),
    }
}

fn reproduction(tried: &Reproduction) -> String {
    quoted(&format!("$ {}\n{}", shorten(&tried.command, 400), tried.gist))
}

pub(super) fn leak(leak: &Leak, words: Messages) -> String {
    let line = leak.line.map_or(String::new(), |line| format!(":{line}"));
    format!("  {}{line}: {}\n", literal(words.reason(&leak.path)), words.reason(&leak.kind))
}

pub(super) fn rejection_in_brief(rejection: &Rejection, words: Messages) -> String {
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
            let checks = listed(checks.iter().map(|check| &check.evidence.check));
            say!(words, "rejection-not-red", checks)
        }
        Rejection::NeverRed(checks) => {
            let checks = listed(checks.iter().map(|it| &it.evidence.check));
            say!(words, "rejection-never-red", checks)
        }
        Rejection::EmptyChange => say!(words, "rejection-empty"),
        Rejection::Checks(failed) => {
            say!(words, "rejection-checks", checks = listed(failed.iter().map(|e| &e.check)))
        }
        Rejection::Markers(files) => say!(words, "rejection-markers", files = listed(files)),
        Rejection::Submission(_) => say!(words, "rejection-submission"),
        Rejection::Hooks(_) => say!(words, "rejection-hooks"),
        Rejection::Findings(findings) => {
            let findings = listed(findings.iter().map(|finding| &finding.id));
            say!(words, "rejection-findings", findings)
        }
    }
}

pub(super) fn rejection_in_full(rejection: &Rejection, words: Messages) -> String {
    match rejection {
        Rejection::Lint(problems) => quoted(&words.problems(problems).join("\n")),
        Rejection::Submission(problems) => quoted(&words.reasons(problems)),
        Rejection::Lane(breaches) => breaches
            .iter()
            .take(20)
            .map(|breach| {
                let kind = match breach.kind {
                    BreachKind::Undeclared => id!("breach-undeclared"),
                    BreachKind::Test => id!("breach-test"),
                    BreachKind::DecidesChecks => id!("breach-decides"),
                    BreachKind::UndoesPerson => id!("breach-undoes"),
                    BreachKind::LinkLeavesRepository => id!("breach-link"),
                    BreachKind::Unstorable => id!("breach-unstorable"),
                };
                format!(
                    "  {}\n",
                    say!(words, "breach", path = literal(&breach.path), kind = words.get(kind))
                )
            })
            .collect(),
        Rejection::MissingTests(_) | Rejection::Markers(_) | Rejection::EmptyChange => {
            String::new()
        }
        Rejection::NotRed(checks) | Rejection::NeverRed(checks) => {
            checks.iter().map(|it| unsound(it, words)).collect()
        }
        Rejection::Checks(failed) => failed.iter().map(|it| evidence(it, words)).collect(),
        Rejection::Hooks(refusal) => evidence(refusal, words),
        Rejection::Findings(findings) => findings.iter().map(|it| finding(it, words)).collect(),
    }
}
