//! The process, from request to landing. Internal: not a stable interface.
//!
//! Every effect goes through [`Steps`]. A resumed run starts here again and gets recorded results
//! back, so this crate must decide from those results alone: no files, clock or randomness.

mod answers;
mod audit;
mod build;
mod checks;
mod consult;
mod critic;
mod design;
mod excerpt;
mod feedback;
mod interview;
mod land;
mod patch;
mod prepare;
mod review;
mod run;
mod sizing;
mod steer;
mod steps;
mod team;

use munjigi_model::{Commit, Ending, Evidence, Job, Task};

use crate::design::{Designer, Document};
pub use crate::excerpt::gist;
use crate::feedback::Feedback;
use crate::run::Run;
pub use crate::steps::*;

/// Takes a job as far as it can go.
pub async fn run(steps: &impl Steps, job: &Job) -> Result<Ending, Halt> {
    let run = prepare::open(steps, job).await?;
    if let Some(failure) = prepare::prove_setup(&run).await? {
        return Ok(failure);
    }
    let intent = match &job.task {
        Task::Run { request } | Task::Design { request } => {
            Some(interview::hold(&run, request).await?)
        }
        Task::Build { .. } | Task::Fix(_) => None,
        Task::Audit { .. } => return audit::audit(&run).await,
    };
    let baseline = prepare::baseline(&run).await?;

    let mut designer = Designer::new(intent, &baseline);
    let mut frozen = match &job.task {
        Task::Fix(fix) => design::of_fix(&run, fix).await?,
        _ => designer.first(&run, Vec::new()).await?,
    };
    let mut base = run.base.clone();
    while job.task.builds() && !frozen.design.is_base() && !frozen.design.spans_repositories() {
        frozen = match (deliver(&run, &frozen, &base, &baseline).await, &job.task) {
            (Ok(ending), _) => return Ok(ending),
            (Err(Leave::Halt(halt)), _) => return Err(halt),
            (Err(Leave::Redesign(Reopen::Architect(why))), Task::Fix(fix)) if frozen.is_fix => {
                designer =
                    Designer::new(Some(interview::hold(&run, &fix.request).await?), &baseline);
                designer.first(&run, why).await?
            }
            (Err(Leave::Redesign(why)), _) => designer.reopen(&run, frozen, why).await?,
        };
        run.steering.borrow_mut().start_over();
        base = run.ground(run.attempt("restart")).await?.commit;
    }
    design::save(&run, &frozen).await
}

async fn deliver(
    run: &Run<'_, impl Steps>,
    frozen: &Document,
    base: &Commit,
    baseline: &[Evidence],
) -> Result<Ending, Leave> {
    let buildable = design::held::buildable(run, frozen).await?;
    let plan = build::Plan::agree(run, &buildable, baseline).await?;
    let mut slices = build::red::all(run, &plan, base).await?;
    build::stack(run, &plan, &mut slices.works, base).await?;
    land::land(run, &plan, &mut slices).await
}

/// Why the building of an approved design stops short.
enum Leave {
    Halt(Halt),
    Redesign(Reopen),
}

/// Who changes an approved design. The result needs a new approval.
enum Reopen {
    Architect(Vec<Feedback>),
    Person,
    /// The person decides its open issues.
    Walkthrough,
}

impl From<Halt> for Leave {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}
