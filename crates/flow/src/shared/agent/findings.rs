//! A fresh reviewer's judgement, and what became of earlier findings.

use std::cell::Cell;
use std::collections::BTreeMap;

use munjigi_protocol::{
    Commit, Finding, Lens, Note, Reason, RepoPath, ReproductionOutcome, Review, Role, StepKey,
};

use crate::Halt;
use crate::shared::Run;
use crate::shared::agent::sources::dangling;
use crate::shared::answers::claim::Citation;
use crate::shared::answers::review::{Judgement, RaisedFinding};
use crate::shared::answers::{Unfounded, given, has_text};

/// The findings on one design or slice, across its reviews.
#[derive(Default)]
pub(crate) struct Findings {
    /// The findings of the latest review through each lens.
    pub(crate) open: Vec<Finding>,
    /// The findings that the builder disputed with success. They cannot be raised again.
    pub(crate) dismissed: Vec<Finding>,
    /// The grounds of the latest review through each lens.
    pub(crate) grounds: BTreeMap<Option<Lens>, String>,
    /// Blocking findings whose shell lines have failed. A resolved one stays, since the fault may
    /// come back in a later round.
    reproduced: Vec<Finding>,
    /// The ids of the findings whose shell lines failed in the latest round, which therefore had no
    /// review.
    still_failing: Vec<String>,
}

impl Findings {
    pub(crate) fn review(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        role: Role,
        lens: Option<Lens>,
        judgement: Judgement,
    ) -> Result<Review, Halt> {
        let review = self.record(judgement, lens, || run.new_finding_id());
        let key = lens.map_or(key.join("reviewed"), |lens| key.join("reviewed").join(lens));
        run.note(key, Note::Reviewed { role, review: review.clone(), lens })?;
        Ok(review)
    }

    pub(crate) fn through(&self, lens: Option<Lens>) -> Vec<&Finding> {
        self.open.iter().filter(|finding| finding.lens == lens).collect()
    }

    pub(crate) fn blocking(&self) -> Vec<Finding> {
        self.open.iter().filter(|finding| finding.severity.blocks()).cloned().collect()
    }

    pub(crate) fn dismiss(&mut self, id: &str) {
        self.dismissed.extend(self.open.extract_if(.., |finding| finding.id == id));
        self.reproduced.retain(|finding| finding.id != id);
    }

    pub(crate) fn is_dismissed(&self, remark: &RaisedFinding) -> bool {
        self.dismissed.iter().any(|old| is_same(remark, old))
    }

    pub(crate) fn reproduced(&self) -> &[Finding] {
        &self.reproduced
    }

    /// Takes in the new outcome of each finding's shell line. Gives the findings whose lines still
    /// fail, which are open again.
    pub(crate) fn take_in_reruns(&mut self, rerun: Vec<Finding>) -> Vec<Finding> {
        let mut failing = Vec::new();
        for finding in rerun {
            if is_reproduced(&finding) {
                self.open.retain(|open| open.id != finding.id);
                failing.push(Finding { remaining: true, ..finding });
            } else if let Some(open) = self.open.iter_mut().find(|open| open.id == finding.id) {
                open.reproduction = finding.reproduction;
            }
        }
        self.open.extend(failing.clone());
        self.still_failing = failing.iter().map(|finding| finding.id.clone()).collect();
        failing
    }

    /// Whether the latest round ended at a failing line, before any reviewer saw its tree.
    pub(crate) fn holds_back_review(&self) -> bool {
        !self.still_failing.is_empty()
    }

    pub(crate) fn dismiss_still_failing(&mut self) {
        for id in std::mem::take(&mut self.still_failing) {
            self.dismiss(&id);
        }
    }

    fn record(
        &mut self,
        judgement: Judgement,
        lens: Option<Lens>,
        mut new_id: impl FnMut() -> String,
    ) -> Review {
        let mut earlier: Vec<_> =
            self.open.extract_if(.., |finding| finding.lens == lens).collect();
        let mut findings = Vec::new();
        for remark in judgement.findings {
            if self.is_dismissed(&remark) {
                continue;
            }
            let same = |old: &Finding| is_same(&remark, old);
            let repeated = earlier.iter().position(same).map(|index| earlier.remove(index).id);
            findings.push(Finding {
                remaining: repeated.is_some(),
                id: repeated.unwrap_or_else(&mut new_id),
                severity: remark.severity,
                file: remark.file,
                line: remark.line,
                problem: remark.problem,
                fix: remark.fix,
                lens,
                reproduction: remark.reproduction,
            });
        }
        for finding in findings.iter().filter(|it| it.severity.blocks() && is_reproduced(it)) {
            self.reproduced.retain(|old| old.id != finding.id);
            self.reproduced.push(finding.clone());
        }
        self.grounds.insert(lens, judgement.grounds.clone());
        self.open.extend(findings.clone());
        let resolved = earlier.into_iter().map(|finding| finding.id).collect();
        Review { grounds: judgement.grounds, findings, resolved }
    }
}

