//! One step, tried on its slice's worker and then on any other.

use std::time::Duration;

use munjigi_wire::{Failure, State, Step, WorkerId};
use serde::{Deserialize, Serialize};
use temporalio_client::{Client, WorkflowHandle};
use temporalio_common::RetryPolicy;
use temporalio_macros::{workflow, workflow_methods};
use temporalio_sdk::{
    ActivityCancellationType, ActivityExecutionError, ActivityOptions, SyncWorkflowContext,
    TimeoutType, WorkflowContext, WorkflowResult,
};

use crate::activity::{Activities, Heartbeat};
use crate::server;

/// How many workers may begin a step and fall silent. The step itself may be what kills them.
const MOST_LOST: usize = 3;

/// Temporal needs some limit. munjigi's own limits on turns and checks come long before it.
const LONGEST_STEP: Duration = Duration::from_secs(7 * 24 * 60 * 60);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub(crate) step: Step,
    /// How long a worker may say nothing before it counts as lost.
    pub(crate) silence: Duration,
    /// The workers that have begun this step and fallen silent, in earlier workflows too.
    pub(crate) lost: Vec<String>,
}

pub(crate) type Workflow = WorkflowHandle<Client, munjigi_step::Run>;

#[workflow]
#[derive(Default)]
pub(crate) struct MunjigiStep;

#[workflow_methods]
impl MunjigiStep {
    /// Gives `State::Done` or `State::Failed`.
    #[run]
    pub(crate) async fn run(
        context: &mut WorkflowContext<Self>,
        mut assignment: Assignment,
    ) -> WorkflowResult<State> {
        let most_lost = assignment.lost.len() + MOST_LOST;
        while assignment.lost.len() < most_lost {
            if context.cancellation_token().is_cancelled() {
                return Ok(State::Failed(Failure::Stopped(assignment.lost)));
            }
            let options = activity_options(&assignment);
            match context.execute_activity(Activities::carry_out, assignment.clone(), options).await
            {
                Ok(done) => return Ok(done),
                Err(error) => assignment.lost.extend(worker_that_began(&error)),
            }
            assignment.step.worker = None;
        }
        Ok(State::Failed(Failure::Lost(assignment.lost)))
    }

    /// Gives the workers a task that needs no place, to learn whether any of them is left.
    #[signal]
    pub(crate) fn ping(&mut self, _context: &mut SyncWorkflowContext<Self>, _nothing: ()) {}
}

fn activity_options(Assignment { step, silence, .. }: &Assignment) -> ActivityOptions {
    let own_worker = step.worker.clone().map(|name| WorkerId { name, build: step.build.clone() });
    // Temporal offers a step again when a full worker has passed it on. A worker that falls silent
    // ends the activity, since it must be counted.
    let retries = RetryPolicy::builder()
        .initial_interval(Duration::from_millis(100))
        .maximum_interval(Duration::from_secs(2))
        .non_retryable_error_types(["TemporalTimeout:Heartbeat", "TemporalTimeout:StartToClose"])
        .build();
    ActivityOptions::with_start_to_close_timeout(LONGEST_STEP)
        .maybe_task_queue(own_worker.as_ref().map(server::own_queue))
        // A worker takes its own steps at once, even if it is full, so one that does not has gone.
        .maybe_schedule_to_start_timeout(own_worker.map(|_| *silence))
        .heartbeat_timeout(*silence)
        .retry_policy(retries)
        // A turn that is stopped still gives what it has written.
        .cancellation_type(ActivityCancellationType::WaitCancellationCompleted)
        .do_not_eagerly_execute(true)
        .build()
}

/// `None` if the step was stopped, or its worker had gone, before any work was done.
fn worker_that_began(error: &ActivityExecutionError) -> Option<String> {
    let timeout = error.as_timeout();
    if error.as_cancelled().is_some()
        || timeout.is_some_and(|it| it.timeout_type() == TimeoutType::ScheduleToStart)
    {
        return None;
    }
    match timeout.and_then(|it| it.last_heartbeat_details().ok().flatten()) {
        Some(Heartbeat::Waiting) => None,
        Some(Heartbeat::Working { attempt, .. }) => Some(attempt.worker),
        None => Some("?".to_owned()),
    }
}
