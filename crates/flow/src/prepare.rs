//! What is settled before any agent is paid.

use munjigi_model::{Choice, Ending, Evidence, Job, Stage, StepKey, Topic};

use crate::checks::{self, Runnable};
use crate::run::Run;
use crate::{Halt, Steps, excerpt};

pub(crate) async fn open<'a, S: Steps>(steps: &'a S, job: &'a Job) -> Result<Run<'a, S>, Halt> {
    let mut run = Run::new(steps, job);
    let key = StepKey::new("prepare");
    if let Some(config) = &job.unconfirmed {
        run.ask(key.join("config"), Topic::Config(config.clone()), [Choice::Trust]).await?;
        steps.trust_config(key.join("trust"), &config.hash).await?;
    }
    let uncommitted = &job.uncommitted;
    let include = match uncommitted.include {
        _ if uncommitted.files.is_empty() => false,
        Some(include) => include,
        None => {
            let topic = Topic::Uncommitted { files: uncommitted.files.clone() };
            let answer =
                run.ask(key.join("uncommitted"), topic, [Choice::Include, Choice::Leave]).await?;
            answer.choice == Choice::Include
        }
    };
    if include {
        run.base = run.take_snapshot(key.join("snapshot"), job.base.clone()).await?.commit;
    }
    run.survey = steps.survey(key.join("survey"), &job.base).await?;
    Ok(run)
}

/// The run's ending, when the project's trees cannot be made ready to build.
pub(crate) async fn prove_setup(run: &Run<'_, impl Steps>) -> Result<Option<Ending>, Halt> {
    let Some(command) = run.job.config.project.setup.as_ref().filter(|_| run.job.task.builds())
    else {
        return Ok(None);
    };
    run.enter(Stage::Prepare).await?;
    let result = run.steps.setup(StepKey::new("prepare/setup"), command, &run.base).await?;
    if result.exit.passed() {
        return Ok(None);
    }
    let output = excerpt::gist(&run.text(&result.output).await?);
    Ok(Some(Ending::SetupFailed { command: command.clone(), output }))
}

/// The project's own checks that fail before anything is changed. Those for certain paths wait
/// until it is known what will change.
pub(crate) async fn baseline(run: &Run<'_, impl Steps>) -> Result<Vec<Evidence>, Halt> {
    let mut checks = Runnable::of_project(&run.job.config);
    checks.retain(|check| check.paths.is_empty());
    if checks.is_empty() || !run.job.task.builds() {
        return Ok(Vec::new());
    }
    run.enter(Stage::Baseline).await?;
    checks::failing_on_base(run, &StepKey::new("baseline"), &checks).await
}
