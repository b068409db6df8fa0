//! The web app, as a page in Chromium meets it.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::history::with_runs;
use crate::table::{Figure, Unit, print_row};
use crate::world::{World, installed, measured_binary};

/// What a script has measured, by name.
pub(crate) type Samples = BTreeMap<String, Vec<f64>>;

pub(crate) fn inbox() {
    let worlds = [1000, 10].map(|count| with_runs((0..count).map(|n| format!("run-{n}")), 100));
    let samples = worlds.each_ref().map(|world| in_browser(world, "inbox"));
    for (name, unit, what) in [
        ("inbox", Unit::Seconds, "the inbox over 1,000 runs"),
        ("event", Unit::Seconds, "an event, from the log to the page"),
        ("memory", Unit::Mebibytes, "the idle server's memory"),
    ] {
        let [many, few] = samples.each_ref().map(|it| Figure::of(unit, it[name].clone()));
        print_row("ui", what, &many, "10 runs", &few);
    }
}

/// Runs `NAME.mjs` of this folder, which uses the harness of the browser tests and prints JSON.
pub(crate) fn in_browser(world: &World, name: &str) -> Samples {
    let settings = json!({
        "binary": measured_binary(),
        "repo": world.path("repo"),
        "env": {"PATH": world.path("bin"), "HOME": world.path("home"), "TMPDIR": world.path("tmp")},
        "chromium": installed("chromium"),
        "playwright": installed("playwright-core").canonicalize().unwrap().parent(),
    });
    let mut node = Command::new(installed("node"));
    node.arg(format!("{}/benches/measure/{name}.mjs", env!("CARGO_MANIFEST_DIR")));
    node.env_clear().env("WORLD", settings.to_string()).env("PATH", "/usr/bin:/bin");
    let done = node.env("HOME", world.path("tmp")).stderr(Stdio::inherit()).output().unwrap();
    assert!(done.status.success(), "{name}.mjs: {}", done.status);
    serde_json::from_slice(&done.stdout).unwrap()
}
