//! Grading one deferred claim. munjigi always runs the recipe itself. Where the design has prose in
//! place of code, an explorer turns the recipe into a script, and a reviewer judges the result.

use futures_util::FutureExt;
use munjigi_design::{Claim, Field, expects_success};
use munjigi_facets::Prompt;
use munjigi_protocol::step::Workspace;
use munjigi_protocol::{BuildNote, ClaimResult, Commit, StepKey};
use serde_json::{Value, json};

use crate::Halt;
use crate::shared::answers::claim::{Script, Trial};
use crate::shared::answers::given;
use crate::shared::answers::review::ClaimJudgement;
use crate::shared::checks::Runnable;
use crate::shared::checks::trial::{Outcome, try_out};
use crate::shared::{Call, Run, agent};

/// `earlier` are results from other commits. No agent is asked again what one of them has settled.
pub(super) async fn try_claim(
    run: &Run<'_>,
    key: &StepKey,
    claim: &Claim,
    commit: &Commit,
    earlier: &[ClaimResult],
) -> Result<ClaimResult, Halt> {
    let held = earlier.iter().find(|it| it.id == claim.id.as_str() && it.holds == Some(true));
    let result = grade(run, key, claim, commit, held).boxed_local().await?;
    run.note_build(key.join("tried"), BuildNote::Tried(result.clone()))?;
    Ok(result)
}

async fn grade(
    run: &Run<'_>,
    key: &StepKey,
    Claim { id, record }: &Claim,
    commit: &Commit,
    held: Option<&ClaimResult>,
) -> Result<ClaimResult, Halt> {
    let text = |field| record.text(field).unwrap_or_default().to_owned();
    let (id, claim, expected) = (id.to_string(), text(Field::Claim), text(Field::Expected));
    let held = held.filter(|it| it.claim == claim && it.expected == expected);
    let commands = Vec::from_iter(Runnable::of_project(run).into_iter().map(|it| it.command));
    let facts = json!({"claim": claim, "recipe": text(Field::Recipe), "expected": expected, "commands": commands});
    let call = |prompt: Prompt, facts: Value| {
        Call::new(prompt.role(), Workspace::Read(commit.clone()), run.brief(prompt, facts))
    };
    let (seen, judged, script) = Default::default();
    let mut result = ClaimResult { id, claim, holds: None, expected, seen, judged, script };

    let code = record.text_and_code(Field::Recipe).and_then(|(_, code)| code);
    if code.is_none() {
        result.script = held.and_then(|it| it.script.clone());
        if result.script.is_none() {
            let mut writer = call(Prompt::RecipeWriter, facts.clone());
            let answer: Script = writer.answer(run, key.join("script"), agent::any).await?;
            result.script = given(&answer.script).map(String::from);
        }
    }
    let Some(recipe) = code.or(result.script.clone()) else { return Ok(result) };

    let (wording, output) = record.text_and_code(Field::Expected).unwrap_or_default();
    let is_only_output = wording.is_empty() && output.is_some();
    let succeeds = expects_success(wording).or(is_only_output.then_some(true));
    let caution = record.text(Field::Caution).map(String::from);
    let trial = Trial { recipe, succeeds: succeeds.unwrap_or(true), output, caution };
    let (holds, exit, output, excerpt) = match try_out(run, key, commit, &result.claim, &trial)
        .await?
    {
        Outcome::Observed { holds, exit, output, excerpt, .. } => (holds, exit, output, excerpt),
        Outcome::Deferred { why, .. } => return Ok(ClaimResult { seen: why, ..result }),
    };
    result.seen = format!("exit {exit}\n{output}");
    if succeeds.is_some() {
        return Ok(ClaimResult { holds: Some(holds), ..result });
    }
    // `seen` may leave out a part of the output, and then cannot show that nothing has changed.
    if let Some(held) = held.filter(|it| it.seen == result.seen && output == excerpt) {
        return Ok(held.clone());
    }
    let mut facts = facts;
    facts["ran"] = json!({"script": trial.recipe, "exit": exit, "output": excerpt});
    let mut judge = call(Prompt::ClaimJudge, facts);
    let ClaimJudgement(judgement) = judge.answer(run, key.join("judge"), agent::any).await?;
    Ok(ClaimResult { holds: judgement.passes(), judged: Some(judgement.grounds), ..result })
}
