//! Running checks and turning the results into evidence.

use munjigi_design::{Before, Check, Method};
use munjigi_model::config::Config;
use munjigi_model::{CheckId, Commit, Evidence, Expected, StepKey};
use serde::Serialize;

use crate::run::Run;
use crate::{CheckRun, Halt, Steps, excerpt};

/// A check that has a command.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Runnable {
    pub(crate) id: CheckId,
    pub(crate) command: String,
    pub(crate) fails_before: bool,
}

impl Runnable {
    pub(crate) fn of_design<'a>(checks: impl IntoIterator<Item = &'a Check>) -> Vec<Self> {
        let runnable = |check: &Check| match &check.method {
            Method::Run(command) => Some(Self {
                id: check.id.clone(),
                command: command.clone(),
                fails_before: check.before == Before::Fails,
            }),
            Method::Judge(_) => None,
        };
        checks.into_iter().filter_map(runnable).collect()
    }

    /// Their ids have a prefix that keeps them apart from the design's.
    pub(crate) fn of_project(config: &Config) -> Vec<Self> {
        let checks = config.checks.iter().map(|(name, check)| Self {
            id: CheckId::new(format!("project.{name}")),
            command: check.run.clone(),
            fails_before: false,
        });
        checks.collect()
    }

    pub(crate) async fn run(
        &self,
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        commit: &Commit,
        expected: Expected,
    ) -> Result<Evidence, Halt> {
        let check = CheckRun { check: &self.id, command: &self.command, commit, expected };
        let result = run.steps.check(key.join("check").join(&self.id), check).await?;
        let output = run.text(&result.output).await?;
        let excerpt = if result.exit.passed() { excerpt::of_success } else { excerpt::of_output };
        Ok(Evidence {
            check: self.id.clone(),
            command: self.command.clone(),
            tree: commit.tree.clone(),
            exit: result.exit,
            millis: result.millis,
            output: result.output,
            excerpt: excerpt(&output),
            gist: excerpt::gist(&output),
        })
    }
}

/// Runs checks that should pass. Checks with the same command share one run.
pub(crate) async fn run_all(
    run: &Run<'_, impl Steps>,
    key: &StepKey,
    checks: &[Runnable],
    commit: &Commit,
) -> Result<Vec<Evidence>, Halt> {
    let mut all: Vec<Evidence> = Vec::new();
    for check in checks {
        let evidence = match all.iter().find(|earlier| earlier.command == check.command) {
            Some(earlier) => Evidence { check: check.id.clone(), ..earlier.clone() },
            None => check.run(run, key, commit, Expected::Pass).await?,
        };
        all.push(evidence);
    }
    Ok(all)
}

pub(crate) fn failed(evidence: &[Evidence]) -> Vec<Evidence> {
    evidence.iter().filter(|evidence| !evidence.exit.passed()).cloned().collect()
}

/// Each check that only a reviewer can confirm, with what they must confirm.
pub(crate) fn judged<'a>(checks: impl IntoIterator<Item = &'a Check>) -> Vec<(CheckId, String)> {
    let judged = |check: &Check| match &check.method {
        Method::Judge(criterion) => Some((check.id.clone(), criterion.clone())),
        Method::Run(_) => None,
    };
    checks.into_iter().filter_map(judged).collect()
}
