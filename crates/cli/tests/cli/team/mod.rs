//! A design team, with real processes. The tests of `munjigi-flow` have every branch.

mod audit;
pub(crate) mod building;
mod calls;
mod claude_code;
mod followup;
mod handwritten;
mod pairs;
mod questions;
mod successors;
mod tickets;

use serde_json::json;

use crate::support::programs::{Program, with_each_program};
use crate::support::team::*;
use crate::support::*;

const TWO: [&str; 2] = ["doubt", "shell"];
const FOUR: [&str; 4] = ["doubt", "shell", "tests", "docs"];

/// A line for a seat's script that returns only once all four seats are in the same round.
const MEET: &str = r#"room="$TRACE/$(echo "$STEP" | sed 's,/[a-z].*,,' | tr / -)"
mkdir -p "$room"; pwd >"$room/$PLAYER"
until [ "$(ls "$room" | wc -l)" = 4 ]; do sleep 0.02; done"#;

#[test]
fn four_seats_work_at_once_each_in_its_own_tree_in_the_calls_that_the_roster_announced() {
    let world = World::team(&FOUR, &[], &[]);
    world.configure("[limits]\nidle_seconds = 60");
    world.role("seat", &format!("{MEET}\n{}", say(&position(&FOUR, &[]))));
    world.cli(&TEAM_DESIGN).exits(3);
    assert_has(&world.question_text("roster"), "Agent calls in the whole run: 17,");
    world.answer("roster", "approve").exits(0);

    assert_eq!(world.status()["calls"], 17);
    let mut trees = FOUR.map(|seat| world.read(&format!("../trace/round-1/{seat}"))).to_vec();
    trees.dedup();
    assert_eq!(trees.len(), 4);
    assert_eq!(world.git("status --porcelain -uall"), format!("?? {}", world.saved()));
    world.cli(&["verify"]).exits(0);
}

with_each_program!(seats_of_one_program_share_its_home);

fn seats_of_one_program_share_its_home(program: Program) {
    let answer = with(position(&TWO, &[]), roster(&TWO));
    let (world, _model) = program.world(move |_| program.answer(&answer));
    // The lead's turn sets the home up, as logging in would have. Two OpenCodes that start in a new
    // home race to create its database, and the loser exits.
    program.configure(&world, &["lead", "seat"], "");
    world.role("architect", "exit 1");
    world.cli(&TEAM_DESIGN).exits(3);
    world.answer("roster", "approve").exits(3).says("Writing the design");
    assert_eq!(world.status()["calls"], 2 + 4 + 3);
}

#[test]
fn aborting_a_round_ends_every_seat() {
    let world = World::team(&FOUR, &[], &[]);
    world.role("seat", &format!("{MEET}\ntouch $TRACE/met; sleep 600"));
    world.cli(&TEAM_DESIGN).exits(3);
    world.cli(&["answer", world.question("roster")["id"].as_str().unwrap(), "approve"]).exits(0);
    let mut run = world.spawn(&["resume"]);
    world.wait_for("met");
    assert_has(&world.cli(&["status"]).out, "Round 1: proposals (doubt, shell, tests, docs)");
    world.cli(&["abort"]).exits(0);
    assert_eq!((run.wait().unwrap().code(), world.survivors()), (Some(1), Vec::new()));
}

#[test]
fn seats_side_by_side_keep_to_the_budget_and_are_asked_about_once() {
    let world = World::team(&FOUR, &[], &[]);
    world.configure("[limits.run]\ncalls = 4");
    world.cli(&TEAM_DESIGN).exits(3);
    world.answer("roster", "approve").exits(3);
    assert_eq!(
        (world.calls("seat"), world.status()["questions"].as_array().unwrap().len()),
        (2, 1)
    );
    world.answer("budget", "raise").exits(3);
    assert_eq!((world.calls("seat"), world.status()["calls"].as_u64()), (6, Some(8)));
}

#[test]
fn a_silent_seat_holds_up_no_other_and_none_is_heard_twice() {
    let world = World::team(&FOUR, &[], &[]);
    let silent = "[ $PLAYER = doubt ] && [ ! -e $TRACE/mended ] && exit 1";
    world.role("seat", &format!("{silent}\nsleep 0.2\n{}", say(&position(&FOUR, &[]))));
    world.cli(&TEAM_DESIGN).exits(3);
    world.answer("roster", "approve").exits(3);
    assert_eq!(world.calls("seat"), 3 + 3);
    world.write("../trace/mended", "").answer("no_answer", "retry").exits(0);
    assert_eq!(world.calls("seat"), 3 + 4 * 3);
}

