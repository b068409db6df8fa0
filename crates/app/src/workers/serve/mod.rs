//! `munjigi __work`: carries out the steps that `munjigi-temporal worker` hands it, any number at
//! once, until its input closes.

mod admit;
mod checkouts;
mod step;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use munjigi_durable::{Task, lock_within};
use munjigi_protocol::Hash;
use munjigi_protocol::config::Config;
use munjigi_text::slug;
use munjigi_wire::{Reply, Request, StepId, WorkerId};
use munjigi_worker::{confinement, real};
use parking_lot::Mutex;
use serde_json::json;

use self::checkouts::OpenRuns;
use super::{WorkersError, build};
use crate::store::make_private_folder;
use crate::{Error, Failure, config, folders};

/// The first argument that makes the munjigi binary a worker.
pub const WORK_ARGUMENT: &str = "__work";

/// How long the children of an earlier worker of the same name may take to end.
const TIME_TO_END: Duration = Duration::from_secs(10);
const TIDYING_INTERVAL: Duration = Duration::from_mins(10);

/// A worker's process.
struct Server {
    name: String,
    /// The worker's own configuration.
    config: Config,
    program: PathBuf,
    state_dir: PathBuf,
    /// Holds this worker's checkouts.
    folder: PathBuf,
    runs: OpenRuns,
    /// For each step under way, whether it has been asked to stop.
    stops: Mutex<HashMap<StepId, Arc<AtomicBool>>>,
    is_closing: AtomicBool,
}

/// `config_file` goes over the user's own configuration.
pub fn serve(config_file: Option<&Path>, name: Option<String>) -> Result<(), Failure> {
    let (server, _name_lock) = Server::new(config_file, name)?;
    let server = Arc::new(server);
    say(&Reply::Ready(WorkerId { name: server.name.clone(), build: build() }));
    let tidied = Arc::clone(&server);
    thread::spawn(move || {
        loop {
            tidied.tidy();
            thread::sleep(TIDYING_INTERVAL);
        }
    });
    let mut tasks = HashMap::new();
    for line in io::stdin().lines().map_while(Result::ok) {
        match serde_json::from_str(&line) {
            // A step that is handed over again while it is under way is answered once.
            Ok(Request::Start(step)) if !server.stops.lock().contains_key(&step.id) => {
                let (server, stop) = (Arc::clone(&server), Arc::<AtomicBool>::default());
                tasks.retain(|id, _| server.stops.lock().contains_key(id));
                server.stops.lock().insert(step.id.clone(), Arc::clone(&stop));
                tasks.insert(step.id.clone(), Task::spawn(move |_| server.answer(step, &stop)));
            }
            Ok(Request::Stop(id)) => {
                server.stops.lock().get(&id).inspect(|stop| stop.store(true, Ordering::Relaxed));
            }
            Ok(Request::Start(_)) | Err(_) => {}
        }
    }
    server.is_closing.store(true, Ordering::Relaxed);
    drop(tasks);
    server.runs.close_all();
    Ok(())
}

impl Server {
    /// Also gives the lock that keeps a second worker from taking the name.
    fn new(config_file: Option<&Path>, name: Option<String>) -> Result<(Self, File), Failure> {
        let (config, program) = (config::of_worker(config_file)?, folders::program()?);
        let state_dir = folders::state().ok_or(Failure::NoStateFolder)?;
        make_private_folder(&state_dir)?;
        let state_dir = real(&state_dir);
        confinement(std::slice::from_ref(&state_dir), &program, &config)?;
        let name = name.unwrap_or_else(|| usual_name(&state_dir));
        if !admit::is_plain(&name) {
            return Err(WorkersError::BadName(name).into());
        }
        let folder = state_dir.join("workers").join(&name);
        let lock = |file: &str| {
            let file = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(file)));
            let locked = file.and_then(|it| Ok(lock_within(&it, TIME_TO_END)?.then_some(it)));
            let in_use = || Error::from(WorkersError::NameInUse(name.clone()));
            locked.map_err(Error::at(&folder))?.ok_or_else(in_use)
        };
        let (name_lock, _) = (lock(".name")?, lock(checkouts::CHILDREN_LOCK)?);
        let (runs, stops, is_closing) = Default::default();
        Ok((Self { name, config, program, state_dir, folder, runs, stops, is_closing }, name_lock))
    }

    fn answer(&self, step: munjigi_wire::Step, stop: &AtomicBool) {
        let result = json!(self.carry_out(&step.id, step.order, stop));
        self.stops.lock().remove(&step.id);
        // A step that ends with the worker gets no answer, and so goes to another.
        if !self.is_closing.load(Ordering::Relaxed) {
            say(&Reply::Done { id: step.id, result });
        }
    }
}

/// The host's name, and something that tells two homes on it apart.
fn usual_name(state_dir: &Path) -> String {
    let host = Command::new("uname").arg("-n").output().map(|it| it.stdout).unwrap_or_default();
    let host = String::from_utf8_lossy(&host);
    let home = Hash::of_json(&(&host, state_dir.to_string_lossy()));
    let host = slug(&host.replace(|c: char| !c.is_ascii(), " "), 40);
    format!("{}-{}", if host.is_empty() { "worker" } else { &host }, &home.short()[..6])
}

/// If nobody reads this any more, the input has closed too.
fn say(reply: &Reply) {
    let _ = io::stdout().lock().write_all(format!("{}\n", json!(reply)).as_bytes());
}
