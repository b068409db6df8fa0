//! What the tests show about a change. The land gate, `verify` and the report share this text.

use munjigi_protocol::{LandNotices, Shortfall, TestNames, TestProof, Weakening, WeakeningKind};
use munjigi_text::one_line;

use crate::checks::CheckNames;
use crate::{Messages, building, count, listed, literal, quoted, say};

/// How many tests are named before the rest are only counted.
const NAMED: usize = 5;

/// The results, and then each weakened test with its diff.
pub(crate) fn text(proof: &TestProof, checks: CheckNames, words: Messages) -> String {
    results(proof, checks, words) + &weakened(proof, checks, words)
}

/// A line for each kind of result.
pub(crate) fn results(proof: &TestProof, checks: CheckNames, words: Messages) -> String {
    let fixed = Some(&proof.fixed).filter(|tests| !tests.is_empty());
    let line =
        |tests, words: Messages| say!(words, "proof-fixed", tests = names(tests, words)) + "\n";
    words.each(fixed, line) + &other_results(proof, checks, words)
}

/// `results`, less the tests that failed before and pass now.
pub(crate) fn other_results(proof: &TestProof, checks: CheckNames, words: Messages) -> String {
    let mut lines = Vec::new();
    if proof.passing > 0 {
        lines.push(match proof.fixed.is_empty() {
            true => count!(words, "proof-all-passing", proof.passing),
            false => count!(words, "proof-passing", proof.passing),
        });
    }
    if !proof.old_failures.is_empty() {
        lines.push(say!(words, "proof-old-failures", tests = names(&proof.old_failures, words)));
    }
    if !proof.flaky.is_empty() {
        lines.push(say!(words, "proof-flaky", tests = names(&proof.flaky, words)));
    }
    if !proof.by_exit_code.is_empty() {
        lines.push(say!(words, "proof-exit-code", checks = checks.list(&proof.by_exit_code)));
    }
    if proof.is_unproved {
        lines.push(say!(words, "proof-unproved"));
        let why = proof.why_no_test.as_ref().map(|why| literal(one_line(why)));
        lines.extend(why.map(|why| say!(words, "proof-why", why)));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

pub(crate) fn weakened(proof: &TestProof, checks: CheckNames, words: Messages) -> String {
    let one = |it: &Weakening| weakening(it, checks, words) + "\n" + &quoted(&it.patch);
    proof.weakened.iter().map(one).collect()
}

/// `text`, and then what the reviewers and QA made of the change.
pub(crate) fn with_verdicts(notices: &LandNotices, words: Messages) -> String {
    words.each(&notices.proof, |it, words| text(it, CheckNames::Ids, words))
        + &building::grounds(&notices.grounds, words)
        + &words.each(&notices.qa, building::assurance)
}

pub(super) fn weakening(weakening: &Weakening, checks: CheckNames, words: Messages) -> String {
    let (check, tests) = (checks.name(&weakening.check), names(&weakening.tests, words));
    let what = match weakening.kind {
        WeakeningKind::Lost => say!(words, "proof-lost", check, tests),
        WeakeningKind::Outdated if weakening.tests.is_empty() => {
            say!(words, "proof-outdated-check", check)
        }
        WeakeningKind::Outdated => say!(words, "proof-outdated", check, tests),
    };
    let files = literal(words.some_of(&weakening.files));
    match (weakening.files.is_empty(), weakening.is_expected) {
        (true, _) => what,
        (false, false) => format!("{what} {}", say!(words, "proof-altered", files)),
        (false, true) => format!("{what} {}", say!(words, "proof-altered-as-named", files)),
    }
}

pub(crate) fn shortfall(shortfall: &Shortfall, words: Messages) -> String {
    match shortfall {
        Shortfall::Report { flaw } => words.name(flaw),
        Shortfall::NoTests => say!(words, "shortfall-no-tests"),
        Shortfall::Broken { tests } => say!(words, "shortfall-broken", tests = names(tests, words)),
        Shortfall::NotPassed { tests } => {
            say!(words, "shortfall-not-passed", tests = names(tests, words))
        }
        Shortfall::Altered { tests, files } => {
            let files = literal(words.some_of(files));
            say!(words, "shortfall-altered", tests = names(tests, words), files)
        }
    }
}

pub(super) fn names(tests: &TestNames, words: Messages) -> String {
    let first = literal(listed(tests.first.iter().take(NAMED).map(|name| one_line(name))));
    match tests.count.saturating_sub(NAMED.min(tests.first.len())) {
        0 => first,
        count => say!(words, "and-more", first, count),
    }
}
