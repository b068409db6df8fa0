//! A team's record of its claims, and of what came of each.

use munjigi_design::Design;
use munjigi_protocol::{Grade, TeamNote};
use serde::Serialize;

use crate::Halt;
use crate::shared::Run;
use crate::shared::answers::claim::{Claim, Trial};
use crate::shared::answers::given;
use crate::shared::checks::trial::{Hindrance, Outcome, try_out};

#[derive(Default, Serialize)]
pub(super) struct ClaimRecord {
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

impl Entry {
    /// What the recipe gave, or why it was not run.
    pub(super) fn seen(&self) -> String {
        match &self.outcome {
            Outcome::Observed { exit, output, .. } => format!("exit {exit}: {output}"),
            Outcome::Deferred { why, .. } => why.clone(),
        }
    }
}

impl ClaimRecord {
    pub(super) fn of(&self, claim: &Claim) -> Option<&Entry> {
        let expects = |trial: &Trial| {
            (trial.recipe.trim().to_owned(), trial.succeeds, given(&trial.output).map(String::from))
        };
        self.entries.iter().find(|entry| {
            let is_run = given(&entry.claim.needs_build).is_none();
            let is_repeated = entry.claim.statement == claim.statement;
            // A recipe that has run settles any wording of its claim. A deferred claim must have
            // the same statement.
            let is_same = match given(&claim.needs_build) {
                None => is_run,
                Some(_) => is_repeated,
            };
            is_same && expects(&entry.claim.trial) == expects(&claim.trial)
        })
    }

    /// Moves the numbering past the ids of claims that the person has written.
    pub(super) fn skip_past(&mut self, design: &Design) {
        for (issued, claims) in
            self.issued.iter_mut().zip([&design.verified_claims, &design.deferred_claims])
        {
            let numbers =
                claims.iter().filter_map(|claim| claim.id.as_str().get(1..)?.parse().ok());
            *issued = numbers.fold(*issued, u32::max);
        }
    }

    /// Runs the claims that are new, one after another, since they share a tree.
    pub(super) async fn settle(
        &mut self,
        run: &Run<'_>,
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
                None => try_out(run, &key, &run.base, &claim.statement, &claim.trial).await?,
            };
            let grade = outcome.grade();
            let series = usize::from(grade == Grade::Deferred);
            self.issued[series] = self.issued[series].saturating_add(1);
            let id = format!("{}{}", ["V", "R"][series], self.issued[series]);
            let note = TeamNote::Graded { id: id.clone(), claim: claim.statement.clone(), grade };
            run.note_team(key.join("graded"), note)?;
            self.entries.push(Entry { id, claim: claim.clone(), outcome });
        }
        Ok(())
    }
}