#[test]
fn a_recipe_runs_confined_in_a_tree_that_nothing_else_sees() {
    let world = World::team(&TWO, &[], &[]);
    let escape = r#"echo 'echo 1 >"$HOME/../my app/add.sh"' >escape.sh; sh escape.sh"#;
    let claims = [
        claim("It may write.", "echo 'echo 7' >add.sh; touch litter; sh add.sh", "7"),
        claim("The next is clean.", "test ! -e litter && sh add.sh", "0"),
        claim("It can get out.", escape, ""),
    ];
    world.role("seat", &format!("cat add.sh >>$TRACE/seen\n{}", say(&position(&TWO, &claims))));
    world.cli(&TEAM_DESIGN[..4]).exits(3);
    world
        .answer("roster", "approve")
        .exits(3)
        .says("V1 holds")
        .says("V2 holds")
        .says("V3 is refuted");
    assert_has(&world.question_text("design"), "Permission denied");
    assert_eq!(world.read("../trace/seen"), BROKEN.repeat(6));
    assert_eq!(world.git("status --porcelain"), "");
}

#[test]
fn a_team_run_goes_on_to_build_and_land() {
    let world = World::team(&TWO, &[], &[]);
    world.crew(&[spec("A", &[])]).role("builder", &submit(FIX, json!({})));
    world.cli(&["run", "make add.sh add", "--tier", "team", "--approve", "design,land"]).exits(3);
    world.answer("roster", "approve").exits(0);
    world.assert_landed();
    world.cli(&["verify", "HEAD"]).exits(0);
}

fn with_an_open_issue() -> World {
    let world = World::new();
    let issue = "## Open issues\n### Which name?\n**Status**: on hold\n\
        **Disposition**: decide first\n**Slices reached**: B\n\n## Checks";
    let second = "**After**: none\n\n### Slice B — Notes\n**Files**: `notes.md`\n**After**: none\n";
    world.design(&(DESIGN.replace("## Checks", issue) + second));
    world.role(
        "builder",
        &done(&format!("if [ $SLICE = A ]; then {FIX}; else echo Sum >notes.md; fi")),
    );
    world.cli(&["build", "../design.md", "--approve", "design"]).exits(3);
    world
}

#[test]
fn a_slice_that_an_open_issue_reaches_is_not_built_and_the_gate_and_receipt_say_so() {
    let world = with_an_open_issue();
    world.answer("undecided", "leave").exits(3);
    assert_has(&world.question_text("land"), "Slices left out for an open issue: B");
    world.answer("land", "approve").exits(0);
    world.assert_landed();
    assert_eq!(world.calls("builder"), 1);
    world.cli(&["verify", "HEAD"]).exits(0).says("slices held back: B");
}

#[test]
fn deciding_the_issue_frees_its_slice_and_leaves_the_persons_file_alone() {
    let world = with_an_open_issue();
    let before = world.read("../design.md");
    world.role("lead", &say(&json!({"issue": issue("Which name?")})));
    world.role("architect", &say(&json!({"status": "done", "approach": "Call it a sum."})));
    world.answer("undecided", "decide").exits(3);
    world.answer("issue", "other: a sum").exits(3);
    world.answer("land", "approve").exits(0);
    assert_eq!((world.read("notes.md").as_str(), world.read("../design.md")), ("Sum\n", before));
}

#[test]
fn the_critic_has_a_result_mended_before_it_is_shown() {
    let world = World::new();
    let settings = "../home/.config/munjigi/config.toml";
    world.write(settings, &format!("critic = true\n{}", world.read(settings)));
    let failure = json!({"severity": "major", "file": "add.sh", "problem": "It says nothing."});
    let critique = |failures| say(&json!({"grounds": "Tried it.", "failures": failures}));
    world.role("critic", &first_then(&critique(json!([failure])), &critique(json!([]))));
    world.role("builder", &first_then(&done(FIX), &done("echo '# Adds' >>add.sh")));
    world.cli(&FIX_IT[..4]).exits(3);
    assert_has(&world.prompts("builder")[1], "It says nothing.");
    assert_has(&world.question_text("land"), "+# Adds");
    assert!(!world.question_text("land").contains("It says nothing."));
    assert_eq!(world.calls("reviewer"), 2);
}
