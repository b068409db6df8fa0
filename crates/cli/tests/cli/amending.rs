//! Changing a design while it is being built.

use serde_json::json;

use crate::support::slices::{WRITE, design_of};
use crate::support::*;

const THREE: [(&str, &str); 3] = [("A", ""), ("B", ""), ("C", "**After**: B")];

#[test]
fn an_amendment_shows_the_difference_and_reopens_only_what_it_touches() {
    let world = World::sliced(&THREE);
    world.role("builder", &done("echo built well >$SLICE.txt"));
    world.cli(&BUILD[..2]).exits(3);
    world.cli(&["amend"]).exits(2).says("no approved design is being built");
    world.answer("design", "approve").exits(3);
    world.cli(&["amend"]).exits(2).says("the design is as you approved it");
    world.design(&design_of(&THREE).replace("**After**: B", "**After**: X"));
    world.cli(&["amend"]).exits(2).says("cannot be built");

    let notes = "## Architecture\nKeep `A.txt` short.\n\n## Checks";
    world.design(
        &design_of(&THREE).replace("built B.txt", "well B.txt").replace("## Checks", notes),
    );
    world.cli(&["amend"]).exits(3);
    let gate = world.question_text("design");
    assert_has(&gate, "+**Run**: `grep -q well B.txt`");
    assert_has(
        &gate,
        "built anew: B\nSlices that are kept, and reviewed again: A\nSlices that keep their results: C\n",
    );
    world.answer("design", "approve").exits(3);
    world.answer("land", "approve").exits(0);
    assert_eq!(
        (world.slices_of("builder"), world.slices_of("reviewer")),
        ("ABBC".into(), "AABBC".into())
    );
    world.cli(&["verify", "HEAD"]).exits(0);
    world.cli(&["amend"]).exits(2).says("munjigi followup");
}

#[test]
fn a_judge_check_that_an_amendment_adds_is_put_to_a_reviewer() {
    let world = World::sliced(&THREE[..2]);
    world.build_to_land_gate();
    let judged = "### C1. Tidy\n**Judge**: All is tidy.\n**Proves**: REQ1\n\n## Slices";
    world.design(&design_of(&THREE[..2]).replace("## Slices", judged)).cli(&["amend"]).exits(3);
    assert_eq!(world.slices_of("reviewer"), "ABB");
    assert_has(&world.prompts_for("reviewer", "B")[1], "- C1: All is tidy.");
}

#[test]
fn a_turn_that_ended_in_a_question_is_kept_when_an_amendment_withdraws_that() {
    let world = World::sliced(&THREE[..2]);
    let asks = say(&json!({"status": "needs_files", "summary": "More.", "files": ["more.txt"]}));
    let script = format!(
        "case $STEP in build/A/1/*) echo built first >A.txt; {asks};; build/A/*) {};; *) {};; esac",
        done(":"),
        done(WRITE)
    );
    world.role("builder", &script).build().exits(3);
    world.design(&design_of(&THREE[..2]).replace("Part B", "The second")).cli(&["amend"]).exits(0);
    assert_eq!(world.read("A.txt"), "built first\n");
}

#[test]
fn opening_the_design_for_one_slice_withdraws_the_questions_of_the_others() {
    let world = World::sliced(&[("A", ""), ("B", ""), ("C", "")]);
    let blocked = say(&json!({"status": "blocked", "summary": "No idea."}));
    world.role(
        "builder",
        &format!("if [ $SLICE != C ] && [ $N -le 3 ]; then {blocked}; else {}; fi", done(WRITE)),
    );
    world.build().exits(3);
    assert_eq!(world.states(), "A blocked, B blocked, C complete");
    world.answer("blocked", "edit").exits(0).says("kept as built: C");
    assert_eq!(world.slices_of("builder"), "AABBC");
}
