//! Tasks that the person adds: their places, their budget, and restarts.

use serde_json::json;

use crate::support::model::Move;
use crate::support::programs::Program;
use crate::support::*;

fn add(world: &World, name: &str, flags: &[&str]) -> String {
    let (request, check) = (format!("make {name}.txt"), format!("[ -f {name}.txt ]"));
    let line = [&["queue", "add", "--json", "--fix", &request, "--check", &check], flags].concat();
    world.cli(&line).exits(0).json()["id"].as_str().unwrap().to_owned()
}

const LAND: [&str; 2] = ["--approve", "land"];

#[test]
fn tasks_take_turns_on_their_own_branch_and_one_that_parks_goes_on_when_it_is_answered() {
    let world = World::new();
    world.builds_named_files("").write("../log.txt", "What the person saw.\n");
    world.cli(&["queue", "run"]).exits(0).says("The queue is empty");
    world.cli(&["queue", "add", "--fix", " "]).exits(2);
    add(&world, "a", &["--attach", "../log.txt"]);
    add(&world, "b", &LAND);
    let unwanted = add(&world, "c", &LAND);
    world.cli(&["queue", "remove", &unwanted]).exits(0);
    world.cli(&["queue", "remove", &unwanted]).exits(2).says("nothing in the queue");
    world.cli(&["list"]).exits(0).says("Queue: 2 queued").says("munjigi queue run");

    // By the night, the attachment is gone, and the checkout is elsewhere and half edited.
    world.sh("rm ../log.txt; git checkout -q --detach; echo mine >add.sh");
    world.write("../trace/hold-b", "");
    let queue = world.spawn(&["queue", "run", "--places", "1", "--follow"]);
    world.wait_for("began-b");
    assert_eq!(world.standings(), ["waiting", "running"]);
    assert_eq!(world.requests("builder")[0]["attachments"][0]["name"], "log.txt");
    world.cli(&["queue", "run"]).exits(1).says("running already");

    world.interrupt(queue);
    assert_eq!(world.standings(), ["waiting", "waiting"]);
    world.sh("rm ../trace/hold-b");
    let queue = world.spawn(&["queue", "run", "--follow"]);
    world.wait_for_standings(&["waiting", "landed"]);
    world.answer_entry("a", "land", "approve");
    world.wait_for_standings(&["landed", "landed"]);
    world.interrupt(queue);

    assert_eq!(world.built(), ["a", "b", "b"]);
    assert_eq!(world.git("log --format= --name-only -2 main"), "a.txt\nb.txt");
    assert_eq!(world.git("status --short"), " M add.sh");
    world.cli(&["queue", "run"]).exits(0).says("Queue: 2 landed");
}

#[test]
fn a_run_that_must_be_proved_again_waits_for_a_place() {
    let world = World::new();
    let (first, _) = (add(world.builds_named_files(""), "a", &[]), add(&world, "b", &LAND));
    let mut queue = world.write("../trace/hold-b", "").spawn(&["queue", "run", "--places", "1"]);
    world.wait_for("began-b");
    world.commit(&[("news", "The branch has moved on.\n")]).answer_entry("a", "land", "approve");
    let mut engine = world.spawn(&["resume", &first]);
    wait_until("its wait", || world.cli(&["log", &first, "--json"]).out.contains("awaits_place"));
    assert_eq!(world.git("ls-files '*.txt'"), "");

    world.sh("rm ../trace/hold-b");
    assert!(engine.wait().unwrap().success() && queue.wait().unwrap().success());
    assert_eq!(world.git("ls-files '*.txt'"), "a.txt\nb.txt");
}

#[test]
fn runs_share_one_budget_that_no_restart_renews_and_no_kill_starts_one_twice() {
    let world = World::new();
    world.builds_named_files("").configure("[limits.night]\ncalls = 2");
    let ids = ["a", "b", "c"].map(|name| add(&world, name, &LAND));
    let path = ".git/munjigi/queue/entries.json";
    let before = world.read(path);
    // What a kill leaves while a run's folder is being put together.
    world.write(&format!(".git/munjigi/runs/.{}/events.jsonl", ids[0]), "{");

    world.write("../trace/hold-a", "").write("../trace/hold-b", "");
    let mut queue = world.spawn(&["queue", "run", "--places", "2"]);
    world.wait_for("began-a");
    world.wait_for("began-b");
    queue.kill().and_then(|()| queue.wait()).unwrap();
    // As if the kill had come before the queue could note that the runs exist.
    world.write(path, &before).sh("rm ../trace/hold-?");
    world.wait_for_standings(&["waiting", "waiting", "queued"]);

    world.cli(&["queue", "run"]).exits(3).says("2 of 2 agent calls").says("budget is used up");
    assert_eq!((world.calls("builder"), world.calls("reviewer")), (2, 0));
    world.cli(&["status", &ids[0]]).says("The queue has used 2 agent calls tonight");

    // One answer raises it for all.
    world.answer_entry("a", "budget", "raise");
    world.cli(&["queue", "run", "--places", "1"]).exits(3);
    assert_eq!(world.standings(), ["landed", "landed", "queued"]);

    let path = ".git/munjigi/queue/night.json";
    let mut night: serde_json::Value = world.read(path).parse().unwrap();
    night["began"] = json!("2020-01-01T22:00:00Z");
    world.write(path, &night.to_string()).cli(&["queue", "run"]).exits(0).says("Queue: 1 landed");
    assert_eq!(world.calls("builder"), 3);
}

#[test]
#[ignore = "needs the pinned Claude Code; run scripts/test"]
fn turns_that_would_never_end_stop_at_the_dollars_that_they_share() {
    let claude = Program::ClaudeCode;
    let (world, model) = claude.world(move |_| claude.shell("true"));
    for name in ["a", "b"] {
        add(&world, name, &LAND);
    }
    let queue =
        world.cli(&["queue", "run", "--places", "2", "--budget", "0.04", "--json"]).exits(3);
    let spent = queue.json()["night"]["budget"]["dollars"]["used"].as_f64().unwrap();
    // Claude Code stops after the request that takes it over its allowance.
    let of_a_request = spent / model.requests().len() as f64;
    assert!((0.04..0.04 + 2.0 * of_a_request).contains(&spent), "{spent} at {of_a_request} each");
    assert_eq!(world.entry("a")["questions"][0]["kind"], "budget");
}

#[test]
#[ignore = "needs the pinned Codex and user namespaces; run scripts/test"]
fn a_subscription_limit_of_codex_in_namespaces_pauses_the_runs_that_have_not_met_it() {
    let (world, model) = Program::Codex.world(|_| Move::Limit("rate_limit_reached"));
    let first = add(&world, "a", &LAND);
    let queue = world.spawn(&["queue", "run"]);
    let is_paused = |id: &str| world.cli(&["status", id]).out.contains("is at its limit");
    wait_until("the limit", || is_paused(&first));
    let second = add(&world, "b", &LAND);
    wait_until("the second run to pause", || is_paused(&second));
    assert_eq!(model.requests().len(), 1);
    world.cli(&["list"]).says("at a limit until");

    // Once no run knows of a limit, the other tries by itself.
    world.cli(&["abort", &first]).exits(0);
    wait_until("its own try", || model.requests().len() == 2);
    world.interrupt(queue);
}
