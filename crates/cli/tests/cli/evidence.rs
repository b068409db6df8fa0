//! Reviews that rest on evidence: the reviewer's tree, its shell lines, and what the gate says.

use serde_json::{Value, json};

use crate::support::*;

/// Fails unless `add.sh` really adds. `test.sh` is content with `echo 5`.
const BIG_SUM: &str = r#"echo "got $(sh add.sh 20 22)"; [ "$(sh add.sh 20 22)" = 42 ]"#;
const FIX_TO_GATE: [&str; 4] = ["fix", "add.sh must add", "--check", "sh test.sh"];

fn finding_with(line: &str) -> Value {
    let mut verdict = failed("Other sums are wrong.");
    verdict["findings"][0]["reproduce"] = json!(line);
    verdict
}

/// A world whose reviewer first raises a finding with this line, and passes whatever follows.
fn world_with(line: &str) -> World {
    let world = World::new();
    world.role("reviewer", &first_then(&say(&finding_with(line)), &say(&passed())));
    world
}

fn calls(world: &World) -> [usize; 2] {
    ["builder", "reviewer"].map(|role| world.calls(role))
}

#[test]
fn a_reviewer_runs_things_in_a_tree_that_is_set_up_and_of_which_nothing_is_kept() {
    let world = World::new();
    world.configure("[project]\nsetup = 'echo echo ready >local.sh'");
    world.role("builder", &done(&format!("{FIX}; echo \"# $N\" >>add.sh")));
    let tries = "{ pwd; sh local.sh; sh add.sh 20 22; ls; } >$TRACE/saw-$N; \
        echo 'exit 1' >test.sh && touch mine && echo wrote >$TRACE/wrote";
    let verdict = first_then(&say(&failed("Too plain.")), &say(&passed()));
    world.role("reviewer", &format!("{tries}\n{verdict}")).cli(&FIX_IT).exits(0);

    assert_has(&world.read("../trace/saw-1"), "\nready\n42\n");
    assert_eq!(world.read("../trace/wrote"), "wrote\n");
    assert_eq!(world.read("../trace/saw-1"), world.read("../trace/saw-2"));
    assert_eq!(world.git("show --format= --name-only"), "add.sh");
}

#[test]
fn a_line_that_fails_goes_to_the_builder_and_must_pass_before_a_reviewer_is_paid_again() {
    let world = world_with(BIG_SUM);
    let tries = format!(
        "case $N in 1) echo 'echo 5' >add.sh;; 2) echo 'echo $(($1 + 3))' >add.sh;; *) {FIX};; esac"
    );
    let ran = world.role("builder", &done(&tries)).cli(&FIX_IT).exits(0);
    assert_eq!(ran.err.matches("reproduced by munjigi").count(), 1, "{}", ran.err);
    ran.says("still there (the reviewer's command").says("mended (the reviewer's command");
    world.assert_landed();
    assert_eq!(calls(&world), [3, 2]);
    let told = world.prompts("builder");
    assert_has(&told[1], "got 5\n");
    assert_has(&told[1], "Make its case a test");
    assert_has(&told[2], "got 23\n");
    assert_has(&world.prompts("reviewer")[1], "and it passes");
}

#[test]
fn a_resolved_findings_line_catches_the_fault_when_it_comes_back() {
    let world = world_with(BIG_SUM);
    let tries = format!("case $N in 1|3) echo 'echo 5' >add.sh;; *) {FIX};; esac");
    world.role("builder", &done(&tries)).cli(&FIX_TO_GATE).exits(3);
    world.answer("land", "back: Make it shorter").exits(3);
    assert_has(&world.prompts("builder")[3], "got 5\n");
    assert_eq!(calls(&world), [4, 3]);
}

#[test]
fn a_line_that_passes_is_shown_to_the_reviewer_who_may_withdraw_the_finding() {
    let world = world_with(BIG_SUM);
    world.cli(&FIX_IT).exits(0).says("not reproduced");
    assert_eq!(calls(&world), [1, 2]);
    assert_has(&world.prompts("reviewer")[1], "got 42\n");
}

