//! The `audit` command. Code checks a design's rules, three agents read it independently, and the
//! lead merges their findings.

use std::collections::BTreeSet;

use munjigi_design::Mistake;
use munjigi_facets::Prompt;
use munjigi_protocol::{Audit, Defect, DesignFile, Ending, Player, Stage, StepKey, Topic};
use serde::Serialize;
use serde_json::json;

use crate::Halt;
use crate::design::Document;
use crate::shared::answers::audit::{ReaderFinding, Reading, Reconciliation};
use crate::shared::answers::{Unfit, given, require};
use crate::shared::{Call, Run, agent, steps};

const READERS: usize = 3;

#[derive(Serialize)]
struct Numbered<'a> {
    id: String,
    reader: usize,
    #[serde(flatten)]
    finding: &'a ReaderFinding,
}

pub(crate) async fn audit(run: &Run<'_>) -> Result<Ending, Halt> {
    loop {
        run.enter(Stage::Audit)?;
        let (key, document) = (run.attempt("audit"), Document::read(run, DesignFile::Given).await?);
        let readings = read(run, &key, &document).await?;
        if Document::read(run, DesignFile::Given).await?.revision == document.revision {
            return reconcile(run, &key, &document, &readings).await.map(Ending::Audited);
        }
        run.ask(key.join("outdated"), Topic::AuditOutdated).await?;
    }
}

async fn read(run: &Run<'_>, key: &StepKey, document: &Document) -> Result<Vec<Reading>, Halt> {
    let facts = json!({"design": document.text, "known": document.all_problems()});
    let reader = async |number| {
        let player = Player::numbered("reader", number);
        let key = key.join(&player.name);
        let mut call = Call::on_base(run, Prompt::Auditor, facts.clone()).played_by(player);
        call.answer(run, key, agent::any).await
    };
    steps::all((1..=READERS).map(reader).collect()).await
}

async fn reconcile(
    run: &Run<'_>,
    key: &StepKey,
    document: &Document,
    readings: &[Reading],
) -> Result<Audit, Halt> {
    let misplaced = munjigi_design::misplaced_sections(&document.text).into_iter();
    let misplaced = misplaced.map(|(line, section)| Mistake::OutOfOrder { line, section }.into());
    let errors = document.errors();
    let warnings = document.all_problems().into_iter().filter(|problem| !errors.contains(problem));
    let mut audit = Audit {
        design: document.revision.hash.clone(),
        warnings: warnings.chain(misplaced).collect(),
        errors,
        raw: readings.iter().map(|reading| reading.findings.len()).collect(),
        defects: Vec::new(),
        implied: None,
    };
    let mut findings = Vec::new();
    for (reader, reading) in (1..).zip(readings) {
        let numbered = |(n, finding)| Numbered { id: format!("{reader}.{n}"), reader, finding };
        findings.extend((1..).zip(&reading.findings).map(numbered));
    }
    if findings.is_empty() {
        return Ok(audit);
    }
    let facts = json!({"design": document.text, "findings": findings});
    let has_one_owner_each = |answer: &Reconciliation| {
        let named: Vec<_> = answer.defects.iter().flat_map(|defect| &defect.findings).collect();
        let is_whole =
            named.len() == findings.len() && findings.iter().all(|f| named.contains(&&f.id));
        require(is_whole, Unfit::FindingNotInOneDefect)
    };
    let mut call = Call::on_base(run, Prompt::Reconciler, facts);
    let answer = call.answer(run, key.join("reconcile"), has_one_owner_each).await?;
    audit.implied = given(&answer.implied).map(String::from);
    for defect in answer.defects {
        let own = findings.iter().filter(|finding| defect.findings.contains(&finding.id));
        audit.defects.push(Defect {
            readers: own.map(|finding| finding.reader).collect::<BTreeSet<_>>().len(),
            place: defect.place,
            problem: defect.problem,
            severity: defect.severity,
            owner: defect.owner,
            action: defect.action,
        });
    }
    Ok(audit)
}
