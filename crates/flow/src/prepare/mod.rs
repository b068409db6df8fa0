//! What is settled before any agent is paid.

use munjigi_facets::Library;
use munjigi_protocol::step::{SetUp, TakeSurvey, TrustConfig};
use munjigi_protocol::{Choice, Dropped, Ending, Note, Stage, StepKey, Topic};

use crate::Halt;
use crate::shared::{Run, excerpt};

/// Makes a repository ready to work in. Gives the run's ending if its set-up command fails.
pub(crate) async fn prepare(run: &mut Run<'_>, key: &StepKey) -> Result<Option<Ending>, Halt> {
    let job = run.job;
    if let Some(config) = &job.unconfirmed {
        let mut asked = key.join("config");
        let mut is_trusted = run.saved.borrow().trusted.contains(&config.hash);
        while !is_trusted {
            let answer = run.ask(asked.clone(), Topic::Config(config.clone())).await?;
            (is_trusted, asked) = (answer.choice == Choice::Trust, asked.join("again"));
        }
        run.step(key.join("trust"), TrustConfig { config: config.hash.clone() }).await?;
    }
    let uncommitted = &job.uncommitted;
    let include = match uncommitted.include.or(run.saved.get_mut().includes_uncommitted) {
        _ if uncommitted.files.is_empty() => false,
        Some(include) => include,
        None => {
            let topic = Topic::Uncommitted { files: uncommitted.files.clone() };
            let answer = run.ask(key.join("uncommitted"), topic).await?;
            answer.choice == Choice::Include
        }
    };
    if include {
        run.base = run.take_snapshot(key.join("snapshot"), run.base.clone()).await?.commit;
    }
    run.survey = run.step(key.join("survey"), TakeSurvey { base: job.base.clone() }).await?;
    run.facets = Library::new(std::mem::take(&mut run.survey.facets), &job.config.facets.off);
    prove_setup(run, key).await
}

async fn prove_setup(run: &Run<'_>, key: &StepKey) -> Result<Option<Ending>, Halt> {
    let Some(command) = run.job.config.project.setup.as_ref().filter(|_| run.job.task.builds())
    else {
        return Ok(None);
    };
    run.enter(Stage::Prepare)?;
    let result = run.step(key.join("setup"), SetUp { commit: run.base.clone() }).await?;
    if result.exit.passed() {
        return Ok(None);
    }
    let (command, cause) = (command.clone(), result.obstacle.map(|obstacle| obstacle.cause));
    if run.job.found.setup {
        let dropped = Dropped { check: None, command, cause };
        return run.note(key.join("dropped"), Note::Dropped(dropped)).map(|()| None);
    }
    let output = excerpt::gist(&run.text(&result.output)?);
    Ok(Some(Ending::SetupFailed { command, output, cause }))
}
