//! Work for a project that does not use munjigi.

use serde_json::json;

use crate::support::hub::Hub;
use crate::support::*;

#[test]
fn the_commit_has_only_the_change_and_verify_reads_the_note() {
    let mut world = World::new();
    world
        .cli(&["build", "../design.md", "--approve", "design", "--upstream"])
        .exits(3)
        .says("git note");
    world.cli(&["abort"]).exits(0);
    world.cli(&["rewind", "--to", "latest", "--approve", "land"]).exits(0);
    assert_eq!(world.git("show --format= --name-only"), "add.sh");
    world.cli(&["verify", "HEAD"]).exits(0).says("log is here, and agrees");

    world.role("builder", &done("echo '# Adds.' >>add.sh"));
    world.cli(&["followup", "--kind", "tweak", "say what it does", "--approve", "land"]).exits(0);
    assert!(!world.git("log --format=%B").to_lowercase().contains("munjigi"));

    world.git("clone -q . ../clone");
    world.repo = world.root.join("clone");
    world.cli(&["verify", "HEAD"]).exits(1).says("has no receipt");
    world.git("fetch -q origin refs/notes/munjigi:refs/notes/munjigi");
    world.cli(&["verify", "HEAD"]).exits(0);
    world.git("notes --ref munjigi copy -f HEAD~ HEAD");
    world.cli(&["verify", "HEAD"]).exits(1).says("the receipt is for the tree");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn with_the_setting_a_pull_request_has_the_commits_words_and_no_note_is_pushed() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    world.write("munjigi.toml", "[delivery]\nupstream = true\n");
    let answer =
        json!({"status": "done", "summary": "Done.", "commit_message": "fix: add\n\nIt gave 0."});
    world.role("builder", &format!("{FIX}\n{}", say(&answer)));
    world.cli(&[&FIX_IT[..5], &["land,push,pr", "--to", "pr"]].concat()).exits(0);
    assert_eq!(hub.state().opened[0]["body"], "It gave 0.\n");
    assert_eq!(world.git("-C ../remote.git for-each-ref refs/notes"), "");
    world.cli(&["undo"]).exits(2).says("no run has landed");
}