fn is_same(remark: &RaisedFinding, old: &Finding) -> bool {
    remark.repeats.as_ref() == Some(&old.id) || remark.problem == old.problem
}

fn is_reproduced(finding: &Finding) -> bool {
    finding.reproduction.as_ref().is_some_and(|it| it.outcome == ReproductionOutcome::Fails)
}

/// What a team asks of one reviewer's blocking findings.
#[derive(Default)]
pub(crate) struct Admission {
    has_asked_for_symbols: Cell<bool>,
}

impl Admission {
    /// A direction without a symbol goes back only once, since the fault may be real all the same.
    pub(crate) async fn refusals(
        &self,
        run: &Run<'_>,
        key: &StepKey,
        judgement: &Judgement,
        trees: [&Commit; 2],
    ) -> Result<Vec<Reason>, Halt> {
        let mut refusals = inadmissible(run, key, judgement, trees).await?;
        let is_vague = |it: &&RaisedFinding| {
            it.severity.blocks() && has_text(&it.fix) && !names_symbol(&it.fix)
        };
        let vague = Vec::from_iter(judgement.findings.iter().filter(is_vague));
        if !vague.is_empty() && !self.has_asked_for_symbols.replace(true) {
            refusals.extend(vague.iter().map(|it| refusal(it, Unfounded::NoSymbol.into())));
        }
        Ok(refusals)
    }
}

/// Whether the text has something in backticks, or a word that only code would have.
fn names_symbol(text: &str) -> bool {
    let is_code = |three: &[u8]| match *three {
        [a, b'_', c] | [a, b':', c @ b':'] | [a, b'(', c @ b')'] => {
            a.is_ascii_alphanumeric() && c != b' '
        }
        [a, b'.', c] => a.is_ascii_alphanumeric() && c.is_ascii_alphabetic(),
        [a, b, _] => a.is_ascii_lowercase() && b.is_ascii_uppercase(),
        _ => false,
    };
    let plain = text.replace("e.g.", "").replace("i.e.", "");
    text.split('`').nth(2).is_some() || plain.as_bytes().windows(3).any(is_code)
}

fn refusal(remark: &RaisedFinding, why: Reason) -> Reason {
    Unfounded::FindingRefused { finding: remark.problem.clone(), why }.into()
}

/// Refuses each blocking finding that names no real line or gives no direction. It may cite a line
/// that the change deleted.
pub(crate) async fn inadmissible(
    run: &Run<'_>,
    key: &StepKey,
    judgement: &Judgement,
    [base, head]: [&Commit; 2],
) -> Result<Vec<Reason>, Halt> {
    let (mut refusals, mut cited, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for remark in judgement.findings.iter().filter(|remark| remark.severity.blocks()) {
        match given(&remark.file).and_then(|file| RepoPath::parse(file).ok()).zip(remark.line) {
            None => refusals.push(refusal(remark, Unfounded::NoLocation.into())),
            Some(_) if !has_text(&remark.fix) => {
                refusals.push(refusal(remark, Unfounded::NoDirection.into()))
            }
            Some((path, line)) => {
                cited.push(remark);
                places.push(Citation { path, line: Some(line as usize) });
            }
        }
    }
    let now = dangling(run, key, head, &places).await?;
    if now.iter().any(Option::is_some) {
        let before = dangling(run, &key.join("before"), base, &places).await?;
        let flaws = now.into_iter().zip(before).map(|(now, before)| before.and(now));
        refusals
            .extend(cited.into_iter().zip(flaws).filter_map(|(it, flaw)| Some(refusal(it, flaw?))));
    }
    Ok(refusals)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn judgement(findings: &[(&str, Value)]) -> Judgement {
        let findings = findings.iter().map(|(problem, repeats)| {
            json!({"severity": "major", "problem": problem, "fix": "-", "repeats": repeats})
        });
        let findings: Vec<_> = findings.collect();
        serde_json::from_value(json!({"verdict": "fail", "grounds": "-", "findings": findings}))
            .unwrap()
    }

    #[test]
    fn a_symbol_is_told_from_ordinary_words() {
        for named in
            ["Bound `n`.", "Guard parse_date.", "Have toList copy.", "Call trim().", "In a.sh."]
        {
            assert!(names_symbol(named), "{named}");
        }
        for vague in ["Clean this up.", "Refactor it, e.g. by splitting.", "정리하세요."] {
            assert!(!names_symbol(vague), "{vague}");
        }
    }

    #[test]
    fn each_finding_is_resolved_remaining_or_new() {
        let (mut findings, mut numbers) = (Findings::default(), 1..);
        let mut id = || format!("F{}", numbers.next().unwrap());
        let first = judgement(&[("overflow", Value::Null), ("no docs", Value::Null)]);
        findings.record(first, None, &mut id);
        let second = findings.record(
            judgement(&[("still none", json!("F2")), ("slow", json!("F9"))]),
            None,
            id,
        );
        let marks: Vec<_> = second.findings.iter().map(|f| (f.id.as_str(), f.remaining)).collect();
        assert_eq!(marks, [("F2", true), ("F3", false)]);
        assert_eq!(second.resolved, ["F1"]);
    }
}
