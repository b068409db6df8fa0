//! Runs in a real pseudo-terminal.

use crate::designing::{questions, read_back};
use crate::support::screen::Screen;
use crate::support::*;

#[test]
fn the_interview_and_both_gates_are_answered_in_place() {
    let mut world = World::new();
    world.env.push(("EDITOR", "sed -i.bak s/arithmetic/sums/".into()));
    let rounds =
        first_then(&questions(&["Which numbers?", "Which name?", "Which sign?"]), &read_back());
    world.role("interviewer", &rounds);
    let wait = "echo reading add.sh; until [ -e $TRACE/go ]; do sleep 0.05; done";
    world.role("builder", &done(&format!("{wait}; {FIX}")));

    let mut screen = Screen::start(&world, BINARY, &["run", "make add.sh add"]);
    screen.asks("Which numbers?").types("2");
    screen.asks("Which name?").types("덧셈 is fine");
    screen.asks("Which sign?").types("");
    screen.asks("Is that what you want?").types("confirm");

    screen.asks("Approve this design?").shows("C1: sh new_test.sh");
    screen.types("approve if it is small").asks("Type an option's number").types("edit");
    screen.asks("Use shell sums.").shows("No plan reviewer has read this text.");
    screen.types("1");

    // What is typed while the builder works must not approve the landing.
    screen.shows("Build slice A · builder reading add.sh");
    screen.types("approve");
    world.write("../trace/go", "");
    screen.asks("Land 1 commit on main?").shows("+echo $(($1 + $2))");
    screen.types("back").asks("In your words:").types("Look again");
    wait_until("the second review", || world.calls("reviewer") == 2);
    world.assert_nothing_landed();
    screen.asks("Land 1 commit on main?").types("approve").exits(0);

    screen.shows("Landed on main");
    world.assert_landed();
    assert_has(&world.read("docs/design/add-two-numbers.md"), "Use shell sums.");
    for part in ["A: Decimals", "A: 덧셈 is fine", "A: Integers"] {
        assert_has(&world.prompts("architect")[0], part);
    }
    assert_has(&world.prompts("builder")[1], "Look again");
}

#[test]
fn ctrl_c_leaves_the_run_resumable_at_work_and_at_a_question() {
    let world = World::new();
    world.role("builder", &done(&first_then("echo thinking; sleep 600", FIX)));
    let mut screen =
        Screen::start(&world, BINARY, &["build", "../design.md", "--approve", "design"]);
    screen.shows("thinking");
    screen.presses("\x03").exits(130);
    screen.shows("munjigi resume");

    let mut screen = Screen::start(&world, BINARY, &["resume"]);
    screen.asks("Land 1 commit").presses("\x03").exits(130);
    Screen::start(&world, BINARY, &["resume"]).asks("Land 1 commit").presses("\x04").exits(3);
    world.answer("land", "approve").exits(0);
}

#[test]
fn a_question_on_screen_can_be_answered_from_another_terminal() {
    let world = World::new();
    let mut screen =
        Screen::start(&world, BINARY, &["build", "../design.md", "--approve", "design"]);
    screen.asks("Land 1 commit");
    let id = world.question("land")["id"].clone();
    world.cli(&["answer", id.as_str().unwrap(), "approve"]).exits(0);
    screen.exits(0);
    world.assert_landed();
}
