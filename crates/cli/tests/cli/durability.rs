//! Kills, interrupts, second processes and damaged logs.

use std::fs;
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::json;

use crate::support::*;

/// Leaves a daemon that ignores SIGTERM in a session of its own.
const DAEMON: &str =
    "sh -c 'trap \"\" TERM; setsid sleep 600 & echo $! >$TRACE/new; mv $TRACE/new $TRACE/daemon'";

/// A run whose builder has written half of its work and is waiting for `go`.
fn mid_build() -> (World, Child) {
    let world = World::new();
    let first =
        format!("echo '# half' >add.sh; {DAEMON}; until [ -e $TRACE/go ]; do sleep 0.05; done");
    world.role(
        "builder",
        &done(&format!("[ $N = 1 ] && {{ {first}; }}; echo 'echo $(($1 + $2))' >>add.sh")),
    );
    let engine = world.spawn(&BUILD);
    world.wait_for("daemon");
    (world, engine)
}

fn daemon_lives(world: &World) -> bool {
    let pid = Pid::from_raw(world.read("../trace/daemon").trim().parse().unwrap()).unwrap();
    test_kill_process(pid).is_ok()
}

fn work_on_its_branch(world: &World) -> String {
    world.git(&format!("show {}:add.sh", world.status()["branches"][0].as_str().unwrap()))
}

#[test]
fn after_kill_9_no_process_survives_and_resume_keeps_what_was_written() {
    let (world, mut engine) = mid_build();
    assert!(daemon_lives(&world));
    engine.kill().and_then(|()| engine.wait()).unwrap();
    assert_eq!(world.status()["state"], "interrupted");
    wait_until("the daemon to end", || !daemon_lives(&world));

    world.cli(&["resume"]).exits(0);
    assert_eq!(world.read("add.sh"), format!("# half\n{FIXED}"));
}

#[test]
fn an_interrupt_stops_the_agents_and_leaves_the_run_resumable() {
    let (world, mut engine) = mid_build();
    kill_process(Pid::from_child(&engine), Signal::INT).unwrap();
    assert_eq!(engine.wait().unwrap().code(), Some(130));
    assert!(!daemon_lives(&world));
    assert_eq!(work_on_its_branch(&world), "# half");
    world.cli(&["resume"]).exits(0);
    world.assert_landed();
}

#[test]
fn a_second_process_can_neither_drive_nor_damage_a_live_run() {
    let (world, mut engine) = mid_build();
    assert_eq!(world.status()["state"], "running");
    world.cli(&["resume"]).exits(2).says("another munjigi process");
    world.cli(&["clean"]).exits(0).says("Still needed");
    world.cli(&["verify"]).exits(0);
    world.write("../trace/go", "");
    assert!(engine.wait().unwrap().success());
    assert!(!daemon_lives(&world), "a daemon outlived its step");
    assert_eq!(world.calls("builder"), 1);
}

#[test]
fn abort_keeps_the_work_on_a_branch_whether_or_not_the_run_is_live() {
    for live in [true, false] {
        let (world, mut engine) = mid_build();
        if !live {
            engine.kill().unwrap();
        }
        world.cli(&["abort"]).exits(0).says("did not land is on");
        assert_eq!(engine.wait().unwrap().code(), live.then_some(1));
        assert!(!daemon_lives(&world));
        assert_eq!(work_on_its_branch(&world), "# half");
        world.cli(&["resume"]).exits(1).says("was aborted");
        world.assert_nothing_landed();
    }
}

/// Cutting the log at a line leaves what a kill at that moment would, except that git is ahead.
#[test]
fn from_any_point_in_a_torn_log_resume_lands_once_and_repeats_no_finished_step() {
    let world = World::new();
    world.build().exits(0);
    let (log, tree) =
        (world.status()["log"].as_str().unwrap().to_owned(), world.git("log -1 --format=%T"));
    let (whole, finished) = (world.read(&log), world.events("step_finished"));
    let landing = finished.iter().find(|event| event["outcome"].get("land").is_some()).unwrap();
    let landing = format!(r#""key":{}"#, landing["key"]);
    world.keep_a_copy();

    for keep in 1..whole.lines().count() {
        world.go_back_to_the_copy();
        let kept: String = whole.split_inclusive('\n').take(keep).collect();
        if !kept.contains(&landing) {
            world.git("reset -q --hard HEAD~");
        }
        world.write(&log, &format!("{kept}{{\"v\":1,\"torn"));
        fs::remove_file(log.replace("events.jsonl", "head")).unwrap();

        world.cli(&["resume"]).exits(0);
        assert_eq!(world.git("log --format=%T -1"), tree, "from line {keep}");
        assert_eq!(world.git("rev-list --count HEAD"), "2", "from line {keep}");
        let log = world.cli(&["log", "--json"]).json();
        let events = log.as_array().unwrap().iter().map(|record| &record["event"]);
        let finished = events.filter(|event| event["type"] == "step_finished");
        let mut keys: Vec<_> = finished.map(|event| event["key"].to_string()).collect();
        keys.sort_unstable();
        assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "from line {keep}: {keys:?}");
    }
}

