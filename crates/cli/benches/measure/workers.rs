//! Builds whose turns and checks go through a Temporal server to four workers, all on this machine.

use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::Value;

use crate::growth::{Build, PLAIN};
use crate::table::{Figure, Unit, print_row};
use crate::world::{Service, World, installed, measured_binary};

const WORKERS: usize = 4;
const PLACES: &str = "4";

pub(crate) fn compare() {
    let [first_16, next_16, first_1, next_1] = Figure::in_turn(Unit::Seconds, 5, || {
        let [[a, b], [c, d]] = [16, 1].map(|slices| {
            let build = Build { slices, seconds: 2, parallel: 16, ..PLAIN };
            on_workers(build, |world| [seconds_of(build, world), seconds_of(build, world)])
        });
        [a, b, c, d]
    });
    print_row("workers", "16 slices, at 2 s a turn", &next_16, "1 slice", &next_1);
    print_row("workers", "the same, just after all have started", &first_16, "1 slice", &first_1);

    let rounds = Build { rounds: 12, ..PLAIN };
    let [added, local] = Figure::in_turn(Unit::Seconds, 3, || {
        let measure = |world: &World| (seconds_of(rounds, world), remote_steps(world));
        let ((remote, steps), local) = (on_workers(rounds, measure), rounds.seconds());
        [remote - local, local].map(|seconds| seconds / steps as f64)
    });
    print_row("workers", "what a worker adds to a step", &added, "the step here", &local);
}

/// Each build starts from a tree of its own, so that none can reuse the passes of another.
fn seconds_of(build: Build, world: &World) -> f64 {
    let tip = world.start("git", &["rev-parse", "HEAD"]).output();
    world.start("git", &["rm", "-rq", "--ignore-unmatch", "S*.txt", "docs"]).output();
    world.write("repo/after.txt", &tip);
    world.commit();
    // A worker says that it is up just before its first poll, and tidies up after a run has ended.
    thread::sleep(Duration::from_secs(1));
    let seconds = world.build().seconds();
    assert_eq!(world.turns().len(), 2 * build.slices * build.rounds);
    seconds
}

/// How many steps of the latest run went to a worker.
fn remote_steps(world: &World) -> usize {
    let log: Vec<Value> =
        serde_json::from_str(&world.munjigi(&["log", "--json"]).output()).unwrap();
    log.iter().filter(|record| record["event"]["placement"]["kind"] == "began").count()
}

/// Gives `measure` the world of `build`, with a new server and new workers.
fn on_workers<T>(build: Build, measure: impl FnOnce(&World) -> T) -> T {
    let world = build.prepare();
    let temporal = env::var("MUNJIGI_TEMPORAL").expect("scripts/bench builds munjigi-temporal");
    symlink(temporal, world.path("bin/munjigi-temporal")).unwrap();
    symlink(measured_binary(), world.path("bin/munjigi")).unwrap();
    world.start("git", &["clone", "-q", "--bare", ".", "../exchange.git"]).output();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let (port, address) = (address.port().to_string(), address.to_string());
    let (remote, config) =
        (world.path("exchange.git").display().to_string(), world.path("config.toml"));
    let table =
        format!("[workers]\ntemporal = '{address}'\nremote = '{remote}'\nserve = ['{remote}']\n");
    let config = world.write("config.toml", &(fs::read_to_string(config).unwrap() + &table));

    let server = ["server", "start-dev", "--headless", "--log-level", "never", "--port", &port];
    let _server = world.start(installed("temporal").to_str().unwrap(), &server).serve("Server:");
    let _workers =
        Vec::from_iter((1..=WORKERS).map(|number| worker(&world, number, &address, &config)));
    measure(&world)
}

fn worker(world: &World, number: usize, address: &str, config: &str) -> Service {
    let arguments = ["worker", "--address", address, "--config", config, "--places", PLACES];
    let home = world.path(&format!("worker-{number}")).display().to_string();
    world.start("munjigi-temporal", &arguments).env("HOME", &home).serve("takes steps")
}
