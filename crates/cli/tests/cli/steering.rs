//! `say`, `edit`, and runs that go on overnight.

use std::process::Child;

use serde_json::json;

use crate::support::programs::{Program, with_each_program};
use crate::support::screen::Screen;
use crate::support::*;

const WAIT: &str = "touch $TRACE/waiting; until [ -e $TRACE/go ]; do sleep 0.05; done";

fn waiting(world: &World) -> Child {
    let engine = world.spawn(&BUILD);
    world.wait_for("waiting");
    engine
}

/// The folder that is open for the person.
pub(crate) fn open_tree(world: &World) -> String {
    world.question_text("editing").lines().nth(1).unwrap().trim().to_owned()
}

#[test]
fn words_reach_the_builder_and_the_reviewer_and_cost_no_rejection() {
    for role in ["builder", "reviewer"] {
        let world = World::new();
        let (first, later) = match role {
            "builder" => (done(&format!("echo 'echo 1' >add.sh; {WAIT}")), done(FIX)),
            _ => (format!("{WAIT}; {}", say(&failed("Too clever."))), say(&passed())),
        };
        world.role(role, &first_then(&first, &later));
        let mut engine = waiting(&world);
        world.cli(&["say", "--slice", "B", "x"]).exits(2).says("name one of: A");
        world.cli(&["say", "--slice", "a", "Keep it POSIX"]).exits(0);
        world.write("../trace/go", "");
        assert!(engine.wait().unwrap().success());

        assert_eq!((world.calls("builder"), world.rejections()), (2, 0));
        assert_has(&world.prompts("builder")[1], "- Keep it POSIX");
        assert_has(world.prompts("reviewer").last().unwrap(), "- Keep it POSIX");
        world.cli(&["say", "Too late"]).exits(2).says("has ended");
    }
}

with_each_program!(words_that_cannot_wait_interrupt_and_resume);

fn words_that_cannot_wait_interrupt_and_resume(program: Program) {
    let (world, model) = program.world(move |request| match request.to_string() {
        said if !said.contains("Keep it POSIX") => program.shell("sh wait.sh"),
        said if said.contains(">add.sh") => program.done(),
        _ => program.shell(FIX),
    });
    world.commit(&[(
        "wait.sh",
        &format!("touch {}/trace/waiting; sleep 600", world.root.display()),
    )]);
    let mut engine = waiting(&world);
    world.cli(&["say", "--now", "Keep it POSIX"]).exits(0);
    assert!(engine.wait().unwrap().success());
    assert_eq!((world.rejections(), world.survivors().len()), (0, 0));
    assert_has(&model.requests().pop().unwrap().to_string(), "sh wait.sh");
}

#[test]
fn words_at_the_land_gate_withdraw_it() {
    let world = World::new();
    world.role("builder", &first_then(&done(FIX), &done("sed -i '1i # Adds' add.sh")));
    world.build_to_land_gate();
    world.cli(&["say", "Explain it"]).exits(0).says("munjigi resume");
    world.answer("land", "approve").exits(3).says("+# Adds").says("You said:\n  │ Explain it");
    world.assert_nothing_landed();
}

#[test]
fn an_edit_pauses_the_builder_is_not_held_to_the_lane_and_is_not_reverted() {
    let world = World::new();
    let keeps = "sed -i 's/echo 1/echo $(($1 + $2))/' add.sh";
    let script = format!(
        "case $N in 1) echo 'echo 1' >add.sh; {WAIT};; 2) {};; *) {};; esac",
        done(FIX),
        done(keeps)
    );
    let mut engine = waiting(world.role("builder", &script));
    world.cli(&["edit"]).exits(3).says("Slice A is paused");
    assert_eq!(engine.wait().unwrap().code(), Some(3));

    let tree = open_tree(&world);
    world.sh(&format!(
        "cd '{tree}'; grep 'echo 1' add.sh && sed -i '1i # Mine' add.sh && echo Mine >notes.md"
    ));
    world.answer("editing", "done").exits(0).says("it may not change add.sh");
    assert_eq!(
        (world.read("add.sh"), world.read("notes.md")),
        (format!("# Mine\n{FIXED}"), "Mine\n".into())
    );
    assert_has(
        &world.prompts("reviewer")[0],
        "edited these by hand, so read them again: add.sh, notes.md",
    );
    assert_has(&world.git("log -1"), "edited by hand: add.sh, notes.md");
    assert_eq!(world.git("branch"), "* main");
}

#[test]
fn an_edit_is_offered_at_an_escalation_and_is_checked_like_any_other() {
    let world = World::new();
    world.role("builder", &done("")).build().exits(3);
    world.answer("stuck", "hand").exits(3);
    world.write(&format!("{}/add.sh", open_tree(&world)), "echo 4\n");
    world.answer("editing", "done").exits(3).says("FAIL: got 4");

    world.cli(&["edit"]).exits(3);
    world.write(&format!("{}/add.sh", open_tree(&world)), FIXED);
    world.answer("editing", "done").exits(0);
    world.assert_landed();
    assert_eq!(world.calls("reviewer"), 1);
}

