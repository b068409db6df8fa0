//! Explorers answer questions of fact, side by side. A fact without a source is dropped.

use munjigi_facets::Prompt;
use munjigi_protocol::{Phase, Player, Reason, Role, Stage, StepKey, TeamNote};
use serde::Serialize;
use serde_json::json;

use super::Team;
use super::hearing::{Hearing, TeamAnswer};
use crate::Halt;
use crate::shared::agent::sources::{self, unsourced};
use crate::shared::answers::research::{Fact, Report};

#[derive(Serialize)]
pub(super) struct Researched {
    question: String,
    /// The most reliable kind of source comes first, since it wins when facts conflict.
    facts: Vec<Fact>,
    unknown: Vec<String>,
}

impl Team<'_> {
    pub(super) async fn explore(&mut self, questions: &[String]) -> Result<(), Halt> {
        if questions.is_empty() {
            return Ok(());
        }
        let (run, reads_outside) = (self.run, self.explorers_read_outside());
        run.enter(Stage::Team(Phase::Research))?;
        let call = |(number, question)| {
            let facts = json!({"question": question, "reads_outside": reads_outside});
            self.call(Prompt::Explorer, facts).played_by(Player::numbered("explorer", number))
        };
        let mut calls: Vec<_> = (1..).zip(questions).map(call).collect();
        let key = run.attempt("research");
        let reports = self.hear(&Hearing::new(&key, Phase::Research), &mut calls).await?;

        for (number, (question, report)) in (1..).zip(questions.iter().cloned().zip(reports)) {
            let Some(Report { facts, unknown }) = report else { continue };
            let key = key.join("sift").join(number);
            let flaws = unsourced(run, &key, &run.base, &facts, reads_outside).await?;
            let mut kept = Vec::new();
            for (index, (fact, flaw)) in facts.into_iter().zip(flaws).enumerate() {
                if flaw.is_some() {
                    run.note_team(key.join(index), TeamNote::Unsourced { claim: fact.claim })?;
                } else {
                    kept.push(fact);
                }
            }
            kept.sort_by_key(|fact| fact.tier);
            self.dossier.research.push(Researched { question, facts: kept, unknown });
        }
        Ok(())
    }

    fn explorers_read_outside(&self) -> bool {
        sources::reads_outside(self.run.job.config.permissions_of(Role::Explorer))
    }
}

impl TeamAnswer for Report {
    /// An explorer has one chance to find its sources.
    async fn problems(
        &self,
        team: &Team<'_>,
        key: &StepKey,
        times: u32,
    ) -> Result<Vec<Reason>, Halt> {
        if times > 0 {
            return Ok(Vec::new());
        }
        let (run, reads_outside) = (team.run, team.explorers_read_outside());
        let flaws = unsourced(run, key, &run.base, &self.facts, reads_outside).await?;
        Ok(sources::complaints(&self.facts, flaws))
    }
}
