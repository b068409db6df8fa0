//! Claims are run, not asserted. Only this file grades one.

use jiff::Timestamp;
use munjigi_design::Design;
use munjigi_model::{Choice, Exit, Grade, StepKey, TeamNote, Topic};
use serde::Serialize;

use crate::answers::claim::{Claim, Trial};
use crate::answers::given;
use crate::run::Run;
use crate::{Halt, Recipe, Steps, excerpt};

#[derive(Default, Serialize)]
pub(super) struct Ledger {
    pub(super) entries: Vec<Entry>,
    /// The highest numbers in use, of `V` and of `R`.
    #[serde(skip)]
    issued: [u32; 2],
}

#[derive(Serialize)]
pub(super) struct Entry {
    pub(super) id: String,
    pub(super) claim: Claim,
    pub(super) outcome: Outcome,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Outcome {
    Observed { holds: bool, exit: i32, output: String, at: Timestamp },
    Deferred { hindrance: Hindrance, why: String },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Hindrance {
    NeedsBuild,
    NoConsent,
    CannotStart,
    TimedOut,
}

impl Outcome {
    pub(super) fn grade(&self) -> Grade {
        match self {
            Self::Observed { holds: true, .. } => Grade::Verified,
            Self::Observed { .. } => Grade::Refuted,
            Self::Deferred { .. } => Grade::Deferred,
        }
    }
}

impl Entry {
    /// For the agent that made the claim.
    pub(super) fn refutation(&self) -> String {
        let seen = match &self.outcome {
            Outcome::Observed { exit, output, .. } => format!("exit {exit}: {output}"),
            Outcome::Deferred { why, .. } => why.clone(),
        };
        format!("{}, \"{}\", which was run and refuted ({seen})", self.id, self.claim.statement)
    }
}

impl Ledger {
    pub(super) fn named(&self, id: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    pub(super) fn of(&self, claim: &Claim) -> Option<&Entry> {
        let expects = |trial: &Trial| {
            (trial.recipe.trim().to_owned(), trial.succeeds, given(&trial.output).map(String::from))
        };
        self.entries.iter().find(|entry| {
            let is_run = given(&entry.claim.needs_build).is_none();
            let is_repeated = entry.claim.statement == claim.statement;
            // One run settles any wording. What is put off is known by its words.
            let is_same = match given(&claim.needs_build) {
                None => is_run,
                Some(_) => is_repeated,
            };
            is_same && expects(&entry.claim.trial) == expects(&claim.trial)
        })
    }

    /// Keeps clear of the ids of claims that the person has written.
    pub(super) fn skip_past(&mut self, design: &Design) {
        for (issued, claims) in
            self.issued.iter_mut().zip([&design.verified_claims, &design.deferred_claims])
        {
            let numbers =
                claims.iter().filter_map(|claim| claim.id.as_str().get(1..)?.parse().ok());
            *issued = numbers.fold(*issued, u32::max);
        }
    }

    /// Runs those that are new, one after another, since they share a tree.
    pub(super) async fn settle(
        &mut self,
        run: &Run<'_, impl Steps>,
        claims: impl IntoIterator<Item = &Claim>,
    ) -> Result<(), Halt> {
        for claim in claims {
            if self.of(claim).is_some() {
                continue;
            }
            let key = run.attempt("claim");
            let outcome = match given(&claim.needs_build) {
                Some(why) => {
                    Outcome::Deferred { hindrance: Hindrance::NeedsBuild, why: why.into() }
                }
                None => try_out(run, &key, &claim.statement, &claim.trial).await?,
            };
            let grade = outcome.grade();
            let series = usize::from(grade == Grade::Deferred);
            self.issued[series] = self.issued[series].saturating_add(1);
            let id = format!("{}{}", ["V", "R"][series], self.issued[series]);
            let note = TeamNote::Graded { id: id.clone(), claim: claim.statement.clone(), grade };
            run.tell(key.join("graded"), note).await?;
            self.entries.push(Entry { id, claim: claim.clone(), outcome });
        }
        Ok(())
    }
}

/// "Could not run" is neither true nor false.
pub(super) async fn try_out(
    run: &Run<'_, impl Steps>,
    key: &StepKey,
    statement: &str,
    trial: &Trial,
) -> Result<Outcome, Halt> {
    let objection = run.steps.vet(key.join("vet"), &trial.recipe).await?;
    let cautions: Vec<_> = given(&trial.caution).into_iter().chain(objection.as_deref()).collect();
    if !cautions.is_empty() {
        let (claim, recipe, why) =
            (statement.to_owned(), trial.recipe.clone(), cautions.join("\n"));
        let topic = Topic::Consent { claim, recipe, why: why.clone() };
        if run.ask(key.join("consent"), topic, [Choice::Defer, Choice::Allow]).await?.choice
            != Choice::Allow
        {
            return Ok(Outcome::Deferred { hindrance: Hindrance::NoConsent, why });
        }
    }
    let recipe =
        Recipe { command: &trial.recipe, commit: &run.base, has_consent: !cautions.is_empty() };
    let result = run.steps.recipe(key.join("recipe"), recipe).await?;
    let whole = run.text(&result.output).await?;
    let output = excerpt::gist(&whole);
    let is_there = given(&trial.output).map(|expected| whole.contains(expected));
    Ok(match result.exit {
        Exit::TimedOut => Outcome::Deferred { hindrance: Hindrance::TimedOut, why: output },
        Exit::Code(exit)
            if !matches!(exit, 126 | 127) || !trial.succeeds && is_there == Some(true) =>
        {
            let holds = (exit == 0) == trial.succeeds && is_there != Some(false);
            Outcome::Observed { holds, exit, output, at: run.steps.now(key.join("time")).await? }
        }
        Exit::Code(_) | Exit::SetupFailed => {
            Outcome::Deferred { hindrance: Hindrance::CannotStart, why: output }
        }
    })
}
