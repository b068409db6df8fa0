//! How long a run with 100,000 events takes to open: `cargo bench -p munjigi-engine`.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use munjigi_engine::RunDir;
use munjigi_log::{Lock, Writer};
use munjigi_model::{
    Action, CheckId, CommandResult, Commit, Event, Exit, Expected, Hash, Job, ObjectId, RunId,
    StepKey, Task,
};

const EVENTS: usize = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    // Each event is synced, which takes minutes on a disk.
    let memory = Path::new("/dev/shm");
    let dir = if memory.is_dir() { tempfile::tempdir_in(memory)? } else { tempfile::tempdir()? };
    let run = RunDir { id: RunId::new("bench"), dir: dir.path().into(), trees: dir.path().into() };
    write_log(&run)?;

    let mut times = Vec::new();
    for _ in 0..5 {
        let began = Instant::now();
        run.summary()?;
        times.push(began.elapsed());
    }
    times.sort();
    let mebibytes = run.log().metadata()?.len() >> 20;
    Ok(writeln!(io::stdout(), "{EVENTS} events, {mebibytes} MiB: median {:.0?}", times[2])?)
}

fn write_log(run: &RunDir) -> Result<(), Box<dyn Error>> {
    let mut log = Writer::create(Lock::take(&run.dir)?.ok_or("the folder is locked")?)?;
    let id = ObjectId::new("1".repeat(40));
    let (task, base) =
        (Task::Run { request: "bench".into() }, Commit { id: id.clone(), tree: id.clone() });
    let job = Job::new(run.id.clone(), task, "main".into(), base, Default::default());
    log.append(Event::RunStarted { version: "0".into(), job: job.into() })?;
    for round in 0..EVENTS / 2 {
        let key = StepKey::new(format!("build/A/{round}/check/C1"));
        let (digest, check, command) =
            (Hash::of(key.as_str()), CheckId::new("C1"), "cargo test".into());
        let action = Action::Check { check, command, commit: id.clone(), expected: Expected::Pass };
        let result = CommandResult {
            exit: Exit::Code(1),
            output: digest.clone(),
            millis: 1200,
            remembered: false,
        };
        log.append(Event::StepStarted { key: key.clone(), digest: digest.clone(), action })?;
        log.append(Event::StepFinished { key, digest, outcome: Box::new(result.into()) })?;
    }
    Ok(())
}
