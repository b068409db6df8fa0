//! Running the recipe of an agent's claim.

use jiff::Timestamp;
use munjigi_protocol::step::{ReadClock, RunRecipe, VetCommand};
use munjigi_protocol::{Choice, Commit, Exit, Grade, StepKey, Topic};
use serde::Serialize;

use crate::Halt;
use crate::shared::answers::claim::Trial;
use crate::shared::answers::given;
use crate::shared::{Run, excerpt};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Outcome {
    Observed {
        holds: bool,
        exit: i32,
        output: String,
        /// More of the output, for an agent that has to judge it.
        #[serde(skip)]
        excerpt: String,
        at: Timestamp,
    },
    Deferred {
        hindrance: Hindrance,
        why: String,
    },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hindrance {
    NeedsBuild,
    NoConsent,
    CannotStart,
    TimedOut,
}

impl Outcome {
    pub(crate) fn grade(&self) -> Grade {
        match self {
            Self::Observed { holds: true, .. } => Grade::Verified,
            Self::Observed { .. } => Grade::Refuted,
            Self::Deferred { .. } => Grade::Deferred,
        }
    }
}

/// A recipe that cannot be run leaves its claim deferred, and neither verified nor refuted.
pub(crate) async fn try_out(
    run: &Run<'_>,
    key: &StepKey,
    commit: &Commit,
    statement: &str,
    trial: &Trial,
) -> Result<Outcome, Halt> {
    let objection =
        run.step(key.join("vet"), VetCommand { command: trial.recipe.to_owned() }).await?;
    let cautions: Vec<_> = given(&trial.caution).into_iter().chain(objection.as_deref()).collect();
    if !cautions.is_empty() {
        let (claim, recipe, why) =
            (statement.to_owned(), trial.recipe.clone(), cautions.join("\n"));
        let topic = Topic::Consent { claim, recipe, why: why.clone() };
        if run.ask(key.join("consent"), topic).await?.choice != Choice::Allow {
            return Ok(Outcome::Deferred { hindrance: Hindrance::NoConsent, why });
        }
    }
    let recipe = RunRecipe {
        command: trial.recipe.clone(),
        commit: commit.clone(),
        has_consent: !cautions.is_empty(),
    };
    let result = run.step(key.join("recipe"), recipe).await?;
    let whole = run.text(&result.output)?;
    let output = excerpt::gist(&whole);
    let is_there = given(&trial.output).map(|expected| whole.contains(expected));
    Ok(match result.exit {
        Exit::TimedOut => Outcome::Deferred { hindrance: Hindrance::TimedOut, why: output },
        Exit::Code(exit)
            if !matches!(exit, 126 | 127) || !trial.succeeds && is_there == Some(true) =>
        {
            let holds = (exit == 0) == trial.succeeds && is_there != Some(false);
            let at = run.step(key.join("time"), ReadClock).await?;
            Outcome::Observed { holds, exit, output, excerpt: excerpt::of_output(&whole), at }
        }
        Exit::Code(_) | Exit::SetupFailed => {
            Outcome::Deferred { hindrance: Hindrance::CannotStart, why: output }
        }
    })
}
