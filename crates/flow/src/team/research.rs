//! Explorers, side by side. What has no source is not passed on.

use munjigi_facets::Prompt;
use munjigi_model::{Permission, Phase, Player, Role, Stage, StepKey, TeamNote};
use serde::Serialize;
use serde_json::json;

use super::hearing::{Hearing, Standard};
use super::{Dossier, quality};
use crate::answers::given;
use crate::answers::research::{Fact, Report, Tier};
use crate::run::Run;
use crate::{Halt, Steps};

#[derive(Serialize)]
pub(super) struct Researched {
    question: String,
    /// The better tier first, since it wins a conflict.
    facts: Vec<Fact>,
    unknown: Vec<String>,
}

pub(super) async fn explore(
    run: &Run<'_, impl Steps>,
    dossier: &mut Dossier,
    questions: &[String],
) -> Result<(), Halt> {
    if questions.is_empty() {
        return Ok(());
    }
    run.enter(Stage::Team(Phase::Research)).await?;
    let permissions = run.job.config.permissions_of(Role::Explorer);
    let sourced = Sourced { reads_outside: permissions.iter().any(|p| *p != Permission::Install) };
    let call = |(number, question)| {
        let facts = json!({"question": question, "reads_outside": sourced.reads_outside});
        let mut call = dossier.call(run, Role::Explorer, Prompt::Explorer, facts);
        call.player = Some(Player::numbered("explorer", number));
        call
    };
    let mut calls: Vec<_> = (1..).zip(questions).map(call).collect();
    let key = run.attempt("research");
    let hearing = Hearing { key: &key, phase: Phase::Research, standard: &sourced };
    let reports = hearing.hold(run, &mut calls, &mut dossier.gaps).await?;

    for (number, (question, report)) in (1..).zip(questions.iter().zip(reports)) {
        let Some(Report { facts, unknown, .. }) = report else { continue };
        let key = key.join("sift").join(number);
        let flaws = sourced.flaws(run, &key, &facts).await?;
        let mut kept = Vec::new();
        for (index, (fact, flaw)) in facts.into_iter().zip(flaws).enumerate() {
            match flaw {
                None => kept.push(fact),
                Some(_) => {
                    run.tell(key.join(index), TeamNote::Unsourced { claim: fact.claim }).await?
                }
            }
        }
        kept.sort_by_key(|fact| fact.tier);
        dossier.research.push(Researched { question: question.clone(), facts: kept, unknown });
    }
    Ok(())
}

struct Sourced {
    /// Otherwise an address can only have been remembered.
    reads_outside: bool,
}

impl Sourced {
    async fn flaws(
        &self,
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        facts: &[Fact],
    ) -> Result<Vec<Option<String>>, Halt> {
        let citations: Vec<_> = facts.iter().filter_map(|fact| fact.citation.clone()).collect();
        let mut dangling = quality::dangling(run, key, &citations).await?.into_iter();
        let flaw = |fact: &Fact| {
            let of_citation = fact.citation.as_ref().and_then(|_| dangling.next());
            let is_outside =
                fact.tier != Tier::T3 && self.reads_outside && given(&fact.source).is_some();
            match of_citation {
                _ if fact.tier == Tier::T5 => Some("it is from memory".to_owned()),
                Some(flaw) => flaw,
                None => {
                    (!is_outside).then(|| "it has no source that you could have read".to_owned())
                }
            }
        };
        Ok(facts.iter().map(flaw).collect())
    }
}

impl Standard for Sourced {
    type Answer = Report;

    async fn problems(
        &self,
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        report: &Report,
        times: u32,
    ) -> Result<Vec<String>, Halt> {
        if times > 0 {
            return Ok(Vec::new());
        }
        let flaws = report.facts.iter().zip(self.flaws(run, key, &report.facts).await?);
        let problem = |(fact, flaw): (&Fact, Option<String>)| {
            Some(format!("\"{}\": {}. Find its source, or leave it out.", fact.claim, flaw?))
        };
        Ok(flaws.filter_map(problem).collect())
    }
}
