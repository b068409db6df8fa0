//! A crash after every event of a run.

use munjigi_protocol::Event;
use serde_json::json;

use super::in_process::{Run, inside};
use super::kills::kill_after;
use super::{Ending, RUN, assert_ended_alike, eventful_world, events, finished_steps};
use crate::steering::open_tree;
use crate::support::slices::WRITE;
use crate::support::team::{TEAM_DESIGN, claim, inspection, issue, spec, submit};
use crate::support::*;
use crate::team::building::TEAM_BUILD;

/// Answers the open question, and leaves it to a later `resume` to act on that.
fn answer(world: &World, kind: &str, option: &[&str]) {
    let question = world.question(kind);
    world.cli(&[&["answer", question["id"].as_str().unwrap()], option].concat()).exits(0);
}

/// Takes the run on until `resume` exits with `exit`, once undisturbed and once with a crash after
/// each event. Both must leave the same `state`. Gives the number of crashes.
fn assert_crashes_change_nothing<T: PartialEq + std::fmt::Debug>(
    world: &World,
    exit: i32,
    state: impl Fn() -> T,
) -> usize {
    world.keep_a_copy();
    world.cli(&["resume"]).exits(exit);
    let whole = state();
    world.go_back_to_the_copy();
    let crashes = Run::of(world).crash_after_each_event(|_| {});
    world.cli(&["resume"]).exits(exit);
    assert_eq!(state(), whole);
    assert!(crashes > 0);
    crashes
}

#[test]
fn killed_after_every_event() {
    inside(eventful_world, |world| {
        world.keep_a_copy();
        world.cli(&RUN).exits(0);
        let (length, whole) = (events(world).len(), Ending::of(world));
        world.go_back_to_the_copy();

        kill_after(world, &RUN, |_| true);
        let run = Run::of(world);
        // From each crash, one engine takes all the remaining steps. Then the crashes go on.
        let finish_a_copy = |crashes| {
            world.keep_a_copy();
            run.resume();
            assert_ended_alike(world, &whole, 1, &format!("after crash {crashes}"));
            world.go_back_to_the_copy();
        };
        finish_a_copy(0);
        let crashes = 1 + run.crash_after_each_event(finish_a_copy);
        assert!(crashes >= length, "{crashes} crashes for {length} events");
        world.cli(&["resume"]).exits(0);
        assert_ended_alike(world, &whole, 1, "after each event");
    });
}

/// At the land gate of a fix the person speaks, asks for the tree, edits it, and has it applied.
#[test]
fn killed_after_every_event_of_saying_editing_and_applying() {
    inside(World::new, |world| {
        let state = || {
            let trees =
                world.git("for-each-ref --format='%(tree)'; git diff; git status --porcelain");
            let said = events(world).iter().filter(|it| matches!(it, Event::Said { .. })).count();
            (finished_steps(world), trees, said, world.survivors())
        };
        let heeds =
            "grep -q 'Explain it' $REQUEST && ! grep -q Adds add.sh && echo '# Adds' >>add.sh";
        world.role("builder", &first_then(&done(FIX), &done(heeds)));
        world.cli(&FIX_IT[..4]).exits(3);

        world.cli(&["say", "Explain it"]).exits(0);
        assert_crashes_change_nothing(world, 3, state);
        answer(world, "land", &["hand"]);
        assert_crashes_change_nothing(world, 3, state);
        world.write(&format!("{}/notes.md", open_tree(world)), "Mine\n");
        answer(world, "editing", &["done"]);
        assert_crashes_change_nothing(world, 3, state);
        answer(world, "land", &["apply"]);
        assert_crashes_change_nothing(world, 0, state);
        let applied = world.read("add.sh") + &world.read("notes.md");
        assert_eq!(applied, format!("{FIXED}# Adds\nMine\n"));
    });
}

#[test]
fn killed_after_every_event_of_a_team_design() {
    let refuted = claim("It adds today.", "sh add.sh 1 1", "2");
    let make = || World::team(&["doubt", "shell"], &[refuted], &[issue("What of fractions?")]);
    inside(make, |world| {
        let state = || {
            let design = world
                .sh("cat .git/munjigi/runs/*/design.md docs/*/* | grep -v 'Observed at'; true");
            (finished_steps(world), design, world.survivors())
        };
        world.cli(&TEAM_DESIGN[..4]).exits(3);
        for (kind, option, exit) in [
            ("roster", "change", 3),
            ("roster", "approve", 3),
            ("issue", "1", 3),
            ("design", "approve", 0),
        ] {
            answer(world, kind, &[option, "--note", "So."]);
            assert_crashes_change_nothing(world, exit, state);
        }
        world.cli(&["verify"]).exits(0);
    });
}

/// Three slices with a shared file, a disputed finding, and a bug that QA finds.
fn eventful_team() -> World {
    let world = World::sliced(&[("A", ""), ("B", ""), ("C", "**Tests**: `c.sh`\n**After**: A")]);
    world
        .commit(&[("add.sh", FIXED), ("NEWS", "")])
        .configure("[project]\nshared_files = ['NEWS']");
    let news =
        "[ $SLICE = C ] || grep -q $SLICE NEWS || echo $SLICE >>NEWS; sed -i '/^[<=>]/d' NEWS";
    let heeds = "! grep -q 'QA has tried' $REQUEST || echo built well >C.txt";
    let dispute =
        json!({"disputes": [{"finding": "F1", "evidence": "No.", "citation": {"path": "A.txt"}}]});
    let (disputes, builds) =
        (submit(":", dispute), submit(&format!("{WRITE}; {news}; {heeds}"), json!({})));
    world.role("builder", &format!("case $STEP in build/A/2/*) {disputes};; *) {builds};; esac"));
    let (fails, passes) = (say(&failed("Wrong.")), say(&passed()));
    world.role(
        "reviewer",
        &format!("case $STEP in build/A/1/review/design) {fails};; *) {passes};; esac"),
    );
    world.crew(&[spec("C", &["A"])]).role("tester", &done("echo false >c.sh"));
    world.role("arbiter", &say(&json!({"ruling": "dismissed", "grounds": "Read it."})));
    let bug =
        inspection(json!({"defects": [{"kind": "bug", "slice": "C", "problem": "Not well."}]}));
    world.role(
        "qa",
        &format!(
            "if grep -q well C.txt; then {}; else {}; fi",
            say(&inspection(json!({}))),
            say(&bug)
        ),
    );
    world
}

#[test]
fn killed_after_every_event_of_a_team_build() {
    inside(eventful_team, |world| {
        world.cli(&TEAM_BUILD[..4]).exits(3);
        answer(world, "design", &["approve"]);
        let landed = || {
            world.answer("land", "approve").exits(0);
            // Whether one waits for the specs, depends on the timing.
            let mut finished = finished_steps(world);
            finished.retain(|key| !key.contains("has-specs"));
            (finished, world.git("log --format=%T%s; git branch"), world.survivors())
        };
        assert!(assert_crashes_change_nothing(world, 3, landed) > 100);
        world.cli(&["verify", "HEAD"]).exits(0);
    });
}
