//! One step on a worker, from its order to its answer.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use munjigi_policy::Scrubber;
use munjigi_protocol::step::{RunCheck, Work};
use munjigi_protocol::{Expected, Hash, Outcome, Pause};
use munjigi_text::shorten;
use munjigi_wire::{PAYLOAD_BYTES, Reply};
use munjigi_worker::{self as worker, Amounts, Caller, Error as WorkerError, Order, Worker};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::checkouts::OpenRun;
use super::{Server, say};
use crate::Error;
use crate::scrub::masked;
use crate::spending::TurnLimits;
use crate::workers::Refusal;
use crate::workers::facet_files::FacetFiles;
use crate::workers::messages::{Answer, Brief, Fault, Progress, Report, Request, blobs_of};
use crate::workers::parcel::{Blobs, Parcel};

/// The engine looks once or twice a second.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);
/// No further check is begun after this, since a trip is then a small part of the time.
const TIME_FOR_FOLLOWING: Duration = Duration::from_secs(1);
/// The most that is told of a refused call, and of each text in its reason.
const DENIAL_CHARS: usize = 1000;

/// Stands in for the engine while a step is carried out.
struct Deputy<'a> {
    keys: &'a Scrubber,
    limits: TurnLimits,
    blobs: Mutex<Blobs>,
    progress: Mutex<Progress>,
    stop: &'a AtomicBool,
    is_closing: &'a AtomicBool,
}

impl Caller for Deputy<'_> {
    fn put_blob(&self, bytes: &[u8]) -> Result<Hash, WorkerError> {
        let hash = Hash::of(bytes);
        self.blobs.lock().insert(hash.clone(), bytes.to_vec());
        Ok(hash)
    }

    fn blob(&self, hash: &Hash) -> Result<Vec<u8>, WorkerError> {
        let missing = || munjigi_durable::Error::DamagedBlob(hash.as_str().into()).into();
        self.blobs.lock().get(hash).cloned().ok_or_else(missing)
    }

    fn report(&self, report: worker::Report) -> Result<(), WorkerError> {
        let brief = |text: &str| shorten(&self.keys.mask(text), DENIAL_CHARS);
        let mut progress = self.progress.lock();
        match report {
            worker::Report::Activity(line) => progress.activity = Some(line),
            worker::Report::Denied { call, reason } => {
                progress.denials.push((brief(&call), reason.map_verbatim(&brief)));
            }
            worker::Report::Limited { agent, limitation } => {
                progress.limitations.push((agent, limitation));
            }
            worker::Report::SettingsChanged(file) => {
                progress.changed_settings = Some(file.display().to_string());
            }
            _ => {}
        }
        Ok(())
    }

    /// The budget is kept here too, so that a turn stops on time, and also if the engine has died. If
    /// the engine stops a turn for another reason than the person's, it puts that in the result.
    fn pause(&self, used: Amounts) -> Option<Pause> {
        self.progress.lock().used = Some(used);
        let is_stopped = self.stop.load(Ordering::Relaxed);
        is_stopped
            .then_some(Pause::Person)
            .or(self.limits.are_reached(used).then_some(Pause::Budget))
    }

    /// An agent that is at work is paused and not cancelled, so that its files and its cost are kept.
    fn is_cancelled(&self) -> bool {
        self.is_closing.load(Ordering::Relaxed)
            || self.stop.load(Ordering::Relaxed) && self.progress.lock().used.is_none()
    }
}

impl Deputy<'_> {
    /// Also gives the outcomes of as many of the `following` checks as it has come to. One that is left
    /// out, for whatever reason, is ordered by itself later.
    fn carry_out(
        &self,
        worker: &Worker,
        mut order: Order,
        following: Vec<RunCheck>,
    ) -> (Result<Outcome, WorkerError>, BTreeMap<Hash, Outcome>) {
        let (began, first) = (Instant::now(), worker.carry_out(&order, self));
        let mut goes_on = first.as_ref().is_ok_and(|it| went_as_expected(&order.work, it));
        let mut outcomes = BTreeMap::new();
        for check in following {
            if !goes_on || began.elapsed() > TIME_FOR_FOLLOWING {
                break;
            }
            let request = Hash::of_json(&check);
            order.work = Work::RunCheck(check.into());
            let Ok(outcome) = worker.carry_out(&order, self) else { break };
            goes_on = went_as_expected(&order.work, &outcome);
            outcomes.insert(request, outcome);
        }
        (first, outcomes)
    }

    /// Does `work`, and meanwhile tells of its progress whenever there is news.
    fn telling_progress<T>(&self, id: &str, work: impl FnOnce() -> T) -> T {
        let (working, ended) = mpsc::channel::<()>();
        let tell = move || {
            let mut told = Value::Null;
            while ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let mut progress = self.progress.lock().clone();
                // The rest comes with the result.
                while json!(progress).to_string().len() > PAYLOAD_BYTES / 2
                    && progress.denials.pop().is_some()
                {}
                if json!(progress) != told {
                    told = json!(progress);
                    say(&Reply::Progress { id: id.to_owned(), progress: told.clone() });
                }
            }
        };
        thread::scope(|scope| {
            scope.spawn(tell);
            let _working = working;
            work()
        })
    }
}