#[test]
fn at_the_land_gate_the_editor_opens_the_tree_and_the_edit_needs_a_new_approval() {
    let mut world = World::new();
    world.env.push(("EDITOR", "sed -i '1i # Mine' add.sh; echo Edited".into()));
    let mut screen = Screen::start(&world, BINARY, &FIX_IT[..4]);
    screen.asks("Land 1 commit on main?").presses("hand\r");
    screen.asks("Enter opens the folder").presses("\r");
    screen.asks("Edited /").presses("done\r");
    screen.asks("Edited by you: add.sh").presses("approve\r");
    screen.shows("Landed on main");
    assert_eq!((world.calls("builder"), world.calls("reviewer")), (1, 2));
    assert_eq!(world.read("add.sh"), format!("# Mine\n{FIXED}"));
}

#[test]
fn a_detached_run_outlives_its_terminal_and_keeps_the_machine_awake() {
    let world = World::new();
    world
        .write("../bin/systemd-inhibit", "#!/bin/sh\ntouch ~/awake; cat; rm ~/awake")
        .sh("chmod +x ../bin/systemd-inhibit");
    world.role("builder", &done(&format!("{WAIT}; {FIX}")));
    let screen = Screen::start(&world, BINARY, &[&BUILD[..], &["--detach"]].concat());
    screen.shows("Next: munjigi log");
    drop(screen);
    world.wait_for("waiting");
    assert!(world.root.join("home/awake").exists());
    world.cli(&["resume", "--detach"]).exits(2).says("is driving");

    world.write("../trace/go", "");
    wait_until("the end", || world.survivors().is_empty());
    world.assert_landed();
    assert!(!world.root.join("home/awake").exists());
    for log in [world.sh("cat .git/munjigi/runs/*/detached.log"), world.cli(&["log"]).out] {
        assert!(log.matches(" on main at ").count() == 1 && !log.contains("Resuming"), "{log}");
    }
    let status = world.cli(&["status"]).out;
    let next = status.lines().last().unwrap().strip_prefix("Next: munjigi ").unwrap();
    world.cli(&Vec::from_iter(next.split(' '))).exits(0).says("The receipt fits");
}

#[test]
fn folders_opened_at_the_design_gate_take_a_forgotten_file_but_no_test_or_other_slices() {
    let world = World::new();
    world.commit(&[("src/a.test.sh", ""), ("src/index.sh", "")]);
    let second = "\n### Slice B\n**Files**: `src/b.sh`\n**After**: A\n";
    world.design(&format!("{DESIGN}**After**: none\n{second}"));
    let asks =
        say(&json!({"status": "needs_files", "summary": "Export it.", "files": ["src/index.sh"]}));
    let greedy = done(&format!(
        "{FIX}; for f in src/index.sh src/a.test.sh src/b.sh other; do echo : >$f; done"
    ));
    world.role(
        "builder",
        &format!(
            "case $N in 1) {asks};; 2) {greedy};; 3) {};; *) {};; esac",
            done(""),
            done("echo b >src/b.sh")
        ),
    );
    world.cli(&["build", "../design.md"]).exits(3);
    let id = world.question("design")["id"].as_str().unwrap().to_owned();
    world.cli(&["answer", &id, "widen", "--note", "../up"]).exits(2).says("leaves the repository");

    let ran = world
        .answer("design", "widen: src")
        .exits(3)
        .says("may not change other, src/a.test.sh, src/b.sh");
    ran.says("in the folders that you opened: src/index.sh\n");
    assert_has(&world.prompts("reviewer")[0], "a fault outside add.sh, src/,");
    world.answer("land", "approve").exits(0);
    world
        .cli(&["verify", "HEAD"])
        .exits(0)
        .says("extra files: src/index.sh")
        .says("the design, with `munjigi answer`");
}

#[test]
fn nothing_that_the_person_writes_in_the_tree_is_lost() {
    let world = World::new();
    world.commit(&[("test.sh", &format!("mkdir -p reports; touch reports/out; {TEST}"))]);
    world.role("builder", &first_then(&done(FIX), &done("rm -f empty")));
    world.cli(&FIX_IT[..4]).exits(3);
    world.answer("land", "hand").exits(3);
    let tree = open_tree(&world);
    world.write(&format!("{tree}/reports/index.md"), "Mine").write(&format!("{tree}/empty"), "");
    world.answer("editing", "done: Tidy up").exits(3).says("it may not change empty");

    world.write(&format!("{tree}/late.md"), "Late");
    world.cli(&["edit"]).exits(3).says("You have edited late.md");
    world.answer("editing", "discard").exits(3).says("Edited by you: empty, reports/index.md");
}
