//! Each requirement with its checks, as munjigi saw them before the change and after it.

use std::collections::BTreeSet;

use jiff::Timestamp;
use munjigi_app::{Summary, TimedStep, gist};
use munjigi_design::{Check, Design, Method};
use munjigi_protocol::step::CheckPurpose;
use munjigi_protocol::{Action, CheckId, CommandResult, Expected, LandGate, Outcome};
use serde::Serialize;

use super::markdown::to_html;

#[derive(Serialize)]
pub(super) struct Requirement<'a> {
    /// `None` for the checks that name no requirement.
    id: Option<&'a str>,
    /// The requirement's text, as HTML.
    text: String,
    checks: Vec<CheckRow<'a>>,
}

#[derive(Serialize)]
struct CheckRow<'a> {
    id: &'a CheckId,
    title: &'a str,
    /// The check's command, or what the reviewer was to confirm.
    how: &'a str,
    is_judged: bool,
    is_waived: bool,
    before: Option<CheckResult>,
    after: Option<CheckResult>,
}

#[derive(Serialize)]
struct CheckResult {
    passed: bool,
    output: String,
    /// Whether it ran on the very tree that the land gate showed.
    is_final: bool,
}

/// What a run's log shows of its checks.
pub(super) struct CheckHistory<'a> {
    pub(super) summary: &'a Summary,
    pub(super) steps: &'a [TimedStep<'a>],
    pub(super) gates: &'a [&'a LandGate],
    pub(super) designed_at: Option<Timestamp>,
}

pub(super) fn by_requirement<'a>(
    design: &'a Design,
    history: &CheckHistory<'a>,
) -> Vec<Requirement<'a>> {
    let designed = |check: &'a Check| {
        let (Method::Run(how) | Method::Judge(how)) = &check.method;
        let is_judged = matches!(check.method, Method::Judge(_));
        CheckRow { title: &check.title, is_judged, ..history.of(&check.id, how) }
    };
    let mut all = Vec::new();
    for requirement in &design.requirements {
        let (id, text) = (&requirement.id, &requirement.text);
        let checks = design.checks.iter().filter(|it| it.proves.contains(id)).map(designed);
        let text = to_html(&format!("**{id}** {text}"));
        all.push(Requirement { id: Some(id.as_str()), text, checks: checks.collect() });
    }
    let run = history.steps.iter().filter_map(|step| match step.action {
        Action::Check { check, command, .. } => Some((check, command)),
        _ => None,
    });
    let of_project = BTreeSet::from_iter(run.filter(|(id, _)| id.as_str().starts_with("project.")));
    let mut others =
        Vec::from_iter(design.checks.iter().filter(|it| it.proves.is_empty()).map(designed));
    others.extend(of_project.into_iter().map(|(id, command)| history.of(id, command)));
    if !others.is_empty() {
        all.push(Requirement { id: None, text: String::new(), checks: others });
    }
    all
}

impl<'a> CheckHistory<'a> {
    fn of(&self, id: &'a CheckId, how: &'a str) -> CheckRow<'a> {
        // An amendment may give a check another command. Runs of the old one do not count.
        let runs = self.steps.iter().filter_map(|step| match (step.action, step.ended) {
            (
                Action::Check { check, command, expected, purpose, .. },
                Some((_, Outcome::RunCheck(result))),
            ) if check == id && command == how && *purpose != CheckPurpose::Trial => {
                let is_before = *purpose == CheckPurpose::Before || *expected == Expected::Fail;
                (is_before || Some(step.began) > self.designed_at).then_some((is_before, result))
            }
            _ => None,
        });
        let (before, after): (Vec<_>, Vec<_>) = runs.partition(|(is_before, _)| *is_before);
        let last = |runs: Vec<(bool, &CommandResult)>| {
            let (_, result) = runs.last()?;
            let output = gist(&self.summary.run.text_of(&result.output).unwrap_or_default());
            Some(CheckResult { passed: result.exit.passed(), output, is_final: false })
        };
        let mut at_gates = self.gates.iter().flat_map(|gate| &gate.checks);
        let at_gate = at_gates.find(|it| it.check == *id && it.command == how);
        let at_gate = at_gate.map(|it| CheckResult {
            passed: it.holds(),
            output: it.gist.clone(),
            is_final: true,
        });
        CheckRow {
            id,
            title: "",
            how,
            is_judged: false,
            is_waived: self.gates.iter().any(|gate| gate.waived.contains(id)),
            before: last(before),
            after: at_gate.or_else(|| last(after)),
        }
    }
}
