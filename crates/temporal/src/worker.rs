//! `munjigi-temporal worker`: polls the server for steps until it is told to end.

#![expect(clippy::print_stderr, reason = "a service reports there")]

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use futures::future::try_join_all;
use temporalio_sdk::runtime::PollerBehavior;
use temporalio_sdk::runtime::worker_tuner::{FixedSizeSlotSupplier, TunerHolder};
use temporalio_sdk::{Runtime, Worker};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::Semaphore;

use crate::activity::{Activities, HEARTBEAT};
use crate::munjigi::Munjigi;
use crate::workflow::MunjigiStep;
use crate::{WorkerOptions, server};

/// How many tasks that need no place a worker holds at once: those of workflows, and its own steps
/// while they wait.
const LIGHT_TASKS: usize = 1000;

pub(crate) async fn serve(options: WorkerOptions) -> Result<()> {
    let (munjigi, replies) = Munjigi::spawn(&options).await?;
    let (munjigi, places, address) = (Arc::new(munjigi), options.places.get(), &options.address);
    let id = &munjigi.id;

    let unreachable = || format!("the Temporal server at {address} cannot be used");
    let client = server::connect(address, &server::identity(id)).await.with_context(unreachable)?;
    // A wrong namespace shows here, and not in a poller that tries again for ever.
    server::roster(&client).await.with_context(unreachable)?;

    let activities =
        Activities { munjigi: Arc::clone(&munjigi), places: Semaphore::new(places).into() };
    let mut shared = polling(server::shared_queue(&id.build), places);
    shared.register_workflow::<MunjigiStep>()?.register_activities(activities.clone());
    let mut own = polling(server::own_queue(id), LIGHT_TASKS);
    own.register_activities(activities);
    let mut roster = polling(server::ROSTER.to_owned(), 1);
    roster.register_workflow::<MunjigiStep>()?;

    let runtime = Runtime::from_current_tokio(Default::default())?;
    let workers = [shared, own, roster].map(|queue| Worker::new(&runtime, client.clone(), queue));
    let mut workers = workers.into_iter().collect::<Result<Vec<_>, _>>()?;
    let stops: Vec<_> = workers.iter().map(Worker::shutdown_handle).collect();

    eprintln!("{} takes steps from {address}, {places} at a time.", id.name);
    tokio::select! {
        ended = try_join_all(workers.iter_mut().map(Worker::run)) => Ok(ended.map(drop)?),
        ended = munjigi.listen(replies) => ended,
        ended = heed_signals(|| stops.iter().for_each(|stop| stop())) => ended,
    }
}

/// `steps` is how many of the queue's steps the worker holds at once.
fn polling(queue: String, steps: usize) -> temporalio_sdk::WorkerOptions {
    let slots = FixedSizeSlotSupplier::new;
    let tuner = TunerHolder::builder()
        .activity_task_slot_supplier(slots(steps))
        .workflow_task_slot_supplier(slots(LIGHT_TASKS))
        .local_activity_task_slot_supplier(slots(1))
        .nexus_task_slot_supplier(slots(1))
        .build();
    temporalio_sdk::WorkerOptions::new(queue)
        .tuner(tuner)
        // With one poll from each worker, the server deals steps out in turn.
        .activity_task_poller_behavior(PollerBehavior::SimpleMaximum(1))
        .workflow_task_poller_behavior(PollerBehavior::SimpleMaximum(2))
        // A cached workflow would wait for the worker that has it, which may be gone.
        .max_cached_workflows(0)
        .max_heartbeat_throttle_interval(HEARTBEAT)
        .build()
}

/// The first signal lets the steps under way finish. It returns at the second.
async fn heed_signals(stop_polling: impl FnOnce()) -> Result<()> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut next = async || {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    };
    next().await;
    eprintln!("Finishing the steps under way. Press Ctrl-C again to leave them to other workers.");
    stop_polling();
    next().await;
    bail!("ended with steps under way")
}
