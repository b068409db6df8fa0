//! `fix`, and changes that no new test can prove.

use crate::support::*;

#[test]
fn a_fix_takes_two_calls_and_lands_nothing_but_itself() {
    let world = World::new();
    world.commit(&[
        ("src/keep", ""),
        ("test.sh", &format!("echo >>{}/trace/runs; {TEST}", world.root.display())),
    ]);
    let arguments = [
        "fix",
        "add.sh must add",
        "--check",
        "sh test.sh",
        "--files",
        "../add.sh",
        "--approve",
        "land",
    ];
    Ran::of(world.program(BINARY).current_dir(world.repo.join("src")).args(arguments)).exits(0);
    assert_eq!(world.status()["calls"], 2);
    assert_eq!(world.git("show --format= --name-only"), "add.sh");
    assert_eq!(world.read("../trace/runs").len(), 2, "red once and green once");
    assert_has(&world.prompts("reviewer")[0], "FAIL: got 0");
    let verified = world.cli(&["verify", "HEAD"]).exits(0);
    assert!(!verified.out.contains("Design"), "{}", verified.out);
    verified.says("`sh test.sh` failed before and passed after");
    assert_has(&world.git("log -1"), "a fix, with no design gate");
}

#[test]
fn its_check_must_be_seen_to_fail_first() {
    let world = World::new();
    world.cli(&["fix", "add.sh must add", "--check", "true"]).exits(3).says("would prove nothing");
    assert_eq!(world.calls("builder"), 0);
    world.cli(&["fix", "x", "--check", " "]).exits(2);
    world.cli(&["fix", "x", "--files", "../elsewhere"]).exits(2).says("leaves the repository");
}

#[test]
fn without_files_tests_are_open_too_and_those_that_change_are_pointed_out() {
    let world = World::new();
    world.commit(&[("tests/old.sh", "true"), ("notes.md", "")]);
    let work = format!("{FIX}; for f in tests/old.sh tests/new.sh notes.md; do echo : >$f; done");
    world.role("builder", &done(&work)).cli(&FIX_IT).exits(0);
    assert_eq!(
        world.git("show --format= --name-only"),
        "add.sh\nnotes.md\ntests/new.sh\ntests/old.sh"
    );
    assert_has(&world.prompts("reviewer")[0], "still prove what they did: tests/old.sh\n");
}

#[test]
fn without_a_check_the_projects_own_decide_and_one_that_it_mends_needs_no_question() {
    let world = World::new();
    world.configure("[checks.test]\nrun = 'sh test.sh'\n[checks.broken]\nrun = 'false'");
    world.cli(&["fix", "add.sh must add", "--approve", "land"]).exits(3);
    assert_has(&world.question_text("project_check"), "`false` failed");
    world.answer("project_check", "waive").exits(0);
    let receipt = world.git("log -1");
    for line in ["project.test red-then-green", "C1 judged", "project.broken waived"] {
        assert_has(&receipt, line);
    }
}

#[test]
fn a_fix_that_outgrows_itself_can_become_a_run() {
    let world = World::new();
    world.role("builder", &first_then(&done(&format!("{FIX}; seq 400 >table.txt")), &done(FIX)));
    world.cli(&FIX_IT).exits(3).says("402 lines in 2 files");
    assert_eq!(world.calls("reviewer"), 0);
    world.answer("outgrown", "run").exits(3);
    world.answer("design", "approve").exits(0);
    world.assert_landed();
    assert_eq!(world.git("ls-files table.txt new_test.sh"), "new_test.sh");
}

#[test]
fn a_refactoring_needs_no_red_but_a_diff_and_its_test_edits_are_pointed_out() {
    let world = World::new();
    world.commit(&[("add.sh", FIXED)]);
    let design = DESIGN.replace("REQ1\n\n", "REQ1\n**Before**: passes\n\n");
    world.design(&design.replace("`add.sh`\n", "`add.sh`, `sum.sh`, `test.sh`\n"));
    world.role(
        "builder",
        &first_then(&done(""), &done("mv add.sh sum.sh; sed -i s/add.sh/sum.sh/ test.sh")),
    );
    world
        .build_to_land_gate()
        .says("it changed nothing")
        .says("Test files or test settings that changed: test.sh");
    assert_has(&world.prompts("reviewer")[0], "With test.sh as before the change, C1 fails");
    world.answer("land", "approve").exits(0);
    assert_eq!(world.calls("tester"), 0);
    assert_has(&world.git("log -1"), "Munjigi-Relaxed: tests changed: test.sh");
}
