//! The repository's commit hooks. They run before the review, so what they change is checked and
//! read.

use munjigi_policy::{decides_checks, names_file};
use munjigi_protocol::step::RunHooks;
use munjigi_protocol::{CheckId, Choice, Commit, Evidence, Hooked, StepKey};

use super::SliceBuild;
use crate::Halt;
use crate::land::message;
use crate::shared::Run;
use crate::shared::checks::{self, obstacles};

/// What the hooks have done to one slice.
#[derive(Default)]
pub(crate) struct Hooks {
    /// Whether the person chose to skip the hooks after they kept failing.
    pub(crate) skipped: bool,
    /// The commit message as the hooks left it.
    pub(crate) message: Option<String>,
    pub(crate) changed: Vec<String>,
}

pub(crate) fn are_on(run: &Run<'_>) -> bool {
    run.job.config.project.hooks && !run.survey.hooks.is_empty()
}

/// Runs the hooks. Gives the commit and message as they left them, or the evidence of their
/// refusal.
pub(crate) async fn try_commit(
    run: &Run<'_>,
    key: &StepKey,
    commit: RunHooks,
) -> Result<Result<(Commit, String), Evidence>, Halt> {
    let head = commit.head.clone();
    let Hooked { result, commit, message } = run.step(key.join("hooks"), commit).await?;
    if result.exit.passed() {
        return Ok(Ok((commit, message)));
    }
    let (id, names) = (CheckId::new("hooks"), run.survey.hooks.join(", "));
    Ok(Err(checks::evidence(run, &id, &names, &head, result)?))
}

impl SliceBuild<'_> {
    /// Runs the hooks on the slice and takes in their changes. Gives the evidence of a refusal.
    pub(super) async fn run_hooks(&mut self, key: &StepKey) -> Result<Option<Evidence>, Halt> {
        let Self { run, plan, work } = self;
        work.hooks.message = None;
        if !are_on(run) || work.hooks.skipped || work.head.tree == work.base.tree {
            return Ok(None);
        }
        let ([base, head], message) = (work.trees(), message::of_slice(plan, work));
        let commit = RunHooks { base, head, message, branch: work.branch.clone() };
        let mut attempt = key.clone();
        let (hooked, message) = loop {
            let refusal = match try_commit(run, &attempt, commit.clone()).await? {
                Ok(accepted) => break accepted,
                Err(refusal) => refusal,
            };
            match obstacles::ask(run, &attempt, &refusal, true).await? {
                Some(Choice::Retry) => attempt = attempt.join("retry"),
                Some(Choice::Skip) => {
                    work.hooks.skipped = true;
                    return Ok(None);
                }
                _ => return Ok(Some(refusal)),
            }
        };
        work.hooks.message = Some(message);
        if hooked.tree == work.head.tree {
            return Ok(None);
        }
        // A hook may run the builder's code, so it may not change a file that decides a check.
        let before = self.diff(key.join("before-hooks")).await?;
        let diff = self.run.diff(key.join("by-hooks"), &self.work.head, &hooked).await?;
        let commands = self.plan.commands();
        let is_harmless = |path: &&str| {
            let is_named = commands.iter().any(|command| names_file(command, path));
            before.paths().any(|own| own == *path)
                || !(is_named || decides_checks(path, true, &commands))
        };
        let paths: Vec<_> = diff.paths().filter(is_harmless).map(String::from).collect();
        self.work.hooks.changed.extend_from_slice(&paths);
        let overlay = self.work.builder.overlay(&self.work.head, &hooked, paths);
        self.work.head = self.run.step(key.join("take-hooks"), overlay).await?;
        Ok(None)
    }
}
