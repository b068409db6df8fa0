//! A real `kill -9`, at the start and the end of each kind of step and after each other kind of event.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::{Ending, RUN, assert_ended_alike, eventful_world, only_run};
use crate::support::*;

/// Starts munjigi, and kills it straight after the first event that `is_fatal` picks.
///
/// Once it has synced an event, the engine locks the `head` file. Keeping a locked file under that
/// name lets it go on one such event at a time. Until that file can be made, a full pipe holds it.
/// After an event that is not synced, the kill comes somewhere before the next one that is.
pub(super) fn kill_after(
    world: &World,
    arguments: &[&str],
    mut is_fatal: impl FnMut(&Value) -> bool,
) {
    let read = |log: &Path| fs::read_to_string(log).unwrap();
    let mut seen = only_run(world).map_or(0, |run| read(&run.log()).len());
    let (mut ours, mut theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    while theirs.write(&[0; 4096]).is_ok() {}
    theirs.set_nonblocking(false).unwrap();
    let mut engine = world.program(BINARY);
    let mut engine =
        engine.args(arguments).stdout(Stdio::null()).stderr(OwnedFd::from(theirs)).spawn().unwrap();

    wait_until("the run", || only_run(world).is_some());
    let run = only_run(world).unwrap();
    let mut held = hold_head(&run.dir);
    thread::spawn(move || io::copy(&mut ours, &mut io::sink()));
    let mut next = hold_head(&run.dir);
    let last = loop {
        if let Some((line, _)) = read(&run.log())[seen..].split_once('\n') {
            seen += line.len() + 1;
            let event = serde_json::from_str::<Value>(line).unwrap()["event"].take();
            if is_fatal(&event) {
                break event;
            }
            continue;
        }
        assert_eq!(engine.try_wait().unwrap(), None, "it ended before it could be killed");
        // Other tests' children may have inherited the file for an instant.
        held.unlock().unwrap();
        thread::sleep(Duration::from_millis(1));
        held = std::mem::replace(&mut next, hold_head(&run.dir));
    };
    engine.kill().and_then(|()| engine.wait()).unwrap();
    [held, next].iter().for_each(|file| file.unlock().unwrap());
    if last["outcome"].get("land").is_some() {
        assert_eq!(read(&run.log()).len(), seen);
    }
}

fn hold_head(run: &Path) -> File {
    let file = File::create(run.join("next")).unwrap();
    file.lock_shared().unwrap();
    fs::rename(run.join("next"), run.join("head")).unwrap();
    file
}

/// The event's type, with the kind of step if it starts or finishes one.
fn kind_of(event: &Value) -> String {
    let finished = event["outcome"].as_object().and_then(|outcome| outcome.keys().next());
    format!("{} {} {finished:?}", event["type"], event["action"]["kind"])
}

#[test]
fn killed_after_each_kind_of_event() {
    let whole = eventful_world();
    whole.cli(&RUN).exits(0);

    let (world, mut kinds, mut has_ended) = (eventful_world(), HashSet::new(), false);
    while !has_ended {
        let arguments: &[&str] = if kinds.is_empty() { &RUN } else { &["resume"] };
        kill_after(&world, arguments, |event| {
            has_ended = event["type"] == "run_ended";
            kinds.insert(kind_of(event))
        });
    }
    assert!(kinds.len() > 20, "{kinds:?}");
    world.cli(&["resume"]).exits(0);
    assert_ended_alike(&world, &Ending::of(&whole), kinds.len(), "after each kind of event");
}