#[test]
fn a_reviewer_is_asked_only_once_and_the_gate_says_that_its_finding_was_not_reproduced() {
    let world = World::new();
    world.role("reviewer", &say(&finding_with(BIG_SUM))).cli(&FIX_TO_GATE).exits(3);
    assert_eq!(calls(&world), [2, 2]);
    assert!(!world.prompts("builder")[1].contains("Make its case a test"));
    world.answer("stuck", "accept").exits(3);
    assert_has(&world.question_text("land"), "not reproduced");
}

#[test]
fn a_line_that_cannot_run_settles_nothing_and_raises_no_question() {
    for line in ["./no-such-program", "git push", "false\0"] {
        let world = world_with(line);
        world.role("builder", &done("echo \"# $N\" >add.sh; echo 'echo $(($1 + $2))' >>add.sh"));
        world.cli(&FIX_IT).exits(0).says("neither confirmed nor refuted");
        assert_eq!(calls(&world), [2, 2], "{line}");
        assert_has(&world.prompts("builder")[1], "munjigi could not run it");
    }
}

#[test]
fn the_person_may_set_a_wrong_line_aside_and_the_change_is_still_reviewed() {
    let world = world_with("echo never; false");
    world.role("builder", &first_then(&done("echo 'echo 5' >add.sh"), &done(FIX)));
    world.cli(&FIX_TO_GATE).exits(3);
    assert_has(&world.question_text("stuck"), "$ echo never; false");
    assert_eq!(calls(&world), [3, 1]);
    world.answer("stuck", "accept").exits(3);
    assert_eq!(calls(&world), [3, 2]);
    assert_has(&world.question_text("land"), "Other sums are wrong.");
    world.answer("land", "approve").exits(0);
    world.assert_landed();
}

#[test]
fn a_review_of_somebody_elses_diff_runs_nothing() {
    let world = World::new();
    world.sh(&format!("git checkout -q -b theirs && {FIX} && git commit -qam Add"));
    let verdict = say(&finding_with("echo ran; false"));
    world.role("reviewer", &format!("touch mine && touch $TRACE/wrote\n{verdict}"));
    world.cli(&["review", "main..theirs"]).says("Other sums are wrong.");
    assert!(!world.root.join("trace/wrote").exists());
    assert!(!world.events("step_started").iter().any(|it| it["action"]["kind"] == "recipe"));
}

#[test]
fn the_reviewer_gets_the_builders_warning_and_is_told_when_no_check_has_run() {
    let world = World::new();
    let warns = say(&json!({"status": "done", "summary": "I did not try negative numbers."}));
    world.role("builder", &format!("{FIX}\n{warns}")).cli(&["fix", "add.sh must add"]).exits(3);
    let prompt = &world.prompts("reviewer")[0];
    assert_has(prompt, "<builder>\nI did not try negative numbers.\n");
    assert_has(prompt, "munjigi has run no check on this tree.");
    world.cli(&["log"]).says("Read add.sh:1.");
}

#[test]
fn new_files_at_the_root_and_lock_files_without_a_cause_are_pointed_out() {
    let world = World::new();
    let files = "notes.txt a/deep.txt a/Cargo.lock b/Cargo.lock b/Cargo.toml";
    world.role("builder", &done(&format!("{FIX}; mkdir a b; touch {files}")));
    world.cli(&FIX_TO_GATE).exits(3);
    let (prompt, gate) = (&world.prompts("reviewer")[0], world.question_text("land"));
    assert_has(prompt, "no leftovers: notes.txt\n");
    assert_has(prompt, "none of their manifests did: a/Cargo.lock\n");
    assert_has(&gate, "New files at the root: notes.txt\n");
    assert_has(&gate, "without their manifests: a/Cargo.lock\n");
}
