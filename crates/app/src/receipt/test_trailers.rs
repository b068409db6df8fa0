//! The lines of a receipt that say what the tests showed. Each value is JSON on one line.

use munjigi_policy::inert_json;
use munjigi_protocol::{TestNames, TestProof, Weakening};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::trailers::values;

/// The most tests or files that one trailer names, so that a receipt stays compact.
const NAMED: usize = 10;

pub(super) fn render(proof: &TestProof) -> Vec<String> {
    let mut lines = vec![format!("Tests-Passing: {}", proof.passing)];
    let lists =
        [("Fixed", &proof.fixed), ("Still-Failing", &proof.old_failures), ("Flaky", &proof.flaky)];
    for (key, tests) in lists.into_iter().filter(|(_, tests)| !tests.is_empty()) {
        lines.push(format!("Tests-{key}: {} {}", tests.count, quoted(&few(tests).first)));
    }
    if !proof.by_exit_code.is_empty() {
        lines.push(format!("Exit-Code-Only: {}", quoted(&proof.by_exit_code)));
    }
    for weakening in &proof.weakened {
        let mut brief = Weakening { tests: few(&weakening.tests), ..weakening.clone() };
        brief.files.truncate(NAMED);
        brief.patch.clear();
        lines.push(format!("Weakened: {}", quoted(&brief)));
    }
    if proof.is_unproved {
        lines.push(format!("Unproved: {}", quoted(&proof.why_no_test.as_deref().unwrap_or(""))));
    }
    lines
}

/// `None` for a receipt that has no such lines.
pub(super) fn read(lines: &[&str]) -> Option<TestProof> {
    let all = |key| values(lines, key);
    let names = |key| {
        let (count, first) = all(key).next()?.split_once(' ')?;
        Some(TestNames { count: count.parse().ok()?, first: unquoted(first)? })
    };
    let why_no_test = all("Unproved").next().and_then(unquoted::<String>);
    Some(TestProof {
        passing: all("Tests-Passing").next()?.parse().ok()?,
        fixed: names("Tests-Fixed").unwrap_or_default(),
        old_failures: names("Tests-Still-Failing").unwrap_or_default(),
        flaky: names("Tests-Flaky").unwrap_or_default(),
        weakened: all("Weakened").filter_map(unquoted).collect(),
        is_unproved: why_no_test.is_some(),
        why_no_test: why_no_test.filter(|why| !why.is_empty()),
        by_exit_code: all("Exit-Code-Only").next().and_then(unquoted).unwrap_or_default(),
    })
}

fn few(tests: &TestNames) -> TestNames {
    TestNames { count: tests.count, first: tests.first.iter().take(NAMED).cloned().collect() }
}

/// A test's name or an agent's words must not close an issue, as `fixes #12` would on GitHub, nor skip CI.
pub(super) fn quoted(value: &impl Serialize) -> String {
    inert_json(&serde_json::json!(value).to_string().replace('#', "\\u0023"))
}

fn unquoted<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}
