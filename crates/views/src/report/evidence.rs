//! Each requirement with its checks, as munjigi saw them before the change and after it.

use std::collections::BTreeSet;

use jiff::Timestamp;
use munjigi_app::{Summary, TimedStep, gist};
use munjigi_design::{Check, Design, Method};
use munjigi_protocol::step::CheckPurpose;
use munjigi_protocol::{Action, CheckId, CommandResult, Expected, LandGate, Outcome};
use serde_json::{Value, json};

/// What a run's log shows of its checks.
pub(super) struct CheckHistory<'a> {
    pub(super) summary: &'a Summary,
    pub(super) steps: &'a [TimedStep<'a>],
    pub(super) gates: &'a [&'a LandGate],
    pub(super) designed_at: Option<Timestamp>,
}

/// A last entry without an id holds the checks that name no requirement.
pub(super) fn by_requirement(design: &Design, history: &CheckHistory<'_>) -> Vec<Value> {
    let designed = |check: &Check| history.row(&check.id, &check.title, &check.method);
    let mut all = Vec::new();
    for requirement in &design.requirements {
        let (id, text) = (&requirement.id, &requirement.text);
        let checks = design.checks.iter().filter(|it| it.proves.contains(id)).map(designed);
        let text = format!("**{id}** {text}");
        all.push(json!({"id": id, "text": text, "checks": Vec::from_iter(checks)}));
    }
    let run = history.steps.iter().filter_map(|step| match step.action {
        Action::Check { check, command, .. } => Some((check, command)),
        _ => None,
    });
    let of_project = BTreeSet::from_iter(run.filter(|(id, _)| id.as_str().starts_with("project.")));
    let mut others =
        Vec::from_iter(design.checks.iter().filter(|it| it.proves.is_empty()).map(designed));
    for (id, command) in of_project {
        others.push(history.row(id, "", &Method::Run(command.clone())));
    }
    if !others.is_empty() {
        all.push(json!({"id": null, "checks": others}));
    }
    all
}

impl CheckHistory<'_> {
    /// A result `is_final` if the check ran on the very tree that the land gate showed.
    fn row(&self, id: &CheckId, title: &str, method: &Method) -> Value {
        let (Method::Run(how) | Method::Judge(how)) = method;
        // An amendment may give a check another command. Runs of the old one do not count.
        let runs = self.steps.iter().filter_map(|step| match (step.action, step.ended) {
            (
                Action::Check { check, command, expected, purpose, .. },
                Some((_, Outcome::RunCheck(result))),
            ) if check == id && command == how && *purpose != CheckPurpose::Trial => {
                let is_before = matches!(purpose, CheckPurpose::Before | CheckPurpose::Baseline)
                    || *expected == Expected::Fail;
                (is_before || Some(step.began) > self.designed_at).then_some((is_before, result))
            }
            _ => None,
        });
        let (before, after): (Vec<_>, Vec<_>) = runs.partition(|(is_before, _)| *is_before);
        let last = |runs: Vec<(bool, &CommandResult)>| {
            let (_, result) = runs.last()?;
            let output = gist(&self.summary.run.text_of(&result.output).unwrap_or_default());
            Some(json!({"passed": result.exit.passed(), "output": output, "is_final": false}))
        };
        let mut at_gates = self.gates.iter().flat_map(|gate| &gate.checks);
        let at_gate = at_gates.find(|it| it.check == *id && it.command == *how);
        let at_gate =
            at_gate.map(|it| json!({"passed": it.holds(), "output": it.gist, "is_final": true}));
        json!({
            "id": id,
            "title": title,
            "how": how,
            "is_judged": matches!(method, Method::Judge(_)),
            "is_waived": self.gates.iter().any(|gate| gate.waived.contains(id)),
            "before": last(before),
            "after": at_gate.or_else(|| last(after)),
        })
    }
}
