//! The web app, as a page in Chromium meets it.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::engine::broken_sum;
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

pub(crate) fn diff() {
    let small = in_browser(&with_change(1, 200), "diff");
    for (files, place) in [(1, "one file"), (500, "500 files")] {
        let large = in_browser(&with_change(files, 20_000), "diff");
        for (name, unit, what) in [
            (
                "readable",
                Unit::Seconds,
                format!("a diff of 20,000 lines in {place}, until it can be read"),
            ),
            ("memory", Unit::Mebibytes, "the idle server's memory after that".to_owned()),
        ] {
            let [large, small] = [&large, &small].map(|it| Figure::of(unit, it[name].clone()));
            print_row("diff", &what, &large, "200 lines", &small);
        }
    }
}

/// A world whose builder changes a word in every other line of some JavaScript. Each such line counts
/// twice in the diff, as removed and as added.
fn with_change(files: usize, lines: usize) -> World {
    let world = broken_sum(1);
    let pair = |n| format!("// Item {n}.\nconst item{n} = find(\"old\", {n}) ?? {{ count: 0 }};\n");
    let text = String::from_iter((0..lines / 2 / files).map(pair));
    for file in 0..files {
        world.write(&format!("repo/src/part{file}.js"), &text);
    }
    world.commit();
    let sed = installed("sed");
    let rest = include_str!("agents/builder.sh");
    world.write("builder.sh", &format!("{} -i s/old/new/ src/*\n{rest}", sed.display()));
    world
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
