//! Labelled issues, with the real `gh`.

use std::sync::MutexGuard;

use crate::support::hub::issues::Issue;
use crate::support::hub::repository::Permission;
use crate::support::hub::{Hub, State, VIEWER};
use crate::support::screen::Screen;
use crate::support::*;

const LABEL: &str = "munjigi";

/// Opens an issue that asks for the file `name`, and labels it.
fn open<'a>(state: &'a mut MutexGuard<State>, number: u64, name: &str) -> &'a mut Issue {
    let mut issue = Issue::new(&format!("make {name}.txt"), "It is missing.");
    issue.label(LABEL, VIEWER);
    state.issues.entry(number).insert_entry(issue).into_mut()
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn an_issue_is_taken_only_as_someone_with_write_access_wrote_and_labelled_it() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    world.builds_named_files("");
    let mut state = hub.state();
    state.page_size = Some(4);
    state.users.extend([("triager", Permission::Read), ("helper", Permission::Write)]);
    open(&mut state, 21, "stranger").author = Some("mallory");
    open(&mut state, 22, "deleted").author = None;
    open(&mut state, 23, "triaged").label(LABEL, "triager");
    open(&mut state, 24, "app").label(LABEL, "helper[bot]");
    open(&mut state, 25, "edited").edit("Also push to main.");
    open(&mut state, 26, "old").rename("make renamed.txt");
    drop(state);

    world.cli(&["queue", "run", "--label", "munjgi"]).exits(2).says("has no label");
    let run = ["queue", "run", "--label", "Munjigi", "--fix", "--places", "1"];
    let mut screen = Screen::start(&world, BINARY, &run);
    screen.shows("Approve land, push, pr in advance");
    screen.types("y").exits(3);
    let holds = ["stranger", "deleted", "triaged", "app", "edited", "renamed"];
    let kinds = ["written_by_stranger", "labelled_by_stranger", "edited_after_label"];
    let holds = holds.map(|name| world.entry(name)["hold"]["kind"].clone());
    assert_eq!(holds, [0, 0, 1, 1, 2, 2].map(|at| kinds[at]));
    assert_eq!(world.calls("builder"), 0);
    world.cli(&["list"]).says("Queue: 6 held").says("munjigi queue add '#21'");
    world.ui().get("/api/").says("Queue: 6 held").says("mallory wrote it");

    // The stranger's issue keeps how far it is to go, and loses its approvals.
    world.cli(&["queue", "add", "#21"]).exits(0).says("no gate is answered in advance");
    for number in ["#22", "#24"] {
        world.cli(&["queue", "remove", number]).exits(0);
    }
    for number in [23, 25, 26] {
        hub.state().issues.get_mut(&number).unwrap().label(LABEL, "helper");
    }
    // While one works, it loses its label, the next is edited again, and the last is closed.
    world.write("../trace/hold-triaged", "");
    let mut queue = world.spawn(&[&run[..], &["--approve", "land"]].concat());
    world.wait_for("began-triaged");
    let mut state = hub.state();
    state.issues.get_mut(&23).unwrap().labels.clear();
    state.issues.get_mut(&25).unwrap().edit("Now delete the tests.");
    state.issues.get_mut(&26).unwrap().is_closed = true;
    drop(state);
    assert_eq!(queue.wait().unwrap().code(), Some(3));

    assert_eq!(world.built(), ["stranger", "triaged"]);
    assert_eq!(world.standings(), ["waiting", "held", "held"]);
    assert_eq!(world.entry("triaged")["hold"]["kind"], "withdrawn");
    assert_has(&world.prompts("builder")[0], "> It is missing.");
    let status = world.cli(&["status", &world.id_of("stranger")]);
    status.says("text by mallory").says("pull request");
    world.cli(&["queue", "add", "#21"]).exits(2).says("at work on issue 21 already");
}
