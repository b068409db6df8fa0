//! Labelled issues, with the real `gh`.

use std::fs;
use std::sync::MutexGuard;

use serde_json::json;

use crate::support::hub::checks::{Job, RUNNING};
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
fn five_issues_killed_once_end_as_three_merged_one_question_and_one_untouched() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    let blocked = say(&json!({"status": "blocked", "summary": "In which folder?"}));
    let reply = json!({"comment": "R1", "changed": true, "text": "It says so twice now."});
    let replies = say(&json!({"status": "done", "summary": "Done.", "replies": [reply]}));
    world.builds_named_files(&format!(
        r#"[ $NAME != unclear ] || {{ {blocked}; exit; }}
        ! grep -q 'Say it twice' "$REQUEST" || {{ echo again >>$NAME.txt; {replies}; exit; }}"#
    ));
    // CI takes until the file `go` is there, and wants two lines in one of the files.
    let ci = format!(
        "[ $EVENT = push ] || [ -e $TRACE/go ] || exit {RUNNING}
        [ ! -e repaired.txt ] || [ $(wc -l <repaired.txt) = 2 ] || {{ echo 'error: too short'; exit 1; }}"
    );
    let mut state = hub.state();
    state.jobs = vec![Job::new("ci", &ci)];
    state.users.insert("ann", Permission::Write);
    for (number, name) in (21..).zip(["plain", "unclear", "hostile", "repaired", "reviewed"]) {
        open(&mut state, number, name).author = Some(if number == 23 { "mallory" } else { "ann" });
    }
    drop(state);
    // The person's own branch is ahead, and they are at work on another.
    world.commit(&[("unpushed.txt", "mine\n")]).sh("git checkout -qb topic; echo mine >add.sh");

    // With one place, the last issue starts only if runs that wait for CI or an answer hold none.
    let gates = "land,push,pr,replies,merge";
    let run = ["queue", "run", "--label", LABEL, "--fix", "--to", "merge", "--approve", gates];
    let run = [&run[..], &["--places", "1"]].concat();
    let mut queue = world.write("../trace/hold-reviewed", "").spawn(&run);
    world.wait_for("began-reviewed");
    assert_eq!(hub.state().opened.len(), 2);
    // As in a power cut, the runs die with it.
    let runs = fs::read_to_string(format!("/proc/{0}/task/{0}/children", queue.id())).unwrap();
    world.sh(&format!("kill -9 {} {runs}", queue.id()));
    queue.wait().unwrap();
    wait_until("the agent to end", || world.survivors().is_empty());

    world.sh("rm ../trace/hold-reviewed");
    let mut queue = world.spawn(&run);
    wait_until("the third pull request", || hub.state().opened.len() == 3);
    hub.state().add_thread_by(9, "ann", "Say it twice.")["path"] = json!("reviewed.txt");
    world.write("../trace/go", "");
    assert_eq!(queue.wait().unwrap().code(), Some(3), "{:#}", world.queue());

    let names = ["plain", "unclear", "hostile", "repaired", "reviewed"];
    let states = names.map(|name| world.entry(name)["state"].clone());
    assert_eq!(states, ["merged", "waiting", "held", "merged", "merged"], "{:#}", world.queue());
    assert_eq!(world.entry("unclear")["questions"][0]["kind"], "blocked");
    // The turn that was killed is the only one that is taken again.
    let built = world.built();
    assert_eq!(names.map(|name| built.iter().filter(|it| *it == name).count()), [1, 1, 0, 2, 3]);
    assert!(world.prompts("builder").concat().contains("error: too short"));
    assert_eq!(world.cli(&["list", "--json"]).json()["runs"].as_array().unwrap().len(), 4);

    let state = hub.state();
    assert_eq!((state.opened.len(), state.merged.len(), state.replies.len()), (3, 3, 1));
    let closed = Vec::from_iter((21..=25).map(|number| state.issues[&number].is_closed));
    assert_eq!(closed, [true, false, false, true, true]);
    drop(state);
    let on_main = world.git("-C ../remote.git grep -c '' main -- '*.txt'");
    assert_eq!(on_main, "main:plain.txt:1\nmain:repaired.txt:2\nmain:reviewed.txt:2");
    assert_eq!(world.git("status --short --branch"), "## topic\n M add.sh");

    let totals = "Queue: 3 merged, 1 waiting for you, 1 held (";
    world.cli(&["list"]).says(totals);
    world.cli(&run).exits(3).says(totals).says("/pull/9");
    assert_eq!(world.built(), built);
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
    screen.shows("Approve land, push, pr, replies in advance");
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

#[test]
#[ignore = "needs gh; run scripts/test"]
fn an_issue_that_the_persons_own_merge_has_closed_is_not_withdrawn() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    world.builds_named_files("");
    hub.state().jobs = vec![Job::new("ci", &format!("[ $EVENT = push ] || exit {RUNNING}"))];
    open(&mut hub.state(), 21, "plain");
    let run = ["queue", "run", "--label", LABEL, "--fix", "--approve", "land,push,pr"];
    let queue = world.spawn(&run);
    wait_until("the wait", || hub.state().requests.iter().any(|it| it.ends_with("/check-runs")));
    world.interrupt(queue);

    hub.state().merge(7, &json!({}));
    assert!(hub.state().issues[&21].is_closed);
    world.cli(&run).exits(0).says("Queue: 1 merged");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn an_issue_can_still_be_withdrawn_once_its_merge_has_been_approved() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    world.builds_named_files("");
    open(&mut hub.state(), 21, "plain");
    hub.state().states = vec!["draft"];
    let gates = "land,push,pr,merge";
    let run = ["queue", "run", "--label", LABEL, "--fix", "--to", "merge", "--approve", gates];
    world.cli(&run).exits(3).says("asks: not_published");

    hub.state().states.clear();
    hub.state().issues.get_mut(&21).unwrap().labels.clear();
    world.answer_entry("plain", "not_published", "retry");
    world.cli(&run).exits(3);
    assert_eq!(world.entry("plain")["hold"]["kind"], "withdrawn");
    assert!(hub.state().merged.is_empty());
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn by_default_an_issue_is_designed_on_the_remotes_tip_and_ends_as_a_green_pull_request() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    hub.state().jobs = vec![Job::new("ci", "[ $EVENT = push ] || sh test.sh")];
    hub.state().issues.get_mut(&12).unwrap().label(LABEL, VIEWER);
    // The default branch has moved on, and this clone does not even have it.
    world
        .sh("git checkout -qb topic && git branch -qD main && git clone -q ../remote.git ../other");
    world.sh("cd ../other && git commit -q --allow-empty -m Theirs && git push -q");

    let run = ["queue", "run", "--label", LABEL];
    world.cli(&run).exits(3).says("--approve design,land,push,pr,replies").says("asks: design");
    for gate in ["design", "land", "push", "pull_request"] {
        let question = world.question(gate);
        world.cli(&["answer", question["id"].as_str().unwrap(), "approve", "--resume"]);
    }
    // The issue is still open and labelled.
    world.cli(&run).exits(0).says("Queue: 1 with a pull request");
    let state = hub.state();
    assert_eq!((state.opened.len(), state.merged.len(), world.calls("builder")), (1, 0, 1));
    assert_eq!(state.git(&["rev-parse", "refs/pull/7/head~"]), state.tip("main"));
    assert!(state.requests.iter().any(|it| it.ends_with("/check-runs")));
}
