//! A fresh reviewer's judgement, and what became of earlier findings.

use munjigi_model::{Finding, Note, Review, Role, StepKey};

use crate::answers::review::Judgement;
use crate::run::Run;
use crate::{Halt, Steps};

/// The findings on one design or slice, across its reviews.
#[derive(Default)]
pub(crate) struct Findings {
    /// Those of the latest review.
    pub(crate) open: Vec<Finding>,
    issued: u32,
}

impl Findings {
    pub(crate) async fn review(
        &mut self,
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        role: Role,
        judgement: Judgement,
    ) -> Result<Review, Halt> {
        let review = self.record(judgement);
        let note = Note::Reviewed { role, review: review.clone() };
        run.steps.note(key.join("reviewed"), note).await?;
        Ok(review)
    }

    fn record(&mut self, judgement: Judgement) -> Review {
        let mut earlier = std::mem::take(&mut self.open);
        for remark in judgement.findings {
            let same = |old: &Finding| {
                remark.repeats.as_ref() == Some(&old.id) || remark.problem == old.problem
            };
            let repeated = earlier.iter().position(same).map(|index| earlier.remove(index).id);
            self.open.push(Finding {
                remaining: repeated.is_some(),
                id: repeated.unwrap_or_else(|| {
                    self.issued += 1;
                    format!("F{}", self.issued)
                }),
                severity: remark.severity,
                file: remark.file,
                line: remark.line,
                problem: remark.problem,
                fix: remark.fix,
            });
        }
        let resolved = earlier.into_iter().map(|finding| finding.id).collect();
        Review { grounds: judgement.grounds, findings: self.open.clone(), resolved }
    }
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
    fn each_finding_is_resolved_remaining_or_new() {
        let mut findings = Findings::default();
        findings.record(judgement(&[("overflow", Value::Null), ("no docs", Value::Null)]));
        let second =
            findings.record(judgement(&[("still none", json!("F2")), ("slow", json!("F9"))]));
        let marks: Vec<_> = second.findings.iter().map(|f| (f.id.as_str(), f.remaining)).collect();
        assert_eq!(marks, [("F2", true), ("F3", false)]);
        assert_eq!(second.resolved, ["F1"]);
    }
}
