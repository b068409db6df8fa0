//! Runs that land on one branch take turns.

use std::process::Child;

use crate::support::screen::Screen;
use crate::support::*;

/// A world whose builder makes the file that its request names.
fn world() -> World {
    let world = World::new();
    let name = r"grep -o 'make [a-z]*\.txt' $REQUEST | head -1 | sed s/make.//";
    world.role("builder", &done(&format!("echo >$({name})")));
    world
}

/// Starts a fix that makes the file `name`. Its check notes the files of each tree that it sees.
fn start(world: &World, name: &str) -> Child {
    let check = format!("echo *.txt >>{}/trace/{name}; [ -e {name} ]", world.root.display());
    world.spawn(&["fix", &format!("make {name}"), "--check", &check, "--approve", "land"])
}

/// Leaves an approved fix whose branch has moved. When it is resumed it takes the turn, and its
/// check then runs `on_the_new_tip`.
fn overtaken(world: &World, on_the_new_tip: &str) {
    let check = format!("[ -e first.txt ] && if [ -e moved ]; then {on_the_new_tip}; fi");
    world.cli(&["fix", "make first.txt", "--check", &check]).exits(3);
    let question = world.question("land");
    world.commit(&[("moved", "")]);
    world.cli(&["answer", question["id"].as_str().unwrap(), "approve"]).exits(0);
}

#[test]
fn runs_at_once_all_land_and_each_is_proved_on_the_tree_that_it_lands() {
    let world = world();
    let names = ["a.txt", "b.txt", "c.txt", "d.txt", "e.txt", "f.txt", "g.txt"];
    let runs = names.map(|name| start(&world, name));
    assert_eq!(runs.map(|mut run| run.wait().unwrap().code()), [Some(0); 7]);
    for name in names {
        let commit = world.git(&format!("log --format=%H -- {name}"));
        let landed = world.sh(&format!("echo $(git ls-tree --name-only {commit} | grep txt)"));
        let seen = world.read(&format!("../trace/{name}"));
        assert_eq!(seen.lines().last(), Some(landed.as_str()));
        assert!(seen.lines().count() <= 4, "red, green, on the tip, and in its turn:\n{seen}");
    }
}

#[test]
fn a_run_that_is_killed_in_its_turn_holds_no_other_back() {
    let world = world();
    overtaken(&world, &format!("touch {}/trace/proving; sleep 600", world.root.display()));
    let mut first = world.spawn(&["resume"]);
    world.wait_for("proving");
    let mut second = start(&world, "second.txt");
    let logs = || world.sh("cat .git/munjigi/runs/*/events.jsonl");
    wait_until("the second run to queue", || logs().contains("awaits_turn"));
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(second.wait().unwrap().success());
}

#[test]
fn a_run_that_waits_for_the_person_holds_no_turn() {
    let world = world();
    overtaken(&world, "false");
    let mut screen = Screen::start(&world, BINARY, &["resume"]);
    screen.asks(">");
    assert!(start(&world, "second.txt").wait().unwrap().success());
    screen.presses("\u{4}");
    screen.exits(3);
}
