//! How much process a request gets, and how its result is to land.

use munjigi_protocol::{Choice, Delivery, PullRequests, Question, StepKey, TeamNote, Tier, Topic};
use serde::Serialize;

use crate::Halt;
use crate::interview::Intent;
use crate::shared::Run;

/// What a team is to deliver.
#[derive(Default, Serialize)]
pub(crate) struct Commission {
    /// Whether the design has tickets and the contracts between them, in place of slices.
    pub(crate) is_base: bool,
    /// This and the next three are the person's answers, in their own words.
    repositories: Option<String>,
    pub(crate) slices: Option<String>,
    apply: Option<String>,
    blast_radius: Option<String>,
    pub(crate) is_applied_by_pipeline: bool,
    /// Whether each slice is to have a pull request.
    is_stacked: bool,
}

/// Settles the tier, and gives what a team is to deliver. `None` when one architect writes the
/// design.
pub(crate) async fn commission(run: &Run<'_>, intent: &Intent) -> Result<Option<Commission>, Halt> {
    let (job, key) = (run.job, StepKey::new("sizing"));
    let size = intent.size.clone().unwrap_or_default();
    let was_team = run.saved.borrow().is_team == Some(true);
    let is_team = match job.tier {
        Tier::Auto if was_team => true,
        Tier::Quick => false,
        Tier::Team => true,
        Tier::Auto if intent.size.is_none() => false,
        Tier::Auto if size.sizing().is_small() => {
            run.note_team(key.join("quick"), TeamNote::SizedQuick)?;
            false
        }
        Tier::Auto => {
            run.ask(key.join("tier"), Topic::Tier(size.sizing())).await?.choice == Choice::Team
        }
    };
    run.scope.borrow_mut().is_team |= is_team;
    run.scope.borrow_mut().risks.extend(size.sizing().risks);
    if !is_team || !run.tier().team_designs {
        return Ok(None);
    }
    let mut is_base = job.is_base;
    if size.pieces.len() > 1 && !is_base && job.ticket.is_none() {
        let topic = Topic::Split { pieces: size.pieces.clone() };
        let answer = run.ask(key.join("split"), topic).await?;
        is_base = answer.choice == Choice::Base;
    }
    let is_set = job.config.delivery.pull_requests == PullRequests::EachSlice;
    let commission = match is_base || !size.lands_in_parts() {
        true => Commission { is_base, ..Commission::default() },
        false => delivery(run, &key, is_set).await?,
    };
    let is_stacked = !is_base && (is_set || run.scope.borrow().wants_stack);
    Ok(Some(Commission { is_stacked, ..commission }))
}

/// Asks how the work is to land. The last two questions are asked only if a command applies it.
/// `is_stacked` says whether the configuration gives each slice a pull request.
async fn delivery(run: &Run<'_>, key: &StepKey, is_stacked: bool) -> Result<Commission, Halt> {
    let question = |name: &str, about| {
        let has_two = matches!(about, Delivery::Slices | Delivery::AppliedBy);
        let question =
            Question::from(Topic::Delivery { about }).numbered(if has_two { 2 } else { 1 });
        (key.join(name), question.only_if(Choice::Other, about != Delivery::AppliedBy))
    };
    let questions = vec![
        question("repositories", Delivery::Repositories),
        question("slices", if is_stacked { Delivery::StackedSlices } else { Delivery::Slices }),
        question("apply", Delivery::Apply),
    ];
    let answers = run.ask_all(questions).await?;
    run.scope.borrow_mut().wants_stack = answers[1].choice == Choice::Suggested(2);
    let mut words = answers.into_iter().map(|answer| answer.note);
    let mut next = || words.next().flatten();
    let mut commission =
        Commission { repositories: next(), slices: next(), apply: next(), ..Commission::default() };
    if commission.apply.is_some() {
        let questions = vec![
            question("applied-by", Delivery::AppliedBy),
            question("blast-radius", Delivery::BlastRadius),
        ];
        let mut answers = run.ask_all(questions).await?;
        commission.blast_radius = answers.remove(1).note;
        commission.is_applied_by_pipeline = answers[0].choice == Choice::Suggested(2);
    }
    Ok(commission)
}
