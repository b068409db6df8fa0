//! What is settled before any agent is paid.

use munjigi_model::{Choice, Ending, Evidence, Job, Stage, StepKey, Task, Topic};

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
    run.survey = steps.survey(key.join("survey"), &job.base).await?;
    Ok(run)
}

/// The run's ending, when the project's trees cannot be made ready to build.
pub(crate) async fn prove_setup(run: &Run<'_, impl Steps>) -> Result<Option<Ending>, Halt> {
    let Some(command) = run.job.config.project.setup.as_ref().filter(|_| builds(run.job)) else {
        return Ok(None);
    };
    run.enter(Stage::Prepare).await?;
    let result = run.steps.setup(StepKey::new("prepare/setup"), command, &run.job.base).await?;
    if result.exit.passed() {
        return Ok(None);
    }
    let output = excerpt::gist(&run.text(&result.output).await?);
    Ok(Some(Ending::SetupFailed { command: command.clone(), output }))
}

/// The project's own checks that fail before anything is changed.
pub(crate) async fn baseline(run: &Run<'_, impl Steps>) -> Result<Vec<Evidence>, Halt> {
    let checks = Runnable::of_project(&run.job.config);
    if checks.is_empty() || !builds(run.job) {
        return Ok(Vec::new());
    }
    run.enter(Stage::Baseline).await?;
    let key = StepKey::new("baseline");
    let evidence = checks::run_all(run, &key, &checks, &run.job.base).await?;
    Ok(checks::failed(&evidence))
}

fn builds(job: &Job) -> bool {
    !matches!(job.task, Task::Design { .. })
}