fn went_as_expected(work: &Work, outcome: &Outcome) -> bool {
    let (Work::RunCheck(check), Outcome::RunCheck(result)) = (work, outcome) else {
        return false;
    };
    result.obstacle.is_none() && result.exit.passed() == (check.expected == Expected::Pass)
}

impl Server {
    pub(super) fn carry_out(&self, id: &str, request: Value, stop: &AtomicBool) -> Option<Answer> {
        match serde_json::from_value(request) {
            Ok(Request::Step { source, parcel }) => Some(self.run_of(source).and_then(|run| {
                self.take_step(id, &run, parcel, stop).map_err(|fault| masked(&run.keys, fault))
            })),
            Ok(Request::Release(source)) => self.release(&source).err().map(Err),
            Err(_) => Some(Err(Refusal::Malformed.into())),
        }
    }

    fn take_step(&self, id: &str, run: &OpenRun, parcel: Parcel, stop: &AtomicBool) -> Answer {
        let (mut brief, blobs): (Brief, _) =
            parcel.receive(&run.transport)?.ok_or(Refusal::Malformed)?;
        // Passes are remembered by tree, so a commit with a false one would mislead other runs.
        for commit in brief.commits().ok_or(Refusal::Malformed)? {
            run.worker.repository.bears_out(commit)?.then_some(()).ok_or(Refusal::Malformed)?;
        }
        let progress = self.admit(&mut brief, &run.source, &run.store.protected)?;
        let originals = bring_facet_files(&mut brief, &blobs, run)?;
        let Brief { order, following, limits, command_outputs, .. } = brief;
        run.worker.add_command_outputs(command_outputs)?;
        let known_outputs = run.worker.command_outputs();

        let (keys, is_closing) = (&*run.keys, &self.is_closing);
        let (blobs, progress) = (blobs.into(), progress.into());
        let deputy = Deputy { keys, limits, blobs, progress, stop, is_closing };
        let (outcome, mut following) =
            deputy.telling_progress(id, || deputy.carry_out(&run.worker, order, following));
        let mut outcome = match outcome {
            Ok(outcome) => Ok(Some(outcome)),
            Err(WorkerError::Cancelled) => Ok(None),
            Err(WorkerError::Agent(it)) => {
                Err(Fault { problem: it.problem, remedy: Some(it.remedy) })
            }
            Err(error) => Err(error.into()),
        };
        if let Ok(Some(Outcome::Turn(turn))) = &mut outcome {
            turn.consulted =
                turn.consulted.iter().filter_map(|it| originals.get(it)).cloned().collect();
        }

        let (mut blobs, mut named, mut commits) =
            (deputy.blobs.into_inner(), Blobs::new(), Vec::new());
        for outcome in outcome.iter_mut().flatten().chain(following.values_mut()) {
            named.extend(blobs_of(outcome).into_iter().filter_map(|it| blobs.remove_entry(it)));
            commits.extend(outcome.commit().map(|commit| commit.id.clone()));
        }
        let new_outputs = Some(run.worker.command_outputs()).filter(|it| *it != known_outputs);
        let report = Report {
            progress: Progress { activity: None, ..deputy.progress.into_inner() },
            outcome: masked(keys, outcome),
            following: masked(keys, following),
            command_outputs: new_outputs.unwrap_or_default(),
        };
        Ok(Parcel::send(&run.transport, &report, &named, commits)?)
    }
}

/// Gives each copy with the path that it has on the person's machine.
fn bring_facet_files(
    brief: &mut Brief,
    blobs: &Blobs,
    run: &OpenRun,
) -> Result<BTreeMap<PathBuf, PathBuf>, Error> {
    let Work::Turn(turn) = &mut brief.order.work else { return Ok(BTreeMap::new()) };
    let Some((hash, bytes)) = brief.facet_files.as_ref().and_then(|it| blobs.get_key_value(it))
    else {
        return Ok(FacetFiles::default().redirect(turn, &run.trees));
    };
    let files: FacetFiles = serde_json::from_slice(bytes).unwrap_or_default();
    let folder = run.trees.join(format!(".facets-{}", hash.short()));
    files.write(&folder).map_err(Error::at(&folder))?;
    Ok(files.redirect(turn, &folder))
}
