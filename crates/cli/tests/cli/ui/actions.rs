//! Starting and steering runs through the server, which drives none of them itself.

use serde_json::json;

use super::client::{Ui, between};
use crate::support::*;

fn repository_in(ui: &Ui) -> String {
    between(&ui.get("/api/new").body, "<option value=\"", "\"").to_owned()
}

#[test]
fn a_run_of_another_repository_is_stopped_told_resumed_approved_undone_and_rewound() {
    let mut world = World::new();
    world.script("../bin/note", "echo \"$MUNJIGI_URL\" >>../trace/links");
    let settings = world.read("../home/.config/munjigi/config.toml");
    world.write("../home/.config/munjigi/config.toml", &format!("notify = 'note'\n{settings}"));
    let waits = first_then("touch $TRACE/began; sleep 600", &done(FIX));
    world.role("builder", &waits);
    world.cli(&["fix", "add must add", "--check", "sh test.sh", "--detach"]).exits(0);
    world.wait_for("began");
    let elsewhere = world.root.join("home");
    let repo = std::mem::replace(&mut world.repo, elsewhere);
    let ui = world.ui();
    world.repo = repo;
    let run = ui.first_run();
    let act = |action: &str, body| ui.post(&format!("{run}/{action}"), &body);

    act("resume", json!({})).is(409).says("is driving");
    act("stop", json!({})).is(200);
    world.wait_for_state("interrupted");
    act("say", json!({"text": " "})).is(400);
    let log = json!([{"name": "crash.log", "data": "Ym9vbQo="}]);
    act("say", json!({"text": "Mind the signs.", "slice": "", "files": log})).is(200);
    assert_eq!(world.status()["state"], "interrupted");
    act("resume", json!({})).is(200);
    world.wait_for("links");
    let prompt = world.prompts("builder").pop().unwrap();
    assert_has(&prompt, "Mind the signs.");
    assert_has(&prompt, "crash.log");
    let page = format!("http://{}{}", ui.host, &run["/api".len()..]);
    wait_until("the link", || world.read("../trace/links").trim() == page);

    act("undo", json!({})).is(400);
    let approval = world.page_answer("approve");
    act("answer", approval.clone()).is(200);
    world.wait_for_state("done");
    world.assert_landed();
    act("answer", approval).is(409);
    wait_until("the driver", || world.survivors().iter().all(|it| !it.contains("--detached")));
    act("undo", json!({})).is(200);
    assert_eq!(world.git("show main:add.sh"), BROKEN.trim_end());

    act("rewind", json!({"to": "nowhere"})).is(400);
    let new = act("rewind", json!({"to": "start", "note": "", "agent": "builder=scripted"}));
    let new = new.is(200).json()["go"].as_str().unwrap().to_owned();
    assert_ne!(format!("/api{new}"), run);
    ui.post(&format!("/api{new}/abort"), &json!({})).is(200);
    assert_eq!(world.status()["state"], "aborted");
}

#[test]
fn starting_work_is_refused_or_asked_about_as_in_a_terminal_and_in_the_persons_language() {
    let world = World::new();
    let ui = world.ui();
    let start = |more: serde_json::Value| {
        let mut work = json!({"repository": repository_in(&ui), "kind": "fix", "request": "add"});
        work.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        ui.post("/api/new", &work)
    };
    start(json!({"files": [{"name": "a.bin", "data": "AP8A/w=="}]})).is(400).says("a.bin");
    world.write("munjigi.toml", "[projekt]\n");
    start(json!({})).is(400).says("project");
    assert_eq!(world.cli(&["list", "--json"]).json()["runs"], json!([]));

    // Nothing that a repository's file names is run before the person has confirmed it.
    world.write("munjigi.toml", "[checks.test]\nrun = 'sh test.sh'\n").write("add.sh", "echo 1\n");
    let run = start(json!({"kind": "run"})).is(200).json()["go"].as_str().unwrap().to_owned();
    world.wait_for_state("waiting");
    world.question("config");
    ui.post(&format!("/api{run}/answer"), &world.page_answer("trust")).is(200);
    wait_until("the next question", || world.status()["questions"][0]["kind"] == "uncommitted");

    let inbox = |ui: &Ui, wishes: &str| {
        ui.send("GET /api/", &[&ui.bearer(), &format!("Accept-Language: {wishes}")], "")
    };
    inbox(&ui, "de, ja;q=0.8, en;q=0.5").says("受信箱");
    inbox(&ui, "en-GB, ko;q=0.8").says("a question");
    world.write("munjigi.toml", "language = 'ko'\n");
    inbox(&world.ui(), "en").says("질문 1개");
}

#[test]
fn a_run_goes_on_in_the_linked_worktree_that_it_began_in() {
    let mut world = World::new();
    world.git("worktree add -q -b side ../side");
    world.write("../side/notes.txt", "Mine.\n");
    let ui = world.ui();
    world.repo = world.root.join("side");
    world.sh("git add notes.txt");
    let work = json!({"repository": repository_in(&world.ui()), "kind": "fix", "request": "add"});
    let run = world.ui().post("/api/new", &work).is(200).json()["go"].as_str().unwrap().to_owned();
    world.wait_for_state("waiting");
    world.question("uncommitted");
    ui.post(&format!("/api{run}/answer"), &world.page_answer("include")).is(200);
    wait_until("the driver", || world.status()["state"] != "running");
    world.question("land");
}
