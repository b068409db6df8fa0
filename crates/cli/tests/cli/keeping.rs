//! Unsaved edits and a run's record, when the repository is copied, moved or cleaned.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::steering::open_tree;
use crate::support::*;

const MINE: &str = "# mine\necho $(($1 + $2))\n";
const WAIT: &str = "touch $TRACE/waiting; until [ -e $TRACE/go ]; do sleep 0.05; done";

/// A run that waits for the person, and the file that they have changed in their tree.
fn with_open_edit() -> (World, PathBuf) {
    let world = World::new();
    world.build_to_land_gate();
    world.answer("land", "hand").exits(3);
    let file = PathBuf::from(open_tree(&world)).join("add.sh");
    fs::write(&file, MINE).unwrap();
    (world, file)
}

fn go_to(world: &mut World, folder: &str) {
    world.repo = world.root.join(folder);
}

#[track_caller]
fn assert_edit_lands(world: &World) {
    world.answer("editing", "done").exits(3);
    world.answer("land", "approve").exits(0);
    assert_eq!(world.read("add.sh"), MINE);
}

#[test]
fn a_copy_of_the_repository_leaves_the_originals_trees_alone() {
    let (mut world, file) = with_open_edit();
    world.sh("cp -a . ../aborted; cp -a . ../finished");
    go_to(&mut world, "aborted");
    world.cli(&["abort"]).exits(0);
    world.cli(&["clean", "--runs", "0"]).exits(0);
    go_to(&mut world, "finished");
    assert_edit_lands(&world);

    assert_eq!(fs::read_to_string(file).unwrap(), MINE);
    go_to(&mut world, "my app");
    assert_edit_lands(&world);
}

#[test]
fn a_new_clone_at_the_old_path_cleans_away_no_unsaved_edit() {
    let (mut world, file) = with_open_edit();
    world.sh("cd ..; mv 'my app' moved; git clone -q moved 'my app'");
    let cleaned = world.cli(&["clean", "--json"]).exits(0).json();
    assert_eq!([&cleaned["removed"], &cleaned["unsaved"]], [&json!([]), &json!([file.parent()])]);
    go_to(&mut world, "moved");
    assert_edit_lands(&world);
}

#[test]
fn a_tree_stays_for_an_edit_that_no_branch_can_take() {
    let (world, file) = with_open_edit();
    let ignored = file.with_file_name("local.sh");
    fs::write(&ignored, "true\n").unwrap();
    world.cli(&["abort"]).exits(0).says("Its trees are still in");
    assert_has(&world.git("log --all -p"), "# mine");
    world.cli(&["clean", "--runs", "0"]).exits(0).says("holds edits that are on no branch");

    fs::remove_file(ignored).unwrap();
    assert_eq!(world.cli(&["clean", "--json"]).json()["removed"], json!([world.status()["run"]]));
    assert!(!file.exists());
}

#[test]
fn renaming_the_repository_mid_run_leaves_the_record_whole() {
    for (role, after, calls) in
        [("reviewer", "true", 1), ("reviewer", "cp -a renamed 'my app'", 1), ("builder", "true", 2)]
    {
        let mut world = World::new();
        let answer = if role == "builder" { done(FIX) } else { say(&passed()) };
        world.role(role, &format!("{WAIT}\n{answer}"));
        let mut engine = world.spawn(&BUILD);
        world.wait_for("waiting");
        world.sh(&format!("cd ..; mv 'my app' renamed; {after}; touch trace/go"));
        assert_eq!(engine.wait().unwrap().code(), Some(1));
        if after == "true" {
            assert!(!world.repo.exists(), "something was written at the old path");
        } else {
            world.cli(&["verify"]).exits(0);
        }

        go_to(&mut world, "renamed");
        assert_has(world.status()["error"].as_str().unwrap(), "the repository has left");
        world.cli(&["resume"]).exits(0);
        world.assert_landed();
        world.cli(&["verify"]).exits(0);
        assert_eq!(world.calls(role), calls, "{role}");
    }
}

#[test]
fn clean_deletes_the_records_of_ended_runs_only_when_asked_and_keeps_their_lessons() {
    let world = World::new();
    world.role(
        "builder",
        &done(&format!("echo \"# $N\" >add.sh; echo '{}' >>add.sh", FIXED.trim())),
    );
    world.role("reviewer", &first_then(&say(&failed("Too clever.")), &say(&passed())));
    world.build().exits(0);
    let ended = world.status()["run"].clone();
    world.cli(&["run", "add.sh must subtract too"]).exits(3);

    world.cli(&["clean"]).exits(0);
    world.cli(&["clean", "--runs", "1"]).exits(0).says("No run's record was deleted");
    assert_eq!(world.cli(&["clean", "--runs", "0", "--json"]).json()["forgotten"], json!([ended]));
    assert_eq!(world.sh("ls -A .git/munjigi/runs"), world.status()["run"]);
    world.cli(&["verify", "HEAD"]).exits(0);
    world.cli(&["learn", "drafts"]).exits(0).says("Too clever.");
}
