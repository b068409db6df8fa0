//! The process, from request to landing. Internal: not a stable interface.
//!
//! | stage | what happens there |
//! | --- | --- |
//! | `prepare` | The configuration is confirmed, and the project's set-up is tried. |
//! | `interview` | The person says what they want. A follow-up is sorted by its size. |
//! | `design` | An architect or a team writes the design, up to the design gate. |
//! | `build` | Each slice is tested, built, checked and reviewed. |
//! | `land` | The whole change is checked again, up to the land gate and the commits. |
//! | `deliver` | Runs `build` and `land` for each repository, then pushes, merges and deploys. |
//! | `audit`, `review` | Each is the only stage of the command of that name. |
//!
//! `tier` is the table of how a quick run and a team's run differ. `shared` is the machinery that
//! the stages use: asking the person, calling an agent, running a check.
//!
//! Every effect goes through [`Steps`]. A resumed run starts here again and gets recorded results
//! back, so this crate must decide from those results alone: no files, clock or randomness.

mod audit;
mod build;
mod deliver;
mod design;
mod interview;
mod land;
mod prepare;
mod review;
mod shared;
mod tier;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use munjigi_protocol::step::ReadTip;
use munjigi_protocol::{Checkpoint, Ending, Fix, Job, StepKey, Task};

pub use crate::deliver::terms::reach_of;
use crate::deliver::{Delivery, can_be_built};
use crate::design::Designer;
pub use crate::design::design_note;
use crate::interview::{Intent, followup};
pub use crate::interview::{correction, exchange};
pub use crate::shared::answers::work::proposed_commit_message;
use crate::shared::checks::on_base;
pub use crate::shared::excerpt::gist;
pub use crate::shared::steps::{Halt, Steps};
use crate::shared::{Reopen, Run, steps};

/// Takes a job as far as it can go, from a checkpoint if it has one.
pub fn run<'a>(
    steps: &'a dyn Steps,
    job: &'a Job,
    checkpoint: Option<&'a Checkpoint>,
) -> LocalBoxFuture<'a, Result<Ending, Halt>> {
    // Futures are boxed here and where a stage begins, since deeply nested ones compile slowly.
    process(Run::new(steps, job), checkpoint).boxed_local()
}

async fn process(mut run: Run<'_>, checkpoint: Option<&Checkpoint>) -> Result<Ending, Halt> {
    let key = StepKey::new("prepare");
    if let Some(checkpoint) = checkpoint {
        run.restore(checkpoint);
        // A rewound run's base may lie behind the tip on purpose, before a change that has landed.
        if run.job.task.builds() && run.job.origin.is_none() {
            run.base = run.step(key.join("tip"), ReadTip).await?;
        }
    }
    if let Some(failure) = prepare::prepare(&mut run, &key).boxed_local().await? {
        return Ok(failure);
    }
    let (intent, fix) = match understand(&run).boxed_local().await? {
        Start::Design(intent) => (intent, None),
        Start::Fix(fix) => (None, Some(fix)),
        Start::Ended(ending) => return Ok(ending),
    };
    design_and_deliver(&run, intent, fix).await
}

/// Where a run goes once its request is understood.
enum Start {
    /// Without an intent, the design is a file that the person gave.
    Design(Option<Intent>),
    Fix(Fix),
    /// The task needs no design, and is done.
    Ended(Ending),
}

async fn understand(run: &Run<'_>) -> Result<Start, Halt> {
    let start = match &run.job.task {
        Task::Run { request } | Task::Design { request } => {
            // The architect is told which of the project's checks fail. The interviewer is not.
            let checks = on_base::untried(run);
            let (intent, ()) =
                steps::both(interview::hold(run, request), on_base::try_each(run, &checks)).await?;
            Start::Design(Some(intent))
        }
        Task::Build { .. } => Start::Design(None),
        Task::Fix(fix) => Start::Fix(fix.clone()),
        Task::Followup(followup) => followup::route(run, followup).await?,
        Task::Audit { .. } => Start::Ended(audit::audit(run).await?),
        Task::Review(inspection) => Start::Ended(review::review(run, inspection).await?),
    };
    Ok(match start {
        // Before the checkpoint, the person had turned the fix into a full run.
        Start::Fix(fix) if run.saved.borrow().interview.is_some() => {
            Start::Design(Some(interview::hold(run, &fix.request).await?))
        }
        start => start,
    })
}

/// Gets a design approved and delivers it. Whenever building shows that the design must change, it
/// is changed and approved anew. A design that is not to be built is saved.
async fn design_and_deliver(
    run: &Run<'_>,
    intent: Option<Intent>,
    fix: Option<Fix>,
) -> Result<Ending, Halt> {
    let mut designer = Designer::new(run, intent);
    let mut frozen = match &fix {
        Some(fix) => design::of_fix(run, fix).await?,
        None => designer.first(Vec::new()).boxed_local().await?,
    };
    let mut delivery = Delivery::new(run.base.clone());
    while run.job.task.builds() && !frozen.design.is_base() && can_be_built(run, &frozen.design) {
        let why = match delivery.deliver(run, &frozen).boxed_local().await {
            Err(Halt::Redesigning) => run.reopening.take().unwrap_or(Reopen::Person),
            ended => return ended,
        };
        run.is_building.set(false);
        frozen = match fix.as_ref().filter(|_| frozen.is_fix) {
            Some(fix) if matches!(why, Reopen::Checks) => design::of_fix(run, fix).await?,
            // A fix has no design to change, so it starts over as a full run.
            Some(fix) => {
                let intent = interview::hold(run, &fix.request).boxed_local().await?;
                designer = Designer::new(run, Some(intent));
                designer.first(why.into_feedback()).boxed_local().await?
            }
            None => designer.reopen(delivery.built_from(frozen), why).boxed_local().await?,
        };
        run.checks.has_earlier_rounds.set(true);
        build::keep_untouched(run, &frozen, &mut delivery.works);
        delivery.base = run.current_base(run.attempt("restart")).await?.commit;
    }
    design::save(run, &frozen).await
}
