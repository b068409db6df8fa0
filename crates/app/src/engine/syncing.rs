//! When the log is synced. Each event is in the file at once and outlasts a killed process, so this
//! matters only in a power cut.
//!
//! Most events are synced as they are written. Notes and the steps that change nothing of the
//! person's are too many for that, and are synced together, within a tenth of a second.

use std::pin::pin;

use futures_util::future::select;
use munjigi_durable::Durability;
use munjigi_flow::Halt;
use munjigi_protocol::step::{Request, Work};

use super::Driver;
use super::driver::TICK;
use crate::Error;

/// How the start and the result of a step reach the disk.
pub(super) fn durability_of(request: &Request) -> Durability {
    match request {
        Request::Work(Work::Publish(_) | Work::Deploy(_)) => Durability::Synced,
        Request::Work(_)
        | Request::Listen(_)
        | Request::ReadClock(_)
        | Request::ReadTip(_)
        | Request::ReadDesign(_)
        | Request::TakeSurvey(_)
        | Request::AddDesign(_) => Durability::Deferred,
        _ => Durability::Synced,
    }
}

impl Driver<'_> {
    /// Runs `process`. Its deferred events are synced at each tick, and when it stops.
    pub(crate) fn block_on<T>(
        &self,
        process: impl Future<Output = Result<T, Halt>>,
    ) -> Result<T, Halt> {
        let scheduler = &self.replay.scheduler;
        let syncing = async {
            loop {
                scheduler.sleep(TICK).await;
                self.sync()?;
            }
        };
        let ended = scheduler.block_on(select(pin!(process), pin!(syncing))).factor_first().0;
        self.sync()?;
        ended
    }

    /// Returns when no step needs attending to and the log is synced. The caller may then hold the
    /// thread, and with it the ticks, for as long as the person takes to answer.
    pub(super) async fn idle(&self) -> Result<(), Error> {
        self.replay.scheduler.idle().await;
        self.sync()
    }

    fn sync(&self) -> Result<(), Error> {
        Ok(self.engine.journal.borrow_mut().writer.sync()?)
    }
}
