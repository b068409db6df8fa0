//! `list`, its index, and `status` and `watch` with several runs.

use serde_json::Value;

use crate::support::screen::Screen;
use crate::support::*;

fn at_the_gate(world: &World, request: &str) -> String {
    let status = world.cli(&["fix", request, "--check", "sh test.sh", "--json"]).exits(3).json();
    status["run"].as_str().unwrap().to_owned()
}

fn listed(world: &World, flags: &[&str]) -> Vec<Value> {
    let list = world.cli(&[&["list", "--json"], flags].concat()).exits(0).json();
    list["runs"].as_array().unwrap().clone()
}

/// As `first waiting, second done`.
fn states(world: &World) -> String {
    let state = |run: &Value| format!("{} {}", run["request"], run["state"]).replace('"', "");
    Vec::from_iter(listed(world, &[]).iter().map(state)).join(", ")
}

#[test]
fn runs_are_listed_by_urgency_and_the_index_follows_whatever_happens_to_them() {
    let world = World::new();
    world.cli(&["list"]).exits(0).says("no runs yet");
    let first = at_the_gate(&world, "first\n\nOnly the first paragraph is listed.");
    let second = at_the_gate(&world, "second");
    world.cli(&["status"]).exits(0).says(&first).says(&second).says("asks: land");
    world.cli(&["abort", &second]).exits(0);
    world.role("builder", "touch $TRACE/waiting; sleep 600");
    let mut engine = world.spawn(&["fix", "third", "--check", "sh test.sh"]);
    world.wait_for("waiting");
    assert_eq!(states(&world), "first waiting, third running, second aborted");
    let text = world.cli(&["list"]).exits(0).out;
    let headings = Vec::from_iter(text.lines().step_by(2));
    assert_eq!(headings, ["Needs you", "Running", "Ended"], "{text}");
    assert_has(&text, "s  2 calls  first");

    engine.kill().and_then(|()| engine.wait()).unwrap();
    world.cli(&["answer", "firs.2", "approve"]).exits(2).says("no open question is named `firs.2`");
    world.cli(&["answer", "firs.1", "approve"]).exits(0);
    let after = "third interrupted, first interrupted, second aborted";
    assert_eq!(states(&world), after);

    // An entry is believed for as long as its log is unchanged, so that log is not read.
    assert!(world.sh("ls -l .git/munjigi/index.json").starts_with("-rw-------"));
    world.sh("sed -i 's/\"request\":\"second\"/\"request\":\"cached\"/' .git/munjigi/index.json");
    assert_has(&states(&world), "cached aborted");
    world.write(".git/munjigi/index.json", "{\"build\"");
    assert_eq!(states(&world), after);

    world.sh(&format!("cd .git/munjigi/runs; rm -r {first}; sed -i 2d {second}/events.jsonl"));
    assert_eq!(states(&world), "third interrupted, null damaged");
    world.cli(&["list"]).exits(0).says("events.jsonl:2 is damaged");
}

#[test]
fn every_repository_is_listed_from_any_folder_and_one_that_moved_is_found_again() {
    let mut world = World::new();
    world.sh("cp -a . ../other; git worktree add -q ../linked");
    for folder in ["linked", "other"] {
        world.repo = world.root.join(folder);
        at_the_gate(&world, folder);
    }
    world.repo = world.root.clone();
    let places = |world: &World| {
        let root = format!("{}/", world.root.display());
        let place = |run: &Value| run["repository"].as_str().unwrap().replace(&root, "");
        Vec::from_iter(listed(world, &["--all"]).iter().map(place))
    };
    world.sh("rm -r linked");
    assert_eq!(places(&world), ["other", "my app"]);
    world.cli(&["list", "--all"]).exits(0).says("my app  linked");
    assert!(world.sh("ls -ld home/.local/state/munjigi").starts_with("drwx------"));

    world.sh("mv other moved");
    assert_eq!(places(&world), ["my app"]);
    Ran::of(world.program(BINARY).arg("status").current_dir(world.root.join("moved"))).exits(0);
    world.sh("rm -rf 'my app/.git'");
    assert_eq!(places(&world), ["moved"]);
}

#[test]
fn watch_opens_one_of_several_runs_and_comes_back_to_the_list() {
    let world = World::new();
    let (first, second) = (at_the_gate(&world, "first"), at_the_gate(&world, "second"));
    let mut screen = Screen::small(&world, &["watch"]);
    screen.shows(&format!("> {second}"));
    screen.presses("j").shows(&format!("> {first}"));
    screen.presses("\r").shows(&format!("{first}  waiting for you"));
    world.cli(&["abort", &first]).exits(0);
    screen.presses("q").shows("Ended").shows("Needs you").shows(&format!("> {first}"));
    screen.presses("q").exits(0);
}