#[test]
fn a_damaged_log_stops_everything() {
    type Damage = fn(&str) -> Option<String>;
    let damages: [Damage; 4] = [
        |log| Some(log.replacen("\"code\":1", "\"code\":0", 1)),
        |log| Some(log.split_inclusive('\n').skip(1).collect()),
        |log| log.trim_end().rsplit_once('\n').map(|(rest, _)| format!("{rest}\n")),
        |_| None,
    ];
    for damage in damages {
        let world = World::new();
        world.build_to_land_gate();
        world.cli(&["verify"]).exits(0);
        let (status, id) = (world.status(), world.question("land")["id"].clone());
        let log = status["log"].as_str().unwrap();
        match damage(&world.read(log)) {
            Some(text) => drop(world.write(log, &text)),
            None => fs::remove_file(log).unwrap(),
        }
        assert_eq!(world.cli(&["verify", "--json"]).exits(1).json()["ok"], false);
        world.cli(&["answer", id.as_str().unwrap(), "approve"]).exits(1);
        world.cli(&["resume"]).exits(1).says("events.jsonl");
        world.assert_nothing_landed();
    }
}

#[test]
fn verify_checks_the_evidence_that_the_log_names() {
    let world = World::new();
    world.build().exits(0);
    world.sh("echo ok >\"$(grep -lx 'FAIL: got 0' .git/munjigi/runs/*/blobs/*)\"");
    world.cli(&["verify"]).exits(1).says("does not match its hash");
}

#[test]
fn several_runs_can_be_under_way_and_land_one_after_the_other() {
    let (world, mut engine) = mid_build();
    let other = DESIGN
        .replace("Add two numbers", "Greet")
        .replace("add.sh", "hi")
        .replace("sh test.sh", "test -e hi");
    world.sh("rm ../trace/builder.sh");
    world.write("../other.md", &other).role("builder", &done("touch hi"));
    world.cli(&["build", "../other.md", "--approve", "design"]).exits(3);
    world.cli(&["status"]).exits(0).says("add-two-numbers-").says("greet-");

    let id = world.cli(&["status", "greet", "--json"]).json()["questions"][0]["id"].clone();
    world.cli(&["answer", id.as_str().unwrap(), "approve"]).exits(0);
    world.cli(&["resume", "greet"]).exits(0);
    world.write("../trace/go", "");
    assert!(engine.wait().unwrap().success());
    assert_eq!(world.git("log --format=%s"), "feat: add two numbers\nfeat: greet\nPrepare");
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let world = World::new();
    world.sh("rm -r ../tmp");
    let ran = world.cli(&FIX_IT);
    assert_ne!(ran.code, Some(0));
    assert!(!ran.says("/tmp: No such file").err.contains("install git"));
}

#[test]
fn clean_removes_the_trees_of_runs_that_are_gone() {
    let world = World::new();
    world.build_to_land_gate();
    let run = world.status()["run"].clone();
    let cleaned = world.cli(&["clean", "--json"]).json();
    assert_eq!([&cleaned["removed"], &cleaned["kept"]], [&json!([]), &json!([run])]);
    world.sh("rm -r .git/munjigi/runs/*");
    assert_eq!(world.cli(&["clean", "--json"]).json()["removed"], json!([run]));
    assert_eq!(world.sh("cd ../home/.local/state/munjigi/trees; ls -d */*"), "warm/lock");
}

#[test]
fn a_run_keeps_its_configuration_unless_resume_is_given_other_agents() {
    let world = World::new();
    world.write("../mended.toml", &world.read("../home/.config/munjigi/config.toml"));
    let broken = "[roles]\ndefault = \"scripted\"\nreviewer = \"no\"\n[agents.no]\nkind = \"command\"\ncommand = [\"false\"]";
    world.configure(broken).build().exits(3);
    world.configure("").answer("agent_failed", "retry").exits(3);
    let id = world.question("agent_failed")["id"].clone();
    world.cli(&["answer", id.as_str().unwrap(), "retry"]).exits(0);
    world.cli(&["resume", "--config", "../mended.toml"]).exits(0);
}

#[test]
fn a_repository_that_was_moved_finds_the_unfinished_work() {
    let (mut world, mut engine) = mid_build();
    engine.kill().and_then(|()| engine.wait()).unwrap();
    fs::rename(&world.repo, world.root.join("moved")).unwrap();
    world.repo = world.root.join("moved");
    world.cli(&["resume"]).exits(0);
    assert_eq!(world.read("add.sh"), format!("# half\n{FIXED}"));
}

#[test]
fn an_abort_does_not_deny_a_landing_that_was_never_logged() {
    let world = World::new();
    world.build().exits(0);
    world.sh("cd .git/munjigi/runs/*; rm head; sed '$d' events.jsonl | sed '$d' >cut; mv cut events.jsonl");
    world.cli(&["abort"]).exits(0).says("Landed on main");
}
