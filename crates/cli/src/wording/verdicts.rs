//! Evidence, findings and rejections.

use munjigi_model::text::one_line;
use munjigi_model::{
    BreachKind, Evidence, Exit, Finding, Flaw, Leak, Rejection, Severity, UnsoundCheck,
};

use super::{counted, listed, literal, quoted};

pub(crate) fn exit(exit: Exit) -> String {
    match exit {
        Exit::Code(0) => "passed".to_owned(),
        Exit::Code(code) => format!("failed with exit {code}"),
        Exit::TimedOut => "timed out".to_owned(),
        Exit::SetupFailed => "did not run, because the set-up command failed".to_owned(),
    }
}

pub(super) fn evidence(evidence: &Evidence) -> String {
    let Evidence { check, command, .. } = evidence;
    let heading = format!("  {} `{}` {}", literal(check), literal(command), exit(evidence.exit));
    format!("{heading}\n{}", quoted(&evidence.gist))
}

pub(super) fn unsound(check: &UnsoundCheck) -> String {
    let why = match check.flaw {
        Flaw::AlreadyPasses => {
            "should fail before the change but passes, so it would prove nothing"
        }
        Flaw::AlreadyFails => "should pass before the change but does not",
        Flaw::CannotStart => "seems not to start, which is not the same as failing",
        Flaw::TimesOut => "timed out, which is not the same as failing (limits.check_seconds)",
    };
    format!("{} {why}.\n{}", check.evidence.check, evidence(&check.evidence))
}

pub(super) fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical => "critical",
        Severity::Major => "major",
        Severity::Minor => "minor",
        Severity::Nit => "nit",
    }
}

pub(super) fn finding(finding: &Finding) -> String {
    let severity = severity(finding.severity);
    let remaining = if finding.remaining { ", remaining" } else { "" };
    let file = finding.file.as_ref().map_or(String::new(), |file| format!(" {}", one_line(file)));
    let line = finding.line.filter(|_| !file.is_empty()).map_or(String::new(), |n| format!(":{n}"));
    format!(
        "  {} ({severity}{remaining}){file}{line}: {}\n",
        finding.id,
        one_line(&finding.problem)
    )
}

pub(super) fn leak(leak: &Leak) -> String {
    let line = leak.line.map_or(String::new(), |line| format!(":{line}"));
    format!("  {}{line}: {}\n", literal(&leak.path), leak.kind)
}

pub(super) fn rejection_in_brief(rejection: &Rejection) -> String {
    match rejection {
        Rejection::Lint(problems) => {
            format!("the design breaks {}", counted(problems.len(), "rule"))
        }
        Rejection::Lane(breaches) => {
            let paths = breaches.iter().map(|breach| &breach.path).collect::<Vec<_>>();
            format!("it may not change {}", super::some_of(&paths))
        }
        Rejection::MissingTests(paths) => format!("it did not write {}", listed(paths)),
        Rejection::NotRed(checks) => {
            let checks = listed(checks.iter().map(|check| &check.evidence.check));
            format!("{checks} did not behave as designed before the change")
        }
        Rejection::EmptyChange => "it changed nothing".to_owned(),
        Rejection::Checks(failed) => format!("{} failed", listed(failed.iter().map(|e| &e.check))),
        Rejection::Markers(files) => format!("conflict markers are left in {}", listed(files)),
        Rejection::Submission(_) => "what it says of its work does not hold up".to_owned(),
        Rejection::Hooks(_) => "the commit hooks refuse it".to_owned(),
        Rejection::Findings(findings) => {
            format!("the review found {}", listed(findings.iter().map(|finding| &finding.id)))
        }
    }
}

pub(super) fn rejection_in_full(rejection: &Rejection) -> String {
    match rejection {
        Rejection::Lint(problems) | Rejection::Submission(problems) => quoted(&problems.join("\n")),
        Rejection::Lane(breaches) => breaches
            .iter()
            .take(20)
            .map(|breach| {
                let kind = match breach.kind {
                    BreachKind::Undeclared => "is not among its files",
                    BreachKind::Test => "is a test",
                    BreachKind::DecidesChecks => "decides whether the checks pass",
                    BreachKind::UndoesPerson => "would lose your edit",
                    BreachKind::LinkLeavesRepository => "is a link that leaves the repository",
                    BreachKind::Unstorable => "cannot be committed as it is",
                };
                format!("  {} {kind}; the change was undone\n", literal(&breach.path))
            })
            .collect(),
        Rejection::MissingTests(_) | Rejection::Markers(_) | Rejection::EmptyChange => {
            String::new()
        }
        Rejection::NotRed(checks) => checks.iter().map(unsound).collect(),
        Rejection::Checks(failed) => failed.iter().map(evidence).collect(),
        Rejection::Hooks(refusal) => evidence(refusal),
        Rejection::Findings(findings) => findings.iter().map(finding).collect(),
    }
}
