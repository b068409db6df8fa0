//! Comparing two runs of a check, test by test.

use std::collections::HashMap;
use std::sync::LazyLock;

use munjigi_protocol::TestOutcome::{self, Failed, Passed, Skipped};
use munjigi_protocol::TestResults;
use regex::bytes::{Regex, RegexBuilder};

/// How the tests of two runs differ. Each list is sorted, and a test that is in both runs has its
/// name from the later one.
#[derive(Debug, Default, PartialEq)]
pub struct Comparison {
    /// Failed before, and passes now.
    pub fixed: Vec<String>,
    /// How many passed both times.
    pub still_passing: usize,
    /// Fails now, and passed, was skipped or was absent before.
    pub broken: Vec<String>,
    /// Passed before, and is absent or skipped now.
    pub lost: Vec<String>,
    pub still_failing: Vec<String>,
    /// Failed before, and is absent or skipped now.
    pub unresolved: Vec<String>,
    /// Passes now, and was absent or skipped before.
    pub added: Vec<String>,
}

/// The volatile parts of a name, which change from run to run, each with an example. A short number is not
/// among them, since `adds[2-3]` and `adds[2-4]` are different tests.
const VOLATILE_PARTS: [(&str, &str); 9] = [
    (r#"(?:\$TMPDIR|/tmp|/var/folders)/[^\s\]\)'",]*"#, "$TMPDIR/pytest-3/a0"),
    (r"\b0x[0-9a-f]{6,}", "0x7f3a5c0012d0"),
    (r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", "123e4567-e89b-12d3-a456-426614174000"),
    (r"\d{4}-\d\d-\d\d(?:[T _]\d\d:\d\d(?::\d\d)?(?:[.,]\d+)?)?", "2031-05-06T07:08:09.123"),
    (r"\d\d:\d\d:\d\d(?:[.,]\d+)?", "07:08:09"),
    (r"(?:localhost|127\.0\.0\.1|\[::1\]):\d{4,5}", "127.0.0.1:41873"),
    (r"\b\d+(?:\.\d+)? ?(?:ns|us|\xC2\xB5s|ms|s)\b", "12.5ms"),
    (r"@[0-9a-f]{6,8}\b", "@1b6d3586"),
    (r"(?:\d+\.)?[0-9a-f]{8,}(?:\.\d+)?", "1925000000.25"),
];

static VOLATILE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = VOLATILE_PARTS.map(|(pattern, _)| pattern).join("|");
    let pattern = RegexBuilder::new(&pattern).unicode(false).case_insensitive(true).build();
    pattern.expect("a test compiles the pattern")
});

type Test<'a> = (&'a str, TestOutcome);

pub fn compare(before: &TestResults, after: &TestResults) -> Comparison {
    let mut comparison = Comparison::default();
    let mut alike = HashMap::<Vec<u8>, (Vec<Test<'_>>, Vec<Test<'_>>)>::new();
    let stable_part = |name: &str| VOLATILE.replace_all(name.as_bytes(), b"\0").into_owned();
    for (name, &old) in &before.tests {
        match after.tests.get(name) {
            Some(&new) => comparison.add(name, old, new),
            None => alike.entry(stable_part(name)).or_default().0.push((name, old)),
        }
    }
    for (name, &new) in after.tests.iter().filter(|(name, _)| !before.tests.contains_key(*name)) {
        alike.entry(stable_part(name)).or_default().1.push((name, new));
    }
    for (old, new) in alike.into_values() {
        comparison.match_by_count(old, new);
    }
    let Comparison { fixed, broken, lost, still_failing, unresolved, added, .. } = &mut comparison;
    for names in [fixed, broken, lost, still_failing, unresolved, added] {
        names.sort();
    }
    comparison
}

impl Comparison {
    /// Files one test under its change of outcome. An absent test counts as a skipped one.
    fn add(&mut self, name: &str, before: TestOutcome, after: TestOutcome) {
        let names = match (before, after) {
            (Passed, Passed) => return self.still_passing += 1,
            (Skipped, Skipped) => return,
            (Failed, Passed) => &mut self.fixed,
            (Passed | Skipped, Failed) => &mut self.broken,
            (Passed, Skipped) => &mut self.lost,
            (Failed, Failed) => &mut self.still_failing,
            (Failed, Skipped) => &mut self.unresolved,
            (Skipped, Passed) => &mut self.added,
        };
        names.push(name.to_owned());
    }

    /// Pairs up tests whose names differ only in their volatile parts. Those with the same outcome
    /// are paired first, so that only a change in the counts shows.
    fn match_by_count(&mut self, mut old: Vec<Test<'_>>, mut new: Vec<Test<'_>>) {
        let pairs = [(Passed, Passed), (Failed, Failed), (Failed, Passed), (Passed, Failed)];
        for (before, after) in pairs {
            let count = |tests: &[Test<'_>], of| tests.iter().filter(|it| it.1 == of).count();
            let paired = count(&old, before).min(count(&new, after));
            old.extract_if(.., |it| it.1 == before).take(paired).for_each(drop);
            for (name, _) in new.extract_if(.., |it| it.1 == after).take(paired) {
                self.add(name, before, after);
            }
        }
        old.into_iter().for_each(|(name, before)| self.add(name, before, Skipped));
        new.into_iter().for_each(|(name, after)| self.add(name, Skipped, after));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_volatile_part_matches_all_of_its_example() {
        for (_, example) in VOLATILE_PARTS {
            let name = format!("reads[{example}]");
            assert_eq!(&*VOLATILE.replace_all(name.as_bytes(), b"*"), b"reads[*]", "{example}");
        }
    }
}
