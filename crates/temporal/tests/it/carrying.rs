//! Where a step goes, and what becomes of it when something ends.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use munjigi_wire::{Attempt, Failure, Request, State, WorkerId};
use serde_json::{Value, json};

use crate::support::{Dispatcher, Process, Server};

/// With one place. It returns once the worker has reached the server.
pub(crate) fn worker(command: &mut Command, name: &str) -> Process {
    let command = command.args(["--places", "1", "--name", name]).stderr(Stdio::piped());
    let (mut child, mut said) = (command.spawn().unwrap(), String::new());
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    assert!(said.starts_with(&format!("{name} takes steps from")), "{said}");
    Process(child)
}

pub(crate) fn done(worker: &str, result: Value) -> State {
    State::Done { attempt: Attempt { worker: worker.to_owned(), lost: Vec::new() }, result }
}

fn is_holding(state: &State) -> bool {
    matches!(state, State::Running { progress: Some(progress), .. } if progress == "holding")
}

#[test]
#[ignore = "needs temporal and Python"]
fn a_step_keeps_to_its_worker_and_to_the_places_and_outlives_whoever_gave_it() {
    let server = Server::start();
    let start = |name| worker(&mut server.program("worker", &server.address), name);
    let dispatch = || Dispatcher::start(&mut server.program("dispatch", &server.address));
    let (mut first, mut dispatcher) = (start("first"), dispatch());
    assert!(is_holding(
        &dispatcher.gives("a", Some("first"), json!("hold")).until("a", is_holding)
    ));

    // The first worker is full, so its own step waits for it, and any other for the second.
    let is_queued = |state: &State| *state == State::Queued;
    for (id, worker) in [("own", Some("first")), ("any", None)] {
        assert_eq!(dispatcher.gives(id, worker, json!("end")).until(id, is_queued), State::Queued);
    }
    let _second = start("second");
    assert_eq!(dispatcher.end_of("any"), done("second", json!("ended")));

    // Begun again, these would have other results.
    let mut dispatcher = dispatch();
    assert_eq!(
        dispatcher.gives("any", None, json!("die")).end_of("any"),
        done("second", json!("ended"))
    );
    assert!(is_holding(&dispatcher.gives("a", None, json!("die")).until("a", is_holding)));

    // A worker that is told to end still finishes what it has taken.
    let pid = first.0.id().to_string();
    assert!(Command::new("sh").args(["-c", "kill $0", &pid]).status().unwrap().success());
    let stopped = dispatcher.send(&Request::Stop("a".into())).end_of("a");
    assert_eq!(stopped, done("first", json!("stopped")));
    assert_eq!(
        dispatcher.gives("own", None, json!("die")).end_of("own"),
        done("first", json!("ended"))
    );
    assert!(first.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs temporal and Python"]
fn a_step_waits_for_no_missing_worker_and_kills_no_more_than_three() {
    let server = Server::start();
    let start = |name| worker(&mut server.program("worker", &server.address), name);
    let dispatch = |silence| {
        Dispatcher::start(server.program("dispatch", &server.address).args(["--silence", silence]))
    };
    let mut hasty = dispatch("1");
    assert_eq!(hasty.gives("a", None, json!("end")).end_of("a"), State::Failed(Failure::NoWorker));

    let _old = start("old");
    let old = WorkerId { name: "old".into(), build: "old".into() };
    // The server knows of a worker only from its first poll.
    let mut tries = (0..30).map(|_| hasty.gives("b", None, json!("end")).end_of("b"));
    let refused = tries.find(|state| *state != State::Failed(Failure::NoWorker));
    assert_eq!(refused, Some(State::Failed(Failure::OtherBuilds(vec![old]))));

    let _workers = ["w", "x", "y", "z"].map(start);
    let mut dispatcher = dispatch("3");
    let State::Failed(Failure::Lost(lost)) = dispatcher.gives("c", None, json!("die")).end_of("c")
    else {
        panic!("the step was not given up");
    };
    assert_eq!(lost.len(), 3);

    // Each may be started again, and what was lost is not forgotten.
    for (id, lost) in [("a", Vec::new()), ("c", lost)] {
        let state = dispatcher.gives(id, None, json!("end")).end_of(id);
        assert!(matches!(&state, State::Done { attempt, .. } if attempt.lost == lost), "{state:?}");
    }
}
