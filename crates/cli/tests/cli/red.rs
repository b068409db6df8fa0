//! What happens before any building.

use serde_json::json;

use crate::support::*;

const GOOD_TEST: &str = r#"echo '[ "$(sh add.sh 4 4)" = 8 ]' >new_test.sh"#;

fn with_tests() -> World {
    let world = World::new();
    world.design(&(DESIGN.replace("sh test.sh", "sh new_test.sh") + "**Tests**: `new_test.sh`\n"));
    world
}

#[test]
fn an_unsound_check_stops_the_run_before_a_builder_is_paid() {
    for (check, why) in [
        ("`true`", "but passes"),
        ("`no-such-runner`", "seems not to start"),
        ("`sh tets.sh`", "seems not to start"),
        ("`sleep 600`", "timed out"),
        ("`false`\n**Before**: passes", "should pass before"),
    ] {
        let world = World::new();
        world.configure(if why == "timed out" { "[limits]\ncheck_seconds = 1" } else { "" });
        world.design(&DESIGN.replace("`sh test.sh`", check));
        world.build().exits(3).says("C1").says(why);
        world.question("unsound_checks");
        assert_eq!(world.calls("builder"), 0);
    }
}

#[test]
fn mending_the_design_is_enough_to_go_on() {
    let world = World::new();
    world.design(&DESIGN.replace("sh test.sh", "true"));
    world.build().exits(3);
    world.design(DESIGN).cli(&["resume"]).exits(0);
    world.assert_landed();
}

#[test]
fn the_architects_unsound_check_goes_back_to_it_and_is_approved_anew() {
    let world = World::new();
    let design = |run: &str| {
        let mut design = proposal();
        (design["checks"][0]["run"], design["slices"][0]["tests"]) = (json!(run), json!([]));
        say(&design)
    };
    world.role("architect", &first_then(&design("true"), &design("sh test.sh")));
    world.cli(&["run", "add"]).exits(3);
    world.answer("design", "approve").exits(3);
    assert_has(&world.prompts("architect")[1], "C1 must fail, but passes");
    assert_has(&world.question_text("design"), "C1: sh test.sh");
    assert_eq!(world.calls("builder"), 0);
}

#[test]
fn the_testers_faults_go_back_to_the_tester() {
    for (fault, told) in [
        ("echo true >new_test.sh", "C1 must fail, but passes"),
        ("true", "do not exist yet: new_test.sh"),
        (&format!("{GOOD_TEST}; {FIX}"), "add.sh: not among your files"),
    ] {
        let world = with_tests();
        world.role("tester", &done(&first_then(fault, GOOD_TEST)));
        world.role("builder", &done(&format!("cp add.sh $TRACE/found; {FIX}")));
        world.build().exits(0);
        assert_has(&world.prompts("tester")[1], told);
        assert_eq!(world.read("../trace/found"), BROKEN);
        assert_has(&world.read("new_test.sh"), "4 4");
    }
}

#[test]
fn tests_are_read_only_even_inside_the_builders_folder() {
    let world = World::new();
    let design =
        DESIGN.replace("sh test.sh", "sh lib/t.sh").replace("`add.sh`\n", "`add.sh`, `lib/`\n");
    world.design(&(design + "**Tests**: `lib/t.sh`\n"));
    world.role("tester", &done("mkdir lib; echo 'sh test.sh' >lib/t.sh"));
    world.role("builder", &done("echo true >lib/t.sh"));
    world.build().exits(3).says("lib/t.sh is a test");
}

#[test]
fn a_wrong_test_can_be_sent_back_and_must_fail_again_without_the_change() {
    let world = with_tests();
    let revise = format!("cp add.sh $TRACE/found; {GOOD_TEST}");
    world.role("tester", &done(&first_then("echo false >new_test.sh", &revise)));
    let objects = say(&json!({"status": "blocked", "summary": "The test is always false."}));
    world.role("builder", &first_then(&format!("{FIX}; {objects}"), &done("true")));
    world.build().exits(3);
    world.answer("blocked", "retest").exits(0);
    assert_has(&world.prompts("tester")[1], "The test is always false.");
    assert_eq!(world.read("../trace/found"), BROKEN);
    world.assert_landed();
    assert_eq!(world.status()["branches"], json!([]));
}

#[test]
fn a_later_slices_unsound_check_stops_the_first_builder_too() {
    let world = World::new();
    let check = "### C2. Other\n**Run**: `true`\n**Proves**: REQ1\n\n## Slices";
    let slice = "**After**: none\n### Slice B\n**Files**: `b`\n**Checks**: C2\n**After**: A\n";
    world.design(&(DESIGN.replace("## Slices", check) + slice));
    world.build().exits(3).says("C2 should fail");
    assert_eq!(world.calls("builder"), 0);
}

#[test]
fn the_person_may_take_a_hang_for_the_bug() {
    let world = World::new();
    world.configure("[limits]\ncheck_seconds = 3").commit(&[("add.sh", "sleep 600\n")]);
    world.build_to_land_gate();
    world.answer("unsound_checks", "accept").exits(3);
    assert_has(&world.question_text("land"), "which you took for failing");
}
