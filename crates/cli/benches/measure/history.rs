//! How opening a run grows with the events in its log, and listing with the number of runs.

use std::fs;
use std::path::Path;

use munjigi_durable::{Lock, Writer};
use munjigi_protocol::step::CheckPurpose;
use munjigi_protocol::{
    Action, BuildId, CheckId, CommandResult, Commit, Event, Exit, Expected, Hash, Job, ObjectId,
    Outcome, RunId, SliceId, StepKey, Task,
};

use crate::table::{Figure, Unit, print_row};
use crate::world::{Program, World};

const RUN: &str = "long";

pub(crate) fn events() {
    let worlds = [100_000, 10_000].map(|events| with_runs([RUN.to_owned()], events));
    let status = worlds.each_ref().map(|world| world.munjigi(&["status", "--json"]));
    for status in &status {
        assert!(status.output().contains(&format!("\"{RUN}\"")), "the run was not found");
    }
    let [long, short] =
        Figure::in_turn(Unit::Seconds, 5, || status.each_ref().map(Program::seconds));
    print_row("events", "`status` over 100,000 events", &long, "10,000 events", &short);
    let [long, short] =
        Figure::in_turn(Unit::Mebibytes, 3, || status.each_ref().map(Program::mebibytes));
    print_row("events", "its peak memory", &long, "10,000 events", &short);
}

pub(crate) fn runs() {
    let worlds = [1000, 10].map(|count| with_runs((0..count).map(|n| format!("run-{n}")), 100));
    let list = worlds.each_ref().map(|world| world.munjigi(&["list"]));
    // The first call also makes the index.
    for list in &list {
        assert!(list.output().contains("run-9 "), "the runs were not found");
    }
    let [many, few] = Figure::in_turn(Unit::Seconds, 20, || list.each_ref().map(Program::seconds));
    print_row("runs", "`list` over 1,000 runs", &many, "10 runs", &few);
}

/// Each run has a copy of the same log.
pub(crate) fn with_runs(names: impl IntoIterator<Item = String>, events: usize) -> World {
    // Each event is synced, which takes minutes on a disk.
    let memory = tempfile::tempdir_in("/dev/shm").unwrap();
    write_log(memory.path(), events);
    let world = World::new();
    for run in names.into_iter().map(|name| world.path("repo/.git/munjigi/runs").join(name)) {
        fs::create_dir_all(&run).unwrap();
        for file in fs::read_dir(&memory).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), run.join(file.file_name())).unwrap();
        }
    }
    world
}

fn write_log(dir: &Path, events: usize) {
    let mut log =
        Writer::create(Lock::take(dir).unwrap().unwrap(), munjigi_app::LOG_FORMAT).unwrap();
    let mut append = |event| drop(log.append(event).unwrap());
    let id = ObjectId::new("1".repeat(40));
    let (task, base) =
        (Task::Run { request: "bench".into() }, Commit { id: id.clone(), tree: id.clone() });
    let job = Job::new(RunId::new(RUN), task, "main".into(), base, Default::default());
    append(Event::RunStarted { version: "0".into(), build: BuildId::new("0"), job: job.into() });
    for round in 0..events / 2 {
        let key =
            StepKey::of_slice("build", &SliceId::new("A")).join(round).join("check").join("C1");
        let (digest, check, command) =
            (Hash::of(key.to_string()), CheckId::new("C1"), "cargo test".into());
        let (commit, expected) = (id.clone(), Expected::Pass);
        let action =
            Action::Check { check, command, commit, expected, purpose: CheckPurpose::Change };
        let result = CommandResult {
            exit: Exit::Code(1),
            output: digest.clone(),
            millis: 1200,
            remembered: false,
            obstacle: None,
            tests: None,
        };
        append(Event::StepStarted { key: key.clone(), digest: digest.clone(), action });
        append(Event::StepFinished { key, digest, outcome: Outcome::RunCheck(result).into() });
    }
}
