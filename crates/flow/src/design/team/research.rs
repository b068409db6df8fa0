//! Explorers answer questions of fact, side by side. A fact without a source is dropped, and
//! one more explorer checks the rest.

use munjigi_facets::Prompt;
use munjigi_protocol::{Phase, Player, Reason, Role, Stage, StepKey, TeamNote};
use serde::Serialize;
use serde_json::json;

use super::Team;
use super::hearing::{Hearing, TeamAnswer};
use crate::Halt;
use crate::shared::agent::sources::{self, dangling, unsourced};
use crate::shared::answers::research::{CrossCheck, Fact, FactCheck, FactVerdict, Report};

#[derive(Serialize)]
pub(super) struct Researched {
    question: String,
    /// The most reliable kind of source comes first, since it wins when facts conflict.
    facts: Vec<Found>,
    unknown: Vec<String>,
}

#[derive(Serialize)]
struct Found {
    #[serde(flatten)]
    fact: Fact,
    /// What another explorer made of it.
    check: Option<FactCheck>,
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

        let mut found = Vec::new();
        for (number, (question, report)) in (1..).zip(questions.iter().cloned().zip(reports)) {
            let Some(Report { facts, unknown }) = report else { continue };
            let key = key.join("sift").join(number);
            let flaws = unsourced(run, &key, &run.base, &facts, reads_outside).await?;
            let mut kept = Vec::new();
            for (index, (fact, flaw)) in facts.into_iter().zip(flaws).enumerate() {
                if flaw.is_some() {
                    run.note_team(key.join(index), TeamNote::Unsourced { claim: fact.claim })?;
                } else {
                    kept.push(Found { fact, check: None });
                }
            }
            kept.sort_by_key(|it| it.fact.tier);
            found.push(Researched { question, facts: kept, unknown });
        }
        // Those who read a lone explorer's facts are told to check them, which spares a call.
        if questions.len() > 1 && found.iter().any(|report| !report.facts.is_empty()) {
            self.cross_check(&key.join("cross-check"), &mut found).await?;
        }
        self.dossier.research.extend(found);
        Ok(())
    }

    /// One call checks every explorer's facts, and so also sees where they contradict each other. A
    /// disputed fact stays, with the dispute beside it, since the checker may be the one who errs.
    async fn cross_check(&mut self, key: &StepKey, reports: &mut [Researched]) -> Result<(), Halt> {
        let mut findings = Vec::new();
        for Researched { question, facts, .. } in &*reports {
            findings.extend(facts.iter().map(|Found { fact, .. }| {
                let source =
                    fact.citation.as_ref().map(ToString::to_string).or(fact.source.clone());
                json!({"question": question, "claim": fact.claim, "source": source})
            }));
        }
        let facts =
            json!({"findings_to_check": findings, "reads_outside": self.explorers_read_outside()});
        let player = Player::numbered("explorer", reports.len() + 1);
        let mut call = self.call(Prompt::CrossChecker, facts).played_by(player);
        let answers: Vec<Option<CrossCheck>> =
            self.hear(&Hearing::new(key, Phase::Research), [&mut call]).await?;

        let mut all = Vec::from_iter(reports.iter_mut().flat_map(|report| &mut report.facts));
        for check in answers.into_iter().flatten().flat_map(|answer| answer.checks) {
            let found = check.fact.checked_sub(1).and_then(|index| all.get_mut(index));
            let Some(found) = found.filter(|found| found.check.is_none()) else { continue };
            if check.verdict == FactVerdict::Wrong {
                let (run, key) = (self.run, self.run.next_try(key));
                let flaws = dangling(run, &key, &run.base, check.citation.as_slice()).await?;
                if !matches!(flaws[..], [None]) {
                    continue;
                }
                let claim = found.fact.claim.clone();
                run.note_team(key.join("disputed"), TeamNote::Disputed { claim })?;
            }
            found.check = Some(check);
        }
        Ok(())
    }

    fn explorers_read_outside(&self) -> bool {
        sources::reads_outside(self.run.job.config.permissions_of(Role::Explorer))
    }
}

impl TeamAnswer for CrossCheck {}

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
