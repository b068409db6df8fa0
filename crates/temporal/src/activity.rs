//! One try at a step, on this worker.

use std::sync::Arc;
use std::time::Duration;

use munjigi_wire::{Attempt, Request, State};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use temporalio_macros::activities;
use temporalio_sdk::ApplicationFailure;
use temporalio_sdk::activities::{ActivityContext, ActivityError};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::interval;

use crate::munjigi::{Munjigi, News};
use crate::workflow::Assignment;

/// The shortest time between heartbeats. Progress goes up with one, and a stop comes down with its
/// reply.
pub(crate) const HEARTBEAT: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
pub(crate) enum Heartbeat {
    /// The step is for this worker alone, whose places are all taken.
    Waiting,
    Working {
        attempt: Attempt,
        progress: Option<Value>,
    },
}

#[derive(Clone)]
pub(crate) struct Activities {
    pub(crate) munjigi: Arc<Munjigi>,
    pub(crate) places: Arc<Semaphore>,
}

#[activities]
impl Activities {
    /// Gives `State::Done`.
    #[activity]
    pub(crate) async fn carry_out(
        self: Arc<Self>,
        context: ActivityContext,
        assignment: Assignment,
    ) -> Result<State, ActivityError> {
        let _place = match assignment.step.worker {
            Some(_) => self.wait_for_place(&context, pace(assignment.silence)).await?,
            None => self.places.try_acquire().map_err(|_| ApplicationFailure::new("I am full"))?,
        };
        self.work(&context, assignment).await
    }
}

impl Activities {
    async fn wait_for_place(
        &self,
        context: &ActivityContext,
        pace: Duration,
    ) -> Result<SemaphorePermit<'_>, ActivityError> {
        let mut place = std::pin::pin!(self.places.acquire());
        let mut beats = interval(pace);
        loop {
            tokio::select! {
                biased;
                () = context.cancelled() => return Err(ActivityError::cancelled()),
                place = &mut place => return Ok(place?),
                _ = beats.tick() => context.record_heartbeat(Heartbeat::Waiting).await?,
            }
        }
    }

    async fn work(
        &self,
        context: &ActivityContext,
        Assignment { step, lost, silence }: Assignment,
    ) -> Result<State, ActivityError> {
        let attempt = Attempt { worker: self.munjigi.id.name.clone(), lost };
        let stop = Request::Stop(step.id.clone());
        let mut news = self.munjigi.start(step).await.map_err(ApplicationFailure::non_retryable)?;
        let (mut beats, mut is_stopping) = (interval(pace(silence)), false);
        loop {
            let progress = match news.borrow_and_update().clone() {
                News::Progress(progress) => progress,
                News::Done(result) => return Ok(State::Done { attempt, result }),
            };
            // The SDK sends one of these in each `HEARTBEAT`, and that is the newest.
            let heartbeat = Heartbeat::Working { attempt: attempt.clone(), progress };
            context.record_heartbeat(heartbeat).await?;
            tokio::select! {
                _ = news.changed() => {}
                _ = beats.tick() => {}
                () = context.cancelled(), if !is_stopping => {
                    is_stopping = true;
                    self.munjigi.request(&stop).await.map_err(ApplicationFailure::non_retryable)?;
                }
            }
        }
    }
}

/// The time between a step's heartbeats while it has no news, and between two looks at them. These
/// are most of the server's load.
pub(crate) fn pace(silence: Duration) -> Duration {
    (silence / 4).clamp(HEARTBEAT, Duration::from_secs(1))
}
