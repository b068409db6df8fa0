//! `munjigi-temporal dispatch`: starts a workflow for each step of one run, and tells of it.

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use munjigi_wire::{Failure, Request, State, Step, Update};
use temporalio_client::errors::{WorkflowGetResultError, WorkflowStartError};
use temporalio_client::tonic::Status;
use temporalio_client::{Client, WorkflowIdReusePolicy, WorkflowStartOptions};
use temporalio_common::protos::temporal::api::enums::v1::{
    PendingActivityState, PendingWorkflowTaskState,
};
use temporalio_common::protos::temporal::api::workflow::v1::PendingActivityInfo;
use tokio::io::{AsyncBufReadExt, BufReader, stdin};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{OnceCell, watch};
use tokio::time::sleep;

use crate::activity::{Heartbeat, pace};
use crate::server;
use crate::workflow::{Assignment, MunjigiStep, Workflow};

/// A queued step asks whether any worker is left once in this many spans of silence.
const SILENCES_TO_A_PING: u32 = 4;

/// Returns when munjigi closes its end. Steps under way then go on, for a later process to join.
pub(crate) async fn serve(address: String, silence: Duration) -> Result<()> {
    // Ctrl-C reaches munjigi too, which needs this process to stop its steps.
    let _ignored = signal(SignalKind::interrupt())?;
    let dispatcher = Dispatcher { address, silence, client: OnceCell::new() };
    let mut requests = BufReader::new(stdin()).lines();
    let (mut steps, mut stops) = (FuturesUnordered::new(), HashMap::new());
    loop {
        let line = tokio::select! {
            line = requests.next_line() => line?,
            Some(Update { id, state }) = steps.next() => {
                stops.remove(&id);
                tell(&Update { id, state })?;
                continue;
            }
        };
        let Some(line) = line else { return Ok(()) };
        match serde_json::from_str(&line)? {
            Request::Start(step) => {
                let (stop, is_stopped) = watch::channel(false);
                stops.insert(step.id.clone(), stop);
                steps.push(dispatcher.dispatch(step, is_stopped));
            }
            Request::Stop(id) => {
                if let Some(stop) = stops.get(&id) {
                    stop.send_replace(true);
                }
            }
        }
    }
}

struct Dispatcher {
    address: String,
    silence: Duration,
    client: OnceCell<Client>,
}

impl Dispatcher {
    /// Gives the step's last update.
    async fn dispatch(&self, step: Step, is_stopped: watch::Receiver<bool>) -> Update {
        let id = step.id.clone();
        let state = self.start_or_join(step, is_stopped).await.unwrap_or_else(|error| {
            let cause = error.root_cause();
            let said = error.chain().find_map(|it| it.downcast_ref().map(Status::message));
            State::Failed(Failure::Server(said.map_or_else(|| cause.to_string(), str::to_owned)))
        });
        Update { id, state }
    }

    async fn start_or_join(&self, step: Step, is_stopped: watch::Receiver<bool>) -> Result<State> {
        let client = self.client.get_or_try_init(|| server::connect(&self.address, "munjigi"));
        let client = client.await?;
        let mut assignment = Assignment { step: step.clone(), silence: self.silence, lost: vec![] };
        let start = |assignment, reuse| {
            let options = WorkflowStartOptions::new(server::shared_queue(&step.build), &step.id);
            client.start_workflow(
                MunjigiStep::run,
                assignment,
                options.task_timeout(self.silence).id_reuse_policy(reuse).build(),
            )
        };

        let earlier = match start(assignment.clone(), WorkflowIdReusePolicy::RejectDuplicate).await
        {
            Err(WorkflowStartError::AlreadyStarted { .. }) => client.get_workflow_handle(&step.id),
            started => return self.follow(&started?, &step, is_stopped).await,
        };
        // An earlier process has begun this step. If that came to nothing, it is begun again.
        match self.follow(&earlier, &step, is_stopped.clone()).await? {
            State::Failed(Failure::Lost(lost) | Failure::Stopped(lost))
                if !*is_stopped.borrow() =>
            {
                assignment.lost = lost;
            }
            state => return Ok(state),
        }
        let again = start(assignment, WorkflowIdReusePolicy::AllowDuplicate).await?;
        self.follow(&again, &step, is_stopped).await
    }

    async fn follow(
        &self,
        workflow: &Workflow,
        step: &Step,
        mut is_stopped: watch::Receiver<bool>,
    ) -> Result<State> {
        tell(&Update { id: step.id.clone(), state: State::Accepted })?;
        let pass_on_stop = async {
            is_stopped.wait_for(|it| *it).await?;
            // This fails if the workflow has just ended, and then its result is on the way.
            let _ = workflow.cancel(Default::default()).await;
            std::future::pending().await
        };
        tokio::select! {
            result = workflow.get_result(Default::default()) => match result {
                // Someone has ended it with Temporal's own tools.
                Err(WorkflowGetResultError::Terminated { .. }) => {
                    Ok(State::Failed(Failure::Stopped(Vec::new())))
                }
                result => Ok(result?),
            },
            never = pass_on_stop => never,
            deserted = self.tell_progress(workflow, step) => {
                deserted?;
                // Or else a worker that comes later would pay for a step that nobody waits for.
                workflow.cancel(Default::default()).await?;
                Ok(State::Failed(why_deserted(workflow.client(), &step.build).await?))
            }
        }
    }

    /// Returns once no worker is left. Any worker takes a workflow's task at once, however full it
    /// is, so one that stays in its queue shows that.
    async fn tell_progress(&self, workflow: &Workflow, step: &Step) -> Result<()> {
        let (mut last_taken, mut last_ping) = (Instant::now(), Instant::now());
        let mut told = None;
        while last_taken.elapsed() < self.silence {
            sleep(pace(self.silence)).await;
            let description = workflow.describe(Default::default()).await?.into_raw();
            let task = description.pending_workflow_task;
            if task.is_none_or(|it| it.state() != PendingWorkflowTaskState::Scheduled) {
                last_taken = Instant::now();
            }
            let Some(state) = description.pending_activities.first().map(state_of) else {
                continue;
            };
            if state == State::Queued && last_ping.elapsed() > self.silence * SILENCES_TO_A_PING {
                last_ping = Instant::now();
                // This too fails if the workflow has just ended.
                let _ = workflow.signal(MunjigiStep::ping, (), Default::default()).await;
            }
            if told.as_ref() != Some(&state) {
                tell(&Update { id: step.id.clone(), state: state.clone() })?;
                told = Some(state);
            }
        }
        Ok(())
    }
}

/// The roster also has workers that have gone, so only those count that were heard from after the
/// last one of this build.
async fn why_deserted(client: &Client, build: &str) -> Result<Failure> {
    let workers = server::roster(client).await?.into_iter();
    let others: Vec<_> = workers.take_while(|worker| worker.build != build).collect();
    Ok(if others.is_empty() { Failure::NoWorker } else { Failure::OtherBuilds(others) })
}

fn state_of(activity: &PendingActivityInfo) -> State {
    let details = activity.heartbeat_details.as_ref().and_then(|it| it.payloads.first());
    match details.and_then(|it| serde_json::from_slice(&it.data).ok()) {
        Some(Heartbeat::Working { attempt, progress })
            if activity.state() != PendingActivityState::Scheduled =>
        {
            State::Running { attempt, progress }
        }
        _ => State::Queued,
    }
}

fn tell(update: &Update) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(update)?)?)
}
